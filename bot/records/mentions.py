"""What a refusal can name besides text. Only the cogs know how Discord shows each.

A moment is given as a `datetime`.
"""

from typing import NamedTuple

from rules.phrase import Phrase


class Channels(NamedTuple):
    """Any one of them."""

    ids: tuple[int, ...]


class Command(NamedTuple):
    """Something to type."""

    text: str


class Label(NamedTuple):
    """A button's."""

    text: Phrase
