from collections import Counter

from msgspec.structs import replace

from rules.honeypot import GAME
from rules.honeypot.arranging import seal_of
from rules.honeypot.model import Dig, Keep, Options, Pass, Phase, Swipe, Swipes
from tests.rules.conformance import Conformance
from tests.rules.honeypot.positions import agent, passed


def still_in_folder(state, author):
    """The cards of a hand that have been neither kept nor discarded."""
    board, hand = state.board, Counter(state.hands[author])
    folder = next((folder for folder in board.opened() if folder.author == author), None)
    if folder is None:
        return hand
    if board.phase is Phase.OVER or folder is not board.folders[-1]:
        return Counter()
    gone = folder.shown[:-1] if board.phase is Phase.CHOOSE else folder.shown
    return hand - Counter(card for pair in gone for card in pair)


def with_other_secrets(state, seat, rng):
    board = state.board
    shown = {f.author: [card for pair in f.shown for card in pair] for f in board.opened()}
    others = [author for author in range(len(board.agents)) if author != seat]
    pile = list(state.deck)
    for author in others:
        pile += (Counter(state.hands[author]) - Counter(shown.get(author, ()))).elements()
    rng.shuffle(pile)
    hands, seals = list(state.hands), list(state.seals)
    for author in others:
        seen = shown.get(author, [])
        folder = seen + [pile.pop() for _ in range(6 - len(seen))]
        hands[author] = hand = tuple(sorted(folder))
        a, b, c, d = (hand.index(card) for card in folder[:4])
        seals[author] = seals[author] and seal_of(hand, (a, b), (c, d))
    answers = tuple(
        answer if asked == seat or answer is None else rng.choice([Swipe(), Pass()])
        for asked, answer in zip(board.asked, state.answers, strict=True)
    )
    return replace(
        state,
        seed=str(rng.random()),
        bonuses=tuple(rng.sample(state.components.bonus_cards(), len(state.bonuses))),
        deck=tuple(pile),
        discards=tuple(rng.sample(state.discards, len(state.discards))),
        hands=tuple(hands),
        seals=tuple(seals),
        answers=answers,
    )


class TestHoneypot(Conformance):
    game = GAME
    options = (Options(Swipes.NEXT), Options(Swipes.ANYONE))
    longest_game = 400

    def pieces(self, state):
        agents = state.board.agents
        assert sum(agent.stung for agent in agents) <= 1
        assert all(agent.tokens >= 0 for agent in agents)
        count = Counter(state.deck + state.discards)
        for seat, owner in enumerate(agents):
            count.update(card for card in owner.collection if not card.bonus)
            count += still_in_folder(state, seat)
        return count

    def with_other_secrets(self, state, seat, rng):
        return with_other_secrets(state, seat, rng)

    def blunder(self):
        """In the last round, the Bees and a Bad Intel 3 cost 10 points."""
        state = passed([agent(), agent()], "bees bad3 berry berry codebook codebook", round=5)
        return state, (Keep(),), (Dig(),)
