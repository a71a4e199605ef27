import pytest
import pytest_asyncio

from tests.loopback.process import Host
from tests.loopback.server import Discord
from tests.process.stage import open_stage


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


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_stage(tmp_path_factory):
    async with open_stage(tmp_path_factory.mktemp("stage")) as stage:
        yield stage


@pytest_asyncio.fixture(loop_scope="module")
async def stage(shared_stage):
    """A bot that is already running. Its tests are marked `asyncio(loop_scope="module")`."""
    async with shared_stage.facts() as stage:
        yield stage
