"""Starting a game."""

import re
import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gm.errors import GmError, WrongCall
from gm.host.kinds import kind_named
from gm.host.office import Office
from gm.host.schedule import parse_duration, parse_schedule
from gm.host.table import Table
from gm.host.turns import open_turn
from gm.mail.addresses import clean_address
from gm.mail.machines import is_machine_address
from gm.rules.dice import SeededDice
from gm.rules.game import Setup
from gm.store.tables import GameRow, SeatRow

LONGEST_NAME = 40
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Co", "Zl", "Zp")


@dataclass(frozen=True)
class Entrant:
    name: str
    address: str | None = None
    """None for a bot."""

    @classmethod
    def player(cls, text: str) -> "Entrant":
        """From `Ann <ann@example.org>`, or from an address alone."""
        match = re.fullmatch(r"(.*)<([^<>]*)>\s*", text, re.DOTALL)
        try:
            address = clean_address(match[2] if match else text)
        except ValueError:
            raise WrongCall(
                f'--player: {text!r} has no mail address; write "Ann <ann@example.org>"'
            ) from None
        name = re.sub(r'^"(.*)"$', r"\1", match[1].strip()) if match else ""
        return cls(_clean_name(name or address.partition("@")[0].capitalize()), address)

    @classmethod
    def bot(cls, name: str) -> "Entrant":
        return cls(_clean_name(name))


def _clean_name(typed: str) -> str:
    if any(unicodedata.category(mark) in _UNPRINTABLE for mark in typed):
        raise WrongCall(
            f"{typed!r} has a line break or an invisible character; type the name again"
        )
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not 0 < len(name) <= LONGEST_NAME:
        raise WrongCall(f"{typed!r} will not do as a name; use 1 to {LONGEST_NAME} characters")
    return name


def found_game(
    office: Office,
    name: str,
    kind: str,
    entrants: Sequence[Entrant],
    *,
    seed: int | None = None,
    schedule: str | None = None,
    delay: str | None = None,
    setup: Setup | None = None,
) -> None:
    """Start a game at once, and queue its first mail. `setup` gives all but the seats."""
    config = office.config
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}", name):
        raise WrongCall(
            f"{name!r} will not do as a game's name; use up to 32 letters, digits, - and _"
        )
    _check_entrants(office, entrants)
    try:
        timing = parse_schedule(schedule or config.games.schedule, config.zone)
        wait = parse_duration(delay or config.games.delay)
    except ValueError as error:
        raise WrongCall(str(error)) from None
    dice = SeededDice(secrets.token_bytes(32)) if seed is None else SeededDice.from_number(seed)
    seats = tuple(entrant.name for entrant in entrants)
    state = kind_named(kind).rules.start(replace(setup or Setup(), seats=seats), dice)
    game = GameRow(
        key=name.lower(),
        name=name,
        kind=kind,
        seed=dice.seed,
        chosen_seed=seed is not None,
        schedule=str(timing),
        delay_seconds=int(wait.total_seconds()),
        least_seconds=int(parse_duration(config.games.least_time).total_seconds()),
        created_at=office.now(),
    )
    with office.database.writing() as session:
        if session.get(GameRow, game.key):
            raise GmError(f"there is a game {name!r} already; choose another name")
        session.add(game)
        session.flush()
        session.add_all(
            SeatRow(game=game.key, name=entrant.name, number=number, address=entrant.address)
            for number, entrant in enumerate(entrants, 1)
        )
        open_turn(Table(office, session, game), state)


def _check_entrants(office: Office, entrants: Sequence[Entrant]) -> None:
    names = [unicodedata.normalize("NFKC", entrant.name).casefold() for entrant in entrants]
    addresses = [entrant.address for entrant in entrants if entrant.address]
    for given, noun in ((names, "name"), (addresses, "address")):
        if twice := next((each for each in given if given.count(each) > 1), None):
            raise WrongCall(f"two players have the {noun} {twice}; give each his own")
    if robot := next(filter(is_machine_address, addresses), None):
        raise WrongCall(f"mail from {robot} would be ignored as a robot's; use another address")
    config = office.config
    if config.address in addresses and not (config.imap and config.imap.shared):
        raise WrongCall(
            f"{config.address} is the game's own address; to play from it, set imap.shared = true"
        )
