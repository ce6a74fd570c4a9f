"""An accepted solution is not taken at its word."""

import json
import re

import pytest
from judging.setups import DOUBLE, add_problem, build

from judgepack.diagnostics import Undecided

RIGHT_C = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }\n'
NO_SANITIZERS = "languages: {c: {compile: 'gcc -static {flags} -o {binary} {sources}'}}"
"""They cannot be linked statically."""


def with_line_5(line):
    head = '#include <stdio.h>\n#include <stdlib.h>\nint main() {\n  int n; scanf("%d", &n);\n'
    return f'{head}  {line}\n  printf("%d\\n", 2 * n);\n}}\n'


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("volatile int x = n * 99999999;", "test n077: runtime error: signed integer overflow"),
        ("volatile int x = n * 1e8;", "test n077: runtime error: 7.7e+09 is outside the range"),
        ("volatile char *p = malloc(n); free((void *) p); if (n == 15) p[9];", "test n015: AddressSanitizer: heap-use"),
    ],
)
def test_a_finding_names_the_line_and_the_test(space, line, said):
    add_problem(space, "reference: right.py")
    space.write("reference/p/accepted/other.c", with_line_5(line))
    built = build(space)
    assert built.judged["accepted/other.c"].verdict == "AC"
    assert f"reference/p/accepted/other.c:5: the sanitizers find, on {said}" in built.said("error")


def test_the_librarys_assertions_are_on_and_name_a_line_of_a_header(space):
    add_problem(space, solution=None)
    header = "#include <vector>\nint peek(int n) {\n  std::vector<int> v(6); v.reserve(99);\n  return v[n] * 0;\n}\n"
    space.write("reference/p/accepted/peek.h", header)
    space.write("reference/p/accepted/a.cpp", '#include "peek.h"\n' + RIGHT_C.replace("2 * n", "2 * n + peek(n)"))
    assert "accepted/peek.h:4: the sanitizers find, on test n006: Assertion" in build(space).said("error")


def test_a_finding_in_an_imported_solution_is_a_warning_until_it_writes_an_answer(space):
    add_problem(space, "imported: true", solution=None, inputs=[77])
    space.write("reference/p/accepted/a.c", with_line_5("volatile int x = n * 99999999;"))
    space.write("problems/p/samples/1.ans", "8\n")
    assert "a.c:5: the sanitizers find" in build(space).said("error")
    space.write("problems/p/tests/n077.ans", "154\n")
    built = build(space)
    assert (built.said("error"), "a.c:5: the sanitizers find" in built.said("warning")) == ("", True)


@pytest.mark.parametrize("contest", ["", NO_SANITIZERS])
@pytest.mark.parametrize(
    "line",
    ["int *volatile p = malloc(9000); n += p[2000] % 7;", "int unset; if (n > 999) unset = rand(); n += unset % 7;"],
)
def test_an_answer_that_rests_on_unset_memory_fails(space, contest, line):
    space.write("contest.yaml", contest)
    add_problem(space, solution=None)
    space.write("reference/p/accepted/a.c", with_line_5(line))
    errors = build(space).said("error")
    assert re.search(r"its answer to test \w+ changes when it runs again with other contents in memory", errors)
    assert "unset" not in line or "accepted/a.c:5:" in errors


@pytest.mark.parametrize(
    ("keys", "noise", "said"),
    [
        ("", "random.random()", "it gets WA"),
        ("", "int(time.time())", "it gets WA"),
        ("", "hash('x') % 999", "it gets WA"),
        ("checker: float 1e-3", "random.random() / 10**6", "no two builds would be alike"),
        ("checker: float 1e-3", "hash('x') % 999 / 10**9", None),
    ],
)
def test_the_reference_must_repeat_itself(space, keys, noise, said):
    add_problem(space, keys, solution=f"import random, time\nprint(int(input()) + {noise})\n")
    errors = build(space).said("error")
    assert said in errors if said else errors == ""


def test_the_basis_says_who_agrees_and_what_was_checked(space):
    add_problem(space)
    assert build(space).basis == ("the answers rest on accepted/right.py alone: no other solution confirms them",)
    space.write("reference/p/accepted/a.c", RIGHT_C)
    space.write("reference/p/brute_force/b.py", "n = int(input())\nassert n < 10\nprint(n + n)\n")
    assert build(space).basis == (
        "the answers come from accepted/a.c, confirmed by accepted/right.py on all 4 tests,"
        " brute_force/b.py on 2 of 4 tests",
        "the sanitizers find nothing in accepted/a.c",
    )
    assert build(space).started == 0


def test_without_sanitizers_the_summary_says_so_and_only_the_option_fails(space):
    space.write("contest.yaml", NO_SANITIZERS)
    add_problem(space, solution=None)
    space.write("reference/p/accepted/a.c", RIGHT_C)
    assert "not checked: accepted/a.c for undefined behaviour" in space.run("build").text
    assert "the sanitizers cannot run accepted/a.c" in space.run("build", "--sanitize", code=3).text


def test_a_fault_of_the_machine_is_not_taken_for_missing_sanitizers(space):
    def fail_sanitized_with(complaint):
        script = f'case "$*" in *-fsanitize*) echo {complaint}; exit 1;; esac; exec gcc "$@"'
        command = f"sh -c '{script}' sh {{flags}} -o {{binary}} {{sources}}"
        space.write("contest.yaml", json.dumps({"languages": {"c": {"compile": command}}}))

    add_problem(space, solution=None, inputs=[6])
    space.write("reference/p/accepted/a.c", RIGHT_C)
    fail_sanitized_with("ld: cannot find -lasan")
    assert build(space).basis[1].startswith("not checked: accepted/a.c for undefined behaviour")
    fail_sanitized_with("ld: No space left on device")
    with pytest.raises(Undecided, match="No space left"):
        build(space)


