"""Sorting a mail's own text into press, commands for the host, and orders for the game."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import Any, Protocol

from gm.engine.game import GAP, Reading
from gm.host.inbound.answers import Answer, answer_in
from gm.host.inbound.command_finder import Circumstances, CommandFinder, Typed
from gm.host.inbound.command_second_look import SecondLook
from gm.host.inbound.command_sentences import forbids_sending, takes_back
from gm.host.inbound.commands import (
    AMENDMENTS,
    CHANGES,
    LOOKUPS,
    MESSAGES,
    Command,
    Doubt,
    GivenCommand,
    read_command,
)
from gm.host.inbound.press_text import PressReader, is_meant_as_an_order, without_signature
from gm.mail.parsed_mail import ParsedMail

MOST_ORDERS = 100
MOST_COMMANDS = 40
MOST_WORDS = 8_000

_LAST_COUNTS = (
    *(Command.ADDRESS, Command.AWAY, Command.TIMEZONE, Command.FORMAT),
    *(Command.PRACTICE, Command.RULES, Command.STATUS, Command.STANDBY),
)
_LONGEST_SIGNATURE = 60
STANDARD_ONLY = Circumstances(in_own_words=False)


class OrderReader(Protocol):
    def parse(self, lines: Iterable[str], view: Any = None) -> Reading[Any]: ...

    def reconsider(
        self, reading: Reading[Any], lines: Sequence[str], view: Any = None
    ) -> Reading[Any]: ...


class NoOrders:
    """Reads for one who has no seat. Guessing at orders is slow, and anyone can send us prose."""

    def parse(self, lines: Iterable[str], view: Any = None) -> Reading[Any]:
        return Reading()

    def reconsider(
        self, reading: Reading[Any], lines: Sequence[str], view: Any = None
    ) -> Reading[Any]:
        return reading


@dataclass(frozen=True)
class Talk:
    """What he wrote in reply to press, apart from commands."""

    lines: tuple[str, ...]
    text: str
    """As it would be sent on. Empty if the mail had commands too."""
    would_be: str
    """The orders and commands that it would be in reply to a report."""


@dataclass(frozen=True)
class Contents:
    commands: tuple[GivenCommand, ...] = ()
    reading: Reading[Any] = Reading()  # noqa: RUF009
    lines: tuple[str, ...] = ()
    """What `reading` was read from."""
    from_quote: bool = False
    """Whether the orders were typed inside the quoted part."""
    doubts: tuple[Typed, ...] = ()
    """The commands that he is to be asked about. Press in doubt is among `commands`."""
    answer: Answer | None = None
    talk: Talk | None = None
    accepted: bool = False
    """Whether the orders are a reading that he has accepted."""
    amends: bool = False
    """Whether that reading changes a sheet, and is not one of its own."""

    def given(self, *commands: Command) -> list[GivenCommand]:
        return [given for given in self.commands if given.command in commands]

    def without(self, orders: Sequence[Any]) -> "Contents":
        rest = tuple(order for order in self.reading.orders if order not in orders)
        return replace(self, reading=replace(self.reading, orders=rest))

    @property
    def questions(self) -> tuple[str, ...]:
        """What the game's own mail must answer."""
        return (*map(str, self.given(Command.MAP)), *self.reading.questions)

    @property
    def tries_orders(self) -> bool:
        return self.changes_sheet or bool(self.reading.unread)

    @property
    def changes_sheet(self) -> bool:
        return bool(self.has_orders or self.given(*CHANGES))

    @property
    def has_orders(self) -> bool:
        return bool(self.reading.orders or self.reading.amendments or self.given(*AMENDMENTS))

    @property
    def blank(self) -> bool:
        return not (self.commands or self.has_orders or self.reading.questions or self.answer)


def contents_of(
    mail: ParsedMail, rules: OrderReader, view: Any, most_lines: int, known: Circumstances
) -> Contents | None:
    """Return None if there are more lines than we read."""
    mail = _with_orders_under_dashes(mail, rules, view)
    if mail.sounds_away:  # a robot's "I am away until Monday" is no command
        known = replace(known, in_own_words=False)
    if _is_too_long(mail.lines, most_lines):
        return None
    if known.answers_press:
        contents = _talk_in(mail.lines, rules, view, known)
    elif (known.was_asked or known.was_held) and (answered := _answer_in(mail, rules, view, known)):
        return answered
    else:
        contents = _orders_in(mail, rules, view, most_lines, known)
    subject = "" if mail.in_reply_to else re.sub(r"\[[^\]]*\]", "", mail.subject[:400])
    given, said = read_command(subject), [line for line in mail.lines if line.strip()]
    whole = read_command(said[0]) if len(said) == 1 else None if said else given
    if whole == GivenCommand(Command.STOP):
        return Contents((whole,))
    if given and given.command is not Command.STOP and not contents.given(given.command):
        return replace(contents, commands=(given, *contents.commands))
    tried = any(line.guess or line.cause != "unknown_order" for line in contents.reading.unread)
    return Contents() if mail.sounds_away and contents.blank and not tried else contents


