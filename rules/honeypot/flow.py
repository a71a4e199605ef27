"""The course of a round: all that follows from a move, up to the next decision."""

from typing import Literal

from msgspec.structs import replace

from rules.chance import Chance
from rules.contract import Played, Seat
from rules.honeypot import scoring
from rules.honeypot.arranging import layers, pair_at
from rules.honeypot.components import ACTIONS, BAD_INTEL, HAND, ROUNDS, Card, Kind
from rules.honeypot.model import (
    ARRANGE,
    BOTTOM,
    CHOOSE,
    OFFER,
    OVER,
    SHRED,
    TOP,
    Agent,
    Answer,
    Board,
    BonusWon,
    Dug,
    Folder,
    GameEvent,
    Haul,
    Kept,
    NobodySwiped,
    NothingToShred,
    Opened,
    Pair,
    Passed,
    Reshuffled,
    RoundBegan,
    RubiesShifted,
    Seal,
    Shredded,
    State,
    Stung,
    Swipe,
    Swiped,
    Swipes,
)
from rules.tuples import replaced

_PLAIN = frozenset(Card(kind) for kind in Kind if kind not in BAD_INTEL)
"""Cards that cannot change a count of rubies. Half of all moves then need no recount."""


def bonus_leader(board: Board) -> tuple[Seat, Literal["depth", "score", "order"]] | None:
    """Who would get the bonus card if the round ended now, and what decides it."""
    depths = {folder.receiver: folder.kept for folder in board.opened() if folder.kept is not None}
    if not depths:
        return None
    deepest = max(depths.values())
    tied = [seat for seat, depth in depths.items() if depth == deepest]
    if len(tied) == 1:
        return tied[0], "depth"
    tied = scoring.trailing(board.agents, tied)
    return tied[-1], "score" if len(tied) == 1 else "order"


