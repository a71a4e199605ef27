import pytest

from rules.components import BadComponents, components_file, read_components
from rules.honk.components import Components, components


def test_the_box_holds_what_the_rulebook_says():
    box = components()
    costs = {species.name: sorted(species.cost) for species in box.species}
    assert costs["Barnacle"] == ["blue", "red", "red"]
    assert "Canada" in costs
    assert set(box.golden_eggs) == {1, 2, 3}


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ('["green", "blue"]', '["green", "teal"]', r"'teal'.*species, entry 8, cost, entry 2\b"),
        ('["green", "blue"]', "[]", r"species, entry 8, cost"),
        ('["green", "blue"]', '["red", "red", "red", "red", "red"]', r"species, entry 8, cost"),
        ('["green", "blue"]', '["gelb"]', "Use one of: yellow, red, purple, green, blue"),
        ('["green", "blue"]', '"green"', "Expected a list in .*, got a text"),
        ('"Snow"', "“Snow”", "curly quotes.*name = “Snow”"),
        ('"Snow"', '"BRENT"', "two species have the name “Brent”"),
        ('"Snow"', '"Lesser White-fronted"', r"more than 16 characters.*species, entry 4\b"),
        ('"Snow"', '"**Snow**"', r"must begin with a letter.*species, entry 4\b"),
        ('"Snow"', '"B"', "and have a second"),
        ('"Snow"', '"Snow@home"', "hyphens and apostrophes"),
        ('name = "Snow"', 'nmae = "Snow"', r"nmae.*species, entry 4\b"),
        ('[[species]]\nname = "Egyptian"\ncost = ["green", "blue"]', "", r"8.*species"),
        ("= [1, 1,", "= [4, 1,", r"golden_eggs, entry 1\b"),
        ("= [1, 1,", "= [1,", "18.*golden_eggs"),
    ],
)
def test_a_bad_entry_is_named(tmp_path, right, wrong, complaint):
    text = components_file("rules.honk").read_text(encoding="utf-8")
    file = tmp_path / "components.toml"
    file.write_text(text.replace(right, wrong), encoding="utf-8")
    with pytest.raises(BadComponents, match=complaint):
        read_components(file, Components)


@pytest.mark.parametrize(
    "name", ["St. Kilda", "Ross’s", "O'Hara", "Nēnē", "Barn", "White-fronted", "Ne-ne 2"]
)
def test_a_species_may_have_any_ordinary_name(tmp_path, name):
    text = components_file("rules.honk").read_text(encoding="utf-8")
    file = tmp_path / "components.toml"
    file.write_text(text.replace("Snow", name), encoding="utf-8")
    assert read_components(file, Components).species[3].name == name


def test_letter_case_and_an_editors_habits_do_not_matter(tmp_path):
    text = components_file("rules.honk").read_text(encoding="utf-8")
    for ours, theirs in {'"blue"': '"Blue"', "cost =": "Cost\u00a0=", "\n": "\r"}.items():
        text = text.replace(ours, theirs)
    (tmp_path / "honk.toml").write_bytes(text.encode())
    assert read_components(tmp_path / "honk.toml", Components) == components()
