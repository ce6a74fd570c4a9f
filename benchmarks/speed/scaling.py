"""How time and memory grow with the data and with the number of problems. It needs 7 GB of temporary disk space."""

from __future__ import annotations

import os
import random
import shutil
import sys
import tempfile
import time
import timeit
import zipfile
from pathlib import Path

from bench import JUDGEPACK, REPO, Timing, add_problem, median, run, write

from judgepack.engine.engine import Engine
from judgepack.formats.parts import write_parts
from judgepack.formats.zipped import zip_parts
from judgepack.judging.judge import Judge
from judgepack.judging.witnesses import witnesses
from judgepack.search.budget import Clock
from judgepack.search.comparing import ComparedSolution
from judgepack.search.goals import Trial
from judgepack.search.mutation.instrumented import instrument
from judgepack.search.quick_checker import QuickChecker
from judgepack.search.sources import Draw
from judgepack.workspace.load import find_workspace, load_problem

KINDS = {
    "tree": ("n;repeat n - 1:;  u v", "n == {size};tree(n, u, v)"),
    "graph": ("n m;repeat m:;  u v", "n == {size} // 2;m == {size};simple(n, u, v);connected(n, u, v)"),
    "grid": ("n m;repeat n:;  g[m]:char", 'n == 1000;m == {size} // 1000;g in ".#"'),
    "string": ("n;s:word", 'n == {size};len(s) == n;s matches "[a-z]+"'),
    "queries": (
        "n q;repeat q:;  one of op:;    1 l r x;    2 l r",
        "n == 10^5;q == {size};1 <= l <= r <= n;0 <= x <= 10^9",
    ),
}
SUM = """#include <cstdio>
int main() { long long s = PLUS, x; while (scanf("%lld", &x) > 0) s += x; printf("%lld\\n", s); }
"""


def add_sum(root: Path, name: str, most: int, more: str = "") -> None:
    """No two problems share a test or a solution, so none is served from another's cache."""
    add_problem(root, name, "n;a[n]", f"1 <= n <= {most};0 <= a <= 10^9 - {most % 1000}", more)
    for folder, plus in (("accepted", 0), ("wrong_answer", 1)):
        write(root / "reference" / name / folder / "sum.cpp", f"// {name}\n" + SUM.replace("PLUS", str(plus)))


def inputs(scratch: Path) -> None:
    root, data = scratch / "inputs", scratch / "data.in"
    print("| input | 10^6: `gen` | `validate` | 10^7: `gen` | `validate` |\n|---|---|---|---|---|")
    for name, (layout, rules) in KINDS.items():
        cells = []
        for size in (10**6, 10**7):
            add_problem(root, name, layout, rules.format(size=size))
            for words, output in ((("gen", name, "--seed", 1), data), (("validate", name, data), None)):
                cells.append(
                    median(lambda words=words, output=output: run(JUDGEPACK, *words, cwd=root, stdout=output).wall)
                )
        print(f"| {name} |", *(f"{cell:.2f} s |" for cell in cells), flush=True)


def show_build(what: str, timing: Timing, remark: str) -> None:
    print(f"| {what} | {timing.wall:.1f} s | {timing.cpu:.1f} s | {timing.memory:.0f} MiB | {remark} |", flush=True)


def read_back(path: Path) -> int:
    """The bytes in a zip file, all of which must pass their checksums."""
    with zipfile.ZipFile(path) as archive:
        if damaged := archive.testzip():
            sys.exit(f"{damaged} in {path} is damaged")
        return sum(entry.file_size for entry in archive.infolist())


def large_suites(root: Path) -> None:
    for count in (21, 210):
        add_sum(root, "large", 10**6, f"tests: [{{where: n == 10^6, count: {count}}}]\n")
        timing = run(JUDGEPACK, "build", cwd=root)
        size = read_back(root / "out/large/icpc/large.zip")
        show_build(f"{size / 1e9:.2f} GB of tests", timing, "the archive reads back")
        shutil.rmtree(root)


def many_problems(root: Path) -> None:
    for count in (4, 13, 40):
        for number in range(count):
            add_sum(root, f"p{number}", 10**5 + number)
        timing = run(JUDGEPACK, "build", cwd=root)
        show_build(f"{count} problems", timing, f"cores {timing.busy:.0%} busy")
        shutil.rmtree(root)


def shipped(root: Path) -> None:
    for name in ("problems", "generators", "validators", "checkers", "reference"):
        shutil.copytree(REPO / name, root / name)
    cold = run(JUDGEPACK, "build", "anti-nim", cwd=root)
    again = median(lambda: run(JUDGEPACK, "build", "anti-nim", cwd=root).wall, 9)
    show_build("the shipped anti-nim", cold, f"{again:.2f} s with nothing changed")


def zip64(root: Path) -> None:
    """2 GB of tests pack into less than the 4 GiB where zip64 starts, so this packs noise, under many names."""
    add_sum(root, "sum", 100)
    with Engine(find_workspace(root)) as engine:
        noise = engine.store.put_bytes(random.Random(0).randbytes(64 << 20))
        write_parts(zip_parts({f"{number}.in": noise for number in range(66)}, (), engine), path := root / "wide.zip")
    print(f"\nA zip64 archive of {path.stat().st_size / 1e9:.2f} GB reads back as {read_back(path) / 1e9:.2f} GB.")
    shutil.rmtree(root)


def searches(scratch: Path) -> None:
    root, data, runs = scratch / "search", b"3\n1 2 3\n", 2000
    add_sum(root, "sum", 100)
    problem = load_problem(find_workspace(root), "sum")
    print("\n| confined runs of a small C++ program, on one core | a second |\n|---|---|")
    with Engine(problem.workspace, jobs=1) as engine:
        judge, solution = Judge(engine, problem), problem.solutions[0]
        program, subject = (
            judge.compile(solution.path),
            instrument(QuickChecker(judge), ComparedSolution.of(witnesses(judge)[0]), None),
        )
        assert subject
        trial = Trial(Draw(None, data, ""), judge.run_uncached(program, data, None).printed, 0.001)
        mutant = next(number for number, each in subject.mutants.items() if "s += x -> s = x" in each.diff)
        kinds = {
            "a solution as it is": lambda: [judge.run_uncached(program, data, None) for _ in range(runs)],
            "the reference, traced": lambda: [subject.trace(data, 1) for _ in range(runs)],
            "mutants": lambda: list(subject.killed(trial, [mutant] * runs, 0.001, 60, Clock(time.monotonic))),
        }
        for name, many in kinds.items():
            print(f"| {name} | {runs / timeit.timeit(many, number=1):.0f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        inputs(Path(folder))
        print("\n| cold build | time | CPU time | peak memory | |\n|---|---|---|---|---|")
        large_suites(Path(folder, "suite"))
        many_problems(Path(folder, "archive"))
        shipped(Path(folder, "shipped"))
        zip64(Path(folder, "zip64"))
        searches(Path(folder))
