"""Typed steps of a turn: what to suggest, and what the words mean."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

from cogs.alveola import choices, words
from cogs.alveola.draft import (
    ANEW,
    ASKING_FOR_A_TILE,
    Asking,
    Draft,
    move_step,
    spot_step,
    tile_step,
)
from cogs.alveola.spellings import BEE_WORDS, HORNET_WORDS, PLACE_WORDS, POWER_WORDS, Word
from cogs.kit.face import Reader
from cogs.kit.screen import Button, Choice, Pick
from cogs.kit.typed import in_each_language, one_of
from cogs.kit.vocabulary import Term
from locales import _, listing
from render.alveola.labels import cell_label, cell_named, power_name, preview_letter, tile_number
from rules.alveola import legal
from rules.alveola.components import COST, Power
from rules.alveola.legal import OnOffer
from rules.alveola.model import NoBee, Place, Queen, Step, Use, View
from rules.alveola.refusals import objection
from rules.alveola.tiles import Cell, Laid, neighbours
from rules.contract import Refusal
from rules.phrase import Phrase

_Readings: TypeAlias = list[tuple[str, Pick]]
_KINDS = {Word.QUEEN, Word.WORKER, Word.MOVE, Word.NEW}


def suggest_place(reader: Reader[View]) -> Iterator[tuple[str, str]]:
    for number, laid, _move in _placements(_at_tile(reader).view):
        yield f"{_typed(number, laid)} · {_gain(laid)}", _typed(number, laid)


def read_place(reader: Reader[View], typed: str) -> Pick:
    """A tile's number and three cells, the number alone, or what the panel shows to choose from.

    The cells' order matters only if the tile fits them in several ways.
    """
    draft = _at_tile(reader)

    def labels() -> Iterator[tuple[str, Pick]]:
        yield from _picks(choices.tiles(draft.view))
        for index, move in enumerate(draft.previewed):
            yield preview_letter(index), Pick(move_step(move))
        if "·" in typed:
            yield from _picks([*choices.previews(draft), *choices.previews(draft, worded=True)])
            # One label for each remark is enough for the remark to be understood after any cells.
            remarks = {_gain(laid): (n, laid, m) for n, laid, m in _placements(draft.view, most=1)}
            for gain, (number, laid, move) in remarks.items():
                yield f"{_typed(number, laid)} · {gain}", Pick(move_step(move))

    number, laid, _move = next(_placements(draft.view))
    readings = PLACE_WORDS.read(
        typed,
        partial(_places_meant, draft),
        example=_typed(number, laid),
        languages=reader.languages,
        shown=in_each_language(reader.languages, labels),
    )
    return one_of(readings, Phrase("Which do you mean? The full cells come first."))


def suggest_power(reader: Reader[View]) -> Iterator[tuple[str, str]]:
    for power in choices.powers(Draft.of(reader.view).board):
        yield _power_label(power), power_name(power)


def read_power(reader: Reader[View], typed: str) -> Pick:
    board = Draft.of(reader.view).board

    def labels() -> Iterator[tuple[str, Power]]:
        for power in board.powers:
            yield _power_label(power), power
            yield f"{power_name(power)} · {COST[power]} {words.FLOWER}", power

    def meant(terms: Sequence[Term[Power]]) -> list[tuple[str, Power]]:
        if named := [p for p in board.powers if {term.meaning for term in terms} == {p}]:
            return [(power_name(power), power) for power in named]
        names = listing(map(power_name, board.powers))
        raise Refusal("This game's powers are {powers}.", powers=names)

    named = POWER_WORDS.read(
        typed,
        meant,
        example=power_name(board.powers[0]),
        languages=reader.languages,
        shown=in_each_language(reader.languages, labels),
    )
    steps = choices.powers(board)
    if usable := [(name, Pick(ANEW + steps[power])) for name, power in named if power in steps]:
        return one_of(usable)
    raise Refusal(objection(reader.view, Use(named[0][1])))


def suggest_bee(reader: Reader[View]) -> list[tuple[str, str]]:
    labels = [*(choice.label for choice in choices.bees(_at_bee(reader).board)), _("No bee")]
    return [(label, label) for label in labels]


def read_bee(reader: Reader[View], typed: str) -> Pick:
    """The cell for a new worker; two cells, to move one; "queen"; or "none"."""
    board = _at_bee(reader).board
    moves = legal.bee_moves(board)

    def meant(terms: Sequence[Term[Word | str]]) -> _Readings:
        said, named = {term.meaning for term in terms}, _cells_named(terms)
        if Word.NONE in said:
            return [(_("No bee"), Pick(move_step(NoBee())))] if len(said) == 1 else []
        fitting = []
        for move in moves:
            origin = None if isinstance(move, Queen) else move.origin
            is_queen = isinstance(move, Queen)
            kinds = {Word.QUEEN} if is_queen else {Word.WORKER, Word.MOVE if origin else Word.NEW}
            if said & _KINDS <= kinds and named.fits(origin, move.cell):
                fitting.append((move, Word.NEW in kinds))
        # A cell alone is for a new worker, as the command says.
        chosen = [move for move, is_new in fitting if is_new and said - {Word.ANY}]
        if not fitting:
            raise _can_type(suggest_bee(reader))
        return _picks(choices.bee(board, move) for move in chosen or [m for m, _new in fitting])

    return one_of(
        BEE_WORDS.read(
            typed,
            meant,
            example=cell_label(moves[0].cell),
            languages=reader.languages,
            shown=in_each_language(reader.languages, lambda: _picks(choices.bees(board))),
        )
    )


def suggest_hornet(reader: Reader[View]) -> list[tuple[str, str]]:
    board = _at_hornet(reader).board
    return [
        (choices.hornet(board, move, reader.names).label, words.cells((move.origin, move.cell)))
        for move in legal.hornet_step(board)
    ]


def read_hornet(reader: Reader[View], typed: str) -> Pick:
    """Its cell and where it goes. What is left out is asked for, if there is a choice."""
    board = _at_hornet(reader).board
    moves = legal.hornet_step(board)

    def labels() -> Iterator[tuple[str, Pick]]:
        for move in moves if "·" in typed else ():
            in_full = choices.hornet(board, move, reader.names)
            yield from _picks([in_full, choices.hornet_button(board, move)])

    def meant(terms: Sequence[Term[Word | str]]) -> _Readings:
        named = _cells_named(terms)
        if fitting := [move for move in moves if named.fits(move.origin, move.cell)]:
            return _picks(choices.hornet(board, move, reader.names) for move in fitting)
        raise _can_type(suggest_hornet(reader))

    return one_of(
        HORNET_WORDS.read(
            typed,
            meant,
            example=words.cells((moves[0].origin, moves[0].cell)),
            languages=reader.languages,
            shown=in_each_language(reader.languages, labels),
        )
    )


class _Named(NamedTuple):
    """Cells, each after "from", "to" or neither."""

    cells: list[tuple[Word | None, str]]

    def fits(self, origin: Cell | None, cell: Cell) -> bool:
        ends = {Word.FROM: origin and cell_label(origin), Word.TO: cell_label(cell)}
        match self.cells:
            case []:
                return True
            case [(side, label)]:
                return label == ends[side] if side else label in ends.values()
            case [(Word.TO, to), (Word.FROM | None, start)] | [(None, to), (Word.FROM, start)]:
                return [start, to] == [*ends.values()]
            case [(Word.FROM | None, start), (Word.TO | None, to)]:
                return [start, to] == [*ends.values()]
        return False


def _cells_named(terms: Sequence[Term[Word | str]]) -> _Named:
    meanings = [None, *(term.meaning for term in terms)]
    return _Named(
        [
            (before if before is Word.FROM or before is Word.TO else None, meaning)
            for before, meaning in pairwise(meanings)
            if isinstance(meaning, str)
        ]
    )


def _places_meant(draft: Draft, terms: Sequence[Term[int | str]]) -> _Readings:
    view = draft.view
    numbers = [term.meaning for term in terms if isinstance(term.meaning, int)]
    wanted = [term.meaning for term in terms if isinstance(term.meaning, str)]
    offers = {tile_number(view.board, offer): offer for offer in legal.on_offer(view)}
    if len(numbers) > 1:
        return []
    if numbers and numbers[0] not in offers:
        raise Refusal(
            "You can take tile {numbers}, not {number}.",
            numbers=listing(map(str, offers), "or"),
            number=numbers[0],
        )
    if not wanted:
        return [(str(numbers[0]), Pick(tile_step(offers[numbers[0]])))]
    if len(wanted) == 1 and all(offers[number] == draft.offer for number in numbers):
        for cell in draft.spots:
            if [cell_label(cell)] == wanted:
                return [(wanted[0], Pick(spot_step(cell)))]
    cells = [cell_named(label) for label in wanted]
    if None in cells:
        raise Refusal(
            "There is no cell {cell}: the columns skip I and O.", cell=wanted[cells.index(None)]
        )
    if len(set(cells)) != len(cells) or len(cells) > 3:
        return []
    fitting = [
        (number, laid, move)
        for number, laid, move in _placements(view, cells)
        if number in (numbers or offers)
    ]
    if not fitting and numbers and len(cells) == 3:
        raise Refusal(
            "Tile {number} does not fit on {cells}. {why}",
            number=numbers[0],
            cells=" ".join(wanted),
            why=_why_no_fit(view, offers[numbers[0]], [cell for cell in cells if cell]),
        )
    if not fitting:
        raise Refusal(
            "No tile fits on {cells}. Type a tile's number to see its places.",
            cells=" ".join(wanted),
        )
    if len({number for number, _laid, _move in fitting}) == 1 and len(cells) == 3:
        exact = [fit for fit in fitting if [*words.spelt(fit[1])] == cells]
        full_first = [f for f in fitting if {*f[1].full_cells} == {*cells[: len(f[1].full_cells)]}]
        fitting = exact or full_first or fitting
    return [(_typed(number, laid), Pick(move_step(move))) for number, laid, move in fitting]


def _why_no_fit(view: View, offer: OnOffer, cells: list[Cell]) -> Phrase:
    for middle, direction in product(cells, offer.tile.directions):
        if {*offer.tile.cells(middle, direction)} == {*cells}:
            return objection(view, Place(offer.pile, middle, direction, offer.depth))
    return Phrase("Those cells do not make its shape.")


def _placements(
    view: View, covering: Sequence[Cell | None] = (), *, most: int | None = None
) -> Iterator[tuple[int, Laid, Place]]:
    """Placements with their tiles' numbers: every raise, then up to `most` enlargements a tile."""
    board, offers = view.board, legal.on_offer(view)
    near = {cell for first in covering[:1] if first for cell in (first, *neighbours(first))}
    for kind, limit in ((legal.raises, None), (legal.enlargements, most)):
        for offer in offers:
            number = tile_number(board, offer)
            for move in kind(board, offer)[:limit]:
                if not near or move.middle in near:
                    laid = board.hive.laying(offer.tile, move.middle, move.direction)
                    if all(cell in laid.cells for cell in covering):
                        yield number, laid, move


