from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from cogs.honk.face import HonkFace
from cogs.honk.typed import (
    read_discard,
    read_feed,
    read_take,
    suggest_discard,
    suggest_feed,
    suggest_take,
)
from cogs.kit.screen import Menu, Play
from cogs.kit.typed import Ambiguous, UnknownWord
from locales import LANGUAGES, speaking
from rules.contract import Refusal
from rules.honk import GAME
from rules.honk.model import Discard, Feed, Options, Take
from rules.playout import playout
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
from tests.specimens import NAMES, reader_of

GEESE = [
    goose(CANADA, 0, layer=1),
    goose(BRENT, 0),
    goose(PINK_FOOTED, 2),
    goose(SNOW, 4),
    goose(SNOW, 6),
    goose(GREYLAG, 8),
]
VIEW = GAME.view(position(GEESE), 0)


def holding(hand):
    return GAME.view(position(GEESE, player(hand)), 0)


def read(view, kind, typed, languages=()):
    command = {Feed: read_feed, Take: read_take, Discard: read_discard}[kind]
    [move] = command(reader_of(view, languages), typed).moves
    return move


def suggestions(view, kind):
    return {Feed: suggest_feed, Take: suggest_take, Discard: suggest_discard}[kind](reader_of(view))


def asked(view, kind, typed, languages=()):
    """The moves that the question has a button for."""
    with pytest.raises(Ambiguous) as question:
        read(view, kind, typed, languages)
    return {play.moves[0] for _label, play in question.value.readings}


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
        ("I'll feed the greylag", 8),
        ("ich füttere die Graugans", 8),
        ("canadian", 0),
        ("gerylag", 8),
        ("snow d", 6),
        ("a greylag", 8),
        ("a canada goose", 0),
        ("Feed Canada (A)", 0),
        ("please feed the pink one", 2),
        ("die Graugans füttern", 8),
        ("Schneegans D", 6),
        ("l’oie des neiges C", 4),
        ("oie a bec court", 2),
        ("la bernache du Canada", 0),
        ("Snow (C): 1 egg", 4),
    ],
)
def test_a_goose_is_read_by_letter_or_species(typed, column):
    assert read(VIEW, Feed, typed, LANGUAGES) == Feed(column, 0)


@pytest.mark.parametrize(
    "name", ["Ross's", "Ross’s", "Graylag", "Swan Goose", "Type B", "Nēnē", "St. Kilda"]
)
def test_a_species_renamed_in_the_data_file_is_read_by_its_suggestion_and_its_name(name):
    view = GAME.view(position(GEESE, player("yyp")), 0)
    species = list(view.components.species)
    species[GREYLAG] = replace(species[GREYLAG], name=name)
    view = replace(view, components=replace(view.components, species=tuple(species)))
    [(label, value)] = suggestions(view, Feed)
    assert {read(view, Feed, typed) for typed in (label, value, name)} == {Feed(8, 0)}


def test_a_goose_in_doubt_is_asked_about():
    view = holding("ppb")
    assert asked(view, Feed, "snow") == asked(view, Feed, "a snow") == {Feed(4, 0), Feed(6, 0)}
    assert asked(holding("yrgg"), Feed, "a goose") == {Feed(0, 0), Feed(2, 0)}
    with pytest.raises(Refusal, match=r"Snow \(C or D\)"):
        read(view, Feed, "snow")


def test_only_geese_that_the_hand_can_feed_are_offered():
    assert [value for _label, value in suggestions(holding("yr"), Feed)] == ["Pink-footed (B)"]
    assert asked(holding("yr"), Feed, "a goose") == {Feed(2, 0)}
    assert suggestions(holding("y"), Feed) == []
    for typed in ("snow", "goose"):
        with pytest.raises(Refusal, match="not enough") as refusal:
            read(holding("y"), Feed, typed)
        assert not isinstance(refusal.value, Ambiguous)


@pytest.mark.parametrize("typed", ["b and c", "canada greylag"])
def test_two_geese_are_not_taken_for_one(typed):
    with pytest.raises(Refusal, match="just one goose"):
        read(VIEW, Feed, typed)


@pytest.mark.parametrize("typed", ["brent", "a brent", "brant", "emperor", "z", "Snow (A)"])
def test_buried_and_absent_geese_get_the_same_answer(typed):
    with pytest.raises(Refusal, match=r"^That is not a free goose. Free now: Canada \(A\), "):
        read(VIEW, Feed, typed)


