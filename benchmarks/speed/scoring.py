"""How long `score` takes for 60 contestants of the example contest, and how busy it keeps the cores."""

from __future__ import annotations

import json
import os
import random
import shutil
import sys
import tempfile
from pathlib import Path

from bench import JUDGEPACK, REPO, run, write

from judgepack.workspace.load import find_workspace, load_problem

CONTESTANTS = 60


def hand_in(root: Path) -> dict[str, int]:
    """Each contestant takes one of the jury's solutions to each problem. Returns the totals that they should get."""
    workspace, rng = find_workspace(root), random.Random(0)
    problems = [load_problem(workspace, name) for name in workspace.letters]
    totals = {f"contestant-{number}": 0 for number in range(CONTESTANTS)}
    for name in totals:
        for problem in problems:
            solution = rng.choice(problem.solutions)
            # With the comment no two files are alike, so none is served from another's cache.
            write(root / "room" / name / problem.id / f"{problem.id}.cpp", f"// {name}\n{solution.path.read_text()}")
            totals[name] += int(solution.score or 100)
    return totals


def measure(root: Path, what: str, totals: dict[str, int]) -> None:
    timing = run(JUDGEPACK, "score", "room", "--json", cwd=root, stdout=(result := root.parent / "scores.json"))
    if {each["name"]: each["total"] for each in json.loads(result.read_bytes())["standings"]} != totals:
        sys.exit("the totals are not those of the jury's solutions")
    print(f"| {what} | {timing.wall:.1f} s | {timing.busy:.0%} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        root = Path(folder, "contest")
        shutil.copytree(REPO / "examples/noip-mock", root, ignore=shutil.ignore_patterns("out", ".judgepack"))
        totals = hand_in(root)
        print("| `score` | time | cores busy |\n|---|---|---|")
        measure(root, f"{CONTESTANTS} contestants, with nothing built", totals)
        with next(root.glob("room/contestant-0/*/*.cpp")).open("a") as source:
            source.write("// edited\n")
        measure(root, "again, after one file has changed", totals)
