"""Hardening one problem: search for the tests that a suite lacks, and keep a few in found/."""

from __future__ import annotations

import json
import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, replace

from judgepack.diagnostics import Diagnostic
from judgepack.engine.engine import Engine
from judgepack.judging.spread import kinds, overall
from judgepack.progress import Progress
from judgepack.search.budget import Budget
from judgepack.search.evaluator import Evaluator
from judgepack.search.goals import BOUND, MUTANT, WRONG, Trial
from judgepack.search.invariance import Contradiction
from judgepack.search.selection import Pick, Room
from judgepack.workflows.freezing.record import RECORD
from judgepack.workflows.inputs.points.numbering import label_for
from judgepack.workflows.outputs.folder import write_whole
from judgepack.workflows.searching.counterexamples import Counterexample, described, keep_failure, shrunk_failures
from judgepack.workflows.searching.finds import keep
from judgepack.workflows.searching.setup import Schedule
from judgepack.workflows.searching.suite_search import Search
from judgepack.workflows.searching.timetable import SHRINKING_END
from judgepack.workspace.model import Problem

_SHRINK_SECONDS = 10


@dataclass(frozen=True)
class Strength:
    killed: int
    mutants: int
    answers: dict[str, int]
    bounds_reached: int
    bounds: int


@dataclass(frozen=True)
class Hardened:
    """This is hardening.json, which the review report shows."""

    id: str
    seconds: float
    interrupted: bool
    tried: int
    before: Strength
    after: Strength
    survivors: list[str]
    kept: list[dict[str, str]]
    headline: str | None
    counterexamples: list[Counterexample]
    contradictions: list[Contradiction]
    diagnostics: list[Diagnostic]
    frozen: bool
    """Builds then leave the finds out, until the problem is frozen again."""


def harden_problem(
    engine: Engine,
    problem: Problem,
    budget: Budget,
    most_tests: int | None,
    progress: Progress,
    without: Collection[str] = (),
) -> Hardened:
    """`without` names strategies and signals to switch off, for benchmarks."""
    began, schedule = time.monotonic(), Schedule(engine, budget, progress)
    search = Search(engine, problem, schedule, without)
    picks = search.run(room := search.room(most_tests))
    points = {swap.pick.trial: swap.point for swap in search.swaps}
    kept = [_kept(problem, pick, points.get(pick.trial)) for pick in picks]
    failures = [
        replace(described(search.evaluator, failure, minimal), path=keep_failure(problem, failure))
        for failure, minimal in shrunk_failures(search.evaluator, schedule, SHRINKING_END, _SHRINK_SECONDS)
    ]
    contradictions = _contradictions(search)
    broken = [f"the reference's answer changes when {each.when}" for each in contradictions if each.is_declared]
    replaced = {swap.replaced for swap in search.swaps}
    after = [*(trial for trial in search.suite if trial not in replaced), *(pick.trial for pick in picks)]
    hardened = Hardened(
        problem.id,
        round(time.monotonic() - began) if budget.trials else budget.seconds,
        schedule.interrupted,
        search.evaluator.tried,
        _strength(search, search.suite),
        _strength(search, after),
        list(_survivors(search.evaluator, _killed(after))),
        kept,
        "; ".join([*map(_headline, failures), *broken]) or None,
        failures,
        contradictions,
        list(_remarks(search, after, room)),
        (problem.folder / RECORD).exists(),
    )
    write_whole(problem.folder / "hardening.json", json.dumps(asdict(hardened), indent=2).encode() + b"\n")
    return hardened


def _kept(problem: Problem, pick: Pick, point: int | None) -> dict[str, str]:
    reasons = list(dict.fromkeys(goal.reason for goal in pick.goals))
    more = f"; and {len(reasons) - 2} more" if reasons[2:] else ""
    reason = f"{'; '.join(reasons[:2])}{more} ({pick.trial.draw.origin})"
    label = pick.goals[0].kind.signal
    path = keep(problem, label_for(problem, point, label) if point else label, pick.trial.data, reason)
    return {"name": problem.workspace.show(path), "reason": reason}


