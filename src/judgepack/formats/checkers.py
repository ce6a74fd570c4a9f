"""The checker or interactor that an archive gets."""

from __future__ import annotations

from collections.abc import Callable

from judgepack.diagnostics import Rejected
from judgepack.formats.draft import Draft, answer_of
from judgepack.formats.joining import joined
from judgepack.formats.traits import Trait, traits_of
from judgepack.judging.checker import CheckerFault
from judgepack.judging.judge import Judge
from judgepack.judging.portable import Ported, port
from judgepack.workspace.kinds import CheckedInteractive
from judgepack.workspace.model import Comparison

# They make the solution's crash the verdict, whichever came first.
_BLAMING_CRASHES = ("hydro", "hustoj", "uoj", "dmoj", "cms")


def compares(draft: Draft, name: str) -> bool:
    """Whether that built-in comparison decides the problem's verdicts."""
    decider = draft.problem.kind.decider
    return isinstance(decider, Comparison) and decider.name == name


def ported(draft: Draft, target: str) -> Ported:
    """The problem's interactor, or else its checker, as that judge must have it."""
    if isinstance(draft.problem.kind, CheckedInteractive):
        return joined(draft, draft.problem.kind, target)
    program = port(draft.engine, draft.problem, target, draft.finished.tests, draft.partial)
    draft.steps += program.notes
    if draft.role == "interactor" and target in _BLAMING_CRASHES:
        draft.remark("note", "a solution that crashes once the interactor has rejected it may show as a crash, not WA")
    return program


def require_same_rulings(draft: Draft, rewrite: Callable[[bytes], bytes], *traits: Trait) -> None:
    """For a judge that rewrites answers with these traits: the checker must not care which spelling it is given."""
    judge = Judge(draft.engine, draft.problem)
    for test in draft.finished.tests:
        answer = answer_of(test)
        found = [trait for trait in traits_of(answer, draft.engine) if trait in traits]
        if not found:
            continue
        rewritten = draft.engine.store.put_bytes(rewrite(answer.path.read_bytes()))
        try:
            same = all(
                judge.check(test.input, output, answer).share == judge.check(test.input, output, rewritten).share
                for output in (answer, rewritten)
            )
        except CheckerFault:
            same = False
        if not same:
            raise Rejected(
                f"the answer of test {test.name} has {found[0]}; the judge would change it, and the verdicts"
            )
