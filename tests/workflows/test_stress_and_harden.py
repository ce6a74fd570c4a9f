"""`stress` and `harden`, as a setter runs them."""

import json
import math
import os
import re
import shutil
import signal

import pytest
from support import FEW_TESTS, SUM_PY, Space, copy_workspace

from judgepack.engine.engine import Engine
from judgepack.progress import silent
from judgepack.search.budget import Budget
from judgepack.workflows.searching.hardening import harden_problem
from judgepack.workflows.stress import stress
from judgepack.workspace.load import find_workspace, load_problem

SUM_CPP = """#include <cstdio>
int main() { int x, s = 0; scanf("%d", &x); while (scanf("%d", &x) > 0) s += x; printf("%d", s); }
"""
ONE_TEST = "tests: [{where: [n == 2, 0 < a < 9]}]\n"
IGNORES_LARGE_ONES = "input()\nprint(sum(x for x in map(int, input().split()) if x < 500))\n"
CRASHES_ON_TWINS = "input()\na = list(map(int, input().split()))\nassert a.count(-1000) < 2\nprint(sum(a))\n"


def declare(space, layout, constraints, sample, solution, more=""):
    text = f"title: P\ntime_limit: 1s\nmemory_limit: 256MB\ninput: {layout}\nconstraints: [{constraints}]\n{more}"
    space.write("problems/p/problem.yaml", text)
    space.write("problems/p/statement.en.md", "A problem.\n")
    space.write("problems/p/samples/1.in", sample)
    space.write("reference/p/accepted/right.py", solution)


def trials(count):
    """One job and a count of inputs make a search take the same course on any machine."""
    return "--trials", count, "-j", 1


def finds(space, problem="p"):
    return list(space.files(f"problems/{problem}/found/*.in").values())


def test_stress_shrinks_a_wrong_answer_and_keeps_it(space):
    space.add_sum(ONE_TEST)
    target = space.write("elsewhere/mine.py", IGNORES_LARGE_ONES)
    (found,) = space.json("stress", "sum", target, *trials(5000), code=1)["counterexamples"]
    assert (found["input"], found["expected"], found["actual"], found["minimal"]) == ("1\n500\n", "500\n", "0\n", True)
    assert finds(space, "sum") == [b"1\n500\n"]
    space.run("build")
    assert b"1\n500\n" in space.files("out/sum/tests/*.in").values()


def test_stress_keeps_nothing_where_the_suite_already_rejects_the_solution(space):
    declare(space, "n", "1 <= n <= 1000", "1\n", "print(2 * int(input()))\n", "tests: [{name: ten, where: n == 10}]")
    target = space.write("mine.py", "n = int(input())\nprint(2 * n if n < 3 else 0)\n")
    assert re.search(r"Not kept: test \S*ten already", space.run("stress", "p", target, *trials(50), code=1).text)
    assert finds(space) == []


def test_stress_asks_the_frozen_tests_and_answers_whether_a_find_is_needed(space):
    declare(space, "n", "1 <= n <= 9", "1\n", "print(0.5)\n", "tests: [{where: n == 2}]\nchecker: float 1e-3")
    space.run("freeze", "p")
    # The solution is near enough to the frozen answers, but not to those of today's reference.
    space.write("reference/p/accepted/right.py", "print(0.5008)\n")
    near = space.write("near.py", "print(0.4992)\n")
    # A find that waits for the next freeze rejects nothing yet.
    space.write("problems/p/found/waiting.in", "7\n")
    wrong_on_seven = space.write("seven.py", "print(0.5 + (int(input()) == 7))\n")
    for target in (near, wrong_on_seven):
        (found,) = space.json("stress", "p", target, *trials(50), code=1)["counterexamples"]
        assert found["path"]
        assert found["rejected_by"] is None


def test_stress_tries_every_input_where_they_are_few(space):
    declare(space, "n a[n]", "1 <= n <= 4, 1 <= a <= 5, distinct(a)", "1 1\n", "print(len(input()))\n")
    right = space.json("stress", "p", space.write("same.py", "print(len(input()) + 0)\n"), *trials(10**6))
    assert (right["tried"], right["tried_all"]) == (5 + 20 + 60 + 120, True)
    rare = space.write(
        "rare.py", "s = input()\nprint(len(s) + (hash(tuple(map(int, s.split()))) == hash((4, 5, 1, 4, 2))))\n"
    )
    assert space.json("stress", "p", rare, *trials(10**6), code=1)["counterexamples"][0]["input"] == "4 5 1 4 2\n"


@pytest.mark.parametrize(
    ("most", "is_default", "tries_all"), [(1000, True, True), (1000, False, False), (9000, True, False)]
)
def test_stress_goes_past_only_its_default_budget_and_only_to_finish_the_inputs(space, most, is_default, tries_all):
    declare(space, "n", f"1 <= n <= {most}", "1\n", "print(input())\n")
    problem, same = load_problem(find_workspace(space.root), "p"), space.write("same.py", "print(int(input()))\n")
    with Engine(problem.workspace, jobs=1) as engine:
        stressed = stress(engine, problem, same, Budget(0, 300, is_default=is_default), silent)
    assert stressed.tried_all == tries_all
    assert stressed.tried == most if tries_all else stressed.tried < 900


