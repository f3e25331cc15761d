"""A player's sheet: filing it, and the receipt that says what stands."""

import logging
from datetime import datetime
from typing import Any

from gm.host.contents import Command, Contents
from gm.host.post import cover_for, send_to_seat
from gm.host.table import Table
from gm.mail.letter import Letter
from gm.reports.pages import Filing, Receipt
from gm.rules.game import Reading
from gm.store.tables import Purpose, SeatRow, SheetRow

log = logging.getLogger(__name__)


def file_sheet(table: Table, seat: SeatRow, contents: Contents, written: datetime) -> Receipt:
    """Act on a proved mail's orders, and on its `clear`, `ready` and `not ready`."""
    view, sheet, reading = table.view(seat), table.sheet(seat), contents.reading
    checked = table.rules.check(view, reading.orders)
    before = tuple(sheet.orders) if sheet else ()
    if sheet and written < sheet.written_at:
        return Receipt(Filing.OVERTAKEN, reading, checked, sheet.ready, before)
    if checked.orders:
        shorter = (
            sheet is not None
            and checked.points < sheet.points
            and Command.CLEAR not in contents.commands
        )
        filing = Filing.SHORTER if shorter else Filing.FILED
        sheet = table.session.merge(
            SheetRow(
                game=table.game.key,
                turn=table.game.turn,
                seat=seat.name,
                orders=[str(order) for order in checked.orders],
                points=checked.points,
                ready=not (shorter or checked.faulty or reading.unread),
                written_at=written,
            )
        )
        log.info(
            "%s: filed a sheet for turn %d from %s", table.game.name, table.game.turn, seat.name
        )
    elif Command.CLEAR in contents.commands:
        if sheet:
            table.session.delete(sheet)
        filing, sheet = Filing.CLEARED, None
    else:
        filing = Filing.NOTHING_STANDS if reading.orders or reading.unread else Filing.ON_FILE
    wishes = [
        command for command in contents.commands if command in (Command.READY, Command.NOT_READY)
    ]
    if sheet and wishes:
        sheet.ready = wishes[-1] is Command.READY
    table.session.flush()
    table.update_early_run()
    if filing is Filing.ON_FILE:
        return sheet_on_file(table, seat)
    return Receipt(filing, reading, checked, bool(sheet and sheet.ready), before)


def sheet_on_file(table: Table, seat: SeatRow) -> Receipt:
    view, sheet = table.view(seat), table.sheet(seat)
    orders = tuple(table.orders(sheet, view)) if sheet else ()
    checked = table.rules.check(view, orders)
    return Receipt(Filing.ON_FILE, Reading(orders), checked, bool(sheet and sheet.ready))


def unfiled(table: Table, seat: SeatRow, filing: Filing, contents: Contents) -> Receipt:
    """A receipt for a mail that changes nothing."""
    sheet = table.sheet(seat)
    checked = table.rules.check(table.view(seat), contents.reading.orders)
    return Receipt(
        filing,
        contents.reading,
        checked,
        bool(sheet and sheet.ready),
        tuple(sheet.orders) if sheet else (),
    )


def send_receipt(
    table: Table,
    seat: SeatRow,
    receipt: Receipt,
    letter: Letter,
    token: str | None = None,
    **facts: Any,
) -> None:
    cover = cover_for(table, **facts)
    page = table.writer.receipt(table.office.press, cover, table.view(seat), receipt)
    send_to_seat(table, seat, page, Purpose.ANSWER, letter, token)
