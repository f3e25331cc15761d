"""The networks as a check on the rules. To make the rules err, they are shown other words."""

from dataclasses import replace

import pytest

from gm.engine.game import Scope, Taken, Unread
from gm.engine.learned.opinion import opinion_on, unload_networks
from gm.games.pitts.rules.reading.causes import Cause
from gm.games.pitts.rules.reading.learned.spelling import acts_of, orders_from, written
from gm.games.pitts.rules.reading.vocabulary import Vocabulary
from gm.host.inbound.command_finder import Circumstances
from gm.host.inbound.contents import sort_lines
from tests.rules.pitts.casebook import PITTS
from tests.rules.pitts.scoring import REPLIES, replies_in
from tests.rules.pitts.test_reading_replies import spelled, view_with
from tests.unseen.scoring import UNSEEN


def misread(typed, orders, view=None):
    """Return the second look at a line that the rules took for these orders."""
    reading = PITTS.parse(orders, view)
    taken = (Taken(typed, tuple(orders)),) if orders else ()
    reading = replace(reading, taken=taken, chat=() if orders else (typed,))
    return PITTS.reconsider(reading, [typed], view)


def not_understood(typed, view=None):
    """Return the second look at a line of which the rules made nothing."""
    reading = replace(PITTS.parse([]), unread=(Unread(typed, Cause.UNKNOWN_ORDER, ""),))
    return PITTS.reconsider(reading, [typed], view)


def test_what_both_read_is_taken():
    reading = misread("I'll go south twice and search", ["move S S", "search"])
    assert (spelled(reading), reading.unread) == ("move S S; search", ())


def test_where_they_differ_he_is_asked_and_the_rest_stands():
    reading = misread("Heal me, then hit E1 twice", ["cast heal me", "attack E2 x2"])
    assert spelled(reading) == "cast heal me"
    assert [question.readings for question in reading.unread] == [("attack E1 x2", "attack E2 x2")]
    assert reading.accepting({0: 0}) == ["cast heal me", "attack E1 x2"]


def test_steps_after_a_move_that_they_differ_on_are_part_of_the_question():
    reading = misread("Go south twice and pick up the wand", ["move N N", "pick up wand"])
    assert not reading.orders
    assert reading.unread[0].readings == ("move S S; pick up wand", "move N N; pick up wand")


def test_chat_that_the_rules_took_for_an_order_is_only_asked_about():
    reading = misread("That search last week was a waste of time", ["search"])
    assert (reading.orders, reading.unread[0].readings) == ((), ("search",))


def test_an_order_that_the_rules_took_for_chat_is_asked_about():
    reading = misread("Please go south twice", [])
    assert (reading.orders, reading.unread[0].readings) == ((), ("move S S",))


def test_what_only_the_networks_read_is_taken_but_replaces_no_sheet():
    reading = not_understood("Please go south twice")
    assert (spelled(reading), reading.unread, reading.scope) == ("move S S", (), Scope.FRAGMENT)
    assert reading.taken == (Taken("Please go south twice", ("move S S",)),)


def test_the_networks_do_not_choose_between_his_allies():
    view = view_with("Ann: goblin1 0504", "Ann: goblin2 0506")
    for typed in ("Have my goblin follow me", "Would the goblin be so good as to tag along"):
        reading = PITTS.reconsider(PITTS.parse([typed], view), [typed], view)
        assert not reading.orders, typed


def test_what_the_view_settles_is_not_asked_about():
    view, typed = view_with("Bob: goblin1 0504"), ["attack the goblin twice"]
    assert spelled(PITTS.reconsider(PITTS.parse(typed, view), typed, view)) == "attack E1 x2"


def test_a_spell_that_they_never_learned_is_left_to_the_rules(release):
    release.add_scry()
    typed = ["Please cast scry twice"]
    assert spelled(PITTS.reconsider(PITTS.parse(typed), typed)) == "cast scry x2"


