"""The ring of piles, with the spoon and the hornet tile that travel round it."""

from collections.abc import Sequence

from rules.alveola.components import PILES, Power

REACH = 3
"""How many piles after the spoon a player may choose from."""
SPOON_STAYS = (Power.PREVIOUS, Power.CHOICE)

_CLOCKWISE = [[(start + step) % PILES for step in range(PILES)] for start in range(PILES)]


def ahead(heights: Sequence[int], spoon: int) -> list[int]:
    """The piles with tiles, clockwise from the spoon."""
    return [pile for pile in _CLOCKWISE[spoon] if heights[pile]]


def in_reach(heights: Sequence[int], spoon: int, power: Power | None) -> list[int]:
    """The piles to choose from. Whoever pays to reach one particular pile takes that one."""
    piles = ahead(heights, spoon)
    if power is Power.FOURTH:
        return piles[REACH : REACH + 1]
    if power is Power.PREVIOUS:
        return piles[-1:]
    return piles if power is Power.CHOICE else piles[:REACH]


def passes_hornet_tile(spoon: int, hornet_tile: int, pile: int, power: Power | None) -> bool:
    return power not in SPOON_STAYS and (hornet_tile - spoon) % PILES <= (pile - spoon) % PILES


def spoon_after(spoon: int, pile: int, power: Power | None) -> int:
    return spoon if power in SPOON_STAYS else (pile + 1) % PILES


def hornet_tile_after(heights: Sequence[int], hornet_tile: int) -> int:
    """The hornet tile falls back from an empty pile to the nearest earlier one with tiles."""
    if heights[hornet_tile] or not any(heights):
        return hornet_tile
    return ahead(heights, hornet_tile)[-1]
