"""The private panel, at each step of a turn."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from msgspec import structs

from cogs.alveola import choices, describing, words
from cogs.alveola.choices import buttons_or_menus
from cogs.alveola.draft import (
    ANEW,
    ASKING_FOR_A_TILE,
    BACK,
    CONFIRM,
    Asking,
    Draft,
    move_step,
    page_step,
    spot_step,
)
from cogs.kit.alt_text import LONGEST_ALT
from cogs.kit.screen import (
    MOST_CHOICES,
    Button,
    Choice,
    Control,
    Headed,
    Menu,
    Open,
    Pick,
    Picture,
    Screen,
)
from cogs.kit.text import Names, shorten
from locales import _, ngettext
from render.alveola import panels as pictures
from render.alveola.board import draw as draw_board
from render.alveola.labels import cell_label, preview_letter, ring_order, tile_number
from rules.alveola import legal
from rules.alveola.components import Power
from rules.alveola.model import (
    Board,
    HornetMoved,
    Look,
    NoBee,
    QueenPlaced,
    Step,
    Use,
    View,
    Worker,
)
from rules.alveola.ring import REACH
from rules.alveola.scoring import score, team_of
from rules.alveola.tiles import Cell, Laid, neighbours
from rules.alveola.turn import FLOWERS_FOR_ENLARGING
from rules.contract import Refusal

PILES = "piles"
"""The name of the panel that shows every pile."""


def controls(view: View, names: Names) -> Sequence[Control]:
    """The powers wait in the panel, or the board would not fit a phone's screen."""
    board = view.board
    if board.turn.step is not Step.TILE:
        return [[Button(_("Continue"), Open())]]
    tiles = choices.buttons_or_menus(_("Choose a tile…"), choices.tiles(view, ANEW))
    label = _("Power, or continue") if choices.powers(board) else _("Continue")
    has_far_piles = len(ring_order(board)) > REACH
    piles = [Button(_("Piles"), Open(PILES))] if has_far_piles else []
    return [*tiles, [Button(label, Open()), *piles]]


def piles_panel(board: Board, *, worded: bool) -> Screen:
    """The whole ring, of which the board shows only what a turn can reach."""
    if board.turn.step is Step.OVER or not board.tiles_left:
        raise Refusal("There are no more tiles to take.")
    piles = [*describing.piles(board)]
    text = _(
        "### The piles\nThey are numbered from the spoon, with a dot for each tile. "
        "The hornet tile lies on its pile."
    )
    picture = Picture(partial(pictures.every_pile, board), shorten(" ".join(piles), LONGEST_ALT))
    return Screen("\n".join([text, *(piles if worded else [])]), picture)


def turn_panel(draft: Draft, names: Names, *, worded: bool = False) -> Screen:
    screen = _screen(draft, names, worded)
    if not draft.steps:
        return screen
    back, controls = Button(_("Back"), Pick(BACK), emoji="↩️"), [*screen.controls]
    # It shares a short row, which keeps the picture on a phone's screen.
    last = controls[-1]
    if not isinstance(last, Menu | Headed) and (len(last) < 3 or draft.asking is Asking.WAY):
        controls[-1] = [*last, back]
    else:
        controls.append([back])
    text = screen.text
    if draft.asking in ASKING_FOR_A_TILE and draft.events:
        steps_so_far = " ".join(words.planned(event, names) for event in draft.events)
        text += "\n-# " + _("To be confirmed: {steps}", steps=steps_so_far)
    return replace(screen, text=text, controls=controls)


def _screen(draft: Draft, names: Names, worded: bool) -> Screen:
    match draft.asking:
        case Asking.TILE:
            return _tile(draft, worded)
        case Asking.LOOK:
            return _look(draft)
        case Asking.PLACE:
            return _raise(draft, worded) if draft.previewed else _enlarge(draft)
        case Asking.WAY:
            return _way(draft, worded)
        case Asking.BEE:
            return _bee(draft)
        case Asking.HORNET:
            return _hornet(draft, names, worded)
        case Asking.CONFIRM:
            return _confirm(draft, names)


