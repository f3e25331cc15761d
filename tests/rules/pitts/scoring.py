"""Scoring the reader on files of replies, each labelled with what it means."""

import tomllib
from collections import Counter
from pathlib import Path

from gm.host.admin.read_mail import reading_of

REPLIES = Path(__file__).with_name("replies")
HEADERS = """From: ann@example.org
To: gm@example.com
Subject: Re: Turn 3
Content-Type: text/plain; charset=utf-8
"""


def replies_in(path):
    return tomllib.loads(Path(path).read_text("utf-8"))["sheet"]


def read_as_mail(text):
    """Return what `gm read --json` gives for a reply with this body."""
    return reading_of(f"{HEADERS}\n{text}\n".encode(), None)


def acts_by_figure(orders):
    """Return each figure's acts in turn, so that `move N N` equals `move N x2`."""
    acts = {}
    for order in orders:
        figure, _, rest = order.rpartition(": ")
        words = rest.replace("two-handed", "two handed").split()
        times = int(words.pop()[1:]) if words[-1][0] == "x" and words[-1][1:].isdigit() else 1
        once = [("move", step) for step in words[1:]] if words[0] == "move" else [tuple(words)]
        acts.setdefault(figure, []).extend((figure, *act) for act in once * times)
    return acts


def verdict(reply, read):
    """Return "right", "asked" (and nothing unmeant was taken) or "wrong"."""
    acted = read["orders"] or read["commands"]
    if reply.get("chat"):
        return "wrong" if acted else "right"
    if reply.get("asks"):
        return "right" if read["unread"] or not acted else "wrong"
    taken, meant = acts_by_figure(read["orders"]), acts_by_figure(reply["means"])
    if read["commands"]:
        return "wrong"
    if not read["unread"]:
        return "right" if taken == meant else "wrong"
    unmeant = any(Counter(acts) - Counter(meant.get(who, ())) for who, acts in taken.items())
    return "wrong" if unmeant else "asked"


def sort_of(reply):
    return next(sort for sort in ("means", "asks", "chat") if sort in reply)
