"""Giving each line of a mail its fate: taken, read as, asked about, or passed over."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gm.engine.game import Reading, Scope, Taken
from gm.engine.sentences.clauses import clauses_of
from gm.engine.sentences.terms import Role, Term
from gm.engine.sentences.words import fold
from gm.games.pitts.rules.hexes import Direction
from gm.games.pitts.rules.orders import (
    CONTINUE,
    EXPLORE,
    FOLLOW,
    Cast,
    Dismiss,
    GoTo,
    Handle,
    Order,
    Pass,
    Strike,
    Walk,
    name_of,
)
from gm.games.pitts.rules.reading.alternatives import ask_which_plan
from gm.games.pitts.rules.reading.asides import without_questions
from gm.games.pitts.rules.reading.causes import Cause
from gm.games.pitts.rules.reading.draft import FILED, Item, spelled
from gm.games.pitts.rules.reading.layout import SECOND_COLUMN, entries_of
from gm.games.pitts.rules.reading.line import Line
from gm.games.pitts.rules.reading.mentions import Mentions
from gm.games.pitts.rules.reading.reader import Reader
from gm.games.pitts.rules.reading.signatures import is_signature
from gm.games.pitts.rules.reading.standard import standard_order
from gm.games.pitts.rules.reading.subjects import Subjects
from gm.games.pitts.rules.reading.terms import terms_of
from gm.games.pitts.rules.reading.vocabulary import LONGEST_LINE, Vocabulary
from gm.games.pitts.rules.reading.words import HEADS, STANDARD_VERBS, Slot

_COMMENT = re.compile(r"\s(?://|#(?! ?[0-9])).*")
_RUN_TOGETHER = re.compile(
    rf"(?i)\b(?:(?:then|and)(?=(?:{'|'.join(STANDARD_VERBS)}|go)\b)|(?:on|at|attack)(?=e[0-9]))"
)
_STRUCK_OUT = re.compile(r"(?i)\s*(?:#|//|~~|wait(\.\.\.|!)\W*$)")
_TURNS = ("turn", "round", "time", "later", "plans")
_BLANKS = ("nothing", "none", "nil", "unused", "not used", "spare", "blank")
_FEW_WORDS = 4


def read_lines(lines: Iterable[str], vocabulary: Vocabulary) -> Reading[Order]:
    """Return what a mail's lines mean by themselves."""
    lines = list(lines)
    return _read_exactly(lines, vocabulary) or read_onto((), lines, vocabulary)[0]


def _read_exactly(lines: list[str], vocabulary: Vocabulary) -> Reading[Order] | None:
    """Return the reading of a sheet that is spelled as it is stored. It needs no sentences."""
    orders = []
    for line in lines:
        order = standard_order(line, vocabulary) if len(line) <= LONGEST_LINE else None
        if order is None or str(order) != line or _is_one_of_several(order, vocabulary):
            return None
        orders.append(order)
    return Reading(tuple(orders), taken=tuple(Taken(line, (line,), True) for line in lines))


def read_onto(
    filed: Sequence[Order], typed: Iterable[str], vocabulary: Vocabulary
) -> tuple[Reading[Order], list[Item]]:
    """Return the reading of lines that come after some orders, and the items that make it."""
    mentions = Mentions(vocabulary)
    reader = Reader(mentions, Subjects(mentions), line=FILED)
    for order in filed:
        reader.give([order], str(order))
    entries = [*entries_of(typed, vocabulary)]
    lines = [Line(entry, at == len(entries)) for at, entry in enumerate(entries, 1)]
    for reader.line, line in enumerate(lines):
        _read(line, reader, lines[reader.line - 1] if reader.line else None)
    items = reader.draft.items
    by_line: dict[int, list[Item]] = defaultdict(list)
    for item in items:
        by_line[item.line].append(item)
    _apply_headings(lines, by_line)
    _apply_times(lines, by_line)
    _apply_ticks(lines, by_line)
    strays = _stray_lines(lines, by_line)
    if strays:
        items[:] = _merged(items, strays)
    for item in items:
        item.needs_company &= lines[item.line].entry.number is None if item.line != FILED else False
    ask_which_plan(lines, reader.draft)
    reader.finish()
    for at, line in enumerate(lines):
        line.has_bearing &= not (by_line[at] and all(item.is_idle for item in by_line[at]))
    asked = {item.line for item in items if item.question}
    reading = Reading(
        tuple(order for item in items for order in item.orders),
        reader.draft.questions(),
        tuple(
            line.entry.typed[:200]
            for at, line in enumerate(lines)
            if not (line.has_bearing or line.is_blank or at in asked)
        ),
        taken=tuple(filter(None, (_taken(line, by_line[at]) for at, line in enumerate(lines)))),
        scope=_scope(lines, reader),
        amendments=() if reader.is_new_sheet else tuple(reader.amendments),
    )
    return reading, items


