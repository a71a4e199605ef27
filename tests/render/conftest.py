import pytest

from tests.specimens import in_true_colour


@pytest.fixture
def true_colour(request):
    """For a game's tests that look for exact colours, which its palette need not have."""
    with in_true_colour(request.path.parent.name):
        yield
