"""The setter's own checkers, and what a build asks of them."""

from fractions import Fraction

import pytest
from judging.setups import LEAST_DIVISOR, add_problem, add_tool, build, opened

from judgepack.diagnostics import Rejected, SpecError, Undecided
from judgepack.judging.judge import Judge

ITSELF = "print(input())\n"


def with_checker(space, body, keys="", function="check", **problem_keys):
    space.write("checkers/c.py", f"def {function}(v, output, answer):\n    {body}\n")
    add_problem(space, f"checker: c.py\n{keys}", **problem_keys)


def ruling(space, output, answer=b"8\n", test_input=b"4\n"):
    with opened(space) as (engine, problem):
        return Judge(engine, problem).check(test_input, output, answer)


@pytest.mark.parametrize("checker", ["api_checker.py", "icpc_checker.py", "icpc_checker.c 40"])
def test_a_sound_checker_gives_shares_and_raises_no_alarm(space, checker):
    add_tool(space, checker.split()[0])
    add_problem(space, f"checker: {checker}\nsubtasks: [{{name: all, points: 30}}]", solution=LEAST_DIVISOR)
    space.write("reference/p/partially_accepted/itself.py", ITSELF)
    built = build(space)
    assert built.said("error") == built.said("warning") == ""
    half = built.judged["partially_accepted/itself.py"]
    assert (half.verdict, half.score) == ("PARTIAL", 15)
    assert build(space).started == 0


def test_beating_the_jury_is_loud(space):
    add_tool(space, "api_checker.py")
    add_problem(space, "checker: api_checker.py", solution=ITSELF)
    space.write("reference/p/wrong_answer/better.py", LEAST_DIVISOR)
    with pytest.raises(Undecided, match=r"wrong_answer/better.py on test 1.*BEATS THE JURY'S ANSWER: 2 < 4"):
        build(space)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 1 / 0", "c.py, line 2: ZeroDivisionError"),
        ("assert False", "use output.require"),
        ("raise SystemExit(0)", "SystemExit"),
        ("import os; os.abort()", "signal 6"),
        ("return 0.5", "it returned 0.5"),
        ("answer.word('YES')", "the jury's answer is wrong: line 1: expected `YES`, got `8`"),
    ],
)
def test_a_failing_checker_is_never_a_verdict(space, body, said):
    with_checker(space, body)
    with pytest.raises(Undecided) as caught:
        ruling(space, b"8\n")
    assert said in str(caught.value)


def test_a_checker_that_never_ends_is_stopped(space):
    with_checker(space, "while True: pass")
    with opened(space) as (engine, problem):
        judge = Judge(engine, problem)
        judge.custom.limits = type(judge.custom.limits)(cpu=0.2)
        with pytest.raises(Undecided, match="the checker passed the time limit"):
            judge.accepts(b"4\n", b"8\n", b"8\n")


def test_an_icpc_validator_that_exits_with_0_has_decided_nothing(space):
    space.write("checkers/c.py", "pass\n")
    add_problem(space, "checker: c.py")
    with pytest.raises(Undecided, match="exits with 42 to accept"):
        ruling(space, b"8\n")


def test_faults_in_the_source_are_named(space):
    space.write("checkers/c.cpp", '#include "testlib.h"\n')
    add_problem(space, "checker: c.cpp")
    with pytest.raises(Undecided, match=r"needs testlib\.h"):
        ruling(space, b"")
    with_checker(space, "return (")
    with pytest.raises(
        Rejected,
        match=r"c\.py.*line 2",
    ):
        ruling(space, b"")
    with_checker(space, "pass", function="interact")
    with pytest.raises(SpecError, match="must define `check"):
        ruling(space, b"")


def test_what_a_function_returns_and_what_it_leaves_unread(space):
    with_checker(
        space, "got = output.int(); return output.partial(1 / 3) if got == 3 else 'two' if got == 2 else got == 8"
    )
    shares = {output: ruling(space, output).share for output in (b"8", b"7", b"2", b"3", b"8 8")}
    assert shares == {b"8": 1, b"7": 0, b"2": 0, b"3": Fraction(1, 3), b"8 8": 0}


