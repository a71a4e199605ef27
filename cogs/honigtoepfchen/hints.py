"""Advice: why a flight is a good one, why a flower can wait, and a newcomer's tips.

A reason is given only if it tells the flight apart from the others: no bee is blamed for a loss
that the hinted bee suffers too.
"""

from collections.abc import Iterator, Sequence

from cogs.kit.face import Reader, Tip
from locales import _
from render.honigtoepfchen.labels import LOOKS, bee_name
from rules.honigtoepfchen.components import BEES, Bee
from rules.honigtoepfchen.model import HIVE, NUMBERS, Fly, Meadow, Place, View


def tips(reader: Reader[View]) -> Iterator[Tip]:
    meadow, roll = reader.view.meadow, reader.view.roll
    if roll is None:
        return
    yield Tip("fly", _("Tap any bee: land each on the pots of its colour before autumn comes."))
    if any(meadow.fills(bee, roll) for bee in BEES):
        yield Tip("fill", _("🍯 on a button means that this bee turns its flower to honey."))
    if reader.view.fallen:
        yield Tip(
            "leaf", _("A 🍃 on the die lets the autumn leaf fall. If it lands, you all lose.")
        )
    if any(meadow.after(bee, roll).is_waiting(bee) for bee in BEES):
        yield Tip("wait", _("Two pots need two bees at once, so let the first wait there."))
    if any(meadow.overshoots(bee, roll) for bee in BEES):
        yield Tip("pass", _("A bee that passes its pot must go all the way round: try another."))


def hint(reader: Reader[View], moves: Sequence[Fly]) -> str:
    meadow, bee, roll = reader.view.meadow, moves[0].bee, reader.view.roll
    assert roll is not None
    place, who = meadow.landing(bee, roll), f"{LOOKS[bee].emoji} {bee_name(bee)}"
    if place == HIVE:
        advice = _("Fly {bee} to the hive.", bee=who)
    else:
        advice = _("Fly {bee} to flower {flower}.", bee=who, flower=place)
    after = meadow.after(bee, roll)
    # Bees that stand together may be able to fill the same flower, which needs saying only once.
    unfilled = {
        meadow.landing(other, roll): other
        for other in BEES
        if meadow.fills(other, roll) and after.wanting(meadow.landing(other, roll))
    }
    excuses = (_can_wait(meadow, bee, roll, other) for other in unfilled.values())
    reason = _gain(meadow, bee, roll) or _least_loss(meadow, bee, roll)
    return "\n".join([f"{advice} {reason}", *excuses])


def _gain(meadow: Meadow, bee: Bee, roll: int) -> str | None:
    after = meadow.after(bee, roll)
    if not after.flowers_left:
        return _("That fills the last flower and wins the game.")
    if meadow.fills(bee, roll):
        return _("That fills it.")
    if after.is_waiting(bee):
        flower = after.flowers[after.place_of(bee) - 1]
        if partners := [other for other in flower.bees if other != bee]:
            return _("It can wait there for {bee}.", bee=bee_name(partners[0]))
        return _("It can wait there for any other bee.")
    for number in NUMBERS:
        # A flower that one roll could have reached already is no gain.
        if number + roll not in NUMBERS and after.fills(bee, number):
            goal = after.landing(bee, number)
            return _("From there, a {roll} fills flower {flower}.", roll=number, flower=goal)
    return None


def _least_loss(meadow: Meadow, bee: Bee, roll: int) -> str:
    losing = [other for other in BEES if meadow.is_waiting(other) or meadow.overshoots(other, roll)]
    if len(losing) == len(BEES):
        return _("Every bee would leave or pass a pot, and this loss looks the smallest.")
    if bee in losing:
        return _("Looking ahead, that leaves the four bees best placed for the next rolls.")
    if (steps := meadow.steps_to_pot(bee)) is None:
        return _("It has no pot of its own left, so it can use up this roll.")
    if not losing:
        goal = meadow.landing(bee, steps)
        return _("That brings it closer to its pot on flower {flower}.", flower=goal)
    other = max(losing, key=meadow.is_waiting)
    if meadow.is_waiting(other):
        text, place = _("That lets {bee} keep waiting on flower {flower}."), meadow.place_of(other)
        return text.format(bee=bee_name(other), flower=place)
    text = _("Flying {bee} would take it past its pot on flower {flower}.")
    return text.format(bee=bee_name(other), flower=meadow.overshoots(other, roll))


def _can_wait(meadow: Meadow, bee: Bee, roll: int, other: Bee) -> str:
    """Why `other` should not fill its flower now."""
    after, flower = meadow.after(bee, roll), meadow.landing(other, roll)
    perch, passed = meadow.place_of(other), meadow.overshoots(other, roll)
    uses_a_pot = meadow.fills(bee, roll) or after.is_waiting(bee)
    if meadow.is_waiting(other) and not meadow.is_waiting(bee):
        text = _("Flower {flower} can wait, as {bee} is needed on flower {perch}.")
    elif passed and not meadow.overshoots(bee, roll):
        text = _("Flower {flower} can wait, as {bee} would fly past its pot on flower {passed}.")
    elif not after.fills(other, roll):
        text = _("Flower {flower} can wait: looking ahead, filling it later takes fewer moves.")
    elif uses_a_pot and _pots(meadow, after.place_of(bee)) > _pots(meadow, flower):
        text = _("Flower {flower} can wait: {bee} stays in reach, and one pot is easier than two.")
    else:
        text = _("Flower {flower} can wait: {bee} stays in reach of it for a later roll.")
    return text.format(flower=flower, bee=bee_name(other), perch=perch, passed=passed)


def _pots(meadow: Meadow, place: Place) -> int:
    return len(meadow.flowers[place - 1].pots)
