"""The table of points, and the `ccf` style, in every kind of output."""

import re

from judgepack import finished
from judgepack.statements.convert import to_html, to_markdown, to_tex
from judgepack.statements.render import render_statements
from judgepack.workspace.load import find_workspace, load_problem

SPEC = """\
title: T
time_limit: 1s
memory_limit: 256MB
input: |
  t
  repeat t:
    n m
    a[n]
constraints: |
  1 <= t <= 10
  1 <= n, m <= 10^5
  1 <= a <= 9
properties:
  A: a == 1
  B: {description: "at most {{ n.max }} <b>values</b>"}
points:
  1-2: [n, m <= 10, score: 20]
  3: [total(n) <= 500, n % 2 == 0]
  4-5: [A, B]
  6: ~
big_samples: [4-5]
"""


def rendered(space, language, story="Story.\n", spec=SPEC, sample="1\n1 1\n1\n"):
    space.write("problems/p/problem.yaml", spec)
    space.write(f"problems/p/statement.{language}.md", story)
    path = space.write("problems/p/samples/1.in", sample)
    blob = finished.Blob("", len(sample), path)
    samples = [
        finished.Test("00-sample-1", blob, blob, True, "1"),
        finished.Test("00-big", blob, blob, True, subtasks=("4-5",), big=True),
    ]
    problem = load_problem(find_workspace(space.root), "p")
    return render_statements(problem, samples, space.root / "pages")[0][language]


def cells(markdown):
    rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in markdown.split("\n") if line[:1] == "|"]
    return [rows[0], *rows[2:]]


def test_the_table_has_a_column_for_each_bound_and_merges_equal_cells(space):
    statement = rendered(space, "en")
    text = statement.sections["constraints"]
    assert cells(text) == [
        ["Test", "Points for each", r"$n \le$", r"$\sum n \le$", r"$m \le$", "Special property"],
        ["$1$–$2$", "20", "$10$", "$100$", "$10$", "None"],
        ["$3$", "15", "$500$", "$500$", "$10^5$", "$n$ is even"],
        ["$4$–$5$", "^", "$10^5$", "$10^6$", "^", "A, B"],
        ["$6$", "^", "^", "^", "^", "None"],
    ]
    assert "Special property A: $a_i = 1$." in text and "B: at most $10^5$ **values**." in text
    assert "subtasks" not in statement.sections
    assert cells(to_markdown(text))[-1] == ["$6$", "15", "$10^5$", "$10^6$", "$10^5$", "None"]
    assert cells(to_markdown(text, merged=True)) == cells(text)
    for html in (to_html(text), statement.html.read_text()):
        assert re.findall(r'rowspan="(\d)"', html) == ["3", "3", "2", "2"]
    assert r"\cline{1-1}\cline{6-6}" + "\n$6$ &  &  &  &  & None" in to_tex(text)
    assert "`p/p2.in` and `p/p2.ans`" in statement.sections["notes"] and "tests $4$–$5$" in statement.sections["notes"]
    assert (space.root / "pages/p/p2.in").exists()


def test_equal_columns_are_one_and_point_is_worked_out(space):
    spec = SPEC.partition("properties")[0] + "points:\n  1-2: n, m == 990 + point\n  3: ~\n"
    assert cells(rendered(space, "zh", spec=spec).sections["constraints"]) == [
        ["测试点编号", "$n, m$"],
        ["$1$", "$= 991$"],
        ["$2$", "$= 992$"],
        ["$3$", r"$\le 10^5$"],
    ]


def test_ccf_sections_come_in_their_order_and_long_samples_are_not_printed(space):
    space.write("contest.yaml", "style: ccf\n")
    space.write("problems/p/samples/1.zh.md", "解释。\n")
    story = "正文。\n\n## 提示\n\n提示。\n\n## 【输出格式】\n\n输出。\n\n## 题目背景\n\n背景。\n"

    def headings(sample):
        return re.findall("<h2>【(.*?)】</h2>", rendered(space, "zh", story, sample=sample).html.read_text())

    start, end = ["题目背景", "题目描述", "输入格式", "输出格式"], ["样例 2", "数据范围", "提示"]
    assert headings("1\n1 1\n1\n") == [*start, "样例 1 输入", "样例 1 输出", "样例 1 解释", *end]
    assert headings("1\n600 1\n" + "7 " * 599 + "7\n") == [*start, "样例 1", *end]
    page = (space.root / "pages/statement.zh.html").read_text()
    assert "p/p1.in" in page and "解释。" in page and "7 7" not in page
