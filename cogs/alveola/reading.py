"""Typed steps of a turn: what to suggest, and what the words mean."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import product

from cogs.alveola import options, words
from cogs.alveola.draft import ANEW, TILE_STAGES, Draft, Stage, move_step, tile_step
from cogs.kit.face import Reader
from cogs.kit.screen import Choice, Pick
from cogs.kit.text import folded, listed
from render.alveola.labels import POWER_NAMES, cell_label, cell_named, tile_number
from rules.alveola import choices
from rules.alveola.choices import OnOffer
from rules.alveola.components import COST, Power
from rules.alveola.model import NoBee, Place, Step, Use, View, Worker
from rules.alveola.refusals import why_not
from rules.alveola.tiles import Laid
from rules.contract import Refusal

_CELL = re.compile(r"[a-z]{1,2}[0-9]{1,3}")
_BACKWARDS = re.compile(r"\b([0-9]{1,3})([a-z]{1,2})\b(?! *[0-9]+\b)")
"""As in "8m", but not in "2m 8", which is a tile's number and M8."""
_PLACEMENT = re.compile(rf"(?:tile)?([0-9]{{0,2}})((?:{_CELL.pattern}){{3}})?")
_NO_BEE = ("nobee", "no", "none", "skip", "pass")
_RULEBOOK_NAMES = {
    "fourthtile": Power.FOURTH,
    "recoveraworker": Power.WORKER,
    "tileofyourchoice": Power.CHOICE,
}


def _at(reader: Reader[View], otherwise: str, *stages: Stage) -> Draft:
    if draft := Draft.of(reader.view, reader.draft).back_to(*stages):
        return draft
    raise Refusal(otherwise)


def _letters_first(typed: str) -> str:
    return _BACKWARDS.sub(r"\2\1", unicodedata.normalize("NFKC", typed).casefold())


def _labels_in(typed: str) -> list[str]:
    """The cells named before any remark, such as a suggestion's own."""
    plain = re.split(r"[(·]|\beats\b", _letters_first(typed))[0]
    plain = re.sub(r"\b(move|from|to|on|new|worker|queen)\b", "", plain)
    return [label.upper() for label in _CELL.findall(folded(plain))]


def _tile_stage(reader: Reader[View]) -> View:
    if Draft.of(reader.view, reader.draft).board.turn.step is Step.POWER_HORNET:
        raise Refusal("Move a hornet first: your power pays for it.")
    return _at(reader, "Your tile is already placed.", *TILE_STAGES).view


def _placements(view: View) -> Iterator[tuple[int, Laid, Place]]:
    """Each with its tile's number: all the raises, and then the enlargements."""
    board = view.board
    for kind in (choices.raises, choices.enlargements):
        for offer in choices.on_offer(view):
            number = tile_number(board, offer)
            for move in kind(board, offer):
                yield number, board.hive.laying(offer.tile, move.middle, move.direction), move


def suggest_places(reader: Reader[View]) -> Iterator[tuple[str, str]]:
    for number, laid, _ in _placements(_tile_stage(reader)):
        value = f"{number} {words.cells(words.spelt(laid))}"
        gain = words.raise_words(laid) if laid.level > 1 else "on the ground"
        yield f"{value} · {gain} · full: {words.cells(laid.full_cells)}", value


def read_place(reader: Reader[View], typed: str) -> Pick:
    """A tile's number and three cells, or the number alone to see its places.

    The cells' order matters only if the tile fits them in several ways.
    """
    view = _tile_stage(reader)
    parts = _PLACEMENT.fullmatch(folded(_letters_first(typed.split("·")[0])))
    if not parts or not any(parts.groups()):
        _, example = next(suggest_places(reader))
        raise Refusal(
            f"Type the tile's number and three cells, full ones first, as in `{example}`; "
            "or just the number, to see where it fits."
        )
    offers = {tile_number(view.board, offer): offer for offer in choices.on_offer(view)}
    if parts[1] and int(parts[1]) not in offers:
        raise Refusal(f"You can take tile {listed(map(str, offers), 'or')}, not {int(parts[1])}.")
    if not parts[2]:
        return Pick(tile_step(offers[int(parts[1])]))
    wanted = _labels_in(parts[2])
    fitting = [
        (number, order, len(laid.full_cells), move)
        for number, laid, move in _placements(view)
        if not parts[1] or number == int(parts[1])
        if sorted(order := [*map(cell_label, words.spelt(laid))]) == sorted(wanted)
    ]
    if not fitting and parts[1]:
        why = _why_no_fit(view, offers[int(parts[1])], wanted)
        raise Refusal(f"Tile {int(parts[1])} does not fit on {' '.join(wanted)}. {why}")
    if not fitting:
        raise Refusal(
            f"No tile fits on {' '.join(wanted)}. Type a tile's number to see its places."
        )
    exact = [move for _, order, _, move in fitting if order == wanted]
    full_first = [m for _, order, full, m in fitting if {*order[:full]} == {*wanted[:full]}]
    one_tile = len({number for number, *_ in fitting}) == 1
    for moves in (exact, full_first, [move for *_, move in fitting]):
        if one_tile and len(moves) == 1:
            return Pick(move_step(moves[0]))
    ways = (f"`{number} {' '.join(order)}`" for number, order, _, _ in fitting[:9])
    raise Refusal(f"Which do you mean, full cells first: {listed(ways, 'or')}?")


