"""The hive on its meadow, with the pieces on it and the last turn marked."""

from collections.abc import Collection, Iterable
from functools import cached_property
from math import atan2, degrees, dist

from PIL import Image

from render.alveola import meadow, pieces
from render.alveola.comb import (
    BACK,
    COLUMN,
    FULL,
    ROW,
    STOREY,
    WAX,
    art,
    centre,
    draw_edge,
    draw_outline,
    joins,
    loose_cell,
    patch,
    rise,
    shadow,
    stack,
)
from render.alveola.labels import cell_label
from render.alveola.meadow import Point
from render.alveola.naming import FEET, Placed, place_labels
from render.alveola.terraces import numbered
from render.kit.cache import Drawable, cached
from render.kit.canvas import SMALLEST_TEXT, Canvas
from render.kit.palette import CREAM, INK, PAPER, SEATS
from render.kit.sprites import plate
from rules.alveola.components import Power
from rules.alveola.hive import Hive
from rules.alveola.model import Board, HornetMoved, TileLaid, WorkerPlaced
from rules.alveola.tiles import DIRECTIONS, Cell, Laid, neighbours

_Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom, in cell widths."""

_WIDTHS = (168, 136, 116, 104, 96, 88, 80, 72, 64, 56, 48, 40, 32, 24, 16, 8)
"""They are few, so that sprites are reused. Multiples of four keep the rows on whole pixels."""
_AMPLE = 104
_MARGIN, _INSET = 40, 12
_HEADROOM, _FOOTROOM = 0.6, ROW / 2 + STOREY
"""How far a piece reaches above its cell's middle, and a wall below it, in cell widths."""
_STANDING = 0.06
"""How far above its cell's middle a piece is drawn, in cell widths."""
_NUMBERED_FROM, _LABELLED_FROM = 56, 72
"""On narrower cells, numerals would touch, and a label would hide the tile that is tried on."""
_BEHIND = [(side, DIRECTIONS[side]) for side in BACK]
_MARK = 40
"""The width of an arrow, and of the sign of an eaten worker."""


def fits_better(hive: Hive, size: tuple[int, int], usual: tuple[int, int]) -> bool:
    """Is a window worth the change from the usual one? Only if small cells grow."""
    bounds = _bounds(hive, hive.tops)
    new, old = (_cell_width(bounds, each, rulers=True) for each in (size, usual))
    return old < _AMPLE and new > old


def room_for(hive: Hive, cells: Collection[Cell], size: tuple[int, int], margin: float = 0) -> int:
    """The widest cells with which these fit a window."""
    return _cell_width(_bounds(hive, cells, margin), size)


def snug_height(hive: Hive, cells: Collection[Cell], most: tuple[int, int], widest: int) -> int:
    """The height of a window with no grass to spare above and below some cells."""
    _left, top, _right, bottom = bounds = _bounds(hive, cells)
    return min(round((bottom - top) * min(widest, _cell_width(bounds, most))) + _MARGIN, most[1])


def _cell_width(bounds: _Bounds, size: tuple[int, int], *, rulers: bool = False) -> int:
    """The largest cells with which the bounds fit a window."""
    (left, top, right, bottom), taken = bounds, meadow.RULERS if rulers else (0, 0)
    most = min((size[0] - taken[0] - 8) / (right - left), (size[1] - taken[1]) / (bottom - top))
    return next((width for width in _WIDTHS if width <= most), _WIDTHS[-1])


def _bounds(hive: Hive, cells: Collection[Cell], margin: float = 0) -> _Bounds:
    ys = [ROW * (r + q / 2) for q, r in cells]
    far = min(ys) + ROW
    tops = (y - rise(hive.level(c), 100) / 100 for c, y in zip(cells, ys, strict=True) if y < far)
    return (
        COLUMN * min(cells)[0] - 0.5 - margin,
        min(tops) - _HEADROOM - margin,
        COLUMN * max(cells)[0] + 0.5 + margin,
        max(ys) + _FOOTROOM + margin,
    )


@cached
def _rounding(x: int, y: int) -> Image.Image:
    frame = plate(56, 56, "none", radius=28, edge=CREAM, edge_width=8)
    return frame.crop((x, y, x + 28, y + 28))


