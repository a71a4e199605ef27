"""A message as plain values: a picture, words and controls, with no discord.py in them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from PIL import Image

import locales

TURN = "turn"
"""The name of the private panel in which a player makes their turn."""
MOST_CHOICES = 25
"""Discord's limit for a menu, for autocomplete, and for five rows of buttons."""


@dataclass(frozen=True)
class Play:
    """Make these moves, all or none.

    Only `Face.pick` may give several. A control or a command gives one, in 70 characters of JSON.
    """

    moves: tuple[Any, ...]
    then: str = ""
    """The private panel to show afterwards. With none, the panel that was tapped goes away."""


@dataclass(frozen=True)
class Pick:
    """Take one step in building a turn: see `Face.pick`. At most 60 characters."""

    step: str


@dataclass(frozen=True)
class Open:
    """Show a private panel: see `Face.panel`. Anyone may, at any time."""

    panel: str = TURN


@dataclass(frozen=True)
class Decline:
    """A standing order to pass on every offer up to and including a round. 0 lifts it."""

    through_round: int
    then: str


ALL_ROUNDS = 1_000_000


@dataclass(frozen=True)
class Route:
    """A control that is no part of a game. It goes to the method marked `@tapped(verb)`."""

    verb: str
    table_id: int = 0
    arg: str = ""
    decision: int = 0


@dataclass(frozen=True)
class Link:
    url: str


Action: TypeAlias = Play | Pick | Open | Decline
Style: TypeAlias = Literal["primary", "secondary", "success", "danger"]


@dataclass(frozen=True)
class Button:
    label: str
    does: Action | Route | Link
    style: Style = "secondary"
    emoji: str | None = None
    disabled: bool = False


@dataclass(frozen=True)
class Choice:
    label: str
    does: Action | Route
    description: str | None = None
    emoji: str | None = None


@dataclass(frozen=True)
class Menu:
    """A list to choose one from, of MOST_CHOICES at most."""

    prompt: str
    choices: Sequence[Choice]


@dataclass(frozen=True)
class PeopleMenu:
    """Discord's own list of the server's members. The tap carries those who were chosen."""

    prompt: str
    does: Route
    most: int = 1


class Headed(list[Button]):
    """A group of buttons under a line of text, which only a private message can show."""

    def __init__(self, heading: str, buttons: Sequence[Button]) -> None:
        super().__init__(buttons)
        self.heading = heading


Control: TypeAlias = Menu | Sequence[Button]
"""A menu, or a group of buttons that starts a new row and wraps after five."""


@dataclass(frozen=True)
class Picture:
    draw: Callable[[], Image.Image]
    """A module's function or a `partial` of one, called in another process. Its result is kept."""
    alt: str
    """The position in words, in 1,024 characters at most."""
    language: str = field(default_factory=locales.language)
    """Of the words in it, since the drawing process cannot see who is being answered."""
    height: int | None = None
    """In px. Without it, a board's words are cut as for the tallest, but its controls stay."""


@dataclass(frozen=True)
class Download:
    name: str
    data: bytes


@dataclass(frozen=True)
class Card:
    """A few words beside a small picture, over a row of buttons."""

    text: str
    picture: Picture | None
    buttons: Sequence[Button]


@dataclass(frozen=True)
class Screen:
    """One message. No two of its controls may do the same."""

    text: str
    picture: Picture | None = None
    controls: Sequence[Control] = ()
    download: Download | None = None
    cards: Sequence[Card] = ()
    """They come before the controls. A message that has any cannot ping."""
    people: PeopleMenu | None = None
    """It comes after the controls."""
