"""Solutions that run more than once on a test, and interactors that a checker follows."""

from contextlib import contextmanager

import pytest
from judging.setups import add_problem, build, opened, stock_testlib

from judgepack.judging.checker import CheckerFault
from judgepack.judging.judge import Judge
from judgepack.judging.portable import port

# The solution reads n and prints a code; then it reads minus that code, and must print n.
HOOKS = {
    "checker": """\
        def check(v, output, answer):
            if output.pass_number == 1:
                output.next_pass(str(-output.int(1, 5000)), keep={"sent": v.n})
            output.require(output.int() == output.kept["sent"] == v.n, "another number")
    """,
    "interactor": """\
        def interact(v, solution):
            if solution.pass_number == 1:
                solution.send(v.n)
                solution.next_pass(keep=solution.int(1, 5000))
            solution.send(-solution.kept)
            solution.require(solution.int() == v.n, "another number")
    """,
}
ICPC = """\
import pathlib, sys
given, feedback = int(open(sys.argv[1]).read()), pathlib.Path(sys.argv[3])
if INTERACTIVE:
    print(given, flush=True)
said = sys.stdin.readline().strip()
if not said.isdigit() or not INTERACTIVE and sys.stdin.read().strip():
    sys.exit(43)
if given < 0:
    sys.exit(42 if said == (feedback / "own/sent").read_text() else 43)
(feedback / "own").mkdir()
(feedback / "own/sent").write_text(str(given))
(feedback / "nextpass.in").write_text(f"-{said}\\n")
sys.exit(42)
"""
RIGHT = "n = int(input())\nprint(n + 1 if n > 0 else -n - 1)\n"
# It sends nothing of n, and tries to leave it in each place that a later run might see.
SMUGGLER = """\
import os, sys
folders = [".", "..", sys.path[0], "/tmp", "/var/tmp", "/dev/shm", os.environ["TMPDIR"], os.environ["HOME"]]
n, found = int(input()), 1
for path in [os.path.join(folder, NAME) for folder in folders] + ["state.txt", "feedback/own/sent"]:
    try:
        if n > 0:
            open(path, "w").write(str(n))
        else:
            found = int(open(path).read())
    except OSError:
        pass
print(found)
"""


def add_relay(space, role, protocol="hook", passes=2):
    add_problem(space, f"{role}: relay.py\npasses: {passes}\n", inputs=(6,), solution=RIGHT, limit="5s")
    icpc = ICPC.replace("INTERACTIVE", str(role == "interactor"))
    space.write("checkers/relay.py", HOOKS[role] if protocol == "hook" else icpc)


@contextmanager
def running(space):
    """Gives a function that runs a Python program on the input 6."""
    with opened(space) as (engine, problem):
        judge, put = Judge(engine, problem), engine.store.put_bytes

        def run(text, stranger=True, answer=b""):
            program = judge.compile(space.write("entry.py", text), stranger)
            return judge.run_in_full(program, put(b"6\n"), put(answer))

        yield run


@pytest.mark.parametrize("protocol", ["hook", "icpc"])
@pytest.mark.parametrize("role", HOOKS)
def test_only_what_the_jury_sends_reaches_the_next_pass(space, tmp_path_factory, role, protocol):
    add_relay(space, role, protocol)
    smuggler = SMUGGLER.replace("NAME", repr(f"judgepack-{tmp_path_factory.mktemp('note').name}"))
    with running(space) as run:
        right = run(RIGHT)
        assert (right.result.verdict, right.transcript) == ("AC", b"<6\n>7\n---\n<-7\n>6\n")
        for stranger in (True, False):
            caught = run(smuggler, stranger)
            assert (caught.result.verdict, caught.transcript) == ("WA", b"<6\n>1\n---\n<-1\n>1\n")


@pytest.mark.parametrize("role", HOOKS)
def test_a_failure_names_its_pass(space, role):
    add_relay(space, role)
    with running(space) as run:
        early, late = run("input()\nprint(7, 7)\n").result, run("assert int(input()) > 0\nprint(7)\n").result
    assert (early.verdict, early.message[:7], late.verdict, late.message[:7]) == ("WA", "pass 1:", "RTE", "pass 2:")


