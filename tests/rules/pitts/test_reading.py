import random

import pytest

from gm.rules.dice import SeededDice
from gm.rules.game import Setup
from tests.rules.pitts.chance import PITTS, random_order

LORDS = ("Ann", "Mary Jane", "Дмитрий", "<b>x</b>")
VIEW = PITTS.view(PITTS.start(Setup(LORDS), SeededDice.from_number(1)), "Ann")


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("1. MOVE 0304, 0305.", "move 0304 0305"),
        ("- move to 304 then 3,5", "move 0304 0305"),
        ("go north-east, north east, S", "move NE NE S"),
        ("10) move 3:0304", "move 3:0304"),
        ("Change face to SW", "face SW"),
        ("attack e1 x 4", "attack E1 x4"),
        ("Attack E1 4 times", "attack E1 x4"),
        ("swing at 0304 twice", "swing 0304 x2"),
        ("attack mary jane", "attack Mary Jane"),
        ("attack Mary", "attack Mary Jane"),
        ("cast missal at ДМИТРИЙ for 3 points", "cast missile Дмитрий 3"),
        ("attack <b>x</b>", "attack <b>x</b>"),
        ("Pickup the Crown", "pick up crown"),
        ("pick up 2H Sword +1", "pick up 2h sword +1"),
        ("give the wand to Goblin 2", "give wand to goblin2"),
        ("conjure an Evil Knight", "cast conjure knight"),
        ("summon wild man at 0304", "cast conjure wildman 0304"),
        ("cast teleport to 0304 facing NE", "cast teleport 0304 NE"),
        ("Wild Man 1: guard me", "wildman1: guard me"),
        ("*Goblin1:* guard the crown", "goblin1: guard crown"),
        ("goblin1 follow me", "goblin1: follow"),
        ("K1: attack Ann", "knight1: attack Ann"),
        ("Please cast shield on me", "cast shield me"),
        ("conjure another knight", "cast conjure knight"),
        ("cast a 3 point missile at E3", "cast missile E3 3"),
        ("knight1 and K2: follow me please", "knight1: follow; knight2: follow"),
        ("search, move N, then cast conjure imp", "search; move N; cast conjure imp"),
    ],
)
def test_an_order_is_read_however_it_is_typed(typed, standard):
    assert [str(order) for order in PITTS.parse([typed], VIEW).orders] == standard.split("; ")


@pytest.mark.parametrize(
    ("typed", "cause", "guess"),
    [
        ("serach", "unknown_order", "search"),
        ("Mvoe 0304", "unknown_order", "move 0304"),
        ("cast fier E1", "unknown_spell", "cast fire E1"),
        ("conjure gobiln", "unknown_spell", "cast conjure goblin"),
        ("gobiln1: follow", "unknown_order", "goblin1: follow"),
        ("move O3O4", "not_a_step", "move 0304"),
        ("fire E1", "unknown_order", "cast fire E1"),
        ("0304", "unknown_order", "move 0304"),
        ("take crown", "needs_ally", "pick up crown"),
        ("I will move to 0304", "unknown_order", "move 0304"),
        ("PS also conjure knight", "unknown_order", "cast conjure knight"),
        ("kill E7", "unknown_order", "attack E7"),
        ("move south 2", "not_a_step", "move S x2"),
        ("All: follow me", "unknown_order", "follow"),
        ("move east", "no_east_or_west", None),
        ("attack Zed", "unknown_name", None),
        ("wait x0", "bad_count", None),
        ("dance", "unknown_order", None),
        ("3. Dance a jig", "unknown_order", None),
        ("Frobnicate 0304", "unknown_order", None),
    ],
)
def test_a_failed_order_is_named_and_never_guessed_at(typed, cause, guess):
    reading = PITTS.parse([typed], VIEW)
    assert not reading.orders
    assert [(line.text, line.cause, line.guess) for line in reading.unread] == [
        (typed, cause, guess)
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "Hi GM,",
        "Thanks!",
        "Ann",
        "Sent from my iPhone",
        "Move over, Bob, I'm coming",
        "Viele Grüße",
        "I can't wait",
        "Good luck, Ann",
    ],
)
def test_chat_is_passed_over(typed):
    reading = PITTS.parse(["search", typed], VIEW)
    assert (len(reading.orders), reading.unread, reading.chat) == (1, (), (typed,))


def test_the_blank_lines_of_a_sheet_say_nothing():
    assert PITTS.parse(["1.", "2.", "Goblin1:", "---"], VIEW) == PITTS.parse([], VIEW)


def test_every_order_is_read_back_from_its_spelling():
    chance = random.Random(1)
    for order in (random_order(VIEW, chance, senseless=True) for _ in range(3000)):
        assert PITTS.parse([str(order)], VIEW).orders == (order,)


def test_no_text_raises():
    chance = random.Random(1)
    words = "move cast conjure x3 x 0304 99:9999 0000 E1 n to goblin1 "
    words += ": , ; ٣٤ ² \ue000 \ue0009 Ann + teleport 5 pick give é"
    for _ in range(3000):
        line = chance.choice(["", " "]).join(chance.choices(words.split(), k=chance.randrange(7)))
        reading = PITTS.parse([line], VIEW)
        assert PITTS.check(VIEW, reading.orders).points <= 10
        assert PITTS.parse(map(str, reading.orders), VIEW).orders == reading.orders
