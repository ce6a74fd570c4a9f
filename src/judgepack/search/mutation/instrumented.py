"""A solution with probes in it: its traces, its steps, and the mutants that inputs kill."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from judgepack.diagnostics import Undecided
from judgepack.engine.model import CompileError, Program
from judgepack.judging.judge import Judge
from judgepack.search.budget import Clock, estimated_fork, estimated_run
from judgepack.search.comparing import ComparedSolution
from judgepack.search.goals import MUTANT, SMALL, Goal, Trial
from judgepack.search.mutation.building import Served, SolutionSource
from judgepack.search.mutation.cpp import CppFinder
from judgepack.search.mutation.server import PLAIN, TRACED, Forked, RunOrder, Status
from judgepack.search.mutation.showing import line_at, one_line_diff
from judgepack.search.mutation.sites import NARROWINGS, VARIANTS, Change, Edit, Site
from judgepack.search.mutation.trace import INFECTIONS, OPAQUE, SITE_BITS, SITE_MASK, Trace, at_every_site, positions
from judgepack.search.quick_checker import QuickChecker

_MAX_HANGS = 2
"""A mutant that has hung this often costs more than it tells."""
_CHECKER_COST = 20
"""In runs of a mutant."""
_HANG = 0.03
"""A mutant counts as hung after this many seconds more than ten times what the solution itself took."""


@dataclass(frozen=True)
class Mutant:
    diff: str
    line: int
    site: int | None = None
    """None for one that is compiled alone, as `program`."""
    program: Program | None = None
    is_dormant: bool = False
    """It may never change anything, as when a number is always small, and so counts only once it has."""


class MutantRun(NamedTuple):
    order: RunOrder
    status: Status
    is_killed: bool
    effort: int
    """What it cost, in runs."""


class InstrumentedSolution:
    def __init__(self, checker: QuickChecker, name: str, source: bytes, sites: Sequence[Site], served: Served) -> None:
        self.name = name
        self.sites = sites
        self.server = served.server
        self.seen = 0
        """Every bit of every trace so far."""
        self.mutants = {
            number * VARIANTS + variant: Mutant(
                f"{name}:{one_line_diff(source, [site.change(variant)])}",
                line_at(source, site.start),
                number,
                is_dormant=_is_dormant(site, variant),
            )
            for number, site in enumerate(sites)
            if number in served.live
            for variant in site.variants
        }
        self.attempts: Counter[int] = Counter()
        self.goal = cache(self._goal)
        self._kills: Counter[int] = Counter()
        self._hangs: Counter[int] = Counter()
        self._hangs_when_small: Counter[int] = Counter()
        """Those show an endless loop. On a longer input, the mutant may only have lost speed."""
        self._wrong: set[int] = set()
        """The mutants that have crashed, or given a wrong answer."""
        self._checker, self._judge = checker, checker.judge
        self._source = source
        self._broken: set[int] = set()
        self._compiled: list[int] = []
        self._infections = at_every_site(INFECTIONS, len(sites))

    def add_compiled(self, edits: Sequence[Edit], program: Program) -> None:
        diff, number = one_line_diff(self._source, edits), (len(self.sites) + len(self._compiled)) * VARIANTS
        self.mutants[number] = Mutant(f"{self.name}:{diff}", line_at(self._source, edits[0][0]), None, program)
        self._compiled.append(number)

    def _goal(self, number: int, scope: str) -> Goal:
        return Goal(MUTANT, scope, (self.name, number), f"kills the mutant {self.mutants[number].diff}")

    def line_of(self, site: int) -> int:
        return line_at(self._source, self.sites[site].start)

    def counted(self) -> list[int]:
        """Those worth telling of: neither in code that never ran, nor a repeat of another."""
        live = (number for number in self._possible() if self._kills[number] or self._seen_at(number))
        by_diff = {self.mutants[number].diff: number for number in sorted(live, key=self._kills.__getitem__)}
        return sorted(by_diff.values())

    def _seen_at(self, number: int) -> int:
        site = self.mutants[number].site
        return SITE_MASK if site is None else self.seen >> site * SITE_BITS & SITE_MASK

    def _possible(self) -> Iterator[int]:
        """All but those that are known never to have differed from the solution in any value, or do not compile."""
        for number, mutant in self.mutants.items():
            bits = self._seen_at(number)
            if number not in self._broken and (
                bits >> number % VARIANTS & 1 or not (mutant.is_dormant or bits & OPAQUE)
            ):
                yield number

    def run(self, data: bytes, seconds: float) -> Forked | None:
        """With no trace. None if the server died."""
        return next(iter(self.server.run([RunOrder(PLAIN, data)], seconds)), None)

    def trace(self, data: bytes, seconds: float) -> Forked | None:
        """None unless it ends well."""
        runs = self.server.run([RunOrder(TRACED, data)], seconds)
        if not runs or runs[0].status != Status.ENDED or not runs[0].trace:
            return None
        self.seen |= runs[0].trace.bits
        return runs[0]

    def at_risk(self, trace: Trace | None) -> Iterator[int]:
        """The mutants that an input with this trace could kill."""
        if trace is None:
            yield from self._possible()
            return
        numbers = (bit // SITE_BITS * VARIANTS + bit % SITE_BITS for bit in positions(trace.bits & self._infections))
        yield from (number for number in numbers if number in self.mutants and number not in self._broken)
        yield from self._compiled

    def subtle(self, trace: Trace | None) -> list[int]:
        """Those at risk that inputs do kill, though seldom, and quickly."""
        return [
            number
            for number in self.at_risk(trace)
            if 0 < self._kills[number] <= max(self.attempts[number] / 2, 8) and not self._hangs[number]
        ]

    def known_wrong(self, trace: Trace) -> list[int]:
        """Those at risk, and in the server, that have crashed or given a wrong answer on some input."""
        return [number for number in self.at_risk(trace) if number in self._wrong]

    def still_right(self) -> list[int]:
        """Those that change the course of a run, and yet have always answered well. They may have lost speed."""
        return [
            number
            for number, mutant in self.mutants.items()
            if mutant.site is not None
            and self.sites[mutant.site].probe in ("condition", "statement", "choice", "compare")
            if self.attempts[number] and number not in self._wrong and self._hangs_when_small[number] < _MAX_HANGS
        ]

    def with_hash_tables(self) -> list[int]:
        """Those that put a hash table in place of a tree, and have always answered well."""
        return [
            number
            for number in self._compiled
            if "-> unordered_" in self.mutants[number].diff and not self._kills[number]
        ]

    def steps(self, data: bytes, numbers: Sequence[int], seconds: float, clock: Clock) -> dict[int, float]:
        """Of the solution itself, as PLAIN, and of those mutants that print the same. Infinite after `seconds`."""
        orders = [RunOrder(number, data) for number in (PLAIN, *numbers)]
        runs = self.server.run(orders, seconds, clock.real(2 * seconds), counted=True)
        clock.charge(len(runs) * estimated_fork(len(data)))
        found: dict[int, float] = {}
        for order, run in zip(orders, runs, strict=False):
            if run.status == Status.STOPPED:
                found[order.mutant] = float("inf")
            elif run.status == Status.ENDED and run.output == runs[0].output:
                found[order.mutant] = run.steps
        return found

    def killed(
        self, trial: Trial, numbers: Sequence[int], own_seconds: float, budget: float, clock: Clock
    ) -> Iterator[int]:
        """Those of the mutants that the checker rejects, or that crash or hang. Stops after about `budget` seconds."""
        seconds, deadline = self._time_allowed(own_seconds), clock.now() + budget
        forked = [number for number in numbers if not self.mutants[number].program and self._hangs[number] < _MAX_HANGS]
        orders = [RunOrder(number, trial.data, trial.answer) for number in forked]
        for order, status, is_killed, effort in self.judged(trial, orders, own_seconds, budget, clock):
            number = order.mutant
            self.attempts[number] += effort
            if status == Status.BROKEN:
                self._broken.add(number)
            elif is_killed:
                self._kills[number] += 1
                if status == Status.STOPPED:
                    self._hangs[number] += 1
                    self._hangs_when_small[number] += len(trial.data) <= SMALL
                else:
                    self._wrong.add(number)
                yield number
        for number in numbers:
            if (program := self.mutants[number].program) and clock.now() < deadline:
                clock.charge(estimated_run(len(trial.data)))
                self.attempts[number] += 1
                if not _tolerantly(self._passes, program, trial, seconds):
                    self._kills[number] += 1
                    yield number

    def judged(
        self, trial: Trial, orders: Sequence[RunOrder], own_seconds: float, budget: float, clock: Clock
    ) -> Iterator[MutantRun]:
        """As many of these runs on one input as fit in about `budget` seconds."""
        deadline, each = clock.now() + 2 * budget, estimated_fork(trial.load)
        orders = orders[: clock.runs_within(budget, each)]
        runs = self.server.run(orders, self._time_allowed(own_seconds), clock.real(budget)) if orders else []
        clock.charge(each * len(runs))
        verdicts = {trial.answer: True}
        for order, run in zip(orders, runs, strict=False):
            effort = 1
            if run.status == Status.ENDED and run.output not in verdicts:
                if clock.now() > deadline:
                    continue
                verdicts[run.output] = _tolerantly(self._checker.accepts, trial.data, run.output, trial.answer)
                if self._judge.custom:  # Where many outputs are right, this is the whole cost of a survivor.
                    effort += _CHECKER_COST
                    clock.charge(_CHECKER_COST * each)
            is_killed = not verdicts[run.output] if run.status == Status.ENDED else run.status != Status.BROKEN
            yield MutantRun(order, run.status, is_killed, effort)

    def _time_allowed(self, own_seconds: float) -> float:
        return min(_HANG + 10 * own_seconds, 2 * self._judge.problem.time_limit + own_seconds)

    def _passes(self, program: Program, trial: Trial, seconds: float) -> bool:
        run = self._judge.run_uncached(program, trial.data, None, seconds)
        return run.passed and self._checker.accepts(trial.data, run.printed, trial.answer)


def _is_dormant(site: Site, variant: int) -> bool:
    return site.probe == "loop" or (site.probe in ("value", "store") and variant in (*NARROWINGS, Change.BILLION))


def _tolerantly(passes: Callable[..., bool], *arguments: object) -> bool:
    """A mutant's junk may upset a checker, or by chance beat the jury. Neither is a kill, nor a reason to stop."""
    try:
        return passes(*arguments)
    except Undecided:
        return True


def instrument(
    checker: QuickChecker, compared: ComparedSolution, deadline: float | None
) -> InstrumentedSolution | None:
    """None where the solution cannot be probed. Mutants that need a compilation each are made until `deadline`."""
    judge: Judge = checker.judge
    source = SolutionSource.of(judge, compared.path, compared.program)
    if not source or not (sites := source.finder.sites()):
        return None

    def retyped(edits: list[Edit]) -> tuple[list[Edit], Program] | None:
        with suppress(CompileError):
            if deadline and time.monotonic() < deadline:
                return edits, source.compiled_with(edits)
        return None

    retypings = source.finder.retypings() if isinstance(source.finder, CppFinder) else iter(())
    served, compiled = judge.engine.both(lambda: source.served(sites), lambda: judge.engine.map(retyped, retypings))
    if not served:
        return None
    solution = InstrumentedSolution(checker, compared.name, source.text, sites, served)
    for mutant in filter(None, compiled):
        solution.add_compiled(*mutant)
    return solution
