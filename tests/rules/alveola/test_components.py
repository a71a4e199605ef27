from collections import Counter

import pytest

from rules.alveola.components import Components, components
from rules.alveola.tiles import Shape
from rules.components import BadComponents, components_file, read_components

TEXT = components_file("rules.alveola").read_text(encoding="utf-8")


def test_the_box_holds_the_rulebooks_tiles():
    tiles = [tile for shape in Shape for tile in components().of_shape(shape)]
    assert Counter(tile.shape for tile in tiles) == {"straight": 16, "bent": 24, "triangle": 8}
    assert set(Counter((tile.shape, tile.pattern) for tile in tiles).values()) == {4}
    assert [t.icon - t.pattern.index("E") for t in tiles if t.icon] == [1] * 12


def test_a_starting_tile_keeps_its_faces_whichever_way_it_is_listed():
    for entry in components().starting_tiles:
        laid = entry.laid()
        faces = dict(zip(entry.cells, entry.pattern, strict=True))
        assert dict(zip(laid.cells, laid.tile.pattern, strict=True)) == faces
        assert laid.cells in [laid.tile.cells(laid.cells[1], direction) for direction in range(6)]
        assert not entry.icon or laid.cells[laid.tile.icon - 1] == entry.cells[entry.icon - 1]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"FEE", copies = 3', '"FFF", copies = 3', r"'FFF' must be.*tiles, entry 1\b"),
        ('"FEE", copies = 3', '"FEE", copies = 2', "15 straight tiles, but `ring` needs 16"),
        ("copies = 1, icon = 2", "copies = 1, icon = 4", r"tiles, entry 2, icon"),
        ("copies = 3", "copis = 3", "unknown field `copis`"),
        ('"hornet", "honey"]', '"look", "honey"]', "must cost 1, 2 and 3"),
        ("[1, 0], [0, 1]], p", "[1, 0], [4, 1]], p", r"two neighbours.*starting_tiles, entry 1\b"),
        ("[[-1, 2], [0, 2], [-1, 3]]", "[[-1, 7], [0, 7], [-1, 8]]", "must lie beside"),
        ("[[-1, 2], [0, 2], [-1, 3]]", "[[-1, 2], [0, 2], [0, 1]]", "must lie beside"),
        ('"FFE", icon = 3', '"FFE"', "two icons"),
    ],
)
def test_a_bad_file_is_refused_by_entry(tmp_path, right, wrong, message):
    file = tmp_path / "components.toml"
    file.write_text(TEXT.replace(right, wrong, 1), encoding="utf-8")
    with pytest.raises(BadComponents, match=message):
        read_components(file, Components)
