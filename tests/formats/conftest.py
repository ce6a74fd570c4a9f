import pytest
from formats.making import Maker

from judgepack.engine.engine import Engine
from judgepack.workspace.model import Workspace


@pytest.fixture(scope="session")
def packing_engine(tmp_path_factory):
    with Engine(Workspace(tmp_path_factory.mktemp("packing"))) as engine:
        yield engine


@pytest.fixture
def make(space, packing_engine):
    return Maker(space, packing_engine)
