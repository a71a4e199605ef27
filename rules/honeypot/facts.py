"""What follows from a move of Honeypot: points that are sure, and what the unseen cards promise."""

from collections.abc import Iterator
from functools import partial
from random import Random

from rules.contract import Fact, Gain, Seat
from rules.honeypot import guessing, scoring
from rules.honeypot.arranging import pairs
from rules.honeypot.computer import best_of_the_rest, hard_guesses, two_ways
from rules.honeypot.model import Dig, Keep, Move, Pair, Pass, Seal, Shred, Swipe, View
from rules.honeypot.outlook import Outlook
from rules.honeypot.scoring import Score
from rules.honeypot.tactics import Plot, bonus_worth

_WORTH_SAYING = 0.5


class Scores(Gain, frozen=True):
    """What keeping the open pair, or shredding a card, does to the score now."""

    change: Score


class ByTheEnd(Fact, frozen=True):
    """What the same is likely to have been worth when the game ends, if that is not the same."""

    points: float
    change: Score


class Unseen(Fact, frozen=True):
    """What the face-down pairs can be expected to bring by the end, if they are chosen well."""

    points: float


class Packed(Fact, frozen=True):
    """The best of the face-down pairs, which the seat knows because it packed them."""

    pair: Pair
    change: Score


class Bonus(Fact, frozen=True):
    """The move improves the seat's claim to the round's bonus card."""


class Leftovers(Fact, frozen=True):
    """The rest of the folder is left to be swiped, and its author knows what it holds."""

    author: Seat


class Token(Fact, frozen=True):
    """A token is spent or kept. Before the last offer it is worth more than its points."""

    is_spent: bool
    points: float


class Offers(Fact, frozen=True):
    """What each pair of a folder would score for its receiver now, from the top down."""

    receiver: Seat
    points: tuple[int, ...]
    likeliest: int
    """The depth of the pair that they are most likely to keep."""
    expected: float
    """What they can be expected to gain by the end."""


class SwipeBack(Fact, frozen=True):
    """The author's best pair under the top one, which a token may get back."""

    pair: Pair
    points: int
    """Now, before the token is paid."""
    chance: float
    """That the receiver stops above it."""


class AllTold(Fact, frozen=True):
    """The sum of a move's other facts, where there are several."""

    points: float


def foresee(view: View, move: Move, rng: Random) -> Iterator[Fact]:
    seat, board = view.seat, view.board
    assert seat is not None
    outlook = Outlook(board, view.components)
    match move:
        case Seal():
            yield from _sealing(view, seat, outlook, move)
        case Shred():
            card = scoring.shreds(board.agents[seat])[move]
            agents = scoring.shredding(board.agents, seat, card)
            later = outlook.after_shreds(seat, agents, board.shreds - 1)
            yield from _scoring(scoring.shred_changes(board.agents, seat, card), later)
        case Pass():
            yield Token(False, outlook.token_cost(seat))
        case Swipe():
            yield _the_rest(view, seat, outlook, hard_guesses(view, outlook, rng))
            yield Token(True, outlook.token_cost(seat), worth=-outlook.token_cost(seat))
        case Keep() | Dig():
            yield from (found := [*_choosing(view, seat, outlook, move, rng)])
            if any(isinstance(fact, Bonus | Leftovers) for fact in found):
                yield AllTold(sum(fact.worth for fact in found))


def _scoring(change: Score, later: float) -> Iterator[Fact]:
    yield Scores(change, worth=sum(change))
    if abs(later - sum(change)) >= _WORTH_SAYING:
        yield ByTheEnd(later, change, worth=later - sum(change))


def _the_rest(view: View, seat: Seat, outlook: Outlook, guesses: list[guessing.Guess]) -> Fact:
    gain = partial(outlook.gain, seat)
    if view.board.folders[-1].author != seat:
        points = best_of_the_rest(gain, guesses)
        return Unseen(points, worth=points)
    pair = max(guesses[0].hidden, key=gain)
    return Packed(pair, scoring.changes(view.board.agents, seat, pair), worth=gain(pair))


def _choosing(
    view: View, seat: Seat, outlook: Outlook, move: Keep | Dig, rng: Random
) -> Iterator[Fact]:
    folder, guesses = view.board.folders[-1], hard_guesses(view, outlook, rng)
    worth, is_swiped = two_ways(seat, outlook, guesses, 0)[move], folder.swiper is not None
    if isinstance(move, Dig):
        yield (rest := _the_rest(view, seat, outlook, guesses))
        if worth - rest.worth >= _WORTH_SAYING:
            yield Bonus(worth=worth - rest.worth)
        return
    later = outlook.gain(seat, folder.shown[-1])
    yield from _scoring(scoring.changes(view.board.agents, seat, folder.shown[-1]), later)
    bonus = 0 if is_swiped else bonus_worth(outlook, seat)[folder.depth]
    if bonus >= _WORTH_SAYING:
        yield Bonus(worth=bonus)
    if later + bonus - worth >= _WORTH_SAYING:
        yield Leftovers(folder.author, worth=worth - later - bonus)


def _sealing(view: View, seat: Seat, outlook: Outlook, seal: Seal) -> Iterator[Fact]:
    board, receiver, packed = view.board, view.board.after(seat), pairs(view.hand, seal)
    plot = Plot(outlook, seat, guessing.habits_of(view, receiver))
    odds = plot.odds(view.hand, seal)
    expected = sum(outlook.gain(receiver, p) * odd for p, odd in zip(packed, odds, strict=True))
    points = tuple(scoring.swing(board.agents, receiver, pair) for pair in packed)
    yield Offers(
        receiver, points, odds.index(max(odds)), expected, worth=-expected / outlook.rivals
    )
    if seat in board.swipers(receiver):
        depth = max((1, 2), key=lambda depth: outlook.gain(seat, packed[depth]))
        spare = outlook.gain(seat, packed[depth]) - outlook.token_cost(seat)
        if spare > 0:
            now = scoring.swing(board.agents, seat, packed[depth])
            chance = sum(odds[:depth])
            yield SwipeBack(packed[depth], now, chance, worth=spare * chance)
