from contextlib import suppress
from random import Random

import pytest

from cogs.honigtoepfchen.typed import read_fly
from cogs.honigtoepfchen.words import flight_label, worded_label
from cogs.kit.face import Reader
from cogs.kit.typed import LONGEST, Ambiguous
from locales import LANGUAGES, speaking
from render.honigtoepfchen.labels import LOOKS, bee_name
from rules.contract import Refusal
from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.components import BEES
from tests.rules.honigtoepfchen.positions import position
from tests.specimens import NAMES

# Yellow would land on 5, green on the hive, blue on 10, which it fills, and pink on 5.
STATE = position(2, yellow=3, green=13, blue=8, pink=3)
every_language = pytest.mark.parametrize("code", LANGUAGES)


def read(typed, code="en", state=STATE):
    """The bee that flies, as typed at a table in this language."""
    reader = Reader(GAME.view(state, 0), 0, NAMES, languages=("en", code))
    return read_fly(reader, typed).moves[0].bee


def question(typed, code="en"):
    with pytest.raises(Ambiguous) as asked:
        read(typed, code)
    return str(asked.value), [play.moves[0].bee for _label, play in asked.value.readings]


@pytest.mark.parametrize(
    ("code", "bee", "spellings"),
    [
        ("en", "blue", "blue| BLUE |b|bl|Blue bee|the blue one|💧|🔵|💙|drop|bleu|10|to 10|🍯"),
        ("en", "blue", "fly the blue bee to flower 10, please|blue from 8 to 10|blue -> 10"),
        ("en", "blue", "blue 2|blue two steps|the bee on 8|fill 10|Blue fills 10|blue to fill 10"),
        ("en", "yellow", "yelow|the yelllow bee|yellwo|y|🟡|🌙|yellow to 5"),
        ("en", "green", "g|gr|fir|🌲|to the hive|green home"),
        ("de", "green", "grün|gruen|grun|die grüne Biene|Tanne|zum Bienenstock|green"),
        ("de", "pink", "rosa|pink|die rosa Biene auf Blume 5|Rosa von 3 nach 5|rosa zwei Felder"),
        ("de", "blue", "ich nehme Blau|Blau 2 Felder vor|Blau zwei vor|ich möchte die blaue Biene"),
        ("de", "pink", "das rosa Bienchen"),
        ("en", "blue", "I'll take blue|move blue forward 2|let's go with the blue bee"),
        ("fr", "blue", "je prends la bleue|j’avance l’abeille bleue de 2 cases"),
        ("fr", "green", "vert|l'abeille verte|une abeille verte|v|vers la ruche|green"),
        ("fr", "blue", "bleu|la bleue à 10|l’abeille bleue sur la fleur 10|bleu de 2 cases"),
    ],
)
def test_ordinary_spellings(code, bee, spellings):
    assert dict.fromkeys(spellings.split("|"), bee) == {
        text: read(text, code) for text in spellings.split("|")
    }


@pytest.mark.parametrize(
    ("typed", "code", "bees"),
    [
        ("blue and pink", "en", ["blue", "pink"]),
        ("to 5", "en", ["yellow", "pink"]),
        ("g", "de", ["yellow", "green"]),
    ],
)
def test_several_readings_are_a_question(typed, code, bees):
    assert question(typed, code) == ("Which do you mean?", bees)


@pytest.mark.parametrize("word", ["first", "red", "grey", "bowl", "blueberry", "dropped", "not"])
def test_an_unknown_word_is_named_and_every_bee_is_offered(word):
    for typed in (word, f"{word} blue"):
        text, bees = question(typed)
        assert f"“{word}”" in text
        assert bees == list(BEES)


@pytest.mark.parametrize(
    "typed",
    [
        "Blue → 9",
        "blue to 8",
        "blue to 2",
        "blue from 10",
        "blue 3 steps",
        "pink fills 5",
        "2",
        "99",
    ],
)
def test_words_that_are_untrue_of_this_roll_fly_no_bee(typed):
    assert question(typed) == ("That does not fit a roll of 2. Which bee flies?", list(BEES))


def test_too_long_a_text_is_refused():
    with pytest.raises(Refusal, match="too long"):
        read("blue " * LONGEST)


def labels(code, count):
    """Each way in which we word a flight, in random positions."""
    rng = Random(code)
    for _each in range(count):
        state = position(rng.randint(1, 5), **{bee: rng.randrange(15) for bee in BEES})
        for bee in BEES:
            with speaking(code):
                short, worded = (
                    f(state.meadow, bee, state.roll) for f in (flight_label, worded_label)
                )
                texts = [short, f"{LOOKS[bee].emoji} {short}", worded, bee_name(bee)]
            yield from ((state, bee, text) for text in texts)


@every_language
def test_every_label_reads_back_as_its_own_move(code):
    for state, bee, text in labels(code, 30):
        assert read(text, code, state) == bee, text


@every_language
def test_an_unknown_word_never_gives_a_silent_result(code):
    rng = Random(code)
    for state, _bee, text in labels(code, 8):
        words = text.split()
        words.insert(rng.randint(0, len(words)), rng.choice(["zebra", "nicht", "sauf", "🚀", "x9"]))
        with pytest.raises(Ambiguous):
            read(" ".join(words), code, state)


@every_language
def test_any_text_is_read_or_refused(code):
    rng = Random(code)
    parts = [word for *_rest, text in labels(code, 3) for word in text.split()]
    parts += [*"-−+,:·'²٣½ß{}`\\\0\n\u200b", "9" * 30, " ", " ", " "]
    for _each in range(300):
        text = rng.choice(["", " "]).join(rng.choices(parts, k=rng.randint(0, 7)))
        with suppress(Refusal):
            assert read(text, code) in BEES


@pytest.mark.parametrize("typed", ["b", "the blue one", "💧", "Blue → 10", "Blue fills 10"])
def test_a_bee_is_read_by_its_initial_its_sign_and_its_button(typed):
    assert read(typed) == "blue"


@pytest.mark.parametrize("typed", ["", "first", "purple", "wild", "bee", "?", "blue pink"])
def test_what_names_no_one_bee_is_asked_about(typed):
    assert {"blue", "pink"} <= {*question(typed)[1]}


@pytest.mark.parametrize("typed", ["Blau 5 Felder vor", "Blau 8 vor", "ich nehme nicht Blau"])
def test_a_sentence_that_contradicts_its_move_is_asked_about(typed):
    assert question(typed, "de")[1] == [*BEES]
