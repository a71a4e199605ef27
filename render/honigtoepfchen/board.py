"""The board: the autumn leaf's fall at the top, the meadow, and the players at the foot."""

from cmath import rect
from itertools import cycle
from math import degrees, sin, tau

from PIL import Image

from render.honigtoepfchen import pieces, scenery
from render.honigtoepfchen.labels import LOOKS
from render.honigtoepfchen.pieces import art, disc
from render.honigtoepfchen.ring import (
    CENTRE,
    PLACES,
    flight_path,
    outer_corner,
    pin_spot,
    standing_room,
)
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import ALARM, AMBER, HONEY, INK, PAPER, SKY
from render.kit.sprites import badge, crown, plate
from rules.honigtoepfchen.components import BEES, LEAVES
from rules.honigtoepfchen.model import HIVE, RING, View

_FLOWER = 176
_BEE = 104
_LEAVES_SHOWN = 3
_NEARLY_DOWN = 2
"""From this height, one leaf can end the game."""


def draw(view: View) -> Image.Image:
    canvas = Canvas(scenery.meadow())
    _fall_track(canvas, view)
    _fallen_leaves(canvas, view)
    _centre(canvas, view)
    _ring(canvas, view)
    _players(canvas, view)
    return canvas.image


def _put(canvas: Canvas, sprite: Image.Image, point: complex) -> None:
    canvas.put(sprite, point.real, point.imag)


def _fall_track(canvas: Canvas, view: View) -> None:
    def step(height: int) -> complex:
        part = 1 - height / view.track
        return complex(236 + 770 * part, 64 + 152 * part + 14 * sin(2 * tau * part))

    just_fallen = sum(leaf.steps for leaf in view.fallen)
    for height in range(1, view.track + 1):
        if height < view.height:
            _put(canvas, disc(30, PAPER, 3), step(height))
        elif height <= view.height + just_fallen:
            _put(canvas, disc(30, HONEY, 3), step(height))
        else:
            _put(canvas, disc(14, AMBER), step(height))
    _put(canvas, art("ground", 130), step(0) + 8j)
    _put(canvas, art("autumn-leaf", 100), step(view.height) - 8 - 6j)
    if view.height:
        words = f"{view.height} step{'s' * (view.height > 1)} to {'spare' if view.won else 'fall'}"
        colour = ALARM if view.height <= _NEARLY_DOWN and not view.won else INK
        canvas.write(words, 216, 196, 38, colour=colour, halo=PAPER, anchor="left")


def _fallen_leaves(canvas: Canvas, view: View) -> None:
    """The latest leaves since the last move, each beside the seat that turned it over."""
    shown = view.fallen[-_LEAVES_SHOWN:]
    for index, leaf in enumerate(shown):
        x = WIDTH - 12 - 144 * (len(shown) - index - 0.5)
        canvas.put(plate(136, 88, PAPER, edge_width=3), x, 56)
        canvas.put(badge(leaf.seat, 42), x - 38, 56)
        canvas.put(pieces.turned_leaf(leaf.steps, 74), x + 23, 56)


def _flowers(canvas: Canvas, view: View) -> None:
    meadow, roll = view.meadow, view.roll
    if roll:
        for place in sorted({meadow.landing(bee, roll) for bee in BEES if meadow.fills(bee, roll)}):
            _put(canvas, art("sunburst", 216), PLACES[place])
    _put(canvas, art("hive", _FLOWER), PLACES[HIVE] - 8j)
    for place in range(1, RING):
        flower = meadow.wanting(place)
        side = pieces.flower(flower, _FLOWER) if flower else art("honey", _FLOWER)
        _put(canvas, side, PLACES[place])
        _put(canvas, pieces.tag(place), outer_corner(place))
    if view.flight and view.flight.filled:
        for offset, width in ((-64 - 22j, 48), (66 - 14j, 40), (-4 - 72j, 34)):
            _put(canvas, art("sparkle", width), PLACES[view.flight.place] + offset)


