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
        "it away and dig to the next. There is no going back, and the bottom pair must be kept.\n"
        "3. **Swipe.** If you left cards unseen, someone else may pay a 🐾 token to go through "
        "them in the same way. Everyone starts with two tokens.\n"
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
        "💣 **Bad Intel**: minus its number, but a 1-2-3 set vanishes, rubies and all\n"
        "🍓 **Berries**: 2, 5, 9, 14 for one to four. A fifth spoils them, and you start anew\n"
        "🥄 **Honeydippers** (Dippers): 6 for one, 3 for two, 0 for three, then anew\n"
        "🥸 **Disguises**: 1, 4, 8, 12, 18 for different letters. The ? is wild\n"
        "📘 **Codebooks**: 7 a pair\n"
        "🍯 **Honeycombs**: 3 each\n"
        "💎 **Rubies** on cards: 6, 4, 2 for the most, second and third\n"
        "🐾 **Tokens** left over: 2 each\n"
        "🐝 **The Bees**: −7\n"
        "A tie goes to the most rubies. The board shows each score as if the game ended now.",
        Picture(scenes.draw_scoring_lesson, "Each kind of card beside the points listed here."),
    ),
    Screen(
        "## Actions and the bonus (house rules)\n"
        "An action card works as soon as you keep it, like it or not:\n"
        "🐝 **Bees!** Take the Bees from whoever has them.\n"
        "🔑 **Spare key.** Take a token.\n"
        "✂️ **Shredder.** Discard one card of your collection, good or bad.\n\n"
        "Each round has a **bonus card** for whoever digs deepest into the folder that they were "
        "passed. A tie goes to the lowest score, then to whoever played last.",
        Picture(scenes.draw_action_lesson, "The three action cards: Bees!, Spare key, Shredder."),
    ),
    Screen(
        "## The other house rules\n"
        "The rulebook leaves these open, so they are ours:\n"
        "- **Swipes.** Everyone else with a token is asked at once, the folder's author too, and "
        "answers in secret. The first yes in turn order wins and alone pays. A folder is swiped "
        "only once. Under **Swiping** you can pass in advance.\n"
        "- **Order.** The direction flips every round, and the first turn moves one seat "
        "clockwise.\n"
        "- **Rubies.** You need at least one to place. Tied agents pool their places' points and "
        "share them, rounded down.\n"
        "- **Open information.** Collections, tokens and scores are public.\n"
        "- **The deck.** How many of each card there are, and which carry rubies."
    ),
)
