"""Why a player is asked about a clause."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Cause(StrEnum):
    """Each has a sentence in templates/pitts/unread.jinja."""

    UNKNOWN_ORDER = auto()
    UNKNOWN_SPELL = auto()
    UNKNOWN_NAME = auto()
    UNKNOWN_THING = auto()
    NOT_A_STEP = auto()
    NO_EAST_OR_WEST = auto()
    NEEDS_STEP = auto()
    NEEDS_DIRECTION = auto()
    NEEDS_THING = auto()
    NEEDS_ALLY = auto()
    NEEDS_SPELL = auto()
    EXTRA_WORDS = auto()
    BAD_COUNT = auto()
    TOO_LONG = auto()
    NOT_MEANT = auto()
    WHOSE_ORDER = auto()
    WHICH_ONE = auto()
    NEEDS_TARGET = auto()
    HOW_MANY = auto()
    CONDITIONAL = auto()
    GOES_THROUGH = auto()
    CONTRADICTS = auto()
    AFTER_QUESTION = auto()
    UNCLEAR_CHANGE = auto()
    MAY_BE_CHANGED = auto()
    SAID_TWICE = auto()
    TWO_READINGS = auto()
    MAY_BE_AN_ORDER = auto()


@dataclass
class NotUnderstood(Exception):
    cause: Cause
    word: str = ""
    readings: tuple[str, ...] = ()
    """What may be meant, likeliest first, in standard spelling but without its subject."""
