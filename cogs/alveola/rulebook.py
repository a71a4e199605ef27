"""The pages that teach the game."""

from cogs.alveola.words import FLOWER, HONEY, QUEEN, power_line
from cogs.kit.screen import Picture, Screen
from render.alveola import pages as pictures
from rules.alveola.components import Power

_BUILDING = f"""\
### Build the hive
Build one hive together, and lift your own bees to its top. Each turn, take one of the **three \
tiles after the honey spoon**; the spoon moves past it. Then either:
- **Enlarge** the hive on the ground, for 2 {FLOWER}. Two cells of your tile must touch two \
of the hive, one of those on level 1.
- **Raise** it, on three cells of one level with nobody on them. **Full goes on empty, empty \
on full.** Take 1 {HONEY} for each full cell covered.

Gold cells are full and dark ones empty; the numeral is the level. On your first turn you may \
only enlarge, and place no bee."""

_BEES = f"""\
### Bees and hornets
You have **four workers** and a queen. After your tile, you may put one bee on a **full cell of \
it**: a new worker, or one from the hive. With no worker left in supply, you may place your \
**queen** {QUEEN} on level 4 or higher.

Last, you must move a **hornet**:
- once if your tile has a hornet icon;
- once if the spoon went by the hornet tile. When its pile empties, that tile drops back a pile.

Either hornet steps one cell, to any level. It eats any worker there, even yours, but never a queen.
### The end
After the first queen, the others have one last turn, with no second queen. The last tile also \
ends the game.

A worker scores its level (4 at most), the queen 4 and honey 1 each. Ties go to the queen, then \
to flowers. Partners add their points."""

_POWERS = f"""\
### Flower powers
A game has three, one of each cost. You may buy one before your tile; that turn earns no {FLOWER}.
""" + "\n".join(f"- {power_line(power)}" for power in Power)

_HOUSE = """\
### House rules
The rulebook leaves these open, or we have changed them:
- The tiles' patterns and icons, the starting tiles, the order of the piles and the \
introductory powers.
- The first player is random. Honey and flowers never run out. A tie that remains is shared.
- A tile with no proper place on the ground need not touch level 1.
- If you pay for the 4th or the previous tile, you take that tile.
- A replay's extra turn can earn flowers. Placing your queen or the final tile cancels it."""


def pages() -> list[Screen]:
    building = (
        "Left: a tile laid beside the hive earns 2 flowers. Right: a tile laid on top, its two "
        "empty cells over full ones, earns 2 honey."
    )
    bees = (
        "Workers on levels 1, 2 and 3 score 1, 2 and 3, and a queen on level 4 scores 4. A hornet "
        "icon or the hornet tile sends a hornet on to a worker."
    )
    return [
        Screen(_BUILDING, Picture(pictures.building, building)),
        Screen(_BEES, Picture(pictures.bees, bees)),
        Screen(_POWERS),
        Screen(_HOUSE),
    ]
