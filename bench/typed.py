"""The slowest that any text within the limit is read."""

import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, partial
from random import Random

from bench.report import Row, ms
from cogs.alveola import typed
from cogs.honeypot.typed import read_seal
from cogs.honigtoepfchen.typed import read_fly
from cogs.honk.typed import read_feed, read_take
from cogs.kit.face import Reader
from cogs.kit.typed import LONGEST
from cogs.when.date_ranges import read_absence
from cogs.when.quiet_hours import read_hours
from cogs.when.zones import read_zone, suggest_zones
from locales import LANGUAGES, speaking
from rules.alveola.model import Hornet, Place, Worker
from rules.contract import Refusal
from rules.honeypot.model import Seal
from rules.honigtoepfchen.model import Fly
from rules.honk.model import Take
from tests.specimens import NAMES, face_of, states

MOST = 0.01
_WORDS = [
    "a",
    "an",
    "the",
    "1",
    "2",
    "12",
    "9.30",
    "1/2",
    "h",
    "m",
    "in",
    "at",
    "to",
    "von",
    "bis",
    "de",
    "à",
    "morgen",
    "mar",
    "next",
    "red",
    "blue",
    "x2",
    "+",
    ",",
    "intel",
    "good",
    "berry",
    "dipper",
    "disguise",
    "ruby",
    "M22",
    "N23",
    "L21",
    "tile",
    "worker",
    "move",
    "queen",
    "hornet",
    "snow",
    "goose",
    "ß",
    "🔵",
    "﷽",
    "zorp",
]


def readers() -> dict[str, Callable[[str], object]]:
    now = datetime.now(UTC)
    return {
        "dates": partial(read_absence, now=now),
        "hours": read_hours,
        "zones": partial(read_zone, now=int(now.timestamp())),
        "zone suggestions": partial(suggest_zones, now=int(now.timestamp())),
        "Honigtöpfchen": partial(read_fly, _reader("honigtoepfchen", Fly)),
        "HONK! feed": partial(read_feed, _reader("honk", Take)),
        "HONK! take": partial(read_take, _reader("honk", Take)),
        "Honeypot seal": lambda text: read_seal(_reader("honeypot", Seal), text, text),
        "Alveola power": partial(typed.read_power, _reader("alveola", Place)),
        "Alveola place": partial(typed.read_place, _reader("alveola", Place)),
        "Alveola bee": partial(typed.read_bee, _reader("alveola", Worker)),
        "Alveola hornet": partial(typed.read_hornet, _reader("alveola", Hornet)),
    }


async def measure() -> AsyncIterator[Row]:
    times, first = {}, 0.0
    for code in LANGUAGES:
        with speaking(code):
            for name, read in readers().items():
                first = max(first, _seconds(read, "x"))
                times[name, code] = max(min(_seconds(read, t) for _ in "ab") for t in _texts())
    (name, _code), slowest = max(times.items(), key=lambda item: item[1])
    yield Row(
        "Reading typed text, the slowest of any reader and language",
        f"{ms(slowest)} ({name}); {ms(first)} once, to build an index",
        ms(MOST),
        slowest <= MOST,
    )


@cache
def _reader(key: str, kind: type) -> Reader:
    """At the last moment of a game when such a move can be made."""
    game = face_of(key).game
    views = (game.view(s, seat) for s in states(face_of(key), 4)[::-1] for seat in game.to_act(s))
    view = next(v for v in views if any(isinstance(move, kind) for move in game.legal_moves(v)))
    return Reader(view, view.seat, NAMES)


def _texts() -> Iterator[str]:
    rng = Random(0)
    yield from ((f"{word} " * LONGEST)[:LONGEST] for word in _WORDS)
    yield from ((word * LONGEST)[:LONGEST] for word in _WORDS)
    for _ in range(150):
        yield " ".join(rng.choices(_WORDS[:-2], k=rng.choice([2, 4, 8, 60])))[:LONGEST]


def _seconds(read: Callable[[str], object], text: str) -> float:
    began = time.process_time()
    with suppress(Refusal):
        read(text)
    return time.process_time() - began
