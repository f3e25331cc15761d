import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from gm.errors import GmError
from gm.store.database import REVISION, Database
from gm.store.tables import BookmarkRow


def test_the_migrations_make_the_tables_that_the_models_describe(tmp_path):
    with closing(Database(tmp_path / "a.db")) as database, database.engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, SQLModel.metadata) == []
        assert context.get_current_revision() == REVISION
    assert (tmp_path / "a.db").stat().st_mode & 0o077 == 0


def test_writers_on_separate_connections_lose_no_change(tmp_path):
    with closing(Database(tmp_path / "a.db")) as database:
        with database.writing() as session:
            session.add(BookmarkRow(mailbox="m", place="0"))

        def add_one(_):
            with database.writing() as session:
                row = session.get(BookmarkRow, "m")
                row.place = str(int(row.place) + 1)

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(add_one, range(100)))
        with database.reading() as session:
            assert session.get(BookmarkRow, "m").place == "100"


def test_a_newer_database_and_a_file_that_is_none_are_refused(tmp_path):
    Database(tmp_path / "a.db").close()
    with closing(sqlite3.connect(tmp_path / "a.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(GmError, match="newer pitts-gm"):
        Database(tmp_path / "a.db")
    (tmp_path / "b.db").write_text("not a database " * 100)
    with pytest.raises(GmError, match="cannot be opened"):
        Database(tmp_path / "b.db")
