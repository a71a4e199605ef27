from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bench import gallery
from render.kit.encoding import drawn
from rules.games import KEYS
from tests.specimens import in_true_colour


def test_the_gallery_shows_each_kind_of_turn_panel_once():
    names = [name for name, _ in gallery.pictures(gallery.face_of("alveola"))]
    assert len(set(names)) == len(names)
    for word in ("choose", "raise", "way", "bee", "hornet", "play"):
        assert sum(word in name.split("-") for name in names) == 1


@pytest.mark.parametrize("key", KEYS)
def test_every_kind_of_picture_keeps_its_colours_in_the_file(key):
    for name, picture in gallery.pictures(gallery.face_of(key)):
        sent = Image.open(BytesIO(drawn(picture.draw))).convert("RGB")
        with in_true_colour(key):
            meant = picture.draw()
        assert meant.mode == "RGB"
        for channel in ImageChops.difference(meant, sent).split():
            errors = channel.histogram()
            assert sum(errors[16:]) < sum(errors) / 200, f"{name}: run `make palettes`"
            assert sum(errors[48:]) < 20, f"{name}: run `make palettes`"
