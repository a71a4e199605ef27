import pytest
from msgspec.structs import replace

from cogs.honk.reading import read_cards, read_goose, suggestions
from rules.contract import Refusal
from rules.honk import GAME
from rules.honk.model import Discard, Feed, Take
from tests.rules.honk.positions import (
    BRENT,
    CANADA,
    GREYLAG,
    PINK_FOOTED,
    SNOW,
    cards,
    goose,
    player,
    position,
)

GEESE = [
    goose(CANADA, 0, layer=1),
    goose(BRENT, 0),
    goose(PINK_FOOTED, 2),
    goose(SNOW, 4),
    goose(SNOW, 6),
    goose(GREYLAG, 8),
]
VIEW = GAME.view(position(GEESE), 0)


@pytest.mark.parametrize(
    ("typed", "column"),
    [
        ("A", 0),
        (" d. ", 6),
        ("goose b", 2),
        ("the CANADA goose", 0),
        ("can", 0),
        ("pink footed", 2),
        ("Pinkfoot", 2),
        ("graylag", 8),
        ("canadian", 0),
        ("gerylag", 8),
        ("snow d", 6),
        ("Snow (C): 1 egg", 4),
    ],
)
def test_a_goose_is_read_by_letter_or_species(typed, column):
    assert read_goose(VIEW, typed) == Feed(column, 0)


@pytest.mark.parametrize("name", ["Ross's", "Ross’s", "Graylag", "Swan Goose", "Type B", "Nēnē"])
def test_a_species_renamed_in_the_data_file_is_read_by_its_suggestion_and_its_name(name):
    view = GAME.view(position(GEESE, player("yyp")), 0)
    species = list(view.components.species)
    species[GREYLAG] = replace(species[GREYLAG], name=name)
    view = replace(view, components=replace(view.components, species=tuple(species)))
    [(label, value)] = suggestions(view, Feed)
    assert {read_goose(view, typed) for typed in (label, value, name)} == {Feed(8, 0)}


def test_an_unknown_colour_is_named_in_the_refusal():
    with pytest.raises(Refusal, match="cannot read “grey”"):
        read_cards("red grey")


def test_two_free_geese_of_a_species_need_a_letter():
    with pytest.raises(Refusal, match=r"Snow \(C or D\)"):
        read_goose(VIEW, "snow")


@pytest.mark.parametrize("typed", ["brent", "brant", "emperor", "z", "", "Snow (A)", "@everyone"])
def test_buried_absent_and_unknown_geese_get_the_same_answer(typed):
    with pytest.raises(Refusal, match=r"^That is not a free goose. Free now: Canada \(A\), "):
        read_goose(VIEW, typed)


@pytest.mark.parametrize(
    ("spellings", "meant"),
    [
        (["red blue", "Blue, RED", "r+b", "br", "a red and a blue card", "🍓💧"], "rb"),
        (["rde bleu", "berries and water", "reds, bluee"], "rb"),
        (["🌽 yellow + 🌱 green", "corn & sprout", "yel/gre", "1 green 1 yellow"], "yg"),
        (["purple purple", "2 purples", "two grapes", "pp", "2x purple", "🍇🍇"], "pp"),
        (["g", "Green", "🌱 green: You can still feed Snow (C)"], "g"),
    ],
)
def test_cards_are_read_however_they_are_spelt(spellings, meant):
    assert {read_cards(typed) for typed in spellings} == {cards(meant)}


@pytest.mark.parametrize("typed", ["", "red teal", "99999999999 red", "red 2", "🍕"])
def test_unreadable_cards_are_answered_with_the_colours(typed):
    with pytest.raises(Refusal, match="yellow, red, purple, green and blue"):
        read_cards(typed)


@pytest.mark.parametrize("hand", ["", "yrppb", "yyrrppggb"])
@pytest.mark.parametrize("seat", [0, 1])
def test_suggestions_read_back_as_exactly_the_legal_moves(hand, seat):
    view = GAME.view(position(GEESE, player(hand)), seat)
    moves = {read_goose(view, text) for pair in suggestions(view, Feed) for text in pair}
    for kind in (Take, Discard):
        moves |= {kind(read_cards(text)) for pair in suggestions(view, kind) for text in pair}
    assert moves == set(GAME.legal_moves(view))
