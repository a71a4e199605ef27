"""The hive on its meadow, with the pieces on it and the last turn marked."""

from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import repeat
from math import atan2, ceil, degrees, dist

from PIL import Image

from render.alveola import pieces
from render.alveola.comb import (
    ALONE,
    BELOW_LABEL,
    COLUMN,
    ROW,
    art,
    cast_shadow,
    centre,
    draw_edge,
    flat_cell,
    joins,
    patch,
    rise,
    shadow,
    stack,
    trimmed,
)
from render.alveola.labels import cell_label, column_label, row_label
from render.kit.cache import cached
from render.kit.canvas import SMALLEST_TEXT, Canvas
from render.kit.palette import CREAM, GRASS, INK, PAPER, SEATS
from render.kit.sprites import clear, fitting, plate, stamp, veiling
from rules.alveola.hive import Hive
from rules.alveola.model import Board, HornetMoved, TileLaid, WorkerPlaced
from rules.alveola.tiles import DIRECTIONS, Cell, Laid, Top

_MOWN, _SHADOW, _RULER, _SPOT = "#b4da82", "#7fb050", "#2f5a2b", "#eef7d8"
# Few sizes of cell, so that sprites are reused, and fewest where they are costly and ample.
_WIDTHS = (168, 132, 104, 92, 84, 76, 68, 60, 56, 48, 40, 32, 24, 16, 8)
_AMPLE = 100
_MARGIN = 40
_RULER_SIZE = 44
_SUNNY_SIDES = (3, 4, 5)
_BARE = Top(level=0, full=False, icon=False, tile=-1)


def fits_better(hive: Hive, size: tuple[int, int], usual: tuple[int, int]) -> bool:
    """Is a window worth the change from the usual one? Only if small cells grow by a tenth."""
    bounds = _bounds(hive, ())
    new, old = (_cell_width(bounds, each, rulers=True) for each in (size, usual))
    return old < _AMPLE and new > old * 1.1


def snug_height(hive: Hive, most: tuple[int, int], also: Collection[Cell]) -> int:
    """The height of a window with no grass to spare above and below the hive."""
    _left, top, _right, bottom = bounds = _bounds(hive, also)
    return min(round((bottom - top) * _cell_width(bounds, most, rulers=False)) + _MARGIN, most[1])


def room_for(cells: Collection[Cell], size: tuple[int, int]) -> int:
    """The widest cells with which these, on the ground, fit a window."""
    return _cell_width(_box(cells, 0), size, rulers=False)


def _box(cells: Collection[Cell], margin: float) -> tuple[float, float, float, float]:
    xs, ys = zip(*[centre(cell, 1) for cell in cells], strict=True)
    reach = 0.5 + margin
    return min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach


def _cell_width(bounds: tuple[float, ...], size: tuple[int, int], rulers: bool) -> int:
    """The largest cells with which the bounds fit a window."""
    left, top, right, bottom = bounds
    across, down = (side - _RULER_SIZE * rulers - 8 for side in size)
    most = min(across / (right - left), down / (bottom - top))
    return next((width for width in _WIDTHS if width <= most), _WIDTHS[-1])


