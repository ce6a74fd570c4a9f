"""Problems in which a solution is a function that the jury's grader calls."""

import shutil

import pytest
from judging.setups import add_problem, build, opened
from support import Space

from judgepack.diagnostics import SpecError, Undecided
from judgepack.engine.model import CompileError
from judgepack.judging.judge import Judge
from judgepack.workflows.freezing.record import source_hashes

HEADER = "int twice(int n);\n"
C_GRADER = """\
#include <stdio.h>
#include "twice.h"
int main(void) { int n; if (scanf("%d", &n) == 1) printf("%d\\n", twice(n)); } /* NOTE */
"""
GRADERS = {
    "grader.c": C_GRADER,
    "grader.cpp": C_GRADER,
    "grader.py": "from twice import twice\nprint(twice(int(input())))  # NOTE\n",
    "grader.java": """\
public class grader {
    public static void main(String[] args) {
        System.out.println(twice.twice(new java.util.Scanner(System.in).nextInt())); // NOTE
    }
}
""",
}
IN_C = '#include "twice.h"\nint twice(int n) { return VALUE; }\n'
SOLUTIONS = {
    "c": IN_C,
    "cpp": IN_C,
    "py": "def twice(n):\n    return VALUE\n",
    "java": "public class twice { static int twice(int n) { return VALUE; } }\n",
}


def solution(ending, value="2 * n"):
    return SOLUTIONS[ending].replace("VALUE", value)


def add_grader(space, *endings):
    """The jury's graders differ from the sample ones in the word `secret`."""
    names = [f"grader.{ending}" for ending in endings]
    add_problem(space, f"grader: [{', '.join(names)}, twice.h]\n", solution=None, inputs=(6,), limit="5s")
    space.write("problems/p/twice.h", HEADER)
    for name, ending in zip(names, endings, strict=True):
        space.write(f"problems/p/{name}", GRADERS[name].replace("NOTE", "secret"))
        space.write(f"problems/p/attachments/{name}", GRADERS[name])
        space.write(f"problems/p/attachments/twice.{ending}", solution(ending, "0"))
        space.write(f"reference/p/accepted/right.{ending}", solution(ending))


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    """Judges a contestant's file on the input 6."""
    space = Space(tmp_path_factory.mktemp("graders"))
    add_grader(space, *SOLUTIONS)
    with opened(space) as (engine, problem):
        judge, put = Judge(engine, problem), engine.store.put_bytes
        yield lambda name, text: judge.run(judge.compile(space.write(name, text), True), put(b"6\n"), put(b"12\n"))


@pytest.mark.parametrize("ending", SOLUTIONS)
def test_a_contestants_file_of_any_name_is_joined_to_its_grader(judged, need, ending):
    need("javac" if ending == "java" else "g++")
    assert judged(f"grader.{ending}", solution(ending)).result.verdict == "AC"
    assert judged(f"my entry.{ending}", solution(ending, "n")).result.verdict == "WA"


def test_a_language_with_no_grader_does_not_compile(judged):
    with pytest.raises(CompileError, match=r"a grader only for C, C\+\+, Java, Python"):
        judged("a.rs", "fn main() {}\n")


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.cpp", '#define main (\n#include "grader.cpp"\n', "No such file"),
        ("a.cpp", "int twice(long n) { return 0; }\n", "undefined reference"),
        ("a.cpp", solution("cpp") + "int main() {}\n", "multiple definition"),
        ("a.java", "public class twice { static int thrice(int n) { return 0; } }\n", "method twice(int)"),
        ("a.java", solution("java", "mine"), "return mine;"),
        ("a.py", "def twice(n)\n", "SyntaxError"),
    ],
)
def test_a_compile_error_never_quotes_the_grader(judged, need, name, text, said):
    need("javac" if name.endswith("java") else "g++")
    with pytest.raises(CompileError) as error:
        judged(name, text)
    assert said in error.value.log
    assert "secret" not in error.value.log and "Scanner" not in error.value.log


def test_the_running_solution_finds_no_source_of_the_grader(judged):
    attempt = judged(
        "a.py",
        """\
        import pathlib, sys
        files = [path for folder in (".", sys.path[0]) for path in pathlib.Path(folder).rglob("*") if path.is_file()]
        print([(path.name, b"# sec" + b"ret".lower() in path.read_bytes()) for path in files], file=sys.stderr)
        def twice(n):
            raise ValueError
        """,
    )
    assert b"grader.py.pyc" in attempt.stderr and b"ValueError" in attempt.stderr
    assert b"True" not in attempt.stderr and b"secret" not in attempt.stderr


