"""The database's tables. Every time is UTC. A change here needs a migration."""

import zlib
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import JSON, Dialect, Enum, Index, LargeBinary, TypeDecorator
from sqlmodel import Field, SQLModel


def _one_of(choices: type[StrEnum]) -> Any:
    """Return a column type that stores an enum as text, so that a new member needs no migration."""
    return Enum(
        choices, native_enum=False, length=20, values_callable=lambda _: [*map(str, choices)]
    )


def _no_items() -> list[Any]:
    """SQLModel reads a factory's signature for each new row, and that of `list` is slow to read."""
    return []


class _Packed(TypeDecorator[str]):
    """Text that is stored compressed."""

    impl, cache_ok = LargeBinary, True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> bytes | None:
        return None if value is None else zlib.compress(value.encode())

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> str | None:
        return None if value is None else zlib.decompress(value).decode()


class _Row(SQLModel):
    # No row is validated, so no command need wait for a validator to be built.
    model_config = SQLModel.model_config | {"defer_build": True}


class Phase(StrEnum):
    SIGN_UP = auto()
    """Open for `join`, or a challenge that has yet to be accepted."""
    RUNNING = auto()
    PAUSED = auto()
    FINISHED = auto()
    """Over, ended by the GM, or called off before turn 1."""


class PauseCause(StrEnum):
    GM = auto()
    ALL_QUIET = auto()
    """It ends by itself, when a player writes."""
    REPORT_LOST = auto()
    """It ends by itself, when the report gets through or its player writes."""
    FAILURES = auto()
    RESTORED = auto()


class GameRow(_Row, table=True):
    __tablename__ = "game"
    __table_args__ = (Index("ix_game_due", "phase", "deadline"),)

    slug: str = Field(primary_key=True)
    """The name in lower case."""
    name: str
    kind: str
    seed: bytes
    earlier_seeds: list[tuple[int, str]] = Field(default_factory=_no_items, sa_type=JSON)
    """Those that a rollback replaced, oldest first: the last turn that each ran, and its digits."""
    chosen_seed: bool
    setup: str
    """As JSON. It is frozen when the game starts, and a record is replayed from it."""
    setup_version: int | None = None
    """The rules version that made the first position."""
    setup_release: str | None = None
    rules_version: int | None = None
    """The latest that has made a position. An earlier one must not take the game over."""
    position_format: int | None = None
    """The format in which all its positions are saved."""
    schedule: str
    delay_seconds: int
    hides_forced_moves: bool = True
    """Whether, between people, a move that is made for a player looks like one that he chose."""
    least_seconds: int
    reminder_seconds: int
    grace_seconds: int
    away_seconds: int
    created_at: datetime
    places: int | None = None
    """How many seats sign-up is to fill. None in a game that nobody could join."""
    started_by: str | None = Field(default=None, index=True)
    """The address whose mail started it."""
    rated: bool = True
    parent: str | None = Field(default=None, index=True)
    parent_turn: int | None = None
    label: str | None = None
    """What its parent calls it."""
    turn: int = 0
    """The open turn: 0 before the start, and in a finished game one more than the last."""
    opened_at: datetime
    deadline: datetime | None = None
    """None at the end, during sign-up, and while the turn waits on side games."""
    lapses_at: datetime | None = None
    """When a challenge is called off, if it has not been accepted."""
    deadline_by_gm: bool = False
    in_grace: bool = False
    early_run: datetime | None = Field(default=None, index=True)
    remind_at: datetime | None = Field(default=None, index=True)
    phase: Phase = Field(default=Phase.SIGN_UP, sa_type=_one_of(Phase))
    pause_cause: PauseCause | None = Field(default=None, sa_type=_one_of(PauseCause))
    winners: list[str] = Field(default_factory=_no_items, sa_type=JSON)
    failures: int = 0
    """How often in a row the open turn has failed to run."""
    last_error: str | None = None
    """The kind of error with which it last did."""
    rematch_of: str | None = None
    description: str | None = None
    house_rules: str | None = None
    """In the GM's own words. The rules that the program keeps are in `setup`."""
    needs_approval: bool = False
    """Whether a `join` waits for the GM."""
    paused_until: datetime | None = None
    """When the GM's pause ends by itself."""

    @property
    def finished(self) -> bool:
        return self.phase is Phase.FINISHED

    @property
    def paused(self) -> bool:
        return self.phase is Phase.PAUSED

    def pause(self, cause: PauseCause) -> None:
        self.phase, self.pause_cause, self.paused_until = Phase.PAUSED, cause, None

    def run(self) -> None:
        self.phase, self.pause_cause, self.lapses_at = Phase.RUNNING, None, None
        self.paused_until = None

    def finish(self) -> None:
        self.phase, self.pause_cause, self.lapses_at = Phase.FINISHED, None, None
        self.paused_until = None


