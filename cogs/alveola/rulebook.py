"""The pages that teach the game."""

from cogs.alveola.words import power_line
from cogs.kit.screen import Picture, Screen
from locales import _
from render.alveola import lessons
from rules.alveola.components import Power
from rules.alveola.model import Options, View


def pages(options: Options | None = None, view: View | None = None) -> list[Screen]:
    powers = view.board.powers if view else tuple(Power)
    building = _(
        "### Build the hive\n"
        "**Most points wins:** a worker scores its level (4 at most), your queen 4 and each "
        "honey 1.\n"
        "Each turn, take one of the **three tiles after the honey spoon**. Tiles turn, but do not "
        "flip. Then either:\n"
        "- **Enlarge** the hive on the ground, and gain 2 🌸. Two cells of your tile must touch "
        "two of the hive, one of those on level 1.\n"
        "- **Raise** it, on three free cells of one level. **Full goes on empty, empty on full.** "
        "Take 1 🍯 for each full cell covered.\n"
        "On your first turn you may only enlarge, and place no bee."
    )
    bees = _(
        "### Bees and hornets\n"
        "You have **four workers** and a queen. After your tile, you may put one bee on a **full "
        "cell of it**: a new worker, or one from the hive. With no worker left in supply, you may "
        "place your **queen** 👑 on level 4 or higher.\n"
        "Last, you must move a **hornet** one cell: once if your tile has a hornet icon, and once "
        "if the spoon went by the hornet tile. It eats any worker there, even yours, but never a "
        "queen.\n"
        "### The end\n"
        "After the first queen, the others have one last turn, with no second queen. The last "
        "tile also ends the game. Ties go to the queen, then to flowers. Partners add their points."
    )
    legend = _(
        "### Reading the board\n"
        "Higher wax is paler, and a numeral gives a raised terrace's level. A cell is named by "
        "its **column's letter and its row's number**, such as N21; the rows zigzag, as the grass "
        "shows.\n"
        "The cards are the piles that you can reach, with a dot for each tile. **Piles** shows "
        "them all. The spoon moves past the tile that is taken. When its pile empties, the hornet "
        "tile drops back one."
    )
    flowers = _(
        "### Flower powers\n"
        "A game has three, one of each cost. You may buy one before your tile; "
        "that turn earns no 🌸."
    )
    house = _(
        "### House rules\n"
        "These are our own choices:\n"
        "- The tiles' patterns and icons, the starting tiles, the order of the piles and the "
        "introductory powers.\n"
        "- The first player is random. Honey and flowers never run out. A tie that remains is "
        "shared.\n"
        "- A tile with no proper place on the ground need not touch level 1.\n"
        "- If you pay for the 4th or the previous tile, you take that tile.\n"
        "- A replay's extra turn can earn flowers. Placing your queen or the final tile cancels it."
    )
    building_alt = _(
        "Left: a tile laid beside the hive earns 2 flowers. Right: a tile laid on top, its two "
        "empty cells over full ones, earns 2 honey."
    )
    bees_alt = _(
        "Workers on levels 1, 2 and 3 score 1, 2 and 3, and a queen on level 4 scores 4. A hornet "
        "icon or the hornet tile sends a hornet on to a worker."
    )
    legend_alt = _(
        "Gold cells are full, and the others empty. A worker next to a hornet has an orange ring. "
        "The last tile is outlined. A card with a hornet icon or the hornet tile moves a hornet. "
        "A plate shows points, workers left, honey and flowers, and is gold for the player whose "
        "turn it is."
    )
    return [
        Screen(building, Picture(lessons.building, building_alt)),
        Screen(bees, Picture(lessons.bees, bees_alt)),
        Screen(legend, Picture(lessons.legend, legend_alt)),
        Screen("\n- ".join([flowers, *map(power_line, powers)])),
        Screen(house),
    ]
