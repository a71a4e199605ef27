"""Why a flight is a good one, in a line."""

from cogs.honigtoepfchen.words import awaited, bee_name, place_name, pots_of
from cogs.kit.text import counted
from rules.honigtoepfchen.components import BEES, Bee
from rules.honigtoepfchen.model import NUMBERS, RING, Meadow


def hint(meadow: Meadow, bee: Bee, roll: int) -> str:
    place = meadow.landing(bee, roll)
    return f"Fly {bee_name(bee)} to {place_name(place)}: {_reason(meadow, bee, roll)}."


def _reason(meadow: Meadow, bee: Bee, roll: int) -> str:
    place, after = meadow.landing(bee, roll), meadow.after(bee, roll)
    if (flower := meadow.wanting(place)) and meadow.fills(bee, roll):
        return f"it fills {pots_of(flower)}{'' if after.flowers_left else ' and wins the game'}"
    if partner := awaited(meadow, bee, place):
        return f"it can wait there for {partner}"
    for number in NUMBERS:
        if after.fills(bee, number):
            return f"from there, a {number} fills flower {after.landing(bee, number)}"
    for other in BEES:
        perch = meadow.place_of(other)
        if other != bee and (partner := awaited(meadow, other, perch)):
            return f"{other} can then keep waiting for {partner} on flower {perch}"
    for other in BEES:
        if other != bee and (steps := _steps_to_a_pot(meadow, other)) and steps < roll:
            return f"{other} would overshoot flower {meadow.landing(other, steps)}"
    if steps := _steps_to_a_pot(after, bee):
        return f"its next pot is then {counted(steps, 'step')} away"
    return "it has no pot of its own ahead, so it can use up this roll"


def _steps_to_a_pot(meadow: Meadow, bee: Bee) -> int | None:
    for steps in range(1, RING):
        flower = meadow.wanting(meadow.landing(bee, steps))
        if flower and bee in flower.pots:
            return steps
    return None
