"""The heaps, and the cover."""

from PIL import Image

from locales import _
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import AMBER, CREAM, SAND
from render.kit.sprites import badge, plate, sprite
from rules.nim.model import View

LETTERS = "ABC"


def draw_board(view: View) -> Image.Image:
    canvas, state = Canvas.blank(620, CREAM), view.state
    _draw_heaps(canvas, state.heaps)
    if any(state.heaps):
        canvas.put(badge(state.turn, 80), 90, 80)
    goal = _("The last stone loses") if state.last_loses else _("The last stone wins")
    canvas.write(goal, WIDTH / 2, 80, 60, within=760)
    return canvas.image


def draw_cover() -> Image.Image:
    canvas = Canvas.blank(620, CREAM)
    _draw_heaps(canvas, (3, 5, 7))
    canvas.title("Nim", WIDTH / 2, 80, 120)
    return canvas.image


def _draw_heaps(canvas: Canvas, heaps: tuple[int, ...]) -> None:
    for heap, stones in enumerate(heaps):
        y = 230 + 150 * heap
        canvas.put(plate(WIDTH - 40, 130, SAND), WIDTH / 2, y)
        canvas.write(LETTERS[heap], 90, y, 80)
        for stone in range(stones):
            canvas.put(sprite(__package__, "stone", 90, body=AMBER), 200 + 99 * stone, y)
