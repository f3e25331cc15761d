"""Opening the database, and transactions that lose no write."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, inspect, text
from sqlalchemy.exc import DatabaseError
from sqlmodel import Session, create_engine

from gm.errors import GmError

REVISION = "0001"
"""The newest migration. Known here so that an up-to-date database opens without loading Alembic."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": 60},
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", _begin)
        self._writer = self.engine.execution_options(writing=True)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # it holds the seeds and the tokens
            self._migrate()
        except OSError as error:
            raise GmError(f"{path}: cannot be opened: {error.strerror}") from None
        except DatabaseError as error:
            raise GmError(f"{path}: cannot be opened: {error.orig}") from None

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction, which has the whole database to itself from its first read."""
        with Session(self._writer, expire_on_commit=False) as session, session.begin():
            yield session

    def reading(self) -> Session:
        return Session(self.engine)

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        with self.engine.connect() as connection:
            versioned = inspect(connection).has_table("alembic_version")
            found = versioned and connection.scalar(text("SELECT version_num FROM alembic_version"))
        if found == REVISION:
            return
        if found and found > REVISION:
            raise GmError(f"{self.path}: written by a newer pitts-gm; upgrade this one")
        from alembic import command
        from alembic.config import Config

        config = Config()
        scripts = Path(__file__).with_name("migrations")
        config.set_main_option("script_location", str(scripts).replace("%", "%%"))
        with self._writer.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _configure(connection: sqlite3.Connection, _record: Any) -> None:
    connection.isolation_level = None  # so that `_begin` decides how a transaction starts
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # SQLite has no row locks. Without IMMEDIATE, two processes overwrite each other's changes.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
