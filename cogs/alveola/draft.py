"""A half-built turn: the steps that a player has picked, and the position that they lead to.

A step is a move as JSON, or a narrowing of the choice: "tile 3 0", "spot 1 -2", "page 1", "look".
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import takewhile
from math import ceil

import msgspec

from render.alveola.labels import RAISES_SHOWN
from render.alveola.panels import shores
from rules.alveola import legal
from rules.alveola.legal import OnOffer
from rules.alveola.model import Board, GameEvent, Hornet, Look, Move, Place, Step, Use, View
from rules.alveola.tiles import Cell, Laid
from rules.alveola.turn import preview
from rules.contract import Refusal
from rules.phrase import Phrase

TILE = "tile"
SPOT = "spot"
LOOK = "look"
BACK = "back"
CONFIRM = "confirm"
ANEW = "anew "
"""The prefix of a step from the board's buttons, which cannot know about a draft."""
DROPPED = "dropped"
"""This is no step. It ends a draft that has just replaced another, so that the panel says so."""

_UNKNOWN = Phrase("That choice is not open. Tap **Continue** on the board to see what is.")


class Asking(Enum):
    """What the panel asks for next."""

    TILE = auto()
    LOOK = auto()
    PLACE = auto()
    WAY = auto()
    BEE = auto()
    HORNET = auto()
    CONFIRM = auto()


ASKING_FOR_A_TILE = (Asking.TILE, Asking.LOOK, Asking.PLACE, Asking.WAY)


def move_step(move: Move) -> str:
    return msgspec.json.encode(move).decode()


def tile_step(offer: OnOffer) -> str:
    return f"{TILE} {offer.pile} {offer.depth}"


def spot_step(cell: Cell) -> str:
    return f"{SPOT} {cell[0]} {cell[1]}"


def page_step(page: int) -> str:
    return f"page {page}"


def move_in(step: str) -> Move | None:
    try:
        move: Move = msgspec.json.decode(step, type=Move)
    except msgspec.DecodeError:
        return None
    return move


@dataclass(frozen=True)
class Draft:
    start: View
    view: View
    """The start with the drafted moves made. It shows no tile that the start does not."""
    steps: tuple[str, ...] = ()
    moves: tuple[Move, ...] = ()
    events: tuple[GameEvent, ...] = ()
    offer: OnOffer | None = None
    spot: Cell | None = None
    page: int = 0
    about_to_look: bool = False

    @classmethod
    def of(cls, view: View, steps: Iterable[str] = ()) -> "Draft":
        """Raises a Refusal unless it is the turn of the view's seat."""
        if view.board.turn.step is Step.OVER:
            raise Refusal("The game is over.")
        if view.seat != view.board.turn.seat:
            raise Refusal("It is not your turn.")
        return _replayed(view, tuple(step for step in steps if step != DROPPED))

    @property
    def board(self) -> Board:
        return self.view.board

    @property
    def asking(self) -> Asking:
        if self.board.turn.number != self.start.board.turn.number:
            return Asking.CONFIRM
        if self.board.turn.step is Step.BEE:
            return Asking.BEE
        if self.board.turn.step is not Step.TILE:
            return Asking.HORNET
        if self.offer:
            return Asking.WAY if self.spot else Asking.PLACE
        return Asking.LOOK if self.about_to_look else Asking.TILE

    @cached_property
    def raises(self) -> list[Place]:
        """The chosen tile's raises: the highest first, and those round one middle together."""
        found = legal.raises(self.board, self.offer) if self.offer else []
        return sorted(found, key=lambda move: (-self.board.hive.level(move.middle), move.middle))

    @cached_property
    def spots(self) -> dict[Cell, list[Place]]:
        """The cells beside the hive that the chosen tile can cover, each with its ways to."""
        hive, found = self.board.hive, dict[Cell, list[Place]]()
        for move in legal.enlargements(self.board, self.offer) if self.offer else []:
            for cell in hive.border.intersection(self.laid(move).cells):
                found.setdefault(cell, []).append(move)
        return dict(sorted(found.items()))

    @property
    def raise_pages(self) -> int:
        return ceil(len(self.raises) / RAISES_SHOWN)

    @cached_property
    def shores(self) -> list[list[Cell]]:
        """The spots by page, after those of the raises: nearly always one."""
        return shores(self.board.hive, self.spots)

    @property
    def pages(self) -> int:
        return self.raise_pages + len(self.shores)

    @property
    def previewed(self) -> list[Place]:
        """The placements that the panel shows by letter."""
        if self.spot:
            return self.spots[self.spot]
        return self.raises[self.page * RAISES_SHOWN :][:RAISES_SHOWN]

    def laid(self, move: Place) -> Laid:
        assert self.offer
        return self.board.hive.laying(self.offer.tile, move.middle, move.direction)

    def then(self, step: str) -> "Draft":
        """The draft after one more step. The step comes from outside, so it is checked."""
        if self.asking is Asking.CONFIRM:
            raise Refusal(_UNKNOWN)
        move = move_in(step)
        # A look cannot be drafted: it is played at once.
        after = self._made(move) if move and not isinstance(move, Look) else self._narrowed(step)
        turned_again = step == page_step(after.page) and self.steps[-1:] == (page_step(self.page),)
        kept = self.steps[:-1] if turned_again else self.steps
        return replace(after, steps=(*kept, step))._settled()

    def back(self) -> "Draft":
        return Draft.of(self.start, self.steps[:-1])

    def back_to(self, *asking: Asking) -> "Draft | None":
        """The longest part of this draft that ends by asking for one of these."""
        if self.asking in asking:
            return self
        return self.back().back_to(*asking) if self.steps else None

    def before_tile(self) -> "Draft":
        """The part of this draft that has its power and that power's hornet move, but no tile."""
        paid = (isinstance(move_in(step), Use | Hornet) for step in self.steps)
        return Draft.of(self.start, self.steps[: len([*takewhile(bool, paid)])])

    def _made(self, move: Move) -> "Draft":
        view, events = preview(self.view, [move])
        return Draft(self.start, view, self.steps, (*self.moves, move), self.events + events)

    def _narrowed(self, step: str) -> "Draft":
        if self.board.turn.step is Step.TILE:
            if step == LOOK and any(isinstance(m, Look) for m in legal.power_moves(self.board)):
                return replace(self, offer=None, about_to_look=True)
            for offer in legal.on_offer(self.view):
                if step == tile_step(offer):
                    return replace(self, offer=offer, spot=None, page=0, about_to_look=False)
        if self.asking is Asking.PLACE:
            for cell in self.spots:
                if step == spot_step(cell):
                    return replace(self, spot=cell)
            for page in range(self.pages):
                if step == page_step(page):
                    return replace(self, page=page)
        raise Refusal(_UNKNOWN)

    def _settled(self) -> "Draft":
        """Take every step that leaves no choice. These are not stored, so Back passes them."""
        if self.asking is Asking.TILE and not legal.power_moves(self.board):
            offers = legal.on_offer(self.view)
            return replace(self, offer=offers[0]) if len(offers) == 1 else self
        if self.asking is Asking.HORNET or self.spot:
            moves = self.spots[self.spot] if self.spot else legal.legal_moves(self.view)
            return self._made(moves[0])._settled() if len(moves) == 1 else self
        return self


@lru_cache(maxsize=32)
def _replayed(view: View, steps: tuple[str, ...]) -> Draft:
    """It is cached, because each tap asks twice for a draft one step longer than the last."""
    return _replayed(view, steps[:-1]).then(steps[-1]) if steps else Draft(view, view)._settled()
