from functools import partial
from random import Random

import pytest
from msgspec.structs import replace
from PIL import ImageChops, ImageColor, ImageStat

from render.honeypot import board, lessons, panels, pieces
from render.honeypot.board import DEN_HEIGHT
from render.honeypot.pieces import card
from render.kit import canvas
from render.kit.canvas import SMALLEST_TEXT, TALLEST
from render.kit.encoding import drawn
from render.kit.palette import HONEY, PAPER
from render.kit.sprites import fitting
from rules.contract import Outcome
from rules.honeypot import GAME
from rules.honeypot.arranging import layers
from rules.honeypot.components import ACTIONS, Copies, Kind, components
from rules.honeypot.model import Dig, Keep, Options, Pass, Swipes
from rules.playout import playout
from tests.rules.honeypot.positions import agent, dealt, passed

pytestmark = pytest.mark.usefixtures("true_colour")


def fits(image):
    return image.width == 1080 and 1080 * 7 / 11 <= image.height <= TALLEST


def differs(one, other):
    return ImageChops.difference(*(board.draw(GAME.view(s, None)) for s in (one, other))).getbbox()


@pytest.mark.parametrize("seats", GAME.seat_counts)
def test_every_phase_is_drawn_within_the_limits(seats):
    opening = GAME.setup(seats, Options(), "pictures").state
    steps = playout(GAME, opening, ["random"] * seats, Random(1))
    latest = {step.played.state.board.phase: step.played.state for step in steps}
    assert len(latest) == 5
    for state in latest.values():
        view, outcome = GAME.view(state, None), GAME.outcome(state)
        draw = partial(board.draw_final, view, outcome) if outcome else partial(board.draw, view)
        assert fits(draw())
        assert len(drawn(draw)) <= 150_000


def test_every_card_is_told_apart_in_grey_at_its_smallest():
    faces = {(c.kind, c.rubies): c for c in (*components().cards(), *components().bonus_cards())}
    dark = [
        card(face, 100).image.convert("L").point(lambda v: 255 * (v < 110))
        for face in faces.values()
    ]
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
def test_whatever_an_agent_holds_shows_in_their_own_row(other):
    left, top, _, bottom = differs(dealt([agent(), agent()]), dealt([agent(), other]))
    assert left < 940, "more than the score differs"
    assert DEN_HEIGHT + 95 <= top < bottom <= DEN_HEIGHT + 185


@pytest.mark.parametrize("others", [0, 20])
def test_good_and_bad_intel_differ_in_grey_however_full_the_row(others):
    def dark(held):
        image = board.draw(GAME.view(dealt([agent(held + " wild" * others), agent()]), None))
        return (
            image.crop((0, DEN_HEIGHT, 600, DEN_HEIGHT + 95))
            .convert("L")
            .point(lambda v: 255 * (v < 110))
        )

    assert ImageChops.difference(dark("good2"), dark("bad2")).histogram()[255] > 200


def test_the_bear_who_is_asked_to_swipe_is_not_the_keeper():
    choosing = passed([agent(), agent(tokens=1), agent()], swipes=Swipes.NEXT)
    offered = GAME.play(choosing, 0, Keep()).state
    own_turn = GAME.play(offered, 1, Pass()).state
    keeper, asked, next_up = (
        board.draw(GAME.view(state, None)).crop((0, 290, 200, DEN_HEIGHT))
        for state in (choosing, offered, own_turn)
    )
    assert keeper != asked == next_up


def test_a_passed_folder_shows_how_far_it_has_been_seen():
    opened = passed([agent()] * 2)
    views = [GAME.view(state, 1) for state in (opened, GAME.play(opened, 0, Dig()).state)]
    before, since = (panels.hand_in_folder(view, layers(view.seal), sealed=True) for view in views)
    left, top, right, _ = ImageChops.difference(before, since).getbbox()
    assert 385 < left < right < 695, "only the middle pair's column changes"
    assert top > 660


@pytest.mark.parametrize("is_over", [True, False])
@pytest.mark.parametrize("winners", [(0,), ()])
def test_the_spotlight_and_the_lit_row_are_the_told_winners_and_not_the_best_scores(
    is_over, winners
):
    """The first of two stands on the right. Seat 1 has more points, and has yet to seal."""
    state = dealt([agent(), agent("honeycomb")])
    view = GAME.view(GAME.end_early(state) if is_over else state, None)
    image = board.draw_final(view, Outcome((0, 3), (1, 2), winners))
    left, right = (ImageStat.Stat(image.crop((x, 0, x + 100, 10)).convert("L")) for x in (400, 700))
    assert (right.mean[0] > left.mean[0] + 15) == bool(winners)
    is_lit = [image.getpixel((500, DEN_HEIGHT + y)) != ImageColor.getrgb(PAPER) for y in (50, 140)]
    assert is_lit == [bool(winners), False]
    podium = {colour for _, colour in image.crop((0, 0, 1080, 490)).getcolors(1 << 20)}
    assert (ImageColor.getrgb(HONEY) in podium) == bool(winners)


def test_the_deck_fits_with_every_card_that_a_data_file_could_list():
    lines = tuple(
        Copies(kind, 2, rubies)
        for kind in Kind
        for rubies in ([0] if kind in ACTIONS else range(kind is Kind.RUBIES, 4))
    )
    box = replace(components(), deck=lines)
    assert fits(lessons.deck_chart(box))


def test_every_other_picture_fits_and_its_words_have_room_to_grow_by_a_third(monkeypatch):
    cramped = {}

    def measuring(text, size, width):
        cramped[text] = fitting(text, SMALLEST_TEXT, width * 3 / 4) < SMALLEST_TEXT
        return fitting(text, size, width)

    for module in (board, canvas, pieces):
        monkeypatch.setattr(module, "fitting", measuring)
    # Sprites that are kept would otherwise be measured only by whichever test drew them first.
    for module, name in (
        (board, "_bonus_case"),
        (board, "_open_folder"),
        (panels, "tag"),
        (board, "tag"),
        (lessons, "tag"),
    ):
        monkeypatch.setattr(module, name, getattr(module, name).__wrapped__)
    state = passed([agent(), agent(tokens=1)])
    view = GAME.view(state, 0)
    images = [
        *(board.draw(GAME.view(s, None)) for s in (state, GAME.play(state, 0, Keep()).state)),
        *(
            panels.hand_in_folder(view, layers(view.seal)[:count], sealed=False)
            for count in (0, 1, 3)
        ),
        lessons.cover(),
        lessons.folder_example(),
        lessons.scoring_example(),
        lessons.action_example(),
        lessons.row_example(),
        lessons.deck_chart(components()),
    ]
    assert all(map(fits, images))
    assert {"Deepest", "From", "Honeycomb", "Swipe?"} < cramped.keys()
    assert not [text for text in cramped if cramped[text]]
