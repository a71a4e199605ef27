"""What people type into commands: suggesting it, and reading it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from cogs.honk import choices
from cogs.honk.spellings import ANY_GOOSE, Named, card_words, goose_words
from cogs.honk.words import any_of, called, feed_label, prize, spelt
from cogs.kit.face import Reader
from cogs.kit.screen import Play
from cogs.kit.typed import Ambiguous, in_each_language, one_of, tidied
from cogs.kit.vocabulary import Term
from locales import _, listing
from render.honk.labels import letter
from rules.contract import Refusal
from rules.honk.components import Cards, Food, in_order, without
from rules.honk.gaggle import Goose
from rules.honk.legal import legal_moves
from rules.honk.model import Discard, Feed, Player, Take, View
from rules.honk.naming import COLOURS
from rules.phrase import Phrase

_T = TypeVar("_T")


def suggest_feed(reader: Reader[View]) -> list[tuple[str, str]]:
    view, player = reader.view, _mover(reader.view, discarding=False)
    if player is None:
        return []
    names = (called(view, goose) for goose in view.affordable(player.hand))
    return [
        (feed.label, name) for feed, name in zip(choices.feeds(view, player), names, strict=True)
    ]


def read_feed(reader: Reader[View], typed: str) -> Play:
    """A free goose by its letter, its species or both, as in "b", "canada" and "Canada (B)"."""
    view = reader.view
    readings = goose_words(view.components).read(
        typed,
        partial(_geese_meant, view),
        example=called(view, view.gaggle.free[0]) if view.gaggle.free else "A",
        languages=reader.languages,
        shown=_shown(reader, typed, partial(_goose_labels, view)),
    )
    geese = sorted((goose for _label, goose in readings), key=view.gaggle.free.index)
    if len(geese) == 1:
        return _feed(geese[0])
    if player := _mover(view, discarding=False):
        geese = [goose for goose in view.affordable(player.hand) if goose in geese]
    if not geese:
        raise Refusal("Your food is not enough for any goose that fits those words.")
    raise Ambiguous(
        ((called(view, goose), _feed(goose)) for goose in geese),
        Phrase("Which one: {geese}?", geese=any_of(view, geese)),
    )


def suggest_take(reader: Reader[View]) -> list[tuple[str, str]]:
    return [(label, spelt(cards)) for label, cards in _card_labels(reader.view, Take)]


def read_take(reader: Reader[View], typed: str) -> Play:
    return _read_cards(reader, Take, typed)


def suggest_discard(reader: Reader[View]) -> list[tuple[str, str]]:
    return [(label, spelt(cards)) for label, cards in _card_labels(reader.view, Discard)]


def read_discard(reader: Reader[View], typed: str) -> Play:
    return _read_cards(reader, Discard, typed)


def _feed(goose: Goose) -> Play:
    return Play((Feed(goose.column, goose.row),))


def _read_cards(reader: Reader[View], kind: type[Take | Discard], typed: str) -> Play:
    """Cards by colour, initial, symbol or picture, as in "red blue", "rb" and "2 corn".

    It asks if a card is missing or in doubt, and leaves it to the rules to refuse a move.
    """
    readings = card_words(kind).read(
        typed,
        _cards_meant,
        example=f"{_(COLOURS[Food.RED])} {_(COLOURS[Food.BLUE])}",
        languages=reader.languages,
        shown=_shown(reader, typed, partial(_card_labels, reader.view, kind)),
    )
    meant = [cards for _label, cards in readings]
    legal = [move for move in legal_moves(reader.view) if isinstance(move, kind)]
    if whole := [move for move in legal if move.cards in meant]:
        return one_of((spelt(move.cards), Play((move,))) for move in whole)
    if begun := [move for move in legal if any(not without(cards, move.cards) for cards in meant)]:
        raise Ambiguous(
            ((spelt(move.cards), Play((move,))) for move in begun),
            Phrase("That is one card, and you need two. Which pair do you mean?"),
        )
    return Play((kind(meant[0]),))


def _mover(view: View, *, discarding: bool) -> Player | None:
    """The view's own player, if it is their turn and they must, or need not, discard."""
    if view.seat is None or view.seat != view.turn:
        return None
    player = view.players[view.seat]
    return player if bool(player.excess) == discarding else None


def _shown(reader: Reader[View], typed: str, labels: Callable[[], Iterator[_T]]) -> list[_T]:
    """The vocabulary can read any of our labels that has no remark after a colon."""
    return in_each_language(reader.languages, labels) if ":" in tidied(typed) else []


def _card_labels(view: View, kind: type[Take | Discard]) -> Iterator[tuple[str, Cards]]:
    if player := _mover(view, discarding=kind is Discard):
        for choice in (choices.discards if kind is Discard else choices.takes)(view, player):
            assert isinstance(choice.does, Play)
            label = _("{food}: {effect}", food=choice.label, effect=choice.description)
            yield label, choice.does.moves[0].cards


def _goose_labels(view: View) -> Iterator[tuple[str, Goose]]:
    if view.turn is not None:
        player = view.players[view.turn]
        for goose in view.gaggle.free:
            name, eggs = called(view, goose), prize(view, player, goose)
            yield _("{goose}: {eggs}", goose=name, eggs=eggs), goose
            yield feed_label(view, player, goose), goose


def _geese_meant(view: View, terms: Sequence[Term[int | str]]) -> list[tuple[str, Goose]]:
    """The free geese that every word fits. A buried goose is refused just as an absent one is."""
    gaggle, named = view.gaggle, {term.meaning for term in terms} - {ANY_GOOSE}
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


def _cards_meant(terms: Sequence[Term[Named]]) -> list[tuple[str, Cards]]:
    """One card may be named in several ways at once, as in "red berry" and "🍓 red"."""
    groups: list[list[Term[Named]]] = []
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


def _restates(term: Term[Named], other: Term[Named]) -> bool:
    same_cards = term.meaning.cards == other.meaning.cards
    return same_cards and term.meaning.by != other.meaning.by and 1 in (term.count, other.count)
