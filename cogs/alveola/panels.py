"""The private panel, at each stage of a turn."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from math import ceil

from cogs.alveola import options, words
from cogs.alveola.draft import (
    BACK,
    CONFIRM,
    SPOTS_SHOWN,
    Draft,
    Stage,
    move_step,
    page_step,
    spot_step,
)
from cogs.alveola.options import buttons_or_menus
from cogs.kit.screen import MOST_CHOICES, Button, Choice, Control, Menu, Pick, Picture, Screen
from cogs.kit.text import Names, counted
from render.alveola import steps
from render.alveola.board import board_picture
from render.alveola.labels import RAISES_SHOWN, cell_label, preview_letter, ring_order, tile_number
from rules.alveola import choices
from rules.alveola.model import Board, HornetMoved, Look, NoBee, QueenPlaced, Step, Worker
from rules.alveola.scoring import score, team_of
from rules.alveola.tiles import Cell
from rules.alveola.turn import FLOWERS_FOR_ENLARGING


def turn_panel(draft: Draft, names: Names) -> Screen:
    screen = _STAGES[draft.stage](draft, names)
    if not draft.steps:
        return screen
    back, controls = Button("Back", Pick(BACK), emoji="↩️"), [*screen.controls]
    # A lone button shares its row, which keeps the picture on a phone's screen.
    last = controls[-1]
    if not isinstance(last, Menu) and len(last) == 1:
        controls[-1] = [*last, back]
    else:
        controls.append([back])
    text = screen.text
    if draft.events and draft.stage is not Stage.CONFIRM:
        text += f"\n-# So far, to be confirmed: you {'; '.join(_deeds(draft, names))}."
    return replace(screen, text=text, controls=controls)


def _deeds(draft: Draft, names: Names) -> list[str]:
    return [words.deed(event, names, "your") for event in draft.events]


def _tile(draft: Draft, names: Names) -> Screen:
    board, seen = draft.board, draft.view.seen
    text = "### Choose a tile"
    controls = buttons_or_menus("Choose a tile…", options.tiles(draft.view))
    if seen:
        alt = "; ".join(f"Tile {n}: {words.tile_words(tile)}" for n, tile in enumerate(seen, 1))
        text += "\nOnly you can see this pile. You must play one of its tiles."
        return Screen(text, Picture(partial(steps.seen_pile, board, seen), alt), controls)
    if powers := options.powers(board):
        text += f"\nOr first use a power. This turn then earns no {words.FLOWER}."
        text += "".join(f"\n- {words.power_line(power)}" for power in powers)
        controls.append(options.power_buttons(board))
    return Screen(text, Picture(partial(board_picture, board), words.describe(board)), controls)


def _look(draft: Draft, names: Names) -> Screen:
    board = draft.board
    buttons = [
        Button(
            f"Look through pile {ring_order(board).index(move.pile) + 1} "
            f"({board.piles[move.pile].height} tiles)",
            Pick(move_step(move)),
            "danger",
        )
        for move in choices.power_moves(board)
        if isinstance(move, Look)
    ]
    text = (
        "### Look through which pile?\n⚠️ **There is no going back:** you pay "
        f"1 {words.FLOWER} at once, and must play a tile of that pile."
    )
    return Screen(text, Picture(partial(board_picture, board), words.describe(board)), [buttons])


def _place(draft: Draft, names: Names) -> Screen:
    board, offer = draft.board, draft.offer
    assert offer
    page, pages = draft.page, draft.pages
    raises = draft.raises[page * RAISES_SHOWN :][:RAISES_SHOWN]
    spots = [*draft.spots][page % ceil(len(draft.spots) / SPOTS_SHOWN) * SPOTS_SHOWN :][
        :SPOTS_SHOWN
    ]
    laid = [draft.laid(move) for move in raises]

    number = tile_number(board, offer)
    controls: list[Control] = []
    if raises:
        text = f"### Raise or enlarge with tile {number}\n**Raise:** tap a preview's letter."
        labels = (f"{preview_letter(n)} · {words.raise_words(t)}" for n, t in enumerate(laid))
        pairs = zip(labels, raises, strict=True)
        controls.append([Button(label, Pick(move_step(m)), "primary") for label, m in pairs])
    else:
        text = f"### Enlarge with tile {number}"
    gain = f", +{FLOWERS_FOR_ENLARGING} {words.FLOWER}" * (not board.turn.power)
    text += f"\n**Enlarge{gain}:** choose a pale spot to cover, then which way round."
    size = ceil(len(spots) / ceil(len(spots) / MOST_CHOICES))
    controls += [_spot_menu(draft, spots[n : n + size]) for n in range(0, len(spots), size)]
    if pages > 1:
        more = f"More places (page {page + 1} of {pages})"
        controls.append([Button(more, Pick(page_step((page + 1) % pages)))])
    alt = f"The hive, with {len(spots)} labelled spots for a {words.tile_words(offer.tile)} tile."
    alt += "".join(
        f" Raise {preview_letter(n)}: {words.cells(t.cells)}." for n, t in enumerate(laid)
    )
    draw = partial(steps.places, board, offer.tile, laid, spots)
    return Screen(text, Picture(draw, alt), controls)


def _spot_menu(draft: Draft, spots: list[Cell]) -> Menu:
    offered = [
        Choice(cell_label(cell), Pick(spot_step(cell)), counted(len(draft.spots[cell]), "way"))
        for cell in spots
    ]
    return Menu(f"Enlarge at a spot ({offered[0].label} to {offered[-1].label})…", offered)


def _way(draft: Draft, names: Names) -> Screen:
    assert draft.spot
    moves = draft.spots[draft.spot]
    laid = [draft.laid(move) for move in moves]
    buttons, alt = [], "The cells of each way, full ones first."
    for index, (move, tile) in enumerate(zip(moves, laid, strict=True)):
        buttons.append(Button(preview_letter(index), Pick(move_step(move)), "primary"))
        alt += f" {preview_letter(index)}: {words.cells(words.spelt(tile))}."
    text = f"### Which way round?\nEach preview shows your tile over {cell_label(draft.spot)}."
    return Screen(text, Picture(partial(steps.ways, draft.board, draft.spot, laid), alt), [buttons])


def _bee(draft: Draft, names: Names) -> Screen:
    moves = choices.bee_moves(draft.board)
    named = {move.cell for move in moves} | {m.origin for m in moves if isinstance(m, Worker)}
    controls = buttons_or_menus("Put a bee on your tile…", options.bees(draft.board))
    controls.append([Button("No bee", Pick(move_step(NoBee())))])
    text = "### Put a bee on your tile?"
    if hornet_moves := draft.board.turn.hornet_moves:
        text += f"\nAfter this, you make {counted(hornet_moves, 'hornet move')}."
    return Screen(text, _hive(draft, {cell for cell in named if cell}), controls)


def _hornet(draft: Draft, names: Names) -> Screen:
    board = draft.board
    moves = choices.hornet_step(board)
    controls: list[Control] = []
    for origin in board.hornets:
        its = [move for move in moves if move.origin == origin]
        offered = [options.hornet(board, move, names) for move in its]
        styles = [options.hornet_style(board, move) for move in its]
        controls += buttons_or_menus(f"Fly the hornet on {cell_label(origin)}…", offered, styles)
    flying = board.turn.flying
    # The arrow on a step's button says where it goes; labels all round would hide the cells.
    named = {move.origin for move in moves} | {move.cell for move in moves if flying}
    heading = "Fly a hornet to an icon" if flying else "Move a hornet one cell"
    text = f"### {heading}{_hornets_due(board) if board.turn.step is Step.HORNET else ''}"
    return Screen(text, _hive(draft, named), controls)


def _hornets_due(board: Board) -> str:
    """Which of the turn's hornet moves this is, and what brought them on."""
    made = isinstance(board.latest[-1], HornetMoved)
    if made + board.turn.hornet_moves == 2:
        return f" ({made + 1} of 2)\nOne for your tile's icon, one for the hornet tile."
    if board.hive.tiles[-1].tile.icon:
        return "\nYou must: your tile has a hornet icon."
    return "\nYou must: the spoon went by the hornet tile."


