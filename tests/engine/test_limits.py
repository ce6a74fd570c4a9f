import os
import resource
import signal
import subprocess
import uuid
from dataclasses import replace

import psutil
import pytest
from engine.programs import LIMITS, c, eventually, marked, open_engine, output, python, start_tool

from judgepack.engine.model import Limits
from judgepack.workspace.model import MIB

SPIN = "for (volatile int i = 0;; i++);"
TOUCH = "void hog(long size) { volatile char *p = malloc(size); for (long i = 0; i < size; i += 4096) p[i] = 1; }"
DAEMON = "if (!fork()) { setsid(); if (!fork()) sleep(600); _exit(0); } usleep(50000); if (argc > 2) sleep(600);"


def test_exit_code_signal_and_streams(either):
    program = c(either, 'putchar(getchar()); putchar(255); fputs("note", stderr); if (argc > 1) abort(); return 3;')
    run = either.run(program, stdin=b"\0")
    assert (run.exit_code, run.signal, run.stdout.path.read_bytes(), run.stderr) == (3, None, b"\0\xff", b"note")
    crash = either.run(program, args=["x"])
    assert (crash.exit_code, crash.signal, crash.exceeded) == (None, signal.SIGABRT, None)


def test_a_fraction_of_a_second_is_a_limit(either):
    run = either.quick(c(either, SPIN), replace(LIMITS, cpu=0.05))
    assert run.exceeded == "cpu"
    assert 0.05 <= run.cpu < 0.9


def test_children_count_towards_the_cpu_limit(either):
    program = c(either, f"if (!fork()) {SPIN} sleep(600);")
    assert either.run(program, limits=replace(LIMITS, cpu=0.1, wall=30)).exceeded == "cpu"


def test_a_sleeper_is_stopped_by_the_wall_limit(either):
    assert either.run(c(either, "sleep(600);"), limits=replace(LIMITS, wall=0.1)).exceeded == "wall"


def test_waiting_for_a_core_is_not_held_against_a_program(either):
    core = min(os.sched_getaffinity(0))
    pin = f"unsigned long set[16] = {{0}}; set[{core // 64}] = 1ul << {core % 64}; sched_setaffinity(0, 128, set);"
    program = c(either, pin + "while (clock() < CLOCKS_PER_SEC / 10);", "int sched_setaffinity();")
    spin = ["sh", "-c", "while :; do :; done"]
    rivals = [subprocess.Popen(spin, start_new_session=True) for _ in range(6)]
    try:
        for rival in rivals:
            os.sched_setaffinity(rival.pid, {core})
        run = either.run(program, limits=replace(LIMITS, wall=0.3))
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert run.wall > 0.3
    assert run.ok


def test_memory_is_the_programs_own(engine):
    ballast = b"x" * (200 * MIB)
    assert engine.run(c(engine, ""), cached=False).memory < 4 * MIB < len(ballast)
    assert 40 * MIB < engine.run(c(engine, "hog(40 << 20);", TOUCH), limits=LIMITS).memory < 44 * MIB


@pytest.mark.parametrize(
    "body", ["hog(65 << 20);", "for (;;) hog(1 << 20);", "hog(1L << 30);", "fork(); fork(); hog(30 << 20); sleep(9);"]
)
def test_using_too_much_memory(either, body):
    run = either.run(c(either, body, TOUCH), limits=LIMITS)
    assert run.exceeded == "memory"
    assert run.memory < 900 * MIB


@pytest.mark.parametrize(
    "body",
    [
        "char *volatile p = malloc(1 << 30); *p = 1;",
        "hog(40 << 20); fork(); usleep(99999);",
        "hog(48 << 20); for (int i = 0; i < 120; i++) { if (!fork()) _exit(usleep(1000)); wait(0); }",
    ],
)
def test_reserved_and_shared_memory_is_not_counted(either, body):
    assert either.run(c(either, body, TOUCH), limits=LIMITS).ok


def test_a_refused_allocation_reads_as_the_memory_limit(engine):
    cpp = engine.compile({"a.cpp": b"int main() { char *volatile p = new char[1L << 60]; return *p; }"})
    array = c(engine, "return table[argc];", "char table[1L << 44];")
    for program in (cpp, array, python(engine, "[0] * 10**17")):
        assert engine.run(program, limits=LIMITS).exceeded == "memory"


