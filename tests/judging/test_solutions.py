"""Solutions against their folders, subtasks and the clock."""

from dataclasses import replace
from fractions import Fraction

import pytest
from judging.setups import DOUBLE, add_problem, answered, build, opened

from judgepack.finished import Judged, Result, Verdict
from judgepack.judging.judge import Judge
from judgepack.judging.timing import advice
from judgepack.workspace.model import Folder, Solution

WRONG, CRASH, SPIN = "n = 0", "raise ValueError", "while True: pass"
SUBTASKS = """\
subtasks:
  - {name: small, points: 20, tests: [n006], constant_answer: true}
  - {name: odd, points: 30, tests: [n015, n077], scoring: sum}
  - {name: last, points: 50, tests: [n077], depends: [small]}
"""


def failing(**faults):
    """A solution that is right but for what it does on the inputs named, such as n15."""
    steps = "".join(f"if n == {name[1:]}:\n    {fault}\n" for name, fault in faults.items())
    return f"n = int(input())\n{steps}print(2 * n)\n"


def burning(seconds):
    return f"import time\nwhile time.process_time() < {seconds}: pass\n{DOUBLE}"


def test_solutions_that_do_as_their_folders_say(space):
    add_problem(space, "output_limit: 1MB", limit="200ms")
    expected = {
        "wrong_answer/a.py": (failing(n15=WRONG, n77=WRONG), "WA", "n015"),
        "wrong_answer/binary.py": ("import sys\nsys.stdout.buffer.write(bytes(range(256)))\n", "WA", "1"),
        "time_limit_exceeded/a.py": (failing(n15=SPIN, n77=SPIN), "TLE", "n015"),
        "run_time_error/a.py": (failing(n77=CRASH), "RTE", "n077"),
        "run_time_error/memory.py": (failing(n6="b = b'x' * 99_000_000"), "MLE", "n006"),
        "run_time_error/output.py": (failing(n6="while True: print('x' * 9999)"), "OLE", "n006"),
        "rejected/a.py": (failing(n6=CRASH, n15=WRONG), "RTE", "n006"),
        "brute_force/a.py": (failing(n15=CRASH, n77=SPIN), "RTE", "n015"),
    }
    for name, (source, _, _) in expected.items():
        space.write(f"reference/p/{name}", source)
    built = build(space)
    assert built.said("error") == ""
    assert {name: (built.judged[name].verdict, built.judged[name].deciding_test) for name in expected} == {
        name: (verdict, test) for name, (_, verdict, test) in expected.items()
    }
    assert list(built.judged["wrong_answer/a.py"].results) == ["1", "n006", "n015", "n077"]
    slow = built.judged["time_limit_exceeded/a.py"]
    assert (list(slow.results), slow.message) == (["1", "n006", "n015"], "stopped after 0.3 s; the limit is 0.2 s")


@pytest.mark.parametrize(
    ("name", "source", "level", "said"),
    [
        ("accepted/z.py", failing(n15=WRONG), "error", "gets WA on test n015: token 1: expected `30`, got `0`"),
        ("accepted/z.py", "def broken(:\n", "error", "does not compile"),
        ("wrong_answer/a.py", DOUBLE, "error", "passes every test"),
        ("wrong_answer/a.py", failing(n6=CRASH, n15=WRONG), "error", "but gets RTE on test n006"),
        ("wrong_answer/a.py", failing(n6=WRONG, n15=CRASH), "warning", "but also gets RTE on test n015"),
        ("time_limit_exceeded/a.py", failing(n6=WRONG), "error", "but gets WA"),
        (
            "brute_force/a.py",
            failing(n6=CRASH, n77=WRONG),
            "error",
            "disagrees with the answers: it gets WA on test n077",
        ),
        ("brute_force/a.py", CRASH, "error", "finishes on no test"),
        ("brute_force/a.py", failing(n6=CRASH, n15=CRASH, n77=CRASH), "warning", "only on samples"),
    ],
)
def test_a_solution_that_does_otherwise(space, name, source, level, said):
    add_problem(space)
    space.write(f"reference/p/{name}", source)
    built = build(space)
    assert f"reference/p/{name}: " in built.said(level) and said in built.said(level)
    assert built.judged[name].as_expected == (level != "error")