def _orders_in(
    mail: ParsedMail, rules: OrderReader, view: Any, most_lines: int, known: Circumstances
) -> Contents:
    contents = _sorted(mail.lines, rules, view, known)
    if not contents.has_orders and mail.attached:
        attached = sort_lines([GAP, *mail.attached], rules, view, most_lines)
        if attached and attached.reading.orders:
            commands = (*contents.commands, *attached.commands)
            contents = replace(attached, commands=commands, doubts=contents.doubts)
    if mail.signature:
        contents = _with_orders_in_signature(contents, mail.signature, rules, view)
    return contents


def _answer_in(
    mail: ParsedMail, rules: OrderReader, view: Any, known: Circumstances
) -> Contents | None:
    """Return the contents of a mail that opens by answering what we asked."""
    answer, rest = answer_in(mail.lines)
    if answer is None or (not known.was_asked and (answer.accepted or answer.refused)):
        return None
    contents = _sorted([GAP, *rest], rules, view, known)
    if any(takes_back(line) or forbids_sending(line) for line in rest if line.strip()):
        answer = replace(answer, in_doubt=answer.in_doubt or not answer.no)
    if known.was_held and answer.yes and not answer.accepted:
        if answer.is_firm and not answer.is_unclear:
            return replace(contents, commands=(GivenCommand(Command.YES), *contents.commands))
        answer = replace(answer, in_doubt=True)
    return replace(contents, answer=answer)


def _talk_in(lines: Sequence[str], rules: OrderReader, view: Any, known: Circumstances) -> Contents:
    marked = _sorted(lines, rules, view, replace(known, in_own_words=False))
    used = _sorted(marked.lines, rules, view, replace(known, answers_press=False))
    commands = [each for each in used.commands if each.command is not Command.YES]
    would_be = "; ".join(map(str, (*used.reading.orders, *commands)))
    text = "" if marked.commands else without_signature(lines)
    talk = Talk(marked.lines, text, would_be or "; ".join(used.reading.amendments))
    return Contents(marked.commands, talk=talk if talk.text or talk.would_be else None)


def _with_orders_under_dashes(mail: ParsedMail, rules: OrderReader, view: Any) -> ParsedMail:
    """A bare `--` between two orders only parts them, and begins no signature."""
    below = mail.under_dashes
    if not (below and all(rules.parse(part, view).orders for part in (below[:1], mail.lines[-3:]))):
        return mail
    return replace(mail, lines=(*mail.lines, *below), signature=mail.signature[len(below) :])


def _with_orders_in_signature(
    contents: Contents, lines: Sequence[str], rules: OrderReader, view: Any
) -> Contents:
    """The cursor can land below `--`. Orders there count if they are several, and he has no others.

    Otherwise they may be a motto, and are shown as passed over.
    """
    signed, reading = sort_lines(lines, rules, view, _LONGEST_SIGNATURE), contents.reading
    if not (signed and signed.reading.orders):
        return contents
    has_others = contents.has_orders or reading.unread or contents.given(Command.PRESS)
    if signed.reading.orders[1:] and not has_others:
        return replace(signed, commands=contents.commands, doubts=contents.doubts)
    passed_over = [line for line in signed.lines if rules.parse([line], view).orders]
    return replace(contents, reading=replace(reading, chat=(*passed_over, *reading.chat)))


def sort_lines(
    lines: Sequence[str],
    rules: OrderReader,
    view: Any,
    most_lines: int,
    known: Circumstances = STANDARD_ONLY,
) -> Contents | None:
    """Return None if there are more lines than we read."""
    return None if _is_too_long(lines, most_lines) else _sorted(lines, rules, view, known)


def _is_too_long(lines: Sequence[str], most_lines: int) -> bool:
    parts = sum(bool(part.strip()) for line in lines for part in line.split(";"))
    return parts > most_lines or has_too_many_words(lines)


def has_too_many_words(lines: Sequence[str]) -> bool:
    """Return whether reading them would hold up the next mail. Each mark counts as a word."""
    words = (word for line in lines for word in re.finditer(r"[^\W\d_]+|\d+|\S", line))
    return next(islice(words, MOST_WORDS, None), None) is not None


