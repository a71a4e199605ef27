import pytest

from tests.loopback.process import Host
from tests.loopback.server import Discord


@pytest.fixture
async def discord():
    async with Discord() as server:
        yield server


@pytest.fixture
def channel(discord):
    return discord.channel()


@pytest.fixture
async def host(discord, tmp_path):
    async with Host(discord, tmp_path) as host:
        yield host
        print(host.output)  # Shown when a test fails.