def _centre(canvas: Canvas, view: View) -> None:
    if view.roll is None:
        hero, words = ("honey", "Hooray!") if view.won else ("autumn-leaf", "Autumn!")
        _put(canvas, art("burst", 372, rays=PAPER) if view.won else disc(320, SKY), CENTRE)
        _put(canvas, art(hero, 290 if view.won else 210, rosette="none"), CENTRE - 24j)
        canvas.title(words, CENTRE.real, CENTRE.imag + 112, 76)
        return
    for index in range(view.leaves):
        # Odd strides spread the gaps round the wreath as leaves go.
        angle = tau * (index * 7 % LEAVES) / LEAVES
        leaf = pieces.face_down_leaf(48, round(degrees(angle)) + 70)
        _put(canvas, leaf, CENTRE + rect(114, angle))
    _put(canvas, pieces.die(view.roll, 132), CENTRE)


def _ring(canvas: Canvas, view: View) -> None:
    """The flowers, the bees beside them, and a dotted trail to where the die would take each."""
    meadow, roll = view.meadow, view.roll
    # Bees that stand together would land together, so they share a trail and a pin.
    swarms = [tuple(meadow.bees_on(place)) for place in sorted(set(meadow.bees))]
    landings = {swarm: meadow.landing(swarm[0], roll) for swarm in swarms if roll}
    pins = {swarm: pin_spot(place, meadow.bees) for swarm, place in landings.items()}
    spots = standing_room(meadow.bees, pins.values())
    perches = dict(zip(BEES, spots, strict=True))

    # A spur of the path ties each bee to its flower, however crowded the ring is.
    for spot, place in zip(spots, meadow.bees, strict=True):
        for part in (0.55, 0.7, 0.85, 1):
            _put(canvas, disc(84, scenery.PATH), PLACES[place] + (spot - PLACES[place]) * part)
    if view.flight:
        _put(canvas, disc(_BEE + 10, PAPER, 6, AMBER), perches[view.flight.bee])
    _flowers(canvas, view)
    # One step leaves no room for a trail, and the pin is next door.
    for lane, (swarm, pin) in enumerate(pins.items() if roll != 1 else ()):
        start = sum(perches[bee] for bee in swarm) / len(swarm)
        for point, bee in zip(flight_path(start, pin, lane), cycle(swarm)):
            if all(abs(point - spot) > _BEE / 2 for spot in spots):
                _put(canvas, disc(21, LOOKS[bee].colour, 2), point)
    for swarm, pin in pins.items():
        _put(canvas, pieces.pin(swarm), pin)
    for swarm in swarms:
        for bee in swarm:
            width, perch = _BEE - 14 if len(swarm) > 1 else _BEE, perches[bee]
            _put(canvas, pieces.bee(bee, width, leftward=perch.imag > CENTRE.imag), perch)


def _players(canvas: Canvas, view: View) -> None:
    y = (scenery.BAND + scenery.HEIGHT) / 2 + 1
    for seat in range(view.seats):
        x = 16 + 152 * seat
        acting = view.roll is not None and seat == view.active
        if acting or view.won:
            canvas.put(plate(140, 76, HONEY, edge_width=4), x, y, "left")
            canvas.put(badge(seat, 52), x + 40, y)
            canvas.put(pieces.die(view.roll, 52) if acting else crown(52, pale=True), x + 100, y)
        else:
            canvas.put(plate(140, 76, PAPER), x, y, "left")
            canvas.put(badge(seat, 52), x + 70, y)
    tally = f"{len(view.meadow.honey)} of {len(view.meadow.flowers)} filled"
    canvas.put(plate(372, 76, PAPER), WIDTH - 16, y, "right")
    canvas.put(art("honey", 92, rosette="none"), WIDTH - 342, y + 3)
    canvas.write(tally, WIDTH - 168, y, 38)
