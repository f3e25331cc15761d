"""The demo's mail as pages that a browser can show."""

from collections import defaultdict
from collections.abc import Sequence
from email.message import EmailMessage
from pathlib import Path

from gm.reports.pages import Press

MARK = "pitts-gm demo"
"""In the index, so that a folder can be known for an earlier demo."""


class Gallery:
    def __init__(self, press: Press, folder: Path, players: Sequence[str]) -> None:
        self.press, self.folder, self.players = press, folder, players
        self.pages: dict[int, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
        (folder / "pages").mkdir(exist_ok=True)

    def add(self, turn: int, player: str, kind: str, message: EmailMessage) -> None:
        stem = f"{turn:02}-{self.players.index(player) + 1}-{kind}"
        body = message.get_body(("html", "plain"))
        page = body.get_content() if body else ""
        if body is None or body.get_content_type() != "text/html":
            page = self.press.html.get_template("demo/typed.jinja").render(
                message=message, text=page
            )
        for part in message.walk():
            if part["Content-ID"]:
                name = f"{stem}-{part.get_filename()}"
                (self.folder / "pages" / name).write_bytes(part.get_content())
                page = page.replace(f"cid:{part['Content-ID'].strip('<>')}", name)
        (self.folder / "pages" / f"{stem}.html").write_text(page, encoding="utf-8")
        self.pages[turn][player][kind] = f"pages/{stem}.html"

    def write_index(self, winners: Sequence[str] = (), turns: int = 0) -> None:
        template = self.press.html.get_template("demo/index.jinja")
        page = template.render(
            mark=MARK, pages=self.pages, players=self.players, winners=winners, turns=turns
        )
        (self.folder / "index.html").write_text(page, encoding="utf-8")
