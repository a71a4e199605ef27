"""Where things go on the ring. A point is a complex number, x + yj, with y running down.

Bees stand inside the ring, and numbers and pins outside it, so nothing hides a flower's pots.
"""

from bisect import bisect_left
from cmath import phase, rect
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, combinations, pairwise, product
from math import cos, pi, sin, tau

from rules.honigtoepfchen.model import RING, Place

CENTRE = 540 + 604j
ELBOW_ROOM = 84
"""The distance between two bees that stand together."""

# Spots at a flower: so far towards the centre, and (j) so far anticlockwise.
_NUMBER, _PIN = -80 + 0j, -76 + 57j
_NEAR, _FAR, _ASIDE = 122, 122 + ELBOW_ROOM, ELBOW_ROOM * 0.52j
_FORMATIONS: dict[int, list[tuple[complex, ...]]] = {
    1: [(_NEAR,)],
    2: [(_NEAR - _ASIDE, _NEAR + _ASIDE), (_NEAR, _FAR)],
    3: [
        (_NEAR - _ASIDE, _NEAR + _ASIDE, _FAR - 10),
        (_NEAR, _FAR, _NEAR + 30 + 2 * _ASIDE),
        (_NEAR, _FAR, _NEAR + 30 - 2 * _ASIDE),
    ],
    4: [(_NEAR - _ASIDE, _NEAR + _ASIDE, _FAR - _ASIDE, _FAR + _ASIDE)],
}
"""The ways to stand, by how many bees stand together. The best way comes first."""
_APART = 130
"""Bees that are closer than this look as if they stood together."""


def _outline(angle: float) -> complex:
    """An oval that is squared off a little, to use the picture's corners."""
    reach: float = (abs(cos(angle) / 428) ** 2.25 + abs(sin(angle) / 392) ** 2.25) ** (-1 / 2.25)
    return CENTRE + rect(reach, angle)


def _spaced(line: Sequence[complex], parts: int) -> list[complex]:
    """The points at which the equal parts of a line begin."""
    along = [0, *accumulate(abs(end - start) for start, end in pairwise(line))]
    return [line[bisect_left(along, along[-1] * part / parts)] for part in range(parts)]


OUTLINE = [_outline(tau * (step / 1500 - 0.25)) for step in range(1501)]
PLACES = _spaced(OUTLINE, RING)


def _at(place: Place, offset: complex) -> complex:
    return PLACES[place] + offset * rect(1, phase(CENTRE - PLACES[place]))


def outer_corner(place: Place) -> complex:
    """Where a flower's number hides none of its pots."""
    return _at(place, _NUMBER)


def pin_spot(place: Place) -> complex:
    """Beside the flower's number, where no bee is ever in the way."""
    return _at(place, _PIN if place else _NUMBER)


def standing_room(places: Sequence[Place]) -> list[complex]:
    """A spot beside each of these places. Each crowd keeps away from the others."""
    crowds = sorted(set(places))

    def room(groups: Sequence[Sequence[complex]]) -> float:
        pairs = (product(*two) for two in combinations(groups, 2))
        return min([_APART, *(abs(one - other) for one, other in chain(*pairs))])

    choices = product(*(_formations(place, places.count(place)) for place in crowds))
    best = max(choices, key=room)
    spots = {place: iter(group) for place, group in zip(crowds, best, strict=True)}
    return [next(spots[place]) for place in places]


def _formations(place: Place, bees: int) -> list[list[complex]]:
    return [[_at(place, offset) for offset in offsets] for offsets in _FORMATIONS[bees]]


def flight_path(start: complex, end: complex) -> Iterator[complex]:
    """Evenly spaced points on a clockwise arc."""
    start, end = start - CENTRE, end - CENTRE
    sweep = phase(end / start)
    if sweep < -pi / 2:
        sweep += tau
    line = []
    for step in range(61):
        part = step / 60
        radius = abs(start) + (abs(end) - abs(start)) * part
        dip = sin(pi * part) ** 0.7 * min(1, abs(sweep)) if 0 < step < 60 else 0
        radius += (230 - radius) * dip
        line.append(CENTRE + rect(radius, phase(start) + sweep * part))
    length = sum(abs(b - a) for a, b in pairwise(line))
    yield from _spaced(line, max(1, round(length / 27)))
