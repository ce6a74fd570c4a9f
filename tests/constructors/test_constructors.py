"""Constructors as a setter meets them: in a suite, in `gen`, in a freeze, and when they go wrong."""

import json
import zipfile
from contextlib import contextmanager
from itertools import islice

import pytest
from constructors.recipes import HEAD, opened, source_of

from judgepack.diagnostics import Rejected, SpecError
from judgepack.generation.style import Style
from judgepack.progress import silent
from judgepack.shapes import Rng
from judgepack.validation.check_alone import without_constructor
from judgepack.workflows.freezing.record import source_hashes
from judgepack.workflows.gen import one_input
from judgepack.workflows.inputs.constructor import RunningConstructor
from judgepack.workflows.inputs.draws import Drawer
from judgepack.workflows.inputs.suite import make_suite
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workflows.publishing.attachments import leaks

LIST = "input: |\n  n\n  a[n]\nconstraints: |\n  1 <= n <= 200\n  0 <= a <= 1000\n"
EVEN = "def construct(v, rng):\n    v.a = [x - x % 2 for x in v.a]\n"
PRODUCT = """\
input: k
constraints: 4 <= k <= 10^18
constructor:
  program: c.py
  input: a b
  constraints: 2 <= a, b <= 10^9
"""
MULTIPLY = "def construct(v, rng):\n    print(v.a * v.b)\n"


def install(space, keys, code, file="c.py"):
    space.write("problems/p/problem.yaml", HEAD + keys)
    space.write(f"problems/p/{file}", code)


def gen(space, seed=1, where=(), shapes=(), subtask=None):
    with opened(space) as (engine, problem):
        return one_input(engine, problem, seed, where, shapes, subtask)


def numbers(data):
    return list(map(int, data.split()))


def suite_of(space):
    with opened(space) as (engine, problem):
        suite = make_suite(engine, problem, silent)
        assert suite.diagnostics == []
        return [(test, numbers(test.input.path.read_bytes())) for test in suite.tests]


def test_shapes_subtasks_and_where_go_through_the_constructor(space):
    keys = "constructor: c.py\nsubtasks: [{name: few, points: 1, constraints: n <= 7}, {name: all, points: 1}]\n"
    install(space, LIST + keys + "tests: [auto, {where: n == 33, shape: sorted, name: asked}]\n", EVEN)
    tests = suite_of(space)
    assert all(value % 2 == 0 for _, (_, *values) in tests for value in values)
    assert {7, 200} <= {n for _, (n, *_) in tests}
    ((n, *values),) = (values for test, values in tests if test.source_name == "asked")
    assert n == 33 and values == sorted(values) and len(set(values)) > 20


def test_a_subtask_that_the_draw_has_no_name_for_gets_the_largest_draws_that_fit(space):
    install(
        space, PRODUCT + "subtasks: [{name: low, points: 1, constraints: k <= 10^4}, {name: all, points: 1}]", MULTIPLY
    )
    low = [k for test, (k,) in suite_of(space) if "low" in test.subtasks]
    assert max(low) == 10**4 and len(low) >= 3


def test_a_name_that_the_draw_shares_narrows_it(space):
    keys = PRODUCT.replace("input: a b", "input: a b k").replace(
        "2 <= a, b <= 10^9", '["2 <= a, b <= 10^9", k == a * b]'
    )
    install(space, keys, MULTIPLY)
    assert gen(space, where=["k == 35"]) == (b"35\n", [])


def test_a_size_that_the_draw_has_no_name_for_is_fitted_too(space):
    keys = "constructor: {program: c.py, input: \"m\\nb[m]\", constraints: ['1 <= m <= 100', '0 <= b <= 9']}\n"
    install(space, LIST + keys, "def construct(v, rng):\n    print(2 * v.m)\n    print(*v.b, *v.b)\n")
    data, remarks = gen(space, where=["n <= 90"], shapes=["largest"])
    assert (numbers(data)[0], remarks) == (90, [])