class Window:
    """A window on the table, drawn from the ground up."""

    def __init__(self, hive: Hive, size: tuple[int, int], width: int, focus: Point):
        """`focus` is the point of the table at the window's middle, in cell widths."""
        self.hive, self.size, self.width = hive, size, width
        self._origin = round(size[0] / 2 - focus[0] * width), round(size[1] / 2 - focus[1] * width)
        self._has_rulers = self._is_flat = False
        self._labels: dict[Cell, Placed] = {}

    @cached_property
    def canvas(self) -> Canvas:
        """Made when it is first drawn on, since some windows are only measured."""
        canvas = Canvas.blank(self.size[1], meadow.SHADE, self.size[0], game=__package__)
        meadow.lay_grass(canvas, self.size, self.width, self._origin)
        return canvas

    @classmethod
    def fitted(
        cls, hive: Hive, size: tuple[int, int], *, rulers: bool = False, on: Canvas | None = None
    ) -> "Window":
        """The whole hive, as large as a window of that size allows.

        It is drawn `on` the top left corner of a canvas, whose rest it fills, or else on its own.
        """
        left, top, right, bottom = bounds = _bounds(hive, hive.tops)
        width = _cell_width(bounds, size, rulers=rulers)
        across, down = meadow.RULERS if rulers else (0, 0)
        focus = (left + right - across / width) / 2, (top + bottom - down / width) / 2
        window = cls(hive, size, width, focus)
        window._has_rulers = rulers
        if on:
            window.canvas, (far, low) = on, on.image.size
            meadow.lay_grass(on, size, width, window._origin)
            meadow.plant(on, size, width, [window._on_ground(cell) for cell in hive.tops])
            on.fill(meadow.SHADE, (size[0], 0, far, size[1]))
            on.fill(meadow.SHADE, (0, size[1], far, low))
        return window

    @classmethod
    def close_up(
        cls,
        hive: Hive,
        size: tuple[int, int],
        cells: Collection[Cell],
        margin: float = 0,
        *,
        widest: int = _WIDTHS[0],
    ) -> "Window":
        """Some cells as large as the window allows, with a margin in cell widths round them."""
        left, top, right, bottom = bounds = _bounds(hive, cells, margin)
        focus = (left + right) / 2, (top + bottom) / 2
        return cls(hive, size, min(widest, _cell_width(bounds, size)), focus)

    def flattened(self) -> "Window":
        """With levels shown by colour alone, so that no stack hides a cell that is to be named."""
        self._is_flat = True
        return self

    def at(self, cell: Cell) -> Point:
        """Where the top of a cell is drawn."""
        x, y = self._on_ground(cell)
        return x, y if self._is_flat else y - rise(self.hive.level(cell), self.width)

    def corners(self, size: tuple[int, int]) -> list[Point]:
        """The middle of an inset of that size in each corner, from the top left."""
        (across, down), left, top = self.size, size[0] / 2 + _INSET, size[1] / 2 + _INSET
        return [(x, y) for y in (top, down - top) for x in (left, across - left)]

    def hidden(self, cells: Iterable[Cell], middle: Point, size: tuple[int, int]) -> int:
        """How many of these cells an inset would hide."""
        across, down = (side / 2 + self.width * 0.45 for side in size)
        gaps = ((abs(x - middle[0]), abs(y - middle[1])) for x, y in map(self.at, cells))
        return sum(x < across and y < down for x, y in gaps)

    def show(self, board: Board, *, marked: bool = True, named: Collection[Cell] = ()) -> None:
        """The hive and its pieces, with marks for what the last player did, and some labels."""
        latest = board.latest if marked else ()
        moves = [
            (e.origin, e.cell)
            for e in latest
            if isinstance(e, WorkerPlaced | HornetMoved) and e.origin
        ]
        if self._has_rulers:
            meadow.rule(self.canvas, self.size, self.width, self._origin, board.hornets)
        self.build()
        for event in latest:
            if isinstance(event, TileLaid):
                level, cells = event.laid.level, event.laid.cells
                uncovered = [cell for cell in cells if self.hive.level(cell) == level]
                self.outline(uncovered, SEATS[event.seat].colour)
        # Once it is laid, an icon matters only as a place to which a hornet may be flown.
        icons = [c for c, top in self.hive.tops.items() if top.icon and Power.THEFT in board.powers]
        for cell in icons:
            self.canvas.put(art("icon", self.width * 0.38), *self.at(cell))
        for origin, cell in moves:
            self._trail(origin, cell)
        middles = {cell: self.at(cell) for cell in named}
        self._labels = place_labels(middles, self.width, self.hive.tops, board.pieces)
        self._populate(board)
        for origin, cell in moves:
            self._arrow(origin, cell)
        for event in latest:
            if isinstance(event, HornetMoved) and event.victim is not None:
                meal = pieces.eaten(event.victim, _MARK)
                self.canvas.put(meal, *self._beside(event.cell, -0.36, 0.2))
        self.number({*board.pieces, *icons, *named, *(origin for origin, _cell in moves)})
        for label in self._labels.values():
            self.canvas.put(*label)

    def spots(self, cells: Iterable[Cell]) -> None:
        """Light up cells of the ground. Call it before `show`."""
        for cell in cells:
            self.canvas.put(patch(self.width - 2, pieces.SPOT), *self.at(cell))

    def build(self) -> None:
        """The wax alone, from the back to the front. Only terraces have edges, not tiles."""
        tops, width, put, is_flat = self.hive.tops, self.width, self.canvas.put, self._is_flat
        levels = {cell: top.level for cell, top in tops.items()}
        seen = sorted((y, x, cell) for cell, (x, y) in self._feet().items())
        cast = patch(width + 4, meadow.SHADE)
        for y, x, (q, r) in seen:
            if (q, r + 1) not in tops or (q + 1, r) not in tops:
                put(cast, x + width * 0.07, y + width * 0.19)
        for foot, x, (q, r) in seen:
            level = levels[q, r]
            y, shown = foot if is_flat else foot - rise(level, width), min(level, len(WAX))
            behind = [(side, levels.get((q + dq, r + dr), 0)) for side, (dq, dr) in _BEHIND]
            put(stack(width, shown, tops[q, r].full, 1 if is_flat else shown), x, y)
            if higher := [side for side, other in behind if other > level]:
                put(shadow(width, tuple(higher)), x, y)
            lower = [side for side, other in behind if other < level]
            draw_edge(self.canvas, width, x, y, tuple(lower + higher if is_flat else lower))

    def number(self, taken: Collection[Cell] = ()) -> None:
        """Write the levels. Where a cell is `taken` by something else, its numeral stands aside."""
        if self.width < _NUMBERED_FROM:
            return
        size = max(SMALLEST_TEXT + 4, self.width * 3 // 8)
        for cell in sorted(numbered(self.hive, taken).difference(self._labels)):
            top = self.hive.tops[cell]
            if cell in taken:
                self._put_clear(pieces.tag(str(top.level)), *self._beside(cell, 0.3, FEET))
            else:
                ink = PAPER if top.level == 2 and not top.full else INK
                self._put_clear(pieces.numeral(top.level, size, ink), *self.at(cell))

    def outline(self, cells: Collection[Cell], colour: str, border: str = PAPER) -> None:
        """Draw a line round any cells, on the ground or in the hive, within a wider border."""
        self._outline({cell: self.at(cell) for cell in cells}, colour, border)

    def fade(self) -> None:
        self.canvas.veil(meadow.SHADE, 80)

    def try_on(self, laid: Laid, colour: str, named: Cell) -> None:
        """A tile that is not yet in the hive, over its place, with one of its cells labelled."""
        lift = STOREY * (laid.level > 1)
        points = {cell: self._beside(cell, 0, -lift) for cell in laid.cells}
        for cell in sorted(points, key=lambda cell: points[cell][1]):
            part = laid.cells.index(cell)
            full, icon = laid.tile.pattern[part] == "F", laid.tile.icon == part + 1
            self.canvas.put(loose_cell(self.width, full, icon), *points[cell])
        self._outline(points, colour, PAPER)
        if self.width < _LABELLED_FROM:
            return
        named = named if named in points else laid.cells[1]
        (x, y), part = points[named], laid.cells.index(named)
        y -= self.width * 0.3 * (laid.tile.icon == part + 1)
        ink, halo = (INK, FULL) if laid.tile.pattern[part] == "F" else (PAPER, INK)
        self.canvas.write(cell_label(named), x, y, colour=ink, halo=halo)

    def card(self) -> Image.Image:
        """The picture with rounded corners, to go on cream."""
        across, down = self.size
        for x in (0, 28):
            for y in (0, 28):
                corner = _rounding(x, y)
                self.canvas.put(corner, across - 20 if x else -8, down - 20 if y else -8, "corner")
        return self.canvas.image

    def _outline(self, points: dict[Cell, Point], colour: str, border: str) -> None:
        weight = min(7.0, self.width / 13)
        for line in ((border, weight + 8), (colour, weight)):
            for cell, point in points.items():
                draw_outline(self.canvas, self.width, joins(cell, points), *point, *line)

    def _populate(self, board: Board) -> None:
        """Hornets go over the bees, and a threatened worker's warning stands on its far side."""
        width, put = self.width, self.canvas.put
        threatened = board.threatened
        for cell in threatened:
            put(pieces.danger(width), *self._beside(cell, 0, -_STANDING))
        bees = []
        for seat, player in enumerate(board.players):
            bees += [(cell, pieces.bee(seat, width)) for cell in player.workers]
            bees += [(player.queen, pieces.bee(seat, width, queen=True))] if player.queen else []
        for cell, bee in sorted(bees, key=lambda each: centre(each[0], 1)[1]):
            put(bee, *self._beside(cell, 0, -_STANDING))
        for cell in board.hornets:
            put(pieces.hornet(width), *self.at(cell))
        for cell in threatened:
            is_left = any(near in board.hornets and near[0] < cell[0] for near in neighbours(cell))
            self._put_clear(
                pieces.warning(), *self._beside(cell, 0.42 if is_left else -0.42, -0.22)
            )

    def _put_clear(self, sprite: Drawable, x: float, y: float) -> None:
        """Put a lesser sign, unless it would touch a label."""
        if not (self._labels and any(map(Placed(sprite, x, y).touches, self._labels.values()))):
            self.canvas.put(sprite, x, y)

    def _beside(self, cell: Cell, across: float, down: float) -> Point:
        """A point near the top of a cell, so many cell widths away."""
        x, y = self.at(cell)
        return x + across * self.width, y + down * self.width

    def _on_ground(self, cell: Cell) -> Point:
        x, y = centre(cell, self.width)
        return x + self._origin[0], y + self._origin[1]

    def _feet(self) -> dict[Cell, Point]:
        """`_on_ground` for all of the hive that is in the window, or nearly."""
        (left, top), (across, down), reach = self._origin, self.size, self.width
        column, row = COLUMN * reach, ROW * reach
        return {
            (q, r): (x, y)
            for q, r in self.hive.tops
            if -reach < (x := column * q + left) < across + reach
            and -reach < (y := row * (r + q / 2) + top) < down + reach
        }

    def _trail(self, origin: Cell, cell: Cell) -> None:
        (x, y), (to_x, to_y) = start, end = self.at(origin), self.at(cell)
        length, dot = dist(start, end), plate(14, 14, PAPER, radius=7, edge_width=3)
        for along in range(round(self.width * 0.4), round(length - self.width * 0.4), 22):
            self.canvas.put(dot, x + (to_x - x) * along / length, y + (to_y - y) * along / length)

    def _arrow(self, origin: Cell, cell: Cell) -> None:
        (x, y), (to_x, to_y) = start, end = self.at(origin), self.at(cell)
        share = self.width * 0.1 / dist(start, end)
        angle = 15 * round(degrees(atan2(to_y - y, to_x - x)) / 15)
        sprite = pieces.arrow(_MARK, angle)
        self.canvas.put(sprite, x + (to_x - x) * share, y + (to_y - y) * share)
