"""Applying a mail that is not a whole sheet to the sheet on file."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gm.engine.game import Reading, Scope, Unread
from gm.engine.learned.fates import said_in
from gm.games.pitts.rules.orders import Order
from gm.games.pitts.rules.reading.causes import Cause
from gm.games.pitts.rules.reading.draft import FILED, spelled
from gm.games.pitts.rules.reading.layout import entries_of
from gm.games.pitts.rules.reading.learned.second_look import second_look
from gm.games.pitts.rules.reading.lines import read_lines, read_onto
from gm.games.pitts.rules.reading.vocabulary import Vocabulary


def amend(filed: Sequence[Order], typed: Iterable[str], vocabulary: Vocabulary) -> Reading[Order]:
    """Return the sheet as amended; or as it was, with a question that offers whole sheets."""
    lines = said_in(typed)
    alone = read_lines(lines, vocabulary)
    alone = second_look(alone, lines, vocabulary) if alone.scope is Scope.SHEET else alone
    old, new = list(filed), list(alone.orders)
    if alone.scope is Scope.SHEET:
        return alone
    if alone.scope is Scope.FRAGMENT:
        return _asked(old, alone, lines, [_by_number(old, lines, vocabulary), old + new, new])
    together, items = read_onto(filed, lines, vocabulary)
    if together.unread:
        kept = [order for item in items for order in item.orders]
        return _asked(old, alone, lines, [*_changing_one(old, new), old + new, new, kept])
    if not new and list(together.orders) == old:
        return _asked(old, alone, lines, [])  # it rules out what is not there
    added = [item for item in items if item.line != FILED and item.orders]
    is_marked = not new or any(item.text in alone.amendments for item in added[:1])
    fills_gap = len(added) == 1 and len(together.orders) == len(old)
    if is_marked or fills_gap:
        return replace(together, scope=Scope.AMENDMENT, amendments=alone.amendments)
    # "Don't attack E1. Go south and hide" may be a change, or all that he now wants.
    return _asked(old, alone, lines, [new, list(together.orders)])


def _changing_one(old: list[Order], new: list[Order]) -> list[list[Order]]:
    return [old[:-1] + new] if new else []


def _by_number(old: list[Order], lines: list[str], vocabulary: Vocabulary) -> list[Order]:
    """Return the sheet with each numbered line in place of the order of that number."""
    numbered = {number: [order] for number, order in enumerate(old, 1)}
    for entry in entries_of(lines, vocabulary):
        if entry.number and (orders := read_lines([entry.text], vocabulary).orders):
            numbered[entry.number] = list(orders)
    return [order for number in sorted(numbered) for order in numbered[number]]


def _asked(
    old: list[Order], alone: Reading[Order], lines: list[str], sheets: list[list[Order]]
) -> Reading[Order]:
    is_clear = not any(each.cause != Cause.UNCLEAR_CHANGE for each in alone.unread)
    readings = [*dict.fromkeys(spelled(each) for each in sheets if each and each != old)]
    guess, *others = readings if readings and is_clear else [""]
    text = " / ".join(line.strip() for line in lines if line.strip() not in alone.chat)[:200]
    question = Unread(text, Cause.UNCLEAR_CHANGE, "", guess or None, tuple(others), 0, len(old))
    return Reading(tuple(old), (question,), alone.chat, scope=alone.scope)
