"""One pit, as one player knows it, as a PNG."""

import io
from dataclasses import dataclass
from math import ceil

from PIL import Image

from gm.reports.lettering import fitted, font, write
from gm.reports.pages import Press
from gm.reports.pitts import tiles
from gm.reports.pitts.tiles import CHALK, HEIGHT, INK, NIGHT, WIDTH, Light
from gm.rules.pitts.board import Pit, Terrain
from gm.rules.pitts.events import Happened
from gm.rules.pitts.hexes import DIRECTIONS, Direction, Hex
from gm.rules.pitts.mapfile import Design
from gm.rules.pitts.regions import Region, hexes_of
from gm.rules.pitts.tables import CROWN, LORD
from gm.rules.pitts.view import Enemy, Health, Own, View

_MARGIN, _HEADING, _LEGEND_ROW = 10, 92, 50
_PITCH = WIDTH * 3 // 4
_NARROWEST = 720
_QUARTERS = {Health.UNHURT: 4, Health.WOUNDED: 2, Health.NEAR_DEATH: 1}
_DIM = (190, 186, 200)


@dataclass(frozen=True)
class Captions:
    """The words on a map, from templates/pitts/map.jinja."""

    words: dict[str, str]

    @classmethod
    def of(cls, press: Press) -> "Captions":
        return cls(vars(press.text.get_template("pitts/map.jinja").module)["words"])