def test_a_grader_of_several_files_keeps_its_own_header_secret(space):
    add_grader(space, "c")
    spec = space.root / "problems/p/problem.yaml"
    spec.write_text(spec.read_text().replace("twice.h]", "twice.h, key.h, key.c]"))
    space.write("problems/p/key.h", "int key(void);\n")
    space.write("problems/p/key.c", "int key(void) { return 0; }\n")
    space.write("problems/p/grader.c", '#include "key.h"\n' + C_GRADER.replace("(n)", "(n + key())"))
    with opened(space) as (engine, problem):
        judge = Judge(engine, problem)
        assert list(problem.grader.headers) == ["twice.h"] and judge.reference()
        with pytest.raises(CompileError, match=r"key\.h: No such file"):
            judge.compile(space.write("a.c", '#include "key.h"\n' + solution("c")), stranger=True)


def test_the_sanitizers_see_into_a_solution_with_a_grader(space):
    add_grader(space, "c")
    assert "the sanitizers find nothing in accepted/right.c" in (built := build(space)).basis
    assert built.answer("n006") == b"12\n" and not built.said("error") and not built.said("warning")
    space.write(
        "reference/p/accepted/right.c",
        "int twice(int n) {\n  volatile int big = 2147483647; big += n;\n  return 2 * n; }\n",
    )
    assert "right.c:2: the sanitizers find" in build(space).said("error")


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("twice.py", "def twice(n)\n", "does not compile with the jury's grader"),
        ("twice.py", "def double(n):\n    return 0\n", "twice.py fails sample 1: it gets RTE"),
        ("grader.py", "from twice import twice\nprint(twice(int(input())) + 1)\n", "right.py fails sample 1"),
        ("grader.py", "from twice import\n", "the grader does not compile"),
    ],
)
def test_the_build_proves_what_contestants_get(space, name, text, said):
    add_grader(space, "py")
    space.write(f"problems/p/attachments/{name}", text)
    assert said in build(space).said("error")


def test_a_sample_grader_may_print_other_text_if_the_statement_shows_it(space):
    add_grader(space, "py")
    space.write("problems/p/grader.py", "from twice import twice\nprint('token', twice(int(input())))\n")
    assert "1.ans.statement" in build(space).said("error")
    space.write("problems/p/samples/1.ans.statement", "9\n")
    assert "expected `9`" in build(space).said("error")
    space.write("problems/p/samples/1.ans.statement", "8\n")
    assert not build(space).said("error")


def test_a_grader_that_does_not_compile_is_no_verdict(space):
    add_grader(space, "c")
    space.write("problems/p/grader.c", "int main(void) { oops }\n")
    with opened(space) as (engine, problem), pytest.raises(Undecided, match="the grader does not compile"):
        Judge(engine, problem).compile(space.write("a.c", solution("c")), stranger=True)


def test_a_python_grader_names_the_solution_by_its_import(space):
    add_grader(space, "py")
    shutil.rmtree(space.root / "problems/p/attachments")
    space.write("problems/p/grader.py", "import sys, reading\nimport twice\nprint(twice.twice(reading.number()))\n")
    space.write("problems/p/reading.py", "def number():\n    return int(input())\n")
    built = build(space)
    assert built.answer("n006") == b"12\n" and "no sample grader for Python" in built.said("warning")
    with opened(space) as (_, problem):
        assert "problems/p/reading.py" in source_hashes(problem, problem.solutions[0])
    space.write("problems/p/grader.py", "import twice, thrice\n")
    with pytest.raises(SpecError, match="which of its imports is the solution"):
        build(space)


def test_a_file_beside_the_grader_does_not_replace_the_solution(space):
    add_grader(space, "py")
    space.write("problems/p/twice.py", solution("py"))
    with opened(space) as (engine, problem):
        judge, put = Judge(engine, problem), engine.store.put_bytes
        program = judge.compile(space.write("a.py", solution("py", "0")), stranger=True)
        assert judge.run(program, put(b"6\n"), put(b"12\n")).result.verdict == "WA"


def test_a_comment_on_main_leaves_a_stub_a_stub(space):
    add_grader(space, "c")
    stub = space.write("problems/p/attachments/twice.c", "// Do not write int main().\n" + solution("c", "0"))
    with opened(space) as (_, problem):
        assert problem.grader.stubs == {"c": stub}


@pytest.mark.parametrize("listed", ["attachments/grader.c", "attachments/grader.c, attachments/twice.h"])
def test_a_header_that_is_handed_out_can_be_included(space, listed):
    add_problem(space, f"grader: [{listed}]\n", solution=None)
    space.write("problems/p/attachments/grader.c", C_GRADER)
    space.write("problems/p/attachments/twice.h", HEADER)
    space.write("reference/p/accepted/right.c", "int twice(int n) { return 2 * n; }\n")
    with opened(space) as (engine, problem):
        assert Judge(engine, problem).compile(space.write("a.c", solution("c")), stranger=True)
