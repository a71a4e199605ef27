"""What a game says and shows. Everything here is a pure function of views and public events."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeAlias

from cogs.kit.alt_text import naming
from cogs.kit.screen import TURN, Control, Picture, Play, Screen
from cogs.kit.text import Names
from locales import ENGLISH
from rules.contract import EventT, Fact, Game, MoveT, OptionsT, Outcome, Refusal, Seat, ViewT
from rules.reasons import Line


@dataclass(frozen=True)
class Reader(Generic[ViewT]):
    """The person who tapped or typed, and all that they may know."""

    view: ViewT
    seat: Seat | None
    """None for a spectator."""
    names: Names
    draft: tuple[str, ...] = ()
    """The steps of their half-built turn. It is emptied when they move or the game moves on."""
    declines_through: int = 0
    """Their standing order: see `Decline`."""
    languages: tuple[str, ...] = (ENGLISH,)
    """Those in which they may type a move: English, their own and the table's."""
    worded: bool = False
    """They play without the pictures, so a panel says in full what each choice does."""


@dataclass(frozen=True)
class Tip:
    """One short sentence for a newcomer, who is told it once."""

    key: str
    """Stored to say that it was seen, so it never changes. Unique within the game."""
    text: str


@dataclass(frozen=True)
class Option:
    """An optional argument of `/<game> new`, which sets the field of that name in the options."""

    field: str
    description: str
    values: Mapping[str, object]
    """By their labels."""
    default: object = None
    """For new tables, where that differs from the field's own, which stored games rely on."""


