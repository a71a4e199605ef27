"""The pages that teach the game."""

from functools import partial

from cogs.honk.describing import diets
from cogs.kit.screen import Picture, Screen
from locales import _
from render.honk import lessons
from rules.honk.components import CARDS_PER_FOOD, HAND_LIMIT, Components, components
from rules.honk.model import HUNGRY_ROUNDS, Options, View


def pages(options: Options | None = None, view: View | None = None) -> list[Screen]:
    box = view.components if view else components()
    return [_turn(box), _eggs(), _board(box), _house(box)]


def _turn(box: Components) -> Screen:
    text = _(
        "### Your turn\n"
        "Hungry geese lie heaped on golden eggs. Feed them to earn eggs: when the heap is gone, "
        "**most points from eggs wins**. On your turn, do **one** of these:\n"
        "- **Take food:** two cards of different colours. Over {limit} cards, you then discard "
        "down to {limit}.\n"
        "- **Feed a goose:** pay the cards that it shows, and add it to your collection. It must "
        "be **free**, with nothing on top of it. Free geese are bright and have a letter.",
        limit=HAND_LIMIT,
    )
    alt = _(
        "A small heap. Goose A lies on three dim geese. Goose B is free too, and is the only "
        "goose over a golden egg."
    )
    return Screen(text, Picture(partial(lessons.heap_example, box), alt))


def _eggs() -> Screen:
    text = _(
        "### Eggs\n"
        "A goose that you feed lays **one egg for each goose of its species that you now have**, "
        "so four of a kind make 10 in all. Each is worth 1 point.\n\n"
        "Lift the last goose off a **golden egg** and it is yours, worth 1, 2 or 3 points. Take "
        "care: the goose that you feed may free a better one for the next player.\n\n"
        "The game ends when every goose has been fed. Most points wins, then most geese; after "
        "that, the win is shared."
    )
    alt = _("A first, second, third and fourth goose of one species lay 1, 2, 3 and 4 eggs.")
    return Screen(text, Picture(lessons.eggs_example, alt))


def _board(box: Components) -> Screen:
    text = _(
        "### Reading the board\n"
        "Each species has its own hat, and every goose shows what it eats. A golden egg on a "
        "bright goose comes with that goose.\n\n"
        "Below, each player has a row. The number by the golden egg says how many they have, not "
        "what those are worth."
    )
    alt = _(
        "The foot of a board: how many geese are left, and each player's food, geese, eggs and "
        "golden eggs. An arrow shows who is to play, a plus what the last move brought, and a "
        "dashed outline where its goose lay."
    )
    return Screen(text, Picture(partial(lessons.table_example, box), alt))


def _house(box: Components) -> Screen:
    text = _(
        "### Our house rules\n"
        "The rulebook leaves these open:\n"
        "- The species and their costs, except the Barnacle's; the mix of golden eggs; the "
        "heap's shape.\n"
        "- A wholly buried goose is secret until part of it shows.\n"
        "- Only you see what your golden eggs are worth, until the end.\n"
        "- Hands start empty and are public.\n"
        "- Each food has {cards} cards, reused once spent. An empty stack gives nothing.\n\n"
        "And we changed these:\n"
        "- The first player is random, not whoever honks loudest.\n"
        "- Geese left unfed for {rounds} rounds fly off, which ends the game early.",
        cards=CARDS_PER_FOOD,
        rounds=HUNGRY_ROUNDS,
    )
    return Screen(text, Picture(partial(lessons.species_chart, box), " ".join(diets(box))))
