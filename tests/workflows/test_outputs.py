"""What stands under out/ after builds, edits and failures."""

import os
import shutil
import signal
import subprocess
import sys
import zipfile

import pytest
from support import FEW_TESTS, SUM_PY

from judgepack.workflows.build import build
from judgepack.workflows.publishing.options import Options

ARCHIVE = "out/sum/icpc/sum.zip"
WITHOUT_PROGRAMS = """\
import sys
from judgepack.cli.main import main
def forbid(event, _):
    if event in ("subprocess.Popen", "os.posix_spawn", "os.fork", "os.exec"):
        raise SystemExit("a program was started")
sys.addaudithook(forbid)
sys.exit(main(["build"]))
"""


@pytest.fixture
def built(space):
    space.add_sum(FEW_TESTS)
    space.run("build")
    return space


def test_a_second_build_starts_no_program(built):
    def build():
        return subprocess.run([sys.executable, "-c", WITHOUT_PROGRAMS], cwd=built.root, capture_output=True, text=True)

    before = built.products()
    assert "unchanged" in build().stdout
    (built.root / ARCHIVE).unlink()
    assert build().returncode == 0
    assert built.products() == before
    built.write("reference/sum/accepted/sum.py", SUM_PY + "# edited\n")
    assert "a program was started" in build().stderr


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("problems/sum/problem.yaml", "title: [", 2),
        ("problems/sum/samples/1.ans", "7\n", 1),
        ("problems/sum/statement.en.md", "{{ nothing }}\n", 2),
        ("reference/sum/wrong_answer/right.py", SUM_PY, 1),
        ("contest.yaml", "problems: [absent]\n", 2),
    ],
)
def test_a_failed_build_leaves_no_archive(built, name, content, code):
    built.write(name, content)
    built.run("build", code=code)
    assert not (built.root / ARCHIVE).exists()


def test_other_formats_stay_until_a_source_changes(built):
    built.run("build", "--format", "hydro")
    assert {ARCHIVE, "out/sum/hydro/sum.zip"} <= built.products().keys()
    built.write("problems/sum/statement.en.md", "Add them up.\n")
    built.run("build")
    assert not (built.root / "out/sum/hydro").exists()


def test_a_shared_header_far_away_is_watched(space):
    space.add_sum(FEW_TESTS)
    space.write("library/offset.h", "#define OFFSET 1\n")
    space.write(
        "reference/sum/wrong_answer/off.cpp",
        '#include <cstdio>\n#include "../../../library/offset.h"\n'
        'int main() { int x, s = OFFSET; scanf("%d", &x); while (scanf("%d", &x) > 0) s += x; printf("%d", s); }',
    )
    space.run("build")
    space.write("library/offset.h", "#define OFFSET 0\n")
    assert "AC (unexpected)" in space.run("build", code=1).text


def test_edited_outputs_are_restored(built):
    before = built.products()
    built.write("out/sum/tests/01-sample-1.ans", "7\n")
    built.run("build")
    assert built.products() == before


def test_only_the_tools_own_files_are_deleted_or_overwritten(built):
    mine = dict.fromkeys((".judgepack/notes", "out/notes", "out/sum/icpc/notes", "out/sum/tests/99.in"), b"mine")
    for name, content in mine.items():
        built.write(name, content)
    built.add_sum("tests: [{where: n == 9}]")
    built.run("build")
    built.run("clean")
    assert built.files(".judgepack/**/*") | built.files("out/**/*") == mine
    built.write("out/sum/report.html", "mine")
    assert "will not overwrite" in built.run("build", code=3).text
    assert (built.root / "out/sum/report.html").read_text() == "mine"


def test_one_broken_problem_does_not_stop_the_rest(space):
    space.add_sum(FEW_TESTS)
    space.write("problems/broken/problem.yaml", "title: Broken\n")
    result = space.json("build", code=2)
    assert [(summary["id"], summary["ok"]) for summary in result["problems"]] == [("broken", False), ("sum", True)]
    assert zipfile.ZipFile(space.root / ARCHIVE).testzip() is None


def test_a_contests_handouts_never_outlive_a_change(space):
    for name in ("one", "two"):
        space.add_sum(FEW_TESTS, problem=name)
    space.write("contest.yaml", "title: Cup\ndefaults: {formats: [hydro]}\n")
    contest = space.json("build")["contest"]
    handouts = [space.root / path for path in (*contest["documents"], contest["archives"][0]["path"])]
    assert len(handouts) == 4
    assert all(path.exists() for path in handouts)
    space.write("problems/two/statement.en.md", "Add them up.\n")
    space.run("build", "two")
    assert not any(path.exists() for path in handouts)
    space.run("build")
    assert all(path.exists() for path in handouts)


