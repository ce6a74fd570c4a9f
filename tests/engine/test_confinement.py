import ctypes
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest
from engine.programs import open_engine, output, python

from judgepack.diagnostics import SpecError, Undecided
from judgepack.engine import seccomp
from judgepack.engine.confinement import NOBODY, without
from judgepack.engine.store import PACKAGE

OWN = ["own scratch", "own stdin by name", "own stdout by name", "own signal"]
HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def public():
    """A copy of the code where any user can read it."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        for package in (PACKAGE, Path(psutil.__file__).parent, HERE):
            shutil.copytree(package, folder / "code" / package.name)
        yield folder


def run_script(public, user, name, *arguments):
    if user == "root" and os.geteuid():
        pytest.skip("the tests are not running as root")
    folder = Path(tempfile.mkdtemp(dir=public))
    interpreter, options = sys.executable, {}
    if user == "ordinary" and not os.geteuid():
        if subprocess.run(["sh", "-c", "/usr/bin/python3 -c 'import tomllib'"], check=False).returncode:
            pytest.skip("an ordinary user has no Python 3.11 here")
        os.chown(folder, NOBODY, NOBODY)
        interpreter, options = "/usr/bin/python3", {"user": NOBODY, "group": NOBODY, "extra_groups": []}
    command = [interpreter, public / "code/engine" / name, folder, *arguments]
    env = {"PATH": os.defpath, "PYTHONPATH": str(public / "code")}
    return json.loads(subprocess.check_output(command, env=env, cwd=folder, **options))


def attempts_that_work(public, user, abi=None, launcher="native", stranger=False):
    return run_script(public, user, "guards.py", json.dumps(abi), launcher, json.dumps(stranger))


@pytest.mark.parametrize("user", ["root", "ordinary"])
@pytest.mark.parametrize(("abi", "launcher"), [(None, "native"), (1, "native"), (None, "portable"), (1, "portable")])
def test_a_program_reaches_only_what_is_its_own(public, user, abi, launcher):
    assert attempts_that_work(public, user, abi, launcher) == OWN


@pytest.mark.parametrize(("user", "abi", "launcher"), [("root", None, "native"), ("ordinary", 1, "portable")])
def test_the_broker_opens_nothing_more(public, user, abi, launcher):
    # A stranger's input is a copy of its own.
    assert attempts_that_work(public, user, abi, launcher, stranger=True) == [*OWN, "rewrite stdin"]


@pytest.mark.parametrize(("user", "launcher"), [("root", "portable"), ("ordinary", "native")])
def test_a_stranger_gets_the_same_answers_whether_files_exist_or_not(public, user, launcher):
    assert run_script(public, user, "probes.py", "true", launcher) == []


def test_the_same_questions_tell_without_the_broker(public):
    told = run_script(public, "ordinary", "probes.py", "false", "native")
    kinds = {word for question in told for word in question.split(", ")}
    assert kinds >= {"newfstatat", "statx", "openat", "openat path", "readlinkat", "mkdirat", "chdir", "execve"}
    assert kinds >= {"interpreter of script", "interpreter of program", "include", "has_include", "incbin"}
    assert kinds >= {"answer", "cached", "other run", "problem", "top folder", "workspace's own metadata"}
    assert kinds >= {"relative", "link", "back out", "root", "cwd", "descriptor"}


def test_the_same_attempts_work_without_confinement(public):
    worked = set(attempts_that_work(public, "ordinary", abi=0))
    assert worked >= {"include", "incbin", "read answer", "read home", "read other run", "hard link", "create"}
    assert worked >= {"chmod", "utime", "rewrite stdin", "tcp", "udp", "unix", "unix by pair", "signal", "limit"}


@pytest.mark.parametrize("machine", seccomp.MACHINES)
def test_system_call_numbers_agree_with_libseccomp(machine):
    try:
        resolve = ctypes.CDLL("libseccomp.so.2").seccomp_syscall_resolve_name_arch
    except OSError:
        pytest.skip("libseccomp is missing")
    column, architecture = seccomp.MACHINES[machine]
    tables = ("REFUSED", "UNSUPPORTED", "LEAVING_GROUP", "IGNORED", "ON_ITSELF", "SIGNALS", "BY_ARGUMENT")
    tables += ("BROKERED", "REFUSED_TO_STRANGERS", "UNSUPPORTED_FOR_STRANGERS", "ABSENT_FOR_STRANGERS")
    ours = {name: row[column] for table in tables for name, row in getattr(seccomp, table).items()}
    ours |= seccomp.NEEDED_RECENT
    theirs = {name: resolve(ctypes.c_uint32(architecture), name.encode()) for name in ours}
    assert ours == {name: number if number >= 0 else None for name, number in theirs.items()}


def test_a_stranger_needs_a_flag_where_nothing_confines(tmp_path):
    source = {"a.py": b"print(1)"}
    with open_engine(tmp_path, abi=0) as engine:
        assert "cannot confine" in engine.notes[0].message
        assert output(engine.run(engine.compile(source))) == b"1\n"
        with pytest.raises(Undecided, match="--unconfined"):
            engine.compile(source, stranger=True)
    with open_engine(tmp_path, abi=0, allow_unconfined=True) as engine:
        assert engine.run(engine.compile(source, stranger=True)).ok


def test_a_workspace_inside_a_system_folder_is_left_out(tmp_path):
    for name in ("usr/bin", "usr/src/linux", "usr/src/contest/problems"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "usr/shortcut").symlink_to("src/contest")
    parts = without(tmp_path / "usr", [tmp_path / "usr/src/contest"])
    assert sorted(parts) == [tmp_path / "usr/bin", tmp_path / "usr/src/linux"]


def test_the_usual_place_for_work_under_usr_is_closed(engine):
    assert Path("/usr/src").is_dir()
    run = engine.run(python(engine, "import os; os.listdir('/usr/lib'); os.listdir('/usr/src')"))
    assert b"Permission denied: '/usr/src'" in run.stderr


def test_a_toolchain_inside_the_workspace_opens_no_more_than_itself(tmp_path):
    (tmp_path / "bin").mkdir()
    shutil.copy(shutil.which("bash"), tmp_path / "bin/shell")
    (tmp_path / "1.ans").write_text("hidden")
    with open_engine(tmp_path, languages={"shell": {"extensions": ["sh"], "run": "bin/shell {dir}/{main}"}}) as engine:
        program = engine.compile({"a.sh": f"cat {tmp_path}/1.ans || echo refused".encode()})
        assert output(engine.run(program)) == b"refused\n"


def test_generators_can_import_numpy_and_judgepack(engine):
    program = python(engine, "import numpy, judgepack.shapes; print(numpy.arange(4).sum())")
    assert output(engine.run(program)) == b"6\n"


def test_a_given_file_cannot_be_placed_outside(engine):
    with pytest.raises(SpecError, match="leaves"):
        engine.run(python(engine, ""), files={"../x": b""})


def test_whatever_a_program_leaves_is_removed(engine):
    program = python(engine, "import os\nfor _ in range(1500): os.mkdir('d'); os.chdir('d')")
    engine.run(program)
    assert not list(engine.workspace.cache.glob("scratch/*/run-*/d"))
