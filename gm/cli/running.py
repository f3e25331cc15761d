"""Commands that set up and run the service."""

import logging
import shlex
import signal
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from gm.cli.shared import log_to_terminal, open_office, say


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the games will be kept.")],
    address: Annotated[str | None, typer.Option(help="The address that players write to.")] = None,
) -> None:
    """Write DIR/config.toml. It works as it is, on local folders, with no mail account."""
    from gm.host.config import write_config

    say(f"Wrote {write_config(folder, address)}")
    say("To use a real mailbox, fill in [imap] and [smtp] there. Then:")
    say(f"  cd {shlex.quote(str(folder))}")
    say('  gm new NAME --game pitts --player "Ann <ann@example.org>" --bot Grix')
    say("  gm serve")


def serve(context: typer.Context) -> None:
    """Read mail, answer it and run turns, until stopped."""
    from gm.host.daemon import Daemon

    log_to_terminal(logging.INFO)
    with open_office(context) as office:
        daemon = Daemon(office)

        def stop(number: int, _frame: object) -> None:
            signal.signal(number, signal.SIG_DFL)  # a second signal does not wait for the pass
            daemon.stop()

        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        daemon.run()


def tick(
    context: typer.Context,
    quiet: Annotated[bool, typer.Option("--quiet", help="Print only trouble.")] = False,
) -> None:
    """One pass of the service, for cron: fetch, answer, run what is due, send."""
    from gm.host.desk import game_names
    from gm.host.service import Service

    log_to_terminal(logging.WARNING)
    with open_office(context) as office, closing(Service(office)) as service:
        done = service.tick()
        if not (done.sent or done.courier_trouble or game_names(office)):
            done.courier_trouble = service.try_courier()  # a GM who is setting up wants to know
    troubles = [trouble for trouble in (done.inbox_trouble, done.courier_trouble) if trouble]
    for trouble in troubles:
        say(f"gm: {trouble}", stderr=True)
    if troubles:
        raise typer.Exit(1)
    if not quiet:
        say(f"Mail read: {done.fetched}. Turns run: {done.turns}. Mail sent: {done.sent}.")