def test_stress_finds_a_crash(space):
    space.add_sum(ONE_TEST)
    said = space.run("stress", "sum", space.write("mine.py", CRASHES_ON_TWINS), *trials(5000), code=1).text
    assert "gets RTE" in said
    assert finds(space, "sum") == [b"2\n-1000 -1000\n"]


def test_stress_compares_the_reference_with_the_brute_force(space):
    space.add_sum(FEW_TESTS)
    space.write("reference/sum/accepted/sum.py", IGNORES_LARGE_ONES)
    space.write("reference/sum/brute_force/all.py", SUM_PY)
    (found,) = space.json("stress", "sum", "accepted/sum.py", *trials(5000), code=1)["counterexamples"]
    assert (found["solution"], found["input"]) == ("brute_force/all.py", "1\n500\n")


def test_stress_judges_through_the_checker(space):
    space.add_sum(FEW_TESTS + "checker: float 1e-3")
    target = space.write("mine.py", SUM_PY.replace("print(", "print(1e-4 + "))
    assert space.json("stress", "sum", target, *trials(50))["tried"] >= 50
    assert finds(space, "sum") == []


def test_harden_bisects_to_a_huge_threshold(space):
    declare(space, "n", "1 <= n <= 10^18", "5\n", 'print("YES" if int(input()) ** 2 * 7 > 3**71 else "NO")\n')
    last_no = math.isqrt(3**71 // 7)
    space.run("harden", "p", *trials(1500))
    assert {b"%d\n" % last_no, b"%d\n" % (last_no + 1)} <= set(finds(space))


def test_harden_uses_words_that_only_the_solution_has(space):
    solution = 'print("open" if input() == "sesame" else "shut")\n'
    declare(space, "s:word", """'s matches "[a-z]{1,10}"'""", "please\n", solution)
    (result,) = space.json("harden", "p", *trials(600))["problems"]
    assert b"sesame\n" in finds(space)
    assert list(result["before"]["answers"]) == ["shut"]
    assert result["after"]["killed"] > result["before"]["killed"]
    assert all(reason.strip() for reason in space.files("problems/p/found/*.why").values())
    space.run("build")
    assert "sesame" in (space.root / "out/p/report.html").read_text()


def test_a_reference_that_crashes_on_an_imported_test_is_reported(space):
    solution = "n = int(input())\nassert n != 654321\nprint(n)\n"
    declare(space, "n", "1 <= n <= 10^9", "1\n", solution, "imported: true\ntests: []\n")
    for ending in ("in", "ans"):
        space.write(f"problems/p/tests/odd.{ending}", "654321\n")
    assert "gets RTE on a legal input" in space.run("harden", "p", *trials(10), code=1).text


def test_a_crash_of_the_reference_is_the_headline(space):
    declare(space, "n", "1 <= n <= 10^9", "5\n", "print(10**10 // (int(input()) - 31415926))\n")
    (result,) = space.json("harden", "p", *trials(600), code=1)["problems"]
    assert "the reference, accepted/right.py, gets RTE" in result["headline"]
    assert b"31415926\n" in finds(space)
    assert space.files("problems/p/found/*.ans") == {}
    space.run("build", code=1)


def test_harden_says_when_every_answer_is_alike(space):
    declare(space, "n", "1 <= n <= 10^9", "5\n", 'print("YES" if int(input()) else "NO")\n')
    assert "every answer is alike" in space.run("harden", "p", *trials(100)).text


def test_harden_rejects_a_declared_wrong_solution_in_each_subtask(space):
    subtasks = (
        "subtasks: [{name: low, points: 1, constraints: n <= 10^6}, {name: high, points: 1, constraints: n > 10^6}]"
    )
    declare(
        space,
        "n",
        "1 <= n <= 10^9",
        "5\n",
        "print(int(input()))\n",
        f"{subtasks}\ntests: [{{where: n == 7}}, {{where: n == 10^7}}]",
    )
    space.write("reference/p/wrong_answer/w.py", "n = int(input())\nprint(n + (n % 5 == 3))\n")
    space.run("build", code=1)
    space.run("harden", "p", *trials(600), "--tests", 20)
    (summary,) = space.json("build")["problems"]
    assert len(summary["tests"]) <= 20
    assert [part["verdict"] for part in summary["solutions"][1]["subtasks"].values()] == ["WA", "WA"]


def test_a_suite_that_finds_have_filled_still_takes_an_input_against_a_new_wrong_solution(space):
    declare(space, "n", "1 <= n <= 10^9", "52917\n", "n = int(input())\nprint(0 if n == 4321 else n)\n")
    free = 100 - len(space.json("build")["problems"][0]["tests"])
    for number in range(free):
        space.write(f"problems/p/found/{number}.in", f"{777000 + number}\n")
    space.write("reference/p/wrong_answer/w.py", "print(input())\n")
    space.run("build", code=1)
    assert "the suite is full" in space.run("harden", "p", *trials(600)).text
    assert list(space.files("problems/p/found/wrong-*.in").values()) == [b"4321\n"]
    assert len(space.files("problems/p/found/*.in")) == free + 1
    assert len(space.json("build")["problems"][0]["tests"]) == 100


def test_ctrl_c_keeps_what_was_found(space):
    space.add_sum(FEW_TESTS)

    def interrupt(stage, done, total):
        if stage == "sum: searching" and done > 100:
            raise KeyboardInterrupt

    problem = load_problem(find_workspace(space.root), "sum")
    with Engine(problem.workspace, jobs=1) as engine:
        harden_problem(engine, problem, Budget(0, trials=10**9), None, interrupt)
    assert json.loads((space.root / "problems/sum/hardening.json").read_text())["interrupted"]
    assert finds(space, "sum")


@pytest.mark.parametrize("problem", ["anti-nim", "turning-coins"])
def test_harden_alone_rejects_the_games_wrong_solutions(tmp_path, problem):
    copy_workspace(tmp_path)
    space, home = Space(tmp_path), tmp_path / "reference" / problem
    spec = tmp_path / "problems" / problem / "problem.yaml"
    # Not even the planned tests: one plain random input stands in for them.
    spec.write_text(spec.read_text().partition("\nconstructor:")[0] + "\ntests: [{shape: small}]\n")
    shutil.move(home / "wrong_answer", tmp_path / "unseen")
    shutil.rmtree(home / "brute_force")
    space.run("harden", problem, *trials(3000))
    for sample in spec.parent.glob("samples/*"):
        sample.unlink()
    judged = space.json("judge", problem, *sorted((tmp_path / "unseen").iterdir()), code=1)["solutions"]
    assert {each["verdict"] for each in judged} <= {"WA", "RTE"}
    assert len(judged) >= 4


def test_checks_constructors_generators_and_mutants_work_where_solutions_run_under_pypy(space, need):
    need("pypy3")
    space.write("contest.yaml", "languages: {pypy: {extensions: [.py]}}\n")
    space.add_sum("validators: [even.py]\nconstructor: even.py\ntests: [{where: n == 2}, {generator: pair.py}]\n")
    construct = "def construct(v, rng):\n    v.a = [x // 2 * 2 for x in v.a]\n"
    space.write("problems/sum/even.py", construct + "def check(v):\n    assert sum(v.a) % 2 == 0\n")
    space.write("generators/pair.py", "from chance import Rng\nprint(1)\nprint(2 * Rng().integer(1, 9))\n")
    space.write("generators/chance.py", "import sys, judgepack.shapes\nRng = judgepack.shapes.Rng\n")
    space.write("reference/sum/accepted/sum.py", "import __pypy__\n" + SUM_PY)
    space.run("build")
    space.write(
        "reference/sum/accepted/sum.py", "input()\na = input().split()\nprint(sum(int(x) + 1 for x in a) - len(a))\n"
    )
    space.run("harden", "sum", *trials(30))
    assert json.loads((space.root / "problems/sum/hardening.json").read_text())["after"]["killed"] > 0


def test_a_generator_that_fails_on_some_seeds_does_not_end_the_search(space):
    recipes = 'tests: [{generator: "g.py {seed}"}, {where: n == 5}]'
    declare(space, "n", "1 <= n <= 10^9", "6\n", "print(int(input()) % 7)\n", recipes)
    space.write("generators/g.py", "import sys\nprint(int(sys.argv[1]) % 1000 + 1)\n")
    seed = int(space.json("build")["problems"][0]["tests"][1]["origin"].split()[-1])
    # The build also tries the seed's neighbour.
    space.write("generators/g.py", f"import sys\nprint({{{seed}: 1, {seed ^ 1}: 2}}[int(sys.argv[1])])\n")
    assert re.search(r"`g.py {seed}` failed on the seed \d+", space.run("harden", "p", *trials(100)).text)
    assert finds(space)


def test_ctrl_c_on_the_command_ends_it_well(space):
    space.add_sum(FEW_TESTS)
    with space.start("harden", "sum", "--seconds", 600) as search:
        assert any("searching" in line for line in search.stdout)
        os.killpg(search.pid, signal.SIGINT)
        said = search.stdout.read()
    assert search.returncode == 0, said
    assert json.loads((space.root / "problems/sum/hardening.json").read_text())["interrupted"]


def test_a_count_of_trials_and_a_seed_decide_what_is_kept(tmp_path):
    def kept(folder, seed):
        space = Space(tmp_path / folder)
        space.add_sum(FEW_TESTS)
        space.write("reference/sum/accepted/a.cpp", SUM_CPP)
        (result,) = space.json("harden", *trials(400), "--seed", seed)["problems"]
        assert 400 <= result["tried"] < 700
        return space.files("problems/sum/found/*")

    assert kept("first", 1) == kept("again", 1) != kept("other", 2)


def test_a_count_of_trials_ends_when_no_input_is_left(space):
    declare(space, "n", "1 <= n <= 4", "2\n", "print(int(input()) % 3)\n")
    assert space.json("stress", "p", "accepted/right.py", *trials(10**6))["tried"] == 4