def test_where_may_name_the_draw_or_the_input(space):
    install(space, PRODUCT + "tests: [{where: [a == 7, b <= 11, k % 2 == 0], shape: max}]", MULTIPLY)
    ((_, (k,)),) = suite_of(space)
    assert k in (14, 28, 42, 56, 70)
    assert gen(space, where=["a == 3", "b == 5"])[0] == b"15\n"
    with pytest.raises(SpecError, match="`c` is not declared"):
        gen(space, where=["c == 1"])


def test_a_program_in_any_language_reads_the_draw_and_may_decline_it(space):
    code = """\
    #include <iostream>
    int main() {
      long long a, b;
      std::cin >> a >> b;
      if (a % 2) return 43;
      std::cout << a * b << " \\r\\n";
    }
    """
    install(space, PRODUCT.replace("c.py", "c.cpp"), code, "c.cpp")
    assert gen(space, where=["3 <= a <= 4", "b == 5"], shapes=["min"])[0] == b"20\n"


def test_each_case_is_constructed_and_may_be_left_as_arrays_or_lists_of_characters(space):
    keys = "input: |\n  t\n  repeat t:\n    n\n    a[n]\n    s[n]:char\n"
    keys += "constraints: |\n  2 <= t, n <= 3\n  0 <= a <= 9\n  s in 'xy'\nconstructor: c.py\n"
    code = "def construct_case(v, rng):\n    v.n = 2\n    v.a = rng.integers(5, 5, 2)\n    v.s = ['x', 'y']\n"
    install(space, keys, code)
    assert gen(space, where=["t == 2"])[0] == b"2\n" + b"2\n5 5\nxy\n" * 2


def test_a_case_may_not_change_a_name_that_all_cases_share(space):
    keys = "input: |\n  t k\n  repeat t:\n    n\n    a[n]\n"
    keys += "constraints: |\n  2 <= t, n <= 3\n  1 <= a, k <= 999\nconstructor: c.py\n"
    install(space, keys, "def construct_case(v, rng):\n    v.k = min(v.k, 500)\n")
    assert numbers(gen(space, where=["k == 400"])[0])[1] == 400
    with pytest.raises(Rejected, match=r"all cases share `v\.k`, so set it in `construct`"):
        gen(space, where=["k == 600"])


@pytest.mark.parametrize("for_search", [False, True])
def test_a_loaded_program_keeps_nothing_from_one_input_to_the_next(space, for_search):
    code = """\
    import os, random
    calls = []
    def check(v):
        calls.append(1)
        assert len(calls) == 1
    def construct(v, rng):
        calls.append(1)
        v.a = [len(calls), len(os.listdir()), random.randrange(1000)]
        v.n = 3
        open("left", "w").close()
    """
    install(space, LIST + "validators: [c.py]\nconstructor: c.py\n", code)
    with opened(space) as (engine, problem):
        drawer = Drawer(engine, problem, InputValidator(engine, problem, for_search))
        first = drawer.compose(problem.spec, 1, Style()).data
        started = engine.started
        others = {drawer.compose(problem.spec, seed, Style()).data for seed in range(2, 8)}
        assert drawer.compose(problem.spec, 1, Style()).data == first
        assert engine.started == started
    assert len(others) > 1 and {tuple(numbers(data)[:3]) for data in others} == {(3, 1, 0)}


COUNTING = """\
import os, sys
calls = []
def construct(v, rng):
    calls.append(1)
    sys.served = getattr(sys, "served", 0) + 1
    if v.a == 3:
        os._exit(7)
    assert v.a != 4
    if v.a == 5 and sys.served > 1:
        raise RuntimeError
    print(100 * sys.served + len(calls))
"""


@contextmanager
def constructing(space, code, for_search):
    install(space, PRODUCT, code)
    with opened(space) as (engine, problem):
        running = RunningConstructor(engine, problem, problem.constructor, InputValidator(engine, problem, for_search))
        yield lambda a: running.construct(b"%d 2\n" % a, 0)


def test_only_a_search_shares_a_process_between_inputs(space):
    with constructing(space, COUNTING, False) as construct:
        assert [construct(2), construct(2)] == [b"101\n", b"101\n"]
    with constructing(space, COUNTING, True) as construct:
        assert [construct(2), construct(2)] == [b"101\n", b"201\n"]


