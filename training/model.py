"""The network in PyTorch. gm/engine/learned/network.py is the same in NumPy, for reading mail."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from gm.engine.learned.alphabet import SPELLING_BUCKETS
from gm.engine.learned.network import GLANCES, LAYERS, WIDTH

DROPOUT = 0.2
NEVER = -1e4


class Batch(NamedTuple):
    words: Tensor
    tags: Tensor
    """For each token: its role, its meaning and its shape."""
    spellings: Tensor
    """For each token: its runs of three letters."""
    lengths: Tensor
    before: Tensor
    """For each word of the answer, the word before it."""
    answer: Tensor
    sources: Tensor
    """For each word of the answer, the tokens from which it could be copied."""


def attend(query: Tensor, key: Tensor, value: Tensor, bias: Tensor) -> Tensor:
    q, k, v = (each.unflatten(-1, (GLANCES, -1)).transpose(1, 2) for each in (query, key, value))
    shares = (q @ k.transpose(2, 3) * q.shape[-1] ** -0.5 + bias).softmax(-1)
    return (shares @ v).transpose(1, 2).flatten(2)


class Model(nn.Module):
    def __init__(self, pretrained: Tensor, tags: int, answers: int) -> None:
        super().__init__()
        self.pretrained = functional.layer_norm(
            pretrained - pretrained.mean(0), pretrained.shape[1:]
        )
        self.narrowed = nn.Linear(pretrained.shape[1], WIDTH, bias=False)
        self.tags = nn.Embedding(tags, WIDTH)
        self.spellings = nn.EmbeddingBag(SPELLING_BUCKETS, WIDTH, mode="mean", padding_idx=0)
        self.answers = nn.Embedding(answers, WIDTH)
        for table, spread in ((self.tags, 0.3), (self.spellings, 0.1), (self.answers, 0.5)):
            nn.init.normal_(table.weight, std=spread)
        self.onward, self.backward = (
            nn.ModuleList(nn.LSTM(WIDTH, WIDTH // 2, batch_first=True) for _ in range(LAYERS))
            for _ in range(2)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(LAYERS))
        self.keys = nn.Linear(WIDTH, 4 * WIDTH)
        self.first = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.first_query = nn.Linear(WIDTH, WIDTH)
        self.second = nn.LSTM(2 * WIDTH, WIDTH, batch_first=True)
        self.second_query = nn.Linear(WIDTH, WIDTH)
        self.mixed = nn.Linear(3 * WIDTH, WIDTH)
        self.written = nn.Linear(WIDTH, answers)
        self.weariness = nn.Parameter(torch.tensor([0.0, 0.0, -1.0, -2.0] * 2 + [-1.0]))
        """For each glance, and then for copying: what a token counts once it has been used."""

    def _dropped(self, x: Tensor) -> Tensor:
        return functional.dropout(x, DROPOUT, self.training)

    def _read(self, batch: Batch, mask: Tensor) -> Tensor:
        spelled = self.spellings(batch.spellings.flatten(0, 1)).unflatten(0, mask.shape)
        x: Tensor = (
            self.narrowed(self.pretrained[batch.words]) + self.tags(batch.tags).sum(2) + spelled
        )
        rows, places = torch.arange(len(x))[:, None], torch.arange(mask.shape[1])
        turned = torch.where(mask, batch.lengths[:, None] - 1 - places, places)
        for onward, backward, norm in zip(self.onward, self.backward, self.norms, strict=True):
            seen = self._dropped(x)
            both = [onward(seen)[0], backward(seen[rows, turned])[0][rows, turned]]
            x = norm(x + 2 * torch.cat(both, -1))
        return self._dropped(x)

    def forward(self, batch: Batch) -> Tensor:
        """Return the log of the chance that it gives to each word of the answer."""
        mask = torch.arange(batch.words.shape[1]) < batch.lengths[:, None]
        memory = self._read(batch, mask)
        first_keys, second_keys, values, copy_keys = self.keys(memory).split(WIDTH, -1)
        last = functional.pad(batch.sources.float(), (0, 0, 1, -1))
        used = last.cumsum(1).clamp(max=1)[:, None]
        bias = 2 * self.weariness[:, None, None] * used + NEVER * ~mask[:, None, None]
        copied = last / last.sum(-1, keepdim=True).clamp(min=1) @ memory
        first = self.first(self._dropped(self.answers(batch.before) + copied))[0]
        glance = attend(self.first_query(first), first_keys, memory, bias[:, :GLANCES])
        second = self.second(self._dropped(torch.cat([first, glance], -1)))[0]
        look = attend(self.second_query(second), second_keys, values, bias[:, GLANCES:-1])
        mixed = self._dropped(torch.tanh(self.mixed(torch.cat([second, glance, look], -1))))
        written = self.written(mixed).float()
        copies = (mixed @ copy_keys.transpose(1, 2) / 8).float() + bias[:, -1]
        own = written.gather(2, batch.answer.clamp(min=0)[..., None])
        own = own.masked_fill((batch.answer == 1)[..., None] & batch.sources.any(-1, True), NEVER)
        right = torch.cat([own, copies.masked_fill(~batch.sources, NEVER)], -1).logsumexp(-1)
        return (right - torch.cat([written, copies], -1).logsumexp(-1)) * (batch.answer >= 0)

    def weights(self) -> dict[str, Tensor]:
        """Return what `network.py` needs."""
        weights = {name: each.detach() for name, each in self.state_dict().items()}
        weights["words.weight"] = self.pretrained @ weights.pop("narrowed.weight").T
        return weights
