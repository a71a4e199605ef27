"""Where things go on the ring. A point is a complex number, x + yj, with y running down."""

from bisect import bisect_left
from cmath import phase, rect
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from math import copysign, cos, pi, sin, tau

from rules.honigtoepfchen.model import RING, Place

CENTRE = 540 + 722j
ELBOW_ROOM = 82
"""The least distance between two things that stand at flowers."""

# Where to stand at a flower: so far towards the centre, and (j) so far anticlockwise.
_PIN, _PIN_BESIDE_BEES = 90, 80 + 36j
_IN_FILE = (122, 128 - 36j, 166, 214, 210 + 24j, 210 - 24j)
_IN_PAIRS = (114 - 42j, 114 + 42j, 198 - 42j, 198 + 42j, 160 + 42j, 236 + 42j, 128 - 36j, 214)


def _outline(angle: float) -> complex:
    """An oval that is squared off a little, to use the picture's corners."""
    reach: float = (abs(cos(angle) / 436) ** 2.4 + abs(sin(angle) / 386) ** 2.4) ** (-1 / 2.4)
    return CENTRE + rect(reach, angle)


def _spaced(line: Sequence[complex], parts: int) -> list[complex]:
    """The points at which the equal parts of a line begin."""
    along = [0, *accumulate(abs(end - start) for start, end in pairwise(line))]
    return [line[bisect_left(along, along[-1] * part / parts)] for part in range(parts)]


OUTLINE = [_outline(tau * (step / 1500 - 0.25)) for step in range(1501)]
PLACES = _spaced(OUTLINE, RING)


def _inward(place: Place) -> complex:
    """One pixel from a place towards the centre."""
    return rect(1, phase(CENTRE - PLACES[place]))


def outer_corner(place: Place) -> complex:
    """Where a flower's number hides none of its pots."""
    away = -_inward(place)
    return PLACES[place] + complex(copysign(58, away.real), copysign(62, away.imag))


def pin_spot(place: Place, bees: Sequence[Place]) -> complex:
    """On the flower's petals, where no bee can crowd it away."""
    return PLACES[place] + _inward(place) * (_PIN_BESIDE_BEES if place in bees else _PIN)


def standing_room(places: Sequence[Place], pins: Iterable[complex]) -> list[complex]:
    """A spot beside each of these places, clear of the pins and of the spots before it."""
    taken = list(pins)
    for place in places:
        offsets = _IN_PAIRS if places.count(place) > 2 else _IN_FILE + _IN_PAIRS
        spots = [PLACES[place] + _inward(place) * offset for offset in offsets]
        taken.append(
            max(spots, key=lambda spot: min([ELBOW_ROOM, *(abs(spot - t) for t in taken)]))
        )
    return taken[-len(places) :]


def flight_path(start: complex, end: complex, lane: int) -> Iterator[complex]:
    """Evenly spaced points on a clockwise arc. Each lane dips in a little further."""
    start, end = start - CENTRE, end - CENTRE
    sweep = phase(end / start)
    if sweep < -pi / 2:
        sweep += tau
    line = []
    for step in range(121):
        part = step / 120
        radius = abs(start) + (abs(end) - abs(start)) * part
        dip = sin(pi * part) ** 0.7 * min(1, abs(sweep)) if 0 < step < 120 else 0
        radius += (238 - 20 * lane - radius) * dip
        line.append(CENTRE + rect(radius, phase(start) + sweep * part))
    length = sum(abs(b - a) for a, b in pairwise(line))
    yield from _spaced(line, max(1, round(length / 27)))
