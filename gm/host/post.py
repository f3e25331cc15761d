"""Putting mail in the outbox, in the same transaction as whatever it tells of."""

import logging
import secrets
from datetime import timedelta
from typing import Any

from sqlmodel import Session, func, select

from gm.host.office import Office
from gm.host.table import Table
from gm.host.tokens import masked
from gm.mail.addresses import with_tag
from gm.mail.compose import Envelope, compose
from gm.mail.letter import Letter
from gm.reports.pages import Cover, Page
from gm.store.tables import OutgoingRow, Purpose, SeatRow

log = logging.getLogger(__name__)


def cover_for(table: Table, preface: str | None = None, **facts: Any) -> Cover:
    game = table.game
    return Cover(
        game=game.name,
        turn=game.turn,
        deadline=table.deadline_text,
        delay_seconds=game.delay_seconds,
        fingerprint=table.dice.fingerprint,
        test=game.chosen_seed,
        seed=game.seed.hex() if game.finished else None,
        preface=preface,
        facts=facts,
    )


def send_report(
    table: Table,
    seat: SeatRow,
    answering: Letter | None = None,
    preface: str | None = None,
    **facts: Any,
) -> None:
    if answering and is_capped(table.office, table.session, seat.address):
        return
    page = table.writer.report(
        table.office.press, cover_for(table, preface, **facts), table.view(seat)
    )
    send_to_seat(table, seat, page, Purpose.ANSWER if answering else Purpose.REPORT, answering)


def send_notice(
    table: Table,
    seat: SeatRow,
    notice: str,
    answering: Letter | None = None,
    **facts: Any,
) -> None:
    """One of the short letters of templates/notice.jinja."""
    page = table.office.press.page("notice.jinja", notice=notice, cover=cover_for(table), **facts)
    send_to_seat(table, seat, page, Purpose.ANSWER if answering else Purpose.NOTICE, answering)


def send_to_seat(
    table: Table,
    seat: SeatRow,
    page: Page,
    purpose: Purpose,
    answering: Letter | None,
    token: str | None = None,
) -> None:
    """Mail about a game goes to the seat's own address, whoever asked for it."""
    if seat.address and not (answering and is_capped(table.office, table.session, seat.address)):
        row = _queued(
            table.office,
            seat.name,
            seat.address,
            page,
            purpose,
            answering,
            token or table.token(seat),
        )
        row.game, row.turn = table.game.key, table.game.turn
        table.session.add(row)


def answer_outsider(
    office: Office, session: Session, letter: Letter, notice: str, **facts: Any
) -> None:
    """An answer that belongs to no game, and so carries no token."""
    page = office.press.page("outsider.jinja", notice=notice, **facts)
    session.add(_queued(office, "", letter.sender, page, Purpose.ANSWER, letter, None))


def tell_gm(office: Office, session: Session, matter: str) -> None:
    matter = masked(matter)
    log.warning("%s", matter)
    if office.config.notify:
        page = office.press.page("outsider.jinja", notice="to_gm", matter=matter)
        session.add(_queued(office, "", office.config.notify, page, Purpose.NOTICE, None, None))


def mark_bouncing(office: Office, session: Session, seat: SeatRow, how: str) -> None:
    """The GM is told once, and not again until the player has written."""
    if not seat.bouncing:
        seat.bouncing = True
        tell_gm(office, session, f"{seat.game}: mail to {seat.name} at {seat.address} {how}")


def answers_within(office: Office, session: Session, address: str | None, period: timedelta) -> int:
    query = select(func.count()).where(
        OutgoingRow.recipient == address,
        OutgoingRow.purpose == Purpose.ANSWER,
        OutgoingRow.queued_at > office.now() - period,
    )
    return session.exec(query).one()


def is_capped(office: Office, session: Session, address: str | None) -> bool:
    """Whether an address has had all its answers for this hour, as a robot soon would."""
    return (
        answers_within(office, session, address, timedelta(hours=1))
        >= office.config.limits.answers_an_hour
    )


def _queued(
    office: Office,
    name: str,
    address: str,
    page: Page,
    purpose: Purpose,
    answering: Letter | None,
    token: str | None,
) -> OutgoingRow:
    config, now = office.config, office.now()
    replies_to = (config.imap and config.imap.alias) or config.address
    in_address = token is not None and config.token_in_address
    envelope = Envelope(
        sender_name=config.name,
        sender=config.address,
        recipient_name=name,
        recipient=address,
        subject=("Re: " if answering else "")
        + page.subject
        + (f" #{token}" if token and not in_address else ""),
        message_id=f"<{token or 'gm'}.{secrets.token_hex(6)}@{config.address.rpartition('@')[2]}>",
        date=now,
        reply_to=with_tag(replies_to, token) if token and in_address else replies_to,
        answers=answering.message_id if answering else None,
        thread=answering.references if answering else (),
    )
    raw = compose(envelope, page.text, page.html, page.pictures)
    return OutgoingRow(recipient=address, purpose=purpose, raw=raw, queued_at=now, next_try=now)
