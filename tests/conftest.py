import os
import shutil

import pytest
from hypothesis import HealthCheck, settings
from support import CONSUMERS, Space

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is missing: run `make consumers`")
        return found

    return find
