"""A table's stored options, as lists show them."""

from typing import Any

import msgspec

from cogs.wording.tables import FACES


def variant(game: str, options: msgspec.Raw | str) -> str:
    """In a few words, or none if the game is played one way only."""
    words = FACES[game].variant(_decode(game, options))
    return words[:1].upper() + words[1:]


def position(game: str, options: str) -> list[int]:
    """A key that sorts variants in the order in which `new` offers them."""
    chosen = _decode(game, options)
    return [
        index
        for option in FACES[game].options
        for index, value in enumerate(option.values.values())
        if value == getattr(chosen, option.field)
    ]


def _decode(game: str, options: msgspec.Raw | str) -> Any:
    return msgspec.json.decode(options, type=FACES[game].game.options_type)
