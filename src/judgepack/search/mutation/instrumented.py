"""A right solution with probes in it: its traces, and the mutants that inputs kill."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from judgepack.diagnostics import Undecided
from judgepack.engine.model import CompileError, Program
from judgepack.judging.judge import Judge
from judgepack.search.budget import Clock, estimated_run
from judgepack.search.comparing import ComparedSolution
from judgepack.search.goals import MUTANT, Goal, Trial
from judgepack.search.mutation.cpp import CppFinder
from judgepack.search.mutation.python import PythonFinder
from judgepack.search.mutation.server import TRACED, Forked, Server, Status, cpp_server, python_server
from judgepack.search.mutation.sites import NARROWINGS, VARIANTS, Edit, Site, edited, one_line_diff
from judgepack.search.mutation.trace import INFECTIONS, OPAQUE, SITE_BITS, Trace, at_every_site, positions
from judgepack.workspace.sources import program_bytes

_MAX_HANGS = 2
"""A mutant that has hung this often costs more than it tells."""
_FORKS_PER_RUN = 5
"""How many mutants run in the time of one real program."""
_CHECKER_COST = 100
"""In runs of a mutant."""
_HANG = 0.03
"""A mutant counts as hung after this many seconds more than ten times what the solution itself took."""


@dataclass(frozen=True)
class Mutant:
    diff: str
    site: int | None = None
    """None for one that is compiled alone, as `program`."""
    program: Program | None = None
    narrows: bool = False


class InstrumentedSolution:
    def __init__(self, judge: Judge, name: str, source: bytes, server: Server, sites: Sequence[Site], live: set[int]):
        self.name = name
        self.sites = sites
        self.seen = 0
        """Every bit of every trace so far."""
        self.mutants = {
            number * VARIANTS + variant: Mutant(
                f"{name}:{one_line_diff(source, [(site.start, site.end, text)])}",
                number,
                narrows=site.probe in ("value", "store") and variant in NARROWINGS,
            )
            for number, site in enumerate(sites)
            if number in live
            for variant, text in site.variants.items()
        }
        self.attempts: Counter[int] = Counter()
        self._kills: Counter[int] = Counter()
        self._hangs: Counter[int] = Counter()
        self.goal = cache(self._goal)
        self._judge = judge
        self._source = source
        self._server = server
        self._broken: set[int] = set()
        self._infections = at_every_site(INFECTIONS, len(sites))

    def add_compiled(self, edits: Sequence[Edit], program: Program) -> None:
        self.mutants[-1 - len(self.mutants)] = Mutant(
            f"{self.name}:{one_line_diff(self._source, edits)}", None, program
        )

    def _goal(self, number: int, scope: str) -> Goal:
        return Goal(MUTANT, scope, (self.name, number), f"kills the mutant {self.mutants[number].diff}")

    def line_of(self, site: int) -> int:
        return self._source.count(b"\n", 0, self.sites[site].start) + 1

    def counted(self) -> list[int]:
        """All but those that are known never to have differed from the solution in any value, or do not compile."""

        def counts(number: int, mutant: Mutant) -> bool:
            if mutant.site is None:
                return True
            bits = self.seen >> mutant.site * SITE_BITS
            return bool(bits >> number % VARIANTS & 1) or not (mutant.narrows or bits & OPAQUE)

        return [
            number for number, mutant in self.mutants.items() if number not in self._broken and counts(number, mutant)
        ]

    def trace(self, data: bytes, seconds: float) -> Forked | None:
        runs = self._server.run(data, [TRACED], seconds)
        if not runs or runs[0].status != Status.ENDED or not runs[0].trace:
            return None
        self.seen |= runs[0].trace.bits
        return runs[0]

    def at_risk(self, trace: Trace | None) -> Iterator[int]:
        """The mutants that an input with this trace could kill."""
        if trace is None:
            yield from self.counted()
            return
        numbers = (bit // SITE_BITS * VARIANTS + bit % SITE_BITS for bit in positions(trace.bits & self._infections))
        yield from (number for number in numbers if number in self.mutants and number not in self._broken)
        yield from (number for number in self.mutants if number < 0)

    def subtle(self, trace: Trace | None) -> list[int]:
        """Those at risk that inputs do kill, though seldom, and quickly."""
        return [
            number
            for number in self.at_risk(trace)
            if 0 < self._kills[number] <= max(self.attempts[number] / 2, 8) and not self._hangs[number]
        ]

    def killed(
        self, trial: Trial, numbers: Sequence[int], own_seconds: float, budget: float, clock: Clock
    ) -> Iterator[int]:
        """Those of the mutants that the checker rejects, or that crash or hang. Stops after about `budget` seconds."""
        seconds = min(_HANG + 10 * own_seconds, 2 * self._judge.problem.time_limit + own_seconds)
        deadline, each = clock.now() + budget, estimated_run(len(trial.data)) / _FORKS_PER_RUN
        forked = [number for number in numbers if number >= 0 and self._hangs[number] < _MAX_HANGS]
        forked = forked[: clock.runs_within(budget, each)]
        runs = self._server.run(trial.data, forked, seconds, clock.real(budget), trial.answer) if forked else []
        clock.charge(each * len(runs))
        verdicts = {trial.answer: True}
        for number, run in zip(forked, runs, strict=False):
            self.attempts[number] += 1
            if run.status == Status.ENDED and run.output not in verdicts:
                if clock.now() > deadline + budget:
                    continue
                verdicts[run.output] = _tolerantly(self._judge.accepts, trial.data, run.output, trial.answer)
                if self._judge.custom:  # Where many outputs are right, this is the whole cost of a survivor.
                    self.attempts[number] += _CHECKER_COST
                    clock.charge(_CHECKER_COST * each)
            if run.status == Status.BROKEN:
                self._broken.add(number)
            elif run.status != Status.ENDED or not verdicts[run.output]:
                self._kills[number] += 1
                self._hangs[number] += run.status == Status.STOPPED
                yield number
        for number in numbers:
            if (program := self.mutants[number].program) and clock.now() < deadline:
                clock.charge(estimated_run(len(trial.data)))
                self.attempts[number] += 1
                if not _tolerantly(self._passes, program, trial, seconds):
                    yield number

    def _passes(self, program: Program, trial: Trial, seconds: float) -> bool:
        run = self._judge.run_uncached(program, trial.data, None, seconds)
        return run.passed and (run.output == trial.answer or self._judge.accepts(trial.data, run.printed, trial.answer))


def _tolerantly(passes: Callable[..., bool], *arguments: object) -> bool:
    """A mutant's junk may upset a checker, or by chance beat the jury. Neither is a kill, nor a reason to stop."""
    try:
        return passes(*arguments)
    except Undecided:
        return True


