"""A mail as the network is shown it."""

from collections.abc import Iterable
from typing import NamedTuple

from gm.engine.sentences.terms import Role, Term
from gm.engine.sentences.words import words_of


class Token(NamedTuple):
    word: str
    role: str = Role.UNKNOWN
    value: str = ""
    """With `role`, the word's usual meaning."""
    shape: str = "lower"
    copy: str = ""
    """What it gives if it is copied into the answer."""


LINE_BREAK = Token("<line>")
Answer = tuple[str, ...]
"""What the network writes: orders or commands in lower case, each ended by `;`."""
ASK: Answer = ("?",)
"""What it writes where a referee would ask. For chat it writes nothing."""


def shape_of(term: Term, line: str) -> str:
    return "slip" if term.is_slip else "capital" if line[term.start :][:1].isupper() else "lower"


def tokens_of_term(term: Term, line: str, copy: str = "") -> list[Token]:
    """Return a token for each word. Without `copy`, each is copied as itself."""
    words = term.text.split()
    if term.role == Role.TIMES:  # its text has only one of `x` and `3`
        words = [word.text for word in words_of(line[term.start : term.end])]
    shape = shape_of(term, line)
    return [Token(word, term.role, term.value, shape, copy or word) for word in words]


def in_lines(lines: Iterable[list[Token]]) -> list[Token]:
    return [token for line in lines if line for token in (*line, LINE_BREAK)]