def _bounds(hive: Hive, also: Collection[Cell]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom of the hive and any other cells, in cell widths."""
    cells = [*hive.tops, *also]
    ys = [ROW * (r + q / 2) for q, r in cells]
    # Leave room for the rise of the farthest stacks, and for a bee's wings above them.
    far = min(ys) + ROW
    top = min(
        y - (rise(hive.level(cell), 100) / 100 + 0.1) * (cell in hive.tops)
        for cell, y in zip(cells, ys, strict=True)
        if y < far
    )
    return COLUMN * min(cells)[0] - 0.5, top - 0.45, COLUMN * max(cells)[0] + 0.5, max(ys) + 0.45


@cached
def _rounding(x: int, y: int) -> Image.Image:
    frame = plate(56, 56, "none", radius=28, edge=CREAM, edge_width=8)
    return frame.crop((x, y, x + 28, y + 28))


@cached.decal
def _bush() -> Image.Image:
    image = clear((200, 200))
    stamp(image, art("bush", 190), 100, 100)
    stamp(image, pieces.flower(62), 60, 82)
    stamp(image, pieces.flower(52, PAPER), 142, 104)
    return trimmed(image)


class Window:
    """A window on the table, drawn from the ground up."""

    def __init__(self, hive: Hive, size: tuple[int, int], width: int, focus: tuple[float, float]):
        """`focus` is the point of the table at the window's middle, in cell widths."""
        self.hive, self.size, self.width = hive, size, width
        self._origin = round(size[0] / 2 - focus[0] * width), round(size[1] / 2 - focus[1] * width)

    @cached_property
    def canvas(self) -> Canvas:
        """Made when it is first drawn on, since some windows are only measured."""
        return Canvas.blank(self.size[1], GRASS, self.size[0], game=__package__)

    @classmethod
    def fitted(
        cls,
        hive: Hive,
        size: tuple[int, int],
        also: Collection[Cell] = (),
        *,
        rulers: bool = False,
        widest: int = _WIDTHS[0],
        on: Canvas | None = None,
    ) -> "Window":
        """The whole hive, and any other cells, as large as a window of that size allows.

        It is drawn `on` the top left corner of a canvas, or else on its own.
        """
        left, top, right, bottom = bounds = _bounds(hive, also)
        width, taken = min(widest, _cell_width(bounds, size, rulers)), _RULER_SIZE * rulers
        focus = (left + right - taken / width) / 2, (top + bottom - taken / width) / 2
        window = cls(hive, size, width, focus)
        if on:
            window.canvas = on
            on.fill(GRASS, (0, 0, *size))
        if rulers:
            window._mow()
            window._rule()
            window._plant([*hive.tops, *also])
        return window

    @classmethod
    def close_up(
        cls,
        hive: Hive,
        size: tuple[int, int],
        cells: Collection[Cell],
        margin: float,
        *,
        widest: int = _WIDTHS[0],
    ) -> "Window":
        """Some cells as large as the window allows, with a margin in cell widths round them."""
        left, top, right, bottom = _box(cells, margin)
        top -= rise(max(map(hive.level, cells)), 100) / 100
        bounds, focus = (left, top, right, bottom), ((left + right) / 2, (top + bottom) / 2)
        return cls(hive, size, min(widest, _cell_width(bounds, size, rulers=False)), focus)

    def at(self, cell: Cell) -> tuple[float, float]:
        """Where the top of a cell is drawn."""
        (x, y), top = self._on_ground(cell), self.hive.tops.get(cell)
        return x, y - rise(top.level, self.width) if top else y

    def spots(self, cells: Iterable[Cell]) -> None:
        """Light up cells of the ground. Call it before `build`."""
        for cell in cells:
            self.canvas.put(patch(self.width, _SPOT), *self.at(cell))

    def build(self, hornets: Collection[Cell] = (), named: Collection[Cell] = ()) -> None:
        tops, width, put = self.hive.tops, self.width, self.canvas.put
        seen = sorted((y, x, cell) for cell, (x, y) in self._feet().items())
        cast = cast_shadow(width, _SHADOW)
        for y, x, (q, r) in seen:
            if (q, r + 1) not in tops or (q + 1, r) not in tops:
                put(cast, x, y)
        for foot, x, cell in seen:
            (q, r), top = cell, tops[cell]
            level, tile, y = top.level, top.tile, foot - rise(top.level, width)
            around = [tops.get((q + dq, r + dr), _BARE) for dq, dr in DIRECTIONS]
            joined = tuple([other.tile == tile for other in around])
            hornet = cell in hornets
            put(stack(width, level, top.full, top.icon, hornet, named=cell in named), x, y)
            draw_edge(self.canvas, width, joined, x, y)
            sides = [n for n in _SUNNY_SIDES if around[n].level > level]
            if sides and not hornet:  # Its warning must stay bright.
                put(shadow(width, tuple(sides)), x, y)

    def spotlight(self, cells: tuple[Cell, ...], colour: str) -> None:
        """Fade all but one tile, and outline that."""
        veil = veiling(self.size, CREAM, 120)
        for cell in cells:
            (x, y), hole = self.at(cell), patch(self.width + 6, INK)
            veil.paste(0, (round(x - hole.width / 2), round(y - hole.height / 2)), hole)
        self.canvas.put(veil, 0, 0, "corner")
        self.outline(cells, colour, INK)

    def fade(self) -> None:
        self.canvas.veil(CREAM, 110)

    def try_on(self, laid: Laid, colour: str, named: Cell) -> None:
        """A tile that is not yet in the hive, in plain colours, with one of its cells labelled."""
        for part, cell in enumerate(laid.cells):
            full, icon = laid.tile.pattern[part] == "F", laid.tile.icon == part + 1
            (x, y), is_named = self.at(cell), cell == named
            self.canvas.put(flat_cell(self.width, full, icon and not is_named), x, y)
            if icon and is_named:
                self.canvas.put(art("icon", self.width * 0.4), x, y + self.width * 0.22)
        self.outline(laid.cells, colour, INK)
        named = named if named in laid.cells else laid.cells[1]
        (x, y), size = self.at(named), self._label_size(named)
        draw_edge(self.canvas, self.width, ALONE, x, y, PAPER, self.width // 14)
        part = laid.cells.index(named)
        y -= self.width * 0.16 * (laid.tile.icon == part + 1)
        ink, halo = (INK, None) if laid.tile.pattern[part] == "F" else (PAPER, INK)
        self.canvas.write(cell_label(named), x, y, size, colour=ink, halo=halo)

    def outline(self, cells: tuple[Cell, ...], colour: str, border: str = PAPER) -> None:
        """The border tells it from the other tiles' edges without its colour."""
        weight = min(8.0, self.width / 11)
        for line in ((border, weight + 8), (colour, weight)):
            for cell in cells:
                draw_edge(self.canvas, self.width, joins(cell, cells), *self.at(cell), *line)

    def populate(self, board: Board, named: Collection[Cell]) -> None:
        level, width = self.hive.level, self.width
        sprites = {cell: pieces.hornet(width) for cell in board.hornets}
        for seat, player in enumerate(board.players):
            sprites |= {cell: pieces.bee(seat, width, level(cell)) for cell in player.workers}
            if player.queen:
                sprites[player.queen] = pieces.bee(seat, width, level(player.queen), queen=True)
        placed = {self.at(cell): sprite for cell, sprite in sprites.items() if cell not in named}
        for cell in sprites.keys() & named:
            (x, y), owner = self.at(cell), board.worker_at(cell)
            small = pieces.hornet(width * 3 // 4) if cell in board.hornets else sprites[cell]
            small = small if owner is None else pieces.token(owner, width, level(cell))
            placed[x, y + width * BELOW_LABEL] = small
        for point in sorted(filter(self._shows, placed), key=lambda point: point[1]):
            self.canvas.put(placed[point], *point)

    def show(self, board: Board, *, marked: bool = True, named: Collection[Cell] = ()) -> None:
        """The hive and its pieces, with marks for what the last player did, and some labels."""
        latest = board.latest if marked else ()
        self.build(board.hornets, named)
        for event in latest:
            if isinstance(event, TileLaid):
                level, cells = event.laid.level, event.laid.cells
                uncovered = tuple(cell for cell in cells if self.hive.level(cell) == level)
                self.outline(uncovered, SEATS[event.seat].colour)
            elif isinstance(event, WorkerPlaced | HornetMoved) and event.origin:
                self._trail(event.origin, event.cell)
        self.populate(board, named)
        for event in latest:
            if isinstance(event, WorkerPlaced | HornetMoved) and event.origin:
                self._arrow(event.origin, event.cell)
            if isinstance(event, HornetMoved) and event.victim is not None:
                x, y = self.at(event.cell)
                meal = pieces.eaten(event.victim, round(self.width * 0.44))
                self.canvas.put(meal, x + self.width * 0.36, y + self.width * 0.3)
        self.label(named)

    def label(self, cells: Iterable[Cell]) -> None:
        """Name cells: on the ground in their middle, and in the hive in their upper half."""
        for cell in cells:
            (x, y), size = self.at(cell), self._label_size(cell)
            if cell in self.hive.tops:
                self.canvas.put(pieces.tag(cell_label(cell), size), x, y - self.width * 0.19)
            else:
                self.canvas.write(cell_label(cell), x, y, size, halo=_SPOT)

    def card(self) -> Image.Image:
        """The picture with rounded corners, to go on cream."""
        across, down = self.size
        for x in (0, 28):
            for y in (0, 28):
                corner = _rounding(x, y)
                self.canvas.put(corner, across - 20 if x else -8, down - 20 if y else -8, "corner")
        return self.canvas.image

    def _label_size(self, cell: Cell) -> int:
        room = self.width * (0.74 if cell in self.hive.tops else 0.86)
        largest = max(SMALLEST_TEXT, self.width // 4)
        return max(SMALLEST_TEXT, fitting(cell_label(cell), largest, room))

    def _on_ground(self, cell: Cell) -> tuple[float, float]:
        x, y = centre(cell, self.width)
        return x + self._origin[0], y + self._origin[1]

    def _feet(self) -> dict[Cell, tuple[float, float]]:
        """`_on_ground` for all of the hive that is in the window, or nearly."""
        (left, top), (across, down), reach = self._origin, self.size, self.width
        column, row = COLUMN * reach, ROW * reach
        return {
            (q, r): (x, y)
            for q, r in self.hive.tops
            if -reach < (x := column * q + left) < across + reach
            and -reach < (y := row * (r + q / 2) + top) < down + reach
        }

    def _shows(self, point: tuple[float, float]) -> bool:
        (x, y), reach = point, self.width
        return -reach < x < self.size[0] + reach and -reach < y < self.size[1] + reach

    def _trail(self, origin: Cell, cell: Cell) -> None:
        (x, y), (to_x, to_y) = start, end = self.at(origin), self.at(cell)
        length, dot = dist(start, end), plate(14, 14, PAPER, radius=7, edge_width=3)
        numerals = [self.at(cell) for cell in self.hive.tops] if length > 1.2 * self.width else []
        for along in range(round(self.width * 0.8), round(length - self.width * 0.4), 22):
            point = x + (to_x - x) * along / length, y + (to_y - y) * along / length
            if all(dist(point, numeral) > 22 for numeral in numerals):
                self.canvas.put(dot, *point)

    def _arrow(self, origin: Cell, cell: Cell) -> None:
        (x, y), (to_x, to_y) = start, end = self.at(origin), self.at(cell)
        share = self.width * 0.36 / dist(start, end)
        angle = 15 * round(degrees(atan2(to_y - y, to_x - x)) / 15)
        sprite = pieces.arrow(round(self.width * 0.44), angle)
        self.canvas.put(sprite, x + (to_x - x) * share, y + (to_y - y) * share)

    def _mow(self) -> None:
        """Every other column is a paler stripe, which leads the eye from its letter to a cell."""
        across = round(COLUMN * self.width)
        first = (self._origin[0] - across // 2) % (2 * across) - 2 * across
        for x in range(first, self.size[0], 2 * across):
            self.canvas.fill(_MOWN, (x, 0, min(x + across, self.size[0]), self.size[1]))

    def _rule(self) -> None:
        """Letter the columns along the top, and number the rows down the left."""
        (x, y), across, down = self._origin, COLUMN * self.width, ROW * self.width
        start, skip = _RULER_SIZE + 16, ceil(38 / across)
        for q in range(ceil((start - x) / across), ceil((self.size[0] - 20 - x) / across), skip):
            if len(column_label(q)) == 1 or across > 60 or q % 2 or skip > 1:
                self.canvas.write(column_label(q), x + q * across, 24, colour=_RULER)
        y += round(down / 4)
        for row in range(ceil((start - y) / down), ceil((self.size[1] - 20 - y) / down), skip):
            self.canvas.write(row_label(row), 26, y + row * down, colour=_RULER)

    def _plant(self, cells: list[Cell]) -> None:
        """Flowers, wherever the hive has not come near them."""
        taken, (right, bottom) = [self._on_ground(cell) for cell in cells], self.size
        for x, y in ((150, bottom - 62), (right - 110, bottom - 62)):
            if min(map(dist, repeat((x, y)), taken)) > 110 + self.width * 0.6:
                self.canvas.put(_bush(), x, y)
        for x, y in ((130, 120), (right - 80, 130), (right - 140, 96), (105, bottom * 11 // 20)):
            if min(map(dist, repeat((x, y)), taken)) > 40 + self.width * 0.8:
                self.canvas.put(pieces.flower(40, PAPER), x, y)