class Sheet:
    """A map being drawn."""

    def __init__(self, pit: Pit, in_sight: Region) -> None:
        self.pit, self.in_sight = pit, in_sight
        across = _PITCH * len(pit.rows[0]) + WIDTH - _PITCH
        self.width = max(_NARROWEST, across + 2 * _MARGIN)
        self.left = (self.width - across) // 2
        self.height = _HEADING + HEIGHT * len(pit.rows) + HEIGHT // 2 + _MARGIN
        self.image = Image.new("RGB", (self.width, self.height), NIGHT)
        self.legend: dict[str, Image.Image] = {}

    def centre(self, place: Hex) -> tuple[int, int]:
        lower = HEIGHT // 2 if place.column % 2 == 0 else 0
        return (
            self.left + WIDTH // 2 + _PITCH * (place.column - 1),
            _HEADING + HEIGHT // 2 + HEIGHT * (place.row - 1) + lower,
        )

    def put(self, place: Hex, tile: Image.Image, meaning: str | None = None) -> None:
        x, y = self.centre(place)
        self.image.paste(tile, (x - WIDTH // 2, y - HEIGHT // 2), tile)
        if meaning:
            self.legend.setdefault(meaning, tile)

    def label(self, place: Hex, text: str, drop: int = 7) -> None:
        x, y = self.centre(place)
        write(self.image, (x, y + drop), text, fitted(text, 18, 31), CHALK)

    def figure(self, figure: Own | Enemy, label: str, quarters: int) -> None:
        mine, lord = isinstance(figure, Own), figure.kind == LORD
        self.put(figure.at, tiles.figure(mine, lord, figure.facing, figure.flying, quarters))
        meaning = ("you" if lord else "ally") if mine else ("rival" if lord else "enemy")
        self.legend[meaning] = tiles.figure(mine, lord, Direction.NE, False, 4)
        self.label(figure.at, label)

    def terrain(self, ring: int, two_way: bool) -> None:
        for place in hexes_of(self.pit.bounds, self.pit.number):
            terrain = self.pit.terrain(place)
            light = Light.NOW if place.bit & self.in_sight else Light.REMEMBERED
            meaning = light.name if terrain is Terrain.FLOOR else terrain.name
            self.put(place, tiles.ground(terrain, self.pit.look, light), meaning.lower())
            if place.bit & self.pit.doors(two_way):
                self.label(
                    place, f"\u2192{self.pit.beyond(place, ring)[0]}" if ring else terrain, 9
                )

    def numbers(self) -> None:
        """Drawn last, so that nothing covers one."""
        dark = self.pit.bounds & ~self.pit.ground | self.pit.region(Terrain.UNKNOWN)
        for place in hexes_of(self.pit.bounds, self.pit.number):
            x, y = self.centre(place)
            write(self.image, (x, y - 24), place.number, 16, _DIM if place.bit & dark else INK)

    def heading(self, title: str, subtitle: str) -> None:
        room = self.width - 170
        write(self.image, (_MARGIN + 8, 32), title, fitted(title, 32, room), CHALK, "lm")
        write(self.image, (_MARGIN + 8, 67), subtitle, fitted(subtitle, 21, room), _DIM, "lm")
        centre, rose = (self.width - 70, 46), tiles.compass()
        self.image.paste(rose, (centre[0] - WIDTH // 2, centre[1] - HEIGHT // 2), rose)
        for number, way in enumerate(DIRECTIONS):
            x, y = tiles.polar(38 if number % 3 else 29, 60 * number, centre)
            write(self.image, (round(x), round(y)), way.name, 17, CHALK)

    def png(self, captions: Captions) -> bytes:
        """The map, above a legend of just what is on it."""
        entries, x, row = [], _MARGIN, 0
        for meaning, words in captions.words.items():
            if meaning in self.legend:
                needs = 62 + int(font(19).getlength(words))
                x, row = (x, row) if x + needs <= self.width else (_MARGIN, row + 1)
                entries.append((x, self.height + row * _LEGEND_ROW, self.legend[meaning], words))
                x += needs + 8
        whole = Image.new(
            "RGB", (self.width, self.height + (row + 1) * _LEGEND_ROW + _MARGIN), NIGHT
        )
        whole.paste(self.image)
        floor = tiles.ground(Terrain.FLOOR, self.pit.look, Light.NOW)
        for x, y, tile, words in entries:
            small = Image.alpha_composite(floor, tile).resize((48, 42), Image.Resampling.BOX)
            whole.paste(small, (x, y), small)
            write(whole, (x + 54, y + 21), words, 19, CHALK, "lm")
        saved = io.BytesIO()
        whole.quantize(160, Image.Quantize.FASTOCTREE).save(saved, "PNG")
        return saved.getvalue()


def badge(view: View, ally: Own) -> str:
    """`goblin12` as `G12`."""
    return view.rules.initials(ally.kind) + ally.name.removeprefix(ally.kind)


def draw_map(view: View, number: int, captions: Captions) -> bytes:
    chart, rules, words = view.charts[number], view.rules, captions.words
    sheet = Sheet(chart.pit, chart.in_sight)
    sheet.terrain(rules.book.pits, rules.house.two_way_portals)
    for event in view.events:
        walked = (
            event.kind is Happened.STEPPED
            and event.actor
            and event.actor.mine
            and event.actor.kind == LORD
        )
        if (
            walked
            and event.origin
            and event.origin.pit == number
            and chart.pit.terrain(event.origin) is Terrain.FLOOR
        ):
            sheet.put(event.origin, tiles.footprint(), "trail")
    for hazard in view.hazards:
        if hazard.at.pit == number:
            sheet.put(hazard.at, tiles.hazard(hazard.kind), hazard.kind)
    own = [figure for figure in view.figures if figure.at.pit == number]
    enemies = [enemy for enemy in view.enemies if enemy.at.pit == number]
    for figure in own:
        quarters = min(ceil(4 * figure.hit_points / figure.full_hit_points), 4 - figure.injured)
        label = words["you_badge"] if figure.kind == LORD else badge(view, figure)
        sheet.figure(figure, label, quarters)
    for enemy in enemies:
        sheet.figure(enemy, enemy.label, _QUARTERS[enemy.health])
    standing = {figure.at for figure in own} | {enemy.at for enemy in enemies}
    borne = [figure.at for figure in own if figure.crowned] + [
        each.at for each in enemies if CROWN in each.gear
    ]
    for at, kinds in (view.things | dict.fromkeys(borne, (CROWN,))).items():
        if at.pit == number:
            sort = (
                CROWN
                if CROWN in kinds
                else "gear"
                if rules.treasures.keys().isdisjoint(kinds)
                else "treasure"
            )
            sheet.put(at, tiles.thing(sort, aside=at in standing))
            sheet.legend[sort] = tiles.thing(sort, aside=False)
    sheet.numbers()
    subtitle = words["subtitle_over" if view.outcome else "subtitle"].format(
        player=view.seat, turn=view.turn
    )
    sheet.heading(words["title"].format(number=number, name=chart.pit.name), subtitle)
    return sheet.png(captions)


def draw_design(design: Design) -> bytes:
    """A whole pit, for the GM who is making it."""
    sheet = Sheet(design.pit, design.pit.bounds)
    sheet.terrain(ring=0, two_way=True)
    sheet.put(design.crown, tiles.thing(CROWN, aside=False), CROWN)
    sheet.numbers()
    sheet.heading(design.pit.name, "")
    return sheet.png(Captions.of(Press()))
