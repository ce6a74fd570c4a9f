import pytest
from formats.readers.packages import doubling, inside

from judgepack.diagnostics import Rejected

LAYOUTS = {
    "TPS": {"problem.json": '{"code": "sum"}', "subtasks.json": "{}"} | doubling("tests/", 1),
    "sinol": {"config.yml": "title: Sum", "prog/sum.cpp": "", "in/sum1a.in": "1\n", "out/sum1a.out": "2\n"},
    "pisek": {"config": "[task]\nversion=v3\n"} | doubling("", 1),
    "rbx": {"problem.rbx.yml": "name: sum"} | doubling("tests/", 1),
    "Library Checker": {"info.toml": "timelimit = 2.0\n[[tests]]\n", "in/a_00.in": "1\n", "out/a_00.out": "2\n"},
    "Vijos": {"config.ini": "1\n1.in|1.ans|3|100|65536\n"} | doubling("", 1),
    "old DOMjudge": {"domjudge-problem.ini": "timelimit='3'"} | doubling("", 1),
    "Terry": {"task.yaml": "max_score: 20", "managers/checker.py": ""} | doubling("", 1),
    "task.toml": {"task.toml": "", "gen/gen.toml": ""} | doubling("", 1),
}
UOJ = {"problem.conf": "use_builtin_judger on\nn_tests 1\nuse_builtin_checker wcmp\n", "input1.txt": "1\n"}


@pytest.mark.parametrize("tool", LAYOUTS)
def test_a_layout_that_is_not_read_is_named_and_never_taken_for_pairs(bring, tool):
    with pytest.raises(Rejected, match=tool):
        bring(inside("wrap/sum", LAYOUTS[tool]))


def test_one_problem_that_cannot_be_read_keeps_no_other_out(bring):
    got = bring(inside("a", UOJ) | inside("b", UOJ | {"output1.txt": "2\n"}) | inside("c", LAYOUTS["rbx"]))
    assert [made.problem for made in got.made] == ["b"]
    assert "`output1.txt` is listed but missing" in got.said and "rbx" in got.said


@pytest.mark.parametrize(
    ("name", "text", "format"),
    [
        ("config.yml", "time: 3s\nmemory: 64m", "hydro"),
        ("config.yml", "\ufeff'1.in':\r\n  timeLimit: 3000\r\n", "luogu"),
        ("config.yaml", "1.in: {timeLimit: 3000}", "luogu"),
    ],
)
def test_the_judges_that_share_a_file_name_are_told_apart(bring, name, text, format):
    got = bring(doubling("", 1) | {name: text})
    assert (got.made[0].format, got.problem.time_limit) == (format, 3)


def test_a_package_hides_no_pairs_beside_it(bring):
    got = bring(doubling("a/data/secret/", 1) | doubling("sub/", 2) | doubling("more/c/", 3) | doubling("down/", 4))
    assert [made.problem for made in got.made] == ["a", "more", "sub"]
    assert "belong to none of the packages" in got.said


def test_every_refusal_is_named_when_nothing_can_be_imported(bring):
    with pytest.raises(Rejected, match=r"(?s)TPS.*rbx"):
        bring(inside("a", LAYOUTS["TPS"]) | inside("b", LAYOUTS["rbx"]))
