"""All that the game says, over a game that is won and one that is lost."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from cogs.honigtoepfchen.face import HonigtoepfchenFace
from cogs.honigtoepfchen.typed import read_fly
from cogs.kit.face import Reader
from cogs.kit.screen import TURN
from cogs.kit.text import Names
from locales import LANGUAGES, _, speaking
from rules.contract import Refusal
from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.model import Difficulty, Fly, Options
from rules.playout import playout
from tests.languages import PSEUDO, bypassing, pseudo_language

FACE = HonigtoepfchenFace()
NAMES = Names(["_" * 32] * 4)


@cache
def steps():
    opening = GAME.setup(4, Options(), "pinned").state
    won, lost = (list(playout(GAME, opening, [p] * 4, Random(1))) for p in ("normal", "random"))
    assert GAME.outcome(won[-1].played.state).winners
    assert not GAME.outcome(lost[-1].played.state).winners
    return won + lost


def said():
    """Each text, with the most characters that it may have."""
    yield f"{FACE.title}: {_(FACE.pitch)}", 100
    yield FACE.cover().alt, 1024
    for option in FACE.options:
        yield from ((_(text), 100) for text in (option.description, *option.values))
    for options in map(Options, Difficulty):
        yield FACE.variant(options), 34
        for page in (*FACE.rules(), *FACE.rules_at(options, None)):
            yield from ((page.text, 900), (page.picture.alt, 1024))
    for step in steps():
        yield from ((FACE.tell(event, NAMES), 130) for event in step.played.events)
        yield from _of_position(step.played.state)


def _of_position(state):
    view = GAME.view(state, state.active)
    reader = Reader(view, view.seat, NAMES, worded=True)
    panel = FACE.panel(reader, TURN)
    yield from ((FACE.picture(view).alt, 1024), (FACE.describe(reader), 2000), (panel.text, 1000))
    yield from ((button.label, 14) for row in FACE.controls(view, NAMES) for button in row)
    yield from ((button.label, 34) for row in panel.controls for button in row)
    yield from ((tip.text, 100) for tip in FACE.tips(reader))
    yield from ((FACE.hint(reader, [move]), 600) for move in GAME.legal_moves(view))
    if view.roll is None:
        yield FACE.ending(view, NAMES), 1100


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_text_fits(code):
    with speaking(code):
        assert [text for text, most in said() if not 0 < len(text) <= most] == []


def test_no_text_bypasses_the_catalogue():
    with pseudo_language(), speaking(PSEUDO):
        assert {word for text, _most in said() for word in bypassing(text, [FACE.title])} == set()


def test_no_refusal_bypasses_the_catalogue():
    state = steps()[0].before
    reader = Reader(GAME.view(state, state.active), state.active, NAMES)
    for refused in (
        lambda: GAME.play(state, (state.active + 1) % 4, Fly("blue")),
        lambda: GAME.play(replace(state, roll=None), state.active, Fly("blue")),
        lambda: read_fly(reader, "99"),
    ):
        with pytest.raises(Refusal) as refusal:
            refused()
        with pseudo_language(), speaking(PSEUDO):
            assert bypassing(_(refusal.value.phrase)) == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_describe_tells_no_secret(code):
    state = steps()[9].before
    other = replace(state, seed="other", leaves=tuple(sorted(state.leaves)))
    assert other.leaves != state.leaves
    with speaking(code):
        assert list(_of_position(state)) == list(_of_position(other))
