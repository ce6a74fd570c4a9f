"""How long work says where it stands."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called, from any thread, with the name of a stage, how many of its steps are done, and how many it has."""


def silent(stage: str, done: int, total: int) -> None:
    """The `Progress` of a caller that does not watch."""
