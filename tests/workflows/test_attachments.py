"""What is handed out with a problem, and the starter of each kind as a setter first meets it."""

import io
import re
import subprocess
import sys
import zipfile

import pytest
from judging.setups import add_problem, answered, opened
from judging.test_graders import GRADERS, add_grader, solution
from judging.test_passes import RIGHT, add_relay
from support import Space

from judgepack.diagnostics import SpecError
from judgepack.statements import handouts
from judgepack.statements.wording import Wording
from judgepack.workflows.publishing.attachments import gather_attachments, leaks

KINDS = ["grader", "interactive", "multi-pass", "output-only"]


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    """A contest of the starters, built with few tests."""
    space = Space(tmp_path_factory.mktemp("starters"))
    space.write("contest.yaml", "title: Starters\n")
    for kind in KINDS:
        space.run("new", kind, "--kind", kind)
        spec = space.root / "problems" / kind / "problem.yaml"
        spec.write_text(spec.read_text().partition("\ntests:")[0] + "\ntests: [{shape: small, count: 2}]\n")
    space.write("problems/multi-pass/attachments/maps/a b.txt", "a map\n")
    with (space.root / "problems/multi-pass/statement.en.md").open("a") as statement:
        statement.write("\nSee [the map](attachments/maps/a%20b.txt).\n")
    assert "warning" not in space.run("build").text
    return space


def test_contestants_get_the_attachments_and_nothing_secret(started):
    with zipfile.ZipFile(started.root / "out/contestants.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    sources = [f"A/attachments/{name}.{end}" for name in ("grader", "total") for end in ("c", "cpp", "java", "py")]
    assert {name for name in files if "/attachments/" in name} == {
        *sources,
        "A/attachments/total.h",
        "B/attachments/testing_tool.py",
        "B/attachments/sample-1.in",
        "C/attachments/maps/a b.txt",
        "D/attachments/inputs.zip",
    }
    assert not any(b"The jury's grader" in data for data in files.values())
    with zipfile.ZipFile(io.BytesIO(files["D/attachments/inputs.zip"])) as inputs:
        shipped = started.files("out/output-only/tests/*.in")
        assert [inputs.read(name) for name in inputs.namelist()] == list(shipped.values())[1:]


@pytest.mark.parametrize(
    ("kind", "shown"),
    [
        ("grader", ["long long total(int n, const int a[]);", "public static long total(int n, int[] a);"]),
        ("interactive", ["python3 testing_tool.py sample-1.in"]),
        ("multi-pass", ["up to 2 times", "Sample input 1, pass 2", "decode wzcaaaa", "the map"]),
        ("output-only", ["hand in a file NAME.out"]),
    ],
)
def test_the_statement_explains_its_kind_and_links_to_the_files(started, kind, shown):
    page = (started.root / "out" / kind / "statement.en.html").read_text()
    text = " ".join(re.sub("<[^>]*>", "", page).split())
    assert [each for each in shown if each not in text] == []
    assert ("Time limit" in text) == (kind != "output-only")
    linked = {f"out/{kind}/{link}".replace("%20", " ") for link in re.findall('href="(attachments/.*?)"', page)}
    assert linked == set(started.files(f"out/{kind}/attachments/**/*"))


def test_judge_takes_a_folder_of_outputs(started, tmp_path):
    answer = max(started.root.glob("out/output-only/tests/*.ans"))
    (tmp_path / f"{answer.stem}.out").write_bytes(answer.read_bytes())
    assert started.json("judge", "output-only", tmp_path, code=1)["solutions"][0]["score"] == 50


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        (RIGHT, 0, "<4\n>5\n---\n<-5\n>4\naccepted\n"),
        ("input()\nprint(1)\n", 1, "<4\n>1\n---\n<-1\n>1\nwrong answer: another number\n"),
        ("input()\nprint(1)\nexit(3)\n", 1, "<4\n>1\nrun-time error: your program ended with code 3\n"),
    ],
)
def test_the_testing_tool_needs_nothing_of_judgepack(space, tmp_path, text, code, said):
    add_relay(space, "interactor", passes="2\ntesting_tool: true")
    with opened(space) as (engine, problem):
        for name, blob in gather_attachments(engine.store, problem, []).items():
            (tmp_path / name).write_bytes(blob.path.read_bytes())
    command = [sys.executable, "-I", "-S", "testing_tool.py", "sample-1.in", sys.executable, "-c", text]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (code, said)


def leaked(space):
    with opened(space) as (engine, problem):
        return [str(said) for said in leaks(engine.store, problem, answered(engine, problem).tests)]


def test_a_secret_is_refused_however_it_is_saved(space):
    add_grader(space, "py")
    space.write("reference/p/wrong_answer/stub.py", solution("py", "0"))
    space.write("problems/p/attachments/sample.in", "4\n")
    assert leaked(space) == []
    space.write("problems/p/attachments/big.in", b"\xef\xbb\xbf6\r\n")
    space.write("problems/p/attachments/grader.py", GRADERS["grader.py"].replace("NOTE", "secret"))
    with zipfile.ZipFile(space.root / "problems/p/attachments/kit.zip", "w") as archive:
        archive.writestr("kit/start.py", solution("py"))
    test, grader, member = leaked(space)
    assert "big.in: this is the same as" in test and "the jury's problems/p/grader.py" in grader
    assert "its 'kit/start.py' is the same as reference/p/accepted/right.py" in member


def test_a_leak_stops_the_build_and_reaches_no_output(space):
    add_problem(space, inputs=(6,))
    space.write("problems/p/attachments/example.txt", "6\n")
    assert "contestants must not see" in space.run("build", code=1).text
    assert not space.files("out/p/attachments/*") and not space.files("out/p/icpc/*")


def test_what_the_kind_hands_out_is_no_secret(space):
    add_problem(space, "output_only: true\n", inputs=(6,))
    space.write("problems/p/attachments/first.in", "6\n")
    assert leaked(space) == []
    space.write("problems/p/attachments/inputs.zip", "mine")
    with opened(space) as (engine, problem), pytest.raises(SpecError, match="makes an attachment of this name"):
        gather_attachments(engine.store, problem, [])


def test_a_signature_is_shown_without_bodies_or_comments(space):
    add_grader(space, "cpp")
    header = """\
        #pragma once
        #include <vector>
        using namespace std;
        /* Doubles { */
        struct Pair { int a, b; };
        inline int helper(int n) { if (n) { return '}'; } return 0; }  // not to be shown
        vector<int> twice(int n);
    """
    space.write("problems/p/twice.h", header)
    with opened(space) as (_, problem):
        text = handouts.grader(problem, Wording(problem.workspace, "en"))
    assert text.endswith(
        "```cpp\nstruct Pair { int a, b; };\ninline int helper(int n);\nvector<int> twice(int n);\n```"
    )


def test_the_jurys_version_of_a_header_is_neither_shown_nor_copied(space):
    add_grader(space, "c")
    space.write("problems/p/twice.h", "const int secret = 7;\nint twice(int n);\n")
    space.write("problems/p/attachments/include/twice.h", "int twice(int n);\n")
    with opened(space) as (engine, problem):
        text = handouts.grader(problem, Wording(problem.workspace, "en"))
        files = gather_attachments(engine.store, problem, [])
    assert "int twice(int n);" in text and "secret" not in text
    assert files["twice.h"] == files["include/twice.h"]
