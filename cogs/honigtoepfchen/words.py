"""Honigtöpfchen's sentences."""

from cogs.kit.text import Names, counted, folded, listed, mended
from render.honigtoepfchen.labels import LOOKS
from rules.contract import Refusal
from rules.honigtoepfchen.components import BEES, Bee
from rules.honigtoepfchen.model import HIVE, RING, Event, Flew, LeafFell, Meadow, Place, View


def place_name(place: Place) -> str:
    return "the hive" if place == HIVE else f"flower {place}"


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


def flight_label(meadow: Meadow, bee: Bee, roll: int) -> str:
    """Short enough for two to share a row on a phone, so that each bee keeps its place."""
    place = meadow.landing(bee, roll)
    verb = "fills" if meadow.fills(bee, roll) else "→"
    return f"{bee.capitalize()} {verb} {'hive' if place == HIVE else place}"


def flight_labels(view: View) -> list[tuple[str, str]]:
    """Each bee after its label, for autocomplete."""
    return [(flight_label(view.meadow, bee, view.roll), bee) for bee in BEES] if view.roll else []


def prompt(view: View, names: Names) -> str:
    if view.roll is None:
        return "The bees are resting."
    return f"{names[view.active]} rolled 🎲 **{view.roll}**. Which bee flies?"


def tell(event: Event, names: Names) -> str:
    """About a line on a phone, where a round of longer ones pushes the meadow out of sight."""
    who = names[event.seat]
    match event:
        case Flew(bee=bee, roll=roll, place=place, filled=filled):
            deed = f"fills {place} 🍯" if filled else f"to {place_name(place)}"
            return f"{who} rolled {roll}: {bee} {deed}."
        case LeafFell(steps=steps, height=height):
            fall = f"falls {steps}" if steps else "holds on"
            return f"{who} rolled 🍃: the leaf {fall}{'' if height else ' and lands'}."


def ending(view: View, names: Names) -> str:
    meadow, team = view.meadow, listed(names[seat] for seat in range(view.seats))
    total, left = len(meadow.flowers), meadow.flowers_left
    if view.won:
        cheer = "Just in time!" if view.height <= 2 else "Well flown!"
        return (
            f"🍯 **{cheer}** {team} filled all {total} flowers, with the autumn leaf "
            f"{counted(view.height, 'step')} from the ground."
        )
    sigh = "So close!" if left <= 2 else "Autumn came first."
    return f"🍂 **{sigh}** {team} filled {total - left} of {total} flowers."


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
