"""The pages behind the Rules button."""

from functools import partial

from cogs.honeypot.words import spelt
from cogs.kit.alt_text import LONGEST_ALT
from cogs.kit.screen import Picture, Screen
from cogs.kit.text import shorten
from locales import N_, _
from render.honeypot import lessons
from rules.honeypot.components import Card, Components, Copies, components
from rules.honeypot.model import Options, Swipes, View

_SWIPING = {
    Swipes.NEXT: N_(
        "If you left cards unseen, the next player may pay a 🐾 token to go through them "
        "in the same way."
    ),
    Swipes.ANYONE: N_(
        "If you left cards unseen, one other player may pay a 🐾 token to go through "
        "them in the same way."
    ),
}
_HOUSE_SWIPING = {
    Swipes.NEXT: N_(
        "- **Swipes.** After the round's last turn, the first player counts as next. A "
        "folder is swiped only once."
    ),
    Swipes.ANYONE: N_(
        "- **Anyone may swipe** at this table, not just the next player. All "
        "who have a token answer in secret. Of those who say yes, the next to play gets it and "
        "alone "
        "pays. A folder is swiped only once."
    ),
}


def pages(options: Options | None = None, view: View | None = None) -> list[Screen]:
    swipes = options.swipes if options else Swipes.NEXT
    box = view.components if view else components()
    return [_round(swipes), _scoring(), _actions(), _board(), _house_rules(swipes, box)]


def _round(swipes: Swipes) -> Screen:
    text = _(
        "## Rig a folder, open a folder\n"
        "You are a bear, and a spy. The best score after **five rounds** wins. Each round:\n"
        "1. **Arrange.** Everyone secretly stacks six cards in a folder as three pairs, and "
        "passes it to the next agent.\n"
        "2. **Keep or dig.** In turn, open the folder that you got. "
        "Keep the top pair, or throw "
        "it away and dig to the next. There is no going back, and the bottom pair must be "
        "kept.\n"
        "3. **Swipe.** {swiping} You start with two tokens. **Auto-pass** says no for "
        "you.\n\n"
        "So: hide the good cards where your rival will not look, and guess where theirs are.",
        swiping=_(_SWIPING[swipes]),
    )
    alt = _(
        "A folder of three pairs: the top is discarded, the middle kept, and the bottom is "
        "left face down to be swiped."
    )
    return Screen(text, Picture(lessons.folder_example, alt))


def _scoring() -> Screen:
    text = _(
        "## Scoring\n"
        "🔍 **Good Intel**: its number, and 3 more for each 1-2-3 set\n"
        "💣 **Bad Intel**: minus its number, but a 1-2-3 set vanishes\n"
        "🍓 **Berries**: 2, 5, 9, 14 in all for one to four. "
        "Five score 0, then start over\n"
        "🥄 **Honeydippers** (Dippers): 6 for one, only 3 for two, 0 for three, then "
        "start over\n"
        "🥸 **Disguises**: 1, 4, 8, 12, 18 for one to five different letters, scored once. "
        "A repeated letter is worthless, and the ? is wild\n"
        "📘 **Codebooks**: 7 a pair\n"
        "🍯 **Honeycombs**: 3 each\n"
        "💎 **Rubies** on cards: 6, 4, 2 for the most, second and third\n"
        "🐾 **Tokens** left over: 2 each\n"
        "🐝 **The Bees**: −7 for whoever has them at the end\n\n"
        "Rubies break a tie for the win. If they are level too, the win is shared."
    )
    alt = _("Each kind of card above the points listed here.")
    return Screen(text, Picture(lessons.scoring_example, alt))


def _actions() -> Screen:
    text = _(
        "## Actions and the bonus (house rules)\n"
        "An action card works as soon as you keep it, like it or not:\n"
        "🐝 **Bees!** Take the Bees from whoever has them.\n"
        "🔑 **Spare key.** Take a token.\n"
        "✂️ **Shredder.** Lose one card of your choice, so it can rid you of Bad Intel.\n\n"
        "Each round has a **bonus card** for the deepest digger. Swipes do not count. "
        "Among equals "
        "it helps whoever has the fewest points, or failing that whoever played last."
    )
    alt = _("The three action cards: Bees!, Spare key, Shredder.")
    return Screen(text, Picture(lessons.action_example, alt))


def _board() -> Screen:
    text = _(
        "## Reading the board\n"
        "Each agent has a row, lit while they must act. "
        "Intel and Disguises lie there card by "
        "card. The columns count everything else. "
        "The last figure is the score if the game ended "
        "now, and a thick edge marks the latest gain.\n\n"
        "The top strip is the turn order. Three bars show a pair's depth. "
        "Under the bonus card is "
        "who would win it now."
    )
    alt = _(
        "An agent's row: three cards, counts of Codebooks, Berries, Dippers, "
        "Honeycombs, "
        "rubies and tokens, and the score."
    )
    return Screen(text, Picture(lessons.row_example, alt))


def _house_rules(swipes: Swipes, box: Components) -> Screen:
    alt = _(
        "Deck: {deck}. Bonus cards: {bonuses}.",
        deck=_listing(box.deck),
        bonuses=_listing(box.bonuses),
    )
    text = _(
        "## The other house rules\n"
        "{swiping}\n"
        "- **Order.** The direction flips every round, and the first turn moves one seat "
        "clockwise.\n"
        "- **Rubies.** You need one to place. Tied agents split the "
        "points of the places that they fill, rounded down, and a Bad Intel set that vanishes "
        "takes its rubies along.\n"
        "- **Open information.** Collections, tokens and scores are public.\n"
        "- **The cards.** The deck has the {cards} shown here.",
        swiping=_(_HOUSE_SWIPING[swipes]),
        cards=len(box.cards()),
    )
    return Screen(text, Picture(partial(lessons.deck_chart, box), shorten(alt, LONGEST_ALT)))


def _listing(lines: tuple[Copies, ...]) -> str:
    return ", ".join(f"{spelt(Card(line.kind, line.rubies))} ×{line.count}" for line in lines)
