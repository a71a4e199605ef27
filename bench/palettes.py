"""Chooses the 256 colours of each game's pictures: `python -m bench.palettes [GAME ...]`."""

import argparse
from collections.abc import Iterable, Iterator
from math import dist
from pathlib import Path

from PIL import Image

from cogs.kit.face import AnyFace
from render.kit.encoding import PALETTE
from rules.games import KEYS
from tests.specimens import board_of, face_of, in_true_colour, pictures, states

Colour = tuple[int, int, int]
TOO_NEAR = 7
"""Pillow looks colours up by their top six bits, so it would mistake nearer ones for each other."""


def specimens(face: AnyFace) -> Iterator[Image.Image]:
    """The gallery, and boards from all through a few more games, for the rarer pieces."""
    yield from (picture.draw() for _, picture in pictures(face))
    for seats in face.game.seat_counts:
        game = states(face, seats, seed=seats)
        for state in game[:: -len(game) // 8]:
            yield board_of(face, state).draw()


def choose(images: Iterable[Image.Image]) -> list[Colour]:
    """One by one, the colour that is worst served so far, given the area that it covers."""
    areas: dict[Colour, int] = {}
    for image in images:
        for area, colour in image.getcolors(image.width * image.height):
            areas[colour] = max(area, areas.get(colour, 0))
    gaps, chosen = dict.fromkeys(sorted(areas), 255.0), []
    while gaps and len(chosen) < 256:
        chosen.append(worst := max(gaps, key=lambda colour: areas[colour] * gaps[colour] ** 3))
        nearest = ((colour, min(gap, dist(colour, worst))) for colour, gap in gaps.items())
        gaps = {colour: gap for colour, gap in nearest if gap > TOO_NEAR}
    return chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=KEYS)
    for key in parser.parse_args().games:
        with in_true_colour(key):
            colours = choose(specimens(face_of(key)))
        swatch = Image.frombytes("P", (len(colours), 1), bytes(range(len(colours))))
        swatch.putpalette([value for colour in colours for value in colour])
        path = Path("render", key, PALETTE)
        path.parent.mkdir(exist_ok=True)
        swatch.save(path)
        print(f"Wrote {path}")


if __name__ == "__main__":
    main()
