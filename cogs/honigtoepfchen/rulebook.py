"""The pages behind the Rules button."""

from cogs.kit.screen import Picture, Screen
from locales import _, ngettext
from render.honigtoepfchen import lessons
from render.honigtoepfchen.labels import difficulty_name
from rules.honigtoepfchen.components import components
from rules.honigtoepfchen.model import Difficulty, Options, View, leaves_for, mix_of


def pages(options: Options | None = None, view: View | None = None) -> list[Screen]:
    difficulty = options.difficulty if options else None
    return [_flying(), _filling(), _falling(difficulty, view), _reading()]


def _flying() -> Screen:
    text = _(
        "## Fly the bees\n"
        "You are one team, and share the bees. **You win** if you fill the pots on "
        "**all 14 flowers** before the autumn leaf lands.\n\n"
        "The die is rolled for you. **Tap any bee's button**, and it flies exactly that many "
        "steps clockwise. The hive and every flower count as steps, and bees may share a "
        "place. Talk it over, but whoever rolled decides."
    )
    alt = _("The die shows 3. Blue hops from the hive to the third flower.")
    return Screen(text, Picture(lessons.flight, alt))


def _filling() -> Screen:
    text = _(
        "## Fill the pots\n"
        "A flower turns to honey once **each of its pots has its bee, at the same time**. "
        "Extra bees do no harm; flying over does not count.\n"
        "- 🌙 🌲 💧 🎀 A coloured pot needs the bee of its colour.\n"
        "- ❔ A wild pot takes any bee, but not the one that fills the other pot.\n\n"
        "**Tip:** leave a bee waiting on a flower with two pots while its partner catches "
        "up, and spend awkward rolls on a bee that has nothing close ahead."
    )
    alt = _(
        "A green pot needs the green bee. Blue and pink pots need both those bees. "
        "A yellow pot with a wild pot needs the yellow bee and any other."
    )
    return Screen(text, Picture(lessons.pots, alt))


def _falling(difficulty: Difficulty | None, view: View | None) -> Screen:
    text = _(
        "## Beat the autumn leaf\n"
        "One side of the die is a 🍃 leaf. Roll it and no bee flies: one of the leaves "
        "round the die is turned over, and the 🍂 autumn leaf falls **0, 1 or 2 steps**. If "
        "it reaches the ground, you all lose.\n\n"
        "{pieces}\n\n"
        "**House rules** of ours: the pots on the flowers, the mix of leaves, the length of "
        "the fall, and a random first player.",
        pieces=_pieces(difficulty, view),
    )
    alt = _("The die shows a leaf, a 2 is turned over, and autumn nears.")
    return Screen(text, Picture(lessons.fall, alt))


def _pieces(difficulty: Difficulty | None, view: View | None) -> str:
    if view:
        track, mix = view.track, view.mix
    else:
        box = components()
        track, mix = box.ground, mix_of(leaves_for(difficulty or Difficulty.STANDARD, box))
    parts = [ngettext("The fall is {count} step long.", "The fall is {count} steps long.", track)]
    if mix:
        text = _("The leaves: {zeros} × **0**, {ones} × **1** and {twos} × **2**.")
        parts.append(text.format(zeros=mix[0], ones=mix[1], twos=mix[2]))
    if difficulty:
        parts.append(_("Difficulty: {difficulty}.", difficulty=difficulty_name(difficulty)))
    else:
        parts.append(_("Easier games leave out one or two 2s, and harder games one or two 0s."))
    if difficulty in (None, Difficulty.CHILDREN):
        parts.append(
            _("The children's level is a house rule: without two 2s, and one pot on every flower.")
        )
    return " ".join(parts)


def _reading() -> Screen:
    text = _(
        "## Read the board\n"
        "A button names the flower that its bee would land on: **Blue → 7**. "
        "If that would fill the flower, it reads **Blue 🍯 7**."
    )
    alt = _(
        "A short path joins each bee to the flower that it is on. A pin beside a flower's number "
        "shows which bee would land there, and a starburst that it would fill the flower. A dotted "
        "trail leads to the bee that flew last. The symbol beside the die shows whose turn it is. "
        "The corners show the autumn leaf's steps from the ground, the leaves just turned over, "
        "and how many flowers are filled."
    )
    return Screen(text, Picture(lessons.legend, alt))
