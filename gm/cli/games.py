"""Commands about one game."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gm.cli import shared
from gm.cli.shared import Json, Name, Player, Turn, open_office, print_json, say

if TYPE_CHECKING:
    from gm.host.desk import PlayerStatus, Status
    from gm.host.office import Office

_QUEUED = "`gm serve` or `gm tick` sends it."


def new(
    context: typer.Context,
    name: Name,
    game: shared.Kind = "pitts",
    player: Annotated[
        list[str] | None, typer.Option(metavar='"NAME <ADDRESS>"', help="A player. Repeatable.")
    ] = None,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A bot. Repeatable.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="Fix the dice. Players are told it is a test.")
    ] = None,
    schedule: Annotated[
        str | None, typer.Option(help="3d, or 'mon,thu 20:00 Europe/Berlin'.")
    ] = None,
    delay: Annotated[
        str | None, typer.Option(help="The wait once all are ready, such as 15m.")
    ] = None,
    preset: shared.Preset = None,
    rules: shared.Rules = None,
    maps: shared.Maps = None,
    generate: shared.Generate = False,
) -> None:
    """Start a game at once, and queue its first mail."""
    from gm.host import desk
    from gm.host.founding import Entrant, found_game

    entrants = [*map(Entrant.player, player or []), *map(Entrant.bot, bot or [])]
    setup = shared.setup_from(preset, rules, maps, generate)
    with open_office(context) as office:
        found_game(
            office, name, game, entrants, seed=seed, schedule=schedule, delay=delay, setup=setup
        )
        say(_headline(office, desk.status(office, name)))
    say(f"The first mail is queued; {_QUEUED}")


def status(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Else every game.")] = None,
    json: Json = False,
) -> None:
    """The open turn, its deadline, and who has sent orders. Shows no secret."""
    from rich.table import Table

    from gm.host import desk

    with open_office(context) as office:
        games = [
            desk.status(office, each) for each in ([name] if name else desk.game_names(office))
        ]
        if json:
            print_json(asdict(games[0]) if name else [asdict(game) for game in games])
            return
        for game in games:
            say(_headline(office, game))
            table = Table("Player", "Address", "Orders")
            for player in game.players:
                address = (player.address or "bot") + (" (bouncing)" if player.bouncing else "")
                table.add_row(player.name, address, "" if game.finished else _standing(player))
            shared.console().print(table)
            if game.unsent:
                say(f"Mail waiting to go out: {game.unsent}. {_QUEUED}")
    if not games:
        say("There is no game yet; start one with `gm new`.")


def _standing(player: "PlayerStatus") -> str:
    if not player.has_orders:
        return "none yet" if player.address else ""
    return "ready" if player.ready else "on file, not ready"


def _headline(office: "Office", game: "Status") -> str:
    from gm.host.schedule import spell_time

    if game.deadline is None:
        result = f"{' and '.join(game.winners)} won" if game.winners else "a draw"
        return f"{game.name} ended with turn {game.turn}: {result}."
    line = f"{game.name}: turn {game.turn} is due {spell_time(game.deadline, office.config.zone)}."
    if game.paused:
        return f"{line} It is paused: {game.paused}."
    if game.early_run and game.early_run < game.deadline:
        return f"{line} All are ready, so it runs {spell_time(game.early_run, office.config.zone)}."
    return line


def orders(context: typer.Context, name: Name, player: Player, json: Json = False) -> None:
    """The orders that a player has on file for the open turn."""
    from gm.host import desk

    with open_office(context) as office:
        sheet = desk.orders_on_file(office, name, player)
    if json:
        print_json(sheet)
    elif sheet["orders"]:
        ready = "ready" if sheet["ready"] else "not ready"
        say(f"{sheet['player']}, turn {sheet['turn']}, {ready}. Points used: {sheet['points']}.")
        say("\n".join(f"{number:>3}. {order}" for number, order in enumerate(sheet["orders"], 1)))
    else:
        say(f"{sheet['player']} has no orders on file for turn {sheet['turn']}.")


def view(
    context: typer.Context,
    name: Name,
    player: Player,
    json: Json = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Save his maps here too.")] = None,
) -> None:
    """All that one player knows: his report, or the same as JSON."""
    from gm.host import desk

    with open_office(context) as office:
        if json:
            print_json(desk.view_as_json(office, name, player))
        page = desk.view_as_report(office, name, player) if out or not json else None
    if page and not json:
        say(page.text)
    if page and out:
        out.mkdir(parents=True, exist_ok=True)
        for picture, png in page.pictures.items():
            (out / picture).write_bytes(png)
            say(f"Wrote {out / picture}", stderr=True)


def deadline(
    context: typer.Context,
    name: Name,
    turn: Turn,
    at: Annotated[str, typer.Option(metavar="TIME", help="ISO 8601: 2030-01-31T20:00+01:00.")],
) -> None:
    """Set the open turn's deadline, and queue a notice to every player."""
    from gm.host import desk

    with open_office(context) as office:
        say(f"{name}: turn {turn} is now due {desk.set_deadline(office, name, turn, at)}.")


def resolve(context: typer.Context, name: Name, turn: Turn) -> None:
    """Run a turn now, with the orders on file, and queue its mail."""
    from gm.host import desk

    with open_office(context) as office:
        if desk.resolve(office, name, turn):
            say(f"Ran turn {turn}. Its mail is queued; {_QUEUED}")
        else:
            say(f"Turn {turn} has already run. Nothing was changed.")
        say(_headline(office, desk.status(office, name)))
