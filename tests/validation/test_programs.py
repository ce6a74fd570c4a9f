"""The setter's Python checks and validator programs, here and in archives."""

import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from textwrap import dedent

import pytest
from support import Space

from judgepack.diagnostics import SpecError, Undecided
from judgepack.engine.engine import Engine
from judgepack.engine.model import Limits
from judgepack.validation.checks import sentence
from judgepack.validation.standalone import archive_validators
from judgepack.workflows.inputs import validator_programs
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workspace.load import find_workspace, load_problem

HEAD = "title: P\ntime_limit: 1s\nmemory_limit: 64MB\n"
CASES = HEAD + "input: |\n  t\n  repeat t:\n    n\n    a[n]\nconstraints: |\n  1 <= t, n, a <= 9\n"
NO_SEVEN = """\
    from lucky import LUCKY

    def check_case(v):
        print("looking at", v.a)
        assert LUCKY not in v.a
"""
AT_MOST = """\
    import sys
    text = sys.stdin.read()
    assert max(map(int, text.split())) <= int(sys.argv[1]), "too large"
    sys.exit(42)
"""
TESTLIB = """\
    #define OK_EXIT_CODE 0
    #include <testlib.h>
    int main(int argc, char *argv[]) {
        registerValidation(argc, argv);
        int n = inf.readInt(1, 100, "n");
        inf.readEoln();
        inf.readInts(n, validator.group() == "nonzero" ? -999 : 0, 1000, "a");
        inf.readEoln();
        inf.readEof();
    }
"""


def loaded(space, problem="p"):
    return load_problem(find_workspace(space.root), problem)


@contextmanager
def validating(space, spec, **files):
    space.write("problems/p/problem.yaml", spec)
    for name, text in files.items():
        space.write(f"validators/{name}.py", text)
    problem = loaded(space)
    with Engine(problem.workspace) as engine:
        validator = InputValidator(engine, problem)
        yield validator, lambda text: validator.examine(engine.store.put_bytes(text.encode()), "x.in"), engine


def test_a_check_sees_each_case_and_is_quick_to_ask_again(space):
    spec = CASES + "validators: [no_seven.py]\n"
    with validating(space, spec, no_seven=NO_SEVEN, lucky="LUCKY = 7\n") as (validator, examine, engine):
        assert examine("1\n2\n1 2\n").error is None
        message = examine("2\n1\n1\n2\n3 7\n").error.message
        assert message == "validators/no_seven.py refuses the input: in case 2: `assert LUCKY not in v.a` fails"
        before = engine.started
        assert [a for a in range(12) if not validator.accepts(b"1\n1\n%d\n" % a)] == [0, 7, 10, 11]
        assert engine.started - before <= 1


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 1 // 0", "line 2: ZeroDivisionError"),
        ("raise SystemExit(42)", "SystemExit"),
        ("while 1: pass", "limit"),
    ],
)
def test_a_check_that_fails_gives_no_verdict(space, monkeypatch, body, words):
    monkeypatch.setattr(validator_programs, "LIMITS", Limits(cpu=0.5, wall=1.5))
    with validating(space, CASES + "validators: [bad.py]\n", bad=f"def check(v):\n    {body}\n") as (
        validator,
        examine,
        _,
    ):
        with pytest.raises(Undecided, match=words):
            examine("1\n1\n1\n")
        with pytest.raises(Undecided, match=words):
            validator.accepts(b"1\n1\n1\n")


def test_the_command_says_that_it_could_not_decide(space):
    space.write("validators/bad.py", "def check(v):\n    return v.missing\n")
    space.add_sum("validators: [bad.py]\n")
    assert space.json("validate", "sum", stdin=b"1\n1\n", code=3)["files"][0]["legal"] is None


def test_subtasks_need_their_own_validators_and_report_their_own_bounds(space):
    subtasks = (
        "subtasks: [{name: low, points: 1, constraints: n <= 2, validators: [at_most.py 3]}, {name: all, points: 1}]"
    )
    with validating(space, CASES + subtasks, at_most=AT_MOST) as (validator, examine, _):
        inside, outside = examine("1\n2\n1 3\n"), examine("1\n2\n1 9\n")
        assert (inside.subtasks, outside.subtasks) == (("low", "all"), ("all",))
        assert inside.reached == {"1 <= t", "1 <= a", "low: n <= 2"}
        assert outside.reached == {"1 <= t", "1 <= a", "a <= 9"} < set(validator.bounds)
        assert not validator.accepts(b"1\n2\n1 9\n", "low")


def test_a_program_alone_decides_and_is_reported_if_it_accepts_junk(space):
    with validating(space, HEAD + "validators: [at_most.py 5]\n", at_most=AT_MOST) as (validator, examine, engine):
        assert examine("5\n").error is None
        assert "too large" in examine("6\n").error.message
        (warning,) = validator.probe(engine.store.put_bytes(b"5\n"))
        assert warning.message == "this validator accepts a missing final newline, a trailing space, a leading zero"


