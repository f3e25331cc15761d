"""A reply in a fight as the network is shown it, and orders as it writes them."""

import re
from collections.abc import Iterable

from gm.engine.learned.tokens import Answer, Token, in_lines, shape_of, tokens_of_term
from gm.engine.sentences.terms import Role, Term
from gm.games.forbidden_pit.rules.reading.phrases import THEIRS, Slot
from gm.games.forbidden_pit.rules.reading.situation import Situation
from gm.games.forbidden_pit.rules.reading.terms import terms_of
from gm.games.forbidden_pit.rules.reading.vocabulary import Vocabulary

_COPIED_BY_VALUE = (Slot.ORDINAL, Role.NUMBER, Role.TIMES)


def tokens_of(lines: Iterable[str], vocabulary: Vocabulary, situation: Situation) -> list[Token]:
    ask = "call_outs" if situation.ask == "answers" else situation.ask
    asked = [Token(f"<{ask}>"), Token("<brawl>" if situation.brawl else "<duel>")]
    read = (terms_of(line, vocabulary, situation) for line in lines)
    return asked + in_lines(
        [token for term in terms for token in _tokens_for(term, line, vocabulary)]
        for line, terms in read
    )


def _tokens_for(term: Term, line: str, vocabulary: Vocabulary) -> list[Token]:
    if term.role == Slot.FIGHTER:
        return [Token("<fighter>", term.role, copy=_alias(term.value, vocabulary))]
    if term.value == THEIRS and (owner := term.text.removesuffix("'s")) in vocabulary.seats:
        named = Token("<fighter>", Slot.FIGHTER, copy=_alias(owner, vocabulary))
        return [named, Token("'s", Role.FILLER, copy="'s")]
    if term.role in (Slot.CARD, Slot.CARDS):  # one token, so that cards are easy to count
        word = max(term.text.split(), key=len)
        return [Token(word, term.role, term.value, shape_of(term, line), term.value.lower())]
    return tokens_of_term(term, line, term.value if term.role in _COPIED_BY_VALUE else "")


def _alias(seat: str, vocabulary: Vocabulary) -> str:
    """A fighter's name may be any words, so it is written as one mark."""
    return f"@{vocabulary.seats.index(seat)}"


def written(orders: Iterable[str], vocabulary: Vocabulary) -> Answer:
    text = "".join(f"{order} ; " for order in orders)
    for seat in sorted(vocabulary.seats, key=len, reverse=True):
        text = text.replace(f" {seat} ", f" {_alias(seat, vocabulary)} ")
    return tuple(re.findall(r"@?\w+|\S", text.lower()))


def lines_from(answer: Answer, vocabulary: Vocabulary) -> list[str]:
    """Return what `written` was given, but for its case."""
    names = {_alias(seat, vocabulary): seat for seat in vocabulary.seats}
    lines = " ".join(answer).split(";")[:-1]
    return [" ".join(names.get(word, word) for word in line.split()) for line in lines]
