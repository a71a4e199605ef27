"""The picture in words: briefly as its alt text, and in full for Describe."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from cogs.kit.alt_text import result, seat_name
from cogs.kit.face import Reader
from cogs.kit.text import Names
from locales import _, listing, ngettext
from render.honigtoepfchen.labels import bee_name, colour_name, difficulty_name, place_name
from rules.contract import Outcome
from rules.honigtoepfchen.components import BEES, Bee, Flower, Pot
from rules.honigtoepfchen.model import RING, Meadow, Place, View


def alt_text(view: View) -> str:
    meadow = view.meadow
    parts = [_filled(meadow)]
    if empty := [f"{p} {_pots(meadow.empty_pots(p))}" for p, _flower in _empty_flowers(meadow)]:
        parts.append(_("Empty pots, by flower: {flowers}.", flowers=", ".join(empty)))
    if view.roll:
        parts.append(_("{seat} to play.", seat=seat_name(view.active)))
        parts.append(_("The die shows {roll}.", roll=view.roll))
    return " ".join([*parts, *(_bee(view, bee) for bee in BEES), _autumn(view)])


def final_alt_text(view: View, outcome: Outcome) -> str:
    return f"{result(outcome)} {alt_text(replace(view, roll=None))}"


def describe(reader: Reader[View]) -> Iterator[str]:
    """The choice comes first, since it is heard every turn, and what seldom changes comes last."""
    view = reader.view
    if view.roll:
        yield _("{seat} to play.", seat=reader.names[view.active])
        yield _("The die shows {roll}.", roll=view.roll)
    yield from (*flights(view), *_flowers(view.meadow), *_latest(view, reader.names), _autumn(view))
    yield ngettext("{count} leaf lies face down.", "{count} leaves lie face down.", view.leaves)
    if view.difficulty:
        yield _("Difficulty: {difficulty}.", difficulty=difficulty_name(view.difficulty))
    yield _("The bees fly in a ring: the hive, flowers 1 to 14, and the hive again.")


def flights(view: View) -> list[str]:
    """A line for each bee: where it is, and what flying it would gain and lose."""
    return [" ".join([_bee(view, bee), *_prospects(view, bee)]) for bee in BEES]


def _bee(view: View, bee: Bee) -> str:
    meadow, roll = view.meadow, view.roll
    colour, place = colour_name(bee).capitalize(), place_name(meadow.place_of(bee))
    if roll is None:
        return _("{colour} is on {place}.", colour=colour, place=place)
    if meadow.fills(bee, roll):
        text = _("{colour} is on {place} and would land on {landing}, filling it.")
    else:
        text = _("{colour} is on {place} and would land on {landing}.")
    return text.format(colour=colour, place=place, landing=place_name(meadow.landing(bee, roll)))


def _prospects(view: View, bee: Bee) -> Iterator[str]:
    meadow, roll = view.meadow, view.roll
    if roll is None:
        return
    after = meadow.after(bee, roll)
    if meadow.is_waiting(bee):
        yield _("It would leave the pot that it holds.")
    for passed in (meadow.landing(bee, steps) for steps in range(1, roll)):
        if (flower := meadow.wanting(passed)) and bee in flower.pots:
            yield _("It would pass its pot on flower {flower}.", flower=passed)
    if after.is_waiting(bee):
        yield _("It would hold one of the two pots there.")
    elif steps := after.steps_to_pot(bee):
        yield ngettext(
            "Its next pot would be {count} step further.",
            "Its next pot would be {count} steps further.",
            steps,
        )
    else:
        yield _("It would have no pot of its own left.")


def _flowers(meadow: Meadow) -> Iterator[str]:
    yield _filled(meadow)
    for place, flower in _empty_flowers(meadow):
        yield _("Flower {flower} needs {pots}.", flower=place, pots=_pots(flower.pots))
        for bee in filter(meadow.is_waiting, meadow.bees_on(place)):
            yield _("{colour} already holds one of them.", colour=colour_name(bee).capitalize())


def _latest(view: View, names: Names) -> Iterator[str]:
    if flight := view.flight:
        yield ngettext(
            "Last, {bee} flew {count} step.",
            "Last, {bee} flew {count} steps.",
            flight.roll,
            bee=bee_name(flight.bee),
        )
    for leaf in view.fallen:
        name = names[leaf.seat]
        yield _("{name} turned over a leaf that shows {steps}.", name=name, steps=leaf.steps)


def _filled(meadow: Meadow) -> str:
    filled, total = len(meadow.honey), len(meadow.flowers)
    return _("Flowers filled with honey: {filled} of {total}.", filled=filled, total=total)


def _autumn(view: View) -> str:
    if not view.height:
        return _("The autumn leaf has landed.")
    return ngettext(
        "The autumn leaf is {count} step from the ground.",
        "The autumn leaf is {count} steps from the ground.",
        view.height,
    )


def _empty_flowers(meadow: Meadow) -> list[tuple[Place, Flower]]:
    return [(place, flower) for place in range(RING) if (flower := meadow.wanting(place))]


def _pots(pots: Iterable[Pot]) -> str:
    return listing(map(colour_name, pots))
