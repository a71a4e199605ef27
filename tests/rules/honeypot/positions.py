"""Positions written in shorthand: "good1* berry" is two cards, the first with a ruby."""

from msgspec.structs import replace

from rules.honeypot import GAME
from rules.honeypot.arranging import seal_of
from rules.honeypot.components import Card, Kind
from rules.honeypot.model import Agent, Options

PLAIN = "honeycomb honeycomb codebook codebook berry berry"


def cards(text):
    return tuple(Card(Kind(word.rstrip("*")), word.count("*")) for word in text.split())


def agent(text="", tokens=0, stung=False):
    return Agent(tuple(sorted(cards(text))), tokens, stung)


def dealt(agents, folders=(), **board):
    """Nobody has sealed, seat 0 plays first, and each hand holds the cards of one of `folders`.

    Anyone may swipe, unless `swipes` says otherwise.
    """
    state = GAME.setup(len(agents), Options(), "test").state
    texts = [*folders, *[PLAIN] * (len(agents) - len(folders))]
    fields = {"first": 0, "bonus": Card(Kind.HONEYCOMB, bonus=True), **board}
    return replace(
        state,
        board=replace(state.board, agents=tuple(agents), **fields),
        hands=tuple(tuple(sorted(cards(text))) for text in texts),
    )


def seal(text):
    """The move that puts these six cards into a folder in this order."""
    hand = tuple(sorted(cards(text)))
    a, b, c, d = (hand.index(card) for card in cards(text)[:4])
    return seal_of(hand, (a, b), (c, d))


def passed(agents, received=PLAIN, **board):
    """Seat 0 has just opened the folder `received`. All the other folders are plain."""
    author = dealt(agents, **board).board.after(0, -1)
    folders = [received if seat == author else PLAIN for seat in range(len(agents))]
    state = dealt(agents, folders, **board)
    return after(state, *((seat, seal(text)) for seat, text in enumerate(folders))).state


def after(state, *moves):
    """What the last of some (seat, move) pairs led to."""
    for seat, move in moves:
        played = GAME.play(state, seat, move)
        state = played.state
    return played
