"""What the networks make of one mail: their own answer, and the chance that they give to others."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from gm.engine.learned.alphabet import END, OTHER
from gm.engine.learned.tokens import ASK, Answer, Token

if TYPE_CHECKING:
    from gm.engine.learned.network import Network, Progress

WEIGHTS = Path(__file__).with_name("weights")
MOST_TOKENS = 120
"""They have met few longer replies."""
_LONGEST_ANSWER = 100
_HOPELESS = 1e-9
_A_GUESS, _CERTAIN = 0.05, 0.99


class _Judge:
    """One network, with what it has worked out about one mail."""

    def __init__(self, network: "Network", tokens: Sequence[Token]) -> None:
        self._network, self._tokens = network, tokens
        self._words = [*network.alphabet.answers, *(token.copy for token in tokens)]
        self._after: dict[Answer, tuple[dict[str, float], Progress]] = {}

    def chances_after(self, start: Answer) -> dict[str, float]:
        """Return the chance of each next word. Each shorter start must have been asked for."""
        if start not in self._after:
            before = self._after[start[:-1]][1] if start else self._network.read(self._tokens)
            chances, progress = self._network.next_word(before, start[-1] if start else END)
            summed: dict[str, float] = defaultdict(float)
            for word, chance in zip(self._words, chances.tolist(), strict=True):
                summed[word] += chance
            self._after[start] = summed, progress
        return self._after[start][0]

    def chance_of(self, answer: Answer) -> float:
        chance = 1.0
        for at, word in enumerate((*answer, END)):
            chance *= self.chances_after(answer[:at]).get(word, 0.0)
            if chance < _HOPELESS:
                return 0.0
        return chance

    def best_but_chat(self) -> Answer:
        chances = self.chances_after(())
        return self.best((max(sorted(chances.keys() - {END, *ASK}), key=chances.__getitem__),))

    def best(self, answer: Answer = ()) -> Answer:
        """Go on from a start, taking the likeliest word each time."""
        while len(answer) < _LONGEST_ANSWER:
            chances = self.chances_after(answer)
            if (word := max(chances, key=chances.__getitem__)) == END:
                break
            answer += (word,)
        return answer


class Opinion:
    def __init__(self, networks: Sequence["Network"], tokens: Sequence[Token]) -> None:
        self._judges = [_Judge(network, tokens) for network in networks]
        self._taught = networks[0].alphabet.answers

    @cached_property
    def best(self) -> Answer:
        best = max((judge.best() for judge in self._judges), key=self.chance_of)
        return ASK if OTHER in best else best

    @cached_property
    def best_but_chat(self) -> Answer:
        """What they would write if they had to find something in it."""
        return max((judge.best_but_chat() for judge in self._judges), key=self.chance_of)

    @cached_property
    def sureness(self) -> float:
        """The chance that they give to their own answer."""
        return self.chance_of(self.best)

    @property
    def is_at_a_loss(self) -> bool:
        """Whether their own answer is so unlikely that they should have no say."""
        return self.sureness < _A_GUESS

    def chance_of(self, answer: Answer) -> float:
        return fmean(judge.chance_of(answer) for judge in self._judges)

    def knows(self, word: str) -> bool:
        """Return whether they were taught to write it."""
        return word in self._taught

    def has_the_words_of(self, answer: Answer) -> bool:
        """Return whether their own answer is this one, give or take a count or a repeat."""
        theirs, given = ({w for w in each if w[1:] and w.isalpha()} for each in (self.best, answer))
        return theirs == given

    def is_chat(self, least: float) -> bool:
        """Return whether chat has this chance. If the first network is certain, that is enough."""
        return self._judges[0].chance_of(()) >= _CERTAIN or self.gives((), least)

    def gives(self, answer: Answer, least: float) -> bool:
        """Return whether an answer has at least this chance. Mostly the first network can tell."""
        sums = accumulate(judge.chance_of(answer) for judge in self._judges)
        return any(each >= least * len(self._judges) for each in sums)


@cache
def _networks() -> list["Network"]:
    """They were trained alike but by different chances, so they are seldom sure of one mistake."""
    # Their sums are too small to share out. NumPy is imported here, or every command would wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from gm.engine.learned.network import Network  # noqa: PLC0415

    return [Network(WEIGHTS / f"{seed}.npz") for seed in (1, 2)]


@lru_cache(maxsize=8)
def opinion_on(tokens: tuple[Token, ...]) -> Opinion | None:
    """Return None for a mail that is too long for them."""
    return Opinion(_networks(), tokens) if len(tokens) <= MOST_TOKENS else None


def unload_networks() -> None:
    """Free their 35 MB until they are next needed."""
    opinion_on.cache_clear()
    _networks.cache_clear()
