"""How well and how fast replies are read: `python -m benchmarks.reading [FILE.toml ...] [-v]`."""

import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from tests.rules.pitts.scoring import read_as_mail, sort_of
from tests.unseen.scoring import UNSEEN, replies_in, verdict_on


def milliseconds(text: str) -> float:
    start = time.process_time()
    read_as_mail(text)
    return 1000 * (time.process_time() - start)


def score(file: Path, lists_misses: bool) -> None:
    (reader, replies), counts = replies_in(file), Counter[tuple[str, str]]()
    for reply in replies:
        counts[sort_of(reply), found := verdict_on(reader, reply)] += 1
        if lists_misses and found != "right":
            print(found, reply)
    totals = Counter(map(sort_of, replies))
    meant = ", ".join(f"{counts['means', each]} {each}" for each in ("right", "asked", "wrong"))
    print(
        f"{file.stem}: of {totals['means']} with a meaning, {meant};",
        f"acted on {counts['asks', 'wrong']} of {totals['asks']} unclear,",
        f"and {counts['chat', 'wrong']} of {totals['chat']} chat",
    )


def main() -> None:
    files = [Path(each) for each in sys.argv[1:] if each != "-v"] or sorted(UNSEEN.glob("*.toml"))
    print(f"the first mail, which loads the tables and networks: {milliseconds('go nroth'):.0f} ms")
    texts = [reply["text"] for reply in replies_in(UNSEEN / "pitts-plain.toml")[1]]
    cuts = statistics.quantiles(map(milliseconds, texts), n=100)
    print(f"a mail: median {cuts[49]:.1f} ms, 90% within {cuts[89]:.1f}, 99% within {cuts[98]:.1f}")
    for name, line in (("an order in standard spelling", "move 0304"), ("a command", "status")):
        print(f"{name}: {statistics.median(milliseconds(line) for _ in range(99)):.2f} ms")
    lines = [line for text in texts for line in text.splitlines() if line.strip()]
    for count in (12, 25, 50, 100, 180):
        print(f"{count} lines: {milliseconds(chr(10).join(lines[:count])):.0f} ms")
    for file in files:
        score(file, "-v" in sys.argv)


if __name__ == "__main__":
    main()
