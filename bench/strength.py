"""How often each level of computer wins."""

from collections.abc import AsyncIterator

from bench.report import Row
from bench.simulated import simulated
from rules.honigtoepfchen.model import Difficulty

RIVALRIES = {"honk": (), "honeypot": ("swipes=next",), "alveola": ()}
LADDER = (("hard", "greedy"), ("hard", "normal"), ("normal", "easy"), ("easy", "random"))
HARD_BEATS_GREEDY = 0.85
TOGETHER = (
    *((("normal",), difficulty) for difficulty in Difficulty),
    *(((player,), Difficulty.STANDARD) for player in ("hard", "easy", "greedy")),
    (("greedy",), Difficulty.EASIEST),
    (("greedy",), Difficulty.CHILDREN),
    (("greedy", "normal"), Difficulty.CHILDREN),
)


async def measure(duels: int, deals: int) -> AsyncIterator[Row]:
    for key, options in RIVALRIES.items():
        for players in LADDER:
            wins = simulated(key, players, duels, *options).win_rate[0]
            row = Row(f"{key}: {' beats '.join(players)}", f"in {wins:.1%} of {duels} games")
            if players == ("hard", "greedy"):
                row = row._replace(
                    target=f"{HARD_BEATS_GREEDY:.0%}", holds=wins >= HARD_BEATS_GREEDY
                )
            yield row
    for team, difficulty in TOGETHER:
        wins = simulated("honigtoepfchen", team, deals, f"difficulty={difficulty}").win_rate[0]
        yield Row(
            f"honigtoepfchen, {difficulty}: won by {' and '.join(team)}",
            f"{wins:.1%} of {deals:,} games",
        )