class SeatStanding(StrEnum):
    INVITED = auto()
    """Challenged, and yet to accept."""
    SEATED = auto()
    RESIGNED = auto()


class SeatRow(_Row, table=True):
    __tablename__ = "seat"

    game: str = Field(primary_key=True, foreign_key="game.slug")
    name: str = Field(primary_key=True)
    number: int
    address: str | None = Field(default=None, index=True)
    """In lower case. None for a bot."""
    standing: SeatStanding = Field(default=SeatStanding.SEATED, sa_type=_one_of(SeatStanding))
    opening: list[str] = Field(default_factory=_no_items, sa_type=JSON)
    """Lines for turn 1 that he sent before the start."""
    bouncing: bool = False
    misses: int = 0
    """Deadlines missed in a row."""
    since: int = 0
    """The turn that his last report opened."""
    since_before: int = 0
    """The same for the report before it, so that the last can be written again."""
    holding: int | None = None
    """The turn in which he has said `not ready`."""
    cleared_at: datetime | None = None
    """When he wrote the mail that last withdrew his sheet."""
    away_until: datetime | None = None
    away_days: int = 0
    """How much of his allowance he has used."""
    questions: list[dict[str, Any]] = Field(default_factory=_no_items, sa_type=JSON)
    """What he has been asked about his mail in the open turn."""
    offered_in: int | None = None
    """The turn in which it fell empty and was offered to the standbys. That one waits for them."""

    @property
    def invited(self) -> bool:
        return self.standing is SeatStanding.INVITED

    @property
    def resigned(self) -> bool:
        return self.standing is SeatStanding.RESIGNED


class ApplicantRow(_Row, table=True):
    """Someone who may get a seat: he waits for the GM's approval, or has been offered one."""

    __tablename__ = "applicant"

    game: str = Field(primary_key=True, foreign_key="game.slug")
    address: str = Field(primary_key=True)
    name: str
    """The one that he asks for, or that of the seat on offer."""
    at: datetime
    offer_key: str | None = None
    """The reply key of the mail that offered him a seat. None if he has asked for one."""


class TurnRow(_Row, table=True):
    __tablename__ = "turn"

    game: str = Field(primary_key=True, foreign_key="game.slug")
    number: int = Field(primary_key=True)
    state: str = Field(sa_type=_Packed)
    """The position as the turn opened."""
    state_hash: str
    """As the rules version that made the position worked it out."""
    amendments: list[tuple[str | None, str]] = Field(default_factory=_no_items, sa_type=JSON)
    """In order: a seat and its standing order, or None and a GM's edit."""
    amended: str | None = Field(default=None, sa_type=_Packed)
    """The position after them."""
    moves: dict[str, list[str]] | None = Field(default=None, sa_type=JSON)
    """The orders that it ran with, in their standard spelling."""
    rolls: dict[str, int] | None = Field(default=None, sa_type=JSON)
    ran_at: datetime | None = None
    rules_version: int | None = None
    """The one that ran it."""
    release: str | None = None
    takeover_state: str | None = Field(default=None, sa_type=_Packed)
    """The position with which that version went on, if another had made it. Never upgraded."""


