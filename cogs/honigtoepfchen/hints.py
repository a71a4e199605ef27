"""Advice: a flight and what follows from it, and a newcomer's tips."""

from collections.abc import Iterator, Sequence

from cogs.kit.face import Reader, Tip
from locales import _, listing, ngettext
from render.honigtoepfchen.labels import LOOKS, bee_name
from rules.contract import Fact
from rules.honigtoepfchen.components import BEES
from rules.honigtoepfchen.facts import Chances, Fills, Harmless, Leaves, Passes, Waits
from rules.honigtoepfchen.model import HIVE, Fly, View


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
        return _("Fly {bee} to the hive.", bee=who)
    return _("Fly {bee} to flower {flower}.", bee=who, flower=place)


def explain(reader: Reader[View], fact: Fact) -> str:
    match fact:
        case Fills(wins=True):
            return _("That fills the last flower and wins the game.")
        case Fills(flower, 1):
            return _("That fills flower {flower}, an easy one with a single pot.", flower=flower)
        case Fills(flower):
            return _(
                "That fills flower {flower}, a hard one that needs two bees at once.", flower=flower
            )
        case Waits(partner=None):
            return _("It holds one of two pots there, and can wait for any other bee.")
        case Waits(partner=partner) if partner:
            return _(
                "It holds one of two pots there, and can wait for {bee}.", bee=bee_name(partner)
            )
        case Leaves(flower):
            return _(
                "It gives up the pot that it holds on flower {flower}, which is still unfilled.",
                flower=flower,
            )
        case Passes(flowers):
            return ngettext(
                "It passes its empty pot on flower {flowers}, and must fly round again for it.",
                "It passes its empty pots on flowers {flowers}, and must fly round again for them.",
                len(flowers),
                flowers=listing(map(str, flowers)),
            )
        case Harmless():
            return _("It neither gives up a pot nor flies past one.")
        case Chances(()):
            return _("No number on the die would fill a flower next turn.")
        case Chances(rolls):
            return _(
                "Next turn, a roll of {rolls} would fill a flower.",
                rolls=listing(map(str, rolls), "or"),
            )
    raise ValueError(f"Not a fact of Honigtöpfchen: {fact}")
