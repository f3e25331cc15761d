"""A pit in characters, for the text part. A row takes two lines: odd columns, then even."""

from gm.reports.pitts.picture import badge
from gm.rules.pitts.board import Terrain
from gm.rules.pitts.hexes import Hex
from gm.rules.pitts.tables import CROWN, LORD
from gm.rules.pitts.things import HazardKind
from gm.rules.pitts.view import View

_HAZARDS = {
    HazardKind.FIRE: "^^",
    HazardKind.BRAMBLES: "&&",
    HazardKind.SPIKES: "!!",
    HazardKind.SWARM: "%%",
}


def text_map(view: View, number: int) -> str:
    pit = view.charts[number].pit
    marks = {hazard.at: _HAZARDS[hazard.kind] for hazard in view.hazards}
    marks |= {at: "C" if CROWN in kinds else "$" for at, kinds in view.things.items()}
    marks |= {enemy.at: enemy.label for enemy in view.enemies}
    marks |= {own.at: "@" if own.kind == LORD else badge(view, own) for own in view.figures}
    columns = range(1, len(pit.rows[0]) + 1)

    def cell(column: int, row: int) -> str:
        place = Hex(number, column, row)
        terrain = pit.terrain(place)
        return marks.get(place) or terrain * (2 if terrain in (Terrain.ROCK, Terrain.CHASM) else 1)

    lines = ["   " + "".join(f"{column:02} " for column in columns)]
    for row in range(1, len(pit.rows) + 1):
        lines.append(f"{row:02} " + "".join(f"{cell(column, row):6}" for column in columns[::2]))
        lines.append(" " * 6 + "".join(f"{cell(column, row):6}" for column in columns[1::2]))
    return "\n".join(line.rstrip() for line in lines)
