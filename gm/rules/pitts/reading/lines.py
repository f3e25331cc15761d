"""Sorting a mail's lines into orders, failed orders and chat."""

import re
from collections.abc import Iterable

from gm.errors import nearest
from gm.rules.game import Reading, Unread
from gm.rules.pitts.orders import Order
from gm.rules.pitts.reading.grammar import Cause, NotUnderstood, order_from, place_from
from gm.rules.pitts.reading.vocabulary import (
    FILLERS,
    LABEL,
    NAME_MARK,
    OTHER_VERBS,
    VERBS,
    Vocabulary,
)
from gm.rules.pitts.tables import SPELLS

LONGEST_LINE = 1000
"""Room for the longest route that a sheet can hold, in its standard spelling."""
_LIST_MARK = re.compile(
    r"\s*(?:\(?[0-9]{1,2}(?:[.)]|:(?![0-9])|\s|$)|[-*+\u2022\u2013\u2014\u00b7])\s*"
)
_COURTESY = re.compile(
    r"(hi|hello|hey|dear|good|thanks?|thx|cheers|regards|best|kind|yours|bye|ok|okay|please|sorry"
    r"|sent from|get outlook|here|order sheet|orders?|my orders?|my turn|turn [0-9]+|ps)\b",
    re.IGNORECASE,
)
_PROSE = frozenset(
    ["i", "i'm", "i'll", "you", "you're", "we", "is", "are", "was", "it", "that", "this", "for"]
)


def read_lines(lines: Iterable[str], vocabulary: Vocabulary) -> Reading[Order]:
    parts = [part.strip() for line in lines for part in line.split(";")]
    read: list[Order | Unread] = []
    plainly_meant: list[bool] = []
    for part in parts:
        mark = _LIST_MARK.match(part)
        tokens = vocabulary.tokens(part[mark.end() if mark else 0 :][:LONGEST_LINE])
        if not tokens or (len(tokens) == 1 and vocabulary.ally(tokens[0])):
            continue  # a line of the sheet that was left blank
        try:
            if len(part) > LONGEST_LINE:
                raise NotUnderstood(Cause.EXTRA_WORDS, "\u2026")
            read.append(order_from(tokens, vocabulary))
            plainly_meant.append(True)
        except NotUnderstood as failure:
            guess = _guess(tokens, vocabulary)
            word = failure.word if NAME_MARK not in failure.word else vocabulary.lord(failure.word)
            read.append(Unread(part[:200], failure.cause, (word or "")[:40], guess))
            plainly_meant.append(
                bool(mark) or _looks_like_an_order(part, tokens, guess, vocabulary)
            )
    good = [number for number, line in enumerate(read) if isinstance(line, Order)]
    unread, chat = [], []
    for number, line in enumerate(read):
        if isinstance(line, Unread):
            among_orders = bool(good) and good[0] < number < good[-1] and len(line.text.split()) < 5
            if plainly_meant[number] or among_orders:
                unread.append(line)
            else:
                chat.append(line.text)
    orders = tuple(line for line in read if isinstance(line, Order))
    return Reading(orders, tuple(unread), tuple(chat))


def _looks_like_an_order(
    text: str, tokens: list[str], guess: str | None, vocabulary: Vocabulary
) -> bool:
    if _COURTESY.match(text) or not _PROSE.isdisjoint(tokens[:6]):
        return guess is not None and not _COURTESY.match(text)
    first = tokens[0]
    if guess or vocabulary.ally(first) or first in (*VERBS, *OTHER_VERBS, *SPELLS):
        return True
    if any(LABEL.fullmatch(word) or (word[0] == "0" and place_from(word)) for word in tokens):
        return len(tokens) < 8
    # What is left is a few unknown words. Names and farewells begin with a capital.
    return len(tokens) < 5 and text[0].islower() and not vocabulary.lord(first)


def _guess(tokens: list[str], vocabulary: Vocabulary) -> str | None:
    """The order that the line would be with its slips mended, if that makes one."""
    if len(tokens) > 16:
        return None
    mended = [_mend(word, vocabulary) for word in tokens]
    for attempt in (mended, ["cast", *mended], ["move", *mended], ["pick", *mended[1:]]):
        if attempt[0] == "pick" and mended[0] not in ("take", "get", "grab"):
            continue
        try:
            return str(order_from(attempt, vocabulary))
        except NotUnderstood:
            continue
    return None


def _mend(word: str, vocabulary: Vocabulary) -> str:
    if word in FILLERS or word.startswith(NAME_MARK) or len(word) < 3:
        return word
    if re.fullmatch(r"[0-9o]{4}", word):
        return word.replace("o", "0")
    stem = word.rstrip("0123456789")
    shuffled = (known for known in vocabulary.words if sorted(known) == sorted(stem))
    close = next(shuffled, None) or nearest(stem, vocabulary.words, cutoff=0.72)
    if close is None:
        return word
    return close + word[len(stem) :] if vocabulary.ally(close) else vocabulary.tokens(close)[0]
