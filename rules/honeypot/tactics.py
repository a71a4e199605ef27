"""How folders tend to go: what a receiver keeps, what is left to swipe, who gets the bonus."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from typing import NamedTuple

from rules.contract import Seat
from rules.honeypot.arranging import layers, pair_at, seals
from rules.honeypot.components import HAND
from rules.honeypot.model import BOTTOM, DEPTHS, MIDDLE, TOP, Hand, Places, Seal
from rules.honeypot.outlook import Outlook, logistic
from rules.honeypot.scoring import totals

AVERAGE_PAIR = 3.6
"""About what two cards off the deck gain."""
_PAR = (AVERAGE_PAIR + 0.9, AVERAGE_PAIR)
"""What a player asks of the top pair, with two chances left, and of the middle one."""
_USUAL_DEPTHS = (0.42, 0.28, 0.3)
_PASSES = 0.5
"""How often a player with a token lets an offer go."""


class Habit(NamedTuple):
    """A way of choosing between keeping and digging."""

    fussiness: float = 0.0
    """How much more than par a pair must be worth."""
    doubt: float = 1.5
    relents: float = 0.0
    """How much less will do for the middle pair."""

    def keeps(self, gain: float, depth: int) -> float:
        """The chance of keeping a pair."""
        wanted = _PAR[depth] + self.fussiness - self.relents * depth
        return logistic((gain - wanted) / self.doubt)


USUAL_HABITS = {
    Habit(): 0.3,
    Habit(fussiness=-3.5): 0.1,
    Habit(fussiness=4, doubt=2.5): 0.3,
    Habit(doubt=50): 0.07,  # tosses a coin
    Habit(fussiness=-30, doubt=6): 0.07,  # always keeps
    Habit(fussiness=30, doubt=6): 0.16,  # always digs
}
"""How likely each habit is thought to be, in a player of whom nothing is known."""


def bonus_worth(outlook: Outlook, seat: Seat) -> list[float]:
    """What the bonus card adds to keeping the top, middle or bottom pair of one's own folder."""
    board = outlook.board
    kept = {folder.receiver: folder.kept for folder in board.opened()}
    scores = totals(board.agents)
    prize = outlook.gain(seat, (board.bonus,)) * (1 + 1 / outlook.rivals)
    worths = []
    for depth in DEPTHS:
        chance = 1.0
        for other in set(range(len(scores))) - {seat}:
            theirs = kept.get(other)
            # Whoever has yet to keep a pair is about to score for it.
            ahead = scores[other] - scores[seat] - (0 if theirs is None else AVERAGE_PAIR)
            wins_tie = logistic(ahead / 2.5)
            if theirs is None:
                chance *= sum(_USUAL_DEPTHS[:depth]) + _USUAL_DEPTHS[depth] * wins_tie
            else:
                chance *= wins_tie if depth == theirs else depth > theirs
        worths.append(prize * chance)
    return worths


class Plot:
    """An author's prospects with any hand, against a receiver with some mix of habits."""

    def __init__(
        self, outlook: Outlook, author: Seat, habits: Mapping[Habit, float] = USUAL_HABITS
    ) -> None:
        board = outlook.board
        self._outlook, self._author, self._habits = outlook, author, habits
        self._receiver = board.after(author)
        self._bonus = bonus_worth(outlook, self._receiver)
        self._cost = outlook.token_cost(author)
        # An author who may swipe at all is the last in line.
        swipers = set(board.swipers(self._receiver))
        self._can_swipe = author in swipers
        self._unclaimed = _PASSES ** len(swipers - {author})
        self._keeps = cache(self._chances_of_keeping)

    def gains(self, seat: Seat, hand: Hand) -> dict[Places, float]:
        return {
            places: self._outlook.gain(seat, pair_at(hand, places))
            for places in combinations(range(HAND), 2)
        }

    def leftovers(self, theirs: float, own: float) -> float:
        """What the author makes of an offer, by its best pair for a rival and for the author."""
        swiped = max(0.0, own - self._cost) if self._can_swipe else 0.0
        return self._unclaimed * swiped - (1 - self._unclaimed) * theirs / self._outlook.rivals

    def worths(self, hand: Hand) -> dict[Seal, float]:
        """What the author can expect of each arrangement."""
        theirs = self.gains(self._receiver, hand)
        own = self.gains(self._author, hand) if self._can_swipe else theirs
        left = {at: self.leftovers(theirs[at] - AVERAGE_PAIR, own[at]) for at in theirs}
        rivals, bonus, worths = self._outlook.rivals, self._bonus, {}
        for seal in seals(hand):
            top, middle, bottom = layers(seal)
            keeps_top, keeps_middle = (
                self._keeps(theirs[top])[TOP],
                self._keeps(theirs[middle])[MIDDLE],
            )
            better = (
                middle if theirs[middle] + own[middle] > theirs[bottom] + own[bottom] else bottom
            )
            at_top = left[better] - (theirs[top] + bonus[TOP]) / rivals
            at_middle = left[bottom] - (theirs[middle] + bonus[MIDDLE]) / rivals
            at_bottom = -(theirs[bottom] + bonus[BOTTOM]) / rivals
            dug = keeps_middle * at_middle + (1 - keeps_middle) * at_bottom
            worths[seal] = keeps_top * at_top + (1 - keeps_top) * dug
        return worths

    def odds(self, hand: Hand, seal: Seal) -> tuple[float, float, float]:
        """How likely the receiver is to keep the top, the middle and the bottom pair."""
        theirs, (top, middle, _) = self.gains(self._receiver, hand), layers(seal)
        at_top = self._keeps(theirs[top])[TOP]
        at_middle = (1 - at_top) * self._keeps(theirs[middle])[MIDDLE]
        return at_top, at_middle, 1 - at_top - at_middle

    def _chances_of_keeping(self, gain: float) -> list[float]:
        return [
            sum(habit.keeps(gain, depth) * weight for habit, weight in self._habits.items())
            for depth in (TOP, MIDDLE)
        ]
