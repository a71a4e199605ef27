"""What Nim says and shows."""

from collections.abc import Sequence
from functools import partial

from cogs.kit.face import Face, Option, Reader
from cogs.kit.screen import Button, Control, Picture, Play, Screen
from cogs.kit.text import Names
from locales import N_, _, ngettext
from render.nim.board import LETTERS, draw_board, draw_cover
from rules.contract import Seat
from rules.nim import GAME
from rules.nim.critic import is_winning
from rules.nim.model import Options, Take, Took, View, takes


def label(take: Take) -> str:
    return _("Take {count} from {heap}", count=take.count, heap=LETTERS[take.heap])


class NimFace(Face[View, Take, Took, Options]):
    game = GAME
    title = "Nim"
    emoji = "🪨"
    pitch = N_("Take stones from heaps, and mind who gets the last one")
    credit = N_("A traditional game")
    minutes = 3
    options = (
        Option(
            "last_loses",
            N_("What the last stone does to whoever takes it"),
            {N_("It wins"): False, N_("It loses"): True},
        ),
    )

    def cover(self) -> Picture:
        return Picture(draw_cover, _("Nim: three heaps of stones."))

    def rules(self) -> Sequence[Screen]:
        turn = _("On your turn, take stones from one heap. House rule: three at most.")
        goal = _("Whoever takes the last stone wins, unless the table chose the opposite.")
        return [Screen(turn, self.cover()), Screen(goal)]

    def variant(self, options: Options) -> str:
        return _("The last stone loses") if options.last_loses else ""

    def picture(self, view: View) -> Picture:
        heaps = zip(LETTERS, view.state.heaps, strict=False)
        lines = (
            ngettext("Heap {heap}: {count} stone.", "Heap {heap}: {count} stones.", n, heap=letter)
            for letter, n in heaps
        )
        return Picture(partial(draw_board, view), "\n".join(lines))

    def prompt(self, view: View, names: Names) -> str:
        return _("{name}, take stones from one heap.", name=names[view.state.turn])

    def standing(self, view: View, seat: Seat) -> str:
        return ngettext("{count} stone", "{count} stones", view.state.taken[seat])

    def controls(self, view: View, names: Names) -> Sequence[Control]:
        offered = takes(view.state.heaps)
        return [
            [Button(label(take), Play((take,))) for take in offered if take.heap == heap]
            for heap, stones in enumerate(view.state.heaps)
            if stones
        ]

    def ending(self, view: View, names: Names) -> str:
        return _("{name} took the last stone.", name=names[1 - view.state.turn])

    def tell(self, event: Took, names: Names) -> str:
        facts = {"name": names[event.seat], "count": event.count, "heap": LETTERS[event.heap]}
        return _("{name} took {count} from {heap}.", **facts)

    def hint(self, reader: Reader[View], moves: Sequence[Take]) -> str:
        [take] = moves
        if is_winning(reader.view.state, take):
            return _("**{move}**: you then win, if you make no slip.", move=label(take))
        return _("**{move}**: nothing wins by force, so hope for a slip.", move=label(take))
