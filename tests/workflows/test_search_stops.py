"""A search that is stopped loses nothing and claims nothing, and a sound reference is not accused."""

import pytest
from workflows.test_harden_effort import searching
from workflows.test_harden_strategies import ARRAY, CASES, GRAPH, READS, READS_GRAPH, TINY_SUITE, contradictions
from workflows.test_stress_and_harden import declare, finds

from judgepack.diagnostics import Undecided
from judgepack.engine.engine import Engine
from judgepack.engine.scheduling import OutOfTime
from judgepack.progress import silent
from judgepack.search.budget import Budget
from judgepack.search.comparing import Comparer
from judgepack.search.invariance import Invariance
from judgepack.search.screening import Screener
from judgepack.workflows.searching.hardening import harden_problem
from judgepack.workflows.searching.suite_search import Search
from judgepack.workflows.stress import stress
from judgepack.workspace.load import find_workspace, load_problem

ECHO = "print(int(input()))\n"
WRONG_ON_TWO = "n = int(input())\nprint(n + (n == 2))\n"


def stop(monkeypatch, owner, method, error, when):
    """`when` gets the number of the call, and its arguments."""
    real, calls = getattr(owner, method), []

    def stopping(self, *arguments, **options):
        calls.append(arguments)
        if when(len(calls), *arguments):
            raise error
        return real(self, *arguments, **options)

    monkeypatch.setattr(owner, method, stopping)


def stop_target(monkeypatch, data, runs):
    """A deadline ends these runs of the target on that input."""
    seen = []

    def when(_, solution, given, *rest):
        if solution.witness or data not in (None, given):
            return False
        seen.append(given)
        return len(seen) in runs

    stop(monkeypatch, Comparer, "run", OutOfTime, when)


def stressed(space, source):
    declare(space, "n", "1 <= n <= 3", "1\n", ECHO, TINY_SUITE)
    problem = load_problem(find_workspace(space.root), "p")
    with Engine(problem.workspace, jobs=1) as engine:
        return stress(engine, problem, space.write("mine.py", source), Budget(0, 100), silent, keep=False)


def test_an_input_whose_quick_look_is_stopped_is_not_taken_for_tried(space, monkeypatch):
    declare(space, "n", "1 <= n <= 1000", "1\n", ECHO, TINY_SUITE)
    with searching(space, Budget(0, 100)) as search:
        evaluator = search.evaluator
        trial = evaluator.reference_runs.on(evaluator.of_input(b"777\n", "by hand"))
        stop(monkeypatch, Screener, "screen", OutOfTime, lambda call, *_: call == 1)
        with pytest.raises(OutOfTime):
            evaluator.admit(trial, [])
        assert evaluator.cut_short and not evaluator.has_tried(trial.data)
        evaluator.admit(trial, [])
        assert evaluator.kept(trial.data) is trial


def hardened(space, count):
    problem = load_problem(find_workspace(space.root), "p")
    with Engine(problem.workspace, jobs=1) as engine:
        try:
            return harden_problem(engine, problem, Budget(0, count), None, silent, ("mutant",))
        except KeyboardInterrupt:
            pytest.fail("Ctrl-C lost the search")


def test_an_input_whose_run_was_stopped_is_tried_again(space, monkeypatch):
    stop_target(monkeypatch, b"2\n", [1])
    assert stressed(space, WRONG_ON_TWO).inputs == [b"2\n"]


def test_a_failure_whose_second_run_was_stopped_is_reported(space, monkeypatch):
    stop_target(monkeypatch, b"2\n", [2])
    stop(monkeypatch, Engine, "map", KeyboardInterrupt, lambda _, work, items: "make_copy" in work.__code__.co_names)
    assert stressed(space, WRONG_ON_TWO).inputs == [b"2\n"]


def test_stress_is_undecided_if_the_solution_never_finished(space, monkeypatch):
    stop_target(monkeypatch, None, range(10**6))
    monkeypatch.setattr("judgepack.search.comparing.ComparedSolution.make_copy", lambda *_: None)
    with pytest.raises(Undecided, match="before the solution had been judged"):
        stressed(space, ECHO)


def test_ctrl_c_while_tests_are_chosen_keeps_them(space, monkeypatch):
    declare(space, "n", "1 <= n <= 99", "1\n", ECHO, TINY_SUITE)
    stop(monkeypatch, Search, "_additions", KeyboardInterrupt, lambda call, *_: call == 1)
    assert hardened(space, 5).interrupted
    assert finds(space)


def test_ctrl_c_while_a_changed_answer_is_shrunk_still_fails(space, monkeypatch):
    declare(
        space,
        ARRAY,
        "3 <= n <= 5, 1 <= a <= 99",
        "3\n1 2 3\n",
        READS + "print(a[0])",
        TINY_SUITE + "unchanged_by: [rows]",
    )
    stop(monkeypatch, Invariance, "_shrunk", KeyboardInterrupt, lambda call, *_: call == 1)
    assert contradictions(space, monkeypatch, 40)


PARENTS = '"n q\\np[2..n]\\nrepeat q:\\n  u v"', "n == 6, q == 3, '1 <= p[i] < i', 1 <= u <= n, 1 <= v <= n"
DEPTHS = """
n, q = map(int, input().split())
p = [0, 0, *map(int, input().split())]
depth = lambda v: v and 1 + depth(p[v])
print(sum(depth(int(v)) for _ in range(q) for v in input().split()))
"""


@pytest.mark.parametrize(
    ("problem", "solution", "keys"),
    [
        (CASES, "for i in range(int(input())): print(f'Game {i + 1}:', input())", "unchanged_by: [cases]"),
        (
            (ARRAY, "3 <= n <= 5, 1 <= a <= 99", "3\n1 2 3\n"),
            READS + "print(*(x + a[0] * 1e-12 for x in a))",
            "checker: float 1e-6\nunchanged_by: [rows]",
        ),
        ((*PARENTS, "6 3\n1 1 2 3 4\n2 3\n4 5\n2 6\n"), DEPTHS, "unchanged_by: [labels]"),
        (
            (GRAPH[0], "n == 6, m == 5, 1 <= w <= n, 'simple(n, u, v)'", "6 5\n1 2 2 2 1 1\n1 2\n2 3\n3 4\n4 5\n5 6\n"),
            READS_GRAPH + "print(sum(w[u] * w[v] for u, v in e))",
            "unchanged_by: [labels]",
        ),
    ],
    ids=["numbered cases", "rounded rows", "parents", "weights up to n"],
)
def test_a_declared_change_does_not_accuse_a_sound_reference(space, monkeypatch, problem, solution, keys):
    declare(space, *problem, solution, TINY_SUITE + keys)
    assert contradictions(space, monkeypatch, 60) == []