def _tile(draft: Draft, worded: bool) -> Screen:
    board, seen = draft.board, draft.view.seen
    heading = _("Choose a tile for your extra turn") if board.turn.extra else _("Choose a tile")
    lines, offers = [f"### {heading}"], legal.on_offer(draft.view)
    controls = buttons_or_menus(_("Choose a tile…"), choices.tiles(draft.view))
    tiles = [
        _(
            "Tile {number}: {tile}.",
            number=tile_number(board, o),
            tile=describing.tile_words(o.tile),
        )
        for o in offers
    ]
    picture, alt = _board(draft), shorten(" ".join(tiles), LONGEST_ALT)
    if seen:
        lines.append(_("Only you can see this pile. You must play one of its tiles."))
        picture = Picture(partial(pictures.seen_pile, board, seen), alt)
    elif board.turn.power is Power.CHOICE:
        picture = Picture(partial(pictures.every_pile, board), alt)
    lines += tiles if worded else []
    if powers := choices.powers(board):
        lines.append(_("Or first use a power. This turn then earns no flowers."))
        lines += [f"-# {words.power_line(power)}" for power in powers]
        controls.append(choices.power_buttons(board))
    return Screen("\n".join(lines), picture, controls)


def _look(draft: Draft) -> Screen:
    board = draft.board
    buttons = [
        Button(
            _(
                "Look through pile {number} ({tiles} tiles)",
                number=ring_order(board).index(move.pile) + 1,
                tiles=board.piles[move.pile].height,
            ),
            Pick(move_step(move)),
            "danger",
        )
        for move in legal.power_moves(board)
        if isinstance(move, Look)
    ]
    text = _(
        "### Look through which pile?\n⚠️ **There is no going back:** you pay 1 flower at once, "
        "and must play a tile of that pile."
    )
    return Screen(text, _board(draft), [buttons])


def _raise(draft: Draft, worded: bool) -> Screen:
    board, offer = draft.board, draft.offer
    assert offer
    laid = [draft.laid(move) for move in draft.previewed]
    heading = _("Raise the hive with tile {number}?", number=tile_number(board, offer))
    ways = _ways(laid)
    others = [_enlarge_instead(draft)]
    if draft.raise_pages > 1:
        page = (draft.page + 1) % draft.raise_pages
        others.insert(0, Button(_("More raises"), Pick(page_step(page))))
    return Screen(
        "\n".join([f"### {heading}", *(ways if worded else [])]),
        Picture(partial(pictures.places, board, offer.tile, laid, ()), " ".join(ways)),
        [choices.previews(draft, worded=worded), others],
    )


def _enlarge_instead(draft: Draft) -> Button:
    label = _("Enlarge instead")
    if not draft.board.turn.power:
        label += f" · +{FLOWERS_FOR_ENLARGING} {words.FLOWER}"
    return Button(label, Pick(page_step(draft.raise_pages)))


def _enlarge(draft: Draft) -> Screen:
    board, offer, shore = draft.board, draft.offer, draft.page - draft.raise_pages
    assert offer
    spots = draft.shores[shore]
    text = _(
        "### Enlarge with tile {number}\nChoose a spot beside the hive for it to cover.",
        number=tile_number(board, offer),
    )
    size = ceil(len(spots) / ceil(len(spots) / MOST_CHOICES))
    controls: list[Control] = [
        _spot_menu(draft, spots[n : n + size]) for n in range(0, len(spots), size)
    ]
    others = [Button(_("Raise instead"), Pick(page_step(0)))] if draft.raises else []
    if len(draft.shores) > 1:
        page = draft.raise_pages + (shore + 1) % len(draft.shores)
        others.append(Button(_("More spots"), Pick(page_step(page))))
    alt = _(
        "The hive, with labelled spots round it for this tile: {tile}.",
        tile=describing.tile_words(offer.tile),
    )
    draw = partial(pictures.places, board, offer.tile, (), spots)
    return Screen(text, Picture(draw, alt), [*controls, others] if others else controls)


def _spot_menu(draft: Draft, spots: list[Cell]) -> Menu:
    offered = [
        Choice(
            cell_label(cell),
            Pick(spot_step(cell)),
            ngettext("{count} way", "{count} ways", len(draft.spots[cell])),
        )
        for cell in spots
    ]
    return Menu(
        _("Spots {first} to {last}…", first=offered[0].label, last=offered[-1].label), offered
    )


def _way(draft: Draft, worded: bool) -> Screen:
    assert draft.spot
    laid = [draft.laid(move) for move in draft.previewed]
    heading = _("Which way round on {spot}?", spot=cell_label(draft.spot))
    return Screen(
        "\n".join([f"### {heading}", *(_ways(laid) if worded else [])]),
        Picture(
            partial(pictures.ways, draft.board, draft.spot, laid),
            shorten(" ".join(_ways(laid)), LONGEST_ALT),
        ),
        [choices.previews(draft, worded=worded)],
    )


