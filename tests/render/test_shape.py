"""Every kind of picture is at least 340 px wide in a desktop's 600 × 350, and quick to load."""

from functools import partial
from io import BytesIO

import pytest
from PIL import Image

from render.kit.charts import Placed, course, podium
from render.kit.encoding import drawn
from render.kit.league import Cell, Fate, Row, league_table
from rules.games import KEYS
from tests.specimens import board_of, face_of, pictures, states

PLACES = [Placed(min(n, 6), 108 - 9.5 * n, n == 1) for n in range(1, 9)]
CELLS = [Cell(1), Cell(0.8), Cell(0.1), Cell(0), Cell(0, gave_up=True), Cell(None)]
ROWS = [Row(n + 1, 70.8 - n, [*Fate][n % 4], CELLS) for n in range(14)]


def check(draw):
    file = drawn(draw)
    width, height = Image.open(BytesIO(file)).size
    assert (width, 350 * width / height >= 340, len(file) <= 150_000) == (1080, True, True)


@pytest.mark.parametrize("key", KEYS)
def test_a_games_pictures_at_every_size_of_table(key):
    face = face_of(key)
    for _name, picture in pictures(face):
        check(picture.draw)
    for seats in face.game.seat_counts:
        for state in states(face, seats)[::-23]:
            check(board_of(face, state).draw)


@pytest.mark.parametrize(
    "draw",
    [
        partial(podium, "Honeypot", "Final standings", PLACES),
        partial(podium, "HONK!", "Round 1 of 3", PLACES[:2]),
        *(partial(league_table, "HONK!", "Season 12", ROWS[:n]) for n in (0, 2, 7, 14)),
        partial(course, "Your lead", [0, 3.5, -12, 40], [1, 2], 0),
        partial(course, "Your lead", [0.0, 0.0], [], None),
    ],
)
def test_the_shared_pictures(draw):
    check(draw)
