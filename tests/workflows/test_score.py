"""`score`, as a coach uses it."""

import csv
import io
import os
from html.parser import HTMLParser

import pytest
from support import SUM_PY, Space

from judgepack.programming_languages import language_table
from judgepack.workflows.examining.submissions import find_submission

SUBTASKS = """\
input_file: files.in
output_file: files.out
subtasks:
  - {name: small, points: 40, constraints: n <= 3, scoring: sum}
  - {name: large, points: 60, constraints: n >= 50}
tests: [{where: n == 3, count: 2}, {where: n == 90, count: 2}]
"""
OPENS = "import sys\nsys.stdin = open('files.in')\nsys.stdout = open('files.out', 'w')\n"
FIRST_THREE = "input()\nprint(sum(list(map(int, input().split()))[:3]))\n"
MARKUP = '<img src=x onerror="alert(1)">'


def make_contest(space):
    space.add_sum("tests: [{where: n >= 50, count: 2}]\n")
    space.add_sum(SUBTASKS, "files")
    space.write("reference/files/accepted/sum.py", OPENS + SUM_PY)
    space.write("contest.yaml", "title: Mock\nproblems: [sum, files]\n")


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    space = Space(tmp_path_factory.mktemp("score"))
    make_contest(space)
    for name, text in {
        "张三/sum/sum.py": SUM_PY,
        "张三/files/files.py": OPENS + SUM_PY,
        "007/sum.py": SUM_PY,
        "007/files.py": OPENS + FIRST_THREE,
        "=1+1/sum.py": SUM_PY,
        "=1+1/files/files.py": OPENS + FIRST_THREE,
        f"{MARKUP}/sum.py": "print(",
        f"{MARKUP}/files.py": "print(1)",
        "misnamed/sum/Sum.py": SUM_PY,
        "misnamed/files/files.py.txt": OPENS + SUM_PY,
        "reader/sum.py": f"print(open({str(space.root / 'reference/sum/accepted/sum.py')!r}).read())",
        "reader/files.py": "#" * (1 << 20) + "\n",
        "absent/notes.txt": "",
        "linker/notes.txt": "",
    }.items():
        space.write(f"room/{name}", text)
    (space.root / "room/linker/sum.py").symlink_to(space.root / "reference/sum/accepted/sum.py")
    os.mkfifo(space.root / "room/linker/files.py")
    space.scored = space.json("score", "room", "--csv", "marks.csv", "--lang", "zh")
    return space


def test_ranks_totals_and_the_reason_for_each_zero(room):
    rows = {
        each["name"]: (each["rank"], each["total"], *(mark["reason"] for mark in each["marks"].values()))
        for each in room.scored["standings"]
    }
    assert rows == {
        "张三": (1, 200, "", ""),
        "007": (2, 140, "", ""),
        "=1+1": (2, 140, "", ""),
        MARKUP: (4, 0, "CE", "no_output_file"),
        "misnamed": (4, 0, "wrong_name", "wrong_name"),
        "reader": (4, 0, "RTE", "too_large"),
        "absent": (4, 0, "no_file", "no_file"),
        "linker": (4, 0, "not_a_file", "not_a_file"),
    }
    assert "0 wrong name (sum/Sum.py)" in room.run("score", "room", "--lang", "zh").text


def test_the_spreadsheet_keeps_names_as_text(room):
    data = (room.root / "marks.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert rows[:4] == [
        ["名次", "选手", "总分", "sum", "files", "零分原因"],
        ["1", "张三", "200", "100", "100", ""],
        ["2", "007\t", "140", "100", "40", ""],
        ["2", "'=1+1", "140", "100", "40", ""],
    ]
    assert ["4", "absent", "0", "0", "0", "sum: 未提交 | files: 未提交"] in rows


def test_the_page_has_each_verdict_and_no_contestants_markup(room):
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.handle_data = texts.append
    parser.feed((room.root / "out/_scores/scores.html").read_text())
    assert "img" not in tags and MARKUP in texts
    results = [one for each in room.scored["standings"] for mark in each["marks"].values() for one in mark["results"]]
    assert sum(text in ("AC", "WA", "RTE") for text in texts) >= len(results) > 20


def test_a_second_run_judges_only_what_changed(space):
    make_contest(space)
    clocked = "import time\nprint(time.time_ns())\n"  # Its wrong answer is in the message, and differs in each run.
    space.write("room/a/sum.py", clocked)
    space.write("room/b/sum.py", clocked + "# b\n")

    def marks():
        return {each["name"]: each["marks"]["sum"] for each in space.json("score", "room")["standings"]}

    first = marks()
    space.write("room/b/sum.py", clocked + "# edited\n")
    second = marks()
    assert first["a"] == second["a"] and first["b"] != second["b"]


def test_a_submission_that_cannot_be_judged_stops_no_other(space):
    make_contest(space)
    space.write("room/a/sum.pas", "begin end.")
    space.write("room/b/sum/sum.py", SUM_PY)
    space.write("room/b/sum.py", "print(0)")
    space.write(os.fsdecode("room/李四/sum.py".encode("gbk")), SUM_PY)
    scored = space.json("score", "room", code=3)
    assert [each["total"] for each in scored["standings"]] == [100, 100, 0]
    said = " ".join(each["message"] for each in scored["diagnostics"])
    assert "not judged" in said and "and not sum.py" in said and "not UTF-8" in said


def test_a_folder_of_the_wrong_level_is_refused(space):
    make_contest(space)
    space.write("room/day1/a/sum/sum.py", SUM_PY)
    assert "room/NAME/sum/sum.cpp" in space.run("score", "room", code=2).text


def test_another_problems_file_is_no_wrong_name(space):
    for name in ("tree2/tree2.cpp", "main.cpp", "code/B.cpp"):
        space.write(f"home/{name}", "")
    ids = ["tree", "tree2", "a", "b", "c"]
    faults = [find_submission(space.root / "home", each, language_table({}), ids).fault for each in ids]
    assert faults == ["no_file", "", "no_file", "wrong_name", "no_file"]


@pytest.mark.parametrize("target", ["room", "missing/marks.csv"])
def test_a_spreadsheet_that_cannot_be_written_is_named(room, target):
    assert f"error: {target}: " in room.run("score", "room", "--lang", "zh", "--csv", target, code=2).text
    assert not list(room.root.glob(".*.partial"))


def test_a_language_in_which_nothing_is_written_is_refused(room):
    assert "there are no messages in `xx`" in room.run("score", "room", "--lang", "xx", code=2).text