def test_a_shared_process_that_fails_is_replaced(space):
    with constructing(space, COUNTING, True) as construct:
        assert (construct(2), construct(4).place.line, construct(5)) == (b"101\n", 8, b"101\n")
        with pytest.raises(Rejected, match="exited with code 7"):
            construct(3)
        assert construct(2) == b"101\n"


def test_a_file_that_is_slow_to_load_is_not_loaded_for_each_input(space):
    slow = "import time\nend = time.process_time() + 0.02\nwhile time.process_time() < end: pass\n"
    with constructing(space, slow + COUNTING, True) as construct:
        assert [construct(2) for _ in range(4)] == [b"101\n", b"201\n", b"101\n", b"101\n"]


def test_a_file_with_modules_of_its_own_gets_a_process_for_each_input(space):
    space.write("problems/p/helper.py", "")
    with constructing(space, "import helper\n" + COUNTING, True) as construct:
        assert [construct(2), construct(2)] == [b"101\n", b"101\n"]


@pytest.mark.parametrize(("keys", "error"), [("", "PermissionError"), ("imported: true\n", "FileNotFoundError")])
def test_a_loaded_constructor_is_confined(space, keys, error):
    secret = space.write("reference/p/notes.txt", "1")
    install(space, LIST + keys + "constructor: c.py\n", f"def construct(v, rng):\n    open({str(secret)!r})\n")
    with opened(space) as (engine, _):
        if not engine.confined:
            pytest.skip("this system cannot confine programs")
    with pytest.raises(Rejected, match=error):
        gen(space)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("v.a[0] = 1001", r"illegal input: on line 2, .*breaks `0 <= a <= 1000`(.*\n)+the draw: "),
        ("v.a[0] = 13", r"illegal input: problems/p/c.py:2: `assert 13 not in v.a` fails"),
        ("v.a.pop()", "illegal input"),
        ("v.a[v.n]", r"c.py:4: the constructor crashed\nIndexError"),
        ("rng.shuffle(v.a)", r"c.py:4: .*\n.*`rng` has no `shuffle`; did you mean `shuffled`"),
        ("v.A = []", "`v.A` is not declared"),
        ("v.a = 5", "`v.a` does not fit its declaration"),
        ("return [1]", "returned a value"),
        ("import os; os._exit(3)", "exited with code 3"),
        (
            "import secrets; v.n, v.a = 9, [20 + secrets.randbelow(900) for _ in range(9)]",
            "another input when run again",
        ),
    ],
)
def test_a_faulty_constructor_is_named_with_its_cause(space, body, words):
    code = f"def check(v):\n    assert 13 not in v.a\ndef construct(v, rng):\n    {body}\n"
    install(space, LIST + "validators: [c.py]\nconstructor: c.py\n", code)
    with pytest.raises(Rejected, match=words):
        gen(space)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("constructor: c.py", "this needs `input`"),
        (LIST + "constructor: d.py", "there is no `d.py`"),
        (LIST + "constructor: c.py 5", "takes no arguments"),
        (LIST + "constructor: {input: n}", "`program` is missing"),
        (LIST + "tests: [{arguments: n <= 5}]", "goes with `generator`"),
        (LIST + "tests: [{generator: 'c.py {seed}', arguments: n <= 5}]", "names no argument"),
        (LIST + "tests: [{generator: 'c.py {n}', arguments: k <= 5}]", "`k` is not declared"),
    ],
)
def test_a_wrong_key_is_refused(space, keys, words):
    install(space, keys, EVEN)
    with pytest.raises(SpecError, match=words), opened(space):
        pass


def test_a_search_edits_the_draw_and_never_the_input(space):
    install(space, PRODUCT, "def construct(v, rng):\n    print(v.a * v.a)\n")
    with opened(space) as (engine, problem):
        source, rng = source_of(engine, problem), Rng(1)
        edited = [draw for draw in islice(source.draw(rng, 1).neighbours(rng), 30) if draw.source]
        assert len({draw.data for draw in edited}) > 5
        assert all(numbers(draw.data) == [numbers(draw.text)[0] ** 2] for draw in edited)
        assert list(source.of_input(b"49\n", "stored").neighbours(rng)) == []
        assert not InputValidator(engine, problem).accepts(source.of_text(b"1 1\n", "illegal").data)


