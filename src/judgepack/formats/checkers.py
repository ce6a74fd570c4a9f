"""Whether an archive needs a checker, and the one that it gets."""

from __future__ import annotations

from judgepack.formats.draft import Draft
from judgepack.formats.traits import Trait
from judgepack.judging.portable import Ported, port
from judgepack.workspace.model import Comparison, Folder


def compares(draft: Draft, name: str) -> bool:
    """Whether that built-in comparison decides the problem's verdicts."""
    checker = draft.problem.checker
    return not draft.problem.interactor and isinstance(checker, Comparison) and checker.name == name


def ported(draft: Draft, target: str) -> Ported:
    """The problem's interactor, or else its checker, as that judge must have it."""
    program = port(draft.engine, draft.problem, target, draft.finished.tests, draft.partial)
    draft.steps += program.notes
    return program


def unless_default(draft: Draft, target: str, minds: str, *trips_on: Trait) -> Ported | None:
    """None where the judge's own comparison, which is stricter than `tokens` only about white space, will do.

    It will not when answers have a trait that it `trips_on`, or when right solutions may differ in their white space:
    the only reason that a problem compared by tokens has to name its `reference`.
    """
    problem = draft.problem
    varied = problem.reference and sum(solution.folder is Folder.ACCEPTED for solution in problem.solutions) > 1
    if not compares(draft, "tokens") or varied or (trips_on and draft.answers_with(*trips_on)):
        return ported(draft, target)
    draft.remark("note", f"the judge's own comparison is used; unlike judgepack's it minds {minds}")
    return None