def _contradictions(search: Search) -> list[Contradiction]:
    """Ctrl-C ends only their shrinking."""
    if not search.invariance:
        return []
    with search.schedule.interruptible():
        return list(search.invariance.contradictions(search.schedule.seconds_until(SHRINKING_END, _SHRINK_SECONDS)))
    return list(search.invariance.contradictions(0))


def _mutants(evaluator: Evaluator) -> set[object]:
    return {(each.name, number) for each in evaluator.instrumented for number in each.counted()}


def _survivors(evaluator: Evaluator, killed: Collection[object]) -> Iterator[str]:
    """One for each line of source."""
    for solution in evaluator.instrumented:
        by_line: defaultdict[int, list[str]] = defaultdict(list)
        for number in solution.counted():
            if (solution.name, number) not in killed:
                by_line[solution.mutants[number].line].append(solution.mutants[number].diff)
        for _, (first, *others) in sorted(by_line.items()):
            yield f"{first}  (and {len(others)} more on this line)" if others else first


def _killed(trials: Sequence[Trial]) -> set[object]:
    return {goal.key for trial in trials for goal in trial.goals if goal.kind is MUTANT}


def _strength(search: Search, trials: Sequence[Trial]) -> Strength:
    mutants, bounds = _mutants(search.evaluator), search.finished.bounds
    reached = {goal.key for trial in trials for goal in trial.goals if goal.kind is BOUND}
    finds = (trial for trial in trials if not trial.in_suite)
    answers = [search.suite_answers, *(kinds(search.problem, trial.data, trial.answer) for trial in finds)]
    return Strength(
        len(_killed(trials) & mutants),
        len(mutants),
        overall(answers),
        sum(test is not None or bound in reached for bound, test in bounds.items()),
        len(bounds),
    )


def _headline(failure: Counterexample) -> str:
    if failure.is_reference:
        return f"the reference, {failure.solution}, gets {failure.verdict} on a legal input, {failure.path}"
    if failure.disputed:
        return f"{failure.solution} and the reference disagree on a legal input, {failure.path}"
    return f"{failure.solution} gets {failure.verdict} on a legal input, {failure.path}"


def _remarks(search: Search, after: Sequence[Trial], room: Room) -> Iterator[Diagnostic]:
    evaluator = search.evaluator
    yield from evaluator.setbacks.values()
    if (
        len(evaluator.pool.kind_counts) == 1
        and len({trial.answer.split(b"\n", 1)[0] for trial in evaluator.pool.trials}) == 1
    ):
        hint = "supply a sample, a test or a generator with another answer; the search then grows more from it"
        yield Diagnostic("warning", f"every answer is alike, in all {evaluator.tried} inputs tried", hint=hint)
    rejected = {goal.key for trial in after for goal in trial.goals if goal.kind is WRONG}
    for solution in evaluator.comparer.solutions:
        if solution.role in ("wrong", "slow") and solution.name not in rejected:
            yield Diagnostic("warning", f"no input was found on which {solution.name} fails as its folder says")
    if not evaluator.instrumented:
        message = "no accepted solution could be probed, so the search went without mutants and branches"
        yield Diagnostic(
            "note",
            message,
            hint="it needs one in C, C++11 or later, Java or Python, and a problem with no interactor and one pass",
        )
    elif not search.suite_fully_tried:
        yield Diagnostic(
            "note", "time did not allow every mutant on every large test: more may be killed than is shown"
        )
    if (prepared_at := search.timetable.prepared_at) > 0.5:
        message = f"making and checking the tests took {prepared_at:.0%} of the time, which left little to search"
        yield Diagnostic("warning", message, hint="that work is cached, so run `harden` again")
    if search.unverified:
        message = f"{search.unverified} more inputs are not kept: there was no time to check their answers"
        yield Diagnostic("note", message, hint="allow more --seconds")
    if not room.tests and not search.rows:
        kept = "only an input that rejects a declared solution can be kept" if room.spare_tests else "nothing is kept"
        hint = "delete some of found/, or allow more with --tests if your judges take them"
        yield Diagnostic("warning", f"the suite is full, so {kept}", hint=hint)
