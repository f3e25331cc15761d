"""Train one of the networks: `python -m training.train OUT.npz --seed 1`. See CONTRIBUTING.md."""

import argparse
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from gm.engine.learned.alphabet import END, MOST_RUNS, OTHER, UNKNOWN_WORD, Alphabet, tags_of
from training.lessons import Lesson, lessons_in, taught_files
from training.model import Batch, Model
from training.variations import Variations
from training.weights import save, start_from

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
"""Only its vectors for words are used."""
COMMON_WORDS = 5000
"""How many of English's commonest words it knows, besides those of the replies."""
STAND_INS = {"<line>": "[SEP]", "<hex>": "square", "<label>": "enemy", UNKNOWN_WORD: "[MASK]"}
TOKENS_A_BATCH = 1200
HAS_BFLOAT16 = torch.ops.mkldnn._is_mkldnn_bf16_supported()


def alphabet_of(lessons: list[Lesson], tokenizer: Any) -> Alphabet:
    tokens = [token for lesson in lessons for token in lesson.shown]
    english = sorted(tokenizer.vocab, key=tokenizer.vocab.get)
    whole = dict.fromkeys(word for word in english if re.fullmatch("[a-z]{2,}", word))
    met = Counter(token.word for token in tokens)
    words = [word for word, count in met.items() if count > 3 or word in whole]
    tags = Counter(tag for token in tokens for tag in tags_of(token))
    is_a_name = re.compile("e[0-9]+|[0-9:]{4,}|.*@.*").fullmatch
    uncopied = Counter(
        word for each in lessons for word in {*each.answer} - {t.copy for t in each.tokens}
    )
    return Alphabet(
        [*dict.fromkeys([UNKNOWN_WORD, *words, *[*whole][:COMMON_WORDS]])],
        [OTHER, *(tag for tag, count in tags.items() if count > 2)],
        [END, OTHER, *sorted(w for w, count in uncopied.items() if count > 1 and not is_a_name(w))],
    )


def vectors_of(words: list[str], tokenizer: Any) -> torch.Tensor:
    """Return each word's pretrained vector: the mean of those of its pieces."""
    table = AutoModel.from_pretrained(PRETRAINED).embeddings.word_embeddings.weight.detach()
    english = [STAND_INS.get(word, word.strip("<>") or word) for word in words]
    pieces = tokenizer(english, add_special_tokens=False).input_ids
    return torch.stack([table[each or [tokenizer.unk_token_id]].mean(0) for each in pieces])


def batch_of(lessons: list[Lesson], alphabet: Alphabet) -> Batch:
    lengths = np.array([len(each.shown) for each in lessons])
    rows, long, wordy = len(lessons), lengths.max(), max(len(each.answer) for each in lessons) + 1
    words, tags, runs = (np.zeros((rows, long, *more), int) for more in ((), (3,), (MOST_RUNS,)))
    answer = np.full((rows, wordy), -1)
    sources = np.zeros((rows, wordy, long), bool)
    for row, (lesson, end) in enumerate(zip(lessons, lengths, strict=True)):
        words[row, :end], tags[row, :end], runs[row, :end] = alphabet.numbered(lesson.shown)
        said = np.array([*lesson.answer, END])
        answer[row, : len(said)] = [alphabet.answer_number(word) for word in said.tolist()]
        sources[row, : len(said), :end] = said[:, None] == [token.copy for token in lesson.shown]
    before = np.pad(answer.clip(0)[:, :-1], ((0, 0), (1, 0)))
    return Batch(*map(torch.from_numpy, (words, tags, runs, lengths, before, answer, sources)))


def groups_of(lessons: list[Lesson], chance: random.Random) -> list[list[Lesson]]:
    """Put lessons of like length together, so that little is spent on padding."""

    def length(lesson: Lesson) -> tuple[int, float]:
        return len(lesson.tokens) // 3, len(lesson.answer) + 8 * chance.random()

    groups: list[list[Lesson]] = [[]]
    for lesson in sorted(lessons, key=length):
        if len(groups[-1]) * (len(lesson.tokens) + 4) > TOKENS_A_BATCH:
            groups.append([])
        groups[-1].append(lesson)
    return chance.sample(groups, len(groups))


def train(
    model: Model,
    lessons: list[Lesson],
    alphabet: Alphabet,
    passes: int,
    rate: float,
    chance: random.Random,
) -> Iterator[float]:
    """Yield the mean loss of each pass."""
    variations = Variations(lessons, chance)
    optimizer = torch.optim.AdamW(
        model.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True
    )
    for done in range(passes):
        varied = [variations.of(each) for each in lessons if chance.random() < each.share]
        groups, total = groups_of(varied, chance), 0.0
        for at, group in enumerate(groups):
            so_far = done + at / len(groups)
            optimizer.param_groups[0]["lr"] = rate * min(4 * so_far + 0.01, 1 - so_far / passes)
            with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
                loss = -model(batch_of(group, alphabet)).sum()
            optimizer.zero_grad()
            (loss / 64).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 2.0)
            optimizer.step()
            total += loss.item()
        yield total / len(varied)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("files", type=Path, nargs="*", help="default: all that are not held out")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--passes", type=int, default=24)
    parser.add_argument("--rate", type=float, default=2.2e-3, help="of learning, at its highest")
    parser.add_argument("--start", type=Path, help="a network to go on from")
    given = parser.parse_args()
    torch.manual_seed(given.seed)
    tokenizer = AutoTokenizer.from_pretrained(PRETRAINED)
    lessons = lessons_in(given.files or taught_files())
    alphabet = alphabet_of(lessons, tokenizer)
    model = Model(vectors_of(alphabet.words, tokenizer), len(alphabet.tags), len(alphabet.answers))
    if given.start:
        start_from(given.start, model, alphabet)
    start, chance = time.monotonic(), random.Random(given.seed)
    losses = train(model, lessons, alphabet, given.passes, given.rate, chance)
    for done, loss in enumerate(losses, 1):
        print(f"pass {done}: loss {loss:.3f}, {time.monotonic() - start:.0f} s", flush=True)
        save(model, alphabet, given.out)


if __name__ == "__main__":
    main()
