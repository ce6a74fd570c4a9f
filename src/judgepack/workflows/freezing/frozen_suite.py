"""What a freeze does to every command: the frozen tests are used as they are, and nothing may change them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from judgepack import __version__
from judgepack.diagnostics import Diagnostic, Place
from judgepack.engine.engine import Engine
from judgepack.finished import Blob, Test
from judgepack.judging.checker import CheckerFault
from judgepack.judging.judge import Judge
from judgepack.workflows.freezing.record import (
    ARGUMENTS,
    CONSTRUCTOR,
    FILES,
    RECIPES,
    RECORD,
    SPEC,
    SUBTASKS,
    FrozenRecord,
    FrozenTest,
    adopt_files,
    answering_paths,
    drawing_paths,
    entries_of,
    frozen_file,
    generator_paths,
    keyed,
    program_hashes,
    read_record,
    source_hashes,
)
from judgepack.workspace.model import Problem, Solution, StoredTest

_SHOWN = 10


@dataclass
class FrozenSuite:
    """An input is taken from frozen/ while the setter's sources for it are unchanged, whatever judgepack would make
    of them now. Otherwise it is made anew, and `changes` says whether it is still the same."""

    engine: Engine
    problem: Problem
    record: FrozenRecord

    @classmethod
    def of(cls, engine: Engine, problem: Problem) -> FrozenSuite | None:
        record = read_record(problem.workspace, problem.id)
        with suppress(OSError):  # Sources that cannot be written to may still make the same tests.
            adopt_files(problem.workspace, problem.id, engine.store)
        return cls(engine, problem, record) if record else None

    def planned(self) -> dict[str, tuple[str, Blob]] | None:
        """The origin and input of each planned test, by name. None if they must be planned anew."""
        return self._inputs("planned:") if self._same_rules else None

    def requested(self) -> dict[str, tuple[str, Blob]] | None:
        """The same for the tests of `where:`, `shape:` and `generator:`."""
        generators = program_hashes(self.problem, generator_paths(self.problem))
        same = self._same_rules and self._unchanged(RECIPES, ARGUMENTS) and self._has(generators)
        return self._inputs("random", "generator:") if same else None

    def left_out(self, name: str) -> bool:
        """Whether a recipe's test of this name repeated another at the time, and so was not frozen."""
        return self._unchanged(RECIPES) and name not in self.record.tests

    def stored(self, test: StoredTest, origin: str) -> Blob | None:
        """A stored test as it was mended at the time."""
        shown = self.problem.workspace.show(test.input)
        entry = self._by_origin.get(origin)
        return self._file(entry.input) if entry and self._same_rules and self._unchanged(shown) else None

    @cached_property
    def waiting(self) -> list[StoredTest]:
        """The finds that came after the freeze."""
        return [
            test
            for test in self.problem.found
            if (name := self.problem.workspace.show(test.input)) not in self.record.sources
            and not self._has({name: self._now[name]})
        ]

    def same_sources(self, judge: Judge) -> bool:
        """Whether all that makes inputs and answers is as it was."""
        reference = judge.reference()
        return not self._changed_sources(reference[0] if reference else None)

    def with_answers(self, tests: Sequence[Test]) -> tuple[Test, ...]:
        """Each test with the frozen answer to its input, or with none."""
        entries = {test.name: self.record.tests.get(key) for key, test in keyed(tests, self.record.format).items()}

        def answered(test: Test) -> Test:
            entry = entries.get(test.name)
            return replace(
                test, answer=self._file(entry.answer) if entry and entry.input == test.input.digest else None
            )

        return tuple(map(answered, tests))

    def hold_answers(self, tests: Sequence[Test]) -> tuple[tuple[Test, ...], list[Diagnostic]]:
        """A frozen answer stays wherever the new one means the same, as when a compiler rounds otherwise."""
        judge = Judge(self.engine, self.problem)

        def held(pair: tuple[Test, Test]) -> Test:
            new, old = pair
            if not (new.answer and old.answer) or new.answer == old.answer:
                return new
            if new.answer.path.read_bytes().split() == old.answer.path.read_bytes().split():
                return old
            if self.problem.kind.has_answers:
                with suppress(CheckerFault):
                    ruling = judge.check(new.input, new.answer, old.answer)
                    return old if ruling.share == 1 and not ruling.beats_jury else new
            return new

        kept = self.engine.map(held, zip(tests, self.with_answers(tests), strict=True))
        names = [old.name for old, new in zip(kept, tests, strict=True) if old != new]
        if not names:
            return tuple(kept), []
        message = f"the frozen answer ships, not the equivalent new one, for {len(names)} tests, such as {names[0]}"
        return tuple(kept), [Diagnostic("warning", message, self._place, f"{self._command} takes the new ones")]

    def changes(self, tests: Sequence[Test], reference: Solution | None = None) -> list[Diagnostic]:
        """An error if these are not the frozen tests."""
        then = self.record
        if not (changes := list(_changes(then.tests, entries_of(tests, then.format)))):
            return []
        more = [f"and {len(changes) - _SHOWN} more"] if len(changes) > _SHOWN else []
        causes = [f"{name} changed" for name in self._changed_sources(reference)]
        if then.judgepack != __version__:
            causes.append(f"judgepack went from {then.judgepack} to {__version__}")
        why = "; ".join(causes[:_SHOWN]) or "no source changed, so a compiler, an interpreter or the tool did"
        lines = ["the tests would differ from the frozen ones:", *changes[:_SHOWN], *more, f"why: {why}"]
        if not all(map(self._file, then.digests)):
            lines.append(
                f"some frozen tests are not in {FILES}/, out/ or the cache. judgepack {then.judgepack} can"
                " rebuild them from the frozen sources: build with it once, and this version then keeps them"
            )
        hint = f"undo the change, or accept it with {self._command}"
        return [Diagnostic("error", "\n".join(lines), self._place, hint)]

    def remarks(self) -> list[Diagnostic]:
        if not self.waiting:
            return []
        message = f"{len(self.waiting)} of the tests in found/ came after the freeze, and are left out"
        return [Diagnostic("warning", message, self._place, f"{self._command} adds them")]

    @property
    def _place(self) -> Place:
        return self.problem.workspace.place(self.problem.folder / RECORD)

    @property
    def _command(self) -> str:
        return f"`judgepack freeze {self.problem.id}`"

    @cached_property
    def _now(self) -> Mapping[str, str]:
        return source_hashes(self.problem)

    @cached_property
    def _by_origin(self) -> dict[str, FrozenTest]:
        return {entry.origin: entry for entry in self.record.tests.values()}

    @cached_property
    def _same_rules(self) -> bool:
        programs = program_hashes(self.problem, drawing_paths(self.problem))
        return self._unchanged(SPEC, SUBTASKS, CONSTRUCTOR) and self._has(programs)

    def _unchanged(self, *names: str) -> bool:
        return all(self.record.sources.get(name) == self._now.get(name) for name in names)

    def _has(self, hashes: Mapping[str, str]) -> bool:
        """By content alone, so that renaming the problem changes nothing."""
        return set(hashes.values()) <= set(self.record.sources.values())

    def _changed_sources(self, reference: Solution | None) -> list[str]:
        now = {**self._now, **program_hashes(self.problem, answering_paths(self.problem, reference))}
        then, waiting = self.record.sources, {self.problem.workspace.show(test.input) for test in self.waiting}
        return [name for name in {**then, **now} if then.get(name) != now.get(name) and name not in waiting]

    def _inputs(self, *origins: str) -> dict[str, tuple[str, Blob]] | None:
        found = {}
        for name, entry in self.record.tests.items():
            if entry.origin.startswith(origins):
                if not (blob := self._file(entry.input)):
                    return None
                found[name] = (entry.origin, blob)
        return found or None

    def _file(self, digest: str) -> Blob | None:
        return frozen_file(self.engine.store, self.problem, digest) if digest in self._digests else None

    @cached_property
    def _digests(self) -> set[str]:
        return self.record.digests


def _changes(then: dict[str, FrozenTest], now: dict[str, FrozenTest]) -> Iterator[str]:
    for name, old in then.items():
        new = now.get(name)
        if new is None:
            yield f"{name} is gone ({old.origin})"
        elif new.input != old.input:
            yield f"{name} has another input ({new.origin})"
        elif new.answer != old.answer:
            yield f"{name} has another answer"
        elif new.subtasks != old.subtasks:
            yield f"{name} is in other subtasks: {', '.join(new.subtasks) or 'none'}"
    yield from (f"{name} is new ({test.origin})" for name, test in now.items() if name not in then)
    if then.keys() == now.keys() and list(then) != list(now):
        yield "the tests are in another order"
