"""What the broker adds for a stranger's program, and what it must leave as it was."""

import os
import signal
from dataclasses import replace

import psutil
import pytest
from engine.programs import C_HEADERS, LIMITS, eventually, marked, open_engine, output, python
from support import FEW_TESTS

from judgepack.diagnostics import Undecided
from judgepack.engine import runner
from judgepack.engine.broker.calls import CALLS, NUMBERS
from judgepack.engine.model import Call, Limits
from judgepack.engine.seccomp import BROKERED
from judgepack.workspace.model import MIB

ORDINARY_WORK = """
import fcntl, os, shutil, subprocess, sys, tempfile, threading
from pathlib import Path
steps = '''
os.makedirs(os.getcwd() + "/a/b/")
os.mkdir("a")
os.mkdir("/usr")
Path("a/b/题").write_text("text")
os.symlink("a/b", "link")
Path("link/../b/题").read_text()
os.readlink("link"), os.path.islink("link"), os.path.islink("link/")
os.readlink("a")
os.stat("link/题/")
os.stat("link/题/..")
os.stat("missing/../a")
os.stat("")
os.stat("x" * 300)
os.stat("x", dir_fd=77)
os.stat("x", dir_fd=0)
os.symlink("loop", "loop"), os.stat("loop")
os.open("link", os.O_NOFOLLOW)
os.symlink("later", "dangling"), os.open("dangling", os.O_CREAT | os.O_EXCL)
open("dangling", "w").close(), os.path.isfile("later")
os.link("a/b/题", "hard"), os.stat("hard").st_nlink
os.rename("hard", "a/moved"), sorted(os.listdir("a"))
os.stat("b/题", dir_fd=os.open("a", os.O_PATH)).st_size
fcntl.fcntl(os.open("later", os.O_RDONLY), fcntl.F_GETFD)
os.rmdir("a")
os.access("later", os.R_OK), os.access("missing", os.F_OK), os.statvfs(".").f_namemax
os.chdir("link"), os.listdir(), os.chdir("../..")
os.chdir("later")
shutil.rmtree("a"), sorted(os.listdir())
tempfile.TemporaryFile().write(b"x")
open("/usr/bin/env", "a")
open("/dev/null", "w").write("x"), open("/dev/stdin").read(), os.fstat(0).st_size
os.readlink("/proc/self") == str(os.getpid()), os.path.realpath("/proc/self/exe") == os.path.realpath(sys.executable)
subprocess.check_output("echo a | tr a b >/dev/stdout; cd /usr/bin && ./env echo c", shell=True)
subprocess.run("missing")
threading.Thread(target=threading.Event().wait, daemon=True).start(), os.execv("/bin/echo", ["echo", "end"])
'''
for step in steps.strip().splitlines():
    try:
        print(step, eval(step), flush=True)
    except OSError as error:
        print(step, error.strerror, flush=True)
"""
# One thread keeps changing a path, from a harmless one to an answer's and back, while another uses it.
RACE = r"""
#include <errno.h>
#include <pthread.h>
#include <sys/stat.h>
char path[4096], *answer;
void *change(void *unused) {
    for (;;) for (int turn = 0; turn < 2; turn++) {
        strcpy(path, turn ? answer : ".");
        for (volatile int wait = 0; wait < 200; wait++);
    }
}
int main(int argc, char **argv) {
    pthread_t thread;
    struct stat status;
    int stats = 0, folders = 0;
    answer = argv[1];
    pthread_create(&thread, 0, change, 0);
    while (!*(volatile char *)path);
    for (int round = 0; round < 300; round++) {
        stats |= !stat(path, &status) && status.st_size == 4 && S_ISREG(status.st_mode);
        folders |= chdir(path) && errno == ENOTDIR;
    }
    printf("%d%d", stats, folders);
}
"""


def stranger(engine, text, name="main.py", **options):
    return engine.compile({name: text.encode()}, stranger=True, **options)


def test_every_brokered_call_has_a_function():
    assert CALLS.keys() == BROKERED.keys()


