"""The cover, and the pictures that teach the rules."""

from PIL import Image, ImageOps

from locales import _, ngettext
from render.alveola import pieces
from render.alveola.comb import (
    ALONE,
    STOREY,
    art,
    centre,
    draw_edge,
    draw_outline,
    draw_tile,
    loose_cell,
    rise,
    stack,
)
from render.alveola.window import Window
from render.kit.cache import Drawable
from render.kit.canvas import TALLEST, WIDTH, Canvas
from render.kit.palette import CREAM, FADED_INK, HONEY, INK, PAPER, SEATS
from render.kit.sprites import clear, crown, plate, stamp, stretched, turned
from rules.alveola.hive import Hive
from rules.alveola.tiles import Laid, Shape, Tile
from rules.contract import Seat

_GAP = 12
_SIGN = 132
"""The width of a cell in the legend."""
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
    canvas, width, tilt = Canvas.over(art("meadow", WIDTH), game=__package__), 132, 0.77
    for cell in sorted(_TOWER, key=lambda cell: centre(cell, 1)[1]):
        (x, y), (height, full) = centre(cell, width), _TOWER[cell]
        wax = clear((2 * width, 2 * width))
        stamp(wax, loose_cell(width, full), width, width)
        draw_edge(Canvas(wax, shared=False), width, width, width)
        wax = stretched(wax, wax.width, round(wax.height * tilt))
        for level in range(height):
            canvas.put(wax, 795 + x, 440 + y * tilt - level * round(STOREY * width * tilt + 1))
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
        window.number()
        window.outline(laid.cells, SEATS[0].colour)
        canvas.put(window.card(), x, _GAP, "corner")
        canvas.put(plate(_HALF, 88, PAPER), x, 600, "corner")
        width = canvas.write(caption, x + _HALF / 2 - 32, 644, 52, within=_HALF - 100)
        canvas.put(token, x + (_HALF + width) / 2 - 24, 644, "left")
    return canvas.image


def bees() -> Image.Image:
    canvas, width = Canvas.blank(700, CREAM, game=__package__), 184
    canvas.put(plate(WIDTH - 2 * _GAP, 400, PAPER), _GAP, _GAP, "corner")
    for level in (1, 2, 3, 4):
        x, y = 260 * level - 110, 188 - rise(level, width)
        canvas.put(stack(width, level, True, level), x, y)
        draw_edge(canvas, width, x, y)
        canvas.put(pieces.bee(level - 1, 132, queen=level == 4), x, y - 14)
        caption = _("Queen") if level == 4 else _("Level {level}", level=level)
        canvas.write(caption, x, 320, 44, within=230)
        points = ngettext("{count} point", "{count} points", level)
        canvas.write(points, x, 372, 44, colour=FADED_INK, within=230)
    canvas.put(plate(WIDTH - 2 * _GAP, 264, PAPER), _GAP, 424, "corner")
    draw_tile(canvas, Tile(Shape.BENT, "FEF", 2), 80, 3, 140, 525)
    canvas.write(_("Icon"), 140, 640, 44, within=200)
    canvas.write("/", 290, 525, 80)
    canvas.put(art("spoon", 44), 380, 525)
    canvas.put(pieces.hornet_tile(104), 475, 525)
    canvas.write(_("Hornet tile"), 435, 640, 44, within=360)
    canvas.put(pieces.hornet(132), 700, 525)
    canvas.put(pieces.arrow(80, 0), 830, 525)
    canvas.put(_threatened(1), 966, 525)
    canvas.write(_("A hornet moves"), 845, 640, 44, within=410)
    return canvas.image


def legend() -> Image.Image:
    """Each sign of the board beside its meaning."""
    canvas = Canvas.blank(TALLEST, CREAM, game=__package__)
    signs: tuple[tuple[Drawable, str, str], ...] = (
        (_cell(1, full=True), _("Full cell"), _("on level 1")),
        (_cell(3, full=False), _("Empty cell"), _("on level 3")),
        (_cell(2, full=True, piece=pieces.bee(0, _SIGN)), _("Worker"), _("on level 2")),
        (_cell(2, full=True, piece=_threatened(0)), _("Worker"), _("next to a hornet")),
        (_cell(1, full=False, piece=pieces.hornet(_SIGN)), _("Hornet"), _("eats workers")),
        (_cell(2, full=True, edge=SEATS[1].colour), _("Outline"), _("the last tile")),
        (_tile_with_icon(), _("Hornet icon"), _("moves a hornet")),
        (pieces.hornet_tile(110), _("Hornet tile"), _("moves a hornet")),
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
        (pieces.bee(0, 104), _("Workers left")),
        (art("honey", 84), _("Honey")),
        (pieces.flower(88), _("Flowers")),
    )
    for index, (sign, name) in enumerate(stores):
        canvas.put(sign, 210 + 330 * index, 980)
        canvas.write(name, 210 + 330 * index, 1058, 42, within=370)
    return canvas.image


def _cell(level: int, *, full: bool, piece: Drawable | None = None, edge: str = "") -> Image.Image:
    canvas, y = Canvas.blank(180, PAPER, 180), 82 - rise(level, _SIGN) / 2
    canvas.put(stack(_SIGN, level, full, level), 90, y)
    draw_edge(canvas, _SIGN, 90, y)
    for colour, weight in ((PAPER, 14), (edge, 8)) if edge else ():
        draw_outline(canvas, _SIGN, ALONE, 90, y, colour, weight)
    if piece:
        canvas.put(piece, 90, y)
    elif level > 1 and not edge:
        canvas.write(str(level), 90, y, 50)
    return canvas.image


def _tile_with_icon() -> Image.Image:
    canvas = Canvas.blank(180, PAPER, 180)
    draw_tile(canvas, Tile(Shape.TRIANGLE, "FEE", 2), 80, 5, 90, 90)
    return canvas.image


def _threatened(seat: Seat) -> Image.Image:
    image, middle = clear((180, 180)), 90
    stamp(image, pieces.danger(_SIGN), middle, middle)
    stamp(image, pieces.bee(seat, _SIGN), middle, middle)
    stamp(image, pieces.warning(), middle - 0.42 * _SIGN, middle - 20)
    return image
