"""How many hidden wrong solutions do random, planned and hardened suites reject? Run with `make strength`.

The problems and all their solutions are model-written. The search sees problems/ and reference/, and never hidden/.
Each `--without NAME` adds a column: a search of its own, with that strategy or signal switched off.
"""

from __future__ import annotations

import argparse
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from judgepack.engine.engine import Engine
from judgepack.generation.style import Style
from judgepack.judging.judge import Judge
from judgepack.progress import silent
from judgepack.search.budget import Budget
from judgepack.workflows.examining.examine import next_suite
from judgepack.workflows.inputs.draws import Drawer
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workflows.searching.setup import Schedule
from judgepack.workflows.searching.suite_search import Search
from judgepack.workspace.folders import entries, problem_ids
from judgepack.workspace.load import find_workspace, load_problem
from judgepack.workspace.model import Problem

RANDOM_TESTS = 30


def suites(engine: Engine, problem: Problem, budget: Budget, switched_off: Sequence[str]) -> dict[str, list[bytes]]:
    assert problem.spec
    planned = [test.input.path.read_bytes() for test in next_suite(engine, problem, silent).tests]

    def hardened(*without: str) -> list[bytes]:
        search = Search(engine, problem, Schedule(engine, budget, silent), without)
        return planned + [pick.trial.data for pick in search.run(search.room())]

    drawer = Drawer(engine, problem, InputValidator(engine, problem))
    random = [drawer.compose(problem.spec, number, Style()).data for number in range(RANDOM_TESTS)]
    made = {"random": planned[: len(problem.samples)] + random, "planned": planned, "hardened": hardened()}
    return made | {f"-{name}": hardened(*name.split(",")) for name in switched_off}


def rejections(judge: Judge, made: dict[str, list[bytes]], paths: Sequence[Path]) -> dict[str, list[bool]]:
    reference = judge.reference()
    assert reference

    @cache
    def answer(data: bytes) -> bytes:
        return judge.run_uncached(reference[1], data, None, 10 * judge.problem.time_limit).printed

    def of(path: Path) -> list[bool]:
        program = judge.compile(path, stranger=True)
        fails = cache(lambda data: not judge.run_uncached(program, data, answer(data)).passed)
        return [any(map(fails, inputs)) for inputs in made.values()]

    rows = judge.engine.map(of, paths)
    return {name: [row[column] for row in rows] for column, name in enumerate(made)}


def show(label: str, cells: Iterable[object], remark: str = "") -> None:
    print(f"{label:24}", *(f"{cell:>8}" for cell in cells), f" {remark}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--trials", type=int, help="in place of --seconds")
    parser.add_argument("--jobs", type=int)
    parser.add_argument(
        "--without", action="append", default=[], help="names in search/explore.py, or signals; with commas"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--corpus", type=Path, default=Path(__file__).parent, help="another folder of the same shape")
    args = parser.parse_args()
    totals: Counter[str] = Counter()
    columns = ["wrong", "random", "planned", "hardened", *(f"-{name}" for name in args.without), "tests", "unfair"]
    show("", columns, "missed")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(args.corpus, folder, ignore=shutil.ignore_patterns("hidden", "out", ".*"), dirs_exist_ok=True)
        workspace = find_workspace(Path(folder))
        for name in args.problems or problem_ids(workspace.root):
            problem, hidden = load_problem(workspace, name), args.corpus.resolve() / "hidden" / name
            with Engine(workspace, args.jobs) as engine:
                made, wrong = (
                    suites(engine, problem, Budget(args.seconds, args.trials, args.seed), args.without),
                    entries(hidden / "rejected"),
                )
                judge, hardened = Judge(engine, problem), "hardened"
                rejected = rejections(judge, made, wrong)
                unfair = rejections(judge, {hardened: made[hardened]}, entries(hidden / "accepted"))[hardened]
            row = {suite: sum(flags) for suite, flags in rejected.items()}
            row |= {"wrong": len(wrong), "tests": len(made[hardened]), "unfair": sum(unfair)}
            totals.update(row)
            missed = [path.name for path, flag in zip(wrong, rejected[hardened], strict=True) if not flag]
            show(name, (row[column] for column in columns), " ".join(missed))
    show("all", (totals[column] for column in columns))
    show("share rejected", ["", *(f"{totals[column] / totals['wrong']:.1%}" for column in columns[1:-2])])
    print("`unfair` counts the hidden right solutions that the hardened suite rejects.")


if __name__ == "__main__":
    main()
