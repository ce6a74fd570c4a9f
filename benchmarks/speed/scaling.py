"""How time and memory grow with the data and with the number of problems."""

from __future__ import annotations

import os
import shutil
import tempfile
import timeit
import zipfile
from collections import Counter
from pathlib import Path

from bench import JUDGEPACK, REPO, add_problem, median, run, write

from judgepack.engine.engine import Engine
from judgepack.judging.judge import Judge
from judgepack.search.arena import perform
from judgepack.search.subject import study
from judgepack.search.trial import Trial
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


def builds(scratch: Path) -> None:
    print("\n| cold build | time | peak memory | |\n|---|---|---|---|")
    for count in (20, 220):
        root = scratch / "suite"
        add_sum(root, "large", 10**6, f"tests: [{{where: n == 10^6, count: {count}}}]\n")
        timing = run(JUDGEPACK, "build", cwd=root)
        with zipfile.ZipFile(root / "out/large/icpc/large.zip") as archive:
            size, damaged = sum(entry.file_size for entry in archive.infolist()), archive.testzip()
        outcome = f"{damaged} is DAMAGED" if damaged else "the archive reads back"
        print(
            f"| {size / 1e9:.2f} GB of tests | {timing.wall:.1f} s | {timing.memory:.0f} MiB | {outcome} |", flush=True
        )
        shutil.rmtree(root)
    for count in (4, 13, 40):
        root = scratch / "archive"
        for number in range(count):
            add_sum(root, f"p{number}", 10**5 + number)
        idle = idle_seconds()
        timing = run(JUDGEPACK, "build", cwd=root)
        busy = 1 - (idle_seconds() - idle) / timing.wall / (os.cpu_count() or 1)
        print(
            f"| {count} problems | {timing.wall:.1f} s | {timing.memory:.0f} MiB | cores {busy:.0%} busy |", flush=True
        )
        shutil.rmtree(root)
    root = scratch / "shipped"
    for name in ("problems", "generators", "validators", "checkers", "reference"):
        shutil.copytree(REPO / name, root / name)
    cold = run(JUDGEPACK, "build", "anti-nim", cwd=root)
    again = median(lambda: run(JUDGEPACK, "build", "anti-nim", cwd=root).wall, 9)
    print(f"| the shipped anti-nim | {cold.wall:.1f} s | {cold.memory:.0f} MiB | {again:.2f} s with nothing changed |")


def idle_seconds() -> float:
    return int(Path("/proc/stat").read_text().split()[4]) / os.sysconf("SC_CLK_TCK")


def searches(scratch: Path) -> None:
    root, data, runs = scratch / "search", b"3\n1 2 3\n", 2000
    add_sum(root, "sum", 100)
    problem = load_problem(find_workspace(root), "sum")
    print("\n| confined runs of a small C++ program, on one core | a second |\n|---|---|")
    with Engine(problem.workspace, jobs=1) as engine:
        judge, solution = Judge(engine, problem), problem.solutions[0]
        program, subject = judge.compile(solution.path), study(judge, solution, "cpp", None)
        assert subject
        trial = Trial(data, "", perform(judge, program, data, None).output, 0.001, Counter())
        mutant = next(number for number, each in subject.mutants.items() if "s += x -> s = x" in each.diff)
        kinds = {
            "a solution as it is": lambda: [perform(judge, program, data, None) for _ in range(runs)],
            "the reference, traced": lambda: [subject.trace(data, 1) for _ in range(runs)],
            "mutants": lambda: list(subject.killed(trial, [mutant] * runs, 0.001, 60)),
        }
        for name, many in kinds.items():
            print(f"| {name} | {runs / timeit.timeit(many, number=1):.0f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        inputs(Path(folder))
        builds(Path(folder))
        searches(Path(folder))
