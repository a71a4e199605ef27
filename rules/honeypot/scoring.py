"""What collections are worth, and what taking or shredding a card does to them."""

from bisect import insort
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter, sub
from typing import NamedTuple

from msgspec.structs import replace

from rules.contract import Outcome, Seat
from rules.honeypot.components import ACTIONS, BAD_INTEL, GOOD_INTEL, LETTERS, Card, Kind
from rules.honeypot.model import Agent, Shred, View
from rules.tuples import replaced

INTEL_SET = 3
CODEBOOK_PAIR = 7
BERRIES = (0, 2, 5, 9, 14)
DISGUISE_SET = (0, 1, 4, 8, 12, 18)
HONEYDIPPERS = (0, 6, 3)
HONEYCOMB = 3
TOKEN = 2
BEES = -7
RUBY_PLACES = (6, 4, 2)

_NONE_HELD = dict.fromkeys(Kind, 0)
_GOOD, _BAD, _LETTERS = itemgetter(*GOOD_INTEL), itemgetter(*BAD_INTEL), itemgetter(*LETTERS)


class Score(NamedTuple):
    """Points by category. Their sum is the total."""

    good_intel: int
    bad_intel: int
    disguises: int
    codebooks: int
    berries: int
    honeydippers: int
    honeycombs: int
    rubies: int
    tokens: int
    bees: int


def good_intel(ones: int, twos: int, threes: int) -> int:
    return ones + 2 * twos + 3 * threes + INTEL_SET * min(ones, twos, threes)


def bad_intel(ones: int, twos: int, threes: int) -> int:
    sets = min(ones, twos, threes)
    return -((ones - sets) + 2 * (twos - sets) + 3 * (threes - sets))


def disguises(letters: int, wilds: int) -> int:
    return DISGUISE_SET[min(letters + wilds, len(LETTERS))]


def codebooks(count: int) -> int:
    return count // 2 * CODEBOOK_PAIR


def berries(count: int) -> int:
    return BERRIES[count % len(BERRIES)]


def honeydippers(count: int) -> int:
    return HONEYDIPPERS[count % len(HONEYDIPPERS)]


@lru_cache(maxsize=1024)
def _sets(collection: tuple[Card, ...]) -> tuple[int, int, int, int, int, int, int]:
    held = _NONE_HELD.copy()
    for card in collection:
        held[card.kind] += 1
    return (
        good_intel(*_GOOD(held)),
        bad_intel(*_BAD(held)),
        disguises(len(LETTERS) - _LETTERS(held).count(0), held[Kind.WILD]),
        codebooks(held[Kind.CODEBOOK]),
        berries(held[Kind.BERRY]),
        honeydippers(held[Kind.HONEYDIPPER]),
        HONEYCOMB * held[Kind.HONEYCOMB],
    )


@lru_cache(maxsize=1024)
def rubies(collection: tuple[Card, ...]) -> int:
    """The rubies that count: a full set of Bad Intel takes its own away with it."""
    count = sum([card.rubies for card in collection])
    if not {card.kind for card in collection}.issuperset(BAD_INTEL):
        return count
    bad = [[card.rubies for card in collection if card.kind is kind] for kind in BAD_INTEL]
    return count - sum(map(sum, zip(*bad, strict=False)))


def ruby_points(counts: Sequence[int]) -> list[int]:
    return list(map(_ruby_prizes(*sorted(counts, reverse=True)).__getitem__, counts))


@lru_cache(maxsize=4096)
def _ruby_prizes(*ranked: int) -> dict[int, int]:
    """The points for each of these counts of rubies, which come highest first."""
    prizes = {}
    for count in ranked:
        place, tied = ranked.index(count), ranked.count(count)
        prizes[count] = sum(RUBY_PLACES[place : place + tied]) // tied if count else 0
    return prizes


def ruby_shifts(
    before: Sequence[Agent], after: Sequence[Agent], seat: Seat
) -> tuple[tuple[Seat, int], ...]:
    """What a change to one seat's cards does to the others' points for rubies."""
    count = rubies(after[seat].collection)
    if count == rubies(before[seat].collection):
        return ()
    counts = [rubies(agent.collection) for agent in before]
    earlier = ruby_points(counts)
    counts[seat] = count
    shifts = map(sub, ruby_points(counts), earlier)
    return tuple([(other, shift) for other, shift in enumerate(shifts) if shift and other != seat])


def scores(agents: Sequence[Agent]) -> list[Score]:
    """Everyone's score if the game ended now."""
    return list(map(_score, agents, _for_rubies(agents)))


