"""How much a command says, and what a shell can complete."""

import os
import subprocess
import sys

import pytest
from support import FEW_TESTS, SUM_PY, Space


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """Two good problems whose samples draw the same note."""
    space = Space(tmp_path_factory.mktemp("volume"))
    for name in ("one", "two"):
        space.add_sum("tests: [{where: n >= 2, count: 2}, {shape: largest}]\n", name)
        spec = space.root / f"problems/{name}/problem.yaml"
        spec.write_text(spec.read_text().replace("64MB", "256MB"))
        space.write(f"problems/{name}/samples/1.in", "3 \n1 2 3\n")
        space.write(f"reference/{name}/accepted/twin.py", SUM_PY + "# twin\n")
    space.text = space.run("build", verbose=False).text
    return space


def test_a_good_problem_takes_a_few_lines_and_a_note_appears_once(pair):
    lines = [line for line in pair.text.splitlines() if not line.startswith("...")]
    assert lines[0].startswith("one: ok, 4 tests, ") and lines[0].endswith("2 solutions")
    assert "  icpc archive: out/one/icpc/one.zip" in lines
    assert len(lines) <= 10, pair.text
    assert pair.text.count("note:") == 1
    assert "problems/one/samples/1.in" in pair.text and "problems/two/samples/1.in" in pair.text


def test_verbose_has_the_rest_and_quiet_has_nothing(pair):
    (step, *_) = pair.json("build", "one")["problems"][0]["archives"][0]["steps"]
    assert step not in pair.text and "accepted/twin.py" not in pair.text
    verbose = pair.run("build").text
    assert step in verbose and "accepted/twin.py" in verbose
    assert pair.run("build", "--quiet", verbose=False).text == ""


def test_the_report_has_the_steps_and_keeps_notes_apart_from_faults(pair):
    page = (pair.root / "out/one/report.html").read_text()
    wrong, notes, upload = page.split("<h2>")[1:4]
    assert wrong.startswith("What is wrong") and "finding" not in wrong
    assert notes.startswith("Notes") and "samples/1.in" in notes
    assert upload.startswith("To upload") and "<li>" in upload


def test_a_failed_problem_is_shown_in_full_even_when_quiet(space):
    space.add_sum(FEW_TESTS)
    space.write("reference/sum/wrong_answer/right.py", SUM_PY)
    text = space.run("build", "-q", code=1, verbose=False).text
    assert "sum: FAILED" in text and "AC (unexpected)" in text and "error:" in text


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("judgepack st", ["stress"]),
        ("judgepack build ", ["one", "two"]),
        ("judgepack build --format ic", ["icpc", "icpc-2025"]),
        ("judgepack hack one --unc", ["--unconfined"]),
        ("judgepack judge one reference/one/accepted/t", ["reference/one/accepted/twin.py"]),
    ],
)
def test_bash_completes_commands_problems_options_and_files(pair, need, line, offered):
    script = f"""
    eval "$(judgepack completion bash)"
    COMP_LINE='{line}' COMP_POINT={len(line)} COMP_TYPE=9
    $(complete -p judgepack | sed -E 's/.* -F ([^ ]+) .*/\\1/') judgepack
    echo "${{COMPREPLY[@]}}"
    """
    env = {**os.environ, "PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]}
    done = subprocess.run([need("bash"), "-c", script], cwd=pair.root, env=env, capture_output=True, text=True)
    assert done.stdout.split() == offered, done.stderr


def test_a_short_summary_has_doubts_but_no_reassurance(pair, space):
    assert "the answers come from" not in pair.text and "the time limit of" not in pair.text
    assert "the time limit of" in pair.run("build").text
    space.add_sum(FEW_TESTS)
    (doubt,) = space.json("build")["problems"][0]["doubts"]
    assert "no other solution confirms them" in doubt and doubt in space.run("build", verbose=False).text


def test_a_build_with_nothing_to_do_loads_no_engine(pair):
    text = pair.run("build", env={"PYTHONPROFILEIMPORTTIME": "1"}).text
    assert "unchanged" in text and "judgepack.workflows.build" in text
    assert "judgepack.engine.engine" not in text and "pydantic" not in text
