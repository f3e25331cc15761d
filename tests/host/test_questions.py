"""What is in doubt is asked about, and does no harm meanwhile."""

from email.utils import formataddr
from pathlib import Path

import pytest

from gm.host.inbound.answers import Answer, answer_in
from gm.host.notify import notes
from tests.host.command_scoring import cases_in, read, verdict
from tests.notes import kinds_of, note_of, notes_of, receipt_of

SHEET = ["search", "face NE", "hide"]
CASES = [
    case
    for file in sorted(Path(__file__).with_name("commands").glob("*.toml"))
    for case in cases_in(file)
]


def ready(club):
    return club.status().players[0].ready


def offered(mail):
    """The words of each reading, by its number."""
    asked = note_of(mail, notes.Questions).asked
    return {number: shown for each in asked for number, _, shown in each.readings}


def number_of(mail, reading):
    return str(next(number for number, shown in offered(mail).items() if shown == reading))


def heard(club, player):
    told = (note for mail in club.mail(player) for note in notes_of(mail))
    return [line for note in told if isinstance(note, notes.Press) for line in note.lines]


@pytest.fixture
def filed(club):
    """Ann's receipt for SHEET, and Bob's report."""
    ann, bob = club.start()
    return club.ask(ann, "\n".join(SHEET)), bob


def test_commands_in_peoples_own_words():
    verdicts = {case["text"]: verdict(case, read(case["text"])) for case in CASES}
    good = ("right", "chat quiet", "chat asked", "doubt left alone")
    for case in CASES:
        if case.get("may_ask") and verdicts[case["text"]] == "asked":
            del verdicts[case["text"]]
    assert {text: found for text, found in verdicts.items() if found not in good} == {}


def test_an_answer_is_read_only_if_it_is_sure():
    for typed, accepted in {
        "2": {2},
        "Hi Gm,\nThe second one, thanks\nAnn": {2},
        "1 and 3": {1, 3},
    }.items():
        assert answer_in(typed.split("\n"))[0] == Answer(accepted=frozenset(accepted)), typed
    for typed in ("1, no wait, 2", "1 or 2", "2?", "maybe 1", "yes\nno", "Yes, but not the search"):
        assert answer_in(typed.split("\n"))[0].is_unclear, typed
    for typed in ("1. move N", "No, go south", "OK, move north", "n"):
        assert answer_in([typed]) == (None, [typed])


def test_accepted_readings_go_where_their_lines_stood(club):
    ann, bob = club.start()
    club.ask(bob, "search")
    first = club.ask(ann, "search\nmaybe face S\nhide\nmaybe face N\nwait")
    assert (offered(first), receipt_of(first).ready) == ({1: "face S", 2: "face N"}, False)
    second = club.ask(first, "2")
    assert club.orders("Ann") == ["search", "hide", "face N", "wait"]
    club.wait(hours=1)
    club.tick()
    assert (offered(second), ready(club), club.status().turn) == ({1: "face S"}, False, 1)
    assert notes.Questions not in kinds_of(club.ask(second, "Yes please"))
    assert club.orders("Ann") == ["search", "face S", "hide", "face N", "wait"]
    assert notes_of(club.ask(first, "1")) == [notes.QuestionClosed()]
    club.wait(hours=1)
    club.tick()
    assert club.status().turn == 2


def test_no_or_ready_or_a_new_sheet_closes_a_question(club):
    ann, _ = club.start()
    for typed, stands in {
        "no": ["search"],
        "ready": ["search"],
        "hide\nwait": ["hide", "wait"],
    }.items():
        question = club.ask(ann, "search\nmaybe face S")
        assert not ready(club)
        club.ask(question, typed)
        assert (club.orders("Ann"), ready(club)) == (stands, True)
        assert notes.QuestionClosed() in notes_of(club.ask(question, "yes"))
        club.ask(ann, "clear")


def test_an_answer_counts_only_for_the_mail_that_asked(club):
    ann, _ = club.start()
    question = club.ask(ann, "search\nmaybe face S")
    for mail, typed in (
        (ann, "yes"),
        (question, "7"),
        (question, "1?"),
        (question, "yes\nno wait"),
    ):
        assert offered(club.ask(mail, typed))[1] == "face S"
        assert (club.orders("Ann"), ready(club)) == (["search"], False)
    club.send(question, "1", sender="ann@example.com")
    assert club.orders("Ann") == ["search"]
    club.ask(club.only("Ann"), "yes")
    assert club.orders("Ann") == ["search", "face S"]


