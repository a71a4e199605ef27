"""A turning point as a question: a try with the game's own controls, and the answer."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

from cogs.discord_io.ids import Stamp
from cogs.discord_io.message import layout
from cogs.discord_io.verbs import UnknownControl, Verb
from cogs.kit.face import Reader
from cogs.widgets.attempt import Attempt
from cogs.widgets.exercise import Exercise, answer_screen
from locales import LANGUAGES, speaking
from rules.contract import Level
from rules.exercise import answer
from rules.games import KEYS
from tests.cogs.club.games import change
from tests.room import play_on
from tests.specimens import NAMES, actions, face_of, seats_near, states

ROUTE = partial(Verb.REVIEW_TRY, "3", table=10**14)


async def first_question(club, game):
    """Moves that are made at random soon include a slip."""
    table = await club.game(game, 2)
    await change(table, lambda loaded: play_on(loaded, 16))
    for person in (club.ada, club.ben):
        if await table.to_act():
            place = await table.place()
            await club.tap(person, await club.type(person, "table resign", channel=place), "Resign")
    overview = await club.tap(club.ben, await table.board(), "Review")
    return await club.tap(club.ben, overview, "Turning point 1")


async def test_a_try_goes_on_after_a_restart_and_is_nobody_elses(club):
    question = await first_question(club, "alveola")
    page = await club.tap(club.ben, question, "Tile")
    assert "find a better one" not in page.text
    await club.restart()
    for _ in range(10):
        if "**Your try:**" not in page.text:
            page = await club.tap(club.ben, page, page.controls[0])
    assert page.text.count("❌") == page.text.count("✅") == 1
    assert "**Your try:**" in page.text
    assert "Overview" in page.labels
    forged = replace(question.control("Show me"), custom_id=f"{question.controls[0].custom_id}.999")
    assert "do not know that control" in (await club.tap(club.ben, page, forged)).text


async def test_the_better_move_is_praised_and_the_same_slip_is_not(club):
    question = await first_question(club, "honigtoepfchen")
    answers = [(await club.tap(club.ben, question, bee)).text for bee in question.controls[:4]]
    shown = (await club.tap(club.ben, question, "Show me")).text
    own, better = (shown.partition(mark)[2].splitlines()[0] for mark in ("move:**", "Better:**"))
    [found] = [text for text in answers if "You found it" in text]
    assert f"✅ **Your try:**{better}" in found
    assert any("Not quite" in text and f"❌ **Your try:**{own}" in text for text in answers)


async def test_someone_who_plays_without_pictures_can_have_the_position_described(club):
    await club.tap(club.ben, await club.type(club.ben, "reminders"), "Play without pictures")
    question = await first_question(club, "honk")
    described = await club.tap(club.ben, question, "Describe")
    assert described.picture is None
    assert len(described.text) > 200
    assert (await club.tap(club.ben, described, "Back to the controls")).text == question.text


@pytest.mark.parametrize("key", KEYS)
def test_any_run_of_taps_makes_a_legal_turn_with_controls_that_fit(key):
    face, rng = face_of(key), Random(1)
    game = face.game
    for state in states(face, seats_near(key, 3))[:-1:7]:
        seat = game.to_act(state)[0]
        start = attempt = Attempt(face, state, Reader(game.view(state, seat), seat, NAMES))
        while not attempt.is_whole:
            screen = attempt.screen(ROUTE)
            ids = [Stamp().id_for(route) for route in actions(screen.controls)]
            assert len({*ids}) == len(ids)
            assert max(map(len, ids)) <= 100
            # The exercise adds a row of four buttons at most.
            assert layout(screen, Stamp()).total_children_count <= 40 - 5
            attempt = start.along(rng.choice(ids).partition("|")[2])
        for move in attempt.moves:
            assert move in game.legal_moves(game.view(state, seat))
            state = game.play(state, seat, move).state
        with pytest.raises(UnknownControl):
            start.along(f"{attempt.written}.0")


@pytest.mark.parametrize("key", KEYS)
def test_an_answer_fits_a_message_in_every_language_and_gives_each_difference_a_line(key):
    face, rng = face_of(key), Random(1)
    game, game_states = face.game, states(face, seats_near(key, 3))
    for state in game_states[: -1 : len(game_states) // 8 + 1]:
        seat = game.to_act(state)[0]
        view = game.view(state, seat)
        foil, best = (game.think(view, level, rng) for level in (Level.EASY, Level.NORMAL))
        found = answer(game, view, best, foil)
        exercise = Exercise(face, state, seat, NAMES, best, foil, ROUTE, "###", "", "A", "B")
        for code in LANGUAGES:
            with speaking(code):
                text = answer_screen(exercise, found).text
            assert len(text) <= 2000
            if differences := {*found.worse.facts} ^ {*found.better.facts}:
                assert text.count("\n> ") == len(differences)
