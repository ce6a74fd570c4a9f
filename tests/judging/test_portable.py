"""Each kind of checker and interactor, compiled and called as each judge would."""

from dataclasses import replace

import pytest
from judging import judges
from judging.setups import LEAST_DIVISOR, add_problem, add_tool, answered, opened, stock_testlib
from support import Space

from judgepack.diagnostics import Rejected
from judgepack.judging.judge import Judge
from judgepack.judging.portable import port
from judgepack.judging.source import gives_partial

PYTHON_JUDGES = ["icpc", "icpc-2025", "hydro", "dmoj", "cms"]
# Input 15, whose least divisor is 3.
OUTPUTS = {"3\n": 1, " 3 \r\n": 1, "5\n": 0.5, "4\n": 0, "": 0, "3 3\n": 0, "x\n": 0}
REPLIES = [
    (lambda line: f"{2 * int(line)}\n", 1),
    (lambda line: f"{2 * int(line) + 1}\n", 0.5),
    (lambda line: "7\n", 0),
    (lambda line: "", 0),
]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One workspace, so that each program is compiled once."""
    return Space(tmp_path_factory.mktemp("portable"))


def ported(space, keys, judge, **problem_keys):
    add_problem(space, keys, **({"solution": LEAST_DIVISOR} if "interactor" not in keys else {}), **problem_keys)
    with opened(space) as (engine, problem):
        return port(engine, problem, judge, answered(engine, problem).tests)


def assert_checks(command, judge, folder):
    for output, share in OUTPUTS.items():
        wanted = int(share) if judge == "qduoj" else share
        assert judges.check(command, judge, folder, "15\n", output, "3\n") == wanted, output
    if judge != "qduoj":
        assert judges.check(command, judge, folder, "15\n", "3\n", "5\n") is None, "it beats the jury"


def assert_interacts(command, judge, folder):
    assert [judges.interact(command, judge, folder, "15\n", reply) for reply, _ in REPLIES] == [s for _, s in REPLIES]


@pytest.mark.parametrize("judge", ["icpc", "hustoj", "qduoj", "dmoj", "cms"])
def test_a_built_in_checker(shared, tmp_path, judge):
    command = judges.install(ported(shared, "checker: float 1e-3", judge), judge, tmp_path)
    shares = [judges.check(command, judge, tmp_path, "15\n", output, "3\n") for output in ("3.001", "3.1", "")]
    assert shares == [1, 0, 0]
    assert not list((tmp_path / "feedback").glob("score*")), "the group's own points must stand"
    if judge == "qduoj":
        assert judges.check(command, judge, tmp_path, "77\n", "7", "") == 1
        assert judges.check(command, judge, tmp_path, "16\n", "2", "") is None


def test_a_polygon_checker_finds_out_who_is_calling(shared, tmp_path):
    checker = ported(shared, "", "polygon")
    for callers, flags in ((["polygon", "icpc-2025"], []), (["cms"], ["-DCMS"])):
        command = judges.install(checker, "polygon", tmp_path, flags=flags)
        for judge in callers:
            assert [judges.check(command, judge, tmp_path, "15\n", output, "3\n") for output in "35"] == [1, 0]


@pytest.mark.parametrize("judge", PYTHON_JUDGES)
@pytest.mark.parametrize("name", ["api_checker.py", "icpc_checker.py"])
def test_a_python_checker(shared, tmp_path, name, judge):
    add_tool(shared, name)
    checker = ported(shared, f"checker: {name}", judge)
    assert len(checker.files) == 1
    assert_checks(judges.install(checker, judge, tmp_path), judge, tmp_path)


@pytest.mark.parametrize(("role", "judge"), [("checker", "dmoj"), ("checker", "icpc"), ("interactor", "cms")])
def test_an_adapted_python_program_can_be_adapted_again(shared, tmp_path, role, judge):
    """`import` keeps such a script whole."""
    add_tool(shared, f"api_{role}.py")
    first = ported(shared, f"{role}: api_{role}.py", "icpc-2025")
    shared.write(f"checkers/adapted_{role}.py", first.files[first.main])
    command = judges.install(ported(shared, f"{role}: adapted_{role}.py", judge), judge, tmp_path)
    (assert_checks if role == "checker" else assert_interacts)(command, judge, tmp_path)


@pytest.mark.parametrize("judge", PYTHON_JUDGES)
def test_a_python_interactor(shared, tmp_path, judge):
    add_tool(shared, "api_interactor.py")
    command = judges.install(ported(shared, "interactor: api_interactor.py", judge), judge, tmp_path)
    assert_interacts(command, judge, tmp_path)


@pytest.mark.consumer
def test_python_programs_run_on_pypy(shared, tmp_path, need):
    for role, exercise in (("checker", assert_checks), ("interactor", assert_interacts)):
        add_tool(shared, f"api_{role}.py")
        program = ported(shared, f"{role}: api_{role}.py", "icpc")
        exercise(judges.install(program, "icpc", tmp_path, python=need("pypy3")), "icpc", tmp_path)


@pytest.mark.parametrize(
    ("command", "judge"),
    [
        ("icpc_checker.cpp", "cms"),
        ("icpc_checker.cpp", "qduoj"),
        ("icpc_checker.c 40", "icpc"),
        ("icpc_checker.c 40", "hustoj"),
    ],
)
def test_an_icpc_validator(shared, tmp_path, command, judge):
    add_tool(shared, command.split()[0])
    assert_checks(judges.install(ported(shared, f"checker: {command}", judge), judge, tmp_path), judge, tmp_path)


@pytest.mark.parametrize("judge", ["cms", "dmoj"])
def test_an_icpc_interactor(shared, tmp_path, judge):
    add_tool(shared, "icpc_interactor.cpp")
    command = judges.install(ported(shared, "interactor: icpc_interactor.cpp", judge), judge, tmp_path)
    assert_interacts(command, judge, tmp_path)


@pytest.mark.consumer
@pytest.mark.parametrize(
    ("role", "judge", "stock"),
    [("checker", "icpc", True), ("checker", "uoj", False), ("interactor", "uoj", True)],
)
def test_a_testlib_program_here_and_elsewhere(shared, tmp_path, need, role, judge, stock):
    header = need("include/testlib.h")
    shared.write("contest.yaml", "languages: {cpp: {flags: -O0}}")
    with open(header, "rb") as patched:
        shared.write("checkers/testlib.h", stock_testlib(header) if stock else patched.read())
    add_tool(shared, f"testlib_{role}.cpp")
    program = ported(shared, f"{role}: testlib_{role}.cpp", judge)
    assert len(program.files) == 1
    (assert_checks if role == "checker" else assert_interacts)(
        judges.install(program, judge, tmp_path), judge, tmp_path
    )
    with opened(shared) as (engine, problem):
        outputs = OUTPUTS if role == "checker" else {reply("15"): share for reply, share in REPLIES}
        assert {text: Judge(engine, problem).check(b"15\n", text.encode(), b"3\n").share for text in outputs} == outputs


def test_a_judge_with_its_own_testlib_gets_the_source_and_its_other_headers(space):
    space.write("checkers/testlib.h", "inline int from_testlib() { return 0; }\n")
    space.write("checkers/lib/rules.h", '#pragma once\n#include "../testlib.h"\nconst int RULE = 1;\n')
    space.write(
        "checkers/c.cpp", '#include "lib/rules.h"\n#include "lib/rules.h"\nint main() { return from_testlib(); }\n'
    )
    for judge, names in (("luogu", ["checker.cpp"]), ("polygon", ["checker.cpp", "testlib.h"])):
        files = ported(space, "checker: c.cpp", judge).files
        assert list(files) == names
        assert files["checker.cpp"].split()[:7] == b'#include "testlib.h" const int RULE = 1;'.split()


def test_an_icpc_validator_goes_to_icpc_judges_unchanged(space):
    space.write("checkers/any.py", "import sys\nsys.exit(42)\n")
    checker = ported(space, "checker: any.py strict", "icpc")
    assert (checker.files, checker.arguments) == ({"any.py": b"import sys\nsys.exit(42)\n"}, ("strict",))


@pytest.mark.parametrize(
    ("keys", "judge", "reason"),
    [
        ("checker: api_checker.py", "uoj", "for UOJ the checker must be written in C or C++"),
        ("checker: api_checker.py", "polygon", "must be written in C or C++"),
        ("interactor: api_interactor.py", "qduoj", "QDUOJ has no interactive problems"),
        ("checker: reopening.cpp", "qduoj", "opens a file with `freopen` or `open`"),
        ("checker: modern.cpp", "luogu", "does not compile as c++14"),
    ],
)
def test_what_cannot_travel_is_refused_with_the_reason(shared, keys, judge, reason):
    add_tool(shared, "api_checker.py")
    add_tool(shared, "api_interactor.py")
    shared.write(
        "checkers/modern.cpp", "#include <optional>\nint main(int, char **) { return *std::optional<int>(42); }"
    )
    shared.write(
        "checkers/reopening.cpp",
        '#include <cstdio>\nint main(int, char **v) { return freopen(v[2], "r", stdin) ? 42 : 1; }',
    )
    with pytest.raises(Rejected) as caught:
        ported(shared, keys, judge)
    assert reason in str(caught.value)


def test_a_python_checker_takes_its_packages_along(space, tmp_path):
    space.write("checkers/lib/__init__.py", "")
    space.write("checkers/lib/rules.py", "def same(a, b):\n    return a == b\n")
    check = "def check(v, output, answer):\n    return same(output.int(), answer.int())\n"
    space.write("checkers/packaged.py", f"from lib.rules import same\n\n{check}")
    command = judges.install(ported(space, "checker: packaged.py", "hydro"), "hydro", tmp_path / "site")
    assert [judges.check(command, "hydro", tmp_path / "site", "15\n", output, "3\n") for output in "35"] == [1, 0]


def test_a_checker_carries_only_so_many_answers(space):
    add_problem(space, "checker: lines")
    with opened(space) as (engine, problem):
        large = replace(answered(engine, problem).tests[0], answer=engine.store.put_bytes(b"1\n" * 1_100_000))
        with pytest.raises(Rejected, match="no answer file"):
            port(engine, problem, "qduoj", [large])


def test_partial_credit_is_told_from_the_source(space):
    add_tool(space, "api_checker.py")
    space.write(
        "checkers/plain.py", "# output.partial(0.5) would give a half\ndef check(v, output, answer):\n    pass\n"
    )
    space.write("checkers/curried.py", "import functools\n\ncheck = functools.partial(print)\n")
    space.write("checkers/named.py", "def check(v, output, answer):\n    getattr(output, 'partial')(0.5)\n")
    space.write("checkers/joined.py", "import sys\nopen(sys.argv[3] + 'score' + '.txt', 'w').write('1')\n")
    space.write("checkers/wordy.py", "import sys\nprint('the score is wrong')\nsys.exit(43)\n")
    space.write("checkers/macro.cpp", '#include "testlib.h"\n# define HALF quitp(0.5)\n')
    space.write("checkers/testlib.h", "")
    giving = ["api_checker.py", "named.py", "joined.py", "macro.cpp"]
    for checker in [*giving, "plain.py", "curried.py", "wordy.py", "tokens"]:
        add_problem(space, f"checker: {checker}")
        with opened(space) as (_, problem):
            assert gives_partial(problem) == (checker in giving)
