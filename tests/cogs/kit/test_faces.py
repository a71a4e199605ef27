"""What every game's Face must do in any position: keep Discord's limits, and offer legal moves."""

import pickle
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import astuple

from cogs.discord_io.ids import Stamp
from cogs.discord_io.message import layout
from cogs.kit.face import Reader
from cogs.kit.screen import TURN, Open, Pick, Play, Screen
from cogs.kit.text import Names
from locales import listing
from render.kit.palette import SEATS
from rules.contract import Level, Outcome, Refusal
from rules.games import KEYS
from rules.playout import playout
from tests.loopback import limits
from tests.specimens import NAMES, actions, each_option, face_of

LONGEST_NAMES = Names(["_" * 32] * 6)
LONGEST_STAMP = Stamp(10**14 - 1, 9999, ("a draft",))


TABLES = [(face_of(key), options) for key in KEYS for options in each_option(face_of(key))]
every_table = pytest.mark.parametrize(
    ("face", "options"), TABLES, ids=[f"{f.game.key}-{astuple(o)}" for f, o in TABLES]
)


@cache
def steps_of(face, options, end=-1):
    """A random game at the largest table, or with `end` 0 the smallest, and its size."""
    game, seats = face.game, face.game.seats_for(options)[end]
    opening = game.setup(seats, options, "faces").state
    return seats, list(playout(game, opening, ["random"] * seats, Random(seats)))


def taken_apart(job):
    if isinstance(job, partial):
        return job.func, [*map(taken_apart, job.args)], job.keywords
    return job


def check(screen):
    """Returns how many components the message has. Nothing may need cutting short to fit."""
    assert 0 < len(screen.text) <= 3500
    assert screen.picture is None or 0 < len(screen.picture.alt) <= 1024
    if screen.picture:  # It must reach the drawing process as it is.
        assert taken_apart(pickle.loads(pickle.dumps(screen.picture.draw))) == taken_apart(
            screen.picture.draw
        )
    assert all(len(a.moves) == 1 for a in actions(screen.controls) if isinstance(a, Play))
    components = layout(replace(screen, picture=None), LONGEST_STAMP).to_components()
    limits.check_message(
        SimpleNamespace(components=components, flags=limits.V2, content="", embeds=[], files=[])
    )
    count = len(list(limits.walk(components))) + bool(screen.picture)
    assert count <= 36  # The table may add a row of three.
    return count


def plays(game, state, seat, moves):
    try:
        for move in moves:
            state = game.play(state, seat, move).state
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("end", [0, -1], ids=["smallest", "largest"])
@every_table
async def test_every_board_fits_and_its_moves_are_legal(face, options, end):
    game, (seats, steps) = face.game, steps_of(face, options, end)
    for step in steps:
        view = game.view(step.before, None)
        controls = face.controls(view, LONGEST_NAMES)
        lines = [face.prompt(view, LONGEST_NAMES), *(face.standing(view, s) for s in range(seats))]
        assert len("".join(lines)) <= 1200
        assert check(Screen("\n".join(lines), face.picture(view), controls)) <= 22
        for play in (action for action in actions(controls) if isinstance(action, Play)):
            assert any(plays(game, step.before, seat, play.moves) for seat in range(seats))
        assert all(len(face.tell(event, LONGEST_NAMES)) <= 900 for event in step.played.events)
    view = game.view(steps[-1].played.state, None)
    ending = face.ending(view, LONGEST_NAMES)
    assert len(ending) <= 2000
    check(Screen(ending, face.picture(view)))


@every_table
async def test_a_game_that_is_ended_early_can_be_shown_in_every_way(face, options):
    game, (seats, steps) = face.game, steps_of(face, options)
    panels = {TURN}
    for step in steps:
        on_board = actions(face.controls(game.view(step.before, None), LONGEST_NAMES))
        panels |= {action.panel for action in on_board if isinstance(action, Open)}
    for step in [*steps[: seats + 3], *steps[::9]]:
        if (ended := game.end_early(step.before)) is None:
            continue
        view = game.view(ended, None)
        check(
            Screen(face.ending(view, LONGEST_NAMES), face.final_picture(view, game.outcome(ended)))
        )
        for seat in (None, 0, seats - 1):
            reader = Reader(game.view(ended, seat), seat, LONGEST_NAMES)
            assert face.describe(reader)
            for name in panels:
                with suppress(Refusal):
                    check(face.panel(reader, name))