def _typed(number: int, laid: Laid) -> str:
    return f"{number} {words.cells(words.spelt(laid))}"


def _gain(laid: Laid) -> str:
    return words.raise_words(laid) if laid.level > 1 else _("on the ground")


def _power_label(power: Power) -> str:
    return f"{power_name(power)} · {COST[power]} {words.FLOWER} · {_(words.POWER_EFFECTS[power])}"


def _picks(controls: Iterable[Button | Choice]) -> _Readings:
    return [(control.label, control.does) for control in controls if isinstance(control.does, Pick)]


def _can_type(suggestions: list[tuple[str, str]]) -> Refusal:
    values = (f"`{value.partition(' · ')[0]}`" for _label, value in suggestions)
    return Refusal("You can type {moves}.", moves=listing(values, "or"))


def _at(reader: Reader[View], otherwise: Phrase, *asking: Asking) -> Draft:
    if draft := Draft.of(reader.view, reader.draft).back_to(*asking):
        return draft
    raise Refusal(otherwise)


def _at_tile(reader: Reader[View]) -> Draft:
    if Draft.of(reader.view, reader.draft).board.turn.step is Step.POWER_HORNET:
        raise Refusal("Move a hornet first: your power has paid for it.")
    return _at(reader, Phrase("Your tile is already placed."), *ASKING_FOR_A_TILE)


def _at_bee(reader: Reader[View]) -> Draft:
    return _at(reader, Phrase("There is no bee to place now: a bee follows your tile."), Asking.BEE)


def _at_hornet(reader: Reader[View]) -> Draft:
    return _at(reader, Phrase("You have no hornet move to make now."), Asking.HORNET)
