"""The pages behind the Rules button."""

from cogs.kit.screen import Picture, Screen
from render.honigtoepfchen import pages
from rules.honigtoepfchen.components import components


def rulebook() -> tuple[Screen, ...]:
    box = components()
    zeros, ones, twos = (box.leaves.count(number) for number in range(3))
    return (
        Screen(
            "## Fly the bees\n"
            "You are one team, and share the bees. Fill the pots on **all 14 flowers** before "
            "the autumn leaf lands.\n\n"
            "The die is rolled for you. **Tap any bee's button**, and it flies exactly that many "
            "steps clockwise. The hive and every flower count as steps, and bees may share a "
            "place. Talk it over, but whoever rolled decides.\n\n"
            "A bee's pin shows where it would land, and its button gives that flower's number. "
            "A starburst marks a flower that you can fill now, and a circle the last bee flown.",
            Picture(pages.flight, "The die shows 3. Blue hops from the hive to the third flower."),
        ),
        Screen(
            "## Fill the pots\n"
            "A flower turns to honey once **each of its pots has its bee, at the same time**. "
            "Extra bees do no harm; flying over does not count.\n"
            "- 🌙 🌲 💧 🎀 A coloured pot needs the bee of its colour.\n"
            "- ❔ A wild pot takes any bee, but not the one that fills the other pot.\n\n"
            "**Tip:** leave a bee waiting on a flower with two pots while its partner catches "
            "up, and spend awkward rolls on a bee that has nothing close ahead.",
            Picture(
                pages.pots,
                "A green pot needs the green bee. Blue and pink pots need both those bees. "
                "A yellow pot with a wild pot needs the yellow bee and any other.",
            ),
        ),
        Screen(
            "## Beat the autumn leaf\n"
            "One side of the die is a 🍃 leaf. Roll it and no bee flies: one of the leaves "
            "round the die is turned over, and the 🍂 autumn leaf falls **0, 1 or 2 steps**. If "
            "it reaches the ground, you all lose. Fill the last flower first, and you all win.\n\n"
            "**Difficulty:** easier and easiest leave out one or two of the 2s; harder and "
            "hardest leave out one or two of the 0s.\n\n"
            "**House rules**, which are ours and not the rulebook's: the pots on the flowers, "
            f"the mix of leaves ({zeros} zeros, {ones} ones and {twos} twos), "
            f"a fall of {box.ground} steps, and a random first player.",
            Picture(pages.fall, "The die shows a leaf, a 2 is turned over, and autumn nears."),
        ),
    )
