"""Reading the cards that a player types."""

import re

import pytest

from cogs.honeypot import typed
from cogs.honeypot.words import spelt
from cogs.kit.typed import Ambiguous
from rules.contract import Refusal
from rules.honeypot import GAME
from rules.honeypot.arranging import pairs
from rules.honeypot.components import Kind, components
from rules.honeypot.model import Keep, Shred
from tests.cogs.honeypot.test_face import FACE, MIXED, NAMES, flat
from tests.rules.honeypot.positions import agent, cards, dealt, passed
from tests.specimens import reader_of


def seal_typed(view, top, middle):
    return typed.read_seal(reader_of(view), top, middle).moves[0]


def shred_typed(view, text):
    return typed.read_shred(reader_of(view), text).moves[0]


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("Berry + Codebook", "berry codebook"),
        ("  book,BERRY ", "berry codebook"),
        ("🍓 Berry and wild", "berry wild"),
        ("bad 2 & Wild Disguise", "bad2* wild"),
        ("Bad Intel −2 / dipper", "bad2* honeydipper"),
        ("honeydipper with a ruby + berry", "berry honeydipper*"),
        ("🥄 Dipper 💎 + berry", "berry honeydipper*"),
        ("bery codebok", "berry codebook"),
        ("bad intel 2 code book", "bad2* codebook"),
        ("badintel two + ?", "bad2* wild"),
        ("intel and disguise", "bad2* wild"),
        ("2 dippers", "honeydipper honeydipper*"),
        ("Honey diper x2", "honeydipper honeydipper*"),
        ("dipper + dipper ruby", "honeydipper honeydipper*"),
        ("dipper + dipper", "honeydipper honeydipper*"),
        ("a berry and a dipper", "berry honeydipper"),
        ("🍓 + 🥄", "berry honeydipper"),
    ],
)
def test_ordinary_spellings_of_a_pair(text, pair):
    view = GAME.view(dealt([agent()] * 2, [MIXED]), 0)
    middle = typed.suggest_seal(reader_of(view), text)[0][1]
    assert pairs(view.hand, seal_typed(view, text, middle))[0] == cards(pair)


@pytest.mark.parametrize(
    ("top", "middle", "complaint"),
    [
        ("berry", "wild + book", "Top pair: Name two of your cards"),
        ("berry + berry", "wild + book", "Top pair: That is not among"),
        ("berry + wild", "wild + book", "Middle pair: That is not among"),
        ("berry + bad intel 3", "wild + book", "not among"),
        ("berry + @everyone", "wild + book", "understand “everyone”"),
        ("berry + wild", "wild + book", "Choose from Bad Intel 2"),
        ("berry + dipper 2 rubies", "wild + book", "not among"),
    ],
)
def test_a_pair_that_cannot_be_made_is_refused(top, middle, complaint):
    with pytest.raises(Refusal, match=complaint):
        seal_typed(GAME.view(dealt([agent()] * 2, [MIXED]), 0), top, middle)


@pytest.mark.parametrize(
    ("top", "pair"), [("shred + bees", "bees shredder"), ("🍓 + 🍓", "berry berry")]
)
def test_short_names_and_emoji(top, pair):
    view = GAME.view(dealt([agent()] * 2, ["bees shredder berry berry good1 good2"]), 0)
    assert pairs(view.hand, seal_typed(view, top, "good 1, good 2"))[0] == cards(pair)


def test_a_vague_name_is_taken_only_when_one_kind_of_card_fits():
    hand = "disguise_b disguise_d good3 bad3** berry berry"
    view = GAME.view(dealt([agent()] * 2, [hand]), 0)
    with pytest.raises(Ambiguous) as question:
        seal_typed(view, "disguise + berry", "good + bad")
    assert sorted(
        re.findall(r"Disguise.(.)", str(question.value.readings[:2]).replace("\\xa0", " "))
    ) == ["B", "D"]
    with pytest.raises(Refusal, match="not among"):
        seal_typed(view, "disguisec + berry", "good + bad")
    with pytest.raises(Refusal, match="Name two"):
        seal_typed(view, "berry + berry", "good intel 3")
    top, middle, _ = pairs(view.hand, seal_typed(view, "disguise + b", "intel 3 + good"))
    assert (top, middle) == (cards("disguise_b disguise_d"), cards("bad3** good3"))


def test_every_card_in_the_box_can_be_shredded_by_its_name():
    box = {*components().cards(), *components().bonus_cards()}
    held = sorted(card for card in box if card.kind not in ("bees", "spare_key", "shredder"))
    everything = type(agent())(tuple(held))
    state = GAME.play(passed([everything, agent()], f"shredder {MIXED[6:]}"), 0, Keep()).state
    view = GAME.view(state, 0)
    for card in held:
        assert shred_typed(view, spelt(card)) == Shred(card.kind, card.rubies)
    assert shred_typed(view, "a") == Shred(Kind.DISGUISE_A, 0)
    assert len(flat(FACE.controls(view, NAMES)[:1])) == len(GAME.legal_moves(view))


@pytest.mark.parametrize(
    "text", ["beide schlechten Infos", "les deux fausses infos", "I'll put both bad intel"]
)
def test_two_of_a_suit_in_any_form(text):
    view = GAME.view(dealt([agent()] * 2, ["bad1 bad2 berry berry codebook good1"]), 0)
    [seal] = typed.read_seal(reader_of(view, ("de", "fr")), text, "2 berries").moves
    assert pairs(view.hand, seal)[0] == cards("bad1 bad2")