class GmActionRow(_Row, table=True):
    """Something that the GM did to a game, which its record shows. It holds no address."""

    __tablename__ = "gm_action"

    id: int | None = Field(default=None, primary_key=True)
    game: str = Field(foreign_key="game.slug", index=True)
    turn: int
    at: datetime
    what: str
    facts: dict[str, Any] = Field(sa_type=JSON)


class ReplyKeyRow(_Row, table=True):
    """The secret that a mail of ours carries. A reply that brings it back proves its sender."""

    __tablename__ = "reply_key"
    __table_args__ = (Index("ix_reply_key_game_turn", "game", "turn"),)

    key: str = Field(primary_key=True)
    address: str = Field(index=True)
    """Where it was sent."""
    game: str | None = Field(default=None, foreign_key="game.slug")
    """If None, it proves only that the address is the sender's, and gives no right to a sheet."""
    seat: str | None = None
    turn: int | None = None
    made_at: datetime
    void: bool = False
    exposed: bool = False
    """Someone else was sent it. It still names its game and turn, and proves nothing."""
    asks: bool = False
    """Its mail had questions, so a number in reply answers one of those."""
    press_from: str | None = None
    """The seat whose press its mail carried."""
    from_gm: bool = False
    """Its mail carried the GM's own words to a player, so prose in reply is for the GM."""
    for_gm: bool = False
    """It went to the GM, and proves his commands. It has no game and no seat."""
    about_game: str | None = None
    """Of the GM's key: the game that a command means if it names none."""
    about_address: str | None = None
    """Of the GM's key: to whom his answer goes."""


class ConfirmationRow(_Row, table=True):
    """What a `yes` that brings back one reply key agrees to: a held mail, or a new address."""

    __tablename__ = "confirmation"

    reply_key: str = Field(primary_key=True, foreign_key="reply_key.key")
    held_mail: int | None = Field(default=None, foreign_key="incoming.id", index=True)
    commands: list[str] = Field(default_factory=_no_items, sa_type=JSON)
    """The parts of the held mail that wait for it. `orders` stands for the orders."""
    old_address: str | None = None
    """The address whose games are to move to the key's."""


class SheetRow(_Row, table=True):
    __tablename__ = "sheet"

    game: str = Field(primary_key=True, foreign_key="game.slug")
    turn: int = Field(primary_key=True)
    seat: str = Field(primary_key=True)
    orders: list[str] = Field(sa_type=JSON)
    points: int
    ready: bool
    written_at: datetime
    unanswered: str | None = None
    """Set if the next report is to answer it: its Message-ID, or else empty."""
    read_as: list[tuple[str, list[str]]] = Field(default_factory=_no_items, sa_type=JSON)
    """If he got no receipt: his lines that were not standard, each with its orders."""


class PersonRow(_Row, table=True):
    """What an address has asked of us, whatever the game."""

    __tablename__ = "person"

    address: str = Field(primary_key=True)
    timezone: str | None = None
    format: str = "html"
    stopped: bool = False
    blanks: int = 0
    """Mails in a row, since its last report, that held nothing new to act on."""
    last_asked: str | None = None
    """Hashes of the orders and commands in its last mail that had any, and of its prose."""
    invited: bool = False
    """It has had the one invitation that an address with no seat here may get."""
    aliases: list[str] = Field(default_factory=_no_items, sa_type=JSON)
    """Other addresses from which its owner has confirmed a mail."""
    approaches: int = 0
    """How many other addresses it has asked us to write to, in the day from `approaches_since`."""
    approaches_since: datetime | None = None
    standby_since: datetime | None = None
    """Since when it has been on the list of those who would take an empty seat."""


class IncomingState(StrEnum):
    LISTED = auto()
    """Known only by its place in the mailbox."""
    WANTED = auto()
    """Its headers do not rule it out, and it is to be downloaded."""
    NEW = auto()
    HANDLED = auto()
    HELD = auto()
    SET_ASIDE = auto()
    WAITING = auto()
    """It answers a turn that a restore has undone."""
    PASSED_OVER = auto()
    """It seems to be a robot's, or else not for the game, and then only its place is kept."""