def instrument(judge: Judge, compared: ComparedSolution, deadline: float | None) -> InstrumentedSolution | None:
    """None where the solution cannot be probed. Mutants that need a compilation each are made until `deadline`."""
    assert compared.witness
    engine, problem = judge.engine, judge.problem
    solution, language = compared.witness.solution, compared.program.language.name
    if language not in ("c", "cpp", "python", "pypy") or solution.path.is_dir() or not problem.kind.has_answers:
        return None
    files = program_bytes(solution.path, problem.workspace)
    name = next(iter(files))
    files[name] = source = files[name].removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    has_cases = bool(problem.spec and problem.spec.cases)
    if language in ("python", "pypy"):
        if not (sites := PythonFinder(source, has_cases).sites()):
            return None
        server = Server(engine, problem, python_server(engine, problem, files, sites), len(sites))
        return InstrumentedSolution(judge, solution.name, source, server, sites, set(range(len(sites))))

    finder = CppFinder(source, has_cases)
    if not (sites := finder.sites()):
        return None
    flags = ["-w", *_static(judge)]

    def retyped(edits: list[Edit]) -> tuple[list[Edit], Program] | None:
        with suppress(CompileError):
            if deadline and time.monotonic() < deadline:
                return edits, engine.compile(
                    files | {name: edited(source, edits)}, stranger=problem.imported, flags=flags
                )
        return None

    built, compiled = engine.both(
        lambda: cpp_server(engine, problem, files, sites, flags), lambda: engine.map(retyped, finder.retypings())
    )
    if not built:
        return None
    subject = InstrumentedSolution(
        judge, solution.name, source, Server(engine, problem, built[0], len(sites)), sites, built[1]
    )
    for mutant in filter(None, compiled):
        subject.add_compiled(*mutant)
    return subject


def _static(judge: Judge) -> list[str]:
    """A static program starts and forks in about half the time, but not every system can link one."""
    try:
        judge.engine.compile({"empty.cpp": b"int main() {}"}, flags=["-static"])
    except CompileError:
        return []
    return ["-static"]
