"""`run` and `show`: looking at one run, and at the tests."""

from xml.etree import ElementTree

import pytest
from support import SUM_PY, Space

TESTS = 'tests: [{input: "2\\n5 6\\n", name: pair}, {where: n == 100, name: full}]\n'
OVERRUN = """\
#include <stdio.h>
int a[4], n, sum;
int main(void) {
  scanf("%d", &n);
  for (int i = 0, x; i < n; i++) scanf("%d", &x), sum += x;
  volatile int unused = a[n > 4 ? 4 : 0];
  printf("%d\\n", sum);
}
"""


@pytest.fixture(scope="module")
def sums(tmp_path_factory):
    space = Space(tmp_path_factory.mktemp("run"))
    space.add_sum(TESTS)
    space.write("loud.py", "import sys\nprint('thinking', file=sys.stderr)\nprint(int(input()))\n")
    return space


@pytest.mark.parametrize("name", ["02-pair", "2", "pair", "out/sum/tests/02-pair.in"])
def test_a_run_shows_output_answer_difference_and_standard_error(sums, name):
    ran = sums.json("run", "sum", "loud.py", "--test", name, code=1)
    assert (ran["test"], ran["verdict"], ran["input"]) == ("02-pair", "WA", "2\n5 6\n")
    assert (ran["output"], ran["answer"], ran["stderr"]) == ("2\n", "11\n", "thinking\n")
    assert ran["difference"] == "line 1, word 1: `2`, where the answer has `11`"


def test_an_input_of_ones_own_is_mended_validated_and_answered(sums):
    text = sums.run("run", "sum", "accepted/sum.py", "--input", "-", stdin=b"\xef\xbb\xbf2 \r\n40 2").text
    assert "output:\n  42\nanswer:\n  42\n" in text and "gets AC" in text
    assert "illegal" in sums.run("run", "sum", "loud.py", "--input", "-", stdin=b"1\n5000\n", code=2).text
    assert "did you mean `03-full`" in sums.run("run", "sum", "loud.py", "--test", "03-ful", code=2).text


def test_long_output_is_cut_unless_verbose(sums):
    sums.write("long.py", "for line in range(1000): print(f'line{line}')\n")
    short = sums.run("run", "sum", "long.py", code=1, verbose=False).text
    assert "line999" in short and "line500" not in short and "980 more lines" in short
    assert "line500" in sums.run("run", "sum", "long.py", code=1).text


def test_the_sanitizers_name_the_line(sums):
    sums.write("overrun.c", OVERRUN)
    sums.run("judge", "sum", "overrun.c")
    for command in (["judge", "sum", "overrun.c"], ["run", "sum", "overrun.c", "--test", "full"]):
        (said,) = sums.json(*command, "--sanitize", code=1)["diagnostics"]
        assert (said["place"]["file"], said["place"]["line"]) == ("overrun.c", 6)
        assert "out of bounds" in said["message"] and "unused" in said["place"]["text"]
    assert "C and C++ only" in sums.run("run", "sum", "loud.py", "--sanitize", code=2).text


def test_both_work_where_the_reference_crashes(space):
    space.add_sum(TESTS)
    space.write("reference/sum/accepted/sum.py", "assert input() != '100', 'too long'\n" + SUM_PY.partition("\n")[2])
    space.write("other.py", SUM_PY)
    assert "too long" in space.json("run", "sum", "accepted/sum.py", "--test", "full", code=1)["stderr"]
    assert space.json("run", "sum", "other.py", "--test", "full", code=3)["verdict"] is None
    assert space.json("show", "sum", "full")["answer"] is None
    assert space.json("show", "sum", "pair")["answer"] == "11\n"


def test_a_failed_interaction_shows_its_dialogue(shipped, tmp_path):
    (solution := tmp_path / "stuck.py").write_text("input()\nwhile True:\n    print('? 1', flush=True)\n    input()\n")
    ran = shipped.json("run", "first-bad-build", solution, code=1)
    assert ran["verdict"] == "WA" and ran["dialogue"].count(">? 1\n") > 10 and ran["dialogue"].startswith("<")


def test_the_list_is_that_of_a_build(sums):
    assert sums.json("show", "sum")["tests"] == sums.json("build")["problems"][0]["tests"]
    assert "03-full" in sums.run("show", "sum").text


def test_a_picture_goes_into_a_statement(space):
    spec = """\
    title: Roads
    time_limit: 1s
    memory_limit: 256MB
    input: |
      n
      repeat n - 1:
        u v w
    constraints: ["2 <= n <= 9", "1 <= w <= 999", "tree(n, u, v)"]
    tests: [{where: n == 9, count: 2}]
    """
    space.write("problems/roads/problem.yaml", spec)
    space.write("problems/roads/samples/1.in", "3\n1 2 777\n2 3 888\n")
    space.write("problems/roads/statement.en.md", "Add up the lengths.\n\n![The sample](roads.svg)\n")
    space.write("reference/roads/accepted/a.py", "print(sum(int(input().split()[2]) for _ in range(int(input()) - 1)))")
    space.run("show", "roads", "1", "--svg", "problems/roads/roads.svg")
    labels = set(ElementTree.parse(space.root / "problems/roads/roads.svg").getroot().itertext())
    assert {"1", "2", "3", "777", "888"} <= labels
    space.run("build")
    assert "data:image/svg+xml" in (space.root / "out/roads/statement.en.html").read_text()
    assert (space.root / "out/roads/statement.en.pdf").exists()


def test_a_test_with_nothing_to_draw_says_so(sums):
    assert "nothing that can be drawn" in sums.run("show", "sum", "1", "--svg", "a.svg", code=1).text
    assert not (sums.root / "a.svg").exists()
