"""Sending what is queued: at least once, and always as the same bytes."""

import logging
from datetime import datetime, timedelta

from sqlmodel import Session, col, select

from gm.host.deadlines import excuse_late_reports
from gm.host.office import Office
from gm.host.post import mark_bouncing
from gm.host.table import Table
from gm.host.tokens import masked
from gm.mail.ports import Courier, Undelivered
from gm.store.tables import OutgoingRow, PostState, Purpose, SeatRow

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = timedelta(minutes=1), timedelta(hours=2)
GIVE_UP_AFTER = 60
"""Attempts, which take a little over four days."""


def waiting(session: Session, now: datetime) -> list[int | None]:
    query = select(OutgoingRow.id).where(
        OutgoingRow.state == PostState.QUEUED, OutgoingRow.next_try <= now
    )
    return list(session.exec(query.order_by(col(OutgoingRow.id))))


def send_queued(office: Office, courier: Courier) -> int:
    """Gives how many were sent. Raises Offline, which leaves the rest queued as they were."""
    sent = 0
    while batch := _next_batch(office):
        with courier.connect() as send:
            for number in batch:
                with office.database.reading() as session:
                    mail = session.get_one(OutgoingRow, number)
                try:
                    send(mail.recipient, mail.raw)
                except Undelivered as refusal:
                    _note_refusal(office, number, refusal)
                else:
                    _note_sent(office, number)
                    sent += 1
    return sent


def _next_batch(office: Office) -> list[int | None]:
    with office.database.reading() as session:
        return waiting(session, office.now())


def _note_sent(office: Office, number: int | None) -> None:
    with office.database.writing() as session:
        mail = session.get_one(OutgoingRow, number)
        mail.state, mail.sent_at, mail.error = PostState.SENT, office.now(), None
        log.info(
            "Sent a%s %s to %s",
            "n" * (mail.purpose == Purpose.ANSWER),
            mail.purpose,
            masked(mail.recipient),
        )
        if mail.game and mail.purpose == Purpose.REPORT and not mail.their_fault:
            table = Table.named(office, session, mail.game)
            if table.game.turn == mail.turn:
                excuse_late_reports(table, mail.queued_at)


def _note_refusal(office: Office, number: int | None, refusal: Undelivered) -> None:
    with office.database.writing() as session:
        mail = session.get_one(OutgoingRow, number)
        mail.error, mail.their_fault = masked(str(refusal)), refusal.their_fault
        mail.next_try = office.now() + min(FIRST_RETRY * 2 ** min(mail.attempts, 10), LONGEST_RETRY)
        mail.attempts += 1
        if not refusal.permanent and mail.attempts < GIVE_UP_AFTER:
            log.warning("Mail to %s will be tried again: %s", masked(mail.recipient), mail.error)
            return
        mail.state = PostState.FAILED
        for seat in session.exec(select(SeatRow).filter_by(game=mail.game, address=mail.recipient)):
            mark_bouncing(office, session, seat, f"was refused: {mail.error}")
