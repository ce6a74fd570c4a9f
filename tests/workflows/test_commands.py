"""The command line itself, and the tool as installed outside its checkout."""

import os
import pty
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from contextlib import suppress

import pytest
from support import FEW_TESTS, REPO, SUM_SPEC

from judgepack.cli.main import VERBS


@pytest.mark.parametrize("verb", VERBS)
def test_every_command_has_help_and_json(space, verb):
    assert "--json" in space.run(verb, "--help").text
    assert space.json(verb, "--no-such-option", code=2)["ok"] is False


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["biuld"], "`build`"),
        (["build", "sun"], "`sum`"),
        (["build", "--format", "icpc,hydra"], "`hydro`"),
        (["build", "-j", "0"], "above 0"),
        (["new", "sum"], "already exists"),
        (["new", "../x"], "cannot be a problem's id"),
        (["validate", "sum", "absent.in"], "absent.in"),
    ],
)
def test_wrong_calls(space, words, said):
    space.add_sum()
    assert said in space.run(*words, code=2).text


def test_a_spec_error_shows_its_line(space):
    space.write("problems/sum/problem.yaml", SUM_SPEC + "  1 <= nn <= 5\n")
    said = space.run("build", code=2).text
    assert "problems/sum/problem.yaml:10:8" in said
    assert "|   1 <= nn <= 5\n    |        ^\n    did you mean `n`?" in said


def test_progress_is_live_only_on_a_terminal(space):
    space.add_sum(FEW_TESTS)
    assert "\x1b" not in space.run("build").text
    space.run("clean")
    screen, terminal = pty.openpty()
    command, env = [sys.executable, "-m", "judgepack", "build"], {**os.environ, "TERM": "xterm"}
    shown = b""
    with subprocess.Popen(command, cwd=space.root, stdout=terminal, stderr=terminal, env=env), suppress(OSError):
        os.close(terminal)
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert b"\x1b[?25l" in shown
    assert b"sum: tests" in shown


def test_build_py_is_the_starters():
    assert (REPO / "build.py").read_bytes() == (REPO / "src/judgepack/starter/workspace/build.py").read_bytes()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_elsewhere_without_a_compiler(tmp_path, source, need):
    def run(*command, **options):
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stdout + done.stderr

    project = tmp_path / "project"
    shutil.copytree(REPO / "src", project / "src")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(REPO / name, project)
    pip, offline = [sys.executable, "-m", "pip"], ["--no-deps", "--no-build-isolation", "--no-index"]
    if source == "wheel":
        run(*pip, "wheel", *offline, "--wheel-dir", tmp_path, project)
        package = next(tmp_path.glob("*.whl"))
    else:
        run(need("git"), "init", cwd=project)
        run("git", "add", ".", cwd=project)
        run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "All", cwd=project)
        package = f"git+{project.as_uri()}"

    # A new environment, which borrows its dependencies from this one but has its own judgepack.
    environment = tmp_path / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    libraries = next(environment.glob("lib/*/site-packages"))
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    run(*pip, "--python", environment / "bin/python", "install", "--ignore-installed", *offline, package)
    shutil.rmtree(project)

    bare = {"PATH": str(environment / "bin"), "HOME": str(tmp_path / "home")}
    run("judgepack", "init", "contest", cwd=tmp_path, env=bare)
    run("judgepack", "new", "first-try", cwd=tmp_path / "contest", env=bare)
    run("python", "build.py", "first-try", cwd=tmp_path / "contest", env=bare)
    names = zipfile.ZipFile(tmp_path / "contest/out/first-try/icpc/firsttry.zip").namelist()
    assert {"problem.yaml", "data/sample/01-sample-1.ans"} <= set(names)


def test_a_new_problem_in_chinese_builds(space):
    space.run("new", "sums", "--lang", "zh")
    assert sorted(space.files("problems/sums/statement.*")) == ["problems/sums/statement.zh.md"]
    space.run("build")
    assert "<h1>区间和</h1>" in (space.root / "out/sums/statement.zh.html").read_text()