def _sorted(lines: Sequence[str], rules: OrderReader, view: Any, known: Circumstances) -> Contents:
    @cache
    def is_order(part: str) -> bool:
        """The game's own grammar has the first try, so that no command takes an order from it."""
        reading = Reading[Any]() if view is None else rules.parse([part], view)
        return bool(reading.orders) and all(line.is_standard for line in reading.taken)

    @cache
    def parsed(parts: tuple[str, ...]) -> Reading[Any]:
        return rules.parse(parts, view)

    @cache
    def considered(parts: tuple[str, ...]) -> Reading[Any]:
        reading = parsed(parts)
        return rules.reconsider(reading, parts, view) if known.in_own_words else reading

    is_one_line = sum(bool(line.strip()) for line in lines) == 1
    finder = CommandFinder(
        lambda parts: parsed(tuple(parts)),
        lambda parts: considered(tuple(parts)),
        is_order,
        known,
        is_one_line,
    )
    typed, left, reading = _parted(lines, finder)
    # Beside orders, "scrap my last orders" and "I'm back!" only introduce them.
    idle = {each.given.command for each in typed if not each.is_standard}
    if reading.orders and (idle := idle & {Command.CLEAR, *AMENDMENTS, *known.settled}):
        typed, left, reading = _parted(lines, replace(finder, ignored=idle))
    if reading.orders:  # "Orders" is then their heading, and the receipt shows the sheet anyway
        typed = [each for each in typed if each.given.command is not Command.ORDERS]
    typed = _weighed(typed, reading)
    doubts = [each for each in typed if each.given.doubt and each.given.command not in MESSAGES]
    sure = (each.given for each in typed if not each.given.doubt or each.given.command in MESSAGES)
    if not reading.orders:  # one question is enough, and the command's has readings
        asked = " ".join(each.text for each in doubts if not each.given.is_incomplete)
        unread = (u for u in reading.unread if is_meant_as_an_order(u) or u.text not in asked)
        reading = replace(reading, unread=tuple(unread))
    doubted = {each.given: each for each in doubts[:MOST_COMMANDS]}
    return Contents(_last_of_each(sure), reading, tuple(left), doubts=tuple(doubted.values()))


def _parted(
    lines: Sequence[str], finder: CommandFinder
) -> tuple[list[Typed], list[str], Reading[Any]]:
    """Return the commands, the lines for the game, and what the game makes of those."""
    typed: list[Typed] = []
    left: list[str] = []
    gap, follows_command = list[str](), False
    press = PressReader(finder.standard, lambda parts: finder.read([GAP, *parts]), finder.is_order)
    look = SecondLook(finder, lines)
    for part in _parts(lines, press):
        found, rest = look.find(part) if isinstance(part, str) else ([Typed(part, part.text)], "")
        if follows_command and not found and takes_back(rest) and not finder.is_order(rest):
            typed[-1], rest = _in_doubt(typed[-1], rest), ""
        typed += found
        gap = [GAP] if found and not (left or rest) else gap
        left += [rest] if rest else []
        follows_command = bool(found) and found[-1].given.command not in LOOKUPS
    if any(each.given.command in MESSAGES for each in typed):
        unread = finder.read([*gap, *left]).unread
        unknown = (each.text for each in unread if not is_meant_as_an_order(each))
        against = next(filter(forbids_sending, left), None) or next(unknown, None)
        typed = [_message_weighed(each, against) for each in typed]
    return typed, left, finder.consider([*gap, *left])


def _in_doubt(typed: Typed, line: str) -> Typed:
    doubt = typed.given.doubt or Doubt.UNSURE
    return replace(typed, given=replace(typed.given, doubt=doubt, because_of=line.strip()))


def _message_weighed(typed: Typed, against: str | None) -> Typed:
    """A message cannot be called back, so any line that may bear on it holds it."""
    if typed.given.command not in MESSAGES or typed.given.doubt:
        return typed
    last = re.split(r"[.!?]\s+(?=\S)", typed.given.text[-200:])[1:][-1:]
    line = against or next(filter(forbids_sending, last), None)
    return _in_doubt(typed, line) if line else typed


def _weighed(typed: Sequence[Typed], reading: Reading[Any]) -> list[Typed]:
    """Return the commands as the rest of their mail leaves them."""
    if any(line.cause == "gives_up" for line in reading.unread):  # the game asks its own question
        typed = [e for e in typed if e.is_standard or e.given.command is not Command.RESIGN]
    sure = {each.given.command for each in typed if not each.given.doubt}
    may_be_orders = any(map(is_meant_as_an_order, reading.unread))
    is_busy = bool(sure or reading.orders or may_be_orders or reading.amendments)
    is_stop_alone = sure == {Command.STOP} and not (reading.orders or reading.unread)
    return [
        _in_doubt(each, "") if each.given.command is Command.STOP and not is_stop_alone else each
        for each in typed
        if each.given.doubt is not Doubt.HINTED
        or not is_busy
        or (each.is_request and each.given.command not in sure)
    ]


def _last_of_each(given: Iterable[GivenCommand]) -> tuple[GivenCommand, ...]:
    kept: dict[object, GivenCommand] = {}
    for at, each in enumerate(given):
        alike = each.command if each.command in _LAST_COUNTS else each
        name = at if each.command is Command.ADD else alike
        kept.pop(name, None)
        kept[name] = each
    return tuple(kept.values())


def _parts(lines: Sequence[str], press: PressReader) -> Iterator[str | GivenCommand]:
    """Yield press whole, and everything else split at its semicolons."""
    left, adding = list(reversed(lines)), False
    while left:
        line = left.pop()
        if message := press.take(line, left):
            yield message
        else:
            part, _, rest = line.partition(";")
            if part.strip():
                given = read_command(part)
                given = None if given and press.is_order(part) else given
                yield f"add {part}" if adding and not given else part
                adding = given.command is Command.ADD if given else adding
            if rest := rest.lstrip("; \t"):
                left.append(rest)
                continue
        adding = False
