"""Orders as the network writes them: short words in lower case, with each repeat as a count."""

import re
from collections.abc import Iterable
from itertools import groupby

from gm.engine.learned.tokens import Answer
from gm.engine.sentences.words import fold
from gm.games.pitts.rules.orders import Order
from gm.games.pitts.rules.reading.standard import standard_order
from gm.games.pitts.rules.reading.vocabulary import Vocabulary

_WORD = re.compile(r"[0-9]+:[0-9]{4}|\be[0-9]+|[0-9]+|[^\W\d]+(?:['-][a-z]+)?|\S")
_STEP = re.compile(r"[ns][ew]?|[0-9:]{4,}")
_COUNT = re.compile(r" x(?=[0-9]+$)")
_COUNTED_WAY = re.compile(r"\b([ns][ew]?) x ([0-9]{1,2})\b")


def _acts_in(orders: Iterable[str]) -> list[tuple[str, str]]:
    """Return an act for each repeat, and one for each step of a move, with that step."""
    acts: list[tuple[str, str]] = []
    for order in map(fold, orders):
        act, count = (*_COUNT.split(order), "1")[:2]
        who, _, route = act.partition("move ")
        is_walk = bool(route) and all(map(_STEP.fullmatch, route.split()))
        once = [(f"{who}move", step) for step in route.split()] if is_walk else [(act, "")]
        acts += once * int(count)
    return acts


def acts_of(orders: Iterable[Order]) -> list[tuple[str, str]]:
    """Return what is the same for two sheets that do the same, or differ only in naming a find."""
    by_figure = sorted(orders, key=lambda order: order.ally or "")
    return _acts_in(re.sub("(?<=pick up) .*", "", str(order)) for order in by_figure)


def written(orders: Iterable[str]) -> Answer:
    """Return one spelling for all the ways to give the same acts in the same order."""
    words: list[str] = []
    for act, same in groupby(_acts_in(orders), key=lambda each: each[0]):
        words += _WORD.findall(act)
        for step, repeats in groupby(step for _, step in same):
            count = str(len(list(repeats)))
            words += [step] * bool(step) + ["x", count] * (count != "1")
        words.append(";")
    return tuple(words)


def orders_from(answer: Answer, vocabulary: Vocabulary) -> list[Order] | None:
    """Return the orders that it has written, or None if any is not one."""
    text = " ".join(answer).replace(" :", ":")
    text = re.sub(rf"\b({'|'.join(vocabulary.rules.allies)}) ([0-9]{{1,3}})\b", r"\1\2", text)
    *spellings, unfinished = text.split(";")
    orders = [standard_order(_counted(each), vocabulary) for each in spellings]
    return None if unfinished or None in orders else [order for order in orders if order]


def _counted(order: str) -> str:
    if "move " in order:
        order = _COUNTED_WAY.sub(lambda way: f"{way[1]} " * int(way[2]), order)
    return order.replace(" x ", " x")
