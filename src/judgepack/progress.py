"""How long work says where it stands."""

import itertools
from collections.abc import Callable
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")

Progress = Callable[[str, int, int], None]
"""Called, from any thread, with the name of a stage, how many of its steps are done, and how many it has."""


def silent(stage: str, done: int, total: int) -> None:
    """The `Progress` of a caller that does not watch."""


def counting(step: Callable[[A], B], progress: Progress, stage: str, total: int) -> Callable[[A], B]:
    """`step`, reporting each call that ends as one more of `total`."""
    done = itertools.count(1)

    def counted(item: A) -> B:
        result = step(item)
        progress(stage, next(done), total)
        return result

    progress(stage, 0, total)
    return counted