def test_a_build_and_a_freeze_notice_the_constructor_and_archives_leave_it_out(space):
    code = "from judgepack.shapes import array\ndef check(v):\n    assert v.a[0] % 2 == 0\n"
    code += "def construct(v, rng):\n    v.a = array(rng, v.n, 2, 2)\n"
    space.add_sum("validators: [even.py]\nconstructor: even.py\ntests: [{where: n == 2}]\n")
    space.write("problems/sum/samples/1.in", "1\n6\n")
    space.write("validators/even.py", code)
    space.run("freeze", "sum")
    space.run("build")
    assert b"2\n2 2\n" in space.files("out/sum/tests/*.in").values()
    with zipfile.ZipFile(next(space.root.glob("out/sum/icpc/*.zip"))) as archive:
        (shipped,) = (archive.read(name) for name in archive.namelist() if name.endswith("own_code.py"))
    assert shipped.split() == b"def check(v): assert v.a[0] % 2 == 0".split()
    assert "`constructor`" in json.loads((space.root / "problems/sum/frozen.json").read_text())["sources"]
    space.write("validators/even.py", code.replace("2, 2", "4, 4"))
    assert "validators/even.py changed" in space.run("build", code=1).text


def test_a_constructor_is_never_handed_out(space):
    install(space, PRODUCT, MULTIPLY)
    space.write("problems/p/attachments/tool.py", MULTIPLY)
    with opened(space) as (engine, problem):
        (said,) = leaks(engine.store, problem, [])
    assert said.level == "error" and "the constructor problems/p/c.py" in said.message


def test_the_hashes_of_a_problem_tell_its_draws_apart(space):
    def hashes(keys):
        install(space, keys, MULTIPLY)
        with opened(space) as (_, problem):
            return source_hashes(problem)

    generator = "tests: [{generator: 'c.py {n}', arguments: 1 <= n <= 5}]"
    assert hashes(PRODUCT) != hashes(PRODUCT.replace("2 <= a", "3 <= a"))
    assert hashes(generator) != hashes(generator.replace("5", "6"))
    assert len(hashes(LIST)) == 3


def test_a_check_that_calls_its_constructor_keeps_it():
    code = b"def construct(v, rng):\n    pass\ndef check(v):\n    construct(v, None)\n"
    assert without_constructor(code, "c.py") == code


def test_a_shipped_check_loses_all_that_only_its_constructor_uses():
    shared = "import sys\nCOUNT = sys.getsizeof(1)\ndef low(x):\n    return x\ndef check(v):\n    assert low(v.n)\n"
    own = """\
from judgepack.shapes import Rng, array
TABLE = array(Rng(0), 5, 1, 9)
class Bag:
    items = TABLE
def term(depth):
    return factor(depth - 1) if depth else Bag
def factor(depth):
    return term(depth)
def construct(v, rng):
    v.n = low(term(COUNT))
"""
    assert without_constructor((own + shared).encode(), "c.py").decode() == "\n" * own.count("\n") + shared


@pytest.mark.parametrize("top", ["from sys import stdout\nwrite = stdout.write", "write = open(1, 'w', 1).write"])
def test_what_is_printed_through_an_alias_is_the_input(space, top):
    keys = "input: k\nconstraints: 1 <= k <= 99\nconstructor: {program: c.py, constraints: k == 7}\n"
    install(space, keys, f"print('loading')\n{top}\ndef construct(v, rng):\n    write(f'{{v.k ** 2}}\\n')\n")
    assert gen(space)[0] == b"49\n"


def test_editing_a_module_of_the_constructor_changes_the_tests(space):
    code = "from lib import K\ndef construct(v, rng):\n    v.a = [K]\n"
    install(space, LIST + "constructor: c.py\ntests: [{where: n == 1}]\n", code)
    for value in (3, 4):
        space.write("problems/p/lib.py", f"K = {value}\n")
        assert [values for _, values in suite_of(space)] == [[1, value]]