class Flow:
    """Carries out one move that is known to be legal. The state that it is given is untouched."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._board = state.board
        self._discards = state.discards
        self._events: list[GameEvent] = []
        self._hauls: tuple[Haul, ...] = ()
        self._reveals = False

    def played(self) -> Played[State, GameEvent]:
        board = replace(self._board, hauls=self._hauls) if self._hauls else self._board
        state = replace(self._state, board=board, discards=self._discards)
        return Played(state, tuple(self._events), self._reveals)

    def deal(self) -> None:
        state, board = self._state, self._board
        seats = len(board.agents)
        deck, dealt = state.deck, seats * HAND
        if len(deck) < dealt:
            # The discards are sorted, so that no deal depends on how a folder was arranged.
            chance = Chance(state.seed, "discards", board.round)
            deck += tuple(chance.shuffled(sorted(self._discards)))
            self._discards = ()
            self._events.append(Reshuffled())
        hands = tuple([tuple(sorted(deck[top : top + HAND])) for top in range(0, dealt, HAND)])
        self._state = replace(state, deck=deck[dealt:], hands=hands, seals=(None,) * seats)
        self._events.append(RoundBegan(board.round, board.first, board.clockwise, board.bonus))
        self._reveals = True

    def seal(self, seat: Seat, seal: Seal) -> None:
        seals = replaced(self._state.seals, seat, seal)
        self._state = replace(self._state, seals=seals)
        if all(seals):
            self._open_folder(self._board.first)

    def dig(self) -> None:
        folder = self._board.folders[-1]
        self._tell_opening(folder)
        self._events.append(Dug(folder.holder, folder.shown[-1]))
        self._discards += folder.shown[-1]
        self._reveal(self._board.folders[:-1], folder)

    def keep(self) -> None:
        board, folder = self._board, self._board.folders[-1]
        seat, pair, depth = folder.holder, folder.shown[-1], folder.depth
        if folder.kept is None:
            folder = replace(folder, kept=depth)
        self._tell_opening(folder)
        self._events.append(Kept(seat, pair, depth))
        agents = scoring.taking(board.agents, seat, pair)
        if agents[seat].stung and not board.agents[seat].stung:
            freed = next((s for s, agent in enumerate(board.agents) if agent.stung), None)
            self._events.append(Stung(seat, freed))
        self._tell_rubies(seat, agents, *pair)
        self._board = replace(board, agents=agents, folders=(*board.folders[:-1], folder))
        self._hauls += (Haul(seat, pair),)
        if actions := tuple([card for card in pair if card.kind in ACTIONS]):
            self._discards += actions
            self._run_shredders(scoring.shredders(actions))
        else:
            self._offer_the_rest()

    def shred(self, card: Card) -> None:
        board = self._board
        seat = board.folders[-1].holder
        agents = scoring.shredding(board.agents, seat, card)
        self._events.append(Shredded(seat, card))
        self._tell_rubies(seat, agents, card)
        self._board = replace(board, agents=agents, shreds=0)
        if not card.bonus:
            self._discards += (card,)
        self._run_shredders(board.shreds - 1)

    def answer(self, seat: Seat, answer: Answer) -> None:
        board = self._board
        answers = replaced(self._state.answers, board.asked.index(seat), answer)
        if not all(answers):
            self._state = replace(self._state, answers=answers)
            return
        self._state = replace(self._state, answers=())
        self._board = replace(board, asked=())
        self._reveals = True
        if (swipe := Swipe()) in answers:
            self._swipe(board.asked[answers.index(swipe)])
        else:
            self._events.append(Passed(seat) if board.swipes is Swipes.NEXT else NobodySwiped())
            self._close_folder()

    def _open_folder(self, receiver: Seat) -> None:
        self._reveal(self._board.folders, Folder(self._board.after(receiver, -1), receiver))

    def _tell_opening(self, folder: Folder) -> None:
        if folder.depth == TOP:
            self._events.append(Opened(folder.receiver, folder.author))

    def _tell_rubies(self, seat: Seat, agents: tuple[Agent, ...], *cards: Card) -> None:
        """Tell what a seat's change of cards does to the others. `agents` is not stored yet."""
        if _PLAIN.issuperset(cards):
            return
        if changes := scoring.ruby_shifts(self._board.agents, agents, seat):
            self._events.append(RubiesShifted(changes))

    def _reveal(self, earlier: tuple[Folder, ...], folder: Folder) -> None:
        """Show the next pair of the folder in play, which follows the earlier ones."""
        depth = len(folder.shown)
        folder = replace(folder, shown=(*folder.shown, self._pair(folder, depth)))
        self._board = replace(self._board, phase=CHOOSE, folders=(*earlier, folder))
        self._reveals = True
        if depth == BOTTOM:
            self.keep()

    def _pair(self, folder: Folder, depth: int) -> Pair:
        hand, seal = self._state.hands[folder.author], self._state.seals[folder.author]
        assert seal is not None
        return pair_at(hand, layers(seal)[depth])

    def _run_shredders(self, count: int) -> None:
        seat = self._board.folders[-1].holder
        agent = self._board.agents[seat]
        if not count or not agent.collection:
            if count:
                self._events.append(NothingToShred(seat))
            self._offer_the_rest()
            return
        self._board = replace(self._board, phase=SHRED, shreds=count)
        if len(scoring.shreds(agent)) == 1 or len(agent.collection) <= count:
            self.shred(agent.collection[0])

    def _offer_the_rest(self) -> None:
        board, folder = self._board, self._board.folders[-1]
        on_offer = folder.swiper is None and folder.depth < BOTTOM
        if on_offer and (asked := board.swipers(folder.receiver)):
            self._board = replace(board, phase=OFFER, asked=asked)
            self._state = replace(self._state, answers=(None,) * len(asked))
        else:
            self._close_folder()

    def _swipe(self, seat: Seat) -> None:
        board, folder = self._board, self._board.folders[-1]
        poorer = replace(board.agents[seat], tokens=board.agents[seat].tokens - 1)
        self._board = replace(board, agents=replaced(board.agents, seat, poorer))
        self._events.append(Swiped(seat, folder.receiver))
        self._reveal(board.folders[:-1], replace(folder, swiper=seat))

    def _close_folder(self) -> None:
        board, folder = self._board, self._board.folders[-1]
        for depth in range(len(folder.shown), BOTTOM + 1):
            self._discards += self._pair(folder, depth)
        following = board.after(folder.receiver)
        if following == board.first:
            self._end_round()
        else:
            self._open_folder(following)

    def _end_round(self) -> None:
        state, board = self._state, self._board
        leader = bonus_leader(board)
        assert leader is not None
        seat, by = leader
        self._events.append(BonusWon(seat, board.bonus, by))
        self._hauls += (Haul(seat, (board.bonus,)),)
        agents = scoring.taking(board.agents, seat, [board.bonus])
        self._tell_rubies(seat, agents, board.bonus)
        board = replace(board, agents=agents)
        if board.round == ROUNDS:
            self._board = replace(board, phase=OVER)
            return
        self._board = replace(
            board,
            round=board.round + 1,
            first=(board.first + 1) % len(board.agents),
            bonus=state.bonuses[0],
            phase=ARRANGE,
        )
        self._state = replace(state, bonuses=state.bonuses[1:])
        self.deal()
