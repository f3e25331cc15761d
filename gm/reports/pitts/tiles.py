"""The pieces of a map. Each is drawn once, large, then shrunk for smooth edges and kept."""

import math
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from gm.reports.lettering import Colour
from gm.rules.pitts.board import Terrain
from gm.rules.pitts.hexes import DIRECTIONS, Direction
from gm.rules.pitts.things import HazardKind

WIDTH, HEIGHT = 80, 70
_SCALE = 3

NIGHT: Colour = (18, 16, 22)
INK: Colour = (28, 22, 26)
CHALK: Colour = (244, 240, 232)
GOLD: Colour = (255, 205, 50)
FRIEND: Colour = (24, 88, 190)
FOE: Colour = (190, 24, 36)
_FLOORS: dict[str, Colour] = {
    "ember": (238, 190, 146),
    "bone": (230, 220, 194),
    "moss": (190, 210, 156),
    "frost": (192, 220, 234),
    "brass": (232, 206, 130),
    "violet": (210, 190, 230),
}

Point = tuple[float, float]
_HEXAGON: list[Point] = [(40, 0), (20, 35), (-20, 35), (-40, 0), (-20, -35), (20, -35)]


class Light(Enum):
    NOW = auto()
    REMEMBERED = auto()


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def polar(radius: float, degrees: float, centre: Point = (0, 0)) -> Point:
    """Clockwise from north."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


class Pen:
    """Draws on a tile, in pixels from its centre."""

    def __init__(self) -> None:
        self.image = Image.new("RGBA", (WIDTH * _SCALE, HEIGHT * _SCALE))
        self.draw = ImageDraw.Draw(self.image)

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        return [((x + WIDTH / 2) * _SCALE, (y + HEIGHT / 2) * _SCALE) for x, y in points]

    def shape(
        self, points: list[Point], fill: Colour, edge: Colour | None = None, width: float = 1.5
    ) -> None:
        self.draw.polygon(self._scaled(points), fill)
        if edge:
            self.line([*points, *points[:2]], edge, width)

    def line(self, points: list[Point], colour: Colour, width: float) -> None:
        self.draw.line(self._scaled(points), colour, round(width * _SCALE), "curve")

    def disc(
        self,
        centre: Point,
        radius: float,
        fill: Colour | None,
        edge: Colour | None = None,
        width: float = 1.5,
    ) -> None:
        x, y = centre
        box = self._scaled([(x - radius, y - radius), (x + radius, y + radius)])
        self.draw.ellipse(box, fill, edge, round(width * _SCALE))

    def tile(self) -> Image.Image:
        return self.image.reduce(_SCALE)


@cache
def ground(terrain: Terrain, look: str, light: Light) -> Image.Image:
    pen, floor = Pen(), _FLOORS[look]

    def lit(colour: Colour) -> Colour:
        return colour if light is Light.NOW else mix(colour, (92, 92, 100), 0.5)

    if terrain is Terrain.UNKNOWN:
        pen.shape(_HEXAGON, NIGHT, (66, 62, 78), 1.4)
    elif terrain is Terrain.CHASM:
        pen.shape(_HEXAGON, (14, 22, 58) if light is Light.NOW else (26, 30, 48), NIGHT)
        for top in (-4, 7, 18):
            wave: list[Point] = [(x, top + 2.5 * math.sin(x / 3.5)) for x in range(-21, 22)]
            pen.line(wave, lit((70, 100, 190)), 1.6)
    elif terrain is Terrain.ROCK:
        stone = mix(floor, (40, 32, 34), 0.78 if light is Light.NOW else 0.86)
        pen.shape(_HEXAGON, stone, NIGHT)
        pen.shape(
            [(-27, 14), (-13, -9), (-3, 3), (8, -12), (28, 14), (15, 28), (-15, 28)],
            mix(stone, CHALK, 0.2),
        )
        pen.shape([(-13, -9), (-3, 3), (-5, 28), (-15, 28), (-11, 10)], mix(stone, CHALK, 0.08))
        pen.shape([(8, -12), (28, 14), (15, 28), (9, 8)], mix(stone, CHALK, 0.08))
    else:
        pen.shape(_HEXAGON, lit(floor), mix(lit(floor), INK, 0.55))
        if light is Light.REMEMBERED:
            for x, y in ((-22, 2), (0, 2), (22, 2), (-11, 13), (11, 13), (0, 24)):
                pen.disc((x, y), 1.4, mix(lit(floor), INK, 0.4))
        if terrain is Terrain.PENTAGRAM:
            pen.disc((0, 9), 22, None, (150, 20, 30), 2)
            pen.line([polar(21, 144 * point, (0, 9)) for point in range(7)], (150, 20, 30), 2)
        elif terrain in (Terrain.TO, Terrain.FROM):
            glow = (150, 60, 230) if terrain is Terrain.TO else (0, 160, 160)
            pen.disc((0, 9), 23, glow, INK)
            pen.disc((0, 9), 18, mix(glow, NIGHT, 0.7), mix(glow, CHALK, 0.6))
    return pen.tile()


@cache
def hazard(kind: HazardKind) -> Image.Image:
    pen = Pen()
    if kind is HazardKind.FIRE:
        flame: list[Point] = [
            (-24, 16),
            (-21, -4),
            (-12, 6),
            (-3, -14),
            (7, 4),
            (19, -8),
            (25, 16),
            (15, 30),
            (-15, 30),
        ]
        pen.shape(flame, (236, 84, 16), (120, 24, 0))
        pen.shape([(x * 0.5, y * 0.55 + 13) for x, y in flame], GOLD)
    elif kind is HazardKind.BRAMBLES:
        for centre in ((-16, 6), (16, 6), (0, 18), (0, 0)):
            pen.disc(centre, 11, None, (24, 84, 30), 3)
            for angle in range(20, 380, 60):
                pen.line(
                    [polar(10, angle, centre), polar(15, angle + 10, centre)], (24, 84, 30), 1.8
                )
    elif kind is HazardKind.SPIKES:
        for x, y in ((-23, 16), (0, 14), (23, 16), (-11, 30), (11, 30)):
            pen.shape([(x - 6, y), (x, y - 26), (x + 6, y)], (214, 220, 228), INK)
    else:
        for fly in range(46):
            across, down = polar(4.4 * math.sqrt(fly), 137.5 * fly)
            pen.disc((across, 9 + down * 0.75), 2.3, INK, (180, 200, 60), 0.6)
    return pen.tile()


@cache
def thing(kind: str, aside: bool) -> Image.Image:
    """`crown`, `treasure` or `gear`; small and to one side if a figure stands there too."""
    pen = Pen()

    def placed(points: list[Point]) -> list[Point]:
        return [(x * 0.5 + 27, y * 0.5 - 2) if aside else (x, y + 9) for x, y in points]

    if kind == "crown":
        pen.shape(
            placed([(-17, 14), (-21, -12), (-9, 0), (0, -17), (9, 0), (21, -12), (17, 14)]),
            GOLD,
            INK,
            2,
        )
        pen.shape(placed([(0, 2), (4, 7), (0, 12), (-4, 7)]), FOE)
    elif kind == "treasure":
        pen.shape(
            placed([polar(18 if point % 2 == 0 else 7, 45 * point) for point in range(8)]),
            GOLD,
            INK,
            2,
        )
    else:
        pen.shape(
            placed([(-11, -11), (11, -11), (11, 3), (0, 14), (-11, 3)]), (170, 176, 186), INK, 2
        )
    return pen.tile()


@lru_cache(maxsize=1024)
def figure(mine: bool, lord: bool, facing: Direction, flying: bool, quarters: int) -> Image.Image:
    """Round for a friend and six-sided for a foe, with a point in front and a bar for wounds."""
    pen, centre, colour = Pen(), (0, 7), FRIEND if mine else FOE
    if flying:
        for side in (-1, 1):
            wing: list[Point] = [(14, 2), (33, -9), (36, 4), (29, 6), (28, 14), (14, 14)]
            pen.shape([(side * x, y) for x, y in wing], CHALK, INK)
    if lord:
        for side in (-1, 1):
            pen.shape([(side * 8, -7), (side * 24, -15), (side * 18, 3)], GOLD, INK, 1.2)
    angle = 60 * DIRECTIONS.index(facing)
    reach = {Direction.N: 26, Direction.S: 28}.get(facing, 34)
    pen.shape(
        [polar(reach, angle, centre), polar(16, angle + 36, centre), polar(16, angle - 36, centre)],
        INK,
        CHALK,
        1,
    )
    if mine:
        pen.disc(centre, 18.5, colour, CHALK, 2)
    else:
        pen.shape([polar(19.5, 30 + 60 * corner, centre) for corner in range(6)], colour, INK, 2)
    if quarters < 4:
        pen.shape([(-13, 18), (13, 18), (13, 24), (-13, 24)], INK, INK, 1)
        end = -12 + 6 * quarters
        pen.shape([(-12, 19), (end, 19), (end, 23), (-12, 23)], GOLD)
    return pen.tile()


@cache
def footprint() -> Image.Image:
    pen = Pen()
    pen.disc((0, 9), 5, FRIEND, CHALK, 1.2)
    return pen.tile()


@cache
def compass() -> Image.Image:
    pen = Pen()
    for angle in range(0, 360, 60):
        pen.shape([polar(17, angle), polar(5, angle + 60), polar(5, angle - 60)], CHALK)
    return pen.tile()