def test_a_line_typed_again_or_an_amendment_keeps_the_rest_of_the_sheet(club):
    ann, _ = club.start()
    sheet = "search\nmaybe face S\nhide"
    club.ask(club.ask(ann, sheet), "face S")
    assert club.orders("Ann") == ["search", "face S", "hide"]
    again = club.ask(club.ask(ann, sheet), "face SW")
    assert offered(again) == {1: "face S", 2: "search; face SW; hide", 3: "face SW"}
    club.ask(club.ask(club.ask(ann, sheet), "remove 1"), "yes")
    assert club.orders("Ann") == ["face S", "hide"]


def test_at_the_deadline_what_was_taken_stands(club):
    ann, _ = club.start()
    question = club.ask(ann, "search\nmaybe face S")
    club.pass_deadline()
    report = club.mail("Ann")[-1]
    assert notes_of(report) == [notes.QuestionsLapsed(1, ["maybe face S"])]
    assert note_of(club.ask(report, "history"), notes.History).turns[0][2] == ["search"]
    assert notes.QuestionClosed() in notes_of(club.ask(question, "yes"))
    assert club.orders("Ann") == []


def test_a_command_in_doubt_is_asked_about(club, filed):
    question = club.ask(filed[0], "Clear!")
    assert (offered(question), club.orders("Ann"), ready(club)) == ({1: "clear"}, SHEET, False)
    club.ask(question, "No")
    assert (club.orders("Ann"), ready(club)) == (SHEET, True)
    club.ask(club.ask(filed[0], "clear\nactually, no"), "yes")
    assert club.orders("Ann") == []
    which = club.ask(filed[0], "away until 3/11")
    club.send(which, number_of(which, "away until 11 March 2030"))
    assert club.status().players[0].away_until.day == 12


def test_a_mail_that_could_be_from_anyone_opens_no_question(club, filed):
    club.write("ann@example.org", "hello", "claer")
    assert notes.Slip("claer", "clear") in club.notes("Ann")
    assert ready(club)


def test_commands_and_orders_share_a_line(club):
    ann, _ = club.start()
    club.ask(ann, "Search, and please hold the turn, I'm still thinking")
    assert (club.orders("Ann"), ready(club)) == (["search"], False)
    club.ask(ann, "Wait, don't run the turn yet")
    assert club.orders("Ann") == ["search"]
    club.send(ann, "I am on holiday until 9 March and will reply on my return.")
    assert club.status().players[0].away_until is None, "it reads like a robot's"
    club.send(ann, "I'm on holiday till the 9th of March")
    assert club.status().players[0].away_until.day == 10


def test_a_reply_to_press_is_talk(club, filed):
    club.ask(filed[1], "press to Ann: Which way?")
    press = club.only("Ann")
    question = club.ask(press, "Go north.")
    assert notes.TalkNotUsed("Bob") in notes_of(question)
    assert (offered(question), club.orders("Ann")) == ({1: "Bob", 2: "move N"}, SHEET)
    assert notes.AnswerUnclear() in notes_of(club.ask(question, "yes"))
    club.ask(question, "1")
    assert (heard(club, "Bob"), club.orders("Ann")) == (["Go north."], SHEET)
    question = club.ask(press, "Yes")
    assert (ready(club), heard(club, "Bob")) == (True, [])
    club.ask(question, "yes")
    club.ask(press, "press to Bob: South")
    assert heard(club, "Bob") == ["Yes", "South"]
    club.ask(club.ask(press, "clear"), "no")
    club.ask(club.ask(press, "hide"), "2")
    assert club.orders("Ann") == ["hide"]


def test_a_mail_to_a_rival_with_a_copy_to_us_is_not_read(club, filed):
    mail = club.reply(filed[0], "Go north.\nsay: we are friends")
    mail["Cc"] = mail["To"]
    mail.replace_header("To", formataddr(("Bob", "bob@example.org")))
    club.drop(mail)
    club.tick()
    assert club.notes("Ann") == [notes.KeyReplaced(), notes.OnlyCopied()]
    assert (club.orders("Ann"), club.mail("Bob")) == (SHEET, [])


def test_a_blind_copy_of_a_mail_to_a_rival_is_not_read_but_a_forwarded_mail_is(club, filed):
    for to, orders in (("bob@example.org", SHEET), ("pitts@example.org", ["move N"])):
        mail = club.reply(club.ask(filed[0], "orders"), "Go north.")
        mail.replace_header("To", to)
        club.drop(mail)
        club.tick()
        assert (notes.OnlyCopied() in club.notes("Ann")) == (orders == SHEET)
        assert club.orders("Ann") == orders