def _why_no_fit(view: View, offer: OnOffer, labels: list[str]) -> str:
    cells = {label: cell for label in labels if (cell := cell_named(label))}
    if unknown := [label for label in labels if label not in cells]:
        return f"There is no cell {unknown[0]}: the columns skip I and O."
    for middle, direction in product(cells.values(), offer.tile.directions):
        if {*offer.tile.cells(middle, direction)} == {*cells.values()}:
            return why_not(view, Place(offer.pile, middle, direction, offer.depth))
    return f"Those cells do not make its {offer.tile.shape} shape."


def suggest_powers(reader: Reader[View]) -> Iterator[tuple[str, str]]:
    for power in options.powers(Draft.of(reader.view).board):
        name = POWER_NAMES[power]
        yield f"{name} ({COST[power]} {words.FLOWER}): {words.POWER_EFFECTS[power]}", name


def read_power(reader: Reader[View], typed: str) -> Pick:
    board, wanted = Draft.of(reader.view).board, folded(typed.split("(")[0])
    named = [p for p in board.powers if wanted in (p, folded(POWER_NAMES[p]))]
    named = named or [p for p in board.powers if _RULEBOOK_NAMES.get(wanted) is p]
    named = named or [p for p in board.powers if wanted in folded(POWER_NAMES[p])]
    if len(named) != 1:
        raise Refusal(f"This game's powers are {listed(POWER_NAMES[p] for p in board.powers)}.")
    if step := options.powers(board).get(named[0]):
        return Pick(ANEW + step)
    raise Refusal(why_not(reader.view, Use(named[0])))


def _bee_stage(reader: Reader[View]) -> Draft:
    return _at(reader, "There is no bee to place now: a bee follows your tile.", Stage.BEE)


def suggest_bees(reader: Reader[View]) -> list[tuple[str, str]]:
    return [*map(_suggestion, options.bees(_bee_stage(reader).board)), ("No bee", "none")]


def read_bee(reader: Reader[View], typed: str) -> Pick:
    """The cell for a new worker; two cells, to move one; "queen"; or "none"."""
    moves, wanted = choices.bee_moves(_bee_stage(reader).board), _labels_in(typed)
    if folded(typed) in _NO_BEE:
        return Pick(move_step(NoBee()))
    queen = "queen" in typed.casefold()
    named = []
    for move in moves:
        origin = [cell_label(move.origin)] if isinstance(move, Worker) and move.origin else []
        is_kind = queen != isinstance(move, Worker)
        bare = not origin and folded(typed) in ("queen", "new", "worker", "newworker")
        if is_kind and (bare or wanted == [*origin, cell_label(move.cell)]):
            named.append(move)
    if len(named) != 1:
        raise Refusal(_one_of(suggest_bees(reader)))
    return Pick(move_step(named[0]))


def _hornet_stage(reader: Reader[View]) -> Draft:
    return _at(reader, "You have no hornet move to make now.", Stage.HORNET)


def suggest_hornets(reader: Reader[View]) -> list[tuple[str, str]]:
    board = _hornet_stage(reader).board
    return [_suggestion(options.hornet(board, m, reader.names)) for m in choices.hornet_step(board)]


def read_hornet(reader: Reader[View], typed: str) -> Pick:
    """Two cells; or only the second, if just one hornet can go there."""
    wanted = _labels_in(typed)
    named = [
        move
        for move in choices.hornet_step(_hornet_stage(reader).board)
        if wanted in ([cell_label(move.origin), cell_label(move.cell)], [cell_label(move.cell)])
    ]
    if len(named) != 1:
        raise Refusal(_one_of(suggest_hornets(reader)))
    return Pick(move_step(named[0]))


def _suggestion(choice: Choice) -> tuple[str, str]:
    queen = ["queen"] if choice.emoji == words.QUEEN else []
    return choice.label, " ".join(queen + _labels_in(choice.label))


def _one_of(suggestions: list[tuple[str, str]]) -> str:
    return f"You can type {listed((f'`{value}`' for _, value in suggestions), 'or')}."
