import pytest

pytest.register_assert_rewrite(
    *(f"{__name__}.{module}" for module in ("at_a_table", "at_an_event", "evening", "places"))
)
