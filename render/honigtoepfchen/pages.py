"""The cover, and the pictures that teach the rules."""

from math import pi, sin

from PIL import Image

from render.honigtoepfchen import pieces
from render.honigtoepfchen.labels import LOOKS
from render.honigtoepfchen.pieces import art, disc
from render.honigtoepfchen.scenery import landscape
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import CREAM, HONEY, LEAF, PAPER
from render.kit.sprites import plate
from rules.honigtoepfchen.components import Bee, Flower


def cover() -> Image.Image:
    blooms = (
        (Flower(("yellow",)), 288, 416),
        (Flower(("blue", "wild")), 696, 420),
        (Flower(("pink",)), 880, 392),
    )
    stems = "".join(
        f'<path d="M{x} {y}q-14 80 4 160" fill="none" stroke="{LEAF}" stroke-width="14"/>'
        for _, x, y in blooms
    )
    canvas = landscape(540, horizon=380, shapes=stems)
    for name, width, x, y in (
        ("cloud", 170, 120, 44),
        ("cloud", 130, 960, 40),
        ("hive", 180, 104, 400),
        ("daisy", 64, 196, 504),
        ("daisy", 64, 800, 508),
        ("toadstool", 84, 1016, 484),
        ("autumn-leaf", 110, 1006, 270),
    ):
        canvas.put(art(name, width), x, y)
    canvas.put(art("honey", 340, rosette="none"), 492, 404)
    for flower, x, y in blooms:
        canvas.put(pieces.flower(flower, 170), x, y)
    _hop(canvas, "yellow", 104, 186, 292, 20)
    canvas.put(pieces.bee("yellow", 124), 240, 262)
    canvas.put(pieces.bee("green", 104), 384, 266)
    canvas.put(pieces.bee("blue", 124, leftward=True), 672, 272)
    canvas.put(pieces.bee("pink", 112, leftward=True), 846, 256)
    canvas.title("Honigtöpfchen", WIDTH / 2, 116, 138)
    return canvas.image


def flight() -> Image.Image:
    """A bee flies exactly as far as the die says."""
    canvas = landscape(460, horizon=250)
    canvas.put(art("hive", 176), 130, 330)
    canvas.put(art("sunburst", 216), 940, 338)
    canvas.put(pieces.flower(Flower(("pink",)), 176), 400, 338)
    canvas.put(art("honey", 176), 670, 338)
    canvas.put(pieces.flower(Flower(("blue",)), 176), 940, 338)
    for step, x in enumerate((400, 670, 940), 1):
        _hop(canvas, "blue", x - 270, x, 200, 60)
        canvas.put(pieces.tag(step), x - 66, 400)
    canvas.put(pieces.bee("blue", 130), 126, 186)
    canvas.put(pieces.pin(("blue",)), 940, 240)
    canvas.put(pieces.die(3, 96), 250, 62)
    canvas.write("Blue flies exactly 3 steps", 320, 60, 48, anchor="left")
    return canvas.image


def pots() -> Image.Image:
    """Which bees each kind of flower needs."""
    lessons: tuple[tuple[Flower, tuple[Bee, ...], str], ...] = (
        (Flower(("green",)), ("green",), "Green"),
        (Flower(("blue", "pink")), ("blue", "pink"), "Blue and pink"),
        (Flower(("yellow", "wild")), ("yellow", "green"), "Yellow and any other"),
    )
    canvas = Canvas.blank(664, CREAM)
    for row, (flower, bees, words) in enumerate(lessons):
        y = 116 + 216 * row
        canvas.put(plate(WIDTH - 32, 200, PAPER), WIDTH / 2, y)
        canvas.put(pieces.flower(flower, 180), 140, y)
        canvas.write("+", 290, y, 90)
        for index, bee in enumerate(bees):
            canvas.put(pieces.bee(bee, 124), 540 + 150 * (index - (len(bees) - 1) / 2), y - 28)
        canvas.write(words, 540, y + 64, 40)
        canvas.write("=", 790, y, 90)
        canvas.put(art("honey", 180), 940, y)
    return canvas.image


def fall() -> Image.Image:
    """A leaf on the die brings the autumn leaf down."""
    canvas = landscape(460, horizon=400)
    canvas.put(art("tree", 330), 176, 280)
    for step in range(7):
        spot = disc(34, HONEY if step < 2 else PAPER, 3)
        canvas.put(spot, 360 + 92 * step, 200 + 30 * step)
    canvas.put(art("ground", 150), 990, 418)
    canvas.put(art("autumn-leaf", 130), 544, 254)
    canvas.put(plate(660, 132, PAPER, edge_width=3), 730, 84)
    canvas.put(pieces.die(None, 100), 472, 86)
    canvas.put(pieces.turned_leaf(2, 100), 600, 84)
    canvas.write("It falls 2 steps", 684, 84, 48, anchor="left")
    return canvas.image


def _hop(canvas: Canvas, bee: Bee, start: int, end: int, y: int, rise: int) -> None:
    for x in range(start, end, 27):
        lift = rise * sin(pi * (x - start) / (end - start))
        canvas.put(disc(19, LOOKS[bee].colour, 2), x, y - lift)
