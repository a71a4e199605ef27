"""Composing in a palette gives what composing in true colour would."""

import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from render.kit import encoding
from render.kit.canvas import Canvas
from render.kit.inking import inked
from render.kit.inks import Inks
from render.kit.palette import INK, PAPER
from render.kit.sprites import plate


def difference(one, other):
    return ImageChops.difference(one.convert("RGB"), other.convert("RGB")).convert("L")


@pytest.fixture(scope="module")
def greys():
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for level in range(256) for _ in "rgb"])
    return Inks(palette)


@pytest.mark.parametrize("x", [-900, -600, -100, 0, 500, 1000, 1079, 1200])
@pytest.mark.parametrize("y", [-500, -10, 90, 250])
def test_a_sprite_over_the_edge_is_cut_off_and_never_wraps_round(greys, x, y):
    def draw():
        canvas = Canvas.blank(200, "#ffffff")
        canvas.put(plate(700, 560, "#80808080", edge="#000000", edge_width=30), x, y, "corner")
        canvas.veil("#404040", 64)
        return canvas.image

    with inked(greys):
        sheet = draw()
    assert sheet.mode == "P"
    assert difference(sheet, draw()).getextrema()[1] <= 16


@pytest.mark.parametrize("x", [-290, -40, 0, 30])
def test_a_sprite_wider_than_its_sheet_never_wraps_round(greys, x):
    def draw():
        canvas = Canvas.blank(60, "#ffffff", width=50)
        canvas.put(plate(300, 40, "#80808080", edge="#000000", edge_width=8), x, 9, "corner")
        return canvas.image

    with inked(greys):
        sheet = draw()
    assert difference(sheet, draw()).getextrema()[1] <= 16


def test_a_cutout_gives_its_true_colours_to_anything_but_a_sheet(greys):
    with inked(greys):
        assert plate(40, 40, "#ff0000").copy().getpixel((20, 20)) == (255, 0, 0, 255)


def test_a_game_that_has_not_asked_for_sheets_may_paint_as_it_likes(monkeypatch):
    def draw():
        canvas = Canvas.blank(10, PAPER)
        canvas.image.paste(INK, (0, 0, 5, 5))
        return canvas.image

    draw.__module__ = "render.honk"
    monkeypatch.delattr("render.honk.IN_PALETTE")
    monkeypatch.setattr(encoding, "_inks_of", encoding._inks_of.__wrapped__)
    sent = Image.open(BytesIO(encoding.drawn(draw))).convert("L")
    assert sent.getpixel((2, 2)) < 60 < 240 < sent.getpixel((8, 8))


def test_the_bots_own_process_is_spared_numpy():
    check = "import sys, bot.run, cogs.alveola.face; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
