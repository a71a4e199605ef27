"""What every game must do. A game's tests subclass `Conformance` and fill in the hooks."""

from random import Random

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules import review
from rules.contract import IllegalMove, Intent, Level
from rules.playout import playout


def seeded(examples):
    """Run a test on seeds from Hypothesis: the same ones every time."""
    quick = settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: quick(given(seed=st.integers(0, 2**64))(test))


def reloaded(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


class Conformance:
    game = None
    options = ()
    """Every set of options worth telling apart, if the default is not enough."""
    longest_game = 3000
    has_secrets = True
    """False if nothing is hidden and nothing is left to chance."""

    def pieces(self, state):
        """Count every piece, wherever it is, into a value that no move may change."""
        raise NotImplementedError

    def with_other_secrets(self, state, seat, rng):
        """The state with everything redrawn that `seat` (None: a spectator) may not know."""
        if self.has_secrets:
            raise NotImplementedError
        return state

    def blunder(self):
        """For a game with a critic: a state, a plainly bad turn in it, and the one best turn."""
        pytest.skip("No blunder is planted.")

    def variants(self):
        return self.options or (self.game.options_type(),)

    def pytest_generate_tests(self, metafunc):
        variants = self.variants()
        tables = [(n, options) for options in variants for n in self.game.seats_for(options)]
        if "table" in metafunc.fixturenames:
            ids = [f"{n}-seats-options-{variants.index(options)}" for n, options in tables]
            metafunc.parametrize("table", tables, ids=ids)

    def random_game(self, table, seed):
        seats, options = table
        opening = self.game.setup(seats, options, str(seed)).state
        steps = []
        for step in playout(self.game, opening, ["random"] * seats, Random(seed)):
            steps.append(step)
            assert len(steps) <= self.longest_game
        return opening, steps

    def after(self, state, seat, moves):
        for move in moves:
            state = self.game.play(state, seat, move).state
        return state

    def some_states(self, table, seed, count):
        opening, steps = self.random_game(table, seed)
        states = [opening, *(step.played.state for step in steps)]
        return [opening, *Random(seed).choices(states, k=count), states[-1]]

    @seeded(3)
    def test_random_games_end_with_every_piece_accounted_for(self, table, seed):
        opening, steps = self.random_game(table, seed)
        for step in steps:
            assert self.game.outcome(step.before) is None
            assert self.pieces(step.played.state) == self.pieces(opening)
        end = steps[-1].played.state
        outcome = self.game.outcome(end)
        assert len(outcome.scores) == len(outcome.places) == table[0]
        assert outcome.winners or self.game.cooperative
        for team in self.game.teams(*table):
            assert len({outcome.places[seat] for seat in team}) == 1
        assert not any(self.game.legal_moves(self.game.view(end, s)) for s in range(table[0]))

    @seeded(2)
    def test_listed_moves_play_and_all_others_are_refused(self, table, seed):
        _, steps = self.random_game(table, seed)
        seen = list(dict.fromkeys(step.move for step in steps))
        for state in self.some_states(table, seed, 5):
            assert not self.game.legal_moves(self.game.view(state, None))
            for seat in range(table[0]):
                legal = self.game.legal_moves(self.game.view(state, seat))
                assert len(set(legal)) == len(legal)
                assert legal or seat not in self.game.to_act(state)
                for move in legal:
                    assert self.game.play(state, seat, move).state != state
                for move in set(seen) - set(legal):
                    with pytest.raises(IllegalMove, match=r"\w"):
                        self.game.play(state, seat, move)

    @seeded(2)
    def test_a_game_saved_and_loaded_at_every_move_replays_the_same(self, table, seed):
        game = self.game
        opening, steps = self.random_game(table, seed)
        assert reloaded(table[1], game.options_type) == table[1]
        state = game.setup(*table, str(seed)).state
        assert state == opening
        for step in steps:
            move = reloaded(step.move, game.move_type)
            played = game.play(reloaded(state, game.state_type), step.seat, move)
            assert played == step.played
            assert reloaded(played.events, tuple[game.event_type, ...]) == played.events
            state = played.state

    @seeded(2)
    def test_what_a_seat_may_not_know_changes_nothing_that_it_sees(self, table, seed):
        rng = Random(seed)
        changed = False
        for state in self.some_states(table, seed, 12):
            for seat in (None, *range(table[0])):
                other = self.with_other_secrets(state, seat, rng)
                changed |= other != state
                assert self.game.view(other, seat) == self.game.view(state, seat)
                assert self.game.to_act(other) == self.game.to_act(state)
        assert changed == self.has_secrets

    @seeded(2)
    def test_a_move_that_claims_to_reveal_nothing_does_not(self, table, seed):
        rng = Random(seed)
        _, steps = self.random_game(table, seed)
        for step in rng.choices(steps, k=25):
            if not step.played.reveals:
                other = self.with_other_secrets(step.before, step.seat, rng)
                played = self.game.play(other, step.seat, step.move)
                assert played.events == step.played.events
                seen = self.game.view(step.played.state, step.seat)
                assert self.game.view(played.state, step.seat) == seen

    @seeded(1)
    def test_a_game_can_be_ended_early_from_any_state_or_from_none(self, table, seed):
        game, seats = self.game, range(table[0])
        opening, steps = self.random_game(table, seed)
        endings = [game.end_early(step.before) for step in steps]
        if game.end_early(opening) is None:
            assert endings == [None] * len(steps)
            return
        for ended in endings:
            outcome = game.outcome(ended)
            assert len(outcome.scores) == len(outcome.places) == len(seats)
            assert not game.to_act(ended)
            assert not any(game.legal_moves(game.view(ended, seat)) for seat in seats)
            assert game.end_early(ended) == ended
            for team in game.teams(*table):
                assert len({outcome.places[seat] for seat in team}) == 1
        for step, ended in Random(seed).choices([*zip(steps, endings, strict=True)], k=10):
            assert reloaded(ended, game.state_type) == ended
            with pytest.raises(IllegalMove):
                game.play(ended, step.seat, step.move)
        assert game.end_early(steps[-1].played.state) == steps[-1].played.state

    @pytest.mark.parametrize("level", Level)
    def test_computers_choose_legally_and_cannot_cheat(self, level):
        game, options = self.game, self.variants()[0]
        table = (game.seats_for(options)[-1], options)
        for state in self.some_states(table, 1, 4)[:-1]:
            for seat in game.to_act(state)[:1]:
                other = self.with_other_secrets(state, seat, Random(2))
                moves = game.think(game.view(state, seat), level, Random(3))
                assert moves
                assert game.think(game.view(other, seat), level, Random(3)) == moves
                for move in moves:
                    assert move in game.legal_moves(game.view(other, seat))
                    other = game.play(other, seat, move).state

    @pytest.fixture
    def critic(self):
        return self.game.critic or pytest.skip("The game has no critic.")

    def test_a_review_finds_a_blunder_and_no_fault_with_the_best_turn(self, critic):
        game, (state, blunder, best) = self.game, self.blunder()
        [seat] = game.to_act(state)
        view = game.view(state, seat)
        verdict = review.judge(game, review.PlayedTurn(0, view, blunder))
        assert verdict.preferred == best
        assert verdict.loss >= critic.notable
        assert review.judge(game, review.PlayedTurn(0, view, best)).preferred == ()
        worse, better = (game.view(self.after(state, seat, t), seat) for t in (blunder, best))
        assert critic.lead(worse) < critic.lead(better)

    @seeded(2)
    def test_a_critic_has_no_winner_behind_and_no_loser_ahead(self, critic, table, seed):
        end = self.random_game(table, seed)[1][-1].played.state
        for seat in range(table[0]):
            lead = critic.lead(self.game.view(end, seat))
            assert lead >= 0 if seat in self.game.outcome(end).winners else lead <= 0

    def test_a_critic_weighs_the_turn_that_was_played_against_legal_ones(self, critic):
        game, options = self.game, self.variants()[0]
        opening, steps = self.random_game((game.seats_for(options)[-1], options), 1)
        log = [(step.seat, step.move, True) for step in steps]
        weighed = 0
        for decision in Random(1).choices(review.played_turns(game, opening, log), k=4):
            step, worths = (
                steps[decision.at],
                critic.weigh(decision.view, decision.moves, Random(2)),
            )
            assert not worths or decision.moves in worths
            for turn, figures in worths.items():
                assert figures
                assert self.after(step.before, step.seat, turn) != step.before
            weighed += len(worths) > 1
        assert weighed

    @seeded(1)
    def test_an_imagined_state_gives_the_same_view_and_can_be_played_out(self, critic, table, seed):
        game, rng = self.game, Random(seed)
        for step in rng.choices(self.random_game(table, seed)[1], k=2):
            view = game.view(step.before, step.seat)
            state = critic.imagine(view, table[1], rng)
            assert game.view(state, step.seat) == view
            *_, last = playout(game, state, ["random"] * table[0], rng)
            assert game.outcome(last.played.state)

    @pytest.fixture
    def planner(self):
        return self.game.planner or pytest.skip("The game has no planner.")

    def planned_turn(self, state, seat, rng):
        """A random whole turn, in which only the last move may reveal anything."""
        game, moves = self.game, []
        while True:
            moves.append(rng.choice(game.legal_moves(game.view(state, seat))))
            played = game.play(state, seat, moves[-1])
            state = played.state
            if seat not in game.to_act(state) or not game.turn_goes_on(game.view(state, seat)):
                return tuple(moves)
            assert not played.reveals

    @seeded(1)
    def test_a_plan_can_be_stored_and_stands_if_all_goes_as_expected(self, planner, table, seed):
        game, rng, planned = self.game, Random(seed), 0
        *states, end = self.some_states(table, seed, 8)
        assert planner.expect(game.view(end, 0)) is None
        for state in states:
            [mover] = game.to_act(state)
            seat = (mover + 1) % table[0]
            plan, expected = [], planner.expect(game.view(state, seat))
            while expected and len(plan) < 2:
                assert game.to_act(expected) == (seat,)
                view = game.view(expected, seat)
                assert reloaded(view, planner.view_type) == view
                plan.append(Intent(view, self.planned_turn(expected, seat, rng)))
                expected = planner.expect(view, plan[-1].moves)
            for first, intent in enumerate(plan):
                assert planner.objection(intent.expected, plan[first : first + 1]) is None
            planned += len(plan)
        assert planned

    @seeded(1)
    def test_a_planner_can_judge_a_plan_whatever_has_happened_since(self, planner, table, seed):
        game, rng = self.game, Random(seed)
        opening, steps = self.random_game(table, seed)
        expected = planner.expect(game.view(opening, 0))
        plan = [Intent(game.view(expected, 0), self.planned_turn(expected, 0, rng))]
        views = [game.view(step.before, 0) for step in steps if step.seat == 0]
        objections = [planner.objection(view, plan) for view in views]
        assert all(str(why).endswith(".") for why in objections if why)
