"""How many hidden wrong solutions do random, planned and hardened suites reject? Run with `make strength`.

The problems and all their solutions are model-written. The search sees problems/ and reference/, and never hidden/.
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
from judgepack.search.goals import SIGNALS
from judgepack.workflows.inputs.draws import Drawer
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workflows.searching.suite_search import Search
from judgepack.workspace.folders import entries, problem_ids
from judgepack.workspace.load import find_workspace, load_problem
from judgepack.workspace.model import Problem

RANDOM_TESTS = 30
STEPS = [signal for signal in SIGNALS if signal != "wrong"]


def suites(engine: Engine, problem: Problem, seconds: float, seed: int) -> dict[str, list[bytes]]:
    """One search; each `+signal` suite is chosen from its pool by that signal and those before it."""
    assert problem.spec
    search = Search(engine, problem, Budget(seconds, seed=seed), silent)
    search.run()
    drawer = Drawer(engine, problem, InputValidator(engine, problem))
    planned = [test.input.path.read_bytes() for test in search.finished.tests]
    random = [drawer.compose(problem.spec, number, Style()).data for number in range(RANDOM_TESTS)]
    made = {"random": planned[: len(problem.samples)] + random, "planned": planned}
    for count, signal in enumerate(STEPS, 1):
        made[f"+{signal}"] = planned + [pick.trial.data for pick in search.choose(search.room(), STEPS[:count])]
    return made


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
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--corpus", type=Path, default=Path(__file__).parent, help="another folder of the same shape")
    args = parser.parse_args()
    totals: Counter[str] = Counter()
    columns = ["wrong", "random", "planned", *(f"+{signal}" for signal in STEPS), "tests", "unfair"]
    show("", columns, "missed")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(args.corpus, folder, ignore=shutil.ignore_patterns("hidden", "out", ".*"), dirs_exist_ok=True)
        workspace = find_workspace(Path(folder))
        for name in args.problems or problem_ids(workspace.root):
            problem, hidden = load_problem(workspace, name), args.corpus.resolve() / "hidden" / name
            with Engine(workspace) as engine:
                made, wrong = suites(engine, problem, args.seconds, args.seed), entries(hidden / "rejected")
                judge, hardened = Judge(engine, problem), columns[-3]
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
