"""The network's arithmetic. training/model.py is the same in PyTorch, for training.

Two-way LSTMs read the tokens. Two more LSTMs then write the answer a word at a time, glancing at
what was read. Each word is either from their own list or copied from a token.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gm.engine.learned.alphabet import Alphabet
from gm.engine.learned.tokens import Token

Array = NDArray[np.float32]
WIDTH, LAYERS, GLANCES = 256, 2, 4
_BLANK = np.zeros(WIDTH, np.float32)
_TABLES = ("words", "spellings")
"""These are large, and a mail needs few of their rows, so they stay packed."""


class Cell(NamedTuple):
    """The state of an LSTM."""

    shown: Array = _BLANK
    kept: Array = _BLANK


class Progress(NamedTuple):
    """How far it has come with an answer."""

    copies: NDArray[np.str_]
    """What each token gives if it is copied."""
    meanings: Array
    """What was made of each token. The keys by which it is found are made from this."""
    keys: list[Array]
    used: Array
    """1 for each token whose word it has written, and otherwise 0."""
    first: Cell = Cell()
    second: Cell = Cell()


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as file:
            stored = dict(file)
        self.alphabet = Alphabet(*json.loads(stored.pop("alphabet").tobytes()))
        # A matrix is stored as bytes, with a scale for each row.
        self._tables = {
            n: (stored.pop(f"{n}.weight"), stored[f"{n}.weight.scale"]) for n in _TABLES
        }
        self._weights: dict[str, Array] = {
            name: each * stored.get(f"{name}.scale", 1) for name, each in stored.items()
        }

    def read(self, tokens: Sequence[Token]) -> Progress:
        words, tags, spellings = map(np.array, self.alphabet.numbered(tokens))
        is_run = (spellings > 0)[..., None]
        spelled = self._rows("spellings", spellings).mean(1, where=is_run)
        x = self._rows("words", words) + self._weights["tags.weight"][tags].sum(1) + spelled
        for at in range(LAYERS):
            both = [self._run(f"onward.{at}", x), self._run(f"backward.{at}", x[::-1])[::-1]]
            x = self._norm(f"norms.{at}", x + 2 * np.concatenate(both, -1))
        keys = np.split(self._linear("keys", x), 4, -1)
        copies = np.array([token.copy for token in tokens])
        return Progress(copies, x, keys, np.zeros(len(tokens), np.float32))

    def next_word(self, progress: Progress, last: str) -> tuple[Array, Progress]:
        """Return the chance of each word of its own list, and then of a copy of each token."""
        first_keys, second_keys, values, copy_keys = progress.keys
        sources = progress.copies == last
        used = np.maximum(progress.used, sources)
        bias = 2 * self._weights["weariness"][:, None] * used
        x = self._weights["answers.weight"][self.alphabet.answer_number(last)]
        x = x + progress.meanings[sources].mean(0) if sources.any() else x
        first = self._step("first", self._gates("first", x), progress.first)
        query = self._linear("first_query", first.shown)
        glance = _attend(query, first_keys, progress.meanings, bias[:GLANCES])
        gates = self._gates("second", np.concatenate([first.shown, glance]))
        second = self._step("second", gates, progress.second)
        query = self._linear("second_query", second.shown)
        look = _attend(query, second_keys, values, bias[GLANCES:-1])
        mixed = np.tanh(self._linear("mixed", np.concatenate([second.shown, glance, look])))
        scores = np.concatenate([self._linear("written", mixed), copy_keys @ mixed / 8 + bias[-1]])
        return _softmax(scores), progress._replace(used=used, first=first, second=second)

    def _rows(self, name: str, numbers: NDArray[np.int_]) -> Array:
        table, scales = self._tables[name]
        rows: Array = table[numbers] * scales[numbers]
        return rows

    def _linear(self, name: str, x: Array) -> Array:
        return x @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _norm(self, name: str, x: Array) -> Array:
        even: Array = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return even * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

    def _gates(self, name: str, x: Array) -> Array:
        bias = self._weights[f"{name}.bias_ih_l0"] + self._weights[f"{name}.bias_hh_l0"]
        return x @ self._weights[f"{name}.weight_ih_l0"].T + bias

    def _step(self, name: str, gates: Array, cell: Cell) -> Cell:
        gates = (gates + self._weights[f"{name}.weight_hh_l0"] @ cell.shown).reshape(4, -1)
        let_in, keep, _, let_out = 0.5 + 0.5 * np.tanh(0.5 * gates)
        kept = keep * cell.kept + let_in * np.tanh(gates[2])
        return Cell(let_out * np.tanh(kept), kept)

    def _run(self, name: str, x: Array) -> Array:
        cells = [Cell(_BLANK[: WIDTH // 2], _BLANK[: WIDTH // 2])]
        for gates in self._gates(name, np.ascontiguousarray(x)):
            cells.append(self._step(name, gates, cells[-1]))
        return np.stack([cell.shown for cell in cells[1:]])


def _softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    shares: Array = powers / powers.sum(-1, keepdims=True)
    return shares


def _attend(query: Array, keys: Array, values: Array, bias: Array) -> Array:
    """Return a mean of the values for each glance, by how well their keys fit its query."""
    k, v = (each.reshape(len(each), GLANCES, -1).swapaxes(0, 1) for each in (keys, values))
    fits = (k @ query.reshape(GLANCES, -1, 1))[..., 0] * k.shape[-1] ** -0.5
    seen: Array = _softmax(fits + bias)[:, None] @ v
    return seen.ravel()
