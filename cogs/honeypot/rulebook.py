"""The pages behind the Rules button."""

from cogs.kit.screen import Picture, Screen
from render.honeypot import scenes

PAGES = (
    Screen(
        "## Rig a folder, open a folder\n"
        "You are a bear, and a spy. The best score after **five rounds** wins. Each round:\n"
        "1. **Arrange.** Everyone gets six cards and secretly stacks them in a folder as three "
        "pairs. The folders then pass to the next agent.\n"
        "2. **Keep or dig.** In turn, open the folder that you got. Keep the top pair, or throw "
        "it away and dig to the next. There is no going back, and the bottom pair must be kept. "
        "Whoever digs deepest wins a bonus card.\n"
        "3. **Swipe.** If you left cards unseen, someone else may pay a 🐾 token to go through "
        "them in the same way. You start with two tokens, each worth 2 points if never spent.\n\n"
        "So: hide the good cards where your rival will not look, and guess where theirs are.",
        Picture(
            scenes.draw_folder_lesson,
            "A folder of three pairs: the top is discarded, the middle kept, and the bottom is "
            "left face down for others to swipe.",
        ),
    ),
    Screen(
        "## Scoring\n"
        "🔍 **Good Intel**: its number, and 3 more for each 1-2-3 set\n"
        "💣 **Bad Intel**: minus its number, but a 1-2-3 set vanishes\n"
        "🍓 **Berries**: 2, 5, 9, 14 in all for one to four. Five score 0, then start over\n"
        "🥄 **Honeydippers** (Dippers): 6 for one, only 3 for two, 0 for three, then start over\n"
        "🥸 **Disguises**: 1, 4, 8, 12, 18 for one to five different letters, scored once. "
        "A repeated letter is worthless, and the ? is wild\n"
        "📘 **Codebooks**: 7 a pair\n"
        "🍯 **Honeycombs**: 3 each\n"
        "💎 **Rubies** on cards: 6, 4, 2 for the most, second and third. Tied agents split the "
        "points of the places that they fill\n"
        "🐾 **Tokens** left over: 2 each\n"
        "🐝 **The Bees**: −7 for whoever has them at the end\n\n"
        "Rubies break a tie for the win. If they are level too, the win is shared. During play, "
        "each score shown is what you would finish on now.",
        Picture(scenes.draw_scoring_lesson, "Each kind of card beside the points listed here."),
    ),
    Screen(
        "## Actions and the bonus (house rules)\n"
        "An action card works as soon as you keep it, like it or not:\n"
        "🐝 **Bees!** Take the Bees from whoever has them.\n"
        "🔑 **Spare key.** Take a token.\n"
        "✂️ **Shredder.** Lose one card that you hold, if you hold any. You pick which, so it can "
        "rid you of Bad Intel.\n\n"
        "Each round has a **bonus card** for the deepest digger. Swipes do not count. Among equals "
        "it helps whoever has the fewest points, or failing that whoever played last.",
        Picture(scenes.draw_action_lesson, "The three action cards: Bees!, Spare key, Shredder."),
    ),
    Screen(
        "## The other house rules\n"
        "- **Who may swipe.** The rulebook offers it to the next player, but goes on as if "
        "several could decline. We ask everyone else who has a token, the folder's author too.\n"
        "- **Who gets it.** All answer at once, in secret. Of those who want it, the next to play "
        "gets it, and nobody else pays. A folder is swiped only once. **Auto-pass** says no for "
        "you.\n"
        "- **Order.** The direction flips every round, and the first turn moves one seat "
        "clockwise.\n"
        "- **Rubies.** You need at least one to place, and split points are rounded down. As we "
        "read it, a Bad Intel set that vanishes takes its rubies along.\n"
        "- **Open information.** Collections, tokens and scores are public.\n"
        "- **The deck.** How many of each card there are, and which carry rubies."
    ),
)