class IncomingRow(_Row, table=True):
    __tablename__ = "incoming"

    id: int | None = Field(default=None, primary_key=True)
    fingerprint: str = Field(unique=True)
    raw: bytes
    """Without its pictures and other files."""
    too_large: bool = False
    """If so, `raw` is the header alone."""
    arrived_at: datetime
    state: IncomingState = Field(
        default=IncomingState.NEW, index=True, sa_type=_one_of(IncomingState)
    )
    failures: int = 0
    """How often handling it has raised an error, or the server has withheld it."""
    error: str | None = None
    waits_for: str | None = Field(default=None, index=True)
    """The game and the turn at whose opening a waiting mail is handled."""
    attempts: int = 0
    """Tries that began and have not ended."""
    place: str | None = None
    """Where the inbox has it, until it is downloaded."""
    size: int = 0
    """In bytes, as it came."""
    from_stranger: bool = False
    released: bool = False
    """Whether it was passed over, and the GM has said that it is a person's mail for the game."""
    for_game: str | None = Field(default=None, index=True)
    """It is no foreign key: what has come in stays when a game is deleted or restored."""
    for_seat: str | None = None
    for_turn: int | None = None
    """The one that was open when it was handled."""
    reading: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    """What its sender typed and what was made of it, for settling a dispute."""


class Purpose(StrEnum):
    REPORT = auto()
    ANSWER = auto()
    NOTICE = auto()
    REMINDER = auto()
    PRESS = auto()
    DIGEST = auto()
    DEADLINE = auto()
    """Word of a new deadline or a pause, which the next such word or the next turn outdates."""
    STRANGER = auto()
    """An answer to an address that has no seat."""
    LETTER = auto()
    """To the GM, at once: a player's words, or a newcomer's request."""


BY_GM = "gm"
"""The author of a mail that has the GM's own words."""


class Kept(StrEnum):
    """How much we still have of a mail of ours."""

    WHOLE = auto()
    WORDS = auto()
    NOTHING = auto()


class OutgoingState(StrEnum):
    QUEUED = auto()
    SENT = auto()
    FAILED = auto()
    WITHDRAWN = auto()


class OutgoingRow(_Row, table=True):
    __tablename__ = "outgoing"
    __table_args__ = (
        Index("ix_outgoing_recipient", "recipient", "queued_at"),
        Index("ix_outgoing_game_turn", "game", "turn"),
        Index("ix_outgoing_queued_at", "queued_at"),
    )

    id: int | None = Field(default=None, primary_key=True)
    recipient: str
    purpose: Purpose = Field(sa_type=_one_of(Purpose))
    game: str | None = Field(default=None, foreign_key="game.slug")
    turn: int | None = None
    message_id: str
    author: str | None = Field(default=None, index=True)
    """The address whose words this carries, or `BY_GM`."""
    state: OutgoingState = Field(
        default=OutgoingState.QUEUED, index=True, sa_type=_one_of(OutgoingState)
    )
    queued_at: datetime
    next_try: datetime
    sent_at: datetime | None = Field(default=None, index=True)
    attempts: int = 0
    their_fault: bool = False
    error: str | None = None
    raw: bytes
    """SQLite reads through it to reach a later column, so those that we search by are indexed."""
    unconfirmed: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """How often a server has had all of it, and given no answer."""
    kept: Kept = Field(
        default=Kept.WHOLE,
        index=True,
        sa_type=_one_of(Kept),
        sa_column_kwargs={"server_default": "whole"},
    )


class DigestEntryRow(_Row, table=True):
    """Something for the GM's digest."""

    __tablename__ = "digest_entry"

    id: int | None = Field(default=None, primary_key=True)
    at: datetime
    text: str
    author: str | None = None
    """The address whose press this is."""
    told: bool = Field(default=False, index=True)


class BookmarkRow(_Row, table=True):
    """How far we have read in an IMAP folder."""

    __tablename__ = "bookmark"

    mailbox: str = Field(primary_key=True)
    position: str


class HeartbeatRow(_Row, table=True):
    """How reading, or sending, last went."""

    __tablename__ = "heartbeat"

    duty: str = Field(primary_key=True)
    at: datetime
    trouble: str | None = None
