"""The shared reader of moves, on small vocabularies that no game has."""

import pytest

from cogs.kit.game_cog import GameCog
from cogs.kit.screen import Pick, Play
from cogs.kit.typed import LONGEST, Ambiguous, UnknownWord, one_of
from cogs.kit.vocabulary import COLOUR_EMOJI, Vocabulary
from locales import language, speaking
from rules.contract import Refusal
from rules.honigtoepfchen.components import BEES
from rules.honigtoepfchen.model import Fly


def fruit():
    yield from {
        "de": [("green", "grün"), ("pear", "Birne")],
        "fr": [("egg", "œuf"), ("pear", "poire")],
    }.get(language(), [])
    yield "red", f"red, 🍓, {COLOUR_EMOJI['red']}"
    yield from [("green", "green"), ("grey", "grey"), ("fir", "fir"), ("yellow", "yellow")]
    yield from [("plum 1", "ripe plum 1"), ("plum 2", "ripe plum 2"), ("A", "A"), ("any", "?")]
    yield from [("kilda", "St. Kilda"), ("pink", "Pink-footed"), (None, "take, on")]


COUNTED = Vocabulary(fruit, counts=True)
PLACED = Vocabulary(fruit, number=int, cell=str)


def spelt(terms):
    text = " ".join(str(term.meaning) for term in terms for _each in range(term.count))
    return [(text, text)]


def readings(vocabulary, typed, interpret=spelt, **more):
    return [thing for _label, thing in vocabulary.read(typed, interpret, example="red", **more)]


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("red", ["RED!", " the red one ", "take red, please", "🔴", "❤️", "❤", "`red`", "ｒｅｄ"]),
        ("red", ["rde", "redd", "r\u200bed"]),
        ("red red", ["red x2", "2 red", "2x red", "red ×2", "x2 red", "two red", "red twice"]),
        ("red red", ["🍓 + 🍓", "🍓🍓", "2️⃣ red", "red 2x", "both red", "red-red", "red and red"]),
        ("red red green", ["red x2 green", "2 red, 1 green", "red 2 + green"]),
        ("red green green", ["red 2x green", "red 2 green", "red + green x 2"]),
        ("yellow", ["yel", "yelow", "yellwo", "yellows"]),
        ("plum 2", ["ripe plum 2", "RipePlum2", "ripe plum two", "rip plmu 2"]),
        ("kilda", ["St. Kilda", "st kilda", "stkilda"]),
        ("pink", ["pink footed", "pinkfooted", "pink"]),
        ("any", ["?"]),
        ("red A", ["red (A)", "red a"]),
        ("A red", ["a + red", "a and red"]),
    ],
)
def test_spellings_with_one_reading(meant, spellings):
    assert {typed: readings(COUNTED, typed) for typed in spellings} == {
        typed: [meant] for typed in spellings
    }


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("gre", ["green", "grey"]), ("ripe plum", ["plum 1", "plum 2"]), ("a red", ["red", "A red"])],
)
def test_every_reading_is_given(typed, meant):
    assert readings(COUNTED, typed) == meant


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        *[(word, word) for word in ("first", "fire", "re", "🦆", "m14", "1000")],
        *[("not red", "not"), ("red or green", "or"), ("red -1", "\\-1"), ("grün", "grün")],
    ],
)
def test_an_unknown_word_is_named(typed, word):
    with pytest.raises(UnknownWord) as refusal:
        readings(COUNTED, typed)
    assert str(refusal.value) == f"I do not understand “{word}”. Try something like `red`."


@pytest.mark.parametrize("typed", ["", "the", "2", "red + 2", "2 2 red", "0 red", "99 red"])
def test_a_count_is_never_dropped(typed):
    with pytest.raises(Refusal, match="Try something like `red`"):
        readings(COUNTED, typed)


@pytest.mark.parametrize(
    "typed",
    ["2 M8 AB10", "2m8ab10", "2 on m 8, ab 10", "two: 8m 10ab", "2m 8 → AB-10", "2 m08 ab10"],
)
def test_cells_and_numbers(typed):
    assert readings(PLACED, typed) == ["2 M8 AB10"]


def test_english_the_persons_language_and_the_tables_are_understood():
    with speaking("de"):
        assert readings(COUNTED, "zwei gruen und red") == ["green green red"]
        assert readings(COUNTED, "deux oeufs, Birne", languages=["fr"]) == ["egg egg pear"]


def test_a_label_means_its_own_thing_and_its_remark_may_follow_anything():
    shown = [("Grey (A): 3 eggs", "first"), (f"Fir · {'very ' * 30}", "long")]
    assert readings(COUNTED, "grey (a):  3 eggs", shown=shown) == ["first"]
    assert readings(COUNTED, shown[1][0][:99] + "…", shown=shown) == ["long"]
    assert readings(COUNTED, "red: 3 eggs", shown=shown) == ["red"]
    with pytest.raises(UnknownWord):
        readings(COUNTED, "red: no eggs", shown=shown)


def test_the_game_decides_between_an_article_and_a_letter():
    def one_thing(terms):
        if len(terms) > 1 or terms[0].meaning == "grey":
            raise Refusal(f"No {terms[0].meaning}.")
        return spelt(terms)

    assert readings(COUNTED, "a red", one_thing) == ["red"]
    with pytest.raises(Refusal, match="No grey"):
        readings(COUNTED, "a grey", one_thing)


def test_readings_that_differ_are_a_question():
    assert one_of([("A", Pick("a")), ("the first", Pick("a"))]) == Pick("a")
    with pytest.raises(Ambiguous) as question:
        one_of([("A", Pick("a")), ("B", Pick("b"))])
    [buttons] = question.value.screen().controls
    assert [(b.label, b.does) for b in buttons] == [("A", Pick("a")), ("B", Pick("b"))]


def test_limits():
    with pytest.raises(Refusal, match=f"up to {LONGEST} characters"):
        readings(COUNTED, "red " * LONGEST)
    with pytest.raises(Refusal, match="cannot make a move"):
        readings(COUNTED, "gre " * 40)


async def test_a_question_has_a_button_for_each_reading_and_changes_nothing(club, monkeypatch):
    def intent(reader):
        return one_of((bee, Play((Fly(bee),))) for bee in ("green", "pink"))

    act = GameCog.act
    monkeypatch.setattr(
        GameCog, "act", lambda cog, interaction, _own: act(cog, interaction, intent)
    )
    table = await club.game("honigtoepfchen", 2)
    [mover], before = await table.to_act(), (await table.loaded()).state
    other = club.ben if mover is club.ada else club.ada

    assert "not your turn" in (await club.type(other, "honigtoepfchen fly", bee="x")).text
    question = await club.type(mover, "honigtoepfchen fly", bee="x")
    assert (question.text, question.labels) == ("Which do you mean?", ["green", "pink"])
    assert (await table.loaded()).state == before

    await club.tap(mover, question, "pink")
    after = (await table.loaded()).state.meadow
    assert [b for b in BEES if after.place_of(b) != before.meadow.place_of(b)] == ["pink"]
