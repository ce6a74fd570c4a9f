"""A workspace in a temporary folder, driven through the real command line."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

REPO = Path(__file__).resolve().parent.parent
CONSUMERS = REPO / ".consumers"

SUM_SPEC = """\
title: Sum
time_limit: 1s
memory_limit: 64MB
input: |
  n
  a[n]
constraints: |
  1 <= n <= 100
  -1000 <= a <= 1000
"""
SUM_PY = "input()\nprint(sum(map(int, input().split())))\n"
FEW_TESTS = "tests: [{where: n >= 2, count: 2}]\n"
"""For a test that is not about the planned suite: each input costs a start of Python."""


class Space:
    def __init__(self, root):
        self.root = root
        (root / "problems").mkdir(parents=True, exist_ok=True)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return path

    def add_sum(self, extra="", problem="sum"):
        """A small problem that builds; `extra` is appended to its problem.yaml."""
        self.write(f"problems/{problem}/problem.yaml", SUM_SPEC + dedent(extra))
        self.write(f"problems/{problem}/statement.en.md", "Print the sum of $n$ integers.\n")
        self.write(f"problems/{problem}/samples/1.in", "3\n1 2 3\n")
        self.write(f"reference/{problem}/accepted/sum.py", SUM_PY)

    def run(self, *args, code=0, stdin=b"", env=None, cwd=None, verbose=True):
        """Run judgepack and check its exit code. `.text` is both streams."""
        done = subprocess.run(
            [sys.executable, "-m", "judgepack", *map(str, args), *(["--verbose"] if verbose else [])],
            cwd=cwd or self.root,
            input=stdin,
            capture_output=True,
            env={**os.environ, **(env or {})},
            timeout=600,
        )
        done.text = (done.stdout + done.stderr).decode(errors="replace")
        assert "Traceback (most recent call last):\n" not in done.text, done.text
        assert code is None or done.returncode == code, done.text
        return done

    def start(self, *args):
        """Start judgepack in a process group of its own, with both streams in `.stdout`."""
        return subprocess.Popen(
            [sys.executable, "-m", "judgepack", *map(str, args), "--verbose"],
            cwd=self.root,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def files(self, pattern):
        """The content of each matching file, by its path in the workspace."""
        paths = sorted(path for path in self.root.glob(pattern) if path.is_file())
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in paths}

    def products(self):
        """What builds wrote that must never vary: all but the reports, which hold timings, and the bookkeeping."""
        varying = ("report.", "index.", ".judgepack-files", ".judgepack-stamp")
        return {name: data for name, data in self.files("out/**/*").items() if not Path(name).name.startswith(varying)}

    def json(self, *args, **options):
        return json.loads(self.run(*args, "--json", **options).stdout)


def copy_workspace(target):
    """The repository's problems, with nothing built."""
    for name in ["problems", "generators", "validators", "checkers", "reference"]:
        shutil.copytree(REPO / name, target / name)
    shutil.copy(REPO / "contest.yaml", target)


def lacking(message):
    """This machine cannot run the test: a skip for a user, and a failure in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