def test_deep_recursion_passes_under_a_small_shell_limit(tmp_path):
    down = "int down(int n) { volatile char pad[64] = {0}; return n ? down(n - 1) + 1 + pad[0] : 0; }"
    before = resource.getrlimit(resource.RLIMIT_STACK)
    resource.setrlimit(resource.RLIMIT_STACK, (MIB, before[1]))
    try:
        with open_engine(tmp_path) as engine:
            program = c(engine, 'printf("%d", down(1000000));', down)
            assert output(engine.run(program, limits=Limits(memory=256 * MIB))) == b"1000000"
    finally:
        resource.setrlimit(resource.RLIMIT_STACK, before)


def test_megabytes_on_both_streams_pass(either):
    body = "static char text[1 << 20]; for (int i = 0; i < 20; i++) write(i < 8 ? 1 : 2, text, 1 << 20);"
    run = either.run(c(either, body + 'write(2, "end", 3);'), limits=LIMITS)
    assert len(output(run)) == LIMITS.output
    assert run.stderr.endswith(b"end")
    assert len(run.stderr) < 20_000


@pytest.mark.parametrize("stream", ["1", "2", 'fileno(fopen("out.txt", "w"))'])
def test_an_endless_printer_is_stopped(either, stream):
    program = c(either, f"static char text[1 << 16]; int fd = {stream}; for (;;) write(fd, text, sizeof text);")
    run = either.run(program, limits=LIMITS, outputs=["out.txt"])
    assert (run.exceeded, run.files) == ("output", {})
    assert run.stdout.size <= MIB


@pytest.mark.parametrize("then", ["", "unlink(name);"])
def test_many_files_are_bounded_too(either, then):
    write = f'sprintf(name, "%d", i); FILE *file = fopen(name, "w"); {then} fwrite(text, 1, sizeof text, file);'
    program = c(either, f"static char text[1 << 20], name[9]; for (int i = 0; i < 160; i++) {{ {write} }} sleep(9);")
    assert either.run(program, limits=LIMITS).exceeded == "disk"


def test_processes_are_bounded(either):
    word = uuid.uuid4().hex
    program = c(either, "for (int i = 0; i < 300 && fork(); i++); sleep(600);")
    assert either.run(program, args=[word]).exceeded == "processes"
    assert not marked(word)


def test_the_kernel_holds_a_limit_on_processes_even_for_root(either):
    program = python(either, "import os, resource; print(os.getuid(), resource.getrlimit(resource.RLIMIT_NPROC)[1])")
    user, limit = map(int, output(either.run(program)).split())
    assert user != 0
    assert (
        1024 < limit < 2048 + sum(process.info["num_threads"] or 0 for process in psutil.process_iter(["num_threads"]))
    )


@pytest.mark.parametrize("launcher", ["native", "portable"])
@pytest.mark.parametrize("abi", [None, 0])
def test_no_descendant_outlives_an_exit_or_a_timeout(tmp_path, launcher, abi):
    word = uuid.uuid4().hex
    with open_engine(tmp_path, launcher, abi) as engine:
        assert engine.run(c(engine, DAEMON), args=[word]).ok
        assert not marked(word)
        assert engine.run(c(engine, DAEMON), args=[word, "stay"], limits=Limits(wall=0.2)).exceeded == "wall"
        assert not marked(word)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_descendant_outlives_the_tool(tmp_path, ending):
    word = uuid.uuid4().hex
    source = f"#include <unistd.h>\nint main(int argc, char **argv) {{ {DAEMON} }}".encode()
    script = f"""\
        program = engine.compile({{"a.c": {source!r}}})
        engine.map(lambda number: engine.run(program, args=["{word}", number]), "12345")
    """
    with start_tool(tmp_path, script, stderr=subprocess.DEVNULL) as tool:
        eventually(lambda: len(marked(word)) == 4)
        tool.send_signal(ending)
        tool.wait(30)
    eventually(lambda: not marked(word))
    with open_engine(tmp_path):
        pass
    assert not list((tmp_path / ".judgepack/scratch").iterdir())


def test_the_environment_is_clean_and_fixed(tmp_path, monkeypatch):
    monkeypatch.setenv("SETTERS_TOKEN", "1")
    monkeypatch.setenv("LANG", "C")
    with open_engine(tmp_path) as engine:
        program = python(engine, "import os; print(os.getenv('SETTERS_TOKEN'), os.getenv('SEED'), '题', hash('a'))")
        first, second = (output(engine.run(program, env={"SEED": "7"}, cached=False)) for _ in range(2))
    assert first == second
    assert first.startswith("None 7 题".encode())
