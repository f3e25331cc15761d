"""The database's tables. Every time is UTC. A change here needs a migration."""

from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import JSON, Index
from sqlmodel import Field, SQLModel


class GameRow(SQLModel, table=True):
    __tablename__ = "game"

    key: str = Field(primary_key=True)
    """The name in lower case."""
    name: str
    kind: str
    seed: bytes
    chosen_seed: bool
    schedule: str
    delay_seconds: int
    least_seconds: int
    created_at: datetime
    turn: int = 1
    """The open turn; in a finished game, one more than the last."""
    deadline: datetime | None = Field(default=None, index=True)
    deadline_by_gm: bool = False
    early_run: datetime | None = Field(default=None, index=True)
    finished: bool = False
    failures: int = 0
    paused: str | None = None
    """Why the game's deadlines are not being run."""


class SeatRow(SQLModel, table=True):
    __tablename__ = "seat"

    game: str = Field(primary_key=True, foreign_key="game.key")
    name: str = Field(primary_key=True)
    number: int
    address: str | None = Field(default=None, index=True)
    """In lower case. None for a bot."""
    bouncing: bool = False


class TurnRow(SQLModel, table=True):
    __tablename__ = "turn"

    game: str = Field(primary_key=True, foreign_key="game.key")
    number: int = Field(primary_key=True)
    format: int
    state: str
    """The position as the turn opened."""
    moves: dict[str, list[str]] | None = Field(default=None, sa_type=JSON)
    """The orders that it ran with, in their standard spelling."""
    ran_at: datetime | None = None


class PromptRow(SQLModel, table=True):
    """A token: the right to give one seat's orders for one turn."""

    __tablename__ = "prompt"
    __table_args__ = (Index("ix_prompt_game_turn", "game", "turn"),)

    token: str = Field(primary_key=True)
    game: str = Field(foreign_key="game.key")
    seat: str
    turn: int
    confirms: int | None = Field(default=None, foreign_key="incoming.id")
    """The held mail that a `yes` with this token releases."""


class SheetRow(SQLModel, table=True):
    __tablename__ = "sheet"

    game: str = Field(primary_key=True, foreign_key="game.key")
    turn: int = Field(primary_key=True)
    seat: str = Field(primary_key=True)
    orders: list[str] = Field(sa_type=JSON)
    points: int
    ready: bool
    written_at: datetime


class MailState(StrEnum):
    NEW = auto()
    HANDLED = auto()
    HELD = auto()
    SET_ASIDE = auto()


class IncomingRow(SQLModel, table=True):
    __tablename__ = "incoming"

    id: int | None = Field(default=None, primary_key=True)
    fingerprint: str = Field(unique=True)
    raw: bytes
    too_large: bool = False
    """If so, `raw` is the header alone."""
    arrived_at: datetime
    state: str = Field(default=MailState.NEW, index=True)
    failures: int = 0


class Purpose(StrEnum):
    REPORT = auto()
    ANSWER = auto()
    NOTICE = auto()


class PostState(StrEnum):
    QUEUED = auto()
    SENT = auto()
    FAILED = auto()


class OutgoingRow(SQLModel, table=True):
    __tablename__ = "outgoing"
    __table_args__ = (
        Index("ix_outgoing_recipient", "recipient", "queued_at"),
        Index("ix_outgoing_game_turn", "game", "turn"),
    )

    id: int | None = Field(default=None, primary_key=True)
    recipient: str
    purpose: str
    game: str | None = Field(default=None, foreign_key="game.key")
    turn: int | None = None
    raw: bytes
    state: str = Field(default=PostState.QUEUED, index=True)
    queued_at: datetime
    next_try: datetime
    sent_at: datetime | None = None
    attempts: int = 0
    their_fault: bool = False
    error: str | None = None


class BookmarkRow(SQLModel, table=True):
    """Our place in an IMAP folder."""

    __tablename__ = "bookmark"

    mailbox: str = Field(primary_key=True)
    place: str