def test_cases_are_checked_one_by_one_with_the_workspaces_modules(space):
    space.write("checkers/rules.py", "def total(a):\n    return sum(a)\n")
    source = "from judgepack.checking import Stream\nimport rules\ndef check_case(v, output: Stream, answer):\n"
    space.write("checkers/c.py", source + "    output.require(output.int() == rules.total(v.a), 'not the sum')\n")
    layout = "input: |\n  t\n  repeat t:\n    n\n    a[n]\n"
    space.write("problems/p/problem.yaml", f"title: P\ntime_limit: 1s\nmemory_limit: 64MB\nchecker: c.py\n{layout}")
    assert ruling(space, b"3 5", test_input=b"2\n2\n1 2\n1\n5\n").share == 1
    assert ruling(space, b"3 6", test_input=b"2\n2\n1 2\n1\n5\n").message == "case 2: not the sum"


def test_a_checker_may_have_the_name_of_one_of_pythons_modules(space):
    space.write("checkers/fractions.py", "def check(v, output, answer):\n    return output.int() == 8\n")
    add_problem(space, "checker: fractions.py")
    assert ruling(space, b"8").share == 1


def test_with_no_declared_input_the_checker_reads_it_itself(space):
    with_checker(space, "return output.text() == v.text()")
    space.write("problems/p/problem.yaml", "title: P\ntime_limit: 1s\nmemory_limit: 64MB\nchecker: c.py\n")
    assert [ruling(space, output, test_input=b"a b\n").share for output in (b"a b\n", b"a\n")] == [1, 0]


@pytest.mark.parametrize(
    ("body", "level", "said"),
    [
        ("return output.text().split()[:1] == answer.text().split()", "error", "a right output with junk after it"),
        ("output.text()", "error", "accepts junk on every test"),
        ("return output.at_end() or output.int() == answer.int()", "error", "an empty output passes every test"),
        ("return output.text() == answer.text()", "warning", "rejects a right output with spaces"),
        ("return output.int() > 20", "error", "does not accept the jury's answer on 2 of 4 tests"),
        ("return output.int() % 2 == 0", "error", "the constant output `8` passes every test"),
    ],
)
def test_probes_find_a_weak_checker(space, body, level, said):
    with_checker(space, body)
    assert said in build(space).said(level)


def test_probes_find_a_checker_that_trusts_its_numbers(space):
    with_checker(space, "return list(range(2000))[output.int()] == answer.int()")
    with pytest.raises(Undecided, match=r"an output of huge numbers.*IndexError"):
        build(space)


def test_an_empty_answer_is_no_false_alarm(space):
    solution = "n = int(input())\nprint(*(d for d in range(2, n) if n % d == 0))\n"
    body = "return sorted(output.text().split()) == sorted(answer.text().split())"
    with_checker(space, body, solution=solution, inputs=[2, 3, 5, 6])
    built = build(space)
    assert built.said("error") == built.said("warning") == ""


def test_listed_outputs_must_pass_or_fail(space):
    listed = """
        checker_tests:
          - {test: "1", output: "8", expect: accepted}
          - {test: n006, output: "8", expect: wrong_answer}
          - {test: n006, output: "012", expect: accepted}
        """
    add_problem(space, listed)
    errors = build(space).said("error")
    assert errors.count("\n") == 0 and "should be accepted, but is not: token 1: expected `12`, got `012`" in errors


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("n", "the answers are all integers"),
        ("n / 3, n * 10**7", "its neighbours pass too"),
        ("n / 3, 'nan'", "`nan` on test 1 is no number"),
        ("n / 3, n", ""),
    ],
)
def test_a_tolerance_that_does_not_suit_the_answers(space, printed, said):
    add_problem(space, "checker: float 1e-6", solution=f"n = int(input())\nprint({printed})\n")
    warnings = build(space).said("warning")
    assert said in warnings and bool(warnings) == bool(said)