def _for_rubies(agents: Sequence[Agent]) -> list[int]:
    return ruby_points([rubies(agent.collection) for agent in agents])


def _score(agent: Agent, for_rubies: int) -> Score:
    return Score(*_sets(agent.collection), for_rubies, TOKEN * agent.tokens, BEES * agent.stung)


def totals(agents: Sequence[Agent]) -> list[int]:
    return [sum(score) for score in scores(agents)]


def trailing(agents: Sequence[Agent], seats: Sequence[Seat]) -> list[Seat]:
    """Those of these seats that have the lowest total among them."""
    for_rubies = _for_rubies(agents)
    points = [sum(_score(agents[seat], for_rubies[seat])) for seat in seats]
    lowest = min(points)
    return [seat for seat, total in zip(seats, points, strict=True) if total == lowest]


def ranking(view: View) -> Outcome:
    """The result if the game ended now: by points, then rubies."""
    agents = view.board.agents
    return Outcome.ranked(totals(agents), [rubies(agent.collection) for agent in agents])


def taking(agents: tuple[Agent, ...], seat: Seat, cards: Iterable[Card]) -> tuple[Agent, ...]:
    """The agents once a seat has kept these cards. Shredders are left to the caller."""
    agent = agents[seat]
    collection, tokens, stung = list(agent.collection), agent.tokens, agent.stung
    for card in cards:
        if card.kind not in ACTIONS:
            insort(collection, card)
        elif card.kind is Kind.SPARE_KEY:
            tokens += 1
        elif card.kind is Kind.BEES:
            agents = tuple([replace(a, stung=False) if a.stung else a for a in agents])
            stung = True
    return replaced(agents, seat, Agent(tuple(collection), tokens, stung))


def shreds(agent: Agent) -> dict[Shred, Card]:
    """Each different thing that an agent could shred, and the card that would go."""
    choices: dict[Shred, Card] = {}
    for card in agent.collection:
        choices.setdefault(Shred(card.kind, card.rubies), card)
    return choices


def shredding(agents: tuple[Agent, ...], seat: Seat, card: Card) -> tuple[Agent, ...]:
    agent = agents[seat]
    place = agent.collection.index(card)
    rest = agent.collection[:place] + agent.collection[place + 1 :]
    return replaced(agents, seat, replace(agent, collection=rest))


def shredders(cards: Iterable[Card]) -> int:
    return [card.kind for card in cards].count(Kind.SHREDDER)


def after_shredding(agents: tuple[Agent, ...], seat: Seat, count: int) -> list[tuple[Agent, ...]]:
    """Every way in which a seat could shred `count` cards, or as many as it has."""
    if not count or not agents[seat].collection:
        return [agents]
    return [
        ending
        for card in shreds(agents[seat]).values()
        for ending in after_shredding(shredding(agents, seat, card), seat, count - 1)
    ]


def best_shredding(agents: tuple[Agent, ...], seat: Seat, count: int) -> tuple[Agent, ...]:
    """The agents once a seat has shredded the cards that leave it most points, then most rubies."""
    return max(
        after_shredding(agents, seat, count),
        key=lambda ending: (totals(ending)[seat], rubies(ending[seat].collection)),
    )


def changes(agents: tuple[Agent, ...], seat: Seat, cards: Sequence[Card]) -> Score:
    """What keeping these cards does to a seat's score now, with any Shredder put to best use."""
    endings = after_shredding(taking(agents, seat, cards), seat, shredders(cards))
    after = max((scores(ending)[seat] for ending in endings), key=sum)
    return Score(*map(sub, after, scores(agents)[seat]))


def swipe_changes(agents: tuple[Agent, ...], seat: Seat, cards: Sequence[Card]) -> Score:
    """As `changes`, net of the token that a swipe costs."""
    gross = changes(agents, seat, cards)
    return gross._replace(tokens=gross.tokens - TOKEN)


def swing(agents: tuple[Agent, ...], seat: Seat, cards: Sequence[Card]) -> int:
    return sum(changes(agents, seat, cards))


def shred_changes(agents: tuple[Agent, ...], seat: Seat, card: Card) -> Score:
    """What shredding this card does to a seat's score now."""
    return Score(*map(sub, scores(shredding(agents, seat, card))[seat], scores(agents)[seat]))


def shred_swings(agents: tuple[Agent, ...], seat: Seat) -> dict[Card, int]:
    """What shredding each different card does to a seat's score now, the best first."""
    cards = shreds(agents[seat]).values()
    swings = {card: sum(shred_changes(agents, seat, card)) for card in cards}
    return dict(sorted(swings.items(), key=lambda item: -item[1]))
