import os
import shutil
import subprocess
import time
import tracemalloc
from collections import namedtuple
from dataclasses import replace

import pytest
from engine.programs import LIMITS, c, open_engine, output, python, start_tool

from judgepack.diagnostics import Undecided
from judgepack.engine import store, toolchains
from judgepack.engine.housekeeping import remove_cache
from judgepack.engine.model import CompileError
from judgepack.workspace.model import MIB, Workspace

SOURCE = {"a.c": b'#include <stdio.h>\n#include "value.h"\nint main() { printf("%d", VALUE + getchar()); }'}
FILES = SOURCE | {"value.h": b"#define VALUE 1"}


def build(root, files=FILES, flags=(), stdin=b"\1", **settings):
    """What the program prints, and how many programs it took to learn that."""
    with open_engine(root, **settings) as engine:
        return output(engine.run(engine.compile(files, flags=flags), stdin=stdin)), engine.started


def cached_files(root):
    return [path for kind in ("blobs", "steps") for path in sorted((root / ".judgepack" / kind).iterdir())]


def test_a_change_redoes_what_depends_on_it_and_nothing_else(tmp_path):
    assert build(tmp_path) == (b"2", 2)
    assert build(tmp_path) == (b"2", 0)
    assert build(tmp_path, stdin=b"\2") == (b"3", 1)
    assert build(tmp_path, SOURCE | {"value.h": b"#define VALUE 5"}) == (b"6", 2)
    assert build(tmp_path, flags=["-DUNUSED"]) == (b"2", 2)
    assert build(tmp_path, languages={"c": {"flags": "-O0"}}) == (b"2", 2)
    assert build(tmp_path, languages={"c": {"time_factor": "2"}}) == (b"2", 0)


def test_a_changed_compiler_is_noticed(tmp_path, monkeypatch):
    compiler = tmp_path / "tools/bin/gcc"
    compiler.parent.mkdir(parents=True)
    real = shutil.which("gcc")
    monkeypatch.setenv("PATH", f"{compiler.parent}:{os.environ['PATH']}")
    for value in (10, 200):
        compiler.write_text(f'#!/bin/sh\nexec {real} -DVALUE={value} "$@"\n')
        compiler.chmod(0o755)
        assert build(tmp_path, SOURCE | {"value.h": b""}) == (b"%d" % (value + 1), 2)


def test_a_build_script_runs_again_when_a_program_is_installed(tmp_path, monkeypatch):
    (programs := tmp_path / "bin").mkdir()
    os.utime(programs, (0, 0))
    monkeypatch.setattr(toolchains, "SYSTEM_PATH", (str(programs), *toolchains.SYSTEM_PATH))
    scripts = {"build": b"#!/bin/sh\n", "run": b"#!/bin/sh\nprintf 7\n"}
    assert [build(tmp_path, scripts) for _ in range(2)] == [(b"7", 2), (b"7", 0)]
    (programs / "gcc").touch()
    assert build(tmp_path, scripts) == (b"7", 2)


@pytest.mark.parametrize(
    "change",
    [
        {"args": ["x"]},
        {"env": {"A": "1"}},
        {"files": {"f": b"1"}},
        {"outputs": ["f"]},
        {"limits": replace(LIMITS, cpu=4)},
    ],
)
def test_everything_given_to_a_run_is_in_its_key(engine, change):
    program = c(engine, "")
    engine.run(program, limits=LIMITS)
    before = engine.started
    for _ in range(2):
        engine.run(program, **{"limits": LIMITS} | change)
    assert engine.started == before + 1


def test_a_compile_error_is_remembered(engine):
    before = engine.started
    for _ in range(2):
        with pytest.raises(CompileError, match="nowhere"):
            c(engine, "return nowhere;")
    assert engine.started == before + 1


def overwrite(path, content):
    path.chmod(0o644)
    path.write_bytes(content)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: overwrite(path, b""),
        lambda path: overwrite(path, path.read_bytes().replace(b"2", b"3").replace(b"\0", b"\1")),
        lambda path: (path.unlink(), path.mkdir()),
        lambda path: (shutil.rmtree(path.parent), path.parent.write_text("x")),
    ],
)
def test_any_damaged_entry_is_a_miss(tmp_path, damage):
    build(tmp_path)
    for path in cached_files(tmp_path):
        damage(path)
        assert build(tmp_path)[0] == b"2"
        assert build(tmp_path) == (b"2", 0)


def test_a_run_killed_from_outside_is_not_kept(engine):
    program, before = c(engine, "raise(SIGKILL);"), engine.started
    assert [engine.run(program).signal for _ in range(2)] == [9, 9]
    assert engine.started == before + 2


