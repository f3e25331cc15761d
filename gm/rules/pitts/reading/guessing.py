"""The likeliest meaning of a line that is not an order. A guess is shown, and never acted on."""

import re

from gm.errors import nearest
from gm.rules.pitts.reading.grammar import NotUnderstood, order_from
from gm.rules.pitts.reading.vocabulary import (
    FILLERS,
    NAME_MARK,
    OTHER_VERBS,
    VERBS,
    Vocabulary,
    fold,
)

_LONGEST_GUESSED = 16
_LOOSE_VERBS = {
    "take": "pick",
    "get": "pick",
    "grab": "pick",
    "kill": "attack",
    "hit": "attack",
    "turn": "face",
}


def guess(tokens: list[str], vocabulary: Vocabulary) -> str | None:
    """The order that the words would be with their slips mended, if that makes one."""
    if len(tokens) > _LONGEST_GUESSED:
        return None
    mended = [_mend(word, vocabulary) for word in tokens]
    attempts = [mended, ["cast", *mended], ["move", *mended]]
    if tokens[0] in _LOOSE_VERBS:
        attempts.append([_LOOSE_VERBS[tokens[0]], *mended[1:]])
    if re.fullmatch("[0-9]{1,2}", tokens[-1]):
        attempts.append([*mended[:-1], f"x{tokens[-1]}"])
    # "I will move to 0304". A verb alone is not enough, or "I can't wait" would be an order.
    attempts += [
        tokens[at:] for at, word in enumerate(tokens[:-1]) if word in (*VERBS, *OTHER_VERBS)
    ]
    for attempt in attempts:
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
    shuffled = (known for known in vocabulary.words if sorted(fold(known)) == sorted(stem))
    close = next(shuffled, None) or nearest(stem, vocabulary.words, cutoff=0.72)
    if close is None:
        return word
    return close + word[len(stem) :] if vocabulary.ally(close) else vocabulary.tokens(close)[0]
