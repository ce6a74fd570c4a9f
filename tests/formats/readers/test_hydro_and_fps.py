import base64
import re

import pytest
from formats.readers.packages import DOUBLE, PNG, Arrival, as_zip, doubling, inside

from judgepack.diagnostics import Rejected
from judgepack.workspace.model import MIB

STATEMENT = """\
## 题目描述

求 $2n$。![图](file://图.png)

## 样例

```input1
1
```

```output1
2
```

## 提示

无。
"""


def hydro(config=None, **more):
    files = {"problem.yaml": "pid: P1001\ntitle: 两倍\nowner: 2\n", **doubling("testdata/", 1, 2, 3, 10, answer="out")}
    return files | ({"testdata/config.yaml": config} if config else {}) | more


def cases(*numbers):
    return [{"input": f"{number}.in", "output": f"{number}.out"} for number in numbers]


def test_a_hydro_archive_of_several_problems(bring, space):
    config = f"""
        time: 1500
        memory: 1g
        langs: [cc]
        subtasks:
          - {{id: 2, if: [1], cases: {cases(3, 10)}, time: 2s}}
          - {{id: 1, score: 40, type: sum, cases: {cases(1, 2)}}}
        """
    extras = {"problem_zh.md": STATEMENT, "additional_file/图.png": PNG, "std/a.py.py3": DOUBLE}
    got = bring(inside("export/1", hydro(config) | extras) | inside("export/2", hydro()), as_zip)
    assert [each.problem for each in got.made] == ["p1001", "p1001_2"]
    assert (got.problem.title(), got.problem.time_limit, got.problem.memory_limit) == ("两倍", 2, 1024 * MIB)
    assert (got.samples, got.solutions) == (["1"], ["accepted/a.py"])
    assert got.subtasks == [("1", 40, "sum", "", "1 2"), ("2", 60, "all", "1", "3 10")]
    assert got.text("statement.zh.md") == "## 题目描述\n\n求 $2n$。![图](_.png)\n\n## 提示\n\n无。\n"
    assert "different time limits" in got.undecided and "`langs`" in got.undecided
    assert "undecided: " in space.run("build", "p1001", code=1).text
    assert not list(space.root.glob("out/**/*.zip"))
    space.write("problems/p1001/problem.yaml", re.sub(r"undecided:\n(- .*\n)+", "", got.text("problem.yaml")))
    space.run("build", "p1001")


@pytest.mark.parametrize(
    ("files", "subtasks"),
    [
        (doubling("", 2, 10, answer="out"), [("1", 100, "sum", "", "2 10")]),
        (doubling("a1-", 1, 2) | doubling("a2-", 3), [("1", 50, "all", "", "1 2"), ("2", 50, "all", "", "3")]),
    ],
)
def test_hydro_finds_unlisted_cases_by_their_names(bring, files, subtasks):
    got = bring({"config.yaml": "filename: sum\n", **files})
    assert (got.subtasks, got.problem.input_file, got.problem.time_limit) == (subtasks, "sum.in", 1)


@pytest.mark.parametrize(
    ("config", "cause"),
    [("type: objective", "`objective`"), (f"cases: {cases(4)}", "`4.in` is listed but missing"), ("time: 2h", "`2h`")],
)
def test_hydro_refusals(bring, config, cause):
    with pytest.raises(Rejected, match=cause):
        bring(hydro(config))


def test_hydros_subtasks_without_cases_and_its_older_list(bring):
    got = bring({"config.yaml": "subtasks: [{id: 1, score: 30}, {id: 2}]", **doubling("1-", 1), **doubling("2-", 2)})
    assert got.subtasks == [("1", 30, "all", "", "1"), ("2", 70, "all", "", "2")]
    got = bring(hydro() | {"testdata/config.ini": "2\n1.in|1.out|3|40|65536\n2.in|2.out|3|60|65536\n"}, name="older")
    assert got.subtasks == [("1", 40, "all", "", "1"), ("2", 60, "all", "", "2")]
    assert (got.problem.time_limit, got.problem.memory_limit, got.undecided) == (3, 64 * MIB, "")


