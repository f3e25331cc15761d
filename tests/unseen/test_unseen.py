"""Files of untaught replies that meet the aims, and must go on doing so. Not all of them do."""

from collections import Counter

import pytest

from tests.unseen.scoring import UNSEEN, replies_in, verdict_on


@pytest.mark.parametrize("name", ["pitts-2", "pitts-5", "fights-2", "commands-3"])
def test_nine_in_ten_are_right_and_no_chat_sets_anything_off(name):
    reader, replies = replies_in(UNSEEN / f"{name}.toml")
    verdicts = [(reply, verdict_on(reader, reply)) for reply in replies]
    counts = Counter(verdict for reply, verdict in verdicts if "means" in reply)
    assert counts["right"] >= 0.9 * counts.total()
    assert counts["wrong"] <= 0.01 * counts.total()
    assert [reply for reply, verdict in verdicts if "chat" in reply and verdict == "wrong"] == []
