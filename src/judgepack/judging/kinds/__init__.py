"""How a solution is run on a test, for each kind of problem."""

from __future__ import annotations

from typing import TYPE_CHECKING, assert_never

from judgepack.judging.kinds.base import KindRunner
from judgepack.judging.kinds.batch import BatchRunner
from judgepack.judging.kinds.interactive import InteractiveRunner
from judgepack.workspace.kinds import Batch, Interactive

if TYPE_CHECKING:
    from judgepack.judging.judge import Judge


def runner_for(judge: Judge) -> KindRunner:
    match kind := judge.problem.kind:
        case Batch():
            return BatchRunner(judge)
        case Interactive():
            return InteractiveRunner(judge)
        case _:
            assert_never(kind)
