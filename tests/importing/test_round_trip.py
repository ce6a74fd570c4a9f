"""Export, import and export again: the tests, limits, groups and verdicts stay what they were."""

import shutil

import pytest
from importing.packages import Arrival
from support import Space

from judgepack.workspace.model import MIB

BOTH_WAYS = ("icpc", "icpc-2025", "domjudge", "hydro", "fps", "polygon")
PROBLEMS = {
    "plain": (BOTH_WAYS, "checker: float absolute 0.5\n"),
    "scored": (
        tuple(name for name in BOTH_WAYS if name != "domjudge"),
        """\
subtasks:
  - {name: small, points: 30, constraints: n <= 5}
  - {name: even, points: 20, constraints: n % 2 == 0}
  - {name: full, points: 50}
""",
    ),
    "checked": (("icpc", "hydro"), "checker: close.py\n"),
    "talking": (("hydro", "fps"), "interactor: talk.c\n"),
}
SOLUTIONS = {
    "accepted/right.py": "print(2 * int(input()))\n",
    "rejected/small.py": "print(2 * min(int(input()), 5))\n",
    "rejected/even.py": "print(int(input()) // 2 * 4)\n",
}
CLOSE = "def check(v, output, answer):\n    return abs(output.int() - 2 * v.n) <= 1\n"
TALK = """\
#include <stdio.h>
int main(int argc, char **argv) {
    int n, said = 0;
    fscanf(fopen(argv[1], "r"), "%d", &n);
    printf("%d\\n", n);
    fflush(stdout);
    return scanf("%d", &said) == 1 && said == 2 * n ? 42 : 43;
}
"""
TRIPS = [(problem, name) for problem, (names, _) in PROBLEMS.items() for name in names]


def set_solutions(space, problem):
    shutil.rmtree(space.root / "reference" / problem, ignore_errors=True)
    for name, source in SOLUTIONS.items():
        space.write(f"reference/{problem}/{name}", source)


def archive(space, problem, name):
    (path,) = (path for path in (space.root / "out" / problem / name).iterdir() if path.suffix in (".zip", ".xml"))
    return path


def built(space):
    return {report["id"]: report for report in space.json("build")["problems"]}


@pytest.fixture(scope="module")
def trips(tmp_path_factory):
    """The workspace and the reports of the originals, and those of their imported copies, named PROBLEM_FORMAT."""
    first, second = (Space(tmp_path_factory.mktemp("trip")) for _ in range(2))
    first.write("checkers/close.py", CLOSE)
    first.write("checkers/talk.c", TALK)
    for problem, (names, keys) in PROBLEMS.items():
        limits = f"title: Double\ntime_limit: 1500ms\nmemory_limit: 200MB\nformats: [{', '.join(names)}]\n"
        tests = (
            "input: n\nconstraints: 1 <= n <= 99\ntests: [{input: '20'}, {input: '3'}, {input: '4'}, {input: '9'}]\n"
        )
        first.write(f"problems/{problem}/problem.yaml", limits + tests + keys)
        first.write(f"problems/{problem}/statement.en.md", "Double $n$.\n")
        first.write(f"problems/{problem}/samples/1.in", "1\n")
        set_solutions(first, problem)
    originals = built(first)
    for problem, name in TRIPS:
        got = Arrival(second, archive(first, problem, name), f"{problem}_{name}")
        second.write(got.problem.folder / "problem.yaml", got.text("problem.yaml") + f"formats: [{name}]\n")
        set_solutions(second, got.problem.id)  # Not every format carries them all.
    return first, originals, second, built(second)


def contents(space, report):
    folder = space.root / "out" / report["id"] / "tests"
    return [[(folder / f"{test['name']}.{end}").read_text() for end in ("in", "ans")] for test in report["tests"]]


def outcomes(report):
    return {
        each["name"]: (each["verdict"], each["score"], [part["points"] for part in each["subtasks"].values()])
        for each in report["solutions"]
    }


@pytest.mark.parametrize(("problem", "name"), TRIPS)
def test_a_round_trip(trips, space, problem, name):
    first, originals, second, copies = trips
    original, copy = originals[problem], copies[f"{problem}_{name}"]
    # Formats with groups list the tests group by group.
    arrange = sorted if problem == "scored" else list
    assert arrange(contents(second, copy)) == arrange(contents(first, original))
    assert outcomes(copy) == outcomes(original)
    assert len({str(outcome) for outcome in outcomes(copy).values()}) > 1
    once = Arrival(space, archive(first, problem, name), "once")
    twice = Arrival(space, archive(second, copy["id"], name), "twice")
    assert (twice.problem.time_limit, twice.problem.memory_limit) == (1.5, 200 * MIB)
    assert (twice.samples, twice.inputs) == (once.samples, once.inputs)
    assert twice.keys.get("checker") == once.keys.get("checker")
    assert [(points, tests) for _, points, _, _, tests in twice.subtasks] == [
        (points, tests) for _, points, _, _, tests in once.subtasks
    ]
    assert [each.points for each in twice.problem.subtasks] == ([30, 20, 50] if problem == "scored" else [])