def test_exit_code_zero_is_no_acceptance_outside_testlib(space):
    with validating(space, HEAD + "validators: [quiet.py]\n", quiet="input()\n") as (_, examine, _):
        assert "exits with 42" in examine("5\n").error.hint


@pytest.mark.parametrize(
    ("source", "language", "expected"),
    [
        ('SENTENCE = r"$a \\times b$"', "zh", "$a \\times b$"),
        ('SENTENCE = {"en": "A", "zh": "甲"}', "zh", "甲"),
        ("", "en", ""),
    ],
)
def test_the_sentence_is_read_without_running_the_check(space, source, language, expected):
    assert sentence(space.write("c.py", source + "\nraise SystemExit\n"), language) == expected


@pytest.mark.parametrize("source", ['SENTENCE = "$a \\times b$"', "SENTENCE = str(1)", "def check(v:"])
def test_a_sentence_that_cannot_be_read(space, source):
    with pytest.raises(SpecError):
        sentence(space.write("c.py", source), "en")


@pytest.fixture(scope="module")
def every_kind(tmp_path_factory, need):
    space = Space(tmp_path_factory.mktemp("kinds"))
    space.add_sum("""\
        validators: [no_seven.py, at_most.py 900, strict.cpp --group nonzero]
        formats: [icpc, icpc-2025]
        tests: [{input: "2\\n-5 900\\n"}]
    """)
    space.write("validators/no_seven.py", NO_SEVEN)
    space.write("validators/lucky.py", "LUCKY = 7\n")
    space.write("validators/at_most.py", AT_MOST)
    space.write("validators/strict.cpp", TESTLIB)
    shutil.copy(need("include/testlib.h"), space.root / "validators")
    return space


REFUSED_BY = {"1\n1001\n": "declared", "1\n7\n": "no_seven", "1\n901\n": "at_most", "1\n-1000\n": "strict"}


@pytest.mark.consumer
def test_every_kind_refuses_here(every_kind):
    files = [every_kind.write(f"{name}.in", text) for text, name in REFUSED_BY.items()]
    results = every_kind.json("validate", "sum", *files, "problems/sum/samples", code=1)["files"]
    assert [result["legal"] for result in results] == [False] * 4 + [True]
    assert "violates the range [-999, 1000]" in results[3]["error"]["message"]


@pytest.mark.consumer
def test_every_kind_runs_without_judgepack(every_kind, need, tmp_path):
    programs = archive_validators(loaded(every_kind, "sum"))
    for bad, name in REFUSED_BY.items():
        folder = Space(tmp_path / name)
        paths = [folder.write(file, content) for file, content in programs[name].items()]
        command = [need("pypy3"), paths[0]]
        if sources := [path for path in paths if path.suffix == ".cpp"]:
            command = [tmp_path / f"{name}.out"]
            subprocess.run(["g++", "-std=c++14", *sources, "-o", *command], check=True)
        codes = [
            subprocess.run(command, input=text.encode(), capture_output=True).returncode for text in ("1\n-9\n", bad)
        ]
        assert codes[0] == 42 != codes[1], name


@pytest.mark.consumer
@pytest.mark.parametrize(
    ("name", "tool", "arguments"),
    [
        ("icpc", "problemtools/bin/verifyproblem", [".", "-p", "data", "validators"]),
        ("icpc-2025", "bapctools/bin/bt", ["validate", "--input", "-B"]),
    ],
)
def test_every_kind_passes_the_judges_own_tools(every_kind, need, tmp_path, name, tool, arguments):
    need("pypy3")
    every_kind.run("build", "sum")
    zipfile.ZipFile(every_kind.root / "out/sum" / name / "sum.zip").extractall(tmp_path / "sum")
    env = os.environ | {"TMPDIR": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path / "config")}
    done = subprocess.run([need(tool), *arguments], cwd=tmp_path / "sum", env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_folder_of_python_with_arguments_here_and_in_an_archive(space, tmp_path):
    space.write("validators/limit/main.py", "import helper\n" + dedent(AT_MOST))
    space.write("validators/limit/helper.py", "")
    with validating(space, HEAD + "validators: [limit 5]\n") as (validator, _, _):
        assert [validator.accepts(data) for data in (b"5\n", b"6\n")] == [True, False]
    paths = [Space(tmp_path).write(*file) for file in archive_validators(loaded(space))["limit"].items()]
    runs = [subprocess.run([sys.executable, paths[0]], input=data, capture_output=True) for data in (b"5\n", b"6\n")]
    assert [run.returncode for run in runs] == [42, 1]
