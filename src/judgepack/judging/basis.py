"""What a problem's answers rest on, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from judgepack.finished import Judged, Test, Verdict
from judgepack.judging.trust import Audit
from judgepack.workspace.model import Problem, Solution


def basis(
    problem: Problem,
    tests: Sequence[Test],
    reference: Solution | None,
    judged: Sequence[Judged],
    audits: Sequence[Audit],
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The sentences, and those of them that tell of something that was not confirmed."""
    total = len(tests)
    stored = sum(test.answer is not None for test in (*problem.samples, *problem.own_tests, *problem.found))
    writer = None if not problem.kind.has_answers or (problem.imported and stored >= total) else reference
    agreeing = ", ".join(
        f"{one.name} on {_share(passed, total)}"
        for one in judged
        if one.solution
        and one.solution.folder.is_right
        and one.solution != writer
        and (passed := sum(result.verdict == Verdict.AC for result in one.results.values()))
    )
    kept = f", apart from {stored} stored ones" if problem.imported and stored else ""
    if not problem.kind.has_answers:
        source = f"the {problem.kind.role} decides, and accepts {agreeing or 'no solution'}"
    elif writer is None:
        source = f"the answers are the stored ones, confirmed by {agreeing or 'no solution'}"
    elif agreeing:
        source = f"the answers come from {writer.name}{kept}, confirmed by {agreeing}"
    else:
        source = f"the answers rest on {writer.name} alone{kept}: no other solution confirms them"
    sound = [each for each in audits if not each.fault]
    clean = ", ".join(each.solution.name for each in sound if each.sanitized == total)
    checked = [f"the sanitizers find nothing in {clean}"] if clean else []
    unchecked = tuple(_unchecked(sound, total))
    return (source, *checked, *unchecked), unchecked if agreeing else (source, *unchecked)


def _unchecked(audits: Sequence[Audit], total: int) -> Iterator[str]:
    for each in audits:
        name = each.solution.name
        if each.sanitized == 0:
            yield f"not checked: {name} for undefined behaviour, since the sanitizers cannot run it here"
        elif each.sanitized is not None and each.sanitized < total:
            left = total - each.sanitized
            yield f"not checked: {name} on the {left} largest tests, where the sanitizers run out of time or memory"
        if each.repeated is not None and each.repeated < total:
            yield f"not checked: whether {name} repeats its answers to the {total - each.repeated} largest tests"


def _share(count: int, total: int) -> str:
    return f"all {total} tests" if count == total else f"{count} of {total} tests"
