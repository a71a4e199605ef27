"""What planning ahead saves in days, pings and requests, and what it costs in games won."""

from collections import Counter
from collections.abc import AsyncIterator, Collection, Sequence
from random import Random
from statistics import mean
from typing import NamedTuple

from bench.report import Row
from bench.slow_club import Member, SlowClub, scratch_room
from bot.records.pace import DAY
from bot.records.people import User
from bot.tables import plan_editing
from bot.tables.loaded import LoadedTable
from rules.contract import Level, Seat
from tests.room import START, Room

GAME = "honk"
MOST_DAYS = {2: 0.5, 4: 0.75}
"""By the number of players, as a share of the days without plans."""
FEWEST_WINS = {2: 0.45, 4: 0.22}
MOST_TAPS = 4


class Cost(NamedTuple):
    """Of one game."""

    days: float
    pings: float
    requests: float
    taps: float


class PlanningClub(SlowClub):
    """A planner sets two turns right after a move of their own, and never looks at them again."""

    def __init__(self, room: Room, seats: int, seed: str, planners: Collection[int]) -> None:
        members = [Member(User(number, f"Player {number}")) for number in range(1, seats + 1)]
        super().__init__(room, members, seed)
        self._planners = planners
        self.taps_to_move = 0
        self.taps_to_plan: list[int] = []
        """For each plan, **Plan ahead** included."""

    def move(self, loaded: LoadedTable, seat: Seat) -> None:
        made = len(loaded.new_entries)
        super().move(loaded, seat)
        self.taps_to_move += len(loaded.moves(loaded.new_entries[made].moves))
        user_id = loaded.table.people[seat]
        if user_id in self._planners and plan_editing.may_plan(loaded, user_id):
            self.taps_to_plan.append(1 + plan_as_normal(loaded, seat, self.rng))


def plan_as_normal(loaded: LoadedTable, seat: Seat, rng: Random) -> int:
    """Plan as many turns as one may, and return how many moves that took."""
    game, count = loaded.game, 0
    for kept in range(plan_editing.MOST_TURNS):
        if (state := plan_editing.position(loaded, seat, kept)) is not None:
            turn = game.think(game.view(state, seat), Level.NORMAL, rng)
            plan_editing.set_turn(loaded, seat, kept, turn)
            count += len(turn)
    return count


async def measure(timed_games: int, scored_games: int) -> AsyncIterator[Row]:
    taps = Counter[int]()
    for seats, most in MOST_DAYS.items():
        without = _mean([await cost_of(seats, n, (), taps) for n in range(timed_games)])
        everyone = range(1, seats + 1)
        planned = _mean([await cost_of(seats, n, everyone, taps) for n in range(timed_games)])
        share = planned.days / without.days
        yield Row(
            f"HONK! for {seats}: days without plans, and with",
            f"{without.days:.1f}, {planned.days:.1f} ({share:.1%})",
            f"{most:.0%}",
            share <= most,
        )
        for what in ("pings", "requests", "taps"):
            figures = (f"{getattr(cost, what):.0f}" for cost in (without, planned))
            yield Row(f"HONK! for {seats}: {what} a game", ", ".join(figures))
        wins = await lone_planner_wins(seats, scored_games)
        fewest = FEWEST_WINS[seats]
        yield Row(f"A lone planner of {seats} wins", f"{wins:.1%}", f"{fewest:.0%}", wins >= fewest)
    shares = ", ".join(f"{n} for {taps[n] / taps.total():.1%}" for n in sorted(taps))
    yield Row("Taps to set a plan", shares, str(MOST_TAPS), max(taps) <= MOST_TAPS)


async def cost_of(seats: int, seed: int, planners: Collection[int], taps: Counter[int]) -> Cost:
    """The seed decides the deal and when everyone looks, whoever plans."""
    async with scratch_room() as room:
        club = PlanningClub(room, seats, f"days {seed}", planners)
        table_id = await club.begin(GAME, club.members)
        while (table := (await room.tables.read(table_id)).table).is_open:
            await club.next_look()
    taps.update(club.taps_to_plan)
    days, all_taps = (table.ended_at - START) / DAY, club.taps_to_move + sum(club.taps_to_plan)
    return Cost(days, len(club.wall.pings), club.wall.requests.total(), all_taps)


async def lone_planner_wins(seats: int, games: int) -> float:
    """A shared win counts in part. No time passes, since when people look changes no move."""
    wins = 0.0
    async with scratch_room() as room:
        for seed in range(games):
            planner = 1 + seed % seats
            club = PlanningClub(room, seats, f"wins {seed}", [planner])
            async with room.tables.change(await club.begin(GAME, club.members)) as loaded:
                while loaded.to_act:
                    club.move(loaded, loaded.to_act[0])
            winners = loaded.result.outcome.winners
            wins += (loaded.table.seat_of(planner) in winners) / len(winners)
    return wins / games


def _mean(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(mean, zip(*costs, strict=True)))
