from random import Random

import pytest
from msgspec.structs import replace
from PIL import ImageChops, ImageStat

from render.honeypot import scenes
from render.honeypot.board import draw_board
from render.honeypot.pieces import card
from render.kit.encoding import png
from rules.honeypot import GAME
from rules.honeypot.arranging import layers
from rules.honeypot.components import components
from rules.honeypot.model import Dig, Options, Phase
from rules.playout import playout
from tests.rules.honeypot.positions import agent, dealt, passed


@pytest.mark.parametrize("seats", GAME.seat_counts)
def test_every_phase_is_drawn_within_the_limits(seats):
    opening = GAME.setup(seats, Options(), "pictures").state
    steps = playout(GAME, opening, ["random"] * seats, Random(1))
    latest = {step.played.state.board.phase: step.played.state for step in steps}
    assert len(latest) == 5
    for state in latest.values():
        image = draw_board(GAME.view(state, None))
        assert image.width == 1080
        assert 800 <= image.height <= 1350
        assert len(png(image)) <= 150_000


def test_every_card_is_told_apart_in_grey_at_its_smallest():
    faces = {(c.kind, c.rubies): c for c in (*components().cards(), *components().bonus_cards())}
    dark = [card(face, 98).convert("L").point(lambda v: 255 * (v < 110)) for face in faces.values()]
    assert len({image.tobytes() for image in dark}) == len(faces)


@pytest.mark.parametrize(
    "other",
    [
        *map(agent, ["good1", "bad1", "wild", "codebook", "berry", "honeydipper", "honeycomb"]),
        agent("rubies**"),
        agent(tokens=1),
        agent(stung=True),
        agent("good1 good2 good3 bad1 bad2 bad3 wild " * 5),
    ],
)
def test_whatever_an_agent_holds_shows_on_their_own_plate(other):
    empty, holding = (draw_board(GAME.view(dealt([agent(), a]), None)) for a in (agent(), other))
    left, top, _, bottom = ImageChops.difference(empty, holding).getbbox()
    assert left < 940, "more than the score differs"
    assert holding.height - 135 <= top < bottom <= holding.height - 5


def test_a_passed_folder_shows_how_far_it_has_been_seen():
    opened = passed([agent()] * 2)
    views = [GAME.view(state, 1) for state in (opened, GAME.play(opened, 0, Dig()).state)]
    before, since = (scenes.draw_hand(view, layers(view.seal), sealed=True) for view in views)
    left, top, right, _ = ImageChops.difference(before, since).getbbox()
    assert 385 < left < right < 695, "only the middle pair's column changes"
    assert top > 730


def test_the_spotlight_falls_on_the_winner_of_two_who_stands_on_the_right():
    state = dealt([agent(), agent("honeycomb")])
    over = replace(state, board=replace(state.board, phase=Phase.OVER))
    grey = draw_board(GAME.view(over, None)).convert("L")
    above_loser, above_winner = (grey.crop((x, 0, x + 100, 10)) for x in (400, 700))
    assert ImageStat.Stat(above_winner).mean[0] > ImageStat.Stat(above_loser).mean[0] + 15


def test_the_cover_and_the_lessons_are_as_wide_as_a_board():
    assert scenes.draw_cover().size == (1080, 540)
    for draw in (scenes.draw_folder_lesson, scenes.draw_scoring_lesson, scenes.draw_action_lesson):
        assert draw().width == 1080
