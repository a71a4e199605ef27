"""Drawing and encoding crowded boards."""

import time
from collections.abc import AsyncIterator
from io import BytesIO
from random import Random
from statistics import mean
from typing import Any

from PIL import Image

from bench import peers
from bench.report import Row, ms
from cogs.kit.face import AnyFace
from render.kit.encoding import drawn
from rules.games import KEYS
from rules.playout import playout
from tests.specimens import crowded, face_of

TIMES_THE_PEER = 4
MOST_BYTES = 150_000
PLAYERS = {"honeypot": "random"}
"""Where greedy players are slow, and random ones fill the board as well."""


async def measure(boards: int) -> AsyncIterator[Row]:
    if absent := peers.missing("discord_games", "discord-games"):
        yield absent
    else:
        yield Row(
            f"Peer: {peers.named('discord-games')}", "the fastest of its Pillow boards, below"
        )
        await peers.board_costs(Random())  # Its first loads its fonts.
    for key in KEYS:
        face = face_of(key)
        views = [crowded_view(face, seed) for seed in range(4 * boards)]
        # The earlier ones fill the sprite cache, as some minutes of play would.
        made = [_draw(face, view) for view in views[:-boards]]
        theirs = []
        for number, view in enumerate(views[-boards:]):  # By turns, as a machine's speed drifts.
            theirs += [] if absent else [await peers.board_costs(Random(number))]
            made.append(_draw(face, view))
        peer = theirs and min(mean(costs[name] for costs in theirs) for name in theirs[0])
        times, pixels, _ = zip(*made[-boards:], strict=True)
        cost = sum(times) / sum(pixels) * 1e6
        ratio = peer / cost if peer else None
        yield Row(
            f"Draw and encode a crowded board, {face.title}",
            f"{ms(mean(times))}, {ms(cost)} per megapixel"
            + (f", {ratio:.1f}× as fast as the peer's {ms(peer)}" if peer else "")
            + f"; the first after a start {ms(made[0][0])}",
            f"{TIMES_THE_PEER}× the peer",
            ratio and ratio >= TIMES_THE_PEER,
        )
        largest = max(size for _, _, size in made)
        yield Row(
            f"Largest of {len(made)} crowded boards, {face.title}",
            f"{largest:,} bytes",
            f"at most {MOST_BYTES:,}",
            largest <= MOST_BYTES,
        )


def crowded_view(face: AnyFace, seed: int) -> Any:
    """From a game of its own, with every seat taken."""
    game, seats = face.game, face.game.seat_counts[-1]
    opening = game.setup(seats, game.options_type(), f"bench {seed}").state
    steps = playout(game, opening, [PLAYERS.get(game.key, "greedy")] * seats, Random(seed))
    states = [opening, *(step.played.state for step in steps)]
    return game.view(states[crowded(face, states)], None)


def _draw(face: AnyFace, view: Any) -> tuple[float, int, int]:
    """CPU seconds, pixels and bytes."""
    began = time.process_time()
    file = drawn(face.picture(view).draw)
    took, image = time.process_time() - began, Image.open(BytesIO(file))
    return took, image.width * image.height, len(file)
