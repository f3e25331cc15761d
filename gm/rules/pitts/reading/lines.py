"""Sorting a mail's lines into orders, failed orders and chat."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile

from gm.rules.game import Reading, Unread
from gm.rules.pitts.orders import Order
from gm.rules.pitts.reading.grammar import Cause, NotUnderstood, order_from, place_from
from gm.rules.pitts.reading.guessing import guess
from gm.rules.pitts.reading.vocabulary import LABEL, NAME_MARK, OTHER_VERBS, VERBS, Vocabulary
from gm.rules.pitts.tables import SPELLS

LONGEST_LINE = 1000
"""Room for the longest route that a sheet can hold, in its standard spelling."""
_MOST_ALLIES_A_LINE = 10
_LIST_MARK = re.compile(
    r"\s*(?:\(?[0-9]{1,2}(?:[.)]|:(?![0-9])|\s|$)|[-*+\u2022\u2013\u2014\u00b7])\s*"
)
_COURTESY = re.compile(
    r"(hi|hello|hey|dear|good|thanks?|thx|cheers|regards|best|kind|yours|bye|ok|okay|sorry"
    r"|sent from|get outlook|here|orders?|my orders?|my turn|turn [0-9]+)\b",
    re.IGNORECASE,
)
_PROSE = re.compile(r"\b(i|you|we|is|are|was|it|that|this)\b", re.IGNORECASE)


def read_lines(lines: Iterable[str], vocabulary: Vocabulary) -> Reading[Order]:
    orders: list[Order] = []
    failures: list[tuple[Unread, bool, int]] = []
    for part in (part.strip() for line in lines for part in line.split(";")):
        mark = _LIST_MARK.match(part)
        tokens = vocabulary.tokens(part[mark.end() if mark else 0 :][:LONGEST_LINE])
        if not tokens or (len(tokens) == 1 and vocabulary.ally(tokens[0])):
            continue  # a line of the sheet that was left blank
        try:
            if len(part) > LONGEST_LINE:
                raise NotUnderstood(Cause.EXTRA_WORDS, "\u2026")
            orders += _orders_in(tokens, vocabulary)
        except NotUnderstood as failure:
            word = vocabulary.lord(failure.word) if NAME_MARK in failure.word else failure.word
            line = Unread(part[:200], failure.cause, (word or "")[:40], guess(tokens, vocabulary))
            meant = bool(mark) or _looks_like_an_order(line, tokens, vocabulary)
            failures.append((line, meant, len(orders)))
    unread, chat = [], []
    for line, meant, orders_above in failures:
        brief = len(line.text.split()) < 5 and not _COURTESY.match(line.text)
        if meant or (brief and 0 < orders_above < len(orders)):
            unread.append(line)
        else:
            chat.append(line.text)
    return Reading(tuple(orders), tuple(unread), tuple(chat))


def _orders_in(tokens: list[str], vocabulary: Vocabulary) -> list[Order]:
    """One order; or the same for each of several allies; or several of the Lord's in a row."""
    words = [word for word in tokens if word != "and"]
    allies = list(takewhile(vocabulary.ally, words[:_MOST_ALLIES_A_LINE]))
    if allies:
        return [order_from([ally, *words[len(allies) :]], vocabulary) for ally in allies]
    try:
        return [order_from(tokens, vocabulary)]
    except NotUnderstood:
        starts = [
            at
            for at, word in enumerate(words)
            if word in VERBS and (at == 0 or words[at - 1] != "cast")
        ]
        # With an ally's name in the line, it would not be clear whose the later orders are.
        if starts[:1] == [0] and not any(
            vocabulary.ally(word) for word in words if word[-1].isdigit()
        ):
            with suppress(NotUnderstood):
                ends = [*starts[1:], len(words)]
                return [
                    order_from(words[a:b], vocabulary) for a, b in zip(starts, ends, strict=True)
                ]
        raise


def _looks_like_an_order(line: Unread, tokens: list[str], vocabulary: Vocabulary) -> bool:
    has_verb = any(word in (*VERBS, *OTHER_VERBS, *SPELLS) for word in tokens)
    has_target = any(
        LABEL.fullmatch(word) or (word[0] == "0" and place_from(word)) for word in tokens
    )
    if has_verb and (has_target or line.guess):
        return True
    if _COURTESY.match(line.text) or _PROSE.search(line.text):
        return False
    first = tokens[0]
    if line.guess or vocabulary.ally(first) or first in (*VERBS, *OTHER_VERBS, *SPELLS):
        return True
    if has_target or (has_verb and ":" in line.text):
        return len(tokens) < 8
    # What is left is a few unknown words. Names and farewells begin with a capital.
    return len(tokens) < 5 and line.text[0].islower() and not vocabulary.lord(first)
