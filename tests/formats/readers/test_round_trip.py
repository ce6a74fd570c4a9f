"""Export and import again, in every format that is written: the tests, limits, verdicts and scores stay the same."""

import shutil

import pytest
import yaml
from formats.readers.packages import Arrival
from support import Space

from judgepack.formats.registry import NAMES
from judgepack.workspace.model import MIB

# QDUOJ can only add up tests, and DOMjudge has no points.
WITH_GROUPS = tuple(name for name in NAMES if name not in ("qduoj", "domjudge"))
WITHOUT_LIMITS = ("dmoj", "syzoj")
PROBLEMS = {
    "plain": (("icpc", "icpc-2025", "domjudge", "hydro", "fps", "polygon"), "checker: float absolute 0.5\n"),
    "tokens": (("qduoj",), ""),
    "scored": (
        WITH_GROUPS,
        """\
checker: close.c
subtasks:
  - {name: small, points: 30, constraints: n <= 5}
  - {name: even, points: 20, constraints: n % 2 == 0}
  - {name: full, points: 50}
""",
    ),
    "summed": (("qduoj", "luogu"), "checker: close.c\nsubtasks: [{name: all, points: 100, scoring: sum}]\n"),
    "unscored": (("domjudge",), "checker: close.c\n"),
    "checked": (("icpc", "hydro", "cms"), "checker: close.py\n"),
    "talking": (("hydro", "fps", "uoj", "syzoj"), "interactor: talk.c\n"),
}
SOLUTIONS = {
    "accepted/right.py": "print(2 * int(input()))\n",
    "rejected/small.py": "print(2 * min(int(input()), 5))\n",
    "rejected/even.py": "print(int(input()) // 2 * 4)\n",
}
ONLY_A_CHECKER_ACCEPTS = {"accepted/spare.py": "print(2 * int(input()) + 1)\n"}
CHECKERS = {
    "close.py": "def check(v, output, answer):\n    return abs(output.int() - 2 * v.n) <= 1\n",
    "close.c": """\
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    int wanted, said;
    char more;
    fscanf(fopen(argv[2], "r"), "%d", &wanted);
    return scanf("%d %c", &said, &more) == 1 && said >= wanted - 1 && said <= wanted + 1 ? 42 : 43;
}
""",
    "talk.c": """\
#include <stdio.h>
int main(int argc, char **argv) {
    int n, said = 0;
    fscanf(fopen(argv[1], "r"), "%d", &n);
    printf("%d\\n", n);
    fflush(stdout);
    return scanf("%d", &said) == 1 && said == 2 * n ? 42 : 43;
}
""",
}
TRIPS = [(problem, name) for problem, (names, _) in PROBLEMS.items() for name in names]


def set_solutions(space, problem, keys):
    shutil.rmtree(space.root / "reference" / problem, ignore_errors=True)
    for name, source in (SOLUTIONS | (ONLY_A_CHECKER_ACCEPTS if "close" in keys else {})).items():
        space.write(f"reference/{problem}/{name}", source)


def archive(space, problem, name):
    (path,) = (path for path in (space.root / "out" / problem / name).iterdir() if path.suffix in (".zip", ".xml"))
    return path


def built(space):
    reports = {report["id"]: report for report in space.json("build", code=None)["problems"]}
    assert not [(id, said) for id in reports for said in reports[id]["diagnostics"] if said["level"] == "error"]
    return reports


@pytest.fixture(scope="module")
def trips(tmp_path_factory):
    """A workspace with the originals and their imported copies, named PROBLEM_FORMAT; its reports; and the imports."""
    space = Space(tmp_path_factory.mktemp("trip"))
    for name, source in CHECKERS.items():
        space.write(f"checkers/{name}", source)
    for problem, (names, keys) in PROBLEMS.items():
        head = "title: Double\ntime_limit: 3s\nmemory_limit: 200MB\nreference: accepted/right.py\n"
        tests = "tests: [{input: '20'}, {input: '3'}, {input: '4'}, {input: '9'}]\n"
        spec = f"{head}formats: [{', '.join(names)}]\ninput: n\nconstraints: 1 <= n <= 99\n{tests}{keys}"
        space.write(f"problems/{problem}/problem.yaml", spec)
        space.write(f"problems/{problem}/statement.en.md", "Double $n$.\n")
        space.write(f"problems/{problem}/samples/1.in", "1\n")
        set_solutions(space, problem, keys)
    built(space)
    arrivals = {}
    for problem, name in TRIPS:
        got = arrivals[problem, name] = Arrival(space, archive(space, problem, name), f"{problem}_{name}")
        keys = got.keys | {"formats": [name], "reference": "accepted/right.py"}
        if name in WITHOUT_LIMITS:
            keys |= {"time_limit": "3s", "memory_limit": "200MB"}
        space.write(got.problem.folder / "problem.yaml", yaml.safe_dump(keys))
        set_solutions(space, got.problem.id, PROBLEMS[problem][1])  # Not every format carries them all.
    return space, built(space), arrivals


def contents(space, report):
    folder = space.root / "out" / report["id"] / "tests"
    return [[(folder / f"{test['name']}.{end}").read_text() for end in ("in", "ans")] for test in report["tests"]]


def outcomes(report):
    return {each["name"]: (each["verdict"], each["score"]) for each in report["solutions"]}


@pytest.mark.parametrize(("problem", "name"), TRIPS)
def test_a_round_trip(trips, problem, name):
    space, reports, arrivals = trips
    original, copy, got = reports[problem], reports[f"{problem}_{name}"], arrivals[problem, name]
    assert outcomes(copy) == outcomes(original)
    assert len(set(outcomes(copy).values())) > 1
    # Formats with groups list the tests group by group.
    arrange = sorted if problem == "scored" else list
    assert arrange(contents(space, copy)) == arrange(contents(space, original))
    if name not in WITHOUT_LIMITS:
        assert (got.problem.time_limit, got.problem.memory_limit) == (3, 200 * MIB)
    points = {"scored": [30, 20, 50], "summed": [100]}.get(problem, [])
    assert [each.points for each in got.problem.subtasks if each.points] == points


@pytest.mark.parametrize(("problem", "name"), TRIPS)
def test_a_second_trip_changes_nothing(trips, space, problem, name):
    once, twice = trips[2][problem, name], Arrival(space, archive(trips[0], f"{problem}_{name}", name), "twice")
    assert (twice.samples, sorted(twice.inputs)) == (once.samples, sorted(once.inputs))
    assert twice.keys.get("checker") == once.keys.get("checker")
    assert [each.points for each in twice.problem.subtasks] == [each.points for each in once.problem.subtasks]