def test_hydros_samples_in_html(bring):
    page = "<h2>Task</h2><p>Double.</p><h2>Samples</h2>"
    page += (
        '<pre><code class="language-input1">1</code></pre><pre><code class="language-output1">&lt;2&gt;</code></pre>'
    )
    got = bring(hydro() | {"problem_en.md": page})
    assert (got.samples, got.text("samples/1.ans"), got.text("samples/1.ans.statement")) == (["1"], "2\n", "<2>\n")
    assert (got.text("statement.en.md"), got.made[0].public) == ("## Task\n\nDouble.\n", ("double/testdata/1.in",))


def fps(*items):
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE fps PUBLIC "-//freeproblemset//EN" "fps.current.dtd">\n'
    return (
        head
        + '<fps version="1.6"><generator name="HUSTOJ"/>'
        + "".join(f"<item>{item}</item>" for item in items)
        + "</fps>"
    )


def named(*names):
    return "".join(
        f'<test_input name="{name}">{at}</test_input><test_output name="{name}">{2 * at}</test_output>'
        for at, name in enumerate(names, 1)
    )


def test_an_fps_file_of_several_problems(space, tmp_path):
    first = f"""<title><![CDATA[两倍]]></title><time_limit unit="s">1.5</time_limit>
        <memory_limit unit="kb">65536</memory_limit>
        <description><![CDATA[<p>求 \\(a &lt; b\\)<img src="/upload/1.png"></p>
        <script>alert(1)</script>]]></description>
        <input>[md]一个 **整数**[/md]</input><output/><sample_input>5</sample_input><sample_output>10</sample_output>
        <test_input>1</test_input><test_input>2</test_input><test_output>2</test_output><test_output>4</test_output>
        <img><src>/upload/1.png</src><base64>{base64.b64encode(PNG).decode()}</base64></img>
        <solution language="Python">{DOUBLE}</solution><url>elsewhere</url>"""
    (source := tmp_path / "set.xml").write_text(fps(first, "<title>Other One</title>" + named("1")))
    got = Arrival(space, source)
    assert [each.problem for each in got.made] == ["set-1", "other-one"]
    assert (got.problem.time_limit, got.problem.memory_limit) == (1.5, 64 * MIB)
    assert (got.samples, got.inputs, got.solutions) == (["5"], ["1", "2"], ["accepted/solution.py"])
    assert got.text("statement.zh.md") == "求 $a < b$![](1.png)\n\n## 输入格式\n\n一个 **整数**\n"
    assert "`url`" in got.said
    space.run("build", "set-1")


def test_fps_weights_are_subtasks(bring):
    got = bring({"a.xml": fps(named("a.1[15]", "a.2[15]", "b[70]"))}, as_zip)
    assert got.subtasks == [("a", 30, "all", "", "1 2"), ("b", 70, "all", "", "3")]


def test_a_bad_fps_item_does_not_hold_up_the_others(bring):
    too_slow = "<time_limit>9999</time_limit>" + named("1")
    got = bring({"a.xml": fps(named("1") + "<test_input>2</test_input>", too_slow, named("1", "2"))})
    assert (len(got.made), got.inputs, got.said.count("NOT imported")) == (1, ["1", "2"], 2)


def test_fps_names_files_and_one_group_is_pass_or_fail(bring):
    got = bring({"a.xml": fps(named("g.1[100]", "g.2[0]") + "<input_name>sum.in</input_name>")})
    assert (got.subtasks, got.problem.input_file, got.problem.output_file) == ([], "sum.in", None)


def test_a_problem_that_cannot_be_judged_here_does_not_hold_up_the_others(bring):
    got = bring(inside("1", hydro("type: objective")) | inside("2", hydro()))
    assert (len(got.made), got.inputs) == (1, ["1", "2", "3", "10"])
    assert "1/testdata/config.yaml: NOT imported" in got.said


def test_fps_tests_are_grouped_and_answered_by_their_names(bring):
    got = bring({"a.xml": fps(named("a.1[20]", "b.1[30]", "a.2[20]", "b.2[30]"))})
    assert got.subtasks == [("a", 40, "all", "", "1 3"), ("b", 60, "all", "", "2 4")]
    with pytest.raises(Rejected, match="`b` has no output"):
        bring({"a.xml": fps(named("a", "b").replace('output name="b"', 'output name="c"'))}, name="crossed")