@every_table
async def test_only_the_tables_result_names_a_winner(face, options):
    game, (seats, steps) = face.game, steps_of(face, options)
    end = game.view(steps[-1].played.state, None)
    if not face.final_picture(end, Outcome.undecided(seats)).alt.startswith("The game is over."):
        pytest.skip("Its alt text does not state the result in the usual words.")
    unprompted = [face.ending(end, NAMES), face.describe(Reader(end, None, NAMES))]
    assert not re.search(
        r"\b(won|wins?|winners?)\b", " ".join([*unprompted, face.picture(end).alt])
    )
    for view in (end, *(game.view(step.before, None) for step in steps[::11])):
        for winners in ((), (0,), (seats - 1,), tuple(range(1, seats))):
            places = tuple(1 if seat in winners else seats for seat in range(seats))
            picture = face.final_picture(view, Outcome((0,) * seats, places, winners))
            check(Screen("The end", picture))
            named = re.findall(r"won by ([^.]*)", picture.alt)
            assert named == [listing(SEATS[seat].name for seat in winners)] * bool(winners)
            assert not re.search("to play|to seal|offered|would land|Next tiles", picture.alt)


@every_table
async def test_every_panel_fits_whoever_opens_it_and_whenever(face, options):
    game, (seats, steps), rng = face.game, steps_of(face, options), Random(1)
    panels = {TURN}
    for state in [step.before for step in steps[::5]] + [steps[-1].played.state]:
        on_board = actions(face.controls(game.view(state, None), LONGEST_NAMES))
        panels |= {action.panel for action in on_board if isinstance(action, Open)}
        for seat in (None, rng.randrange(seats), *game.to_act(state)[:1]):
            reader = Reader(game.view(state, seat), seat, LONGEST_NAMES)
            for name in sorted(panels):
                try:
                    check(face.panel(reader, name))
                except Refusal:
                    assert name != TURN or seat not in game.to_act(state)


@every_table
async def test_any_run_of_picks_offers_only_legal_moves(face, options):
    game, rng = face.game, Random(2)
    for step in steps_of(face, options)[1][::4]:
        reader = Reader(game.view(step.before, step.seat), step.seat, LONGEST_NAMES)
        for _ in range(12):
            screen = face.panel(reader, TURN)
            check(screen)
            action = rng.choice([a for a in actions(screen.controls) if isinstance(a, Pick | Play)])
            result = face.pick(reader, action.step) if isinstance(action, Pick) else action
            if isinstance(result, Play):
                assert plays(game, step.before, step.seat, result.moves)
                break
            reader = replace(reader, draft=result)
        for nonsense in ("", "|", "-1", "9" * 30, "top:²", "a:b:c"):
            with pytest.raises(Refusal):
                face.pick(reader, nonsense)


@every_table
def test_a_hint_is_short(face, options):
    game = face.game
    for step in steps_of(face, options)[1][::7]:
        reader = Reader(game.view(step.before, step.seat), step.seat, LONGEST_NAMES)
        assert 0 < len(face.hint(reader, game.think(reader.view, Level.NORMAL, Random(1)))) <= 600


@every_table
async def test_the_rules_take_two_minutes(face, options):
    check(Screen(face.pitch, face.cover()))
    view = face.game.view(steps_of(face, options)[1][0].before, None)
    for pages in (face.rules(), face.rules_at(options, None), face.rules_at(options, view)):
        for page in pages:
            check(page)
        assert sum(len(page.text.split()) for page in pages) <= 650
    assert len(face.pitch) <= 100


@pytest.mark.parametrize(("face", "options"), [t for t in TABLES if t[0].game.planner])
def test_a_planned_turn_is_told_in_a_line(face, options):
    game, (_seats, steps) = face.game, steps_of(face, options)
    for step in steps[::9]:
        if state := game.planner.expect(game.view(step.before, (step.seat + 1) % 2)):
            view = game.view(state, game.to_act(state)[0])
            [line] = face.planned(view, game.think(view, Level.EASY, Random(1))).splitlines()
            assert len(line) <= 200
