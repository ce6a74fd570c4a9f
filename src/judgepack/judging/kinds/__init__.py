"""How a solution is run on a test, for each kind of problem."""

from __future__ import annotations

from typing import TYPE_CHECKING, assert_never

from judgepack.judging.kinds.base import KindRunner
from judgepack.judging.kinds.batch import BatchRunner
from judgepack.judging.kinds.interactive import CheckedInteractiveRunner, InteractiveRunner
from judgepack.judging.kinds.passes import MultiPassRunner
from judgepack.workspace.kinds import (
    Batch,
    CheckedInteractive,
    Interactive,
    InteractiveMultiPass,
    MultiPass,
    OutputOnly,
)

if TYPE_CHECKING:
    from judgepack.judging.judge import Judge


def runner_for(judge: Judge) -> KindRunner:
    match kind := judge.problem.kind:
        case Batch() | OutputOnly():
            return BatchRunner(judge)
        case MultiPass():
            return MultiPassRunner(judge)
        case Interactive() | InteractiveMultiPass():
            return InteractiveRunner(judge)
        case CheckedInteractive():
            return CheckedInteractiveRunner(judge)
        case _:
            assert_never(kind)
