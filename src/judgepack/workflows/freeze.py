"""`freeze`: keep the tests as they are now."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from judgepack.engine.engine import Engine
from judgepack.finished import Finished
from judgepack.progress import Progress
from judgepack.workflows.examining.examine import next_suite
from judgepack.workflows.freezing.record import write_record
from judgepack.workspace.model import Problem


def freeze(engine: Engine, problems: Sequence[Problem], progress: Progress) -> list[tuple[Finished, Path]]:
    """Each suite with its record. If one problem does not build, none is frozen."""
    suites = engine.map(lambda problem: next_suite(engine, problem, progress), problems)
    return [(suite, write_record(suite)) for suite in suites]
