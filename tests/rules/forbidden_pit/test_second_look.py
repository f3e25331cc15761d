"""The networks as a check on the rules. To make the rules err, they are shown other words."""

from dataclasses import replace

import pytest

from gm.engine.game import Reading, Taken, Unread
from gm.games.forbidden_pit.rules.reading.grammar import Trouble
from gm.games.forbidden_pit.rules.view import Corner
from tests.rules.forbidden_pit.scoring import game_and_view, judged

GAME, VIEW = game_and_view({"text": "", "asked": "attack"})


def looked_at(typed, reading, view=VIEW):
    reading = GAME.reconsider(reading, [typed], view)
    return [*map(str, reading.orders)], [each for q in reading.unread for each in q.readings]


def misread(typed, move):
    reading = replace(GAME.parse([move], VIEW), taken=(Taken(typed, (move,)),))
    return looked_at(typed, reading)


def doubted(typed, move, cause=Trouble.NEEDS_VERB, view=VIEW):
    return looked_at(typed, Reading(unread=(Unread(typed, cause, "", move),)), view)


def test_what_both_read_is_played():
    assert misread("I'll give him a hook", "attack HOOK") == (["attack HOOK"], [])


def test_where_they_differ_nothing_is_played():
    asked = misread("A hook please, and I'll save the jab", "attack JAB")
    assert asked == ([], ["attack HOOK", "attack JAB"])
    assert misread("That was a nice jab last round", "attack JAB") == ([], ["attack JAB"])


def test_a_move_that_the_rules_only_offered_is_played_if_the_networks_are_sure():
    assert doubted("I'll give him a hook", "attack HOOK") == (["attack HOOK"], [])
    assert doubted("Maybe a hook, I can't decide", "attack HOOK") == ([], ["attack HOOK"])


def test_the_networks_play_no_card_that_he_lacks_and_no_move_with_an_if():
    only_a_jab = replace(VIEW, corner=Corner(("JAB",)))
    assert not doubted("I'll give him a hook", "attack HOOK", view=only_a_jab)[0]
    assert not doubted("I'll give him a hook", "attack HOOK", Trouble.CONDITIONAL)[0]


def test_the_networks_alone_do_not_give_up_a_fight():
    assert not doubted("Please throw in the towel for me", "throw in the towel")[0]


@pytest.mark.parametrize(
    ("asked", "typed"),
    [
        ("throw", "Y'all rock, this is the most fun I've had all week"),
        ("defend", "My grandson says I am very good at this. He is 4."),
        ("attack", "Shall I proceed with option 1"),
        ("attack", "okay I want to use the jab and the"),
        ("attack", "Very well played by Bob in the first round"),
        ("defend", "just a wee rib strike, is that all you've got Bob"),
    ],
)
def test_talk_a_maybe_and_a_mail_that_breaks_off_play_nothing(asked, typed):
    assert judged({"text": typed, "asked": asked, "chat": True})[0] == "right"


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("Power slam, then elbow strike, then knee strike, then knee strike", "SLAM ELB KNEE KNEE"),
        ("A jab, a jab, a cross and a palm strike", "JAB JAB CROSS PALM"),
    ],
)
def test_every_card_that_he_names_is_played(typed, means):
    assert judged({"text": typed, "asked": "attack", "means": f"attack {means}"})[0] == "right"


@pytest.mark.parametrize(
    ("asked", "typed", "means"),
    [
        ("defend", "With regret I must concede the fight. My thanks to Bob.", "throw in the towel"),
        ("attack", "1. sorry meant 2", "2"),
        ("defend", "Both blocks on the one attack, left and right together.", "defend LB+RB"),
    ],
)
def test_he_gets_what_he_means_or_one_question(asked, typed, means):
    assert judged({"text": typed, "asked": asked, "means": means})[0] != "wrong"
