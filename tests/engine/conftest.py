import pytest
from engine.programs import open_engine


@pytest.fixture(scope="session")
def engine(tmp_path_factory):
    with open_engine(tmp_path_factory.mktemp("workspace")) as engine:
        yield engine


@pytest.fixture(scope="session", params=["native", "portable"])
def either(request, engine, tmp_path_factory):
    """An engine with each of the two launchers."""
    if request.param == "native":
        yield engine
    else:
        with open_engine(tmp_path_factory.mktemp("workspace"), launcher="portable") as portable:
            yield portable
