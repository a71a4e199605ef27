"""The games that Tablebee runs."""

from functools import cache
from importlib import import_module

from rules.contract import AnyGame

# Each key names a package in rules/, render/ and cogs/.
KEYS: tuple[str, ...] = ("honigtoepfchen", "honk", "honeypot", "alveola")


@cache
def game_for(key: str) -> AnyGame:
    game: AnyGame = import_module(f"rules.{key}").GAME
    return game


def seats_in_words(counts: range) -> str:
    """As in "2 to 5", or just "4"."""
    return f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
