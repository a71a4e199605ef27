"""The board's picture in words, for those who cannot see it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from cogs.honk import words
from cogs.honk.panels import drafted
from cogs.kit.alt_text import LONGEST_ALT, result, seat_name
from cogs.kit.face import Reader
from cogs.kit.text import Names, shorten
from locales import _, listing, ngettext
from render.honk.labels import letter
from rules.contract import Outcome, Seat
from rules.honk.components import Components
from rules.honk.gaggle import Goose, around
from rules.honk.model import Fed, Player, Took, View
from rules.honk.naming import by_colour
from rules.honk.scoring import ranking


def alt_text(view: View) -> str:
    """The alt text of a game under way."""
    assert view.turn is not None
    free = (f"{words.called(view, g)} {_(by_colour(view.cost(g)))}" for g in view.gaggle.free)
    lines = [
        _left(view),
        _("{seat} to play.", seat=seat_name(view.turn)),
        _("Free: {geese}.", geese=", ".join(free)),
        *(_holdings(view, player, seat_name(seat)) for seat, player in enumerate(view.players)),
    ]
    return shorten(" ".join(lines), LONGEST_ALT)


def final_alt_text(view: View, outcome: Outcome) -> str:
    """The alt text of a closed table. Only a game that is over has scores."""
    seats = outcome.best_first
    if view.turn is None:
        scores = ranking(view).scores
        each = listing(f"{seat_name(seat)} {scores[seat]}" for seat in seats)
        lines = [_("Final scores: {scores}.", scores=each)]
    else:
        lines = [_holdings(view, view.players[seat], seat_name(seat)) for seat in seats]
    return shorten(" ".join([result(outcome), *lines]), LONGEST_ALT)


def describe(reader: Reader[View]) -> Iterator[str]:
    """The players, beginning with the reader, and then the heap from the top down."""
    view, names, first = reader.view, reader.names, reader.seat or 0
    if view.turn is None:
        yield words.ending(view, names)
    else:
        yield from _turn_so_far(reader, view.turn)
        yield _left(view)
        yield from words.warnings(view)
        yield from _last_move(view, names)
    yield _("**Players, in turn order**")
    for seat in (*range(first, len(view.players)), *range(first)):
        yield _holdings(view, view.players[seat], names[seat])
        if seat == reader.seat and (values := view.won_values[seat]):
            yield words.worth(values)
    if view.turn is not None:
        yield from _heap(view)


def diets(box: Components) -> Iterator[str]:
    for species in box.species:
        yield _("{species} eats {cost}.", species=_(species.name), cost=by_colour(species.cost))


def _turn_so_far(reader: Reader[View], turn: Seat) -> Iterator[str]:
    player, name = reader.view.players[turn], reader.names[turn]
    yield (
        words.task(reader.view, player, name) if player.excess else _("{seat} to play.", seat=name)
    )
    if reader.draft:
        take, discard = drafted(reader.draft)
        yield _(
            "Not yet confirmed: you take {food} and discard {spare}. What follows is without that.",
            food=by_colour(take.cards),
            spare=by_colour(discard.cards),
        )


def _left(view: View) -> str:
    return _(
        "In the heap: {geese} and {golden_eggs}.",
        geese=ngettext("{count} goose", "{count} geese", view.geese_left),
        golden_eggs=ngettext("{count} golden egg", "{count} golden eggs", len(view.gaggle.eggs)),
    )


def _last_move(view: View, names: Names) -> Iterator[str]:
    match view.last:
        case Took(seat, cards):
            yield _("{name} took {food}.", name=names[seat], food=by_colour(cards))
        case Fed() as fed:
            yield words.tell(fed, names)


def _holdings(view: View, player: Player, name: str) -> str:
    geese = [
        _("{count} {species}", count=count, species=words.species_name(view, kind))
        for kind, count in enumerate(player.collection)
        if count
    ]
    return _(
        "{name}: {food}; {geese}; {eggs}.",
        name=name,
        food=by_colour(player.hand) if player.hand else _("no food"),
        geese=", ".join(geese) or _("no geese"),
        eggs=words.haul(player.eggs, player.golden_eggs),
    )


def _heap(view: View) -> Iterator[str]:
    """Covered geese get numbers, so that what lies on what can be told."""
    gaggle = view.gaggle
    labels = {goose: letter(gaggle, goose) for goose in gaggle.free}
    labels |= {goose: str(n) for n, goose in enumerate(reversed(gaggle.covered), 1)}

    def among(geese: Iterable[Goose]) -> str:
        return listing(labels[goose] for goose in geese)

    yield _("**Free geese**")
    for goose in gaggle.free:
        name, cost = words.called(view, goose), by_colour(view.cost(goose))
        yield _("{species} eats {cost}.", species=name, cost=cost)
    if gaggle.covered:
        yield _("**Covered geese**")
    for goose in reversed(gaggle.covered):
        over = (g for g in labels if g.layer > goose.layer and g.cells & goose.cells)
        yield _(
            "{species} ({number}) lies under {geese}, and eats {cost}.",
            species=words.species_name(view, goose.species),
            number=labels[goose],
            geese=among(over),
            cost=by_colour(view.cost(goose)),
        )
    if view.buried:
        yield ngettext(
            "{count} more goose is buried out of sight.",
            "{count} more geese are buried out of sight.",
            view.buried,
        )
    if gaggle.eggs:
        yield _("**Golden eggs**")
    nests = Counter(among(g for g in labels if g.cells & around(egg)) for egg in gaggle.eggs)
    for geese, count in nests.items():
        yield ngettext(
            "{count} golden egg lies under {geese}.",
            "{count} golden eggs lie under {geese}.",
            count,
            geese=geese,
        )
    yield _("**What each species eats**")
    yield from diets(view.components)