def test_a_build_records_each_pass_of_a_sample(space):
    add_relay(space, "checker")
    built = build(space)
    assert built.tests["1"].transcript.path.read_bytes() == b"<4\n>5\n---\n<-5\n>4\n"
    assert built.judged["accepted/right.py"].verdict == "AC" and not built.said("error")


@pytest.mark.parametrize(
    ("passes", "ending", "said"),
    [(1, 42, "set `passes`"), (2, 42, "more than 2 passes"), (2, 43, "rejects the output, yet writes nextpass.in")],
)
def test_breaking_the_protocol_is_the_packages_fault(space, passes, ending, said):
    add_relay(space, "checker", passes=passes)
    space.write(
        "checkers/relay.py", f"import sys\nopen(sys.argv[3] + 'nextpass.in', 'w').write('1')\nsys.exit({ending})\n"
    )
    with running(space) as run, pytest.raises(CheckerFault) as fault:
        run(RIGHT)
    assert said in str(fault.value.diagnostic)


def test_a_checker_rules_on_what_the_interactor_reports(space):
    add_problem(space, "interactor: ask.py\nchecker: tokens\n", inputs=(6,), limit="5s")
    space.write(
        "checkers/ask.py", "def interact(v, solution):\n    print(v.n)\n    solution.report(solution.int(), 'said')\n"
    )
    built = build(space)
    assert (built.answer("n006"), built.tests["1"].transcript.path.read_bytes()) == (b"12 said\n", b"<4\n>8\n")
    assert not built.said("error")
    with running(space) as run:
        said = [run(f"print({text!r})\n", answer=b"12 said\n").result.message for text in ("12", "13", "x")]
    assert said == ["", "token 1: expected `12`, got `13`", "line 1: expected an integer, got `x`"]


def test_a_testlib_interactors_output_is_its_next_input_and_then_the_checkers(space, need):
    add_problem(space, "interactor: relay.cpp\nchecker: tokens\npasses: 2\n", solution=RIGHT, limit="5s")
    space.write("checkers/testlib.h", stock_testlib(need("include/testlib.h")))
    space.write(
        "checkers/relay.cpp",
        """\
        #pragma GCC optimize("O0")
        #include "testlib.h"
        int main(int argc, char **argv) {
            registerInteraction(argc, argv);
            std::cout << inf.readInt() << std::endl;
            tout << -ouf.readInt(1, 5000) << std::endl;
            quitf(_ok, "relayed");
        }
        """,
    )
    with running(space) as run:
        right, wrong = (run(text, answer=b"-6\n") for text in (RIGHT, "print(1)\n"))
    assert (right.result.verdict, right.transcript) == ("AC", b"<6\n>7\n---\n<-7\n>6\n")
    assert wrong.result.message == "token 1: expected `-6`, got `-1`"


def test_a_checker_after_an_interactor_cannot_ask_for_a_pass(space):
    add_relay(space, "checker", passes="2\ninteractor: ask.py")
    space.write("checkers/ask.py", "def interact(v, solution):\n    solution.report(solution.int())\n")
    with opened(space) as (engine, problem), pytest.raises(CheckerFault, match="asks for another pass"):
        Judge(engine, problem).check(b"6\n", b"7\n", b"6\n")


def test_on_an_icpc_judge_a_late_rejection_takes_back_the_next_pass(space):
    """As testlib does when it finds more output after the checker has accepted."""
    add_problem(space, "checker: late.cpp\npasses: 2\n")
    space.write("checkers/testlib.h", "#include <cstdio>\n")
    code = '#include "testlib.h"\nint main() { fclose(fopen("nextpass.in", "w")); return 2; }\n'
    space.write("checkers/late.cpp", code)
    with opened(space) as (engine, problem):
        program = engine.compile(port(engine, problem, "icpc-2025").files)
        files = {"input": b"6\n", "answer": b"", "feedback/": b""}
        run = engine.run(program, args=list(files), files=files, outputs=["feedback/nextpass.in"])
    assert (run.exit_code, dict(run.files)) == (43, {})