def test_a_judged_program_cannot_tell_yes_from_no_by_the_answers_size(space):
    space.add_sum(FEW_TESTS)
    space.write("reference/sum/accepted/sum.py", "input()\nprint('YES' if int(input().split()[0]) == 1 else 'NO')")
    text = """\
        import os
        tests = os.getcwd().split("/.judgepack")[0] + "/out/sum/tests/"
        for name in NAMES:
            if os.stat(tests + name + ".in").st_size == os.fstat(0).st_size:
                print("YES" if os.stat(tests + name + ".ans").st_size == 4 else "NO")
                break
    """
    space.run("build")
    names = [path.stem for path in space.root.glob("out/sum/tests/*.in")]
    assert names
    space.write("stranger.py", text.replace("NAMES", repr(names)))
    assert "FileNotFoundError" in space.run("judge", "sum", "stranger.py", code=None).text


def test_ordinary_work_with_files_goes_as_without_the_broker(either):
    programs = python(either, ORDINARY_WORK), stranger(either, ORDINARY_WORK)
    own, brokered = (
        output(either.run(program, stdin=b"input", limits=LIMITS)).decode().splitlines() for program in programs
    )
    assert brokered == own
    assert own[-1] == "end"


def test_nonsense_arguments_do_not_stop_the_broker(engine):
    text = """if 1:
        import ctypes, os, random, sys
        random.seed(1)
        values = [0, 1, 17, 64, -1, -100, 2**31, 2**63, 0x1000, b"", b".", b"/", b"a", b"a" * 5000, b"\\xff/"]
        for number in map(int, sys.argv[1:] * 30):
            words = [random.choice(values) for _ in range(6)]
            words = [ctypes.c_long(w) if isinstance(w, int) else ctypes.create_string_buffer(w, 8192) for w in words]
            ctypes.CDLL(None).syscall(number, *words)
        print(os.path.isdir("/usr"))
    """
    assert output(engine.run(stranger(engine, text), args=[*map(str, NUMBERS.values())])) == b"True\n"


def test_a_path_that_changes_during_a_call_tells_nothing(engine):
    answer = engine.workspace.root / "raced.ans"
    answer.write_text("YES\n")
    assert output(engine.run(stranger(engine, C_HEADERS + RACE, "a.c"), args=[str(answer)])) == b"00"


def test_a_deleted_folder_cannot_pass_for_another(engine):
    answer = engine.workspace.root / "deleted.ans"
    answer.write_text("YES\n")
    text = """if 1:
        import os, sys
        top = os.getcwd()
        path = os.path.relpath(sys.argv[1], "gone")
        os.makedirs("deep/" * 9)
        os.symlink("deep/" * 9, "gone (deleted)")
        os.makedirs(os.path.normpath("deep/" * 9 + path))
        os.mkdir("gone"), os.chdir("gone"), os.rmdir(top + "/gone")
        try:
            os.chdir(path)
        except OSError as error:
            print(error.strerror)
    """
    assert output(engine.run(stranger(engine, text), args=[str(answer)])) == b"No such file or directory\n"


def test_nothing_that_a_stranger_is_handed_names_its_test(engine):
    text = """if 1:
        import os
        print(os.readlink("/proc/self/fd/0"), os.fstat(0).st_ino, os.getcwd(), input(), sep="\\n")
        open("/dev/stdin", "w").write("changed")
    """
    test = engine.store.put_bytes(b"input\n")
    runs = [engine.run(stranger(engine, text), stdin=test, cached=False) for _ in range(2)]
    (name, inode, folder, read), second = (output(run).decode().splitlines() for run in runs)
    assert (name, read) == ("/memfd:stream (deleted)", "input")
    assert inode != second[1]
    assert folder != second[2]
    assert test.path.read_bytes() == b"input\n"


