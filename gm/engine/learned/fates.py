"""Giving each line its fate afresh, when the network has changed a mail's reading."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from gm.engine.game import GAP, Reading, Taken, Unread

Order = TypeVar("Order")
_LONGEST_QUOTE = 1000


def said_in(lines: Iterable[str]) -> list[str]:
    return [line for line in lines if line != GAP and line.strip()]


def reread(
    reading: Reading[Order],
    lines: Sequence[str],
    orders: Sequence[Order],
    question: Unread | None = None,
) -> Reading[Order]:
    """Return the reading with other orders, and with no question but this one.

    A line whose orders all stand keeps them. The network does not say which line gave what, so
    the other lines are shown together, beside the other orders or in the question.
    """
    left = Counter(map(str, orders))
    kept = []
    for line in reading.taken:
        is_asked = any(asked.text in line.text for asked in reading.unread)
        if line.orders and not is_asked and Counter(line.orders) <= left:
            kept.append(line)
            left -= Counter(line.orders)
    others = [line.strip() for line in said_in(lines) if not _is_among(line, kept)]
    bearing = [line for line in others if line[:200] not in map(str.strip, reading.chat)]
    if left.total() or question:
        # With no such line, an order was found in one that the rules took for chat or had read.
        bearing = bearing or others or [line.strip() for line in said_in(lines)]
    else:
        bearing = [line for line in bearing if _is_among(line, reading.taken)]
    text = " / ".join(bearing)[:_LONGEST_QUOTE]
    rest = tuple(each for each in map(str, orders) if each in +left)
    return replace(
        reading,
        orders=tuple(orders),
        unread=(replace(question, text=text[:200]),) if question else (),
        chat=tuple(line[:200] for line in others if line not in bearing),
        taken=(*kept, Taken(text, rest)) if rest or (text and not question) else tuple(kept),
    )


def _is_among(line: str, taken: Sequence[Taken]) -> bool:
    parts = (part.strip() for part in line.split(";"))
    return all(any(part in each.text for each in taken) for part in parts)