def _confirm(draft: Draft, names: Names) -> Screen:
    seat, board = draft.start.board.turn.seat, draft.board
    before, after = score(draft.start.board, seat).total, score(board, seat).total
    text = "### Play this turn?" + "".join(f"\n- You {deed}." for deed in _deeds(draft, names))
    text += f"\n- Your points: {before} → **{after}**" * (before != after)
    victims = [event.victim for event in draft.events if isinstance(event, HornetMoved)]
    warnings = []
    if seat in victims:
        warnings.append("eats your own worker")
    if any(member != seat and member in victims for member in team_of(board, seat)):
        warnings.append("eats your partner's worker")
    if board.turn.step is Step.OVER:
        warnings.append("ends the game")
    elif any(isinstance(event, QueenPlaced) for event in draft.events):
        warnings.append("starts the last round")
    text += "".join(f"\n- ⚠️ This turn **{warning}**." for warning in warnings)
    label = f"Confirm: {warnings[0]}" if warnings else "Confirm"
    confirm = Button(label, Pick(CONFIRM), "danger" if warnings else "success")
    return Screen(text, _hive(draft, ()), [[confirm]])


def _hive(draft: Draft, named: Collection[Cell]) -> Picture:
    return Picture(partial(steps.labelled, draft.board, named), words.describe(draft.board))


_STAGES: dict[Stage, Callable[[Draft, Names], Screen]] = {
    Stage.TILE: _tile,
    Stage.LOOK: _look,
    Stage.PLACE: _place,
    Stage.WAY: _way,
    Stage.BEE: _bee,
    Stage.HORNET: _hornet,
    Stage.CONFIRM: _confirm,
}
