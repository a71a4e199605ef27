"""What a position is worth, in points, without looking further ahead."""

from rules.alveola import ring
from rules.alveola.legal import QUEEN_LEVEL
from rules.alveola.lookahead.sketch import Side, Sketch
from rules.alveola.scoring import MOST_FOR_A_WORKER, QUEEN_POINTS, worker_points
from rules.alveola.tiles import Tile
from rules.alveola.turn import FLOWERS_FOR_ENLARGING
from rules.contract import Seat

PROMISE = 0.35
"""How much of the way to the top a living worker is expected to climb, given time."""
FLOWER = 0.5
USEFUL_FLOWERS = 6
SPARE_FLOWER = 0.1
USUAL_TURN = 2.5
BITE = 0.7
"""The share of a worker's worth that is gained by being about to eat it."""
LAST_ROUND = 2.0
"""A lead counts for more once a queen is down, so that only a leader wants to place one."""
WIN = 8.0


def time_left(sketch: Sketch) -> float:
    """1 while there is plenty of game to come, falling to 0 at its end."""
    if sketch.crowned is not None:
        return 0.0
    return min(1.0, sum(sketch.heights) / len(sketch.sides) / 4)


def living(points: int, time: float) -> float:
    """A worker's worth where no hornet is near. In the supply it has 0 points."""
    return points + PROMISE * time * (MOST_FOR_A_WORKER - points)


def safety(sketch: Sketch, cell: int) -> float:
    risk, (one, other) = sketch.setting.risk.get, sketch.hornets
    return 1 - risk(cell - one, 0.0) - risk(cell - other, 0.0)


def lead(sketch: Sketch, worths: list[float], seat: Seat) -> float:
    """How far a seat's team is ahead. The strongest rival matters most."""
    team = sketch.setting.team[seat]
    rivals = worths[:team] + worths[team + 1 :]
    return worths[team] - (2 * max(rivals) + sum(rivals) / len(rivals)) / 3


def worths(sketch: Sketch) -> list[float]:
    """Each team's worth, with a guess at what the turn that is about to begin will bring."""
    if sketch.over:
        return _final(sketch)
    team, seats, time = sketch.setting.team, len(sketch.sides), time_left(sketch)
    totals = [0.0] * (max(team) + 1)
    for seat, side in enumerate(sketch.sides):
        total = side.banked + side.supply * living(0, time) + _flowers(side.flowers, time)
        for cell, points in side.workers:
            total += living(points, time) * safety(sketch, cell)
        waits = (seat - sketch.seat) % seats
        if sketch.crowned is None:
            total -= USUAL_TURN * waits / seats
        elif waits < (sketch.crowned - sketch.seat) % seats:
            total += USUAL_TURN
        totals[team[seat]] += total
    totals[team[sketch.seat]] += best_gain(sketch) - USUAL_TURN
    return totals if sketch.crowned is None else [LAST_ROUND * total for total in totals]


def best_gain(sketch: Sketch) -> float:
    """Roughly what the seat to act can make of the three tiles on offer."""
    pieces, time, most = sketch.pieces, time_left(sketch), 0.0
    bite = _bite(sketch, time)
    for pile in ring.in_reach(sketch.heights, sketch.spoon, None):
        tile = sketch.top(pile)
        gain = tile_gain(sketch, tile, pieces, time)
        if tile.icon or ring.passes_hornet_tile(sketch.spoon, sketch.hornet_tile, pile, None):
            gain += bite
        most = max(most, gain)
    return most


def tile_gain(sketch: Sketch, tile: Tile, pieces: int, time: float) -> float:
    """Roughly what the seat to act can make of one tile, hornets aside."""
    side = sketch.sides[sketch.seat]
    gain = FLOWERS_FOR_ENLARGING * FLOWER * time + _climb(side, 1, time)
    places = 0
    for middles in sketch.grid.raises(tile, pieces):
        places |= middles
    if not places or sketch.number < len(sketch.sides):
        return gain
    levels = sketch.grid.levels
    level = len(levels) + 1
    while not places & levels[level - 2]:
        level -= 1
    bee = _climb(side, level, time)
    if level >= QUEEN_LEVEL and not side.supply and sketch.crowned is None:
        bee = QUEEN_POINTS
    return max(gain, tile.pattern.count("E") + bee)


def _climb(side: Side, level: int, time: float) -> float:
    lowest = 0 if side.supply else min([points for _, points in side.workers], default=level)
    return max(0, worker_points(level) - lowest) * (1 - PROMISE * time)


def _bite(sketch: Sketch, time: float) -> float:
    team, steps, (one, other) = sketch.setting.team, sketch.grid.frame.steps[:6], sketch.hornets
    prey = [
        points
        for seat, side in enumerate(sketch.sides)
        if team[seat] != team[sketch.seat]
        for cell, points in side.workers
        if cell - one in steps or cell - other in steps
    ]
    return BITE * living(max(prey), time) / max(team) if prey else 0.0


def _flowers(flowers: int, time: float) -> float:
    useful = min(flowers, USEFUL_FLOWERS)
    return time * (useful * FLOWER + (flowers - useful) * SPARE_FLOWER)


def _final(sketch: Sketch) -> list[float]:
    team = sketch.setting.team
    totals = [0.0] * (max(team) + 1)
    for seat, side in enumerate(sketch.sides):
        tie_break = (seat == sketch.crowned) / 4 + side.flowers / 1000
        totals[team[seat]] += side.banked + sum(points for _, points in side.workers) + tie_break
    return [total + WIN * (total == max(totals)) for total in totals]
