"""Honeypot's computer players. They see a view and nothing more."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from math import exp
from random import Random
from typing import Any

from rules.contract import Level, Seat
from rules.honeypot import guessing, scoring
from rules.honeypot.arranging import pairs, seals
from rules.honeypot.guessing import Guess
from rules.honeypot.model import (
    BOTTOM,
    MIDDLE,
    TOP,
    Board,
    Dig,
    Keep,
    Move,
    Pair,
    Pass,
    Phase,
    Seal,
    Shred,
    Swipe,
    View,
)
from rules.honeypot.outlook import Outlook
from rules.honeypot.tactics import USUAL_HABITS, Plot, bonus_worth
from rules.search import USUAL, Budget, best

_BLUFF = {Level.NORMAL: 1.0, Level.HARD: 0.2}
"""Any arrangement about this many points from the best may be chosen, so as not to be read."""
_SUSPICION = 2.5
"""Normal does not read the author, but takes the rest of a folder to be rigged by this much."""
_NORMAL_GUESSES, _GREEDY_GUESSES = 12, 60
_EASY_SWIPES = 0.2


def think(view: View, level: Level, rng: Random, budget: Budget = USUAL) -> tuple[Move, ...]:
    return (_best_move(view, level, rng, budget),)


def greedy(view: View, rng: Random) -> tuple[Move, ...]:
    return (_greedy_move(view, rng),)


def _best_move(view: View, level: Level, rng: Random, budget: Budget) -> Move:
    assert view.seat is not None
    if level is Level.EASY:
        return _easy(view, view.seat, rng)
    outlook = Outlook(view.board, view.components)
    if view.board.phase is Phase.ARRANGE:
        return _arrange(view, view.seat, outlook, level, rng)
    if view.board.phase is Phase.SHRED:
        shreds = _shreds(view.seat, outlook)
        return best(shreds, shreds.__getitem__, rng)
    if level is Level.HARD:
        guesses = hard_guesses(view, outlook, rng, budget)
    else:
        guesses = _blind_guesses(view, _NORMAL_GUESSES, rng)
    worths = two_ways(view.seat, outlook, guesses, _SUSPICION if level is Level.NORMAL else 0)
    return max(worths, key=worths.__getitem__)


def hard_worths(view: View, outlook: Outlook, rng: Random) -> Mapping[Any, float]:
    """What the hard computer makes of each legal move, in points of lead."""
    seat, board = view.seat, view.board
    assert seat is not None
    if board.phase is Phase.ARRANGE:
        return Plot(outlook, seat, guessing.habits_of(view, board.after(seat))).worths(view.hand)
    if board.phase is Phase.SHRED:
        return _shreds(seat, outlook)
    return two_ways(seat, outlook, hard_guesses(view, outlook, rng), 0)


def hard_guesses(view: View, outlook: Outlook, rng: Random, budget: Budget = USUAL) -> list[Guess]:
    if view.board.folders[-1].author == view.seat:
        return _blind_guesses(view, _NORMAL_GUESSES, rng)
    return guessing.guesses(view, outlook, rng, budget)


def _greedy_move(view: View, rng: Random) -> Move:
    """Goes by the score at the end of this turn, on average where the cards are face down."""
    assert view.seat is not None
    seat, board = view.seat, view.board
    if board.phase is Phase.ARRANGE:
        return rng.choice(seals(view.hand))
    if board.phase is Phase.SHRED:
        return _shred_for_points(seat, board, rng)
    swing = partial(scoring.swing, board.agents, seat)
    rest = best_of_the_rest(swing, _blind_guesses(view, _GREEDY_GUESSES, rng))
    swings: dict[Move, float]
    if board.phase is Phase.OFFER:
        swings = {Swipe(): rest - scoring.TOKEN, Pass(): 0}
    else:
        swings = {Keep(): swing(board.folders[-1].shown[-1]), Dig(): rest}
    return best(swings, swings.__getitem__, rng)


def _easy(view: View, seat: Seat, rng: Random) -> Move:
    """Sets no traps, plans no sets and seldom swipes, but keeps nothing that plainly hurts."""
    board = view.board
    if board.phase is Phase.CHOOSE:
        swing = scoring.swing(board.agents, seat, board.folders[-1].shown[-1])
        return Keep() if swing >= rng.randint(0, 3) else Dig()
    if board.phase is Phase.OFFER and rng.random() > _EASY_SWIPES:
        return Pass()
    return _greedy_move(view, rng)


def _shred_for_points(seat: Seat, board: Board, rng: Random) -> Shred:
    choices = scoring.shreds(board.agents[seat])

    def points(move: Shred) -> int:
        agents = scoring.shredding(board.agents, seat, choices[move])
        endings = scoring.after_shredding(agents, seat, board.shreds - 1)
        return max(scoring.totals(ending)[seat] for ending in endings)

    return best(choices, points, rng)


def _arrange(view: View, seat: Seat, outlook: Outlook, level: Level, rng: Random) -> Seal:
    receiver = view.board.after(seat)
    habits = guessing.habits_of(view, receiver) if level is Level.HARD else USUAL_HABITS
    worths = Plot(outlook, seat, habits).worths(view.hand)
    most = max(worths.values())
    odds = [exp((worth - most) * outlook.rivals / _BLUFF[level]) for worth in worths.values()]
    return rng.choices(list(worths), odds)[0]


def _shreds(seat: Seat, outlook: Outlook) -> dict[Shred, float]:
    board = outlook.board
    choices = scoring.shreds(board.agents[seat])

    def worth(move: Shred) -> float:
        agents = scoring.shredding(board.agents, seat, choices[move])
        return outlook.after_shreds(seat, agents, board.shreds - 1)

    return {move: worth(move) for move in choices}


def _blind_guesses(view: View, count: int, rng: Random) -> list[Guess]:
    """The face-down pairs as if they came off the deck. Their author knows better."""
    folder = view.board.folders[-1]
    if folder.author == view.seat and view.seal:
        return [Guess(tuple(pairs(view.hand, view.seal)[len(folder.shown) :]), 1.0)]
    cards = rng.choices(guessing.unseen(view), k=2 * count)
    drawn = list(zip(cards[::2], cards[1::2], strict=True))
    hidden = BOTTOM - folder.depth
    return [Guess((pair, drawn[index - 1])[:hidden], 1 / count) for index, pair in enumerate(drawn)]


def _best_stop(outcomes: Iterable[tuple[float, float, float, float]]) -> float:
    """The worth of seeing one pair and then keeping it or taking the next one blind.

    Each outcome is the first pair's gain, the worth of keeping, that of digging, and a weight.
    Only the first is seen, so the best that can be done is to keep above some threshold.
    """
    ranked = sorted(outcomes, reverse=True)
    most = worth = sum(dug * weight for _, _, dug, weight in ranked)
    for index, (seen, kept, dug, weight) in enumerate(ranked, 1):
        worth += (kept - dug) * weight
        if index == len(ranked) or ranked[index][0] < seen:
            most = max(most, worth)
    return most


def best_of_the_rest(gain: Callable[[Pair], float], guesses: list[Guess]) -> float:
    """What can be expected of the face-down pairs, bonus and swipes aside."""
    outcomes = []
    for hidden, weight in guesses:
        first, last = gain(hidden[0]), gain(hidden[-1])
        outcomes.append((first, first, last, weight))
    return _best_stop(outcomes)


def two_ways(
    seat: Seat, outlook: Outlook, guesses: list[Guess], suspicion: float
) -> dict[Move, float]:
    """The worth of passing and of swiping, or else of keeping and of digging."""
    if outlook.board.phase is Phase.OFFER:
        rest = best_of_the_rest(partial(outlook.gain, seat), guesses)
        return {Pass(): outlook.token_cost(seat), Swipe(): rest}
    folder = outlook.board.folders[-1]
    keeping = outlook.gain(seat, folder.shown[-1]) + suspicion
    if folder.swiper is not None:
        digging = best_of_the_rest(partial(outlook.gain, seat), guesses)
        return {Keep(): keeping, Dig(): digging}

    bonus, plot = bonus_worth(outlook, seat), Plot(outlook, folder.author)

    def left_behind(hidden: tuple[Pair, ...]) -> float:
        """What the author, who knows these pairs, stands to gain by swiping them."""
        own = max(outlook.gain(folder.author, pair) for pair in hidden)
        return plot.leftovers(0.0, own) / outlook.rivals

    keeping += bonus[folder.depth] - sum(left_behind(hidden) * w for hidden, w in guesses)
    outcomes = []
    for hidden, weight in guesses:
        seen = outlook.gain(seat, hidden[0])
        dug = kept = outlook.gain(seat, hidden[-1]) + bonus[BOTTOM]
        if folder.depth == TOP:
            kept = seen + bonus[MIDDLE] - left_behind(hidden[1:])
        outcomes.append((seen, kept, dug, weight))
    return {Keep(): keeping, Dig(): _best_stop(outcomes)}
