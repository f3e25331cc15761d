"""How well commands are read: `python -m tests.host.command_scoring FILE... [-v]`.

A file has `[[command]]` tables, each with a `text` and one of `means`, `asks` and `chat`.
`may_ask` marks a meant one for which the tests accept a question.
"""

import re
import sys
import tomllib
from collections import Counter
from datetime import date
from pathlib import Path

from gm.host.admin.read_mail import reading_of
from gm.host.core.dates import days_meant

HEADERS = """From: ann@example.org
To: gm@example.com
Subject: Re: [g] Turn 3
In-Reply-To: <report@example.com>
Content-Type: text/plain; charset=utf-8
"""


def cases_in(path):
    return tomllib.loads(Path(path).read_text(encoding="utf-8"))["command"]


def read(text):
    return reading_of(f"{HEADERS}\n{text}\n".encode(), None)


def meaning(command):
    """Return one form for the spellings that the manual gives as the same."""
    command = command.lower().replace("say:", "say")
    if command.startswith("away "):
        day = command.removeprefix("away ").removeprefix("until ")
        return str(days_meant(day, date(2030, 3, 4)) or command)
    if command.startswith("timezone "):
        return "timezone " + command.removeprefix("timezone ").rpartition("/")[2].replace("_", " ")
    return command.replace(",", "") if command.startswith("challenge ") else command


def meanings(commands):
    """Return how often each is given. `remove 2, 5` is two, and so is `search x2`."""
    return Counter(each for command in map(meaning, commands) for each in _singly(command))


def _singly(command):
    if command.startswith("remove "):
        return [f"remove {number}" for number in re.findall("[0-9]+", command)]
    counted = re.fullmatch("(.*) x([0-9]+)", command)
    return [counted[1]] * int(counted[2]) if counted else [command]


def verdict(case, got):
    taken = meanings(got["commands"] + got["orders"])
    if case.get("chat"):
        return "chat fired" if taken else "chat asked" if got["unread"] else "chat quiet"
    if case.get("asks"):
        return "doubt acted on" if taken else "doubt left alone"
    meant = meanings(case["means"])
    if got["orders"]:  # those make him ready, and bring him back
        taken, meant = (each - Counter(["ready", "back"]) for each in (taken, meant))
    if taken == meant and not got["unread"]:
        return "right"
    return "asked" if got["unread"] and taken <= meant else "wrong"


def main(*arguments):
    for path in (each for each in arguments if each != "-v"):
        counts = Counter()
        for case in cases_in(path):
            counts[found := verdict(case, got := read(case["text"]))] += 1
            if "-v" in arguments and found not in ("right", "chat quiet"):
                taken = got["commands"] + got["orders"]
                print(f"{found}: {case['text']!r} {case.get('means')} -> {taken} {got['unread']}")
        print(f"{path}:", ", ".join(f"{count} {name}" for name, count in sorted(counts.items())))


if __name__ == "__main__":
    main(*sys.argv[1:])
