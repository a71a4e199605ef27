"""What a computer expects cards to be worth by the end of the game."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import exp, sqrt

from rules.contract import Seat
from rules.honeypot import scoring
from rules.honeypot.components import BAD_INTEL, GOOD_INTEL, LETTERS, ROUNDS, Card, Components, Kind
from rules.honeypot.model import Agent, Board, Phase, Swipes
from rules.tuples import replaced

# How much more often than by chance a player comes by a card that helps, or one that harms.
_SOUGHT, _SHUNNED = 1.15, 0.6
_CARDS_A_TURN = 2.7  # swipes included
# What a token gains over its two points for each folder yet to be offered, and at most.
_TOKEN_PREMIUM, _MOST_PREMIUM = 0.35, 2.0


def logistic(x: float) -> float:
    return 1 / (1 + exp(-max(x, -50)))


class _Sets:
    """What each set can expect to score, with a number of cards still to come from one deck."""

    def __init__(self, components: Components) -> None:
        cards = components.cards()
        counts = Counter(card.kind for card in cards)
        self.share = {kind: counts[kind] / len(cards) for kind in Kind}
        self._good = self._forecast(scoring.good_intel, GOOD_INTEL)
        self._bad = self._forecast(scoring.bad_intel, BAD_INTEL)
        self._codebooks = self._forecast(scoring.codebooks, [Kind.CODEBOOK])
        self._berries = self._forecast(scoring.berries, [Kind.BERRY])
        self._honeydippers = self._forecast(scoring.honeydippers, [Kind.HONEYDIPPER])
        self._letter = sum(self.share[kind] for kind in LETTERS) / len(LETTERS)
        self.expected = lru_cache(maxsize=4096)(self._expected)
        self._disguises = cache(self._expected_disguises)

    def _expected(self, collection: tuple[Card, ...], to_come: int) -> float:
        count = [card.kind for card in collection].count
        letters = sum(map(bool, map(count, LETTERS)))
        return (
            self._good(tuple(map(count, GOOD_INTEL)), to_come)
            + self._bad(tuple(map(count, BAD_INTEL)), to_come)
            + self._disguises(letters, count(Kind.WILD), to_come)
            + self._codebooks((count(Kind.CODEBOOK),), to_come)
            + self._berries((count(Kind.BERRY),), to_come)
            + self._honeydippers((count(Kind.HONEYDIPPER),), to_come)
            + scoring.HONEYCOMB * count(Kind.HONEYCOMB)
        )

    def _forecast(
        self, points: Callable[..., int], kinds: Sequence[Kind]
    ) -> Callable[[tuple[int, ...], int], float]:
        @cache
        def expected(counts: tuple[int, ...], to_come: int) -> float:
            if not to_come:
                return points(*counts)
            total = now = expected(counts, to_come - 1)
            for index, kind in enumerate(kinds):
                more = replaced(counts, index, counts[index] + 1)
                change = expected(more, to_come - 1) - now
                total += self.share[kind] * change * (_SOUGHT if change > 0 else _SHUNNED)
            return total

        return expected

    def _expected_disguises(self, letters: int, wilds: int, to_come: int) -> float:
        if not to_come or letters + wilds >= len(LETTERS):
            return scoring.disguises(letters, wilds)
        now = self._disguises(letters, wilds, to_come - 1)
        letter = self._disguises(letters + 1, wilds, to_come - 1) - now
        wild = self._disguises(letters, wilds + 1, to_come - 1) - now
        missing = self._letter * (len(LETTERS) - letters)
        return now + _SOUGHT * (missing * letter + self.share[Kind.WILD] * wild)


_sets_of = lru_cache(maxsize=4)(_Sets)


class Outlook:
    """Weighs changes to one position, in points of lead over the average rival."""

    def __init__(self, board: Board, components: Components) -> None:
        self.board = board
        self.rivals = len(board.agents) - 1
        self._sets = _sets_of(components)
        self._rounds_left = ROUNDS - board.round
        turns_left = len(board.agents) - max(1, len(board.opened()))
        if board.phase is Phase.ARRANGE:
            turns_left //= 2
        folders_left = turns_left + self._rounds_left * len(board.agents)
        rival_turns = folders_left * self.rivals / len(board.agents)
        offers = rival_turns / self.rivals if board.swipes is Swipes.NEXT else rival_turns
        self._premium = min(_MOST_PREMIUM, _TOKEN_PREMIUM * offers)
        self._to_come = max(round(_CARDS_A_TURN * self._rounds_left), offers > 0)
        bees_stay = (1 - _SHUNNED * self._sets.share[Kind.BEES]) ** (_CARDS_A_TURN * rival_turns)
        # While much is still to be played, the Bees may also come back to whoever is rid of them.
        self._sting: float = scoring.BEES * bees_stay * (0.5 + 0.5 * bees_stay**0.25)
        self._someone_stung = any(agent.stung for agent in board.agents)
        self._ruby_doubt = 0.15 + 0.55 * sqrt(folders_left / len(board.agents))
        self._rubies = [scoring.rubies(agent.collection) for agent in board.agents]
        self._ruby_lead = cache(self._lead_in_rubies)
        self._leads = cache(lambda seat: self._lead(seat, board.agents))
        self._gains: dict[tuple[Seat, tuple[Card, ...]], float] = {}

    def gain(self, seat: Seat, cards: tuple[Card, ...]) -> float:
        """What a seat gains by keeping these cards."""
        if (seat, cards) not in self._gains:
            agents = scoring.taking(self.board.agents, seat, cards)
            self._gains[seat, cards] = self.after_shreds(seat, agents, scoring.shredders(cards))
        return self._gains[seat, cards]

    def after_shreds(self, seat: Seat, agents: tuple[Agent, ...], count: int) -> float:
        """What a seat gains if the agents change to these, and it then shreds as well as it can."""
        endings = scoring.after_shredding(agents, seat, count)
        return max([self._lead(seat, ending) for ending in endings]) - self._leads(seat)

    def token_cost(self, seat: Seat) -> float:
        tokens = self.board.agents[seat].tokens
        return self._tokens(tokens) - self._tokens(max(0, tokens - 1))

    def _lead(self, seat: Seat, agents: tuple[Agent, ...]) -> float:
        """A seat's lead, leaving out whatever no move of its own can change."""
        agent = agents[seat]
        lead = self._sets.expected(agent.collection, self._to_come) + self._tokens(agent.tokens)
        lead += self._ruby_lead(seat, scoring.rubies(agent.collection))
        if agent.stung:
            return lead + self._sting
        return lead - self._sting / self.rivals if self._someone_stung else lead

    def _tokens(self, count: int) -> float:
        """Each further token is less likely to find a folder that is worth swiping."""
        return scoring.TOKEN * count + self._premium * (1 - 0.7**count) / (1 - 0.7)

    def _lead_in_rubies(self, seat: Seat, count: int) -> float:
        # places[n] is the chance that n rivals end with more rubies.
        places = [1.0]
        for other, theirs in enumerate(self._rubies):
            if other != seat:
                beaten = logistic((theirs - count) / self._ruby_doubt)
                shifted = zip([*places, 0.0], [0.0, *places], strict=True)
                places = [stays * (1 - beaten) + drops * beaten for stays, drops in shifted]
        points = sum(p * prize for p, prize in zip(places, scoring.RUBY_PLACES, strict=False))
        placed = 1.0 if count else 1 - 0.5**self._rounds_left
        # Climbing a place pushes a rival down; placing at all takes nothing from anyone.
        return points * (placed + 1 / self.rivals)
