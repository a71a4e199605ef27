"""The private panel in which a player arranges their folder, and looks at it afterwards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cogs.honeypot import swiping
from cogs.honeypot.words import explained, layer, sentence, shown, spelt
from cogs.kit.face import Reader
from cogs.kit.screen import Button, Choice, Control, Menu, Open, Pick, Picture, Play, Screen
from locales import _
from render.honeypot.panels import hand_in_folder
from render.kit.figures import signed
from rules.contract import Refusal, Seat
from rules.honeypot import scoring
from rules.honeypot.arranging import layers, pair_at, pairs, seal_of, seals
from rules.honeypot.model import BOTTOM, MIDDLE, TOP, Hand, Phase, Places, View

PANEL, REARRANGE = "folder", "rearrange"


def choices(hand: Hand, placed: Sequence[Places]) -> list[Places]:
    """The different pairs that could go next: on top, or in the middle under `placed`."""
    fitting = (layers(seal) for seal in seals(hand) if not placed or seal.top == placed[TOP])
    return list(dict.fromkeys(layer[len(placed)] for layer in fitting))


def check_arranging(view: View) -> None:
    if view.board.phase is not Phase.ARRANGE:
        order = "".join(f"\n{line}" for line in _sealed_order(view))
        raise Refusal("Too late: this round's folders have been passed on.{order}", order=order)


def note(reader: Reader[View]) -> str:
    """The order that the reader sealed, for as long as sealing is the last thing that they did."""
    view = reader.view
    if view.seal is None or _has_played(view) or _was_never_passed(view):
        return ""
    return "\n".join([_whereabouts(reader), *_sealed_order(view)])


def pick(reader: Reader[View], step: str) -> tuple[str, ...]:
    check_arranging(reader.view)
    if step not in _drafts(reader.view.hand):
        raise Refusal("Those pairs do not fit your six cards. Please arrange them again.")
    return (step,)


def drafted(reader: Reader[View]) -> tuple[Places, ...] | None:
    """The pairs that the reader has chosen, or None if they have not begun."""
    return _drafts(reader.view.hand).get(reader.draft[0]) if reader.draft else None


def panel(reader: Reader[View]) -> Screen:
    view, text = reader.view, _whereabouts(reader)
    if _was_never_passed(view):
        return Screen(_("The game is over."))
    if view.board.phase is not Phase.ARRANGE:
        assert view.seal is not None
        return _screen(reader, text, layers(view.seal), [])
    placed = drafted(reader)
    if view.seal and placed in (None, layers(view.seal)[:BOTTOM]):
        # This button outlives the arranging, and only an Open is still answered then.
        again = Button(_("Rearrange"), Open(REARRANGE), emoji="🔀")
        return _screen(reader, text, layers(view.seal), [[again]])
    if not placed:
        return _top(reader)
    return _ready(reader, *placed) if len(placed) > MIDDLE else _middle(reader, placed[TOP])


def rearrange(reader: Reader[View]) -> Screen:
    if reader.view.board.phase is Phase.ARRANGE:
        return _top(reader)
    passed = panel(reader)
    if _was_never_passed(reader.view):
        return passed
    return replace(
        passed, text=_("All have sealed, so it is too late to rearrange.") + f"\n{passed.text}"
    )


def _receiver(view: View) -> Seat:
    if view.seat is None:
        raise Refusal("You are not playing at this table, so you have no folder.")
    return view.board.after(view.seat)


def _was_never_passed(view: View) -> bool:
    """Whether the game was ended early, while the folders were being arranged."""
    return view.board.phase is Phase.OVER and not all(view.sealed)


def _whereabouts(reader: Reader[View]) -> str:
    """Who gets, or got, the reader's sealed folder."""
    receiver = reader.names[_receiver(reader.view)]
    if reader.view.board.phase is Phase.ARRANGE:
        return _(
            "**Your folder is sealed** for {name}. You may change it until all have sealed.",
            name=receiver,
        )
    return _("**Your folder** went to {name}.", name=receiver)


def _sealed_order(view: View) -> list[str]:
    folder = pairs(view.hand, view.seal) if view.seal else []
    return [layer(depth, shown(*pair)) for depth, pair in enumerate(folder)]


