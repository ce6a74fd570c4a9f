import pytest
from formats.readers.packages import Arrival, as_folder


@pytest.fixture
def bring(space, tmp_path):
    """Imports a package that is given as its files."""

    def bring(files, pack=as_folder, name=None):
        return Arrival(space, pack(tmp_path / (name or "double"), files), name)

    return bring
