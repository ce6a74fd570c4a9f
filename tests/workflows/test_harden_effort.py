"""Where `harden` spends its time: on each parameter's scales, on the longest run, and on keeping pace."""

import gzip
from contextlib import contextmanager

import pytest
from workflows.test_harden_strategies import TINY_SUITE, harden_by, not_guided_but
from workflows.test_stress_and_harden import declare

from judgepack.engine.engine import Engine
from judgepack.engine.scheduling import OutOfTime
from judgepack.finished import Verdict
from judgepack.progress import silent
from judgepack.search.budget import Budget
from judgepack.search.explore import Strategy, explore, guided
from judgepack.search.goals import BOUNDARY, WRONG
from judgepack.search.pace import PACING
from judgepack.search.parameters import Parameters, inner_scales
from judgepack.shapes.rng import Rng
from judgepack.workflows.searching.setup import Schedule
from judgepack.workflows.searching.suite_search import Search
from judgepack.workspace.load import find_workspace, load_problem

COUNTS_WORDS = "import sys\nprint(len(sys.stdin.read().split()))\n"


@contextmanager
def searching(space, budget):
    problem = load_problem(find_workspace(space.root), "p")
    with Engine(problem.workspace, jobs=1) as engine:
        search = Search(engine, problem, Schedule(engine, budget, silent))
        search._measure_suite()
        yield search


def found_numbers(space):
    files = space.files("problems/p/found/*.in*").items()
    return [list(map(int, (gzip.decompress(data) if name.endswith(".gz") else data).split())) for name, data in files]


def test_scales_leave_no_gap_between_the_ends():
    spans = [(each.low, each.high) for each in inner_scales("k", 1, 150)]
    assert spans == [(2, 2), (3, 3), (4, 5), (6, 9), (10, 19), (20, 99), (100, 149)]
    assert [(each.low, each.high) for each in inner_scales("year", 1900, 1905)] == [
        (1901, 1901),
        (1902, 1902),
        (1903, 1904),
    ]


def test_a_number_is_kept_at_each_scale_at_full_size_and_only_once(space, monkeypatch):
    rules = "1 <= k <= n <= 5000, 1 <= a <= 10^9"
    declare(space, '"n k\\na[n]"', rules, "1 1\n5\n", COUNTS_WORDS, TINY_SUITE)
    harden_by(space, monkeypatch, [], 100, not_guided_but("parameters"))
    heads = [numbers[:2] for numbers in found_numbers(space)]
    for scale in inner_scales("k", 1, 5000):
        assert sum(n == 5000 and scale.low <= k <= scale.high for n, k in heads) == 1
    again = harden_by(space, monkeypatch, [], 100, not_guided_but("parameters"))
    assert again.kept == []


def test_rows_are_not_kept_at_a_length_that_leaves_little_work(space, monkeypatch):
    rules = "1 <= n <= 500, 1 <= w <= 30, 1 <= a <= 10^9"
    declare(space, '"n\\nrepeat n:\\n  w a[w]"', rules, "1\n1 5\n", COUNTS_WORDS, TINY_SUITE)
    harden_by(space, monkeypatch, [], 100, not_guided_but("parameters"))
    lengths = [numbers[1] for numbers in found_numbers(space)]
    assert any(10 <= length < 20 for length in lengths)
    assert min(lengths) > 5


def test_the_longest_run_is_kept_where_it_needs_two_numbers_at_their_low_ends(space):
    solution = (
        "import time\na, b, c = map(int, input().split())\n"
        "while time.process_time() < (c == 50) * (a == 0) * (0.8 if b == 1 else 0.3):\n    pass\nprint(a + b + c)\n"
    )
    declare(space, "a b c", "0 <= a <= 50, 0 <= b <= 50, 0 <= c <= 50", "5 5 5\n", solution, "tests: [{where: c == 7}]")
    with searching(space, Budget(600)) as search:
        parameters = Parameters(search.evaluator, search.evaluator.declaration, search.finished.tests)
        for step in range(16):
            parameters.step(Rng(step))
        picks = search.choose(search.room())
    longest = [pick.trial.data for pick in picks if any("the longest run" in goal.reason for goal in pick.goals)]
    assert longest == [b"0 1 50\n"]


def test_tiny_inputs_catch_up_after_each_costly_step(space):
    declare(space, "a b", "1 <= a <= 10^9, 1 <= b <= 10^9", "1 1\n", COUNTS_WORDS, TINY_SUITE)
    with searching(space, Budget(0, 10**6)) as search:
        evaluator, lags = search.evaluator, []

        def costly(rng):
            lags.append(evaluator.is_behind)
            evaluator.clock.charge(2)

        pacing = [each for each in guided(evaluator) if each.name == PACING]
        others = [Strategy(f"costly {number}", costly, 100) for number in range(4)]
        explore(evaluator, [*others, *pacing], 0, lambda: len(lags) == 4)
    assert lags[1:] == [False] * 3


