"""A frozen problem keeps its tests, whatever becomes of judgepack, the cache or the reference."""

import gzip
import json
import shutil
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest
from support import FEW_TESTS, SUM_PY, SUM_SPEC

from judgepack.progress import silent
from judgepack.workflows.build import build
from judgepack.workflows.inputs.kept_draws import KeptDraws
from judgepack.workflows.publishing.options import Options

RECORD = "problems/sum/frozen.json"
WRITTEN_BY_0_1_0 = Path(__file__).with_name("frozen-0.1.0.json").read_text()
ONE_MORE = SUM_PY.replace("sum(", "1 + sum(")


@pytest.fixture
def frozen(space):
    space.add_sum(FEW_TESTS)
    space.run("build")
    space.run("freeze", "sum")
    return space


def draw_otherwise(monkeypatch):
    """As a later version of judgepack would."""
    draw = KeptDraws.draw
    monkeypatch.setattr(KeptDraws, "draw", lambda self, order: draw(self, replace(order, seed=order.seed + 1)))


def as_format_1(space):
    shutil.rmtree(space.root / "problems/sum/frozen")
    space.write(RECORD, json.dumps(json.loads((space.root / RECORD).read_text()) | {"format": 1, "judgepack": "0.0.9"}))


def built_here(space):
    (summary,) = build(space.root, [], Options(), silent).problems
    return "\n".join(each["message"] for each in summary["diagnostics"] if each["level"] == "error")


def test_a_change_fails_until_it_is_frozen_too(frozen):
    frozen.write("problems/sum/statement.en.md", "Add them up.\n")
    frozen.run("build")
    tests = frozen.files("out/sum/tests/*")
    frozen.write("reference/sum/accepted/sum.py", ONE_MORE)
    said = frozen.run("build", code=1).text
    assert "sample-1 has another answer" in said
    assert "why: reference/sum/accepted/sum.py changed" in said
    assert frozen.files("out/sum/tests/*") == tests
    frozen.run("freeze")
    frozen.run("build")
    assert frozen.files("out/sum/tests/*") != tests
    kept = map(gzip.decompress, frozen.files("problems/sum/frozen/*").values())
    assert set(kept) == set(frozen.files("out/sum/tests/*").values())


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("problem.yaml", SUM_SPEC.replace("100\n", "90\n") + FEW_TESTS, "`input` or `constraints` changed"),
        ("problem.yaml", SUM_SPEC + FEW_TESTS.replace("count: 2", "count: 3"), "-3 is new"),
        ("problem.yaml", SUM_SPEC + FEW_TESTS.replace("count: 2", "count: 2, name: x"), "x-2 is new"),
        ("tests/own.in", "1\n7\n", "own is new"),
        ("samples/1.in", "1\n7\n", "sample-1 has another input"),
    ],
)
def test_the_setters_own_change_is_never_passed_over(frozen, name, content, said):
    frozen.write(f"problems/sum/{name}", content)
    assert said in frozen.run("build", code=1).text


def test_the_tests_outlive_a_change_to_generation(space, monkeypatch):
    space.add_sum("tests: [auto, {where: n == 7, count: 2}]")
    space.run("freeze")
    space.run("build")
    tests = space.files("out/sum/tests/*")
    space.run("clean")
    draw_otherwise(monkeypatch)
    assert (built_here(space), space.files("out/sum/tests/*")) == ("", tests)
    (space.root / RECORD).unlink()
    assert built_here(space) == ""
    assert space.files("out/sum/tests/*") != tests


@pytest.mark.parametrize("lost", ["out", ".judgepack", None])
def test_a_record_of_format_1_adopts_what_is_left(frozen, monkeypatch, lost):
    tests = frozen.files("out/sum/tests/*")
    as_format_1(frozen)
    if lost:
        shutil.rmtree(frozen.root / lost)
    else:
        frozen.run("clean")
    draw_otherwise(monkeypatch)
    assert (built_here(frozen), frozen.files("out/sum/tests/*")) == ("", tests)


