"""Replies that the networks were not taught, and that no rule was written for."""

from collections import Counter

import pytest

from tests.unseen.scoring import UNSEEN, replies_in, verdict_on


@pytest.mark.parametrize("name", ["pitts-plain", "fights", "commands"])
def test_nine_in_ten_are_right_and_no_chat_sets_anything_off(name):
    reader, replies = replies_in(UNSEEN / f"{name}.toml")
    verdicts = [(reply, verdict_on(reader, reply)) for reply in replies]
    counts = Counter(verdict for _, verdict in verdicts)
    assert counts["right"] >= 0.9 * len(replies)
    assert counts["wrong"] <= 0.01 * len(replies)
    assert [reply for reply, verdict in verdicts if "chat" in reply and verdict == "wrong"] == []
