"""Labelled replies, as lessons for the networks."""

import random
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from gm.engine.learned.tokens import ASK, Answer, Token
from gm.games.forbidden_pit.rules.deck import load_deck
from gm.games.forbidden_pit.rules.reading import tokens as fights
from gm.games.forbidden_pit.rules.reading.situation import Situation
from gm.games.forbidden_pit.rules.reading.vocabulary import Vocabulary as FightVocabulary
from gm.games.pitts.rules.reading.learned.spelling import written
from gm.games.pitts.rules.reading.learned.tokens import tokens_of
from gm.games.pitts.rules.reading.standard import standard_order
from gm.games.pitts.rules.reading.vocabulary import Vocabulary
from gm.games.pitts.rules.rulefile import load_rules
from gm.host.inbound import command_tokens

PITTS = Vocabulary(load_rules())
FIGHT = FightVocabulary(load_deck(), ("Ann", "Bob", "Cy", "Di"))
LEFT_TO_THE_RULES = {"say", "press", "add", "change", "yes"}
"""The commands that the network is not taught to write."""
ALSO_IN_FIGHTS = {"accept", "decline", "challenge", "resign", "rules", "help"}
Reply = dict[str, Any]


class Lesson(NamedTuple):
    opening: list[Token]
    """The tokens that say what is to be looked for."""
    tokens: list[Token]
    answer: Answer
    orders: tuple[str, ...] = ()
    """Those of The Pitts, in standard spelling."""
    share: float = 1
    """In what share of the passes it is given."""

    @property
    def shown(self) -> list[Token]:
        return self.opening + self.tokens


def taught_files() -> list[Path]:
    root = Path(__file__).parent.parent
    folders = ("training/replies", "tests/rules/*/replies", "tests/host/commands")
    return [file for folder in folders for file in sorted(root.glob(f"{folder}/*.toml"))]


def lessons_in(files: Iterable[Path]) -> list[Lesson]:
    """Each reply teaches its own reader, and shows the others something that is not for them."""
    lessons: list[Lesson] = []
    chance = random.Random(1)
    for file in files:
        tables = tomllib.loads(file.read_text("utf-8"))
        for name, taught_by in (("sheet", _sheet), ("fight", _fight), ("command", _command)):
            lessons += (each for reply in tables.get(name, ()) for each in taught_by(reply, chance))
    return [lesson for lesson in lessons if lesson.tokens]


def _lesson(tokens: list[Token], answer: Answer, share: float = 1) -> Lesson:
    opening = 2 if tokens[1:2] and tokens[1].word in ("<duel>", "<brawl>") else 1
    return Lesson(tokens[:opening], tokens[opening:], answer, (), share)


def _sheet(reply: Reply, chance: random.Random) -> Iterator[Lesson]:
    lines, orders = reply["text"].splitlines(), tuple(reply.get("means", ()))
    answer = ASK if "asks" in reply else written(orders)
    yield _lesson(tokens_of(lines, PITTS), answer)._replace(orders=orders)
    if "asks" not in reply:
        line = chance.choice([line for line in lines if line.strip()])
        yield _lesson(command_tokens.tokens_of([line]), (), 0.12 if orders else 0.25)
    if "chat" in reply and chance.random() < 0.3:
        yield _lesson(_fight_tokens(lines, chance.choice(["attack", "defend"])), (), 0.3)


def _fight_tokens(lines: list[str], asked: str, brawl: bool = False) -> list[Token]:
    situation = Situation("Ann", "call_outs" if asked == "call out" else asked, brawl=brawl)
    return fights.tokens_of(lines, FIGHT, situation)


def _fight(reply: Reply, chance: random.Random) -> Iterator[Lesson]:
    lines, means = reply["text"].splitlines(), reply.get("means", [])
    orders = [means] if isinstance(means, str) else means
    answer = ASK if "asks" in reply else fights.written(orders, FIGHT)
    yield _lesson(_fight_tokens(lines, reply["asked"], "brawl" in reply), answer)
    if "asks" not in reply and reply["asked"] != "call out" and "towel" not in answer:
        yield _lesson(command_tokens.tokens_of(lines), (), 0.2)


def _command(reply: Reply, chance: random.Random) -> Iterator[Lesson]:
    lines, means = reply["text"].splitlines(), reply.get("means", [])
    orders = tuple(each for each in means if standard_order(each, PITTS))
    commands = [_shortened(each) for each in means if each not in orders]
    named = {each.split()[0].strip(":") for each in commands}
    is_left = bool(named & LEFT_TO_THE_RULES)
    answer = ASK if is_left or "asks" in reply else command_tokens.written(commands)
    yield _lesson(command_tokens.tokens_of(lines), answer)
    if "asks" not in reply and not named & {"add", "change"}:
        share = 1 if orders else 0.25
        yield _lesson(tokens_of(lines, PITTS), written(orders), share)._replace(orders=orders)
        if not (orders or named & ALSO_IN_FIGHTS):
            asked = chance.choice(["attack", "defend", "throw", "thumbs", "call out"])
            yield _lesson(_fight_tokens(lines, asked), (), 0.15)


def _shortened(command: str) -> str:
    """`timezone Europe/Berlin` is `timezone Berlin`."""
    is_zone = command.startswith("timezone ") and "/" in command
    return "timezone " + command.rpartition("/")[2].replace("_", " ") if is_zone else command
