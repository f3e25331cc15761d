"""A gateway's marks lose no orders, robots start no loop, and the GM can release the rest."""

import pytest
from sqlmodel import select

from gm.errors import GmError
from gm.host.admin.mail import release_mail, waiting_mail
from gm.store.tables import IncomingRow

ADDED = [
    ("X-Auto-Response-Suppress", "All"),
    ("List-Id", "<ann.forwarding.example.org>"),
    ("List-Unsubscribe", "<mailto:leave@example.org>"),
    ("List-Post", "<mailto:relay@example.org>"),
    ("Precedence", "bulk"),
    ("Auto-Submitted", "auto-generated"),
    ("Subject", "Re: [pit] Turn 1 (sorry about the auto-reply)"),
    ("Subject", "Out of office next week, so here is [pit] Turn 1"),
]
NOTICES = [
    "I am away until 9 March.\nFor anything urgent, ask Cy.",
    "Thank you for your message.\nPlease wait.",
    "I am on holiday, and will reply on my return.\nBack on Monday.",
    "Nie ma mnie do wtorku.",
]


def send(club, answered, typed, name, value):
    reply = club.reply(answered, typed)
    del reply[name]
    reply[name] = value
    club.drop(reply)
    club.tick()


def passed_over(club):
    return waiting_mail(club.context, "passed-over")


def test_what_a_gateway_or_client_adds_loses_no_order_or_command(club):
    ann, _ = club.start()
    for count, added in enumerate(ADDED, 2):
        send(club, ann, f"I am on holiday, so this is short.\nJust wait x{count}.", *added)
        send(club, ann, "status", *added)
        assert (club.orders("Ann"), len(club.mail("Ann"))) == ([f"wait x{count}"], 2), added
    assert not passed_over(club)


def test_a_vacation_notice_stays_out_though_it_has_our_key_and_sounds_like_orders(club):
    ann, _ = club.start()
    club.ask(ann, "search")
    for notice in NOTICES:
        send(club, ann, notice, "Precedence", "bulk")
    send(club, ann, "hide", "Auto-Submitted", "auto-replied")
    send(club, ann, "hide", "Subject", "Automatic reply: [pit] Turn 1")
    club.send(ann, "I am out of the office until 9 March.\nI am away until 9 March.")
    assert (club.mail("Ann"), club.orders("Ann"), len(passed_over(club))) == ([], ["search"], 7)


TICKET = "We have your message and one of us will write to you as soon as we can.\nwait x{}"


@pytest.mark.parametrize("words", ["help", "Ticket {}\nstatus\nwait", TICKET])
def test_a_responder_that_marks_nothing_and_seems_to_play_starts_no_loop(club, words):
    unanswered, sent = club.start()[:1], 0
    while unanswered and sent < 40:
        club.wait(hours=2 * (sent < 12))
        club.send(unanswered.pop(), words.format(sent := sent + 1))
        unanswered += club.mail("Ann")
    assert not unanswered


def test_the_gm_lists_a_players_mail_that_was_passed_over_and_releases_it(club, desk):
    ann, _ = club.start()
    send(club, ann, "search", "X-Autoreply", "yes")
    (item,) = desk("mail", "list", "--json").json
    assert (item["state"], item["error"]) == ("passed_over", "it has the header X-Autoreply")
    assert desk("mail", "release", item["id"]).status == 0
    club.tick()
    assert (club.orders("Ann"), len(club.mail("Ann")), passed_over(club)) == (["search"], 1, [])


def test_mail_that_is_not_for_the_game_is_listed_and_released_from_the_mailbox(club):
    club.start()
    club.write("cy@example.org", "May I play?", "I hear that you run a game.")
    club.write("di@example.org", "Dinner?", "Is Friday good?")
    with club.context.database.reading() as session:
        rows = repr([row.model_dump() for row in session.exec(select(IncomingRow))])
    assert not any(word in rows for word in ("example.org", "Dinner", "Friday"))
    cy, di = passed_over(club)
    assert (cy.address, cy.subject) == ("cy@example.org", "May I play?")
    assert not waiting_mail(club.context, None)
    release_mail(club.context, cy.id)
    club.tick()
    assert (len(club.mail("cy")), passed_over(club)) == (1, [di])
    for file in club.folder.glob("mail/inbox/cur/*"):
        file.unlink()
    with pytest.raises(GmError, match="no longer where it was"):
        release_mail(club.context, di.id)


def test_the_places_of_other_mail_are_forgotten_after_two_weeks(club):
    club.write("di@example.org", "Dinner?", "Is Friday good?")
    club.wait(days=15)
    club.write("di@example.org", "Lunch?", "Is Monday good?")
    with club.context.database.reading() as session:
        assert len(session.exec(select(IncomingRow.id)).all()) == 1