def test_the_real_reference_answers_tiny_inputs_where_probes_would_slow_it(space):
    declare(space, "n", "1 <= n <= 1000", "1\n", "", "tests: [{where: n == 2}]")
    (space.root / "reference/p/accepted/right.py").unlink()
    # The compiler removes this loop, unless it holds probes.
    space.write(
        "reference/p/accepted/right.cpp",
        '#include <cstdio>\nint main() {\n  int n, unused = 0;\n  scanf("%d", &n);\n'
        '  for (int i = 0; i < 6000000; i++) if (i % 3 == n) unused ^= i;\n  printf("%d", n);\n}\n',
    )
    with searching(space, Budget(600)) as search:
        evaluator = search.evaluator
        evaluator.reference_runs.on(evaluator.of_input(b"5\n", "made up"), may_copy=False)
        trial = evaluator.reference_runs.if_quick(evaluator.of_input(b"7\n", "made up"))
    assert evaluator.instrumented
    assert (trial.answer, trial.is_from_copy) == (b"7", False)


def test_a_search_does_not_wait_long_for_the_sanitizers(space):
    declare(space, "n", "1 <= n <= 1000", "1\n", "", "tests: [{where: n == 2}]")
    (space.root / "reference/p/accepted/right.py").unlink()
    space.write(
        "reference/p/accepted/right.cpp",
        '#include <cstdio>\nint main() {\n  volatile int n;\n  scanf("%d", &n);\n'
        '#ifdef __SANITIZE_ADDRESS__\n  while (n == 777) {}\n#endif\n  printf("%d", n);\n}\n',
    )
    with searching(space, Budget(600)) as search:
        comparer = search.evaluator.comparer
        (sanitized,) = (each for each in comparer.solutions if each.role == "recheck")
        result = comparer.run(sanitized, b"777\n", b"777\n").result
        trial = search.evaluator.reference_runs.on(search.evaluator.of_input(b"777\n", "made up"))
        assert search.evaluator.verify(trial)
    assert result.verdict == Verdict.TLE
    assert result.time < 5  # Processor time, of which a build allows 20 s.


def test_small_finds_are_kept_where_a_large_one_takes_all_the_time_for_checking(space, monkeypatch):
    declare(space, '"n\\na[n]"', "1 <= n <= 9000, 1 <= a <= 9", "1\n1\n", COUNTS_WORDS, TINY_SUITE)
    small, large = b"3\n4 5 6\n", b"9000\n" + b"7 " * 8999 + b"7\n"
    with searching(space, Budget(600)) as search:
        evaluator, verify = search.evaluator, search.evaluator.verify
        evaluator.attempt(evaluator.of_input(large, "made up"), Rng(0), (WRONG, "some", "rejects a solution"))
        evaluator.attempt(evaluator.of_input(small, "made up"), Rng(0), (BOUNDARY, "some", "is on an edge"))

        def verify_unless_large(trial):
            if trial.data == large:
                raise OutOfTime
            return verify(trial)

        monkeypatch.setattr(evaluator, "verify", verify_unless_large)
        assert [pick.trial.data for pick in search.choose(search.room())] == [small]
    assert search.unverified == 1


@pytest.mark.parametrize(("now", "kept"), [(606, 1), (660, 0)])
def test_a_find_is_still_checked_just_after_the_time_but_not_a_tenth_later(space, monkeypatch, now, kept):
    declare(space, '"n\\na[n]"', "1 <= n <= 9, 1 <= a <= 9", "1\n1\n", COUNTS_WORDS, TINY_SUITE)
    with searching(space, Budget(600)) as search:
        evaluator = search.evaluator
        evaluator.attempt(evaluator.of_input(b"3\n4 5 6\n", "made up"), Rng(0), (BOUNDARY, "some", "is on an edge"))
        monkeypatch.setattr(search.schedule.clock, "now", lambda: now)
        assert len(search.choose(search.room())) == kept


@pytest.mark.parametrize(("now", "kept"), [(606, 1), (660, 0)])
def test_so_is_a_find_that_is_to_replace_a_point(space, monkeypatch, now, kept):
    text = "title: T\ntime_limit: 1s\nmemory_limit: 256MB\ninput: n\nconstraints: 1 <= n <= 1000\npoints:\n  1-4: ~\n"
    space.write("problems/p/problem.yaml", text)
    space.write("reference/p/accepted/right.py", "print(input())")
    space.write("reference/p/wrong_answer/wrong.py", "print(input().replace('777', '0'))")
    with searching(space, Budget(600)) as search:
        search.evaluator.attempt(search.evaluator.of_input(b"777\n", "made up"), Rng(0))
        monkeypatch.setattr(search.schedule.clock, "now", lambda: now)
        assert [pick.trial.data for pick in search.choose(search.room())] == [b"777\n"] * kept


def test_a_search_catches_up_where_chance_builds_hardly_any_legal_input(space):
    rules = "12 <= n <= 900, 1 <= a <= 10^6, increasing(a), 'a[1] == 777'"
    sample = "12\n" + " ".join(map(str, range(777, 789))) + "\n"
    declare(space, '"n\\na[n]"', rules, sample, COUNTS_WORDS, TINY_SUITE)
    with searching(space, Budget(0, 10**6)) as search:
        evaluator = search.evaluator
        pacing = [each for each in guided(evaluator) if each.name == PACING]
        costly = Strategy("costly", lambda rng: evaluator.clock.charge(1), 100)
        explore(evaluator, [costly, *pacing], 0, lambda: evaluator.clock.now() > 8)
    _, by_chance, by_solver = pacing
    assert evaluator.tried > 300
    assert by_solver.spent > 5 * by_chance.spent
