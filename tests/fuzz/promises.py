"""What must hold for any input. The property tests and the fuzzer both check these."""

from pathlib import Path

from gm.engine.dice import SeededDice
from gm.engine.setup import Setup
from gm.games.forbidden_pit.game import FFA, TOURNAMENT
from gm.games.pitts.game import Pitts
from gm.mail.body.sent_text import Originals
from gm.mail.parse.authentication import dmarc_passed
from gm.mail.parsed_mail import Known, parse_mail

NAMES = ("Ann", "Mary Jane", "Дмитрий", "<b>x</b>")
MAILS = [file.read_bytes() for file in sorted(Path(__file__).parents[1].glob("mail/cases/*.eml"))]
SENT = b"\nTurn 1 report for Ann, game demo\nhide\nmove 0909\nOrder sheet\n1.\n2.\n3.\nGoblin1:"
WORDS = """move hide search face swing attack guard defend pick up drop give take from to
cast conjure wait enter dismiss follow teleport missile fire
goblin goblin1 K2 crown sword 2h +1 me lord with
0304 304 3,4 2:0304 99:9999 0000 E1 x3 x times 1 2 6 1. 6. N north east hexes via pit then and I
throw rock sneak when rising call out accept decline card auto pass thumbs Ann Mary Jane Дмитрий
<b>x</b> : , ; + ( ) ? # | __ ٣٤ ² é İ \ue000 \ue0009""".split()  # noqa: SIM905


def _readers():
    for game in (Pitts(), FFA, TOURNAMENT):
        yield game, game.view(game.start(Setup(NAMES), SeededDice.from_number(1)), "Ann")
    yield Pitts(), None
    yield FFA, None


READERS = list(_readers())
WORDS += list(READERS[1][1].deck.cards)


def keep_for_text(text):
    """No parser or checker raises, and each order is read back from its spelling."""
    for game, view in READERS:
        lines = text.split("\n")
        reading = game.reconsider(game.parse(lines, view), lines, view)
        for order in reading.orders:
            assert game.parse([str(order)], view).orders == (order,), (text, order)
        if view:
            game.check(view, reading.orders)


def keep_for_mail(raw):
    """Nothing raises, and what is read can be stored and put in a header."""
    parsed = parse_mail(raw, "gm@example.com")
    words = (parsed.subject, parsed.sender_name, parsed.sender, parsed.in_reply_to, *parsed.bounced)
    for text in (*words, *parsed.lines, *parsed.quoted, *parsed.attached, *parsed.references):
        assert not {"\r", "\n", "\0"} & set(text)
        text.encode()
    assert not (parsed.lines and (parsed.machine or parsed.refused))
    assert parsed.sender or not dmarc_passed(parsed, ["unnamed", "mx.example.com"])
    subtracted = parse_mail(raw, "gm@example.com", Known(Originals((SENT,))))
    assert not {"\r", "\n", "\0"} & set("".join(subtracted.lines))
