"""`judgepack validate`, as a user runs it."""

import gzip
import subprocess
import sys

import pytest
from support import Space

from judgepack.validation.runtime.scanner import MAX_BYTES

SPEC = """\
title: Large
time_limit: 1s
memory_limit: 64MB
input: |
  n
  a[n]
constraints: |
  1 <= n <= 10^6
  1 <= a <= 1000
subtasks:
  - {name: short, points: 30, constraints: n <= 2}
  - {name: ones, points: 30, constraints: a == 1}
  - {name: full, points: 40}
"""
LARGE = b"200000\n" + b"1 " * 199_999 + b"1\n"


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    space = Space(tmp_path_factory.mktemp("validate"))
    space.write("problems/p/problem.yaml", SPEC)
    return space


def test_files_folders_and_standard_input(space):
    space.write("many/deep/a.in", "1\n1\n")
    space.write("many/a.ans", "not an input")
    space.write("many/b.txt", "3\n1 2 1001\n")
    space.write("many/c.in.gz", gzip.compress(b"3\n1 1 1\n"))
    text = space.run("validate", "p", "many", "-", stdin=b"2\n1 2\n", code=1).text
    assert "many/deep/a.in: legal, in subtasks short, ones, full" in text
    assert "many/b.txt:2:5: a[3] = 1001 breaks `1 <= a <= 1000`" in text
    assert "many/c.in.gz: legal, in subtasks ones, full" in text
    assert "<stdin>: legal, in subtasks short, full" in text
    assert "3 of 4 inputs are legal" in text


def test_json(space):
    result = space.json("validate", "p", "-", stdin=b"2\n5 0\n", code=1)
    error = result["files"][0]["error"]
    assert (result["ok"], result["files"][0]["legal"]) == (False, False)
    assert [error[key] for key in ("line", "column", "variable", "value")] == [2, 3, "a[2]", "0"]
    assert error["constraint"] == "1 <= a <= 1000"


def test_a_missing_file_is_a_wrong_call(space):
    assert "no such file" in space.run("validate", "p", "absent.in", code=2).text


def test_fix_prints_a_legal_copy_or_nothing(space):
    source = space.write("loose.in", b"2\r\n1  2 ")
    assert "`--fix` prints a legal copy" in space.run("validate", "p", source, code=1).text
    assert space.run("validate", "p", source, "--fix").stdout == b"2\n1 2\n"
    assert source.read_bytes() == b"2\r\n1  2 "
    refused = space.run("validate", "p", "--fix", stdin=b"2\r\n1 0\r\n", code=1)
    assert (refused.stdout, "a[2] = 0" in refused.text) == (b"", True)


@pytest.mark.parametrize("compiler", [True, False])
def test_large_files_with_and_without_a_compiler(tmp_path, compiler):
    space = Space(tmp_path)
    space.write("problems/p/problem.yaml", SPEC)
    files = [space.write("good.in", LARGE), space.write("bad.in", LARGE[:-2] + b"0\n")]
    good, bad = space.json("validate", "p", *files, code=1, env={} if compiler else {"PATH": ""})["files"]
    assert good["subtasks"] == ["ones", "full"]
    assert (bad["error"]["variable"], bad["error"]["column"]) == ("a[200000]", 399_999)
    cached = [path.read_bytes() for path in (tmp_path / ".judgepack").rglob("*") if path.is_file()]
    assert any(b"must be in 1..1000" in content for content in cached) == compiler
    assert not any(content.startswith(LARGE[:100]) for content in cached)


def test_endless_and_oversized_inputs(space):
    with subprocess.Popen(["yes", "1"], stdout=subprocess.PIPE) as endless:
        command = [sys.executable, "-m", "judgepack", "validate", "p", "-"]
        done = subprocess.run(command, cwd=space.root, stdin=endless.stdout, capture_output=True, timeout=60)
    assert (done.returncode, b"<stdin>:3:1: expected the end of the file" in done.stdout) == (1, True)
    with space.write("huge.in", "1\n1").open("r+b") as huge:
        huge.truncate(MAX_BYTES + 1)
    text = space.run("validate", "p", "huge.in", "/dev/zero", code=1).text
    assert "huge.in: the file is larger than the limit" in text
    assert "/dev/zero:1:1: the file is binary" in text


def test_validating_loads_no_numpy(space):
    space.add_sum()
    loaded = space.run("validate", "sum", "problems/sum/samples/1.in", env={"PYTHONVERBOSE": "1"}).text
    assert "import 'judgepack.properties.prime'" in loaded
    assert "import 'numpy" not in loaded
