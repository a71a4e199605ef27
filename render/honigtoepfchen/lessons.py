"""The cover, and the pictures that teach the rules."""

from math import pi, sin

from PIL import Image

from locales import _
from render.honigtoepfchen import pieces, signboards
from render.honigtoepfchen.labels import LOOKS
from render.honigtoepfchen.pieces import art
from render.honigtoepfchen.scenery import KERB, LAWN, PATH, landscape
from render.kit.cache import Drawable
from render.kit.canvas import SHORTEST, WIDTH, Canvas
from render.kit.palette import CREAM, HONEY, LEAF, PAPER
from render.kit.sprites import disc, plate
from rules.honigtoepfchen.components import Bee, Flower


def cover() -> Image.Image:
    blooms = (
        (Flower(("yellow",)), 270, 560),
        (Flower(("blue", "wild")), 756, 562),
        (Flower(("pink",)), 930, 500),
    )
    stems = "".join(
        f'<path d="M{x} {y}q-14 100 4 200" fill="none" stroke="{LEAF}" stroke-width="14"/>'
        for _, x, y in blooms
    )
    canvas = Canvas.over(landscape(SHORTEST, horizon=490, shapes=stems), game=__package__)
    for name, width, x, y in (
        ("cloud", 170, 120, 54),
        ("cloud", 130, 960, 46),
        ("hive", 190, 104, 476),
        ("daisy", 64, 130, 640),
        ("daisy", 64, 860, 656),
        ("toadstool", 84, 1020, 632),
        ("autumn-leaf", 110, 1004, 290),
    ):
        canvas.put(art(name, width), x, y)
    canvas.put(art("honey", 440, rosette="none"), 512, 516)
    for flower, x, y in blooms:
        canvas.put(pieces.flower(flower, 180), x, y)
    _hop(canvas, "yellow", 90, 170, 366, 24)
    canvas.put(pieces.bee("yellow", 144), 238, 352)
    canvas.put(pieces.bee("green", 120), 400, 296)
    canvas.put(pieces.bee("blue", 144, leftward=True), 720, 362)
    canvas.put(pieces.bee("pink", 124, leftward=True), 864, 312)
    canvas.title("Honigtöpfchen", WIDTH / 2, 140, 138)
    return canvas.image


def flight() -> Image.Image:
    """A bee flies exactly as far as the die says."""
    canvas = Canvas.over(landscape(SHORTEST, horizon=400), game=__package__)
    canvas.put(art("hive", 220), 136, 500)
    canvas.put(art("sunburst", 276), 930, 510)
    canvas.put(pieces.flower(Flower(("pink",)), 216), 400, 510)
    canvas.put(art("honey", 216), 665, 510)
    canvas.put(pieces.flower(Flower(("blue",)), 216), 930, 510)
    canvas.put(pieces.pin(("blue",)), 990, 612)
    for step, x in enumerate((400, 665, 930), 1):
        _hop(canvas, "blue", x - 265, x, 360, 90)
        canvas.put(pieces.tag(step), x, 622)
    canvas.put(pieces.bee("blue", 170), 130, 310)
    canvas.put(pieces.die(3, 140), 110, 100)
    canvas.write(_("Blue flies exactly 3 steps"), 204, 96, 60, anchor="left", within=850)
    return canvas.image


def pots() -> Image.Image:
    """Which bees each kind of flower needs."""
    lessons: tuple[tuple[Flower, tuple[Bee, ...], str], ...] = (
        (Flower(("green",)), ("green",), _("Just green")),
        (Flower(("blue", "pink")), ("blue", "pink"), _("Blue and pink")),
        (Flower(("yellow", "wild")), ("yellow", "green"), _("Yellow and any other")),
    )
    canvas = Canvas.blank(SHORTEST, CREAM, game=__package__)
    for row, (flower, bees, words) in enumerate(lessons):
        y = 120 + 225 * row
        canvas.put(plate(WIDTH - 32, 210, PAPER), WIDTH / 2, y)
        canvas.put(pieces.flower(flower, 180), 140, y)
        canvas.write("+", 310, y - 20, 90)
        for index, bee in enumerate(bees):
            canvas.put(pieces.bee(bee, 124), 540 + 150 * (index - (len(bees) - 1) / 2), y - 30)
        canvas.write(words, 540, y + 70, 44, within=600)
        canvas.write("=", 770, y - 20, 90)
        canvas.put(art("honey", 180), 940, y)
    return canvas.image


def fall() -> Image.Image:
    """A leaf on the die brings the autumn leaf down."""
    canvas = Canvas.over(landscape(SHORTEST, horizon=590), game=__package__)
    canvas.put(art("tree", 400), 206, 444)
    for step in range(7):
        spot = disc(40, HONEY if step < 2 else PAPER, 3)
        canvas.put(spot, 430 + 80 * step, 320 + 40 * step)
    canvas.put(art("ground", 170), 976, 618)
    canvas.put(art("autumn-leaf", 140), 580, 394)
    canvas.put(plate(1032, 180, PAPER, edge_width=3), WIDTH / 2, 114)
    canvas.put(pieces.die(None, 136), 124, 116)
    canvas.put(pieces.turned_leaf(2, 136), 284, 114)
    canvas.write(_("It falls 2 steps"), 390, 114, 60, anchor="left", within=640)
    return canvas.image


def legend() -> Image.Image:
    """What each thing on the board means."""
    flower = pieces.flower(Flower(("blue",)), 104)
    spur = plate(190, 98, PATH, radius=49, edge=KERB, edge_width=5)
    trail = [(disc(14, LOOKS["green"].colour, 2), x) for x in range(-96, 0, 27)]
    # Each row's sprites, by how far they lie to the right of the middle of their column.
    rows: tuple[tuple[str, list[tuple[Drawable, int]]], ...] = (
        (_("Pink is on this flower"), [(spur, 10), (flower, -56), (pieces.bee("pink", 88), 52)]),
        (_("Blue would land on flower 7"), [(pieces.tag(7), -30), (pieces.pin(("blue",)), 30)]),
        (_("You can fill this flower now"), [(art("sunburst", 132), 0), (flower, 0)]),
        (_("Green flew last"), [*trail, (disc(96, PAPER), 50), (pieces.bee("green", 88), 50)]),
        (_("Steps until the leaf lands"), [(signboards.steps_left(8), 0)]),
        (_("Who just turned over a leaf"), [(signboards.fallen_leaf(1, 2), 0)]),
        (_("Whose turn it is, and their roll"), [(signboards.roller(0, 4, 200), 0)]),
        (_("Flowers filled"), [(signboards.filled(5), 0)]),
    )
    canvas = Canvas.blank(WIDTH, CREAM, game=__package__)
    for row, (words, sprites) in enumerate(rows):
        y = 74 + 133 * row
        canvas.put(plate(WIDTH - 24, 125, PAPER), WIDTH / 2, y)
        canvas.put(plate(260, 125, LAWN), 142, y)
        for sprite, across in sprites:
            canvas.put(sprite, 142 + across, y)
        canvas.write(words, 296, y, 48, anchor="left", within=750)
    return canvas.image


def _hop(canvas: Canvas, bee: Bee, start: int, end: int, y: int, rise: int) -> None:
    for x in range(start, end, 27):
        lift = rise * sin(pi * (x - start) / (end - start))
        canvas.put(disc(19, LOOKS[bee].colour, 2), x, y - lift)