def test_a_brute_force_is_not_given_the_whole_limit_on_every_test(space):
    add_problem(space, inputs=[6, *range(100, 112)], limit="200ms")
    space.write("reference/p/brute_force/a.py", "n = int(input())\nwhile n > 99: pass\nprint(2 * n)\n")
    first = build(space)
    assert {test: result.verdict for test, result in first.judged["brute_force/a.py"].results.items()} == {
        "1": "AC",
        "n006": "AC",
        "n100": "TLE",
    }
    assert first.started == 2 + 2 * 14 + 2 + 1 + 6, (
        "compiles, the reference twice, then passes, the timeout and the glances"
    )


def test_only_what_changed_is_redone_and_jobs_change_nothing(space, tmp_path):
    add_problem(space, limit="100ms")
    space.write("reference/p/rejected/a.py", failing(n6=SPIN, n15=WRONG, n77=SPIN))
    wide = build(space, jobs=4)
    assert list(wide.judged["rejected/a.py"].results) == ["1", "n006"]
    again = build(space, jobs=1)
    assert (again.started, again.judged) == (0, wide.judged)
    space.write("reference/p/rejected/a.py", failing(n15=WRONG))
    assert build(space).started == 1 + 4


def test_one_constant_output_must_not_pass(space):
    add_problem(space, solution="print('YES')\n")
    assert "the constant output `YES` passes every test" in build(space).said("error")
    add_problem(space, "constant_answer: true", solution="print('YES')\n")
    assert build(space).said("error") == ""
    add_problem(space, "imported: true", solution="print('YES')\n")
    assert "the constant output" in build(space).said("warning")


@pytest.mark.parametrize(
    ("small", "wins"), [("", True), (", constant_answer: true", False), (", depends: [last]", False)]
)
def test_one_constant_output_must_not_win_a_subtask(space, small, wins):
    subtasks = "- {name: last, points: 0, tests: [n077]}\n- {name: small, points: 40, tests: [n006, n015]%s}\n"
    add_problem(space, "subtasks:\n" + subtasks % small, solution="print('YES' if int(input()) > 50 else 'NO')\n")
    errors = build(space).said("error")
    assert errors.startswith("the constant output `NO` wins the subtask `small`") if wins else errors == ""


def test_scores(space):
    add_problem(
        space, SUBTASKS + "solutions: {partially_accepted/b.py: {score: 85, subtasks: {odd: 15, last: accepted}}}"
    )
    space.write("reference/p/partially_accepted/a.py", failing(n6=CRASH))
    space.write("reference/p/partially_accepted/b.py", failing(n15=WRONG, n4=WRONG))
    built = build(space)
    assert built.said("error") == ""
    assert [judged.score for judged in built.judged.values()] == [100, 30, 85]
    assert built.judged["partially_accepted/a.py"].subtasks == {
        "small": ("RTE", 0),
        "odd": ("AC", 30),
        "last": ("RTE", 0),
    }


def test_stated_scores_and_empty_subtasks_are_enforced(space):
    stated = "solutions: {partially_accepted/a.py: {score: 70, subtasks: {small: wrong_answer}}}"
    add_problem(space, SUBTASKS + "  - {name: none, points: 0, tests: [x]}\n" + stated)
    space.write("reference/p/partially_accepted/a.py", failing(n6=CRASH))
    space.write("reference/p/partially_accepted/zero.py", CRASH)
    errors = build(space).said("error")
    for said in (
        "it should score 70, but scores 30",
        "in subtask `small` it should be wrong_answer, but it scores 0 and gets RTE on test n006",
        "zero.py: it is in partially_accepted/, but scores 0",
        "subtask `none` has no test",
    ):
        assert said in errors


def test_a_slow_solution_times_out_once_in_each_subtask(space):
    subtasks = "subtasks:\n" + "".join(f"- {{name: s{n}, points: 1, tests: [n0{n}*]}}\n" for n in range(3))
    add_problem(space, subtasks, inputs=[5, 6, 15, 16, 25], limit="100ms")
    space.write("reference/p/partially_accepted/a.py", failing(n5=SPIN, n15=SPIN))
    judged = build(space).judged["partially_accepted/a.py"]
    assert (list(judged.results), judged.score) == (["1", "n005", "n015", "n025"], 1)