def test_a_record_of_format_1_with_nothing_left_names_its_version(frozen, monkeypatch):
    frozen.run("clean")
    as_format_1(frozen)
    with monkeypatch.context() as patch:
        draw_otherwise(patch)
        assert "judgepack 0.0.9 can rebuild them" in built_here(frozen)
    frozen.run("clean")
    assert built_here(frozen) == ""
    assert len(frozen.files("problems/sum/frozen/*")) == 6


def test_a_record_that_0_1_0_wrote_still_means_the_same(space):
    space.add_sum("tests: [{where: n == 3}]")
    space.write(RECORD, WRITTEN_BY_0_1_0)
    space.run("build")
    space.run("freeze")
    then, now = json.loads(WRITTEN_BY_0_1_0), json.loads((space.root / RECORD).read_text())
    assert (now["sources"], now["tests"]) == (then["sources"], then["tests"])


def test_tests_whose_names_are_only_numbers_are_each_kept(space):
    space.add_sum("tests: []")
    for number in (2, 3):
        space.write(f"problems/sum/tests/0{number}.in", f"1\n{number}\n")
    space.run("freeze")
    space.write("problems/sum/tests/02.in", "1\n9\n")
    assert "02 has another input" in space.run("build", code=1).text


def test_a_damaged_file_is_restored_and_never_shipped(frozen):
    tests = frozen.files("out/sum/tests/*")
    name = f"problems/sum/frozen/{sha256(max(tests.values(), key=len)).hexdigest()}.gz"
    whole = frozen.files(name)
    frozen.write(name, gzip.compress(b"1\n1\n"))
    frozen.run("clean")
    assert frozen.files(name) == whole
    frozen.write(name, b"cut")
    frozen.run("build")
    assert (frozen.files("out/sum/tests/*"), frozen.files(name)) == (tests, whole)


def test_an_edited_reference_decides_nothing(frozen):
    frozen.write("reference/sum/accepted/sum.py", ONE_MORE)
    frozen.write("mine.py", SUM_PY)
    frozen.run("judge", "sum", "mine.py")
    for command in (["hack", "sum", "-", "mine.py"], ["stress", "sum", "mine.py"], ["harden", "sum"]):
        assert "has another answer" in frozen.run(*command, stdin=b"1\n1\n", code=3).text


def test_an_equivalent_answer_does_not_replace_the_frozen_one(frozen):
    tests = frozen.files("out/sum/tests/*")
    frozen.write("reference/sum/accepted/sum.py", SUM_PY + "print()\n")
    assert "the frozen answer ships" in frozen.run("build").text
    assert frozen.files("out/sum/tests/*") == tests


def test_later_finds_wait_for_the_next_freeze(frozen):
    tests = frozen.files("out/sum/tests/*")
    # Every frozen test has two numbers or more, so the suite lets this pass.
    mine = frozen.write("mine.py", "n = int(input())\nprint(sum(map(int, input().split())) + (n == 1))\n")
    frozen.run("stress", "sum", mine, "--trials", 99, code=1)
    assert "came after the freeze" in frozen.run("build").text
    assert frozen.files("out/sum/tests/*") == tests
    frozen.run("freeze")
    frozen.run("build")
    assert len(frozen.files("out/sum/tests/*.in")) == 4


def test_a_renamed_problem_adopts_from_its_old_folder_in_out(frozen):
    files = frozen.files("problems/sum/frozen/*").values()
    as_format_1(frozen)
    shutil.rmtree(frozen.root / ".judgepack")
    for folder in ("problems", "reference"):
        (frozen.root / folder / "sum").rename(frozen.root / folder / "total")
    frozen.run("clean")
    assert list(frozen.files("problems/total/frozen/*").values()) == list(files)


def test_a_repeat_that_format_1_left_out_stays_out(space):
    space.add_sum("tests: [{where: n == 2}, {where: a == 1, count: 3, name: ones}]")
    space.run("freeze")
    record = json.loads((space.root / RECORD).read_text())
    del record["tests"]["ones-2"], record["tests"]["ones-3"]
    space.write(RECORD, json.dumps(record))
    space.run("clean")
    as_format_1(space)
    assert space.run("build").text.count("is left out") == 2
