import random
import tomllib
from pathlib import Path

import pytest

from gm.host.contents import contents_of
from gm.mail.letter import read_letter
from gm.rules.pitts.game import Pitts

CASES = Path(__file__).with_name("cases")
EXPECTED = tomllib.loads((CASES / "expected.toml").read_text("utf-8"))
ORDERS = ["search", "move 0304 0305", "face NE", "goblin1: guard 0406"]


@pytest.mark.parametrize("name", EXPECTED)
def test_mail_is_read_as_its_sender_meant_it(name):
    kind, letter = (
        EXPECTED[name]["kind"],
        read_letter((CASES / name).read_bytes(), "gm@example.com"),
    )
    reading = contents_of(letter, Pitts(), None, 300).reading
    assert letter.machine == (kind in ("ignore", "bounce"))
    assert letter.bounced == (("bob@example.org",) if kind == "bounce" else ())
    assert [str(order) for order in reading.orders] == (ORDERS if kind == "orders" else [])
    assert not reading.unread


def test_damaged_mail_does_not_raise():
    chance, samples = random.Random(1), [(CASES / name).read_bytes() for name in EXPECTED]
    senders = set()
    for _ in range(1500):
        raw = bytearray(chance.choice(samples))
        for _ in range(chance.randrange(1, 12)):
            at = chance.randrange(len(raw))
            raw[at : at + chance.randrange(4)] = chance.choice(
                [b"\xff", b"=?", b"\n", b"<", b'"', b"\0", b";", b""]
            )
        senders.add(read_letter(bytes(raw)).sender)
    assert {"", "ann@example.org"} <= senders


@pytest.mark.parametrize(
    "header",
    [
        "Ann <ANN@Example.org>",
        "Smith, Ann <ann@example.org>",
        '"<bob@example.org>" <ann@example.org>',
        "ann@example.org (Ann)",
    ],
)
def test_the_sender_is_the_address_and_not_the_name(header):
    assert read_letter(f"From: {header}\n\nsearch".encode()).sender == "ann@example.org"


def test_an_allys_order_above_an_unmarked_quote_is_kept():
    body = "goblin: follow\n\nDe : GM <gm@example.com>\n"
    body += "Envoyé : lundi 2 mars 2026 09:00\nÀ : Ann\nObjet : x\n\nhide"
    assert read_letter(f"From: ann@example.org\n\n{body}".encode()).lines == ("goblin: follow",)