def _read(line: Line, reader: Reader, before: Line | None) -> None:
    entry, vocabulary = line.entry, reader.mentions.vocabulary
    reader.has_bearing = False
    reader.subjects.begin_line()
    if len(entry.text) > LONGEST_LINE:
        reader.ask(entry.typed, Cause.TOO_LONG)
    elif (order := standard_order(entry.text, vocabulary)) and not _is_one_of_several(
        order, vocabulary
    ):
        reader.give([order], entry.typed)
    else:
        text = _COMMENT.sub("", unicodedata.normalize("NFKC", entry.text))
        text = _RUN_TOGETHER.sub(r"\g<0> ", text)
        line.terms = terms_of(text, vocabulary)
        line.heads = _heading(line.terms, reader.mentions)
        line.is_signature = is_signature(line, before)
        if line.heads is None and not line.is_signature:
            reader.read(without_questions(text, clauses_of(text, line.terms)))
            if not reader.has_bearing and any(t.role == Role.UNKNOWN for t in line.terms):
                reader.drop_marks()
    line.has_bearing = reader.has_bearing
    if reader.has_bearing:
        _apply_layout(line, [item for item in reader.draft.recent() if item.line == reader.line])


def _is_one_of_several(order: Order, vocabulary: Vocabulary) -> bool:
    """`attack goblin` is spelled rightly, but with two in sight it is a question."""
    target = order.action.target if isinstance(order.action, Strike) else None
    return (
        isinstance(target, str)
        and target in vocabulary.rules.allies
        and len(vocabulary.enemies(target)) > 1
    )


def _heading(terms: list[Term], mentions: Mentions) -> str | None:
    said = [t for t in terms if t.role not in (Role.FILLER, Role.COLON, Role.PAUSE, Role.STOP)]
    if said[1:] and said[1].role == Role.OPEN and said[-1].role == Role.CLOSE:
        said = said[:1] if all(term.role not in HEADS for term in said) else said
    if len(said) != 1 or any(term.text == "same" for term in terms):
        return None
    if said[0].role in (Slot.ALLY, Slot.KIND):
        return said[0].value
    is_lord = said[0].role in (Role.ME, Role.SPEAKER) or mentions.is_own_name(said[0])
    return "" if is_lord and terms[-1].role == Role.COLON else None


def _apply_layout(line: Line, items: list[Item]) -> None:
    """Apply what a line's number and marks say of its orders."""
    entry = line.entry
    numbers = [str(entry.number + gap) for gap in (1, SECOND_COLUMN)] if entry.number else []
    # In `1 move N 2 search`, the 2 may count steps or number the next order.
    may_number = any(
        way.role == Slot.WAY and number.text in numbers and verb.role in HEADS
        for way, number, verb in zip(line.terms, line.terms[1:], line.terms[2:], strict=False)
    )
    for item in items:
        item.is_listed = entry.number is not None or entry.bulleted
        if item.orders and (may_number or _STRUCK_OUT.match(entry.text)):
            item.ask(Cause.HOW_MANY if may_number else Cause.NOT_MEANT)
    if entry.span > 1 and len(items) == 1 and len(items[0].orders) == 1:
        items[0].orders = [_spanning(items[0].orders[0], entry.span)]