def test_a_close_call_is_repeated_alone_and_shows_its_margin(space):
    add_problem(space, limit="300ms")
    with opened(space) as (engine, problem):
        test, judge = answered(engine, problem).tests[0], Judge(engine, problem)
        program = judge.compile(space.write("close.py", burning(0.33)), stranger=True)
        before = engine.started
        result = judge.run(program, test.input, test.answer).result
        assert judge.run(program, test.input, test.answer).result == result
        assert (result.verdict, engine.started - before) == ("TLE", 3)
        assert f"took {result.time:.3f} s" in result.message and "% over the limit of 0.3 s" in result.message


def test_a_language_has_its_own_time_factor(space):
    space.write("contest.yaml", "languages: {python: {time_factor: 10}}")
    add_problem(space, solution=burning(0.12), inputs=[6], limit="100ms")
    built = build(space)
    assert (built.said("error"), built.judged["accepted/right.py"].time_limit) == ("", 1)


def test_a_sleeping_solution_is_too_slow(space):
    add_problem(space, limit="100ms")
    space.write("reference/p/time_limit_exceeded/a.py", "import time\ntime.sleep(99)\n")
    built = build(space)
    assert built.said("error") == built.said("warning") == ""
    assert "still waiting after" in built.judged["time_limit_exceeded/a.py"].message


@pytest.mark.parametrize(
    ("fast", "slow", "level", "said"),
    [
        (0.3, 1.5, "note", ["suggested limit: 1 s", "0.30 s x 2 = 0.60 s or more", "stopped at 1 s x 1.5 = 1.50 s"]),
        (0.7, 1.5, "warning", ["build with a higher limit to learn whether the too-slow solutions still fail"]),
        (0.2, 1.2, "warning", ["suggested limit: 0.5 s", "1.20 s / 1.5 = 0.80 s or less"]),
        (0.45, 1.2, "warning", ["no limit leaves both margins"]),
    ],
)
def test_advice_on_the_limit(space, fast, slow, level, said):
    def judged(folder, verdict, time):
        results = {"t": Result(verdict, Fraction(verdict == Verdict.AC), time, 0)}
        return Judged(folder, Solution(folder, space.root, folder), "c", verdict, "t", results, 1.0)

    add_problem(space)
    with opened(space) as (_, problem):
        both = [judged(Folder.ACCEPTED, Verdict.AC, fast), judged(Folder.TIME_LIMIT_EXCEEDED, Verdict.TLE, slow)]
        (diagnostic,) = advice(problem, both)
    assert diagnostic.level == level and all(text in diagnostic.message for text in said)


def test_a_suggested_limit_keeps_every_timeout_of_a_partial_solution(space):
    def judged(folder, **times):
        verdicts = {test: Verdict.TLE if time > 1 else Verdict.AC for test, time in times.items()}
        results = {test: Result(verdicts[test], Fraction(time <= 1), time, 0) for test, time in times.items()}
        return Judged(folder, Solution(folder, space.root, folder), "c", max(verdicts.values()), "a", results, 1.0)

    add_problem(space, SUBTASKS)
    with opened(space) as (_, problem):
        both = [judged(Folder.ACCEPTED, a=0.1), judged(Folder.PARTIALLY_ACCEPTED, a=1.05, b=1.5)]
        assert "suggested limit: 0.5 s" in advice(problem, both)[0].message
        both[1] = judged(Folder.PARTIALLY_ACCEPTED, a=0.3, b=1.5)
        both[0] = judged(Folder.ACCEPTED, a=0.01)
        assert "suggested limit: 0.6 s" in advice(replace(problem, time_limit=0.9), both)[0].message


def test_a_constant_within_the_tolerance_of_every_answer_is_found(space):
    add_problem(space, "checker: float absolute 0.04", solution="print(int(input()) / 1000)\n")
    assert "the constant output `0.0405` passes every test" in build(space).said("error")
