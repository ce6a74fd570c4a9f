"""How many tiny inputs `stress` tries in a second, beside the shell loop that contestants write."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from bench import JUDGEPACK, Timing, add_problem, run, write

ROUNDS = 3
LOOP_INPUTS = 200
START_UP_TRIALS = 400
GENERATOR = """import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(1, 8)
print(n)
print(*(random.randint(-20, 20) for _ in range(n)))
"""
READING = '#include <cstdio>\nint main() { int n, a[8], best = -99; scanf("%d", &n);\n'
READING += 'for (int i = 0; i < n; i++) scanf("%d", a + i);\n'
QUADRATIC = "for (int i = 0; i < n; i++) for (int j = i, s = 0; j < n; j++) if ((s += a[j]) > best) best = s;\n"
LINEAR = "for (int i = 0, s = 0; i < n; i++) if ((s = (s > 0 ? s : 0) + a[i]) > best) best = s;\n"
PRINTING = 'printf("%d\\n", best); }\n'
LOOP = f"""for i in $(seq {LOOP_INPUTS}); do
  {sys.executable} gen.py $i > in; ./right < in > expected; ./mine < in > actual; cmp -s expected actual || exit 1
done"""


def show(what: str, runs: list[tuple[int, Timing]]) -> tuple[float, float]:
    """Of the run with the median rate."""
    inputs, timing = sorted(runs, key=lambda each: each[0] / each[1].wall)[len(runs) // 2]
    rates = inputs / timing.wall, inputs / timing.cpu
    print(f"| {what} | {rates[0]:.0f} | {rates[1]:.0f} | {timing.cpu / timing.wall:.2f} |", flush=True)
    return rates


def stress(root: Path, cores: int, *budget: object) -> tuple[int, Timing]:
    """The whole command, with its programs already compiled."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[-cores:])
    try:
        timing = run(
            JUDGEPACK, "stress", "p", "mine.cpp", "--json", "-j", cores, *budget, cwd=root, stdout=root / "said"
        )
    finally:
        os.sched_setaffinity(0, allowed)
    return json.loads((root / "said").read_text())["tried"], timing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30)
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "workspace")
        add_problem(root, "p", "n;a[n]", "1 <= n <= 8;-20 <= a <= 20")
        right = write(root / "reference/p/accepted/right.cpp", READING + QUADRATIC + PRINTING)
        mine = write(root / "mine.cpp", READING + LINEAR + PRINTING)
        write(root / "gen.py", GENERATOR)
        for source in (right, mine):
            subprocess.run(["g++", "-O2", "-w", "-o", root / source.stem, source], check=True)
        stress(root, 1, "--trials", START_UP_TRIALS)
        print("| | inputs a second | for each second of processor time | cores used |\n|---|---|---|---|")
        loops, on_one, on_two = [], [], []
        for _ in range(ROUNDS):  # By turns, since a machine's speed drifts.
            loops.append((LOOP_INPUTS, run("bash", "-c", LOOP, cwd=root)))
            on_one.append(stress(root, 1, "--seconds", seconds))
            on_two.append(stress(root, 2, "--seconds", seconds))
        loop = show("a shell loop with a Python generator", loops)
        one, two = show("`stress` on one core", on_one), show("`stress` on two cores", on_two)
    print(
        f"One core is {one[0] / loop[0]:.1f} times the loop (target 20), or {one[1] / loop[1]:.1f} by processor time."
    )
    print(f"Two cores are {two[0] / one[0]:.2f} times one (target 1.7).")


if __name__ == "__main__":
    main()