@pytest.mark.parametrize(
    ("own", "number", "ignoring"),
    [
        (False, "17", ".sa_handler = SIG_IGN"),
        (False, "17", ".sa_flags = SA_NOCLDWAIT"),
        (True, "SIGCHLD", ".sa_handler = SIG_IGN"),
    ],
)
def test_children_that_nobody_waits_for_count_towards_the_time(either, own, number, ignoring):
    text = f"""{C_HEADERS}int main() {{
        sigaction({number}, &(struct sigaction){{{ignoring}}}, 0);
        for (int i = 0, ends[2]; i < 50; i++) {{
            pipe(ends);
            if (!fork()) {{ while (clock() < CLOCKS_PER_SEC / 250); return 0; }}
            close(ends[1]);
            read(ends[0], &ends[1], 1);
        }}
    }}"""
    program = either.compile({"a.c": text.encode()}, stranger=not own)
    assert either.run(program, limits=replace(LIMITS, cpu=0.1, wall=30)).exceeded == "cpu"


def test_no_timer_can_kill_a_paused_thread(engine):
    make = "timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_signo = atoi(argv[1])}, &timer)"
    text = f"{C_HEADERS}int main(int argc, char **argv) {{ timer_t timer; return -{make}; }}"
    program = stranger(engine, text, "a.c")
    assert [engine.run(program, args=[str(number.value)]).ok for number in (signal.SIGALRM, signal.SIGKILL)] == [
        True,
        False,
    ]


def test_sanitizers_name_the_line(engine):
    text = "int main(int argc, char **argv) {\nint *volatile a = new int[2]();\nreturn a[argc]; }"
    program = stranger(engine, text, "a.cpp", sanitize=True)
    assert engine.run(program).ok
    assert b"a.cpp:3" in engine.run(program, args=["x"]).stderr


@pytest.mark.consumer
@pytest.mark.parametrize(
    ("tool", "name", "text"),
    [
        ("sh", "a.py", "import numpy; print(numpy.int8(7))"),
        ("sh", "run", "cd / && python3 -c 'print(7)' | cat"),
        ("pypy3", "a.pypy", "print(7)"),
        ("javac", "A.java", "class A { public static void main(String[] a) { System.out.println(7); } }"),
        ("rustc", "a.rs", 'fn main() { println!("7"); }'),
        ("go", "a.go", 'package main\nimport "fmt"\nfunc main() { fmt.Println(7) }'),
        ("kotlinc", "a.kt", "fun main() { println(7) }"),
    ],
    ids=lambda value: value[:8],
)
def test_each_language_works_under_the_broker(engine, need, tool, name, text):
    need(tool)
    assert output(engine.run(stranger(engine, text, name), limits=Limits(memory=256 * MIB))) == b"7\n"


def test_a_stranger_cannot_see_its_interactors_files(either):
    interactor = python(either, "import os; print(os.path.abspath('answer')); raise SystemExit(input() != 'False')")
    solution = stranger(either, "import os; print(os.path.exists(input()))")
    talk = either.interact(Call(solution, LIMITS), Call(interactor, LIMITS, files={"answer": b"YES"}))
    assert talk.solution.ok
    assert talk.interactor.ok


def test_a_stranger_needs_a_flag_where_the_broker_cannot_work(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "TRIAL", replace(runner.TRIAL, argv=("/bin/sh", "-c", "exit 1")))
    with open_engine(tmp_path) as engine, pytest.raises(Undecided, match="--unconfined"):
        stranger(engine, "")
    with open_engine(tmp_path, allow_unconfined=True) as engine:
        assert engine.run(stranger(engine, "")).ok


@pytest.mark.parametrize("is_seen_at_once", [True, False])
def test_the_loss_of_the_broker_is_no_verdict(tmp_path, monkeypatch, is_seen_at_once):
    """A busy machine can leave a killed process for a while between closing its files and ending."""
    word = tmp_path.name

    def kill_broker():
        eventually(lambda: marked(word))
        broker = marked(word)[0].parent().parent()
        assert broker in psutil.Process().children()
        if not is_seen_at_once:
            monkeypatch.setattr("subprocess.Popen.poll", lambda process: None)
        os.kill(broker.pid, signal.SIGKILL)

    with open_engine(tmp_path) as engine, pytest.raises(Undecided, match="was killed"):
        program = stranger(engine, "import os\nwhile True: os.stat('.')")
        engine.both(lambda: engine.run(program, args=[word]), kill_broker)
