"""The games that Tablebee runs."""

from importlib import import_module

from rules.contract import AnyGame

# Each key names a package in rules/, render/ and cogs/.
KEYS: tuple[str, ...] = ("honigtoepfchen", "honk", "honeypot", "alveola")


def game_for(key: str) -> AnyGame:
    game: AnyGame = import_module(f"rules.{key}").GAME
    return game
