"""A network's file: each matrix is stored as bytes, with a scale for each row."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import torch

from gm.engine.learned.alphabet import Alphabet
from training.model import Model


def save(model: Model, alphabet: Alphabet, path: Path) -> None:
    arrays: dict[str, Any] = {"alphabet": np.frombuffer(alphabet.as_json().encode(), np.uint8)}
    for name, tensor in model.weights().items():
        array = tensor.numpy()
        if array.ndim == 2:
            scale = np.abs(array).max(1, keepdims=True).clip(1e-9) / 127
            arrays[f"{name}.scale"], array = scale, np.round(array / scale).astype(np.int8)
        arrays[name] = array
    np.savez(path, **arrays)


def start_from(path: Path, model: Model, alphabet: Alphabet) -> None:
    """Give a model what a saved one has learned. Their alphabets may differ."""
    stored = dict(np.load(path))
    old = Alphabet(*json.loads(stored.pop("alphabet").tobytes()))
    saved = {n: torch.tensor(each * stored.get(f"{n}.scale", 1)) for n, each in stored.items()}
    now, then = _places(alphabet.words, old.words)
    fitted = torch.linalg.lstsq(model.pretrained[now], saved["words.weight"][then], driver="gelsd")
    saved["narrowed.weight"] = fitted.solution.T
    answers = _places(alphabet.answers, old.answers)
    rows = {"tags": _places(alphabet.tags, old.tags), "answers": answers, "written": answers}
    for name, tensor in model.state_dict().items():
        to, of = rows.get(name.partition(".")[0], (..., ...))
        tensor[to] = saved[name][of]


def _places(new: list[str], old: list[str]) -> tuple[list[int], list[int]]:
    """Return where the words that both have are in each."""
    before = {word: at for at, word in enumerate(old)}
    shared = {at: before[word] for at, word in enumerate(new) if word in before}
    return [*shared], [*shared.values()]
