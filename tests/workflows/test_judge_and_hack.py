"""`judge` and `hack`, through the command line."""

import pytest
from judging.setups import DOUBLE, add_problem
from support import Space


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    space = Space(tmp_path_factory.mktemp("commands"))
    subtasks = "subtasks: [{name: small, points: 30, constraints: n <= 20}, {name: full, points: 70}]"
    add_problem(space, subtasks, solution="n = int(input())\nassert n != 999\nprint(2 * n)\n")
    space.write("right.py", DOUBLE)
    space.write("small.py", "print(2 * min(int(input()), 20))\n")
    space.write("broken.c", "int main( {")
    return space


def test_judge_scores_each_solution(contest):
    assert "AC 70" in contest.run("judge", "p", "right.py", "accepted/right.py", "--tests").text
    result = contest.json("judge", "p", "small.py", "broken.c", "right.py", code=1)
    rows = [(one["name"], one["verdict"], one["score"], one["deciding_test"]) for one in result["solutions"]]
    assert rows[:2] == [("small.py", "WA", 30, "04-n077"), ("broken.c", "CE", 0, None)]
    assert (rows[2][1], result["ok"]) == ("AC", False)
    assert "missing.py: no such file" in contest.run("judge", "p", "missing.py", code=2).text


def test_a_stranger_gets_none_of_the_modules_beside_it(space):
    add_problem(space)
    space.write("reference/p/accepted/user.py", "import right\n")
    space.write("right.py", DOUBLE)
    space.write("user.py", "import right\n")
    result = space.json("judge", "p", "reference/p/accepted/user.py", "user.py", code=1)
    assert [one["verdict"] for one in result["solutions"]] == ["AC", "RTE"]


@pytest.mark.parametrize(
    ("typed", "target", "code", "said"),
    [
        (b"7\n", "small.py", 0, "survived: small.py gets AC"),
        (b"21\n", "small.py", 1, "expected `42`, got `40`"),
        (b"1001\n", "small.py", 2, "n <= 1000"),
        (b"21\r\n", "small.py", 2, "CRLF"),
        (b"999\n", "small.py", 3, "the reference solution fails"),
        (b"7\n", "broken.c", 3, "does not compile"),
    ],
)
def test_hack(contest, typed, target, code, said):
    contest.write("hack.in", typed)
    assert said in contest.run("hack", "p", "hack.in", target, code=code).text


def test_hack_for_programs(contest):
    result = contest.json("hack", "p", "-", "small.py", stdin=b"21\n", code=1)
    assert (result["outcome"], result["verdict"], result["subtasks"]) == ("broken", "WA", ["full"])


def test_nobody_is_judged_while_a_setting_is_undecided(space):
    space.add_sum("tests: [{where: n == 2}]\nundecided: [the package names a checker that is missing]")
    target = "accepted/sum.py"
    for command in (["judge", "sum", target], ["hack", "sum", "-", target], ["stress", "sum", target], ["freeze"]):
        assert "a checker that is missing" in space.run(*command, stdin=b"1\n1\n", code=3).text