def _spanning(order: Order, segments: int) -> Order:
    action = order.action
    if order.times > 1 or order.ally or order.until or order.when:
        return order
    is_fetched = isinstance(action, Handle) and action.thing is not None
    if (
        is_fetched or isinstance(action, GoTo) or action in (CONTINUE, EXPLORE)
    ):  # it takes what it needs
        return order
    if isinstance(action, Walk) and action.steps:
        is_one_way = len(action.steps) == 1 and isinstance(action.steps[0], Direction)
        steps = action.steps * (segments if name_of(action) == "move" else segments // 2)
        return Order(replace(action, steps=steps)) if is_one_way else order
    if isinstance(action, Cast) and action.spell in ("missile", "teleport"):
        is_open = action.spell == "missile" and action.points is None
        return Order(replace(action, points=segments)) if is_open else order
    return replace(order, times=segments)


def _apply_headings(lines: list[Line], by_line: dict[int, list[Item]]) -> None:
    """`goblin1:` alone is a blank of the sheet, or else a heading for the orders under it."""
    has_lords = any(line.heads == "" for line in lines)
    is_filled = False
    is_numbered = False
    for at, line in enumerate(lines):
        is_numbered |= line.entry.number is not None
        is_filled |= line.entry.number is not None and not line.is_blank
        if not line.heads:
            continue
        end = at + 1
        is_own_list = has_lords and any(each.entry.number == 1 for each in lines[end : end + 1])
        while end < len(lines) and _could_be_an_allys(lines[end], by_line[end], is_own_list):
            end += 1
        is_list = end == at + 2 or has_lords or all(e.entry.bulleted for e in lines[at + 1 : end])
        for item in (item for under in range(at + 1, end) for item in by_line[under]):
            lords, item.figures = spelled(item.orders), (line.heads,)
            if item.verb == "follow":
                item.orders, item.question = [Order(FOLLOW)], None
            item.orders = [replace(order, ally=line.heads) for order in item.orders]
            # Under a sheet that is all blanks, it may be only where the cursor happened to be.
            if not is_list or (is_numbered and not is_filled):
                item.ask(Cause.WHOSE_ORDER, "", lords)


def _apply_times(lines: list[Line], by_line: dict[int, list[Item]]) -> None:
    """Ask about the orders under a heading such as "Next turn:", as far as "This turn:"."""
    is_of_another_turn = False
    for at, line in enumerate(lines):
        roles = [term.role for term in line.terms if term.role != Role.FILLER]
        if roles in ([Role.LATER, Role.COLON], [Role.PAST, Role.COLON], [Role.LATER]):
            is_of_another_turn = any(term.text.endswith(_TURNS) for term in line.terms)
        elif Role.NOW in roles or Role.NEW_SHEET in roles:
            is_of_another_turn = False
        for item in by_line[at] if is_of_another_turn else ():
            if item.orders:
                item.ask(Cause.NOT_MEANT)


def _apply_ticks(lines: list[Line], by_line: dict[int, list[Item]]) -> None:
    """Ask about an order with an empty box, where others are ticked."""
    if any(line.entry.typed.lower().startswith("[x]") for line in lines):
        for at, line in enumerate(lines):
            for item in by_line[at] if line.entry.typed.startswith(("[ ]", "[]")) else ():
                item.ask(Cause.NOT_MEANT)


def _could_be_an_allys(line: Line, items: list[Item], is_own_list: bool) -> bool:
    orders = [order for item in items for order in item.orders]
    return (
        bool(items)
        and all(item.orders or item.verb == "follow" for item in items)
        and (line.entry.number is None or is_own_list)
        and not any(term.role == Role.SPEAKER for term in line.terms)
        and not any(term.role == Role.ME for term in line.terms[:1])
        and not any(
            order.ally
            or isinstance(order.action, Cast | Pass | Dismiss)
            or name_of(order.action) == "swing"
            for order in orders
        )
    )


def _stray_lines(lines: list[Line], by_line: dict[int, list[Item]]) -> list[Item]:
    """Return questions for the lines that only their place shows to be meant as orders."""
    ordering = [at for at in range(len(lines)) if any(item.orders for item in by_line[at])]
    strays = []
    for at, line in enumerate(lines):
        roles = {term.role for term in line.terms}
        if (
            line.has_bearing
            or line.is_blank
            or line.is_signature
            or roles & {Role.COURTESY, Role.NEW_SHEET}
        ):
            continue
        is_listed = line.entry.number is not None or (
            line.entry.bulleted and not line.entry.text.istitle()
        )
        is_ditto = any(term.text == "same" for term in line.terms)
        is_short = len(line.terms) <= _FEW_WORDS and (
            is_ditto or roles <= {Role.UNKNOWN, *Slot, Role.NUMBER, Role.PREPOSITION}
        )
        is_among = bool(ordering) and ordering[0] < at < ordering[-1]
        is_word = line.entry.text.islower() and line.entry.text.isalpha() and not ordering
        is_price = Slot.POINTS in roles or Slot.LORD in roles
        is_price |= line.entry.text.strip(" .").lower() in _BLANKS
        is_placed = is_among or is_word or (is_ditto and bool(ordering))
        is_tally = Role.NUMBER in roles and roles.isdisjoint({Role.UNKNOWN, *Slot})
        if not is_price and ((is_listed and roles and not is_tally) or (is_short and is_placed)):
            strays.append(Item(line.entry.typed, at))
            strays[-1].ask(Cause.UNKNOWN_ORDER)
    return strays


def _merged(items: list[Item], strays: list[Item]) -> list[Item]:
    merged, left = [], strays[::-1]
    for item in items:
        while left and left[-1].line < item.line:
            merged.append(left.pop())
        merged.append(item)
    return merged + left[::-1]


def _taken(line: Line, items: list[Item]) -> Taken | None:
    orders = tuple(str(order) for item in items for order in item.orders)
    if not line.has_bearing or (not orders and any(item.question for item in items)):
        return None
    is_standard = fold("; ".join(orders)) == " ".join(fold(line.entry.text).split())
    return Taken(line.entry.typed[:LONGEST_LINE], orders, is_standard)


def _scope(lines: list[Line], reader: Reader) -> Scope:
    if reader.is_new_sheet:
        return Scope.SHEET
    if reader.amendments:
        return Scope.AMENDMENT
    numbers = [line.entry.number for line in lines if line.entry.number is not None]
    said = [line for line in lines if line.has_bearing]
    all_numbered = bool(said) and all(line.entry.number is not None for line in said)
    is_part = all_numbered and (min(numbers) > 1 or (len(numbers) == 1 and said[0].entry.span == 1))
    return Scope.FRAGMENT if is_part else Scope.SHEET
