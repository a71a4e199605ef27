from PIL import Image

from render.kit.thumbnail import thumbnail


def test_a_wide_picture_keeps_both_of_its_sides_in_a_square():
    wide = Image.new("RGB", (1080, 700), "blue")
    wide.paste("red", (0, 600, 100, 700))
    wide.paste("lime", (980, 600, 1080, 700))
    small = thumbnail(lambda: wide)
    last = small.width - 1
    assert small.height == small.width
    corners = [small.getpixel(corner) for corner in ((0, 0), (0, last), (last, last))]
    assert corners == [(0, 0, 255), (255, 0, 0), (0, 255, 0)]
