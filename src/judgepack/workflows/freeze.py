"""frozen.json: the hashes of a problem's tests, which later builds must reproduce."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ValidationError

from judgepack import __version__
from judgepack.diagnostics import Diagnostic, Place, SpecError
from judgepack.engine.store import digest_of
from judgepack.finished import Finished
from judgepack.workflows.finds import write_whole
from judgepack.workspace.model import Generated, Problem
from judgepack.workspace.sources import program_files

FORMAT = 1
_SHOWN = 10


class FrozenTest(BaseModel, defer_build=True):
    input: str
    answer: str
    origin: str
    subtasks: tuple[str, ...]


class Frozen(BaseModel, defer_build=True):
    format: int
    judgepack: str
    sources: dict[str, str]
    """A hash of each thing that tests are made from, to say why they changed."""
    tests: dict[str, FrozenTest]


def record_path(problem: Problem) -> Path:
    return problem.folder / "frozen.json"


def freeze(finished: Finished) -> Path:
    path = record_path(finished.problem)
    write_whole(path, _snapshot(finished).model_dump_json(indent=2).encode() + b"\n")
    return path


def check_frozen(finished: Finished) -> list[Diagnostic]:
    """An error if the problem is frozen and these are not its tests."""
    problem = finished.problem
    if not record_path(problem).exists():
        return []
    place = Place(problem.workspace.show(record_path(problem)))
    then, now = _read(record_path(problem), place), _snapshot(finished)
    if not (changes := list(_changes(then.tests, now.tests))):
        return []
    more = [f"and {len(changes) - _SHOWN} more"] if len(changes) > _SHOWN else []
    lines = ["this build would change frozen tests:", *changes[:_SHOWN], *more, f"why: {_cause(then, now)}"]
    hint = f"undo the change, or accept it with `judgepack freeze {problem.id}`"
    return [Diagnostic("error", "\n".join(lines), place, hint)]


def _snapshot(finished: Finished) -> Frozen:
    tests = {
        test.name.partition("-")[2]: FrozenTest(
            input=test.input.digest,
            answer=test.answer.digest if test.answer else "",
            origin=test.origin,
            subtasks=test.subtasks,
        )
        for test in finished.tests
    }
    return Frozen(format=FORMAT, judgepack=__version__, sources=_sources(finished), tests=tests)


def _sources(finished: Finished) -> dict[str, str]:
    problem, workspace = finished.problem, finished.problem.workspace
    programs = [
        *(recipe.path for recipe in problem.recipes if isinstance(recipe, Generated)),
        *(tool.path for tool in problem.all_validators),
        *([finished.reference.path] if finished.reference else []),
    ]
    files = [file for program in programs for file in program_files(program, workspace).values()]
    stored = [test.input for test in (*problem.samples, *problem.own_tests, *problem.found)]
    recipes = [
        (type(each).__name__, getattr(each, "written", ""), getattr(each, "count", 1)) for each in problem.recipes
    ]
    return {
        "`input` or `constraints`": digest_of(problem.spec and problem.spec.text),
        "the list of subtasks": digest_of([(each.name, each.spec and each.spec.text) for each in problem.subtasks]),
        "the list of `tests`": digest_of(recipes),
        **{
            workspace.show(file): digest_of(file.read_bytes())
            for file in (*files, *stored)
            if file.is_relative_to(workspace.root)
        },
    }


def _read(path: Path, place: Place) -> Frozen:
    try:
        frozen = Frozen.model_validate(json.loads(path.read_bytes()))
    except (ValueError, ValidationError, RecursionError):
        raise SpecError("this record is damaged", place, "restore it, or run `judgepack freeze` again") from None
    if frozen.format > FORMAT:
        raise SpecError(f"this record needs judgepack {frozen.judgepack} or later", place)
    return frozen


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


def _cause(then: Frozen, now: Frozen) -> str:
    names = then.sources | now.sources
    causes = [f"{name} changed" for name in names if then.sources.get(name) != now.sources.get(name)]
    if then.judgepack != now.judgepack:
        causes.append(f"judgepack went from {then.judgepack} to {now.judgepack}")
    return "; ".join(causes[:_SHOWN]) or "no source changed, so a compiler, an interpreter or the tool did"