def test_no_command_judges_by_an_overflow(space):
    add_problem(space, solution=None, inputs=[6])
    space.write("reference/p/accepted/a.c", with_line_5("volatile int big = n * 10000000; n = big / 10000000;"))
    space.write("mine.py", DOUBLE)
    space.run("hack", "p", "-", "mine.py", stdin=b"200\n")
    assert "a.c:5: runtime error" in space.run("hack", "p", "-", "mine.py", stdin=b"300\n", code=3).text
    (found,) = space.json("stress", "p", "mine.py", "--trials", 3000, "-j", 1, code=1)["counterexamples"]
    assert (found["solution"], found["input"], found["expected"]) == ("accepted/a.c", "215\n", None)
    for command in (["build"], ["judge", "p", "mine.py"], ["freeze"]):
        done = space.run(*command, code=None)
        assert done.returncode and "a.c:5: " in done.text and "the sanitizers find" in done.text
    assert space.files("out/p/tests/*") == {}


@pytest.mark.parametrize("folder", ["accepted", "brute_force"])
def test_nobody_is_judged_where_the_jury_disagrees(space, folder):
    add_problem(space, "reference: right.py", solution="n = int(input())\nprint(0 if n > 900 else 2 * n)\n")
    space.write(f"reference/p/{folder}/other.py", DOUBLE)
    space.write("mine.py", DOUBLE)
    assert f"{folder}/other.py gets WA" in space.run("hack", "p", "-", "mine.py", stdin=b"901\n", code=3).text
    (found,) = space.json("stress", "p", "mine.py", "--trials", 3000, "-j", 1, code=1)["counterexamples"]
    assert (found["solution"], found["input"], found["disputed"]) == (f"{folder}/other.py", "901\n", True)


def test_a_jury_solution_that_gives_up_does_not_block_a_hack(space):
    add_problem(space)
    space.write("reference/p/brute_force/b.py", "n = int(input())\nassert n < 10\nprint(n + n)\n")
    space.write("mine.py", "print(0)\n")
    space.run("hack", "p", "-", "mine.py", stdin=b"901\n", code=1)


@pytest.mark.parametrize("target", ["accepted/right.py", "twin.py"])
def test_a_search_shows_the_references_output_to_the_checker(space, target):
    halves = "n = int(input())\nprint(n // 2, n // 2)\n"
    add_problem(space, "checker: split.py", solution=halves, inputs=[6, 10])
    space.write("checkers/split.py", "def check(v, output, answer):\n    return output.int() + output.int() == v.n\n")
    space.write("twin.py", halves)
    (found,) = space.json("stress", "p", target, "--trials", 3000, "-j", 1, code=1)["counterexamples"]
    assert (found["solution"], found["verdict"], int(found["input"]) % 2) == ("accepted/right.py", "WA", 1)


def test_static_linking_does_not_keep_the_sanitizers_out(space):
    space.write("contest.yaml", "languages: {c: {flags: -O2 -static}}")
    add_problem(space, solution=None)
    space.write("reference/p/accepted/a.c", with_line_5("volatile int x = n * 99999999;"))
    assert "a.c:5: the sanitizers find" in build(space).said("error")


def test_a_stack_that_only_sanitized_frames_overflow_is_no_finding(space):
    add_problem(space, solution=None, inputs=[6])
    source = """\
        #include <pthread.h>
        #include <stdio.h>
        int n;
        __attribute__((noinline)) int depth(int left) {
            volatile char a[2], b[2], c[2];
            a[left & 1] = b[left & 1] = c[left & 1] = 1;
            return left ? depth(left - 1) + a[left & 1] : 0;
        }
        void *solve(void *_) { printf("%d\\n", depth(n < 5 ? 1 : 100000) * 0 + 2 * n); return 0; }
        int main() {
            pthread_attr_t size; pthread_t thread; scanf("%d", &n);
            pthread_attr_init(&size); pthread_attr_setstacksize(&size, 8 << 20);
            pthread_create(&thread, &size, solve, 0); pthread_join(thread, 0);
        }"""
    space.write("reference/p/accepted/a.c", source)
    built = build(space)
    assert built.said("error") == ""
    assert built.basis[1].startswith("not checked: accepted/a.c on the 1 largest")


@pytest.mark.parametrize("keys", ["", "imported: true"])
def test_a_reference_that_contradicts_a_stored_answer_judges_nobody(space, keys):
    add_problem(space, keys, solution="n = int(input())\nprint(0 if n == 77 else 2 * n)\n")
    space.write("problems/p/tests/n077.ans", "154\n")
    space.write("mine.py", DOUBLE)
    for command in (["hack", "p", "-", "mine.py"], ["stress", "p", "mine.py", "--trials", 9]):
        assert "disagree on tests/n077.in" in space.run(*command, stdin=b"77\n", code=3).text


def test_disputed_answers_are_neither_frozen_nor_judged_by(space):
    add_problem(space, "reference: right.py", solution="n = int(input())\nprint(0 if n == 77 else 2 * n)\n")
    space.write("reference/p/accepted/other.py", DOUBLE)
    space.write("mine.py", DOUBLE)
    for command in (["freeze"], ["judge", "p", "mine.py"]):
        assert "disagree on test 04-n077" in space.run(*command, code=3).text
    assert "04-n077" in space.run("judge", "p", "accepted/other.py", code=1).text
    space.run("hack", "p", "-", "accepted/other.py", stdin=b"77\n", code=3)
