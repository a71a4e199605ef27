from functools import partial
from unittest.mock import AsyncMock

from cogs.kit import easel
from cogs.kit.screen import Picture
from render.honk.scenes import nest


async def test_a_recent_picture_is_drawn_once_and_never_stands_in_for_another(monkeypatch):
    draw = AsyncMock(side_effect=easel._draw)
    monkeypatch.setattr(easel, "_draw", draw)
    monkeypatch.setattr(easel, "_recent", {})
    monkeypatch.setattr(easel, "KEPT", 2)
    nests = [(1,), (2,), (1,), (3,), (1,), (2,)]
    files = [await easel.paint(Picture(partial(nest, values), "A nest.")) for values in nests]
    assert [files.index(file) for file in files] == [0, 1, 0, 3, 0, 1]
    assert draw.await_count == 4
