"""The pictures besides the board: the cover, a player's golden eggs and the rules' examples."""

from collections.abc import Sequence

from PIL import Image

from render.honk import pieces
from render.honk.heap import corner, draw_heap, heap_height, meadow
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import CREAM, PAPER
from render.kit.sprites import plate
from rules.honk.components import FOODS, Components
from rules.honk.gaggle import Goose, survey


def cover() -> Image.Image:
    canvas = Canvas(pieces.art("cover", WIDTH))
    canvas.title("HONK!", 626, 120, 140)
    canvas.put(pieces.goose(4, 140), 414, 320)
    canvas.put(pieces.goose(6, 140, facing_left=True), 560, 312)
    canvas.put(pieces.goose(7, 130, facing_left=True), 1000, 268)
    canvas.put(pieces.goose(1, 350), 180, 334)
    canvas.put(pieces.goose(3, 250, facing_left=True), 750, 386)
    canvas.put(pieces.goose(0, 190, facing_left=True), 974, 424)
    canvas.put(pieces.egg(62), 428, 450)
    canvas.put(pieces.egg(62), 552, 450)
    canvas.put(pieces.golden_egg(84), 490, 444)
    return canvas.image


def nest(values: Sequence[int]) -> Image.Image:
    """A player's golden eggs, turned over."""
    canvas = meadow(260)
    size = min(140, 1000 // len(values))
    for index, value in enumerate(values):
        x = WIDTH / 2 + (index - (len(values) - 1) / 2) * (size + 4)
        canvas.put(pieces.golden_egg(size), x, 130)
        canvas.write(str(value), x, 130 + size / 12, round(size * 0.65))
    return canvas.image


def heap_example(box: Components) -> Image.Image:
    """Two free geese, the ones that they cover, and golden eggs under both kinds."""
    geese = [
        Goose(layer=0, row=0, column=2, species=3),
        Goose(layer=0, row=1, column=0, species=1),
        Goose(layer=1, row=1, column=1, species=0),
        Goose(layer=0, row=2, column=2, species=2),
        Goose(layer=0, row=2, column=4, species=7),
    ]
    gaggle, _ = survey(5, geese, ((1, 3), (5, 4)))
    canvas = meadow(heap_height(gaggle) - 30)
    draw_heap(canvas, gaggle, box)
    for note, column, row in (
        ("Covered by A", 4, 1),
        ("Free to feed", 6, 3),
        ("Comes with B", 5.3, 4.4),
    ):
        x, y = corner(column, row)
        canvas.put(pieces.art("arrow", 80), x + 12, y, "left")
        canvas.write(note, x + 104, y, 48, halo=PAPER, anchor="left")
    return canvas.image


def species_chart(box: Components) -> Image.Image:
    """Every species with its cost, over the five foods."""
    canvas = Canvas.blank(740, CREAM)
    for kind, species in enumerate(box.species):
        x, y = 141 + kind % 4 * 266, 164 + kind // 4 * 316
        canvas.put(plate(254, 304, pieces.PLUMAGES[kind].tint, edge_width=4), x, y)
        canvas.put(pieces.goose(kind, 180), x, y - 52)
        canvas.put(pieces.fitted(species.name, 236), x, y + 60)
        for index, card in enumerate(species.cost):
            canvas.put(
                pieces.food(card, 56), x + 58 * (index - (len(species.cost) - 1) / 2), y + 112
            )
    for index, food in enumerate(FOODS):
        canvas.put(pieces.food(food, 64), 66 + index * 212, 688)
        canvas.write(food, 106 + index * 212, 688, 38, anchor="left")
    return canvas.image


def eggs_example() -> Image.Image:
    """What the first to fourth goose of one species lay."""
    canvas = meadow(400, pond=False)
    for index, place in enumerate(("1st", "2nd", "3rd", "4th")):
        x = 141 + index * 266
        canvas.put(plate(254, 350, PAPER, edge_width=4), x, 200)
        canvas.write(place, x - 108, 66, 48, anchor="left")
        canvas.put(pieces.goose(1, 210), x, 160)
        for laid in range(index + 1):
            canvas.put(pieces.egg(54), x + 57 * (laid - index / 2), 320)
    return canvas.image
