"""The readers of release 0.1, for programs that import them. The commands use typed.py."""

from cogs.honk.typed import cards_meant, goose_move, suggestions
from cogs.honk.words import spelt
from cogs.kit.screen import Play
from cogs.kit.typed import one_of, tidied
from rules.honk.components import Cards
from rules.honk.model import Feed, Take, View

__all__ = ["read_cards", "read_goose", "suggestions"]


def read_goose(view: View, typed: str) -> Feed:
    return goose_move(view, typed)


def read_cards(typed: str) -> Cards:
    """With no position to check it by, a remark is passed over after our own label alone."""
    label = tidied(typed).partition(":")[0].strip()
    meant = cards_meant(Take, label)
    if label not in map(spelt, meant):
        meant = cards_meant(Take, typed)
    [take] = one_of((spelt(cards), Play((Take(cards),))) for cards in meant).moves
    assert isinstance(take, Take)
    return take.cards
