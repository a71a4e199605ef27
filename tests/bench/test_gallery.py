from bench import gallery


def test_the_gallery_shows_each_kind_of_turn_panel_once():
    names = [name for name, _ in gallery.pictures(gallery.face_of("alveola"))]
    assert len(set(names)) == len(names)
    for word in ("choose", "raise", "way", "bee", "hornet", "play"):
        assert sum(word in name.split("-") for name in names) == 1
