"""Composing in a palette gives what composing in true colour would."""

import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from render.kit import encoding
from render.kit.canvas import WIDTH, Canvas
from render.kit.inks import Inks
from render.kit.palette import INK, PAPER
from render.kit.sprites import plate
from tests.specimens import face_of, pictures


def difference(one, other):
    return ImageChops.difference(one.convert("RGB"), other.convert("RGB")).convert("L")


@pytest.fixture(scope="module")
def greys():
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for level in range(256) for _ in "rgb"])
    return Inks(palette, WIDTH)


@pytest.mark.parametrize("x", [-900, -600, -100, 0, 500, 1000, 1079, 1200])
@pytest.mark.parametrize("y", [-500, -10, 90, 250])
def test_a_sprite_over_the_edge_is_cut_off_and_never_wraps_round(greys, x, y):
    def draw(canvas):
        canvas.fill("#ffffff", (0, 0, WIDTH, 200))
        canvas.put(plate(700, 560, "#80808080", edge="#000000", edge_width=30), x, y, "corner")
        canvas.veil("#404040", 64)
        return canvas.image

    sheet = draw(Canvas(greys.sheet((WIDTH, 200))))
    assert sheet.mode == "P"
    assert difference(sheet, draw(Canvas.blank(200, INK))).getextrema()[1] <= 16


@pytest.mark.parametrize("x", [-290, -40, 0, 30])
def test_a_sprite_wider_than_its_sheet_never_wraps_round(greys, x):
    def draw(canvas):
        canvas.fill("#ffffff", (0, 0, 50, 60))
        canvas.put(plate(300, 40, "#80808080", edge="#000000", edge_width=8), x, 9, "corner")
        return canvas.image

    sheet = draw(Canvas(greys.sheet((50, 60))))
    assert difference(sheet, draw(Canvas.blank(60, INK, width=50))).getextrema()[1] <= 16


def test_a_sprite_that_was_laid_on_a_sheet_can_still_be_copied_and_changed(greys):
    canvas, white = Canvas(greys.sheet((80, 40))), plate(40, 40, "#ffffff")
    canvas.put(white, 20, 20)
    black = white.copy()
    black.paste((0, 0, 0, 255), (0, 0, 40, 40))
    canvas.put(black, 60, 20)
    assert [canvas.image.getpixel((x, 20)) > 128 for x in (20, 60)] == [True, False]


@pytest.mark.parametrize("key", ["honigtoepfchen", "honk", "honeypot", "alveola"])
def test_the_games_compose_every_picture_in_their_palettes(key):
    assert {picture.draw().mode for _name, picture in pictures(face_of(key))} == {"P"}


def test_a_game_that_has_not_asked_for_its_palette_may_paint_as_it_likes(monkeypatch):
    monkeypatch.delattr("render.honk.IN_PALETTE")
    canvas = Canvas.blank(10, PAPER, game="render.honk")
    canvas.image.paste(INK, (0, 0, 5, 5))
    sent = Image.open(BytesIO(encoding.png(canvas.image))).convert("L")
    assert sent.getpixel((2, 2)) < 60 < 240 < sent.getpixel((8, 8))


def test_the_bots_own_process_is_spared_numpy():
    check = "import sys, bot.cli.run, cogs.alveola.face; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
