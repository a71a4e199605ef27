"""The board: the autumn leaf's fall at the top, the meadow, and the team's tally at the foot."""

from cmath import rect
from collections.abc import Sequence
from math import degrees, sin, tau

from msgspec.structs import replace
from PIL import Image

from locales import _
from render.honigtoepfchen import pieces, scenery, signboards
from render.honigtoepfchen.labels import LOOKS, difficulty_name
from render.honigtoepfchen.pieces import art
from render.honigtoepfchen.ring import (
    CENTRE,
    PLACES,
    flight_path,
    outer_corner,
    pin_spot,
    standing_room,
)
from render.kit.cache import Drawable, cached
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import AMBER, HONEY, INK, PAPER, SKY
from render.kit.sprites import clear, disc, plate, stamp
from rules.contract import Outcome, Seat
from rules.honigtoepfchen.components import BEES, LEAVES, Bee
from rules.honigtoepfchen.model import HIVE, RING, View

_FLOWER = 166
_BEE = 92
_LEAVES_SHOWN = 2
_NEARLY_DOWN = 2
"""From this height, one leaf can end the game."""


def draw(view: View) -> Image.Image:
    return compose(view, ()).image


def draw_final(view: View, outcome: Outcome) -> Image.Image:
    return compose(replace(view, roll=None), outcome.winners).image


def compose(view: View, winners: Sequence[Seat]) -> Canvas:
    canvas = Canvas.over(scenery.meadow(), game=__package__)
    _fall_track(canvas, view)
    _fallen_leaves(canvas, view)
    perches = dict(zip(BEES, standing_room(view.meadow.bees), strict=True))
    _paths(canvas, view, perches)
    _flowers(canvas, view)
    _centre(canvas, view, winners)
    for bee, perch in perches.items():
        _put(canvas, pieces.bee(bee, _BEE, leftward=perch.imag > CENTRE.imag), perch - 5j)
    _tally(canvas, view, winners)
    return canvas


def _put(canvas: Canvas, sprite: Drawable, point: complex) -> None:
    canvas.put(sprite, point.real, point.imag)


def _fall_track(canvas: Canvas, view: View) -> None:
    def step(height: int) -> complex:
        part = 1 - height / view.track
        return complex(236 + 780 * part, 46 + 62 * part**3 + 6 * sin(2 * tau * part))

    just_fallen = sum(leaf.steps for leaf in view.fallen)
    for height in range(1, view.track + 1):
        if height < view.height:
            _put(canvas, disc(30, PAPER, 3), step(height))
        elif height <= view.height + just_fallen:
            _put(canvas, disc(30, HONEY, 3), step(height))
        else:
            _put(canvas, disc(14, AMBER), step(height))
    _put(canvas, art("ground", 116), step(0) + 14j)
    _put(canvas, art("autumn-leaf", 92), step(view.height) + 4j)
    danger = view.height <= _NEARLY_DOWN and not view.won
    canvas.put(signboards.steps_left(view.height, danger=danger), 8, 200, "left")


def _fallen_leaves(canvas: Canvas, view: View) -> None:
    """The latest leaves since the last move, each beside the seat that turned it over."""
    for index, leaf in enumerate(view.fallen[-_LEAVES_SHOWN:]):
        sign = signboards.fallen_leaf(leaf.seat, leaf.steps)
        canvas.put(sign, WIDTH - 8, 190 + 74 * index, "right")


def _paths(canvas: Canvas, view: View, perches: dict[Bee, complex]) -> None:
    """A spur that ties each bee to its flower, and the trail of the bee that flew last."""
    for place in sorted(set(view.meadow.bees)):
        spurs = [perches[bee] - PLACES[place] for bee in view.meadow.bees_on(place)]
        for paving in ((98, scenery.KERB), (88, scenery.PATH)):
            for spur in spurs:
                _put(canvas, _spur(spur, *paving), PLACES[place] + spur / 2)
    if flight := view.flight:
        perch = perches[flight.bee]
        for point in flight_path(PLACES[(flight.place - flight.roll) % RING], perch):
            _put(canvas, disc(14, LOOKS[flight.bee].colour, 2), point)
        _put(canvas, disc(88, PAPER), perch)


