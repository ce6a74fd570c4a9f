"""Engines and small programs for the engine's tests."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path
from textwrap import dedent
from unittest import mock

import psutil

from judgepack.engine.engine import Engine
from judgepack.engine.model import Limits
from judgepack.workspace.model import MIB, Workspace

LIMITS = Limits(cpu=5, memory=64 * MIB, output=8 * MIB)
C_HEADERS = "".join(f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "string", "unistd", "signal", "time"))


@contextmanager
def open_engine(root, launcher="native", abi=None, jobs=2, allow_unconfined=False, **settings):
    """`abi` stands for an older kernel's Landlock, and 0 for none."""
    with mock.patch("judgepack.engine.engine.landlock_abi", lambda: abi) if abi is not None else nullcontext():
        engine = Engine(Workspace(root, **settings), jobs, allow_unconfined)
    with engine:
        if launcher == "portable":
            # The choice is made at the first run: let that find neither a compiler nor a launcher built earlier.
            with tempfile.TemporaryDirectory() as empty, mock.patch.dict(os.environ, PATH=empty, XDG_CACHE_HOME=empty):
                python(engine, f"# {empty}")
        yield engine


def python(engine, text):
    return engine.compile({"main.py": dedent(text).encode()})


def c(engine, body, before=""):
    text = f"{C_HEADERS}{before}\nint main(int argc, char **argv) {{ {body} }}"
    return engine.compile({"main.c": text.encode()})


def output(run):
    assert run.ok, (run.ending, run.stderr)
    return run.stdout.path.read_bytes()


def marked(word):
    """The living processes that have this word as an argument."""
    return [process for process in psutil.process_iter(["cmdline"]) if word in (process.info["cmdline"] or ())]


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def start_tool(root: Path, body, **options):
    """Another process in which `engine` is open on this workspace."""
    opening = dedent("""\
        import resource, signal
        from pathlib import Path
        from judgepack.diagnostics import Undecided
        from judgepack.engine.engine import Engine
        from judgepack.workspace.model import Workspace
        with Engine(Workspace(Path.cwd()), 2) as engine:
    """)
    script = opening + "".join(f"    {line}\n" for line in dedent(body).splitlines())
    return subprocess.Popen([sys.executable, "-c", script], cwd=root, **options)
