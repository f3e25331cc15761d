"""The words that the network can tell apart and can write, each with its number."""

import json
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

from gm.engine.learned.tokens import Token

Numbers = tuple[int, ...]
SPELLING_BUCKETS, MOST_RUNS = 2048, 10
UNKNOWN_WORD = "<unknown>"
END = "<end>"
OTHER = "<other>"
"""Any tag that it has not met, and any word that it can write only by copying."""


def tags_of(token: Token) -> tuple[str, str, str]:
    return token.role, f"{token.role}={token.value}", f"shape={token.shape}"


@lru_cache(maxsize=4096)
def _spelling_of(word: str) -> Numbers:
    """Return a number for each run of three letters, so that a slip looks like its word."""
    marked = f" {word[:MOST_RUNS]} ".encode(errors="replace")
    runs = [
        crc32(marked[at : at + 3]) % (SPELLING_BUCKETS - 1) + 1 for at in range(len(marked) - 2)
    ]
    return (*runs, *[0] * MOST_RUNS)[:MOST_RUNS]


class Alphabet:
    """Unknown words and tags have the number 0, and so has `END`."""

    def __init__(self, words: list[str], tags: list[str], answers: list[str]) -> None:
        self.words, self.tags, self.answers = words, tags, answers
        self._words, self._tags, self._answers = (
            {each: at for at, each in enumerate(listed)} for listed in (words, tags, answers)
        )

    def as_json(self) -> str:
        return json.dumps([self.words, self.tags, self.answers])

    def numbered(self, tokens: Sequence[Token]) -> tuple[list[int], list[Numbers], list[Numbers]]:
        """Return the number of each token's word, those of its tags, and those of its spelling."""
        return (
            [self._words.get(token.word, 0) for token in tokens],
            [tuple(self._tags.get(tag, 0) for tag in tags_of(token)) for token in tokens],
            [_spelling_of(token.word) for token in tokens],
        )

    def answer_number(self, word: str) -> int:
        return self._answers.get(word, self._answers[OTHER])
