"""The private panel in which a player arranges their folder, and looks at it afterwards."""

from collections.abc import Sequence
from functools import partial

from cogs.honeypot.words import shown, spelt
from cogs.kit.face import Reader
from cogs.kit.screen import Button, Choice, Control, Menu, Pick, Picture, Play, Screen
from render.honeypot.labels import DEPTH_NAMES
from render.honeypot.scenes import draw_hand
from render.kit.figures import signed
from rules.contract import Refusal
from rules.honeypot import scoring
from rules.honeypot.arranging import layers, pair_at, seal_of, seals
from rules.honeypot.model import BOTTOM, MIDDLE, TOP, Hand, Phase, Places, View

PANEL = "folder"


def choices(hand: Hand, placed: Sequence[Places]) -> list[Places]:
    """The different pairs that could go next: on top, or in the middle under `placed`."""
    fitting = (layers(seal) for seal in seals(hand) if not placed or seal.top == placed[TOP])
    return list(dict.fromkeys(layer[len(placed)] for layer in fitting))


def check_arranging(view: View) -> None:
    if view.board.phase is not Phase.ARRANGE:
        raise Refusal("Too late: this round's folders have been passed on.")


def pick(view: View, step: str) -> tuple[str, ...]:
    check_arranging(view)
    if step not in _drafts(view.hand):
        raise Refusal("Those pairs do not fit your six cards. Please arrange them again.")
    return (step,)


def panel(reader: Reader[View]) -> Screen:
    view = reader.view
    if view.seat is None:
        raise Refusal("You are not playing at this table, so you have no folder.")
    receiver = reader.names[view.board.after(view.seat)]
    if view.board.phase is not Phase.ARRANGE:
        assert view.seal is not None
        return _screen(reader, f"**Your folder** went to {receiver}.", layers(view.seal), [])
    placed = _drafts(view.hand).get(reader.draft[0]) if reader.draft else None
    if view.seal and (placed is None or placed == layers(view.seal)[:BOTTOM]):
        text = f"**Your folder is sealed** for {receiver}. You may change it until all have sealed."
        again = Button("Rearrange", Pick(_step(())), emoji="🔀")
        return _screen(reader, text, layers(view.seal), [[again]])
    return _arranging(reader, receiver, placed or ())


def _arranging(reader: Reader[View], receiver: str, placed: tuple[Places, ...]) -> Screen:
    view = reader.view
    back = []
    if placed:
        back.append(Button("Back", Pick(_step(placed[:-1])), emoji="↩️"))
    elif view.seal:
        back.append(Button("Leave it as it is", Pick(_step(layers(view.seal)[:BOTTOM])), emoji="↩️"))
    standing = "\n-# Until you seal again, your earlier folder stands." if view.seal else ""
    if len(placed) > MIDDLE:
        seal = seal_of(view.hand, *placed)
        # The last seal starts the round, and a panel left open would push the board out of sight.
        last = view.seal is None and view.sealed.count(False) == 1
        button = Button("Seal the folder", Play((seal,), "" if last else PANEL), "success", "🔒")
        text = f"**Ready to seal?** This is the folder that {receiver} will get.{standing}"
        return _screen(reader, text, layers(seal), [[button, *back]])
    if placed:
        text = f"**Now the middle pair** for {receiver}. The other two go at the bottom."
    else:
        text = (
            f"**Arrange your folder** for {receiver}, who sees the top pair first. They keep a "
            "pair or dig past it, and must keep the bottom one if they get there."
        )
    menu = Menu(f"Choose the {'middle' if placed else 'top'} pair…", _menu(reader, placed))
    return _screen(reader, text + standing, placed, [menu, back] if back else [menu])


def _menu(reader: Reader[View], placed: tuple[Places, ...]) -> list[Choice]:
    """The best pair for the receiver comes first."""
    view = reader.view
    assert view.seat is not None
    receiver = view.board.after(view.seat)
    worth = {
        places: scoring.swing(view.board.agents, receiver, pair_at(view.hand, places))
        for places in choices(view.hand, placed)
    }
    return [
        Choice(
            shown(*pair_at(view.hand, places)),
            Pick(_step((*placed, places))),
            f"{signed(worth[places])} for {reader.names.plain(receiver)} now",
        )
        for places in sorted(worth, key=lambda places: -worth[places])
    ]


def _screen(
    reader: Reader[View], text: str, placed: Sequence[Places], controls: Sequence[Control]
) -> Screen:
    view = reader.view
    assert view.seat is not None
    lines, alt = [text], [f"Your cards: {', '.join(map(spelt, view.hand))}."]
    for depth, places in enumerate(placed):
        name, pair = DEPTH_NAMES[depth], pair_at(view.hand, places)
        line = f"{name}: {shown(*pair)}"
        if view.board.phase is Phase.ARRANGE:
            swing = scoring.swing(view.board.agents, view.board.after(view.seat), pair)
            line += f" (**{signed(swing)}** for them)"
        elif _may_swipe_back(view, depth):
            swing = scoring.swing(view.board.agents, view.seat, pair)
            line += f" (**{signed(swing)}** for you, if you swipe)"
        lines.append(line)
        alt.append(f"{name}: {spelt(*pair)}.")
    sealed = view.seal is not None and tuple(placed) == layers(view.seal)
    picture = Picture(partial(draw_hand, view, placed, sealed=sealed), " ".join(alt))
    return Screen("\n".join(lines), picture, controls)


def _may_swipe_back(view: View, depth: int) -> bool:
    folder = view.board.folders[-1]
    return view.seat in view.board.asked and folder.author == view.seat and depth > folder.depth


def _step(placed: Sequence[Places]) -> str:
    """A step names the whole draft, as in "pairs-03-12", so a double tap does no harm."""
    return "-".join(["pairs", *(f"{one}{other}" for one, other in placed)])


def _drafts(hand: Hand) -> dict[str, tuple[Places, ...]]:
    """Every half-built or whole arrangement of a hand, by its step."""
    drafts = (layers(seal)[:count] for seal in seals(hand) for count in (0, 1, 2))
    return {_step(placed): placed for placed in drafts}
