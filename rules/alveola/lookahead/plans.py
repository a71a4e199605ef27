"""The whole turns that are worth weighing: every raise, and a sample of the enlargements."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import chain
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.alveola import ring
from rules.alveola.components import COST, Power
from rules.alveola.grid import bits
from rules.alveola.legal import QUEEN_LEVEL, OnOffer
from rules.alveola.lookahead.sketch import Side, Sketch
from rules.alveola.lookahead.worth import living, safety, time_left
from rules.alveola.model import Hornet, Move, NoBee, Place, Queen, Use, Worker
from rules.alveola.scoring import QUEEN_POINTS, worker_points
from rules.alveola.tiles import SPREAD, Shape, Tile
from rules.alveola.turn import FLOWERS_FOR_ENLARGING, HONEY_FROM_POWER
from rules.tuples import replaced


class Breadth(NamedTuple):
    """How many alternatives to try."""

    enlargements: int
    """How many to try for each tile."""
    endings: int = 1
    """How many bees to try for each placement, and how many first hornet moves for each bee."""
    powers: bool = True


class Plan(Struct):
    """Some steps of a turn, and where they lead."""

    after: Sketch
    moves: tuple[Move, ...] = ()
    power: Power | None = None


def plans(
    start: Plan, breadth: Breadth, rng: Random, offers: Sequence[OnOffer] = ()
) -> Iterator[Plan]:
    """Ways to finish a turn whose tile is still to be placed. `offers` fixes the tiles to try."""
    sketch = start.after
    on_ground: dict[Shape, list[int]] = {}
    openings = [start]
    if breadth.powers and sketch.may_use_power:
        openings += _openings(sketch, breadth)
    for opening in openings:
        before, pieces = opening.after, opening.after.pieces
        # Enlarging after a power forgoes flowers as well, which is seldom worth a look.
        samples = breadth.enlargements if opening is start else min(1, breadth.enlargements - 1)
        for offer in offers or _offers(before, opening.power):
            tile, places = offer.tile, []
            if before.number >= len(before.sides):
                found = enumerate(before.grid.raises(tile, pieces))
                places = [(cell, direction) for direction, cells in found for cell in bits(cells)]
            if samples:
                if tile.shape not in on_ground:
                    on_ground[tile.shape] = before.grid.enlargements(tile.shape)
                places += _sample(before, tile, on_ground[tile.shape], samples, rng)
            for middle, direction in places:
                yield from _placed(opening, offer, middle, direction, breadth)


def _offers(sketch: Sketch, power: Power | None) -> Iterator[OnOffer]:
    for pile in ring.in_reach(sketch.heights, sketch.spoon, power):
        tile = sketch.top(pile)
        passes = ring.passes_hornet_tile(sketch.spoon, sketch.hornet_tile, pile, power)
        yield OnOffer(pile, 0, tile, passes + bool(tile.icon))


def _openings(sketch: Sketch, breadth: Breadth) -> Iterator[Plan]:
    """Each power that can be planned for. What a look will show cannot."""
    side = sketch.sides[sketch.seat]
    for power in sketch.setting.powers:
        if COST[power] > side.flowers or power is Power.LOOK:
            continue
        paid = replace(side, flowers=side.flowers - COST[power])
        if power is Power.HONEY:
            paid = replace(paid, banked=side.banked + HONEY_FROM_POWER)
        elif power is Power.WORKER:
            if not side.eaten:
                continue
            paid = replace(paid, supply=side.supply + 1, eaten=side.eaten - 1)
        elif power is Power.REPLAY and sum(sketch.heights) == 1:
            continue
        plan = Plan(copy(sketch), (Use(power),), power)
        plan.after.set_side(sketch.seat, paid)
        if power in (Power.HORNET, Power.THEFT):
            ranked = _hornet_moves(sketch, flying=power is Power.THEFT)
            yield from (_with_hornet(plan, *move) for move in ranked[: breadth.endings])
        else:
            yield plan


def _sample(
    sketch: Sketch, tile: Tile, middles: list[int], count: int, rng: Random
) -> list[tuple[int, int]]:
    """A few enlargements, well away from the hornets if there are any such."""
    frame = sketch.grid.frame
    near = frame.beside(frame.beside(1 << sketch.hornets[0] | 1 << sketch.hornets[1]))
    possible = [(middles[d], d) for d in tile.directions if middles[d]]
    pool = [(cells & ~near, d) for cells, d in possible if cells & ~near] or possible
    drawn = [(rng.choice([*bits(cells)]), d) for cells, d in rng.choices(pool, k=count)]
    return list(dict.fromkeys(drawn))


def _placed(
    opening: Plan, offer: OnOffer, middle: int, direction: int, breadth: Breadth
) -> Iterator[Plan]:
    sketch, power, tile, pile = copy(opening.after), opening.power, offer.tile, offer.pile
    frame, side = sketch.grid.frame, sketch.sides[sketch.seat]
    last = direction + SPREAD[tile.shape]
    cells = (middle + frame.steps[direction], middle, middle + frame.steps[last])
    level = sketch.grid.level(middle) + 1
    sketch.grid = sketch.grid.with_tile(tile, cells, level)
    sketch.heights = replaced(sketch.heights, pile, sketch.heights[pile] - 1)
    sketch.spoon = ring.spoon_after(sketch.spoon, pile, power)
    sketch.hornet_tile = ring.hornet_tile_after(sketch.heights, sketch.hornet_tile)
    if level > 1:
        side = replace(side, banked=side.banked + tile.pattern.count("E"))
    elif not power:
        side = replace(side, flowers=side.flowers + FLOWERS_FOR_ENLARGING)
    sketch.set_side(sketch.seat, side)
    moves = (*opening.moves, Place(pile, frame.cell(middle), direction, offer.depth))
    full = [cell for cell, face in zip(cells, tile.pattern, strict=True) if face == "F"]
    for plan in _bees(Plan(sketch, moves, power), full, level, breadth.endings):
        for ending in _hornets(plan, offer.hornet_moves, breadth.endings):
            _end_turn(ending.after, power)
            yield ending


def _bees(plan: Plan, full: list[int], level: int, keep: int) -> Iterator[Plan]:
    sketch, side = plan.after, plan.after.sides[plan.after.seat]
    crownable = level >= QUEEN_LEVEL and not side.supply and sketch.crowned is None
    if sketch.number < len(sketch.sides) or not (side.supply or side.workers or crownable):
        yield plan
        return
    name, time = sketch.grid.frame.cell, time_left(sketch)
    cell, points = max(full, key=lambda cell: safety(sketch, cell)), worker_points(level)

    def option(move: Move, changed: Side) -> Plan:
        after = copy(sketch)
        after.set_side(sketch.seat, changed)
        return Plan(after, (*plan.moves, move), plan.power)

    # Leaving the cell bare is ranked among the workers, as if one already stood there.
    origins: list[tuple[float, int | None]] = [(living(points, time) * safety(sketch, cell), cell)]
    origins += [(living(worth, time) * safety(sketch, at), at) for at, worth in side.workers]
    if side.supply:
        origins.append((living(0, time), None))
    for _, origin in sorted(origins, key=lambda pair: pair[0])[:keep]:
        if origin == cell:
            yield option(NoBee(), side)
            continue
        workers = (*(worker for worker in side.workers if worker[0] != origin), (cell, points))
        changed = replace(side, workers=workers, supply=side.supply - (origin is None))
        yield option(Worker(name(cell), None if origin is None else name(origin)), changed)
    if crownable:
        crowning = option(Queen(name(cell)), replace(side, banked=side.banked + QUEEN_POINTS))
        crowning.after.crowned, crowning.after.queen = sketch.seat, cell
        yield crowning


def _hornets(plan: Plan, moves: int, keep: int) -> Iterator[Plan]:
    ranked = _hornet_moves(plan.after) if moves else []
    if not ranked:
        yield plan
    for origin, cell in ranked[:keep]:
        yield from _hornets(_with_hornet(plan, origin, cell), moves - 1, 1)


def _hornet_moves(sketch: Sketch, *, flying: bool = False) -> list[tuple[int, int]]:
    """Every hornet move, those first that most threaten rivals and spare the mover's team."""
    team, risk, grid = sketch.setting.team, sketch.setting.risk, sketch.grid
    time = time_left(sketch)
    stakes = [
        (cell, living(points, time) * (-1 if team[seat] == team[sketch.seat] else 1))
        for seat, side in enumerate(sketch.sides)
        for cell, points in side.workers
    ]
    moves = [
        (hornet, cell)
        for hornet in sketch.hornets
        for cell in (bits(grid.icons) if flying else [hornet + s for s in grid.frame.steps[:6]])
        if grid.built >> cell & 1 and cell not in sketch.hornets and cell != sketch.queen
    ]
    menace = dict.fromkeys(chain(*moves), 0.0)
    for worker, stake in stakes:
        for cell in menace:
            if cell - worker in risk:
                menace[cell] += stake * risk[cell - worker]
    return sorted(moves, key=lambda move: menace[move[0]] - menace[move[1]])


def _with_hornet(plan: Plan, origin: int, cell: int) -> Plan:
    sketch, name = copy(plan.after), plan.after.grid.frame.cell
    sketch.hornets = tuple(cell if hornet == origin else hornet for hornet in sketch.hornets)
    for seat, side in enumerate(sketch.sides):
        spared = [worker for worker in side.workers if worker[0] != cell]
        if len(spared) < len(side.workers):
            sketch.set_side(seat, replace(side, workers=tuple(spared), eaten=side.eaten + 1))
    return Plan(sketch, (*plan.moves, Hornet(name(origin), name(cell))), plan.power)


def _end_turn(sketch: Sketch, power: Power | None) -> None:
    replays = power is Power.REPLAY and sketch.crowned != sketch.seat
    sketch.number += 1
    sketch.may_use_power = not replays
    if not replays:
        sketch.seat = (sketch.seat + 1) % len(sketch.sides)
    sketch.over = not any(sketch.heights) or sketch.seat == sketch.crowned
