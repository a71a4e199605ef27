import pickle
from string import Formatter

import pytest

from cogs.kit.text import ordinal
from locales import LANGUAGES, _, listing, ngettext, speaking, spoken, update
from render.kit.cache import cached
from rules.contract import Refusal
from rules.phrase import Phrase
from tests.languages import template

translated = pytest.mark.parametrize("code", LANGUAGES[1:])


def messages(catalogue):
    return {(m.context, m.id): m for m in catalogue if m.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {(name, spec) for _text, name, spec, _how in Formatter().parse(text) if name is not None}


@translated
def test_a_catalogue_has_every_message_and_no_other(code):
    """`make catalogues` mends this."""
    assert messages(update.read(code)).keys() ^ messages(template()).keys() == set()


@translated
def test_every_message_is_translated(code):
    found = messages(update.read(code)).values()
    assert [m.id for m in found if m.fuzzy or not all(forms(m.string))] == []


@translated
def test_translations_keep_the_placeholders(code):
    """The form for one may spell its number out."""
    wrong = []
    for message in messages(update.read(code)).values():
        wanted = placeholders(forms(message.id)[-1])
        spare = {("count", "")} if message.pluralizable else set()
        first, *others = map(placeholders, forms(message.string))
        if first | spare != wanted | spare or any(other != wanted for other in others):
            wrong.append(message.id)
    assert wrong == []


def test_placeholders_have_names():
    names = {n for m in template() for text in forms(m.id) for n, _spec in placeholders(text)}
    assert all(name.isidentifier() for name in names)


@pytest.mark.parametrize(
    ("code", "places", "people"),
    [
        ("en", ["1st", "2nd", "3rd", "11th", "22nd"], "A, B or C"),
        ("de", ["1.", "2.", "3.", "11.", "22."], "A, B oder C"),
        ("fr", ["1er", "2e", "3e", "11e", "22e"], "A, B ou C"),
    ],
)
def test_ordinals_and_lists_follow_the_language(code, places, people):
    with speaking(code):
        assert [ordinal(place) for place in (1, 2, 3, 11, 22)] == places
        assert listing("ABC", "or") == people


@pytest.mark.parametrize(
    ("theirs", "ours"), [("de", "de"), ("fr-CA", "fr"), ("en-US", "en"), ("ja", "en"), ("", "en")]
)
def test_any_other_language_gets_english(theirs, ours):
    assert spoken(theirs) == ours


def test_a_refusal_reads_in_english_until_it_is_shown():
    assert str(Refusal("A {brace} is text.")) == _(Refusal("A {brace} is text.").phrase)
    cards = Phrase.plural("{count} card", "{count} cards", 2)
    refusal = pickle.loads(pickle.dumps(Refusal("{name} has {cards}.", name="{x}", cards=cards)))
    assert str(refusal) == _(refusal.phrase) == "{x} has 2 cards."
    assert ngettext("{count} egg", "{count} eggs", -1) == "-1 egg"


def test_a_cached_drawing_cannot_depend_on_the_language():
    with pytest.raises(RuntimeError, match="every language"):
        cached(lambda: _("Honey"))()
