"""The cover, and the pictures that teach the rules."""

from PIL import Image, ImageOps

from render.alveola import pieces
from render.alveola.comb import ALONE, art, centre, draw_edge, loose_cell, loose_tile, rise, stack
from render.alveola.scene import Scene
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import CREAM, INK, PAPER, SEATS
from render.kit.sprites import crown, plate, stretched, turned
from rules.alveola.hive import Hive
from rules.alveola.tiles import Laid, Shape, Tile

_GAP = 12
_HALF = (WIDTH - 3 * _GAP) // 2
_START = (
    Laid(Tile(Shape.TRIANGLE, "FEF"), ((0, 0), (1, 0), (0, 1)), 1),
    Laid(Tile(Shape.TRIANGLE, "EFE"), ((-1, 0), (-1, 1), (-2, 1)), 1),
)
# The cover's comb: each stack's cell, height and honey.
_TOWER = {
    (0, 0): (9, True), (-1, 0): (5, False), (1, -1): (6, True), (-1, 1): (4, True),
    (1, 0): (5, False), (0, 1): (3, True), (-2, 1): (2, True), (2, -1): (3, True),
    (-2, 2): (1, False), (2, 0): (1, True), (-1, 2): (1, True), (1, 1): (1, True),
}  # fmt: skip


def cover() -> Image.Image:
    canvas, width, tilt = Canvas(art("meadow", WIDTH)), 132, 0.66
    storey = rise(2, width) * tilt
    for cell in sorted(_TOWER, key=lambda cell: centre(cell, 1)[1]):
        (x, y), (height, full) = centre(cell, width), _TOWER[cell]
        wax = loose_cell(width, full)
        wax = stretched(wax, wax.width, round(wax.height * tilt))
        for level in range(height):
            canvas.put(wax, 795 + x, 350 + y * tilt - level * storey)
    canvas.put(pieces.flyer(3, 170), 795, 172)
    canvas.put(crown(70), 834, 146)
    canvas.put(turned(pieces.flyer(0, 150), 14), 435, 340)
    canvas.put(turned(pieces.flyer(1, 110), -8), 262, 316)
    canvas.put(ImageOps.mirror(pieces.flyer(2, 100)), 1020, 215)
    canvas.put(turned(art("hornet", 120), -50), 100, 370)
    for x, y, size, petals in ((90, 500, 230, pieces.PINK), (400, 515, 170, PAPER)):
        canvas.put(art("bush", size), x + 60, y)
        canvas.put(pieces.flower(size // 3, petals), x + 20, y - 14)
        canvas.put(pieces.flower(size // 4), x + 110, y + 4)
    canvas.title("Alveola", 320, 110, 150)
    canvas.write("The City of Bees", 320, 218, 50, colour=PAPER, halo=INK)
    return canvas.image


def building() -> Image.Image:
    canvas = Canvas.blank(560, CREAM)
    tile = Tile(Shape.TRIANGLE, "EFE")
    examples = (
        ("Enlarge: +2", pieces.flower(50), Laid(tile, ((0, -1), (1, -1), (1, -2)), 1)),
        ("Raise: +2", art("honey", 50), Laid(tile, _START[0].cells, 2)),
    )
    for index, (caption, token, laid) in enumerate(examples):
        x = _GAP + index * (_HALF + _GAP)
        scene = Scene(Hive((*_START, laid)), (_HALF, 456), 108, (-0.35, -0.2))
        scene.build()
        scene.spotlight(laid.cells, SEATS[0].colour)
        canvas.put(scene.card(), x, _GAP, "corner")
        canvas.put(plate(_HALF, 68, PAPER), x, 480, "corner")
        canvas.write(caption, x + _HALF / 2 + 100, 514, 44, anchor="right")
        canvas.put(token, x + _HALF / 2 + 106, 514, "left")
    return canvas.image


def bees() -> Image.Image:
    canvas, width = Canvas.blank(580, CREAM), 148
    canvas.put(plate(WIDTH - 2 * _GAP, 330, PAPER), _GAP, _GAP, "corner")
    for level in (1, 2, 3, 4):
        x, y = 260 * level - 110, 200 - rise(level, width)
        canvas.put(stack(width, level, True, False), x, y)
        draw_edge(canvas.image, width, ALONE, x, y)
        canvas.put(pieces.bee(level - 1, width, level, queen=level == 4), x, y)
        canvas.write("Queen: 4" if level == 4 else f"Level {level}: {level}", x, 304, 40)
    canvas.put(plate(WIDTH - 2 * _GAP, 214, PAPER), _GAP, 354, "corner")
    canvas.put(loose_tile(Tile(Shape.BENT, "FEF", 2), 72), 140, 435)
    canvas.write("Icon", 140, 530, 40)
    canvas.write("or", 280, 440, 40)
    canvas.put(art("spoon", 40), 365, 435)
    canvas.put(pieces.hornet_tile(96), 450, 435)
    canvas.write("Hornet tile", 425, 530, 40)
    canvas.put(art("hornet", 130), 690, 435)
    canvas.put(pieces.arrow(80, 0), 815, 435)
    canvas.put(pieces.bee(1, 132, 2), 940, 440)
    canvas.write("Move a hornet", 815, 530, 40)
    return canvas.image