def _ways(laid: Sequence[Laid]) -> list[str]:
    return [
        _("{letter}: {cells}.", letter=preview_letter(index), cells=describing.laid_words(tile))
        for index, tile in enumerate(laid)
    ]


def _bee(draft: Draft) -> Screen:
    moves = legal.bee_moves(draft.board)
    named = {move.cell for move in moves} | {m.origin for m in moves if isinstance(m, Worker)}
    controls = buttons_or_menus(_("Put a bee on your tile…"), choices.bees(draft.board))
    controls.append([Button(_("No bee"), Pick(move_step(NoBee())))])
    text = "### " + _("Put a bee on your tile?")
    if hornet_moves := draft.board.turn.hornet_moves:
        text += "\n" + ngettext(
            "After this, you make {count} hornet move.",
            "After this, you make {count} hornet moves.",
            hornet_moves,
        )
    return Screen(text, _hive(draft, {cell for cell in named if cell}), controls)


def _hornet(draft: Draft, names: Names, worded: bool) -> Screen:
    board = draft.board
    moves = legal.hornet_step(board)
    controls: list[Control] = []
    for origin in sorted(board.hornets):
        its = [move for move in moves if move.origin == origin]
        if its and (worded or len(its) > len(neighbours(origin))):
            prompt = _("Move the hornet on {cell}…", cell=cell_label(origin))
            controls.append(Menu(prompt, [choices.hornet(board, move, names) for move in its]))
        elif its:
            heading = _("**The hornet on {cell}** goes to:", cell=cell_label(origin))
            controls.append(Headed(heading, [choices.hornet_button(board, move) for move in its]))
    return Screen(
        _hornet_task(board),
        Picture(partial(pictures.hornets, board, tuple(moves)), describing.alt_text(draft.view)),
        controls,
    )


def _hornet_task(board: Board) -> str:
    """Which of the turn's hornet moves this is, and what brought them on."""
    if board.turn.flying:
        return "### " + _("Fly a hornet to an icon")
    heading = "### " + _("Move a hornet one cell")
    if board.turn.step is not Step.HORNET:
        return heading
    made = isinstance(board.latest[-1], HornetMoved)
    if made + board.turn.hornet_moves == 2:
        why = _("Move {number} of 2: for your tile's icon and the hornet tile.", number=made + 1)
    elif board.hive.tiles[-1].tile.icon:
        why = _("You must: your tile has a hornet icon.")
    else:
        why = _("You must: the spoon went by the hornet tile.")
    return f"{heading}\n{why}"


def _confirm(draft: Draft, names: Names) -> Screen:
    seat = draft.start.board.turn.seat
    before, after = score(draft.start.board, seat).total, score(draft.board, seat).total
    lines = [words.planned(event, names) for event in draft.events]
    if before != after:
        lines.append(_("Your points: {before} → **{after}**", before=before, after=after))
    warnings = [*_warnings(draft)]
    lines += [f"⚠️ **{warning}**" for warning in warnings]
    text = "\n- ".join(["### " + _("Play this turn?"), *lines])
    confirm = Button(_("Confirm"), Pick(CONFIRM), "danger" if warnings else "success")
    return Screen(text, _hive(draft, ()), [[confirm]])


def _warnings(draft: Draft) -> Iterator[str]:
    seat, board = draft.start.board.turn.seat, draft.board
    victims = [event.victim for event in draft.events if isinstance(event, HornetMoved)]
    if seat in victims:
        yield _("This turn eats your own worker.")
    if any(member != seat and member in victims for member in team_of(board, seat)):
        yield _("This turn eats your partner's worker.")
    if board.turn.step is Step.OVER:
        yield _("This turn ends the game.")
    elif any(isinstance(event, QueenPlaced) for event in draft.events):
        yield _("This turn starts the last round.")
    paid = draft.start.board.turn.power is Power.REPLAY or Use(Power.REPLAY) in draft.moves
    if paid and not board.turn.extra:
        yield _("You lose the extra turn that you pay for.")


def _board(draft: Draft) -> Picture:
    """From a spectator's view, so that the picture on the board is used again where it can be."""
    view = structs.replace(draft.view, seat=None, seen=())
    return Picture(partial(draw_board, view), describing.alt_text(view))


def _hive(draft: Draft, named: Collection[Cell]) -> Picture:
    return Picture(
        partial(pictures.labelled, draft.board, sorted(named)), describing.alt_text(draft.view)
    )
