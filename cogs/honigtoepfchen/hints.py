"""Why a flight is a good one, in a line."""

from cogs.honigtoepfchen.words import place_name
from cogs.kit.text import counted
from render.honigtoepfchen.labels import LOOKS
from rules.honigtoepfchen.components import BEES, Bee
from rules.honigtoepfchen.model import NUMBERS, RING, Meadow, Place


def hint(meadow: Meadow, bee: Bee, roll: int) -> str:
    goal = place_name(meadow.landing(bee, roll))
    return f"Fly the {LOOKS[bee].emoji} {bee} bee to {goal}: {_reason(meadow, bee, roll)}."


def _reason(meadow: Meadow, bee: Bee, roll: int) -> str:
    place, after = meadow.landing(bee, roll), meadow.after(bee, roll)
    if (flower := meadow.wanting(place)) and meadow.fills(bee, roll):
        pots = "the pot" if len(flower.pots) == 1 else "both pots"
        return f"it fills {pots}{'' if after.flowers_left else ' and wins the game'}"
    if partner := _awaited(meadow, bee, place):
        return f"it can wait there for {partner}"
    for number in NUMBERS:
        if after.fills(bee, number):
            return f"from there, a {number} fills flower {after.landing(bee, number)}"
    for other in BEES:
        perch = meadow.place_of(other)
        if other != bee and (partner := _awaited(meadow, other, perch)):
            return f"{other} can then keep waiting for {partner} on flower {perch}"
    for other in BEES:
        if other != bee and (steps := _steps_to_a_pot(meadow, other)) and steps < roll:
            return f"{other} would overshoot flower {meadow.landing(other, steps)}"
    if steps := _steps_to_a_pot(after, bee):
        return f"its next pot is then {counted(steps, 'step')} away"
    return "it has no pot of its own ahead, so it can use up this roll"


def _awaited(meadow: Meadow, bee: Bee, place: Place) -> str:
    """The partner that a bee would be waiting for on a flower, if it has a pot there."""
    flower = meadow.wanting(place)
    if flower is None or len(flower.pots) == 1 or not {bee, "wild"} & set(flower.pots):
        return ""
    return next((other for other in flower.bees if other != bee), "any bee")


def _steps_to_a_pot(meadow: Meadow, bee: Bee) -> int | None:
    for steps in range(1, RING):
        flower = meadow.wanting(meadow.landing(bee, steps))
        if flower and bee in flower.pots:
            return steps
    return None