def test_memo_keeps_values_with_blobs_and_never_an_error(engine):
    blob = engine.store.put_bytes(b"data")
    with pytest.raises(ZeroDivisionError):
        engine.store.memo(["memo", blob], lambda: 1 / 0)
    assert engine.store.memo(["memo", blob], lambda: {"a": (blob, 1)}) == {"a": [blob, 1]}
    assert engine.store.memo(["memo", blob], lambda: 1 / 0) == {"a": [blob, 1]}


def test_two_threads_do_a_step_once(engine):
    calls = []

    def slow():
        calls.append(time.sleep(0.05))
        return 7

    assert engine.map(lambda _: engine.store.memo("once", slow), range(4)) == [7] * 4
    assert len(calls) == 1


@pytest.mark.parametrize("settled", [0, store.SETTLED])
def test_an_edit_that_keeps_size_and_time_is_seen(engine, tmp_path, monkeypatch, settled):
    monkeypatch.setattr(store, "SETTLED", settled)
    path = tmp_path / "1.in"
    for letter in (b"a", b"b"):
        path.write_bytes(letter * MIB)
        os.utime(path, (5, 5))
        assert engine.store.put_file(path).path.read_bytes() == letter * MIB
        time.sleep(0.02 if settled == 0 else 0)


def test_large_data_is_streamed_and_shared(engine):
    program = c(engine, "static char text[1 << 20]; for (int i = 0; i < 32; i++) write(1, text, sizeof text);")
    tracemalloc.start()
    blob = engine.run(program).stdout
    assert engine.store.put_file(blob.path) == blob
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * MIB < blob.size


def test_the_least_recently_used_goes_first(tmp_path):
    def use(*letters):
        with open_engine(tmp_path, cache_limit=2500) as engine:
            return [engine.store.put_bytes(letter * 1000).path for letter in letters]

    old, stale = use(b"a", b"b")
    (new,) = use(b"a", b"c")[1:]
    assert (old.exists(), stale.exists(), new.exists()) == (True, False, True)


def test_clean_waits_its_turn_and_takes_only_its_own(tmp_path):
    with open_engine(tmp_path) as engine:
        blob = engine.store.put_bytes(b"12345")
        with pytest.raises(Undecided, match="another judgepack"):
            remove_cache(engine.workspace)
        assert blob.path.exists()
    (tmp_path / ".judgepack/notes.txt").write_text("mine")
    assert remove_cache(Workspace(tmp_path)) == 5
    assert os.listdir(tmp_path / ".judgepack") == ["notes.txt"]


def test_two_tools_share_a_workspace(tmp_path):
    script = f"""\
        program = engine.compile({FILES!r})
        print(engine.map(lambda n: int(engine.run(program, stdin=bytes([n])).stdout.path.read_text()), range(40)))
    """
    tools = [start_tool(tmp_path, script, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert [tool.communicate()[0].strip() for tool in tools] == [str(list(range(1, 41)))] * 2


def test_a_write_that_fails_is_undecided_and_leaves_nothing(tmp_path):
    script = """\
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, -1))
        try:
            engine.store.memo("key", lambda: engine.store.put_bytes(bytes(5000)))
        except Undecided:
            print("undecided")
    """
    assert start_tool(tmp_path, script, stdout=subprocess.PIPE).communicate()[0] == b"undecided\n"
    assert not list((tmp_path / ".judgepack").glob("*/*"))


def test_a_failure_on_a_full_disk_is_no_verdict(engine, monkeypatch):
    program = python(engine, "open('out.txt', 'w').write('1')")
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(0))
        with pytest.raises(Undecided, match="disk is full"):
            engine.run(program, outputs=["out.txt"])
    before = engine.started
    assert engine.run(program, outputs=["out.txt"]).files["out.txt"].size == 1
    assert engine.started == before + 1


def test_it_works_with_no_home_to_write_in(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file/cache"))
    assert build(tmp_path) == (b"2", 2)


@pytest.mark.parametrize(("source", "is_renewed"), [("__import__('judgepack')", True), ("import math", False)])
def test_only_a_program_that_may_load_judgepack_is_new_in_another_version(tmp_path, monkeypatch, source, is_renewed):
    keys = set()
    for version in ("one", "two"):
        monkeypatch.setattr(store, "code_version", lambda folder, version=version: version)
        with open_engine(tmp_path) as engine:
            keys.add(engine.compile({"main.py": source.encode()}).key)
    assert (len(keys) == 2) == is_renewed