@pytest.mark.parametrize(
    ("spellings", "meant"),
    [
        (["red blue", "Blue, RED", "r+b", "br", "a red and a blue card", "🍓💧"], "rb"),
        (["rde bleu", "berries and water", "reds, bluee"], "rb"),
        (["🌽 yellow + 🌱 green", "corn & sprout", "yel/gre", "1 green 1 yellow"], "yg"),
        (["purple purple", "2 purples", "two grapes", "pp", "2x purple", "🍇🍇"], "pp"),
        (["red x2", "🍓 + 🍓", "2 red berries", "red, berry", "🍓 red 🍓 red"], "rr"),
        (["🔵", "💧 blue", "blue water", "a water drop"], "b"),
        (["g", "Green", "🌱 green: You can still feed Pink-footed (B)"], "g"),
    ],
)
def test_cards_are_read_however_they_are_spelt(spellings, meant):
    """Two are taken into an empty hand, and one is discarded from a hand of eight."""
    view, kind = (VIEW, Take) if len(meant) == 2 else (holding("yrrrrrgb"), Discard)
    assert {read(view, kind, typed) for typed in spellings} == {kind(cards(meant))}


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [
        ("de", "nimm eine rote und eine blaue Karte", "rb"),
        ("de", "gruen, Mais", "yg"),
        ("de", "lr", "rp"),
        ("de", "gg", "yg"),
        ("de", "red blue", "rb"),
        ("fr", "une fraise et une goutte d'eau", "rb"),
        ("fr", "du mais + verte", "yg"),
        ("fr", "jb", "yb"),
    ],
)
def test_cards_are_read_in_the_typists_language_and_in_english(code, typed, meant):
    assert read(VIEW, Take, typed, [code]) == Take(cards(meant))


@pytest.mark.parametrize("typed", ["red berry", "🍓 red", "berry red", "red", "🔴"])
def test_one_card_however_fully_named_asks_for_the_second(typed):
    assert asked(VIEW, Take, typed) == {Take(cards(f"r{other}")) for other in "ypgb"}
    assert asked(holding("rrrrrrrrb"), Discard, typed) == {Discard(cards(c)) for c in ("rr", "rb")}
    assert read(holding("rrrrrrrb"), Discard, typed) == Discard(cards("r"))


def test_an_initial_that_two_colours_share_is_asked_about():
    assert asked(VIEW, Take, "v rouge", ["fr"]) == {Take(cards("rp")), Take(cards("rg"))}


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "`red blue`"),
        ("red grey", "“grey”"),
        ("discard red blue", "“discard”"),
        ("red blue: no green", "“no”"),
        ("99999999999 red", "“99999999999”"),
        ("red blue green", "makes 3 cards"),
        ("red " * 51, "too long"),
    ],
)
def test_unreadable_cards_are_refused_with_the_cause(typed, said):
    with pytest.raises(Refusal, match=said):
        read(VIEW, Take, typed)


def views():
    """Of the seat to act, now and then through a game with full hands."""
    steps = playout(GAME, GAME.setup(3, Options(), "typed").state, ["random"] * 3, Random(1))
    return [GAME.view(step.before, step.seat) for step in steps][:200:11]


def labels(view):
    """All that is shown for each move: suggestions, buttons and the choices of menus."""
    for kind in (Feed, Take, Discard):
        yield from ((kind, text) for pair in suggestions(view, kind) for text in pair)
    for group in HonkFace().controls(view, NAMES):
        for control in group.choices if isinstance(group, Menu) else group:
            if isinstance(control.does, Play):
                yield type(control.does.moves[0]), control.label


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_label_reads_back_as_its_own_move_and_never_with_an_unknown_word(code):
    rng, kinds = Random(1), set()
    for view in views():
        with speaking(code):
            shown = list(labels(view))
        moves = [read(view, kind, text, [code]) for kind, text in shown]
        assert set(moves) == set(GAME.legal_moves(view))
        # A suggestion's label and value, and the control, all name one move.
        assert {moves.count(move) for move in moves} == {3}
        kinds |= {type(move) for move in moves}
        for kind, text in rng.sample(shown, 3):
            words = text.split(" ")
            words.insert(rng.randint(0, len(words)), "xylophone")
            with pytest.raises(UnknownWord):
                read(view, kind, " ".join(words), [code])
    assert kinds == {Feed, Take, Discard}


@pytest.mark.parametrize("code", LANGUAGES)
def test_any_text_is_a_move_of_its_kind_or_a_refusal(code):
    rng, understood = Random(2), 0
    bits = [
        "a",
        "b",
        "d",
        "l",
        "g",
        "v",
        "x",
        "2",
        "0",
        "-1",
        "²",
        "rb",
        "red",
        "rot",
        "rouge",
        "snow",
        "oie",
        "Gans",
        "🍓",
        "🪿",
        ":",
        "+",
        "(",
        "'",
        "\u200b",
        "{0}",
        "\x00",
    ]
    for view in [*views()[::4], GAME.view(position([], turn=None), 0)]:
        for kind in (Feed, Take, Discard) * 20:
            typed = rng.choice([" ", ""]).join(rng.choices(bits, k=rng.choice([1, 2, 3, 40])))
            with speaking(code), suppress(Refusal):
                assert isinstance(read(view, kind, typed), kind)
                understood += 1
    assert understood


def test_nothing_is_suggested_out_of_turn():
    view = GAME.view(position(GEESE, player("yr"), player("yr")), 1)
    assert [suggestions(view, kind) for kind in (Feed, Take, Discard)] == [[], [], []]


@pytest.mark.parametrize(
    "typed", ["einmal gelb, einmal grün", "ich nehme Gelb und Grün", "je prends jaune et vert"]
)
def test_cards_in_a_sentence(typed):
    assert read(VIEW, Take, typed, LANGUAGES) == read(VIEW, Take, "yellow green")
