"""The cover, and the pictures that teach the rules."""

from PIL import Image, ImageOps

from locales import _
from render.alveola import pieces
from render.alveola.comb import ALONE, art, centre, draw_edge, loose_cell, loose_tile, rise, stack
from render.alveola.ring import draw_pile
from render.alveola.window import Window
from render.kit.cache import Drawable
from render.kit.canvas import TALLEST, WIDTH, Canvas
from render.kit.palette import CREAM, HONEY, INK, PAPER, SAND, SEATS
from render.kit.sprites import crown, plate, stretched, turned
from rules.alveola.hive import Hive
from rules.alveola.model import Pile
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
    canvas, width, tilt = Canvas.over(art("meadow", WIDTH), game=__package__), 132, 0.66
    storey = rise(2, width) * tilt
    for cell in sorted(_TOWER, key=lambda cell: centre(cell, 1)[1]):
        (x, y), (height, full) = centre(cell, width), _TOWER[cell]
        wax = loose_cell(width, full)
        wax = stretched(wax, wax.width, round(wax.height * tilt))
        for level in range(height):
            canvas.put(wax, 795 + x, 440 + y * tilt - level * storey)
    canvas.put(pieces.flyer(3, 170), 795, 262)
    canvas.put(crown(70), 834, 236)
    canvas.put(turned(pieces.flyer(0, 150), 14), 435, 440)
    canvas.put(turned(pieces.flyer(1, 110), -8), 262, 406)
    canvas.put(ImageOps.mirror(pieces.flyer(2, 100)), 1020, 295)
    canvas.put(turned(art("hornet", 120), -50), 100, 470)
    for x, y, size, petals in ((90, 640, 230, pieces.PINK), (400, 655, 170, PAPER)):
        canvas.put(art("bush", size), x + 60, y)
        canvas.put(pieces.flower(size // 3, petals), x + 20, y - 14)
        canvas.put(pieces.flower(size // 4), x + 110, y + 4)
    canvas.title("Alveola", 330, 140, 160)
    canvas.write(_("The City of Bees"), 330, 260, 56, colour=PAPER, halo=INK, within=600)
    return canvas.image


def building() -> Image.Image:
    canvas = Canvas.blank(700, CREAM, game=__package__)
    tile = Tile(Shape.TRIANGLE, "EFE")
    examples = (
        (_("Enlarge: +2"), pieces.flower(56), Laid(tile, ((0, -1), (1, -1), (1, -2)), 1)),
        (_("Raise: +2"), art("honey", 56), Laid(tile, _START[0].cells, 2)),
    )
    for index, (caption, token, laid) in enumerate(examples):
        x = _GAP + index * (_HALF + _GAP)
        window = Window(Hive((*_START, laid)), (_HALF, 576), 136, (-0.35, -0.25))
        window.build()
        window.spotlight(laid.cells, SEATS[0].colour)
        canvas.put(window.card(), x, _GAP, "corner")
        canvas.put(plate(_HALF, 88, PAPER), x, 600, "corner")
        width = canvas.write(caption, x + _HALF / 2 - 32, 644, 52, within=_HALF - 100)
        canvas.put(token, x + (_HALF + width) / 2 - 24, 644, "left")
    return canvas.image


def bees() -> Image.Image:
    canvas, width = Canvas.blank(700, CREAM, game=__package__), 184
    canvas.put(plate(WIDTH - 2 * _GAP, 400, PAPER), _GAP, _GAP, "corner")
    for level in (1, 2, 3, 4):
        x, y = 260 * level - 110, 220 - rise(level, width)
        canvas.put(stack(width, level, True, False), x, y)
        draw_edge(canvas, width, ALONE, x, y)
        canvas.put(pieces.bee(level - 1, width, level, queen=level == 4), x, y)
        caption = _("Queen: 4") if level == 4 else _("Level {level}: {level}", level=level)
        canvas.write(caption, x, 360, 44, within=250)
    canvas.put(plate(WIDTH - 2 * _GAP, 264, PAPER), _GAP, 424, "corner")
    canvas.put(loose_tile(Tile(Shape.BENT, "FEF", 2), 84), 140, 525)
    canvas.write(_("Icon"), 140, 640, 44, within=200)
    canvas.write("/", 290, 525, 80)
    canvas.put(art("spoon", 44), 380, 525)
    canvas.put(pieces.hornet_tile(104), 475, 525)
    canvas.write(_("Hornet tile"), 435, 640, 44, within=360)
    canvas.put(art("hornet", 130), 700, 525)
    canvas.put(pieces.arrow(80, 0), 825, 525)
    canvas.put(pieces.bee(1, 136, 2), 950, 530)
    canvas.write(_("A hornet moves"), 845, 640, 44, within=410)
    return canvas.image


def legend() -> Image.Image:
    """Each sign of the board beside its meaning."""
    canvas = Canvas.blank(TALLEST, CREAM, game=__package__)
    signs = (
        (_cell(2, full=True), _("Full cell"), _("on level 2")),
        (_cell(1, full=False), _("Empty cell"), _("on level 1")),
        (_cell(3, full=True, piece=pieces.bee(0, 136, 3)), _("Worker"), _("on level 3")),
        (_cell(1, full=False, piece=pieces.hornet(136)), _("Hornet"), _("eats workers")),
        (_cell(1, full=False, icon=True), _("Hornet icon"), _("only a mark")),
        (_cell(2, full=True, edge=SEATS[1].colour), _("Outline"), _("the last tile")),
        (_pile(), _("Pile 1"), _("a dot per tile")),
        (_spoon(), _("Spoon"), _("and hornet tile")),
    )
    for index, (sign, name, remark) in enumerate(signs):
        x, y = _GAP + index % 2 * (_HALF + _GAP), _GAP + index // 2 * 208
        canvas.put(plate(_HALF, 196, PAPER), x, y, "corner")
        canvas.put(sign, x + 100, y + 98)
        canvas.write(name, x + 200, y + 72, 48, anchor="left", within=_HALF - 208)
        canvas.write(remark, x + 200, y + 128, 42, anchor="left", within=_HALF - 208)
    canvas.put(plate(WIDTH - 2 * _GAP, 255, HONEY, edge_width=4), _GAP, 844, "corner")
    canvas.write(_("The gold plate shows whose turn it is"), WIDTH / 2, 890, 46, within=1020)
    stores = (
        (pieces.flyer(0, 100), _("Workers left")),
        (art("honey", 84), _("Honey")),
        (pieces.flower(88), _("Flowers")),
    )
    for index, (sign, name) in enumerate(stores):
        canvas.put(sign, 210 + 330 * index, 980)
        canvas.write(name, 210 + 330 * index, 1058, 42, within=370)
    return canvas.image


def _square() -> Canvas:
    return Canvas.blank(180, PAPER, 180)


def _cell(
    level: int, *, full: bool, icon: bool = False, piece: Drawable | None = None, edge: str = ""
) -> Image.Image:
    canvas, width = _square(), 136
    hornet, y = piece is not None and not full, 90 - rise(level, width) / 2
    canvas.put(stack(width, level, full, icon, hornet), 90, y)
    for colour, weight in ((PAPER, 16), (edge, 8)) if edge else ((INK, 0),):
        draw_edge(canvas, width, ALONE, 90, y, colour, weight)
    if piece:
        canvas.put(piece, 90, y)
    return canvas.image


def _pile() -> Image.Image:
    canvas = _square()
    canvas.put(plate(180, 180, SAND), 90, 90)
    draw_pile(canvas, Pile(3, Tile(Shape.BENT, "FEF")), 1, (7, 6), (168, 168), offered=True)
    return canvas.image


def _spoon() -> Image.Image:
    canvas = _square()
    canvas.put(art("spoon", 48), 40, 90)
    canvas.put(pieces.hornet_tile(84), 124, 90)
    return canvas.image
