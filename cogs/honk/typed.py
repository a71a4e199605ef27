"""What people type into commands: suggesting it, and reading it."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

from cogs.honk import choices
from cogs.honk.words import any_of, called, feed_label, prize, spelt
from cogs.kit.screen import Play
from cogs.kit.typed import Ambiguous, tidied, understood
from cogs.kit.vocabulary import COLOUR_EMOJI, Term, Vocabulary
from locales import _, listing, pgettext, speaking
from render.honk.labels import FOOD_EMOJI, letter
from rules.contract import Refusal
from rules.honk.components import FOODS, Cards, Components, Food, in_order, without
from rules.honk.gaggle import Goose
from rules.honk.legal import legal_moves
from rules.honk.model import Discard, Feed, Move, Take, View
from rules.honk.naming import COLOURS
from rules.phrase import Phrase

_T = TypeVar("_T")
_ANY_GOOSE = "goose"
"""No filler, or "a goose" would be goose A."""


class _Named(NamedTuple):
    cards: Cards
    by: str
    """Its colour, its picture or its symbol."""


def suggestions(view: View, kind: type[Move]) -> list[tuple[str, str]]:
    """A label and a value for each legal move of one kind. Either reads back as that move."""
    return [(label, value) for label, value, _move in _offers(view, kind)]


def goose_move(view: View, typed: str, languages: Sequence[str] = ()) -> Feed:
    """A free goose by its letter, its species or both, as in "b", "canada" and "Canada (B)"."""
    readings = _goose_words(view.components).read(
        typed,
        partial(_geese_meant, view),
        example=called(view, view.gaggle.free[0]) if view.gaggle.free else "A",
        languages=languages,
        shown=_shown(typed, languages, partial(_goose_labels, view)),
    )
    geese = sorted((goose for _label, goose in readings), key=view.gaggle.free.index)
    if len(geese) > 1:
        raise Ambiguous(
            ((called(view, goose), Play((Feed(goose.column, goose.row),))) for goose in geese),
            Phrase("Which one: {geese}?", geese=any_of(view, geese)),
        )
    return Feed(geese[0].column, geese[0].row)


def cards_move(
    view: View, kind: type[Take | Discard], typed: str, languages: Sequence[str] = ()
) -> Take | Discard:
    """Asks if a card is missing or in doubt. What is not allowed is left to the rules to refuse."""

    def labels() -> Iterator[tuple[str, Cards]]:
        for label, _value, move in _offers(view, kind):
            assert isinstance(move, kind)
            yield label, move.cards

    meant = cards_meant(kind, typed, languages, _shown(typed, languages, labels))
    legal = [move for move in legal_moves(view) if isinstance(move, kind)]
    whole = [move for move in legal if move.cards in meant]
    if len(whole) == 1:
        return whole[0]
    if whole:
        raise Ambiguous((spelt(move.cards), Play((move,))) for move in whole)
    if begun := [move for move in legal if any(not without(cards, move.cards) for cards in meant)]:
        raise Ambiguous(
            ((spelt(move.cards), Play((move,))) for move in begun),
            Phrase("That is one card, and you need two. Which pair do you mean?"),
        )
    return kind(meant[0])


def cards_meant(
    kind: type[Take | Discard],
    typed: str,
    languages: Sequence[str] = (),
    shown: Sequence[tuple[str, Cards]] = (),
) -> list[Cards]:
    """Cards by colour, initial, symbol or picture, as in "red blue", "rb" and "2 corn"."""
    example = f"{_(COLOURS[Food.RED])} {_(COLOURS[Food.BLUE])}"
    readings = _card_words(kind).read(
        typed, _cards_meant, example=example, languages=languages, shown=shown
    )
    return [cards for _label, cards in readings]


def _offers(view: View, kind: type[Move]) -> Iterator[tuple[str, str, Move]]:
    if view.seat is None or view.seat != view.turn:
        return
    player = view.players[view.seat]
    if bool(player.excess) != (kind is Discard):
        return
    if kind is Feed:
        for goose, choice in zip(
            view.affordable(player.hand), choices.feeds(view, player), strict=True
        ):
            yield choice.label, called(view, goose), Feed(goose.column, goose.row)
        return
    for choice in (choices.discards if kind is Discard else choices.takes)(view, player):
        assert isinstance(choice.does, Play)
        label = _("{food}: {effect}", food=choice.label, effect=choice.description)
        yield label, choice.label, choice.does.moves[0]


def _shown(
    typed: str, languages: Sequence[str], labels: Callable[[], Iterator[tuple[str, _T]]]
) -> list[tuple[str, _T]]:
    """Our labels in every language. Only those with a remark need more than the vocabulary."""
    shown: list[tuple[str, _T]] = []
    if ":" in tidied(typed):
        for code in understood(languages):
            with speaking(code):
                shown += labels()
    return shown


def _goose_labels(view: View) -> Iterator[tuple[str, Goose]]:
    if view.turn is not None:
        player = view.players[view.turn]
        for goose in view.gaggle.free:
            name, eggs = called(view, goose), prize(view, player, goose)
            yield _("{goose}: {eggs}", goose=name, eggs=eggs), goose
            yield feed_label(view, player, goose), goose


@lru_cache(maxsize=8)
def _goose_words(box: Components) -> Vocabulary[int | str]:
    """Of every species, so that a covered one is never taken for a free one spelt like it."""

    def spellings() -> Iterator[tuple[int | str | None, str]]:
        # Translators: Words that people type, with commas between them. Give as many as you like.
        yield None, pgettext("typed", "feed, letter")
        yield _ANY_GOOSE, pgettext("typed", "goose, bird") + ", 🪿"
        yield from zip(ascii_uppercase, ascii_uppercase, strict=True)
        others = {
            "Barnacle": pgettext("typed", "barnacles"),
            "Canada": pgettext("typed", "canadian"),
            "Greylag": pgettext("typed", "graylag"),
            "Snow": pgettext("typed", "snowy, snowgoose"),
            "Brent": pgettext("typed", "brant"),
            "Emperor": pgettext("typed", "emperors"),
            "Pink-footed": pgettext("typed", "pink foot, pink feet"),
            "Egyptian": pgettext("typed", "egypt"),
        }
        for kind, species in enumerate(box.species):
            yield kind, f"{_(species.name)}, {others.get(species.name, '')}"

    return Vocabulary(spellings)


def _geese_meant(view: View, terms: Sequence[Term[int | str]]) -> list[tuple[str, Goose]]:
    """Those that every word fits. The refusal is the same for a buried goose and an absent one."""
    gaggle, named = view.gaggle, {term.meaning for term in terms} - {_ANY_GOOSE}
    geese = [goose for goose in gaggle.free if named <= {goose.species, letter(gaggle, goose)}]
    if not named and view.seat is not None:
        geese = view.affordable(view.players[view.seat].hand) or geese
    if geese:
        return [(called(view, goose), goose) for goose in geese]
    if not gaggle.free:
        raise Refusal("The game is over.")
    free = listing(called(view, goose) for goose in gaggle.free)
    if len(named) > len({type(meaning) for meaning in named}):
        raise Refusal("Name just one goose. Free now: {geese}.", geese=free)
    raise Refusal("That is not a free goose. Free now: {geese}.", geese=free)


@lru_cache
def _card_words(kind: type[Take | Discard]) -> Vocabulary[_Named]:
    def spellings() -> Iterator[tuple[_Named | None, str]]:
        yield None, pgettext("typed", "card, cards, food")
        if kind is Take:
            yield None, pgettext("typed", "take, draw, pick, get")
        else:
            yield None, pgettext("typed", "discard, throw away")
        for food, colours, pictures in _food_words():
            yield _Named((food,), "colour"), f"{_(COLOURS[food])}, {colours}, {COLOUR_EMOJI[food]}"
            yield _Named((food,), "picture"), pictures
            yield _Named((food,), "symbol"), FOOD_EMOJI[food]
        for cards in (*product(FOODS), *product(FOODS, FOODS)):
            initials = "".join(_(COLOURS[food])[0] for food in cards)
            yield _Named(in_order(cards), "colour"), initials

    return Vocabulary(spellings, counts=True)


def _food_words() -> Iterator[tuple[Food, str, str]]:
    """More names for each food's colour, and those for what its card shows."""
    yield Food.YELLOW, pgettext("typed", "yellows"), pgettext("typed", "corn, maize, corn cob")
    yield (
        Food.RED,
        pgettext("typed", "reds"),
        pgettext("typed", "strawberry, strawberries, berry, berries"),
    )
    yield Food.PURPLE, pgettext("typed", "purples, violet"), pgettext("typed", "grape, grapes")
    yield (
        Food.GREEN,
        pgettext("typed", "greens"),
        pgettext("typed", "sprout, sprouts, seedling, plant, grass, leaf, leaves"),
    )
    yield (
        Food.BLUE,
        pgettext("typed", "blues"),
        pgettext("typed", "water, droplet, droplets, water drop, water droplet"),
    )


def _cards_meant(terms: Sequence[Term[_Named]]) -> list[tuple[str, Cards]]:
    """One card may be named in several ways at once, as in "red berry" and "🍓 red"."""
    groups: list[list[Term[_Named]]] = []
    for term in terms:
        if groups and not term.apart and all(_restates(term, other) for other in groups[-1]):
            groups[-1].append(term)
        else:
            groups.append([term])
    cards = in_order(
        card for group in groups for card in group[0].meaning.cards * max(t.count for t in group)
    )
    if len(cards) > 2:
        raise Refusal("That makes {count} cards. Name two at most.", count=len(cards))
    return [(spelt(cards), cards)]


def _restates(term: Term[_Named], other: Term[_Named]) -> bool:
    same_cards = term.meaning.cards == other.meaning.cards
    return same_cards and term.meaning.by != other.meaning.by and 1 in (term.count, other.count)
