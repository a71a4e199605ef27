"""All that HONK! says, in each language and in one that shows what bypasses the catalogue."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from cogs.honk.face import HonkFace
from cogs.honk.panels import GOLDEN_EGGS
from cogs.kit.face import Reader
from cogs.kit.screen import TURN, Menu, Screen
from cogs.kit.text import Names
from locales import LANGUAGES, _, speaking
from render.kit.canvas import SMALLEST_TEXT
from rules.contract import Level, Refusal
from rules.honk import GAME
from rules.honk.model import Discard, Feed, Options, Take
from rules.playout import playout
from tests.cogs.honk.test_typed import read, suggestions
from tests.languages import PSEUDO, bypassing, lettered, pseudo_language
from tests.rules.honk.positions import SNOW, cards, goose, player, position

FACE = HonkFace()
NAMES = Names(["_" * 32] * 5)


@cache
def steps():
    """Most of what one game shows, and the end of another in which the geese fly off."""
    opening = GAME.setup(5, Options(), "languages").state
    game = list(playout(GAME, opening, ["normal", "random"] * 2 + ["easy"], Random(1)))
    starving = position([goose(SNOW, 0)], hungry_turns=18)
    return [*game[::5], game[-1], *playout(GAME, starving, ["random"] * 2, Random(1))]


def screens():
    yield Screen(_(FACE.pitch), FACE.cover())
    yield from FACE.rules()
    for step in steps():
        public, view = GAME.view(step.before, None), GAME.view(step.before, step.seat)
        reader = Reader(view, step.seat, NAMES)
        plan = GAME.think(view, Level.NORMAL, Random(1))
        yield Screen(FACE.prompt(public, NAMES), FACE.picture(public), FACE.controls(public, NAMES))
        yield FACE.panel(replace(reader, worded=True), TURN)
        yield FACE.panel(replace(reader, draft=FACE.draft_for(reader, plan) or ()), TURN)
        yield FACE.panel(reader, GOLDEN_EGGS)
        yield Screen(FACE.hint(reader, plan))
        yield from map(Screen, FACE.describe(reader).splitlines())
        yield from (Screen(tip.text) for tip in FACE.tips(reader))
        yield from (Screen(FACE.tell(event, NAMES)) for event in step.played.events)
        yield from (Screen(s[0]) for k in (Feed, Take, Discard) for s in suggestions(view, k))
        if step.played.state.turn is None:
            end = GAME.view(step.played.state, None)
            yield Screen(FACE.ending(end, NAMES), FACE.picture(end))


def labels(screen):
    """Each with the length that Discord allows it."""
    for group in screen.controls:
        if isinstance(group, Menu):
            yield group.prompt, 150
            yield from ((text, 100) for c in group.choices for text in (c.label, c.description))
        else:
            yield from ((button.label, 80) for button in group)


def refusals():
    state = position([goose(SNOW, 0), goose(SNOW, 2)])
    full = position([goose(SNOW, 0)], player("rrrrrrrr"))
    view = GAME.view(state, 0)
    for attempt, *arguments in (
        *((GAME.play, state, 0, m) for m in (Feed(0, 0), Feed(5, 5), Take(()), Discard(()))),
        *((GAME.play, full, 0, m) for m in (Feed(0, 0), Discard(()), Discard(cards("b")))),
        (GAME.play, state, 1, Feed(0, 0)),
        *((read, view, Feed, typed) for typed in ("snow", "z", "b c")),
        *((read, view, Take, typed) for typed in ("red", "3 red", "🍕")),
        (FACE.panel, Reader(view, None, NAMES), GOLDEN_EGGS),
    ):
        with pytest.raises(Refusal) as refusal:
            attempt(*arguments)
        yield _(refusal.value.phrase)


def test_no_word_bypasses_the_catalogue():
    with pseudo_language(), speaking(PSEUDO):
        shown = list(screens())
        pictures = [screen.picture for screen in shown if screen.picture]
        texts = [screen.text for screen in shown] + [picture.alt for picture in pictures]
        texts += [label for screen in shown for label, _limit in labels(screen)]
        texts += [text for text, _size in lettered(*pictures[:6], pictures[-1])]
        texts += refusals()
    assert {word for text in texts for word in bypassing(text, ["HONK"])} == set()


@pytest.mark.parametrize("code", LANGUAGES)
def test_everything_fits_without_being_cut_short(code):
    with speaking(code):
        shown, pages = list(screens()), FACE.rules()
        assert len(_(FACE.pitch)) <= 100
    for screen in shown:
        assert len(screen.text) < 1100
        assert len(screen.controls) <= 3
        assert all(len(label) <= limit for label, limit in labels(screen))
        assert not (screen.picture and screen.picture.alt.endswith("…"))
    assert min(size for page in pages for _text, size in lettered(page.picture)) >= SMALLEST_TEXT
