"""Honigtöpfchen's sentences."""

from cogs.kit.text import Names, counted, folded, listed, mended
from render.honigtoepfchen.labels import LOOKS
from rules.contract import Refusal
from rules.honigtoepfchen.components import BEES, Bee, Flower
from rules.honigtoepfchen.model import HIVE, RING, Event, Flew, LeafFell, Meadow, Place, View


def bee_name(bee: Bee) -> str:
    return f"the {LOOKS[bee].emoji} {bee} bee"


def place_name(place: Place) -> str:
    return "the hive" if place == HIVE else f"flower {place}"


def pots_of(flower: Flower) -> str:
    return "the pot" if len(flower.pots) == 1 else "both pots"


def read_bee(typed: str) -> Bee:
    """A bee by its colour, the start of that, its sign, or its button's label."""
    word = mended(folded(typed).removeprefix("the").removesuffix("bee"), BEES)
    for bee in BEES:
        look = LOOKS[bee]
        if look.emoji in typed or word.startswith((bee, look.sign)):
            return bee
        if word and bee.startswith(word):
            return bee
    raise Refusal(f"There is no such bee. Choose {listed(BEES, 'or')}.")


def awaited(meadow: Meadow, bee: Bee, place: Place) -> str:
    """The partner that a bee would be waiting for on a flower, if it has a pot there."""
    flower = meadow.wanting(place)
    if flower is None or len(flower.pots) == 1 or not {bee, "wild"} & set(flower.pots):
        return ""
    return next((other for other in flower.bees if other != bee), "any bee")


def flight_label(meadow: Meadow, bee: Bee, roll: int) -> str:
    place = meadow.landing(bee, roll)
    label = f"{bee.capitalize()} → {'hive' if place == HIVE else place}"
    if (flower := meadow.wanting(place)) and meadow.fills(bee, roll):
        return f"{label}, fills {pots_of(flower)}"
    partner = awaited(meadow, bee, place)
    return f"{label}, waits for {partner}" if partner else label


def flight_labels(view: View) -> list[tuple[str, str]]:
    """Each bee after its label, for autocomplete."""
    return [(flight_label(view.meadow, bee, view.roll), bee) for bee in BEES] if view.roll else []


def prompt(view: View, names: Names) -> str:
    if view.roll is None:
        return "The bees are resting."
    return f"{names[view.active]} rolled 🎲 **{view.roll}**. Which bee flies?"


def tell(event: Event, names: Names) -> str:
    who = names[event.seat]
    match event:
        case Flew(bee=bee, roll=roll, place=place, filled=filled):
            flown = f"{who} flew {bee_name(bee)} {counted(roll, 'step')} to {place_name(place)}"
            return f"{flown}: 🍯 honey!" if filled else f"{flown}."
        case LeafFell(steps=steps, height=height):
            turned = f"{who} rolled the 🍃 leaf and turned over a **{steps}**"
            if not height:
                return f"{turned}: the 🍂 autumn leaf lands."
            verb = "falls to" if steps else "stays"
            return f"{turned}: the 🍂 autumn leaf {verb} {counted(height, 'step')} from the ground."


def ending(view: View) -> str:
    meadow = view.meadow
    total, left = len(meadow.flowers), meadow.flowers_left
    if view.won:
        cheer = "Just in time!" if view.height <= 2 else "Well flown!"
        return (
            f"🍯 **{cheer}** All {total} flowers are filled after {view.turn} rolls, with the "
            f"autumn leaf {counted(view.height, 'step')} from the ground."
        )
    sigh = "So close!" if left <= 2 else "Autumn came first."
    return f"🍂 **{sigh}** You filled {total - left} of {total} flowers in {view.turn} rolls."


def alt_text(view: View) -> str:
    meadow = view.meadow
    parts = [f"A ring of flowers, {len(meadow.honey)} of {len(meadow.flowers)} filled with honey."]
    empty = [
        f"{place} {' and '.join(flower.pots)}"
        for place in range(RING)
        if (flower := meadow.wanting(place))
    ]
    if empty:
        parts.append(f"Empty pots, by flower: {', '.join(empty)}.")
    for bee in BEES:
        standing = f"The {bee} bee is on {place_name(meadow.place_of(bee))}"
        if view.roll:
            standing += f" and would land on {place_name(meadow.landing(bee, view.roll))}"
            standing += ", filling it" if meadow.fills(bee, view.roll) else ""
        parts.append(f"{standing}.")
    if view.roll:
        parts.append(f"The die shows {view.roll}.")
    if view.fallen:
        parts.append(f"Leaves just turned over: {listed(str(f.steps) for f in view.fallen)}.")
    if view.height:
        parts.append(f"The autumn leaf is {counted(view.height, 'step')} from the ground.")
    else:
        parts.append("The autumn leaf has landed.")
    parts.append(f"Face down: {counted(view.leaves, 'leaf', 'leaves')}.")
    return " ".join(parts)