class Face(ABC, Generic[ViewT, MoveT, EventT, OptionsT]):
    """A game as its players meet it. Any method may raise a Refusal, which is told privately."""

    game: Game[Any, ViewT, MoveT, EventT, OptionsT]
    title: ClassVar[str]
    emoji: ClassVar[str]
    pitch: ClassVar[str]
    """The game in one line, of 100 characters at most."""
    credit: ClassVar[str]
    """Its designer and publisher."""
    options: ClassVar[Sequence[Option]] = ()
    minutes: ClassVar[int] = 0
    """About how long a game takes at a live table, or 0 if that is not known."""

    @abstractmethod
    def cover(self) -> Picture:
        """The lobby's picture."""

    @abstractmethod
    def rules(self) -> Sequence[Screen]:
        """A few pages that teach the game, with a picture but no controls. House rules say so."""

    def rules_at(self, options: OptionsT, view: ViewT | None) -> Sequence[Screen]:
        """The same pages for one table: its options and, once begun, its own components."""
        return self.rules()

    def new_options(self, **chosen: object) -> OptionsT:
        """The options of a new table, given those that its host chose."""
        defaults = {o.field: o.default for o in self.options if o.default is not None}
        return self.game.options_type(**defaults | chosen)

    def variant(self, options: OptionsT) -> str:
        """The options in a few words, for the lobby and the statistics."""
        return ""

    @abstractmethod
    def picture(self, view: ViewT) -> Picture:
        """The board. `view` is a spectator's, here and in the next five methods.

        It names no winner, even of a game that is over: only the table knows who resigned.
        """

    def final_picture(self, view: ViewT, outcome: Outcome) -> Picture:
        """The board of a table that has closed, told the table's result.

        It marks exactly `outcome.winners`, orders by `outcome.places`, and shows nobody as to
        play. If the game stopped in mid-play, `outcome.scores` mean nothing and secrets stay so.
        """
        return self.picture(view)

    @abstractmethod
    def prompt(self, view: ViewT, names: Names) -> str:
        """Who must do what now, in a line or two. A crowded board may drop lines in small print."""

    @abstractmethod
    def standing(self, view: ViewT, seat: Seat) -> str:
        """A seat's public score in a few words, to follow its name. May be empty."""

    @abstractmethod
    def controls(self, view: ViewT, names: Names) -> Sequence[Control]:
        """The board's controls while the game goes on: 20 components at most, rows included."""

    @abstractmethod
    def ending(self, view: ViewT, names: Names) -> str:
        """The final score item by item, and what a tie-break counts. The table says who won."""

    @abstractmethod
    def tell(self, event: EventT, names: Names) -> str:
        """An event as one sentence, or nothing if it is not worth telling."""

    def is_routine(self, event: EventT) -> bool:
        """Whether a short recap may leave it out, though it names the reader on another's turn."""
        return False

    def is_pass(self, event: EventT) -> bool:
        """Whether it tells that a seat let an offer go, which the table may have done for them."""
        return False

    @abstractmethod
    def hint(self, reader: Reader[ViewT], moves: Sequence[MoveT]) -> str:
        """The hard computer's moves, with a one-line reason drawn from the position.

        If the critic gives facts, they are the reason, and this only says what to do.
        """

    def explain(self, reader: Reader[ViewT], fact: Fact) -> str:
        """One of the critic's facts as a sentence, to stand under the turn that it follows from."""
        return ""

    @property
    def explains(self) -> bool:
        return type(self).explain is not Face.explain

    def marked(
        self, reader: Reader[ViewT], worse: Line[MoveT], better: Line[MoveT]
    ) -> Picture | None:
        """The reader's position with two turns marked in it: see `render.kit.marks`."""
        return None

    def recall(self, reader: Reader[ViewT], moves: Sequence[MoveT]) -> str:
        """What the reader played from this view, for a review, if the events keep it secret."""
        return ""

    def planned(self, view: ViewT, moves: Sequence[MoveT]) -> str:
        """For a game with a `Planner`: a turn that is planned from this view, as one sentence."""
        raise NotImplementedError

    def panel(self, reader: Reader[ViewT], name: str) -> Screen:
        """A private panel. TURN is also what a tap on outdated controls is answered with."""
        if name != TURN:
            raise Refusal("That panel does not exist. Use the buttons on the board.")
        view, names = reader.view, reader.names
        return Screen(self.prompt(view, names), controls=self.controls(view, names))

    def private_note(self, reader: Reader[ViewT]) -> str:
        """What the reader's last move came to, if the public events keep that secret.

        It ends the reply to a typed move, and the answer to a tap that came too late.
        """
        return ""

    def drafted(self, reader: Reader[ViewT]) -> Sequence[MoveT]:
        """The moves that the draft has settled, from which a hint goes on. None may reveal."""
        return ()

    def draft_for(self, reader: Reader[ViewT], moves: Sequence[MoveT]) -> tuple[str, ...] | None:
        """The whole draft that leaves a hint's moves one tap from being made, for **Do that**.

        The moves go on from `drafted`. With None, only a hint of one move gets the button.
        """
        return None

    def tips(self, reader: Reader[ViewT]) -> Sequence[Tip]:
        """Those that apply to a seated reader's next step, the most pressing first.

        The first that they have not seen goes with their panel, or with the call to their turn.
        That call is public, so there the view is a spectator's, though `seat` is theirs.
        """
        return ()

    def describe(self, reader: Reader[ViewT]) -> str:
        """All that the pictures show this reader, in short lines in the order to hear them.

        No meaning may rest on an emoji or a colour. A long text is paged between its lines.
        The reader may be a spectator, and the game may be over.
        """
        with naming(reader.names):
            return self.picture(reader.view).alt

    def needs_panel(self, reader: Reader[ViewT], name: str) -> bool:
        """Whether the panel that a move asked for is still worth pushing the board up for."""
        return True

    def pick(self, reader: Reader[ViewT], step: str) -> tuple[str, ...] | Play:
        """The draft after one more step, to be stored and shown in TURN, or the moves to make.

        `step` comes from outside, so check it.
        """
        raise Refusal("That choice does not exist. Use the buttons on the board.")


AnyFace: TypeAlias = Face[Any, Any, Any, Any]
