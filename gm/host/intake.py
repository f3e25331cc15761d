"""Mail coming in: stored raw first, then handled one at a time."""

import logging
from datetime import timedelta

from sqlalchemy.exc import OperationalError
from sqlmodel import Session, col, func, select

from gm.host.identity import claims_of, known_prompts
from gm.host.office import Office
from gm.host.post import answer_outsider, answers_within, is_capped, mark_bouncing, tell_gm
from gm.host.replies import is_late, reply
from gm.host.table import Table
from gm.host.tokens import masked, tokens_in, tokens_of
from gm.host.turns import MOST_FAILURES
from gm.mail.letter import Letter, read_letter
from gm.mail.ports import Arrival, Inbox
from gm.store.tables import BookmarkRow, GameRow, IncomingRow, MailState, OutgoingRow, SeatRow

log = logging.getLogger(__name__)

_SEARCHED_BYTES = 200_000
"""How far into a bounce we look for the token of the mail that it returns."""


def fetch(office: Office, inbox: Inbox) -> int:
    """Store new mail. Each message commits together with our place after it."""
    with office.database.reading() as session:
        bookmark = session.get(BookmarkRow, inbox.name)
        # If we could send before we could read, replies may be waiting at our first connection.
        first_sent = None if bookmark else session.exec(select(func.min(OutgoingRow.sent_at))).one()
    stored = 0
    for arrival, place in inbox.fetch(
        bookmark.place if bookmark else None, first_sent or office.now()
    ):
        with office.database.writing() as session:
            session.merge(BookmarkRow(mailbox=inbox.name, place=place))
            if arrival and _is_for_us(office, session, arrival):
                stored += _store(session, arrival)
    return stored


def _store(session: Session, arrival: Arrival) -> bool:
    fingerprint = arrival.fingerprint
    if session.exec(select(IncomingRow.id).filter_by(fingerprint=fingerprint)).first():
        return False
    session.add(
        IncomingRow(
            fingerprint=fingerprint,
            raw=arrival.raw,
            too_large=arrival.too_large,
            arrived_at=arrival.at,
        )
    )
    return True


def _is_for_us(office: Office, session: Session, arrival: Arrival) -> bool:
    """In a mailbox that the GM also uses, only mail to the alias or with a token is ours."""
    account = office.config.imap
    if not (account and account.shared):
        return True
    if known_prompts(session, _tokens_anywhere(arrival.raw)):
        return True
    try:
        letter = read_letter(arrival.raw)
    except Exception:  # whatever is wrong with it, it must not stop the mail behind it
        return False
    return account.alias in letter.recipients or bool(known_prompts(session, tokens_of(letter)))


def _tokens_anywhere(raw: bytes) -> list[str]:
    return tokens_in(raw[:_SEARCHED_BYTES].decode("latin-1"))


def unhandled(session: Session) -> list[int | None]:
    query = select(IncomingRow.id).where(IncomingRow.state == MailState.NEW)
    return list(session.exec(query.order_by(col(IncomingRow.arrived_at), col(IncomingRow.id))))


def handle_stored(office: Office, leave_late: bool = False) -> None:
    """With `leave_late`, mail that missed a deadline waits for that turn to run."""
    with office.database.reading() as session:
        numbers = unhandled(session)
    for number in numbers:
        try:
            with office.database.writing() as session:
                mail = session.get_one(IncomingRow, number, with_for_update=True)
                if mail.state == MailState.NEW:
                    _handle(office, session, mail, leave_late)
        except OperationalError:
            raise  # the database's trouble, and not this mail's
        except Exception as error:
            log.error("Mail %s failed: %s", number, masked(repr(error)))
            _count_failure(office, number)


def _handle(office: Office, session: Session, mail: IncomingRow, leave_late: bool) -> None:
    letter = read_letter(mail.raw, office.config.address)
    claims = [] if letter.machine else claims_of(session, letter)
    table = Table.named(office, session, claims[0].seat.game) if len(claims) == 1 else None
    if table and leave_late and is_late(table, mail):
        return
    mail.state = MailState.HANDLED
    if letter.machine:
        log.info(
            "Mail from %s is a machine's, and is not answered", masked(letter.sender or "nobody")
        )
        _note_bounce(office, session, letter, mail)
    elif table:
        reply(table, claims[0], letter, mail)
    elif claims:
        if not is_capped(office, session, letter.sender):
            games = [session.get_one(GameRow, claim.seat.game).name for claim in claims]
            answer_outsider(office, session, letter, "which_game", games=games)
    elif not answers_within(office, session, letter.sender, timedelta(days=1)):
        answer_outsider(office, session, letter, "stranger")


def _note_bounce(office: Office, session: Session, letter: Letter, mail: IncomingRow) -> None:
    """Anyone can write a bounce, so only one that returns a token of ours is believed."""
    for prompt in known_prompts(session, _tokens_anywhere(mail.raw)) if letter.bounced else ():
        seat = session.get_one(SeatRow, (prompt.game, prompt.seat))
        if seat.address in letter.bounced:
            mark_bouncing(office, session, seat, "is bouncing.")


def _count_failure(office: Office, number: int | None) -> None:
    with office.database.writing() as session:
        mail = session.get_one(IncomingRow, number, with_for_update=True)
        mail.failures += 1
        if mail.failures >= MOST_FAILURES:
            mail.state = MailState.SET_ASIDE
            tell_gm(
                office,
                session,
                f"The mail that arrived at {mail.arrived_at:%Y-%m-%d %H:%M:%S} UTC could not "
                f"be read, and is set aside whole as number {number}. "
                "If it holds orders, ask its sender for them again.",
            )
