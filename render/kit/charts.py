"""Pictures that any game can have: an event's standings, and how a game went."""

from collections.abc import Sequence
from math import ceil, cos, pi, sin
from typing import NamedTuple

from PIL import Image

from locales import decimal
from render.kit.cache import cached
from render.kit.canvas import WIDTH, Canvas
from render.kit.figures import signed
from render.kit.palette import ALARM, AMBER, CREAM, FADED_INK, GRASS, HONEY, INK, LEAF, PAPER, SAND
from render.kit.sprites import crown, disc, plate, rasterise

MOST_PLACES = 7
_STEPS = ((540, 250, HONEY), (210, 190, "#dfe3e8"), (870, 140, "#e2a36b"))
"""Of the podium: each one's middle, height and metal."""
_FLOOR, _ROW = 690, 92
_LEFT, _RIGHT, _TOP, _FOOT = 150, 1030, 150, 640
_SIGN = 72


class Placed(NamedTuple):
    """An entrant, whom the message names beside their rank."""

    rank: int
    points: float
    is_champion: bool


def podium(title: str, subtitle: str, places: Sequence[Placed]) -> Image.Image:
    rest = places[len(_STEPS) : MOST_PLACES]
    canvas = Canvas.blank(_FLOOR + 30 + _ROW * len(rest), GRASS)
    canvas.put(comb(), 0, 0, "corner")
    canvas.title(title, WIDTH / 2, 74, 92)
    canvas.write(subtitle, WIDTH / 2, 158, 50, within=WIDTH - 80)
    for placed, (x, *_step) in zip(places, _STEPS, strict=False):
        _x, height, metal = _STEPS[placed.rank - 1]  # Those who are level stand equally high.
        top = _FLOOR - height
        canvas.put(plate(316, height, metal, radius=14, edge_width=6), x - 158, top, "corner")
        canvas.write(decimal(placed.points), x, top + height / 2, 92, within=280)
        _rank(canvas, placed.rank, x, top - 80, 184)
        if placed.is_champion:
            canvas.put(crown(110), x, top - 192)
    most = max([1.0, *(placed.points for placed in places)])
    for row, placed in enumerate(rest):
        y = _FLOOR + 16 + (row + 0.5) * _ROW
        canvas.put(plate(1040, _ROW - 10, PAPER, edge_width=4), WIDTH / 2, y)
        _rank(canvas, placed.rank, 90, y, 80)
        bar = 20 + round(68 * placed.points / most) * 10
        canvas.put(plate(bar, 40, HONEY, radius=10, edge_width=3), 160, y, "left")
        canvas.write(decimal(placed.points), 1036, y, 56, anchor="right", within=150)
    return canvas.image


def course(
    title: str, leads: Sequence[float], slips: Sequence[int], best: int | None
) -> Image.Image:
    """A player's lead at each of their decisions, and at the end. `slips` and `best` index it."""
    reach = max(2, ceil(max(map(abs, leads))))
    step, middle = (_RIGHT - _LEFT) / max(1, len(leads) - 1), (_TOP + _FOOT) / 2
    points = [
        (_LEFT + index * step, middle - lead / reach * (middle - _TOP))
        for index, lead in enumerate(leads)
    ]
    line = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    area = f'<polygon points="{_LEFT},{middle} {line} {points[-1][0]:.0f},{middle}"'
    canvas = Canvas.blank(724, CREAM)
    canvas.put(plate(1040, 620, PAPER, edge_width=4), WIDTH / 2, middle)
    drawing = rasterise(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="724">'
        f'<clipPath id="up"><rect width="{WIDTH}" height="{middle}"/></clipPath>'
        f'{area} fill="#f5b3a6"/>{area} fill="{GRASS}" clip-path="url(#up)"/>'
        f'<path d="M{_LEFT} {middle}H{_RIGHT}" stroke="{FADED_INK}" stroke-width="4"/>'
        f'<polyline points="{line}" fill="none" stroke="{INK}" stroke-width="9" '
        'stroke-linejoin="round" stroke-linecap="round"/></svg>'
    )
    canvas.put(drawing, 0, 0, "corner")
    for value, y in ((reach, _TOP), (0, middle), (-reach, _FOOT)):
        canvas.write(signed(value), _LEFT - 22, y, 44, anchor="right", within=100)
    canvas.write(title, WIDTH / 2, 46, 50, within=1020)
    signs = [(str(number), ALARM, _SIGN // 2, index) for number, index in enumerate(slips, 1)]
    signs += [] if best is None else [("!", LEAF, 14, best)]
    places = apart([points[index] for *_look, index in signs])
    for (*_look, index), (x, y) in zip(signs, places, strict=True):
        if stem := round(abs(y - points[index][1])):
            canvas.put(plate(8, stem, FADED_INK, radius=2), x, (y + points[index][1]) / 2)
            canvas.put(disc(22, INK), *points[index])
    for (text, colour, radius, _index), place in zip(signs, places, strict=True):
        canvas.put(plate(_SIGN, _SIGN, colour, radius=radius, edge=PAPER, edge_width=5), *place)
        canvas.write(text, *place, 54, colour=PAPER)
    return canvas.image


def apart(points: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    """Where signs go: each on its point, or else as near above or below it as is free."""
    places: list[tuple[float, float]] = []
    for x, y in points:
        heights = sorted(range(_TOP - 20, _FOOT + 30), key=lambda height: abs(height - y))
        near = [other_y for other_x, other_y in places if abs(other_x - x) < _SIGN]
        free = (h for h in (y, *heights) if all(abs(h - other) >= _SIGN for other in near))
        places.append((x, next(free)))
    return places


def _rank(canvas: Canvas, rank: int, x: float, y: float, width: int) -> None:
    canvas.put(_cell(width), x, y)
    canvas.write(f"{rank}.", x, y, round(width * 0.54), within=width * 0.76)


def hexagon(x: float, y: float, radius: float) -> str:
    corners = ((x + radius * cos(n * pi / 3), y + radius * sin(n * pi / 3)) for n in range(6))
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)


@cached
def _cell(width: int) -> Image.Image:
    return rasterise(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 88">'
        f'<polygon points="{hexagon(50, 44, 47)}" fill="{PAPER}" stroke="{AMBER}" '
        'stroke-width="6" stroke-linejoin="round"/></svg>',
        width,
    )


@cached
def comb() -> Image.Image:
    cells = "".join(
        f'<polygon points="{hexagon(column * 135, (row + column % 2 / 2) * 156, 90)}"/>'
        for column in range(9)
        for row in range(6)
    )
    return rasterise(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{_FLOOR - 10}">'
        f'<g fill="{CREAM}" stroke="{SAND}" stroke-width="4">{cells}</g></svg>'
    )
