"""The board's picture in words, for those who cannot see it."""

from collections import Counter

from cogs.honk.words import called, haul
from cogs.kit.text import counted, listed, shorten
from render.kit.palette import SEATS
from rules.honk.model import View
from rules.honk.scoring import final_score

_ALT_LIMIT = 1024


def describe(view: View) -> str:
    if view.turn is None:
        outcome = final_score(view.players, view.won_values)
        scores = (f"{SEATS[seat].name} {score}" for seat, score in enumerate(outcome.scores))
        winners = listed(SEATS[seat].name for seat in outcome.winners)
        return f"Final scores: {listed(scores)}. Won by {winners}."

    species = view.components.species
    free = (f"{called(view, goose)} {' '.join(view.cost(goose))}" for goose in view.gaggle.free)
    lines = [
        f"{counted(view.geese_left, 'goose', 'geese')} over "
        f"{counted(len(view.gaggle.eggs), 'golden egg')}. {SEATS[view.turn].name} to play.",
        f"Free: {'; '.join(free)}.",
    ]
    for look, player in zip(SEATS, view.players, strict=False):
        hand = ", ".join(f"{count} {food}" for food, count in Counter(player.hand).items())
        geese = ", ".join(f"{n} {species[k].mark}" for k, n in enumerate(player.collection) if n)
        eggs = haul(player.eggs, player.golden_eggs)
        lines.append(f"{look.name}: {hand or 'no food'}; {geese or 'no geese'}; {eggs}.")
    return shorten(" ".join(lines), _ALT_LIMIT)
