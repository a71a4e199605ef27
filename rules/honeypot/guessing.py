"""The hard computer's reading of the other players, from the folders that everyone has seen."""

from collections import Counter
from math import exp
from random import Random
from typing import NamedTuple

from rules.contract import Seat
from rules.honeypot.arranging import layers, pair_at
from rules.honeypot.components import HAND, Card
from rules.honeypot.model import BOTTOM, MIDDLE, TOP, Agent, Board, Pair, View
from rules.honeypot.outlook import Outlook
from rules.honeypot.tactics import AVERAGE_PAIR, USUAL_HABITS, Habit, Plot
from rules.search import USUAL, Budget

_RARE_HABITS = {Habit(fussiness=30, doubt=6, relents=60): 0.06}  # always takes the middle
_GUESSES = 200
_CAREFUL = 0.6
"""How often an author is thought to arrange as well as we would, rather than anyhow."""


class Guess(NamedTuple):
    """The face-down pairs of the folder in play, as they might be."""

    hidden: tuple[Pair, ...]
    weight: float


def _plain_outlook(view: View) -> Outlook:
    """Earlier pairs are judged against empty collections, since those of the time are not kept."""
    board = Board((Agent(),) * len(view.board.agents), 2, 0, view.board.bonus)
    return Outlook(board, view.components)


def habits_of(view: View, seat: Seat) -> dict[Habit, float]:
    """How likely each habit is, given what a seat has kept and discarded so far."""
    plain, weights = _plain_outlook(view), USUAL_HABITS | _RARE_HABITS
    for folder in view.board.folders:
        if folder.receiver == seat and folder.kept is not None:
            for depth in range(min(folder.kept, MIDDLE) + 1):
                gain = plain.gain(seat, folder.shown[depth])
                for habit in weights:
                    keeps = 0.03 + 0.94 * habit.keeps(gain, depth)
                    weights[habit] *= keeps if depth == folder.kept else 1 - keeps
    total = sum(weights.values())
    return {habit: weight / total for habit, weight in weights.items()}


def leanings(view: View, author: Seat) -> list[float]:
    """How much better than average an author's earlier pairs were at each depth, cautiously."""
    plain = _plain_outlook(view)
    folders = [folder for folder in view.board.folders[:-1] if folder.author == author]
    leans = []
    for depth in (TOP, MIDDLE, BOTTOM):
        gains = [plain.gain(author, f.shown[depth]) for f in folders if depth < len(f.shown)]
        leans.append(sum(gain - AVERAGE_PAIR for gain in gains) / (len(gains) + 3))
    return leans


def unseen(view: View) -> list[Card]:
    """The cards that could be face down in another agent's folder."""
    held = Counter(card for agent in view.board.agents for card in agent.collection)
    shown = Counter(card for f in view.board.opened() for pair in f.shown for card in pair)
    # A card that was shown may by now be held, and may have been dealt to us: count it once.
    seen = held | shown | Counter(view.hand)
    pool = []
    for line in view.components.deck:
        card = Card(line.kind, line.rubies)
        pool += [card] * (line.count - seen[card])
    return pool


def guesses(view: View, outlook: Outlook, rng: Random, budget: Budget = USUAL) -> list[Guess]:
    """Deal the author possible hands, and weigh each folder that fits what has been shown."""
    folder = view.board.folders[-1]
    plot = Plot(outlook, folder.author)
    top_lean, middle_lean, bottom_lean = (lean / 10 for lean in leanings(view, folder.author))
    pool, shown = unseen(view), [card for pair in folder.shown for card in pair]
    found = []
    for _ in range(budget.of(_GUESSES)):
        hand = tuple(sorted(shown + rng.sample(pool, HAND - len(shown))))
        worths, gains = plot.worths(hand), plot.gains(folder.receiver, hand)
        most = max(worths.values())
        care = {seal: exp((worth - most) * outlook.rivals) for seal, worth in worths.items()}
        careful, careless = _CAREFUL / sum(care.values()), (1 - _CAREFUL) / len(care)
        fitting, total = [], 0.0
        for seal in worths:
            top, middle, bottom = places = layers(seal)
            lean = top_lean * gains[top] + middle_lean * gains[middle] + bottom_lean * gains[bottom]
            weight = (careful * care[seal] + careless) * exp(lean)
            total += weight
            if pair_at(hand, top) == folder.shown[TOP]:
                pairs = tuple(pair_at(hand, at) for at in places)
                if pairs[: len(folder.shown)] == folder.shown:
                    fitting.append((pairs[len(folder.shown) :], weight))
        found += [Guess(hidden, weight / total) for hidden, weight in fitting]
    total = sum(guess.weight for guess in found)
    return [Guess(guess.hidden, guess.weight / total) for guess in found]
