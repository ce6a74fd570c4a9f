"""A workspace in a temporary folder, driven through the real command line."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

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

    def run(self, *args, code=0, stdin=b"", env=None, cwd=None):
        """Run judgepack and check its exit code. `.text` is both streams."""
        done = subprocess.run(
            [sys.executable, "-m", "judgepack", *map(str, args)],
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

    def json(self, *args, **options):
        return json.loads(self.run(*args, "--json", **options).stdout)


def copy_workspace(target):
    """The repository's problems, with nothing built."""
    for name in ["problems", "generators", "validators", "checkers", "reference"]:
        shutil.copytree(REPO / name, target / name)
    shutil.copy(REPO / "contest.yaml", target)
