"""What the GM can see and do from the command line. None of it delivers mail."""

import logging
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlmodel import col, func, select

from gm.errors import GmError, WrongCall
from gm.host.deadlines import move_deadline
from gm.host.intake import handle_stored
from gm.host.office import Office
from gm.host.post import cover_for
from gm.host.service import Service
from gm.host.table import Table
from gm.host.turns import run_turn
from gm.reports.pages import Page
from gm.store.tables import GameRow, OutgoingRow, PostState

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PlayerStatus:
    name: str
    address: str | None
    has_orders: bool
    ready: bool
    bouncing: bool


@dataclass(frozen=True)
class Status:
    name: str
    game: str
    turn: int
    """The open turn; in a finished game, the last one."""
    finished: bool
    winners: list[str]
    waiting_for: list[str]
    deadline: datetime | None
    early_run: datetime | None
    schedule: str
    paused: str | None
    unsent: int
    players: list[PlayerStatus]


def game_names(office: Office) -> list[str]:
    with office.database.reading() as session:
        return list(session.exec(select(GameRow.name).order_by(col(GameRow.created_at))))


def status(office: Office, name: str) -> Status:
    with office.database.reading() as session:
        table = Table.named(office, session, name)
        game, outcome = table.game, table.rules.outcome(table.state)
        sheets = {seat.name: table.sheet(seat) for seat in table.seats}
        unsent = select(func.count()).where(
            OutgoingRow.game == game.key, OutgoingRow.state == PostState.QUEUED
        )
        return Status(
            name=game.name,
            game=game.kind,
            turn=game.turn - game.finished,
            finished=game.finished,
            winners=list(outcome.winners) if outcome else [],
            waiting_for=[
                seat.name for seat in table.awaited if seat.address and not sheets[seat.name]
            ],
            deadline=game.deadline,
            early_run=game.early_run,
            schedule=game.schedule,
            paused=game.paused,
            unsent=session.exec(unsent).one(),
            players=[
                PlayerStatus(
                    seat.name,
                    seat.address,
                    sheet is not None,
                    bool(sheet and sheet.ready),
                    seat.bouncing,
                )
                for seat, sheet in zip(table.seats, sheets.values(), strict=True)
            ],
        )


def orders_on_file(office: Office, name: str, player: str) -> dict[str, Any]:
    with office.database.reading() as session:
        table = Table.named(office, session, name)
        seat = table.seat(player)
        sheet = table.sheet(seat)
        return {
            "turn": table.game.turn - table.game.finished,
            "player": seat.name,
            "orders": sheet.orders if sheet else [],
            "points": sheet.points if sheet else 0,
            "ready": bool(sheet and sheet.ready),
        }


def resolve(office: Office, name: str, turn: int) -> bool:
    """Run a turn now. False, with nothing changed, if it has run already."""
    with office.database.reading() as session:
        table = Table.named(office, session, name)
        if turn < table.game.turn:
            return False
        _check_open(table, turn)
    with closing(Service(office)) as service:
        if trouble := service.collect():
            log.warning("%s. The turn runs without any orders that are still there.", trouble)
    handle_stored(office, leave_late=True)
    with office.database.writing() as session:
        table = Table.named(office, session, name)
        if turn < table.game.turn:  # the daemon was first
            return False
        run_turn(table)
    return True


def set_deadline(office: Office, name: str, turn: int, at: str) -> str:
    """Gives the deadline as players will read it. A time with no offset is in the game's zone."""
    with office.database.writing() as session:
        table = Table.named(office, session, name)
        deadline = _parse_time(at, table)
        _check_open(table, turn)
        game = table.game
        game.deadline_by_gm, game.paused, game.failures = True, None, 0
        if deadline != game.deadline:
            move_deadline(table, deadline, "gm")
        return table.deadline_text or ""


def _parse_time(text: str, table: Table) -> datetime:
    try:
        if len(text.strip()) <= len("2030-01-31"):
            raise ValueError("a date alone")
        moment = datetime.fromisoformat(text.strip())
        return (moment if moment.tzinfo else moment.replace(tzinfo=table.zone)).astimezone(UTC)
    except (ValueError, OverflowError):
        raise WrongCall(
            f"--at: {text!r} is not an ISO 8601 date and time; write, say, 2030-01-31T20:00+01:00"
        ) from None


def _check_open(table: Table, turn: int) -> None:
    game = table.game
    if game.finished:
        raise GmError(f"{game.name} ended with turn {game.turn - 1}")
    if turn != game.turn:
        cause = "has run" if turn < game.turn else "is not open yet"
        raise GmError(f"turn {turn} of {game.name} {cause}; the open turn is {game.turn}")


def view_as_json(office: Office, name: str, player: str) -> dict[str, Any]:
    with office.database.reading() as session:
        table = Table.named(office, session, name)
        return table.rules.publish(table.view(table.seat(player)))


def view_as_report(office: Office, name: str, player: str) -> Page:
    with office.database.reading() as session:
        table = Table.named(office, session, name)
        seat = table.seat(player)
        return table.writer.report(office.press, cover_for(table), table.view(seat))