def _has_played(view: View) -> bool:
    """Whether the seat has kept, dug, swiped or passed in this round."""
    board = view.board
    for folder in board.opened():
        if folder.kept is None:
            return folder.receiver == view.seat and folder.depth > TOP
        settled = folder.swiper is not None or folder is not board.folders[-1]
        passed = settled and folder.kept < BOTTOM and view.seat in board.swipers(folder.receiver)
        if passed or view.seat in (folder.receiver, folder.swiper):
            return True
    return False


def _top(reader: Reader[View]) -> Screen:
    view, receiver = reader.view, _receiver(reader.view)
    text = _(
        "**Arrange your folder** for {name}, who sees the top pair first.",
        name=reader.names[receiver],
    )
    menu = [
        Choice(
            shown(*pair_at(view.hand, top)),
            Pick(_step([top])),
            _for_them(view, top),
        )
        for top in _best_first(view, [])
    ]
    controls: list[Control] = [Menu(_("Choose the top pair…"), menu)]
    if view.seal:
        text += "\n-# " + _("Until you seal again, your earlier folder stands.")
        leave = Button(_("Leave it as it is"), Pick(_step(layers(view.seal)[:BOTTOM])), emoji="↩️")
        controls.append([leave])
    return _screen(reader, text, (), controls)


def _middle(reader: Reader[View], top: Places) -> Screen:
    view, menu = reader.view, []
    text = _(
        "**Now the middle pair** for {name}. The rest go at the bottom.",
        name=reader.names[_receiver(view)],
    )
    for middle in _best_first(view, [top]):
        bottom = layers(seal_of(view.hand, top, middle))[BOTTOM]
        upper, lower = explained(_changes(view, middle)), signed(sum(_changes(view, bottom)))
        worth = _("For them: {points}. Bottom pair: {bottom}", points=upper, bottom=lower)
        menu.append(Choice(shown(*pair_at(view.hand, middle)), Pick(_step([top, middle])), worth))
    back = Button(_("Back"), Pick(_step([])), emoji="↩️")
    return _screen(reader, text, (top,), [Menu(_("Choose the middle pair…"), menu), [back]])


def _ready(reader: Reader[View], top: Places, middle: Places) -> Screen:
    seal, receiver = seal_of(reader.view.hand, top, middle), reader.names[_receiver(reader.view)]
    buttons = [
        Button(_("Seal the folder"), Play((seal,), PANEL), "success", "🔒"),
        Button(_("Back"), Pick(_step([top])), emoji="↩️"),
    ]
    text = _("**Ready to seal?** This is the folder that {name} will get.", name=receiver)
    return _screen(reader, text, layers(seal), [buttons])


def _changes(view: View, places: Places) -> scoring.Score:
    """What keeping this pair would do to the receiver's score."""
    return scoring.changes(view.board.agents, _receiver(view), pair_at(view.hand, places))


def _for_them(view: View, places: Places) -> str:
    return _("For them: {points}", points=explained(_changes(view, places)))


def _best_first(view: View, placed: Sequence[Places]) -> list[Places]:
    return sorted(choices(view.hand, placed), key=lambda places: -sum(_changes(view, places)))


def _screen(
    reader: Reader[View], text: str, placed: Sequence[Places], controls: Sequence[Control]
) -> Screen:
    view = reader.view
    lines, alt = [text], [_("Your cards: {cards}.", cards=", ".join(map(spelt, view.hand)))]
    for depth, places in enumerate(placed):
        pair = pair_at(view.hand, places)
        lines.append(layer(depth, shown(*pair)))
        if view.board.phase is Phase.ARRANGE:
            lines.append(f"-# {_for_them(view, places)}")
        elif depth in swiping.own_pairs_on_offer(view):
            lines.append(swiping.net_gain(view, pair))
        alt.append(sentence(layer(depth, spelt(*pair))))
    sealed = view.seal is not None and tuple(placed) == layers(view.seal)
    picture = Picture(partial(hand_in_folder, view, placed, sealed=sealed), " ".join(alt))
    return Screen("\n".join(lines), picture, controls)


def _step(placed: Sequence[Places]) -> str:
    """A step names the whole draft, as in "pairs-03-12", so a double tap does no harm."""
    return "-".join(["pairs", *(f"{one}{other}" for one, other in placed)])


def _drafts(hand: Hand) -> dict[str, tuple[Places, ...]]:
    """Every half-built or whole arrangement of a hand, by its step."""
    drafts = (layers(seal)[:count] for seal in seals(hand) for count in (0, 1, 2))
    return {_step(placed): placed for placed in drafts}