def test_an_unsure_request_is_asked_about_with_its_likeliest_commands(club, filed):
    asked = club.ask(filed[0], "Could you do something clever about running the turn?")
    assert sorted(offered(asked).values()) == ["not ready", "ready", "status"]
    club.ask(asked, number_of(asked, "not ready"))
    assert (ready(club), club.orders("Ann")) == (False, SHEET)
    asked = club.ask(filed[0], "hide\nsearch\nface S\nCould you rustle up some nicer sort of map?")
    assert list(offered(asked).values()) == ["map"]
    assert club.orders("Ann") == ["hide", "search", "face S"]


def test_a_change_with_a_maybe_or_a_stray_word_is_only_asked_about(club, filed):
    for typed, reading in {
        "Wipe my orders, I guess that would be wisest": "clear",
        "I might be away until Friday": "away until Friday",
        "I am blown away until Friday": "away until Friday",
    }.items():
        assert list(offered(club.ask(filed[0], typed)).values())[-1] == reading
    assert club.orders("Ann") == SHEET


def test_what_cannot_be_undone_needs_no_doubt(club):
    ann, _ = club.start()
    for typed in (
        "say: Bob is a fool\nNo wait",
        "say: Bob is a fool. Actually, don't send that",
        "press to Bob\nYou fool\nendpress\nsearch\nDon't send that yet",
        "press to Bob\nMy plan:\nchange 1 hide\nendpress",
        "Tell Bob that he is a fool",
    ):
        assert notes.Held in kinds_of(held := club.ask(ann, typed)), typed
    assert notes_of(club.ask(held, "no")) == [notes.HeldDropped()]
    assert notes.NothingToConfirm() in notes_of(club.ask(held, "yes"))
    assert heard(club, "Bob") == []
    asked = club.ask(ann, "I'd like to resign")
    for typed in ("yes\nOn second thoughts, don't", "OK"):
        assert notes.NotConfirmed() in notes_of(club.ask(asked, typed))
    assert not club.status().players[0].resigned
    club.ask(asked, "Yep, do it")
    assert club.status().players[0].resigned


@pytest.fixture
def fight(club):
    """A duel's report that asks Ann for an attack, with numbered answers."""
    ann, bob = club.start(kind="duel")
    club.ask(ann, "rock")
    club.send(bob, "scissors")
    return club.mail("Ann")[-1]


def test_a_number_means_what_it_does_in_the_mail_that_it_answers(club, fight):
    turn = club.status().turn
    question = club.ask(fight, "2\nclaer")
    move = offered(question)[1]
    assert (offered(question), receipt_of(question)) == ({1: move, 2: "clear"}, None)
    for typed in ("3", "I think 3 is best"):
        club.ask(question, typed)
    assert club.status().turn == turn
    club.send(question, "1")
    club.mail("Ann")
    history = note_of(club.ask(fight, "history"), notes.History)
    assert [each[2] for each in history.turns if each[0] == turn] == [[move]]


def test_a_number_in_reply_to_press_is_no_move(club, fight):
    turn = club.status().turn
    club.send(club.mail("Bob")[-1], "press to Ann: How many rounds?")
    question = club.ask(club.only("Ann"), "2")
    assert (offered(question)[1], club.status().turn) == ("Bob", turn)
    club.send(fight, "1")
    assert (club.status().turn > turn, heard(club, "Bob")) == (True, [])


def test_a_fragment_or_chat_leaves_the_sheet_on_file(club, filed):
    club.ask(filed[0], "Face it, I'm terrible at this")
    question = club.ask(filed[0], "3. move S")
    assert (club.orders("Ann"), ready(club)) == (SHEET, False)
    club.ask(question, number_of(question, "search; face NE; move S"))
    assert (club.orders("Ann"), ready(club)) == (["search", "face NE", "move S"], True)


def test_an_amendment_in_words_reaches_the_sheet_on_file(club, filed):
    for typed, sheet in {
        "Scratch the search": ["face NE", "hide"],
        "also search": ["face NE", "hide", "search"],
        "Don't hide": ["face NE", "search"],
        "Please take out the first order": ["search"],
    }.items():
        club.ask(filed[0], typed)
        assert (club.orders("Ann"), ready(club)) == (sheet, True), typed