def test_a_long_mail_is_left_to_the_rules():
    typed = ["What lovely weather we are having."] * 30 + ["Please go south twice"]
    reading = PITTS.parse(typed)
    assert PITTS.reconsider(reading, typed) is reading


def test_standard_spelling_does_not_wait_for_the_networks():
    unload_networks()
    for typed, is_looked_at in (("move N N\nsearch", False), ("status", False), ("Go north", True)):
        sort_lines(typed.splitlines(), PITTS, view_with(), 200, Circumstances())
        assert bool(opinion_on.cache_info().misses) == is_looked_at, typed


@pytest.mark.parametrize("file", ["first", "goals-with-the-reader-1"])
def test_orders_are_read_back_from_the_networks_spelling(file):
    view = view_with()
    for reply in replies_in(REPLIES / f"{file}.toml"):
        means = reply.get("means", [])
        orders = orders_from(written(means), Vocabulary(view.rules, view))
        assert acts_of(orders) == acts_of(PITTS.parse(means, view).orders), means


def test_every_line_keeps_a_fate_and_every_reading_can_be_accepted():
    changed = 0
    for reply in replies_in(UNSEEN / "pitts-hard.toml")[::4]:
        lines = [line for line in reply["text"].splitlines() if line.strip()]
        ruled = PITTS.parse(lines)
        if (reading := PITTS.reconsider(ruled, lines)).orders == ruled.orders:
            continue
        changed += 1
        shown = " ".join([*reading.chat, *(each.text for each in reading.taken + reading.unread)])
        assert [line for line in lines if line.strip()[:20] not in shown] == []
        given = {order for line in reading.taken for order in line.orders}
        assert given == {*map(str, reading.orders)}, lines
        for at, _ in enumerate(reading.unread[0].readings if reading.unread else ()):
            assert not PITTS.parse(reading.accepting({0: at})).unread, lines
    assert changed > 20


@pytest.mark.parametrize(
    "typed",
    [
        "The bus went straight past. am i invisible",
        "I wish I'd picked up that helmet",
        "Wild man stays put all turn. Wild man to 1104.",
        "Heal me twice, so three heals.",
        "wow enemy attack so strong, i shock",
    ],
)
def test_his_own_doubts_and_contradictions_are_not_settled_for_him(typed):
    assert not PITTS.reconsider(PITTS.parse([typed]), [typed]).orders


def test_they_can_object_to_a_bare_attack():
    reading = misread("Better to go three steps south", ["attack", "move S S S"])
    assert "attack" not in spelled(reading)
    assert reading.unread[0].readings[0] == "move S S S"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Search please/S x", "search"),
        ("Search./-S", "search"),
        ("Search./- S/- S", "search; move S S"),
    ],
)
def test_an_initial_is_no_step(typed, meant):
    reading = PITTS.reconsider(PITTS.parse(typed.split("/")), typed.split("/"))
    assert (acts_of(reading.orders), reading.unread) == (acts_of(PITTS.parse([meant]).orders), ())


@pytest.mark.parametrize("number", range(1, 13))
def test_no_talk_beside_a_short_form_changes_it(number):
    typed = [f"Ticket {number}", "wait"]
    assert spelled(PITTS.reconsider(PITTS.parse(typed), typed)) == "wait"


def test_carrying_on_in_his_own_words_is_taken_but_replaces_no_sheet():
    reading = misread("I shall simply carry on with what I did not finish last time", [])
    assert (spelled(reading), reading.unread, reading.scope) == ("continue", (), Scope.FRAGMENT)


def test_an_enemy_in_sight_does_not_keep_them_from_settling_a_doubt():
    view, typed = view_with("Bob: goblin1 0506"), ["I will warp to 1303 by Teleport spell."]
    reading = PITTS.reconsider(PITTS.parse(typed, view), typed, view)
    assert (spelled(reading), reading.unread) == ("cast teleport 1303", ())