def test_building_one_problem_withdraws_what_an_edit_to_another_made_stale(space):
    for name in ("one", "two"):
        space.add_sum(FEW_TESTS, problem=name)
    space.write("contest.yaml", "title: Cup\n")
    space.run("build")
    space.run("build", "one", "--format", "hydro")
    assert {"out/contestants.zip", "out/two/icpc/two.zip"} <= space.products().keys()
    space.write("problems/two/statement.en.md", "Add them up.\n")
    assert "out/two/icpc/two.zip" in space.run("build", "one").text
    assert list(space.files("out/**/*.zip")) == ["out/one/hydro/one.zip", "out/one/icpc/one.zip"]


def test_a_renamed_problem_leaves_no_archive_but_the_setters_own_copy_stays(built):
    shutil.copytree(built.root / "out/sum", built.root / "out/sent")
    for folder in ("problems", "reference"):
        (built.root / folder / "sum").rename(built.root / folder / "total")
    built.run("build")
    assert list(built.files("out/**/*.zip")) == ["out/sent/icpc/sum.zip", "out/total/icpc/total.zip"]


def test_a_copy_of_out_without_its_hidden_files_is_still_known(built):
    for path in built.root.glob("out/**/.judgepack-*"):
        path.unlink()
    built.write("reference/sum/accepted/sum.py", SUM_PY.replace("sum(", "1 + sum("))
    built.run("build", "--format", "hydro")
    assert list(built.files("out/**/*.zip")) == ["out/sum/hydro/sum.zip"]
    built.run("clean")
    assert built.files("out/**/*") == {}


def build_while_saving(space, stage, edits):
    def save(now, done, total):
        for name, text in edits.items() if now == stage else ():
            space.write(name, text)

    return build(space.root, [], Options(), save)


@pytest.mark.parametrize("stage", ["sum: tests", "sum: statements", "sum: archives"])
def test_a_save_during_a_build_reaches_no_archive(built, stage):
    before = built.products()
    built.run("clean")
    edits = {"reference/sum/accepted/sum.py": "print(1)\n", "problems/sum/statement.en.md": "Print one.\n"}
    done = build_while_saving(built, stage, edits)
    assert (done.exit_code, built.products()) == (0, before)
    assert "saved during the build" in done.diagnostics[0].message
    assert "constant output" in built.run("build", code=1).text


def test_a_far_header_that_is_saved_during_a_build_stops_it(space):
    space.add_sum(FEW_TESTS)
    space.write("library/answer.h", "#define ANSWER 1\n")
    space.write("reference/sum/wrong_answer/w.c", '#include "../../../library/answer.h"\nint main() {}\n')
    done = build_while_saving(space, "sum: statements", {"library/answer.h": "broken\n"})
    assert (done.exit_code, space.files("out/**/*.zip")) == (3, {})


def test_watch_rebuilds_on_save(space):
    space.add_sum(FEW_TESTS)
    with space.start("build", "--watch") as watcher:
        try:
            for title, expected in [("", "sum: ok"), ("[", "sum: FAILED"), ("Total", "sum: ok")]:
                if title:
                    spec = space.root / "problems/sum/problem.yaml"
                    spec.write_text(f"title: {title}\n" + spec.read_text().split("\n", 1)[1])
                assert any(line.startswith(expected) for line in watcher.stdout)
                assert any(line.startswith("Watching") for line in watcher.stdout)
        finally:
            os.killpg(watcher.pid, signal.SIGINT)
    assert "Total" in (space.root / "out/sum/statement.en.html").read_text()


def test_a_new_problem_moves_the_letter_in_anothers_archive(space):
    def settings():
        space.run("build", "sum", "--format", "domjudge")
        with zipfile.ZipFile(next(space.root.glob("out/sum/domjudge/*.zip"))) as archive:
            return archive.read("domjudge-problem.ini").decode()

    space.write("contest.yaml", "title: Mock\n")
    space.add_sum(FEW_TESTS)
    assert 'short-name = "A"' in settings()
    space.add_sum(FEW_TESTS, "add")
    assert 'short-name = "B"' in settings()
