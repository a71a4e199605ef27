"""Honeypot for a review: each choice is weighed on many folders that fit what was shown."""

from collections import Counter
from random import Random

from rules.contract import Critic, Fact, Seat
from rules.honeypot import facts, scoring
from rules.honeypot.arranging import seal_of
from rules.honeypot.components import HAND, ROUNDS, Card
from rules.honeypot.computer import hard_worths
from rules.honeypot.model import CHOOSE, Hand, Move, Options, Seal, State, View
from rules.honeypot.outlook import Outlook

_READINGS = 4
"""Each reading deals the author two hundred hands. How far the readings disagree is the noise."""


class HoneypotCritic(Critic[State, View, Move, Options]):
    notable = 1.0
    sets_puzzles = False  # Each would be a guess at a bluff, and its answer would be to dig.

    def lead(self, view: View) -> float:
        assert view.seat is not None
        totals = scoring.totals(view.board.agents)
        return totals.pop(view.seat) - max(totals)

    def weigh(
        self, view: View, played: tuple[Move, ...], rng: Random
    ) -> dict[tuple[Move, ...], list[float]]:
        outlook = Outlook(view.board, view.components)
        readings = [hard_worths(view, outlook, rng)]
        # A choice that hardly matters is not worth reading again.
        if max(readings[0].values()) - min(readings[0].values()) >= self.notable / 2:
            more = self.budget.of(_READINGS) - 1
            readings += [hard_worths(view, outlook, rng) for _ in range(more)]
        return {(move,): [worths[move] for worths in readings] for move in readings[0]}

    def foresee(self, view: View, turn: tuple[Move, ...], rng: Random) -> list[Fact]:
        return [*facts.foresee(view, turn[0], rng)]

    def imagine(self, view: View, options: Options, rng: Random) -> State:
        board, deck = view.board, _deck(view, rng)
        hands, seals = zip(*(_folder(view, s, deck) for s in range(len(board.agents))), strict=True)
        out = Counter([board.bonus, *(card for agent in board.agents for card in agent.collection)])
        bonuses = list((Counter(view.components.bonus_cards()) - out).elements())
        return State(
            components=view.components,
            seed=f"{rng.getrandbits(128):x}",
            board=board,
            bonuses=tuple(rng.sample(bonuses, ROUNDS - board.round)),
            deck=tuple(deck),
            hands=hands,
            seals=seals,
            answers=(None,) * len(board.asked),
        )


def _deck(view: View, rng: Random) -> list[Card]:
    """All cards that are not known to be in play. Those that were seen discarded come last."""
    board = view.board
    in_play = Counter(card for agent in board.agents for card in agent.collection)
    shown = Counter(card for folder in board.folders for pair in folder.shown for card in pair)
    if board.phase is CHOOSE:
        in_play.update(board.folders[-1].shown[-1])
    discarded = shown - in_play
    if view.seat is not None and _is_in_play(view, view.seat):
        in_play += Counter(view.hand) - Counter(_shown(view, view.seat))
    rest = Counter(view.components.cards()) - in_play
    piles = list((rest - discarded).elements()), list((rest & discarded).elements())
    return [card for pile in piles for card in rng.sample(pile, len(pile))]


def _folder(view: View, author: Seat, deck: list[Card]) -> tuple[Hand, Seal | None]:
    """A hand and its order. One that is still in play takes its unseen cards off the deck."""
    if author == view.seat:
        return view.hand, view.seal
    shown = _shown(view, author)
    cards = shown + deck[: HAND - len(shown)]
    if _is_in_play(view, author):
        del deck[: HAND - len(shown)]
    hand = tuple(sorted(cards))
    a, b, c, d = map(hand.index, cards[:4])
    return hand, seal_of(hand, (a, b), (c, d)) if view.sealed[author] else None


def _shown(view: View, author: Seat) -> list[Card]:
    folders = [folder for folder in view.board.opened() if folder.author == author]
    return [card for folder in folders for pair in folder.shown for card in pair]


def _is_in_play(view: View, author: Seat) -> bool:
    return all(folder.author != author for folder in view.board.opened()[:-1])
