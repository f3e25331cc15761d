"""Commands in a person's own words, where the rules and the networks may differ."""

import pytest

from tests.host.command_scoring import read


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Please write to me at ann.b@example.org.", ["address ann.b@example.org"]),
        ("Send me the standings please\nAnn\nann.b@example.org", ["standings"]),
        ("lemme see the rankings n the rules", ["standings", "rules"]),
        ("Hereby I challenge Mr. Chidi to a duel.", ["challenge Chidi"]),
        ("go n n and send me the map pls", ["map", "move N N"]),
        ("put me in saltmarsh as Oat pls n thank u", ["join saltmarsh as Oat"]),
        ("Of my orders remove the first", ["remove 1"]),
        ("Please give this message to Shaz: Thank you.", ["press to Shaz: Thank you."]),
        ("I'm away for two weeks", ["away for two weeks"]),
        ("Two step north-east. No sorry, north-west.", ["move NW NW"]),
        ("I don't want to fight with him. Please go to 1008", ["move 1008"]),
    ],
)
def test_just_what_is_meant_is_done(typed, meant):
    got = read(typed)
    assert got["commands"] + got["orders"] == meant


@pytest.mark.parametrize(
    ("typed", "unmeant"),
    [
        ("Taking the under-15s on tour, so book me off until the 28th of September", "15"),
        ("We say: who does not risk, does not drink champagne.", "press"),
        ("My wife's new address is eve@example.org", "address"),
        ("I am blown away until Friday", "away"),
        ("Away until the 19th... no, tell a lie, the 21st of January.", "19"),
        ("Void my whole submission first", "remove"),
        ("Wind's been out of the northwest three days now. No spraying for me.", "away"),
    ],
)
def test_a_word_about_something_else_is_not_used(typed, unmeant):
    assert [each for each in read(typed)["commands"] if unmeant in each] == []


def test_a_loosely_headed_message_is_offered_and_not_sent():
    got = read("now tell young Bob: hands off")
    assert not got["commands"]
    assert [each["guess"] for each in got["unread"]] == ["press to Bob: hands off"]


def test_what_a_command_leaves_of_its_sentence_gives_no_order():
    got = read("Wait wait, don't close the turn, I must think still")
    assert (got["commands"], got["orders"]) == (["not ready"], [])


def test_what_may_be_a_request_is_asked_about_and_not_passed_over():
    got = read("Nobody has told me when the deadline is. Well?")
    assert (got["commands"], [each["guess"] for each in got["unread"]]) == ([], ["status"])
