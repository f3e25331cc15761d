"""One line of a mail, and what has been made of it."""

from dataclasses import dataclass, field

from gm.engine.sentences.terms import Term
from gm.games.pitts.rules.reading.layout import Entry


@dataclass
class Line:
    entry: Entry
    is_last: bool = False
    terms: list[Term] = field(default_factory=list)
    """Empty if it is in standard spelling."""
    has_bearing: bool = False
    is_signature: bool = False
    heads: str | None = None
    """The ally, or "" for the Lord, if the line is only a name, such as `goblin1:`."""

    @property
    def is_blank(self) -> bool:
        return not self.has_bearing and (
            self.heads is not None or not any(map(str.isalnum, self.entry.text))
        )