@cached.decal
def _spur(reach: complex, width: int, colour: str) -> Image.Image:
    """A row of discs, whose middle is halfway from the flower to the bee."""
    image = clear((round(abs(reach.real)) + width + 2, round(abs(reach.imag)) + width + 2))
    start, steps = (complex(*image.size) - reach) / 2, round(abs(reach) / 13)
    for step in range(3, steps + 1):
        point = start + reach * step / steps
        stamp(image, disc(width, colour), point.real, point.imag)
    return image


def _flowers(canvas: Canvas, view: View) -> None:
    meadow, roll = view.meadow, view.roll
    # Bees that stand together would land together, so they share a pin.
    swarms = [tuple(meadow.bees_on(place)) for place in sorted(set(meadow.bees))]
    landings = {meadow.landing(swarm[0], roll): swarm for swarm in swarms if roll}
    for place, swarm in landings.items():
        if roll and any(meadow.fills(bee, roll) for bee in swarm):
            _put(canvas, art("sunburst", 216), PLACES[place])
    _put(canvas, art("hive", _FLOWER - 10), PLACES[HIVE] - 2j)
    for place in range(1, RING):
        flower = meadow.wanting(place)
        side = pieces.flower(flower, _FLOWER) if flower else art("honey", _FLOWER - 16)
        _put(canvas, side, PLACES[place])
    for place, swarm in landings.items():
        _put(canvas, pieces.pin(swarm), pin_spot(place))
    for place in range(1, RING):
        _put(canvas, pieces.tag(place), outer_corner(place))
    if view.flight and view.flight.filled:
        for offset, width in ((-52 - 26j, 44), (54 - 6j, 36), (-44 + 40j, 30)):
            _put(canvas, art("sparkle", width), PLACES[view.flight.place] + offset)


def _centre(canvas: Canvas, view: View, winners: Sequence[Seat]) -> None:
    """The die and the leaves, or the result. No bee stands within 140 px of the middle."""
    if winners or not view.height:
        hero, words = ("honey", _("Hooray!")) if winners else ("autumn-leaf", _("Autumn!"))
        _put(canvas, art("burst", 290, rays=PAPER) if winners else disc(270, SKY), CENTRE)
        _put(canvas, art(hero, 200 if winners else 150, rosette="none"), CENTRE - 38j)
        y = CENTRE.imag + 58
        canvas.write(words, CENTRE.real, y, 62, colour=HONEY, halo=INK, within=236)
        return
    for index in range(view.leaves):
        # Odd strides spread the gaps round the wreath as leaves go.
        angle = tau * (index * 7 % LEAVES) / LEAVES
        if view.seats > 1:  # The wreath parts for the roller's sign.
            angle = _parted(angle)
        leaf = pieces.face_down_leaf(42, round(degrees(angle)) + 70)
        _put(canvas, leaf, CENTRE + rect(114, angle))
    if view.roll is not None and view.seats > 1:
        _put(canvas, signboards.roller(view.active, view.roll, 272), CENTRE)
    elif view.roll is not None:
        _put(canvas, pieces.die(view.roll, 132), CENTRE)


def _parted(angle: float) -> float:
    """Squeezes each half of a circle towards its top or bottom."""
    pole = tau / 4 if angle < tau / 2 else tau * 3 / 4
    return pole + (angle - pole + tau / LEAVES / 2) * 0.52


def _tally(canvas: Canvas, view: View, winners: Sequence[Seat]) -> None:
    """In the two corners that the ring leaves free: how the team stands, and the difficulty."""
    low, high = scenery.BAND + 36, scenery.BAND - 36
    canvas.put(signboards.filled(len(view.meadow.honey)), 8, low, "left")
    if winners:
        board = signboards.winners(tuple(winners))
        canvas.put(board, 8, high + 35 - board.height, "corner")
    if view.difficulty:
        canvas.put(plate(280, 56, PAPER, edge_width=3), WIDTH - 8, low + 6, "right")
        canvas.write(difficulty_name(view.difficulty), WIDTH - 148, low + 6, 40, within=260)
