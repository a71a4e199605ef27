"""The pages that teach the game."""

from functools import partial

from cogs.kit.screen import Picture, Screen
from render.honk import scenes
from rules.honk.components import CARDS_PER_FOOD, HAND_LIMIT, Components
from rules.honk.model import HUNGRY_ROUNDS

_TURN = f"""\
### Your turn
A gaggle of hungry geese lies heaped on golden eggs. Feed geese to earn eggs: the most points \
from eggs wins. On your turn, do **one** of these:
- **Take food:** two cards of different colours. Over {HAND_LIMIT} cards, you then discard \
down to {HAND_LIMIT}.
- **Feed a goose:** pay the cards that it shows, and add it to your collection. It must be \
**free**, with nothing on top of it. Free geese are bright and have a letter."""

_EGGS = """\
### Eggs
A goose that you feed lays **one egg for each goose of its species that you now have**, so four \
of a kind make 10 in all. Each is worth 1 point.

Lift the last goose off a **golden egg** and it is yours, worth 1, 2 or 3 points. Take care: \
the goose that you feed may free a better one for the next player.

The game ends when every goose has been fed. Most points wins, then most geese; after that, \
the win is shared."""

_BOARD = """\
### Reading the board
Under the meadow, each player has a row: food in hand, geese by species, then how many eggs \
and golden eggs. Above the rows is what each species eats, and how many geese are left.
- A golden egg on a bright goose comes with that goose.
- A dim goose is covered, and its hat tells its species.
- A **+** marks what the last move brought, and a dashed outline where its goose lay."""

_HOUSE = f"""\
### Our house rules
The rulebook leaves these open:
- The species and their costs, except the Barnacle's; the mix of golden eggs; the heap's shape.
- A wholly buried goose is secret until part of it shows.
- Only you see what your golden eggs are worth, until the end.
- Hands start empty and are public.
- Each food has {CARDS_PER_FOOD} cards, reused once spent. An empty stack gives nothing.

And we changed these:
- The first player is random, not whoever honks loudest.
- Geese left unfed for {HUNGRY_ROUNDS} rounds fly off, which ends the game early."""


def pages(box: Components) -> list[Screen]:
    heap = (
        "A small heap. Goose A lies on three dim geese. Goose B is free too, and is the only "
        "goose over a golden egg."
    )
    eggs = "A first, second, third and fourth goose of one species lay 1, 2, 3 and 4 eggs."
    costs = " ".join(f"{species.name} eats {', '.join(species.cost)}." for species in box.species)
    return [
        Screen(_TURN, Picture(partial(scenes.heap_example, box), heap)),
        Screen(_EGGS, Picture(scenes.eggs_example, eggs)),
        Screen(_BOARD, Picture(partial(scenes.species_chart, box), costs)),
        Screen(_HOUSE),
    ]
