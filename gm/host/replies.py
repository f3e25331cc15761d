"""What one mail from a player does, and how it is answered."""

from datetime import datetime

from gm.host.contents import CHANGES, Command, Contents, contents_of
from gm.host.identity import Claim
from gm.host.post import cover_for, send_notice, send_report, send_to_seat
from gm.host.schedule import spell_time
from gm.host.sheets import file_sheet, send_receipt, sheet_on_file, unfiled
from gm.host.table import Table
from gm.mail.letter import Letter, read_letter
from gm.reports.pages import Filing
from gm.store.tables import IncomingRow, MailState, Purpose, SeatRow


def is_late(table: Table, mail: IncomingRow) -> bool:
    """By when it reached our mailbox, and never by its Date."""
    return table.game.deadline is not None and mail.arrived_at > table.game.deadline


def reply(table: Table, claim: Claim, letter: Letter, mail: IncomingRow) -> None:
    seat, limits = claim.seat, table.office.config.limits
    seat.bouncing &= not claim.proved
    if mail.too_large:
        return send_notice(table, seat, "too_large", letter, megabytes=limits.message_megabytes)
    contents = _contents(table, seat, letter)
    if contents is None:
        return send_notice(table, seat, "too_long", letter, lines=limits.lines)
    held = (
        claim.prompt.confirms
        if claim.prompt and claim.proved and Command.YES in contents.commands
        else None
    )
    tries_orders = contents.changes_sheet or bool(contents.reading.unread) or held is not None
    if table.game.finished:
        if tries_orders or not contents.commands:
            send_notice(table, seat, "game_over", letter)
    elif claim.turn not in (None, table.game.turn) and (tries_orders or not contents.commands):
        if not tries_orders:
            return send_notice(table, seat, "old_turn", letter, answered=claim.turn)
        orders = [str(order) for order in contents.reading.orders]
        return send_report(table, seat, letter, "old_turn", answered=claim.turn, orders=orders)
    elif tries_orders and is_late(table, mail):
        send_notice(table, seat, "late", letter, arrived=spell_time(mail.arrived_at, table.zone))
    elif held is not None and not contents.reading.orders:
        _release(table, seat, letter, contents, table.session.get_one(IncomingRow, held))
    elif contents.changes_sheet and claim.proved:
        send_receipt(table, seat, file_sheet(table, seat, contents, _written(letter, mail)), letter)
    elif contents.changes_sheet:
        _hold(table, claim, letter, contents, mail)
    elif tries_orders or contents.commands in ((), (Command.YES,)):
        receipt = unfiled(table, seat, Filing.NOTHING_STANDS, contents)
        send_receipt(table, seat, receipt, letter, unreadable=letter.unreadable)
    return _look_up(table, seat, letter, contents)


def _contents(table: Table, seat: SeatRow, letter: Letter) -> Contents | None:
    return contents_of(letter, table.rules, table.view(seat), table.office.config.limits.lines)


def _written(letter: Letter, mail: IncomingRow) -> datetime:
    """A sender's clock may be fast, but nothing was written after it arrived."""
    return min(letter.written_at or mail.arrived_at, mail.arrived_at).replace(microsecond=0)


def _hold(
    table: Table, claim: Claim, letter: Letter, contents: Contents, mail: IncomingRow
) -> None:
    """Show the seat's own address what came, with a token that confirms this mail and no other."""
    mail.state = MailState.HELD
    token = table.new_prompt(claim.seat, confirms=mail.id).token
    send_receipt(
        table,
        claim.seat,
        unfiled(table, claim.seat, Filing.HELD, contents),
        letter,
        token,
        other_address=letter.sender if letter.sender != claim.seat.address else None,
        commands=[command for command in contents.commands if command in CHANGES],
    )


def _release(
    table: Table, seat: SeatRow, letter: Letter, saying: Contents, held: IncomingRow
) -> None:
    first = read_letter(held.raw)
    contents = _contents(table, seat, first)
    if held.state != MailState.HELD or contents is None:
        return send_receipt(table, seat, sheet_on_file(table, seat), letter)
    held.state = MailState.HANDLED
    contents = Contents((*contents.commands, *saying.commands), contents.reading)
    return send_receipt(
        table, seat, file_sheet(table, seat, contents, _written(first, held)), letter
    )


def _look_up(table: Table, seat: SeatRow, letter: Letter, contents: Contents) -> None:
    """These need no proof, since their answers go only to the seat's own address."""
    asked = set(contents.commands)
    if Command.RESEND in asked:
        send_report(table, seat, letter)
    if asked & {Command.HELP, Command.RULES}:
        page = table.writer.help(table.office.press, cover_for(table), table.view(seat))
        send_to_seat(table, seat, page, Purpose.ANSWER, letter)
    if asked & {Command.STATUS, Command.ORDERS} and not contents.changes_sheet:
        if table.game.finished:
            send_notice(table, seat, "game_over", letter)
        else:
            send_receipt(table, seat, sheet_on_file(table, seat), letter)
