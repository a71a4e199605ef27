"""Who may do what in Honeypot, and who may know what."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from rules.chance import Chance
from rules.contract import Game, IllegalMove, Offer, Outcome, Played, Seat
from rules.honeypot import computer, scoring
from rules.honeypot.arranging import seals
from rules.honeypot.components import ROUNDS, SEAT_COUNTS, components
from rules.honeypot.critic import HoneypotCritic
from rules.honeypot.flow import Flow
from rules.honeypot.model import (
    ARRANGE,
    CHOOSE,
    OFFER,
    OVER,
    SHRED,
    Agent,
    Answer,
    Board,
    Dig,
    GameEvent,
    Keep,
    Move,
    Options,
    Pass,
    Seal,
    Shred,
    State,
    Swipe,
    Swipes,
    View,
)
from rules.phrase import Phrase

_KEEP_OR_DIG = Keep(), Dig()
_ANSWERS = Swipe(), Pass()
_NOT_NOW = {
    ARRANGE: Phrase("Not yet: the folders are still being arranged."),
    CHOOSE: Phrase("Not now: an open pair must first be kept or discarded."),
    SHRED: Phrase("Not now: a card must first be shredded."),
    OFFER: Phrase("Not now: the rest of a folder is on offer, to swipe or to pass."),
    OVER: Phrase("The game is over."),
}


class Honeypot(Game[State, View, Move, GameEvent, Options]):
    key = "honeypot"
    version = 1
    seat_counts = SEAT_COUNTS
    waits: ClassVar = {2: 18, 3: 32, 4: 42, 5: 53, 6: 66}

    state_type = State
    options_type = Options
    move_type = Move
    event_type = GameEvent
    critic = HoneypotCritic()

    think = staticmethod(computer.think)
    think_within = staticmethod(computer.think)
    greedy = staticmethod(computer.greedy)

    def setup(self, seats: int, options: Options, seed: str) -> Played[State, GameEvent]:
        box = components()
        bonus, *bonuses = Chance(seed, "bonuses").shuffled(box.bonus_cards())[:ROUNDS]
        first = Chance(seed, "first").below(seats)
        board = Board((Agent(),) * seats, 1, first, bonus, swipes=Swipes(options.swipes))
        deck = Chance(seed, "deck").shuffled(box.cards())
        flow = Flow(State(box, seed, board, tuple(bonuses), tuple(deck)))
        flow.deal()
        return flow.played()

    def to_act(self, state: State) -> tuple[Seat, ...]:
        board = state.board
        if board.phase is ARRANGE:
            return tuple([seat for seat, seal in enumerate(state.seals) if seal is None])
        if board.phase is OFFER:
            waiting = [seat for n, seat in enumerate(board.asked) if state.answers[n] is None]
            return tuple(sorted(waiting))
        return () if board.phase is OVER else (board.folders[-1].holder,)

    def starter(self, opening: State) -> Seat:
        return opening.board.first

    def turn_goes_on(self, view: View) -> bool:
        board = view.board
        if board.phase is CHOOSE:
            return len(board.folders[-1].shown) > 1
        return board.phase is SHRED

    def view(self, state: State, seat: Seat | None) -> View:
        board, sealed = state.board, tuple([seal is not None for seal in state.seals])
        if seat is None:
            return View(None, state.components, board, sealed)
        hand, seal = state.hands[seat], state.seals[seat]
        answer = state.answers[board.asked.index(seat)] if seat in board.asked else None
        return View(seat, state.components, board, sealed, hand, seal, answer)

    def legal_moves(self, view: View) -> Sequence[Move]:
        board = view.board
        if view.seat is None or board.phase is OVER:
            return ()
        if board.phase is ARRANGE:
            every = seals(view.hand)
            return every if view.seal is None else [seal for seal in every if seal != view.seal]
        if board.phase is OFFER:
            if view.seat not in board.asked:
                return ()
            return _ANSWERS if view.answer is None else [a for a in _ANSWERS if a != view.answer]
        if view.seat != board.folders[-1].holder:
            return ()
        if board.phase is SHRED:
            return list(scoring.shreds(board.agents[view.seat]))
        return _KEEP_OR_DIG

    def play(self, state: State, seat: Seat, move: Move) -> Played[State, GameEvent]:
        board, phase, flow = state.board, state.board.phase, Flow(state)
        if phase is ARRANGE and isinstance(move, Seal):
            _check_seal(state, seat, move)
            flow.seal(seat, move)
        elif phase is OFFER and isinstance(move, Answer):
            _check_answer(state, seat, move)
            flow.answer(seat, move)
        elif phase is CHOOSE and isinstance(move, Keep):
            _check_holder(board, seat)
            flow.keep()
        elif phase is CHOOSE and isinstance(move, Dig):
            _check_holder(board, seat)
            flow.dig()
        elif phase is SHRED and isinstance(move, Shred):
            _check_holder(board, seat)
            card = scoring.shreds(board.agents[seat]).get(move)
            if card is None:
                raise IllegalMove("That card is not in your collection.")
            flow.shred(card)
        elif phase is not OVER and isinstance(move, Seal):
            raise IllegalMove("Too late: this round's folders have been passed on.")
        else:
            raise IllegalMove(_NOT_NOW[phase])
        return flow.played()

    def progress(self, view: View) -> float:
        return max(0, len(view.board.folders) - 1) / (ROUNDS * len(view.board.agents))

    def outcome(self, state: State) -> Outcome | None:
        return scoring.ranking(self.view(state, None)) if state.board.phase is OVER else None

    def end_early(self, state: State) -> State:
        """A Shredder works as soon as it is kept, so one that waits for its card still gets one."""
        board, agents = state.board, state.board.agents
        if board.phase is SHRED:
            agents = scoring.best_shredding(agents, board.folders[-1].holder, board.shreds)
        board = replace(board, agents=agents, phase=OVER, shreds=0, asked=())
        return replace(state, board=board, answers=())

    def offer(self, view: View) -> Offer[Move] | None:
        if view.seat in view.board.asked and view.answer is None:
            return Offer(Pass(), view.board.round)
        return None


def _check_seal(state: State, seat: Seat, seal: Seal) -> None:
    if seal == state.seals[seat]:
        raise IllegalMove("Your folder is already sealed in just that order.")
    if seal not in seals(state.hands[seat]):
        raise IllegalMove("Those pairs do not fit your six cards. Please arrange them again.")


def _check_holder(board: Board, seat: Seat) -> None:
    if seat != board.folders[-1].holder:
        raise IllegalMove("It is not your turn: another agent holds the open folder.")


def _check_answer(state: State, seat: Seat, answer: Answer) -> None:
    board = state.board
    if board.swipes is Swipes.NEXT and seat not in board.asked:
        raise IllegalMove("Only the next player may swipe the rest of this folder.")
    if seat == board.folders[-1].receiver:
        raise IllegalMove("You have had your pair from this folder. The rest is for the others.")
    if seat not in board.asked:
        raise IllegalMove("You have no swiping token, so you need not answer.")
    if answer == state.answers[board.asked.index(seat)]:
        raise IllegalMove("You have already given that answer. The others have yet to give theirs.")
