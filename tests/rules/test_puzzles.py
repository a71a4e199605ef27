"""What is taken for a puzzle, and the puzzles that come with the bot."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.puzzles.stock import first_puzzles
from bot.store.puzzles import decoded
from rules.games import game_for
from rules.honigtoepfchen.components import BEES
from rules.honigtoepfchen.computer import moves_left
from rules.puzzles import Candidate, candidates, examine

SCORES = {
    "honigtoepfchen": lambda state, seat: len(state.meadow.honey),
    "honk": lambda state, seat: state.players[seat].eggs + 3 * len(state.won_values[seat]),
}


def after(game, puzzle, turn):
    state = puzzle.state
    for move in turn:
        state = game.play(state, puzzle.seat, move).state
    return state


def test_a_puzzle_turns_down_a_pot_and_a_deeper_search_finds_no_other_bee_as_good():
    game = game_for("honigtoepfchen")
    positions = [c for seed in range(12) for c in candidates(game, game.options_type(), str(seed))]
    puzzles = [*filter(None, (examine(game, position) for position in positions))]
    assert 2 < len(puzzles) < len(positions)
    for puzzle in puzzles:
        best, tempting = (after(game, puzzle, turn) for turn in (puzzle.best, puzzle.tempting))
        assert len(best.meadow.honey) < len(tempting.meadow.honey)
        needed = moves_left([puzzle.state.meadow.after(b, puzzle.state.roll) for b in BEES], 3)
        assert needed.pop(BEES.index(puzzle.best[0].bee)) < min(needed) - 0.2


def test_what_the_seat_cannot_know_does_not_change_a_puzzle():
    game = game_for("honk")
    puzzle = decoded("honk", first_puzzles()["honk"][0])
    view = game.view(puzzle.state, puzzle.seat)
    other = game.critic.imagine(view, game.options_type(), Random(1))
    found = examine(game, Candidate(other, puzzle.seat, puzzle.tempting))
    assert other != puzzle.state
    assert found.best == puzzle.best
    assert replace(found, state=None) == replace(
        examine(game, Candidate(puzzle.state, puzzle.seat, puzzle.tempting)), state=None
    )


@pytest.mark.parametrize("key", first_puzzles())
def test_both_turns_of_every_first_puzzle_are_legal_and_the_best_scores_no_more(key):
    game, score = game_for(key), SCORES.get(key, lambda state, seat: 0)
    for puzzle in (decoded(key, record) for record in first_puzzles()[key]):
        best, tempting = (after(game, puzzle, turn) for turn in (puzzle.best, puzzle.tempting))
        assert best != tempting
        assert score(best, puzzle.seat) <= score(tempting, puzzle.seat)
