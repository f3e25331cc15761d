"""A line as the network is shown it when it looks for commands, and commands as it writes them."""

import re
from collections.abc import Iterable

from gm.engine.learned.tokens import Answer, Token, in_lines, tokens_of_term
from gm.engine.sentences.terms import Role, Term
from gm.engine.sentences.words import words_of
from gm.host.inbound.command_words import COMMAND_WORDS, Slot


def tokens_of(lines: Iterable[str]) -> list[Token]:
    return [Token("<commands>"), *in_lines(map(_tokens_in, lines))]


def _tokens_in(line: str) -> list[Token]:
    return [token for term in COMMAND_WORDS.terms(line) for token in _tokens_for(term, line)]


def _tokens_for(term: Term, line: str) -> list[Token]:
    if "@" in term.text[1:]:
        return [Token("<address>", Slot.ADDRESS, copy=term.text)]
    if len(term.text) > 2 and term.text.isdigit():
        return [Token("<digits>", copy=term.text)]
    return tokens_of_term(term, line, term.value if term.role == Role.NUMBER else "")


def written(commands: Iterable[str]) -> Answer:
    return tuple(word.text for command in commands for word in words_of(f"{command} ; "))


def as_typed(command: str, line: str) -> str:
    """Give the names and dates in a command that it has written their own capitals and marks."""
    first, *words = command.split() or [""]
    spelled = [first]
    while words:
        for length in range(len(words), 0, -1):
            run = r"[\s-]*".join(map(re.escape, words[:length]))
            if found := re.search(rf"(?i)(?<!\w){run}(?!\w)", line):
                break
        spelled.append(found[0] if found else words[0])
        words = words[length:]
    return " ".join(spelled)
