"""A whole game as an animation."""

import time
from collections.abc import AsyncIterator, Callable
from io import BytesIO

from PIL import Image, ImageSequence

from bench.report import Row
from cogs.club.share import MOST_BYTES, animated
from cogs.kit.face import AnyFace
from rules.games import KEYS
from tests.specimens import board_of, face_of, states


async def animation(face: AnyFace, seats: int) -> bytes:
    async def paint(job: Callable[[], bytes]) -> bytes:
        return job()

    return await animated([board_of(face, s) for s in states(face, seats)], paint)


async def measure() -> AsyncIterator[Row]:
    for face in map(face_of, KEYS):
        states(face, seats := face.game.seat_counts[-1])
        began = time.process_time()
        file = await animation(face, seats)
        took = time.process_time() - began
        frames = ImageSequence.Iterator(Image.open(BytesIO(file)))
        seconds = sum(frame.info["duration"] for frame in frames) / 1000
        yield Row(
            f"Share, {face.title} for {seats}",
            f"{len(file) / 1e6:.1f} MB, {seconds:.1f} s long, made in {took:.1f} s",
            "3 MB, 20 s, 5 s",
            len(file) <= MOST_BYTES and seconds <= 20 and took <= 5,
        )
