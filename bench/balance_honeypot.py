"""What the simulator cannot show of Honeypot. Run `python -m bench.balance_honeypot -h`."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean

from render.honeypot.labels import DEPTH_NAMES, suit_of
from rules.contract import Level
from rules.honeypot import GAME
from rules.honeypot.model import Dig, Keep, Kept, Move, Options, Phase, Swipe, Swiped, Swipes
from rules.honeypot.scoring import TOKEN, swing
from rules.playout import playout


def observe(seats: int, options: Options, seed: int) -> Iterator[tuple[str, float]]:
    """Play one game between normal computers, and yield each thing worth averaging."""
    state = GAME.setup(seats, options, str(seed)).state
    first, before_swipe = state.board.first, None
    for step in playout(GAME, state, ["normal"] * seats, Random(seed)):
        before, state = step.before.board, step.played.state
        if before.phase is Phase.CHOOSE:
            yield "pairs kept", step.move == Keep()
            for card in before.folders[-1].shown[-1]:
                yield f"pairs kept, with {suit_of(card).name}", step.move == Keep()
        elif before.phase is Phase.OFFER:
            yield "offers answered yes", step.move == Swipe()
        for event in step.played.events:
            if isinstance(event, Swiped):
                before_swipe = before.agents
            elif isinstance(event, Kept) and before_swipe:
                net = swing(before_swipe, event.seat, event.pair) - TOKEN
                yield "swipes that gain points", net > 0
                yield "swipes that lose points", net < 0
                before_swipe = None
    outcome = GAME.outcome(state)
    assert outcome
    for place in range(seats):
        won = (first + place) % seats in outcome.winners
        yield f"wins, starting in place {place + 1}", won / len(outcome.winners)


def against_habit(habit: int, options: Options, games: int) -> float:
    """Hard's win rate against a copy of itself that always digs down to one depth."""
    won = 0.0
    for seed in range(games):
        state, rng = GAME.setup(2, options, str(seed)).state, Random(seed)
        while waited_for := GAME.to_act(state):
            seat, board = waited_for[0], state.board
            move: Move
            if seat == 1 and board.phase is Phase.CHOOSE:
                move = Dig() if board.folders[-1].depth < habit else Keep()
            else:
                (move,) = GAME.think(GAME.view(state, seat), Level.HARD, rng)
            state = GAME.play(state, seat, move).state
        outcome = GAME.outcome(state)
        assert outcome
        won += (0 in outcome.winners) / len(outcome.winners)
    return won / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=["deck", "habits"])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--swipes", type=Swipes, choices=list(Swipes), default=Swipes.NEXT)
    arguments = parser.parse_args()
    options = Options(arguments.swipes)
    if arguments.check == "habits":
        for habit, name in enumerate(DEPTH_NAMES):
            wins = against_habit(habit, options, arguments.games)
            print(f"hard against always {name.lower()}: {wins:.1%}")
        return
    for seats in GAME.seat_counts:
        seen = defaultdict(list)
        for seed in range(arguments.games):
            for name, value in observe(seats, options, seed):
                seen[name].append(value)
        print(f"{seats} players")
        for name in sorted(seen):
            print(f"  {name:30} {fmean(seen[name]):6.1%}", flush=True)


if __name__ == "__main__":
    main()
