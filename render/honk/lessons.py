"""The cover, and the pictures that teach the rules."""

from PIL import Image, ImageOps

from locales import _
from render.honk import pieces
from render.honk.heap import corner, draw_heap, meadow
from render.honk.table import EGGS, GEESE, GOLDEN_EGGS, HAND, LIT, draw_table
from render.kit.canvas import SHORTEST, WIDTH, Canvas
from render.kit.palette import CREAM, GRASS, HONEY, INK, PAPER
from render.kit.sprites import plate, turned
from rules.honk.components import FOODS, Components, Food
from rules.honk.gaggle import Gaggle, Goose, survey
from rules.honk.model import Player, Took, View
from rules.honk.naming import COLOURS


def cover() -> Image.Image:
    canvas = Canvas.over(pieces.art("cover", WIDTH), game=__package__)
    canvas.title("HONK!", 650, 136, 160)
    for kind, width, x, y in (
        (2, 120, 850, 340),
        (7, 130, 1000, 360),
        (6, 150, 590, 388),
        (4, 150, 420, 402),
        (1, 360, 180, 438),
        (3, 250, 760, 514),
        (5, 200, 974, 548),
    ):
        canvas.put(pieces.goose(kind, width, facing_left=x > WIDTH / 2), x, y)
    canvas.put(pieces.egg(62), 428, 590)
    canvas.put(pieces.egg(62), 552, 590)
    canvas.put(pieces.golden_egg(84), 490, 584)
    return canvas.image


def heap_example(box: Components) -> Image.Image:
    """Two free geese, the ones that they cover, and golden eggs under both kinds."""
    geese = [
        Goose(layer=0, row=0, column=2, species=3),
        Goose(layer=0, row=0, column=0, species=1),
        Goose(layer=1, row=1, column=1, species=0),
        Goose(layer=0, row=2, column=0, species=2),
        Goose(layer=0, row=5, column=2, species=7),
    ]
    gaggle = survey(8, geese, ((1, 4), (4, 7)))[0]
    canvas = meadow(SHORTEST, pond=False)
    draw_heap(canvas, gaggle, box)
    for note, column, row in (
        (_("Covered by A"), 4, 0.7),
        (_("Free to feed"), 3, 2.7),
        (_("Free to feed"), 4, 5.5),
        (_("Comes with B"), 4.3, 7.1),
    ):
        x, y = corner(column, row)
        canvas.put(pieces.art("arrow", 80), x + 16, y, "left")
        canvas.write(note, x + 110, y, 56, halo=PAPER, anchor="left", within=WIDTH - x - 140)
    return canvas.image


def table_example(box: Components) -> Image.Image:
    """The foot of a board with each part named, over a key to the marks."""
    red, green, blue = Food.RED, Food.GREEN, Food.BLUE
    players = (
        Player((red, red, green, blue), (2, 0, 0, 1, 0, 0, 0, 0), golden_eggs=1),
        Player((Food.YELLOW, green), (0, 1, 0, 0, 0, 3, 0, 0), golden_eggs=2),
    )
    took = Took(0, (red, blue))
    view = View(None, box, Gaggle(0, (), (), ()), 9, players, (None, None), 1, 0, took)
    canvas = Canvas.blank(740, CREAM, game=__package__)
    draw_table(canvas, view, 140, (1,))
    down, up = (turned(pieces.art("arrow", 56), degrees) for degrees in (90, -90))
    canvas.write(_("Geese left"), 1060, 42, 46, anchor="right", within=380)
    canvas.put(down, 1040, 104)
    for note, x, room in (
        (_("Food in hand"), HAND + 116, 340),
        (_("Geese by species"), GEESE + 64, 400),
        (_("Eggs"), EGGS + 20, 150),
    ):
        canvas.put(up, x, 364)
        canvas.write(note, x, 416, 46, within=room)
    canvas.put(up, GOLDEN_EGGS + 24, 364)
    canvas.put(plate(6, 56, INK, radius=3), GOLDEN_EGGS + 24, 418)
    canvas.write(_("Golden eggs"), 1064, 472, 46, anchor="right", within=400)
    canvas.put(plate(1040, 216, GRASS), WIDTH / 2, 616)
    canvas.put(plate(84, 50, LIT, radius=12, edge=HONEY, edge_width=4), 90, 548)
    for sign, note, y in (
        (pieces.art("pointer", 22), _("The player to move"), 548),
        (pieces.art("new", 44), _("What the last move brought"), 612),
        (pieces.art("gap", 80), _("Where the last goose lay"), 682),
    ):
        canvas.put(sign, 90, y)
        canvas.write(note, 156, y, 46, anchor="left", within=880)
    return canvas.image


def species_chart(box: Components) -> Image.Image:
    """Every species with its cost, over the five foods."""
    canvas = Canvas.blank(900, CREAM, game=__package__)
    for kind, species in enumerate(box.species):
        x, y = 14 + kind % 2 * 532, 102 + kind // 2 * 188
        canvas.put(plate(520, 178, PAPER, edge_width=4), x, y, "left")
        canvas.put(plate(150, 162, pieces.PLUMAGES[kind].tint, radius=13), x + 83, y)
        canvas.put(pieces.goose(kind, 132), x + 83, y)
        canvas.write(_(species.name), x + 170, y - 44, 48, anchor="left", within=340)
        for index, card in enumerate(species.cost):
            canvas.put(pieces.food(card, 76), x + 170 + 82 * index, y + 36, "left")
    for index, food in enumerate(FOODS):
        x = WIDTH // 2 + (index - 2) * 212
        canvas.put(pieces.food(food, 66), x, 804)
        canvas.write(_(COLOURS[food]), x, 864, 42, within=200)
    return canvas.image


def eggs_example() -> Image.Image:
    """What the first to fourth goose of one species lay."""
    canvas = meadow(SHORTEST, pond=False)
    for row in range(4):
        y = 93 + row * 168
        canvas.put(plate(1040, 158, PAPER, edge_width=4), WIDTH / 2, y)
        canvas.put(plate(136, 142, pieces.PLUMAGES[1].tint, radius=14), 496, y)
        canvas.put(ImageOps.mirror(pieces.art("arrow", 80)), 630, y)
        for index in range(row + 1):
            canvas.put(pieces.goose(1, 118), 496 - 132 * index, y)
            canvas.put(pieces.egg(76), 736 + 86 * index, y)
        canvas.put(pieces.art("new", 48), 560, y + 46)
    return canvas.image
