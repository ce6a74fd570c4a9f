import fcntl
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings
from support import CONSUMERS, Space, copy_workspace, lacking

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """Each worker takes whole files. Those of the workflows are long, and would leave cores idle if they came last."""
    items.sort(key=lambda item: item.path.parent.name != "workflows")


@pytest.fixture
def space(tmp_path):
    """An empty workspace."""
    return Space(tmp_path / "workspace")


@pytest.fixture(scope="session")
def need():
    """Find a program on PATH, or a path under .consumers/. Missing, it skips the test; in CI it fails it."""

    def find(name):
        found = shutil.which(name) or ((CONSUMERS / name).exists() and str(CONSUMERS / name))
        if not found:
            lacking(f"{name} is missing: run `make consumers`")
        return found

    return find


@pytest.fixture(scope="session")
def shipped(tmp_path_factory, worker_id):
    """A built copy of the repository's own workspace, made once for all of pytest's workers. Leave it as it is."""
    home = tmp_path_factory.getbasetemp()
    home = home if worker_id == "master" else home.parent
    with (home / "shipped.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (home / "shipped").exists():
            copy_workspace(home / "shipped")
        space = Space(home / "shipped")
        space.run("build")
    return space
