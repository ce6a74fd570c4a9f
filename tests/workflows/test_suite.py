"""Where tests come from, and what a build does with faulty ones."""

import gzip
import re
from textwrap import dedent

import pytest
from support import FEW_TESTS, Space

from judgepack.engine.engine import Engine
from judgepack.workflows.inputs.candidates import candidates
from judgepack.workflows.inputs.kept_draws import KeptDraws
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workspace.load import find_workspace, load_problem

SEEDED = """\
import random, sys
random.seed(int(sys.argv[1]))
print(3)
print(*random.sample(range(1000), 3))
"""


def inputs(space):
    return {name.split("-", 1)[1]: data for name, data in space.files("out/sum/tests/*.in").items()}


def test_the_planned_suite_is_distinct_and_reaches_every_bound(space):
    space.add_sum()
    summary = space.json("build")["problems"][0]
    planned = [test["sha256"] for test in summary["tests"] if not test["sample"]]
    assert 10 <= len(planned) == len(set(planned)) <= 64
    assert summary["unreached_bounds"] == []
    for name, data in space.files("out/sum/tests/*.in").items():
        assert int((space.root / name).with_suffix(".ans").read_text()) == sum(map(int, data.split()[1:]))


@pytest.mark.parametrize(("own", "found", "planned"), [(0, 35, 64), (10, 0, 59), (0, 46, 53), (60, 0, 48)])
def test_fillers_leave_room_for_finds_and_take_no_suite_past_100_tests(space, own, found, planned):
    space.add_sum()
    for folder, count in ("tests", own), ("found", found):
        for index in range(count):
            space.write(f"problems/sum/{folder}/{index}.in", f"1\n{index}\n")
    workspace = find_workspace(space.root)
    problem = load_problem(workspace, "sum")
    with Engine(workspace) as engine:
        wanted = candidates(engine, problem, KeptDraws(engine, problem, InputValidator(engine, problem)), None)
    assert (len(problem.samples), sum(each.kind == "planned" for each in wanted)) == (1, planned)


def test_some_planned_tests_are_samples_with_a_few_changes_however_those_were_saved(space):
    def changed(sample):
        space.write("problems/sum/samples/1.in", sample)
        workspace = find_workspace(space.root)
        problem = load_problem(workspace, "sum")
        with Engine(workspace) as engine:
            wanted = candidates(engine, problem, KeptDraws(engine, problem, InputValidator(engine, problem)), None)
            return [each.make().input.path.read_bytes() for each in wanted if each.name.startswith("changed-")]

    space.add_sum()
    sample = b"8\n701 702 703 704 705 706 707 708\n"
    tests = changed(sample)
    assert len({sample, *tests}) == 5
    assert sum(len({*sample.split()} & {*data.split()}) > 4 for data in tests) >= 3
    assert changed(b"\xef\xbb\xbf" + sample.replace(b"\n", b"\r\n")) == tests
    assert changed(b"1\n5000\n") == []


def test_unreached_bounds_are_listed(space):
    space.add_sum("tests: [{where: n == 1 and a == 1000}]")
    assert "bounds that no test reaches: n <= 100; -1000 <= a" in space.run("build").text


def test_bytes_depend_on_nothing_but_the_spec(tmp_path):
    settings = [("a", "1", {"LC_ALL": "C"}), ("目录 b", "3", {"LC_ALL": "C.UTF-8", "TZ": "Asia/Tokyo"})]
    products = []
    for folder, jobs, env in settings:
        space = Space(tmp_path / folder)
        space.add_sum("tests: [auto, {generator: 'g.py {seed}'}]")
        space.write("generators/g.py", SEEDED)
        space.run("build", "-j", jobs, env={**env, "PYTHONHASHSEED": jobs}, cwd=space.root / "problems")
        products.append(space.products())
    assert products[0] == products[1]
    assert "out/sum/icpc/sum.zip" in products[0]


def test_adding_a_test_leaves_the_others_alone(space):
    space.write("generators/g.py", SEEDED)
    space.add_sum("tests: [{where: n == 5, count: 2}, {generator: 'g.py {seed}'}]")
    space.run("build")
    before = inputs(space)
    space.add_sum("tests: [{where: n == 6}, {generator: 'g.py {seed}', count: 2}, {where: n==5, count: 3}]")
    space.run("build")
    assert before.items() < inputs(space).items()
    assert len(inputs(space)) == len(before) + 3


@pytest.mark.parametrize(
    ("code", "exit_code", "said"),
    [
        (SEEDED.replace("int(sys.argv[1])", ""), 1, "printed something else when run again"),
        ("import time\n" + SEEDED.replace("sys.argv[1]", "time.time()"), 1, "printed something else when run again"),
        (SEEDED.replace("int(sys.argv[1])", "7"), 0, "ignores its seed"),
        ("import sys; sys.exit('\\x1b[31mno luck')", 1, "\\x1b[31mno luck"),
    ],
    ids=["system", "clock", "fixed", "crash"],
)
def test_faulty_generators_are_reported(space, code, exit_code, said):
    space.add_sum("tests: [{generator: 'g.py {seed}', count: 2}]")
    space.write("generators/g.py", code)
    assert said in space.run("build", code=exit_code).text


def test_a_generator_in_cpp_gets_its_arguments_as_text(space):
    space.add_sum("""tests: [{generator: "g.cpp '$(echo 1); x'", name: length}]""")
    space.write(
        "generators/g.cpp",
        '#include <cstdio>\n#include <cstring>\nint main(int, char** a) { printf("1\\n%d\\n", (int)strlen(a[1])); }',
    )
    space.run("build")
    assert inputs(space)["length.in"] == b"1\n12\n"


def test_duplicates_are_reported(space):
    space.add_sum("tests: [{where: n == 1 and a == 5, count: 2, name: five}]")
    space.write("problems/sum/tests/again.in", "3\n1 2 3\n")
    said = space.run("build").text
    assert "`again` is the same input as `sample-1`" in said
    assert "`five-2` is the same input as `five`, and is left out" in said
    assert list(inputs(space)) == ["sample-1.in", "again.in", "five.in"]


def test_an_illegal_generated_test_is_kept_for_a_look(space):
    space.add_sum("tests: [{generator: g.py, name: big}]")
    space.write("generators/g.py", "print('2\\n1 1001')")
    said = space.run("build", code=1).text
    assert "out/sum/illegal/big.in:2:3" in said
    assert "-1000 <= a <= 1000" in said
    assert list(space.products()) == ["out/sum/illegal/big.in", "out/sum/judgepack-files.txt"]


def test_samples_are_validated_before_anything_is_generated(space):
    space.add_sum("tests: [{generator: g.py}]")
    space.write("generators/g.py", "raise SystemExit('generated')")
    space.write("problems/sum/samples/1.in", "0\n\n")
    said = space.run("build", code=1).text
    assert "problems/sum/samples/1.in:1:1" in said
    assert "generated" not in said


@pytest.mark.parametrize("declared", [True, False])
def test_line_ends_are_mended_in_the_shipped_copy_only(space, declared):
    space.add_sum("tests: []")
    if not declared:
        space.write("problems/sum/problem.yaml", "title: Sum\ntime_limit: 1s\nmemory_limit: 64MB\n")
    source = space.write("problems/sum/tests/own.in", b"\xef\xbb\xbf2\r\n4 5")
    assert "own.in: mended in the shipped copy" in space.run("build").text
    assert inputs(space)["own.in"] == b"2\n4 5\n"
    assert source.read_bytes() == b"\xef\xbb\xbf2\r\n4 5"


def test_finds_are_reused_and_illegal_ones_reported(space):
    space.add_sum(FEW_TESTS)
    space.write("problems/sum/found/packed.in.gz", gzip.compress(b"1\n7\n"))
    stale = space.write("problems/sum/found/stale.in", "1\n7777\n")
    assert "no longer legal" in space.run("build").text
    assert inputs(space)["packed.in"] == b"1\n7\n"
    assert "stale.in" not in inputs(space)
    assert stale.exists()


def test_a_test_joins_every_subtask_that_it_satisfies(space):
    space.add_sum(
        """\
        subtasks:
          - {name: one, points: 20, constraints: n == 1}
          - {name: positive, points: 80, constraints: a > 0}
        tests: [{input: "1\\n5", name: both}, {input: "1\\n-5", name: first}, {input: "2\\n5 5", name: second}]
        """
    )
    tests = space.json("build")["problems"][0]["tests"]
    assert [test["subtasks"] for test in tests[1:]] == [["one", "positive"], ["one"], ["positive"]]
    space.write("problems/sum/tests/neither.in", "2\n-5 5\n")
    assert "`neither` belongs to no subtask" in space.run("build", code=1).text


def test_a_listed_test_must_satisfy_its_subtask(space):
    space.add_sum("tests: []\nsubtasks: [{name: one, points: 100, constraints: n == 1, tests: [one-*]}]")
    space.write("problems/sum/tests/one-a.in", "2\n5 5\n")
    assert "is listed in the subtask `one`, but does not satisfy it" in space.run("build", code=1).text


def test_a_weak_suite_points_to_harden(space):
    space.add_sum("tests: [{where: n == 100, count: 2}]")
    assert "harden" not in space.run("build").text
    space.write("reference/sum/accepted/sum.py", 'print("YES" if input() == "3" else "NO")\n')
    assert "`judgepack harden sum`" in space.run("build").text


def test_gen_follows_its_seed_and_constraints(space):
    space.add_sum()
    first, again, other = (space.run("gen", "sum", "--seed", seed, "--where", "n == 7").stdout for seed in (1, 1, 2))
    assert first == again != other
    assert first.startswith(b"7\n")
    space.run("validate", "sum", "-", stdin=first)
    assert "n <= 100" in space.run("gen", "sum", "--where", "n > 100", code=2).text


def test_gen_heeds_every_shape(space):
    space.add_sum()
    together = space.run("gen", "sum", "--seed", 1, "--shape", "small,max").stdout
    assert space.run("gen", "sum", "--seed", 1, "--shape", "small", "--shape", "max").stdout == together
    assert int(together.split()[0]) <= 10


def test_gen_says_which_number_beside_a_list_largest_leaves_random(space):
    limits = "title: P\ntime_limit: 1s\nmemory_limit: 64MB\n"
    space.write("problems/p/problem.yaml", limits + 'input: "n k\\na[n]"\nconstraints: 1 <= n, k, a <= 999\n')
    assert "`largest` leaves k random" in space.run("gen", "p", "--shape", "largest").stderr.decode()


def test_gen_says_which_names_largest_leaves_random(space):
    space.write(
        "problems/p/problem.yaml",
        "title: P\ntime_limit: 1s\nmemory_limit: 64MB\ninput: n\nconstraints: 1 <= n <= 999\n",
    )
    assert '--shape "n: max"' in space.run("gen", "p", "--shape", "largest").stderr.decode()
    raised = space.run("gen", "p", "--shape", "largest", "--shape", "n: max", "--seed", 1)
    assert (raised.stdout, raised.stderr) == (b"999\n", b"")


def test_editing_a_solution_loads_no_generation(space):
    space.add_sum("tests: [auto, {where: n == 7, shape: sorted}]")
    listing_imports = {"PYTHONVERBOSE": "1"}
    assert "import 'numpy" in space.run("build", env=listing_imports).text
    before = space.files("out/sum/tests/*")
    space.write("reference/sum/wrong_answer/one.py", "print(1)\n")
    assert "import 'numpy" not in space.run("build", env=listing_imports).text
    assert space.files("out/sum/tests/*") == before


def test_a_test_that_cannot_be_drawn_fails_alike_from_the_cache(space):
    space.add_sum("validators: [few.py]\ntests: [{where: n == 9}]")
    space.write("validators/few.py", 'SENTENCE = "Few."\ndef check(v):\n    return v.n < 5\n')
    first = space.json("build", code=2)["problems"][0]["diagnostics"]
    assert "the check does not hold" in first[0]["message"]
    assert space.json("build", code=2)["problems"][0]["diagnostics"] == first
    space.write("validators/few.py", 'SENTENCE = "Few."\ndef check(v):\n    return v.n < 10\n')
    space.run("build")


def declare(space, keys, solution="print(len(open(0).read()))\n"):
    space.write("problems/p/problem.yaml", "title: P\ntime_limit: 1s\nmemory_limit: 64MB\n" + dedent(keys))
    space.write("problems/p/statement.en.md", "Count the bytes.\n")
    space.write("reference/p/accepted/a.py", solution)


@pytest.mark.parametrize(
    ("recipe", "different"),
    [
        ("where: 's matches \"a+\"'", 4),
        ("where: 's matches \"a{1,4}\"'", 4),
        ("where: 's matches \"a{1,2}\"'", 2),
        ("generator: 'g.py {seed}'", 4),
    ],
)
def test_a_count_gives_that_many_different_tests_where_they_exist(space, recipe, different):
    declare(space, f"input: s:word\nconstraints: 's matches \"[a-z]{{1,100}}\"'\ntests: [{{{recipe}, count: 4}}]")
    space.write("generators/g.py", "import sys\nprint('a' * (1 + int(sys.argv[1]) % 4))\n")
    said = space.run("build").text
    tests = space.files("out/p/tests/*.in").values()
    assert (len(tests), len(set(tests)), said.count("is left out")) == (different, different, 4 - different)


def test_a_repeated_test_stays_where_a_subtask_would_lose_it(space):
    tests = "tests: [{where: n == 5, name: a}, {where: n == 5, name: b}, {where: n == 50, name: ab}]"
    subtasks = "subtasks: [{name: A, points: 1, tests: [a, ab]}, {name: B, points: 1, tests: [b, ab]}]"
    declare(space, f"input: n\nconstraints: 1 <= n <= 99\n{tests}\n{subtasks}")
    assert [test["subtasks"] for test in space.json("build")["problems"][0]["tests"]] == [["A"], ["B"], ["A", "B"]]


CONVEX = """\
    def check(v):
        corners = list(zip(v.x, v.y))
        for (a, b), (c, d), (e, f) in zip(corners, corners[1:] + corners[:1], corners[2:] + corners[:2]):
            assert (c - a) * (f - d) > (d - b) * (e - c)
    """


def test_tests_far_below_a_bound_fail_with_one_message_until_a_generator_reaches_it(space):
    layout = "input: |\n  n\n  repeat n:\n    x y\n"
    layout += "constraints: [3 <= n <= 200, '0 <= x, y <= 10^6']\nvalidators: [convex.py]\n"
    declare(space, layout)
    space.write("validators/convex.py", CONVEX)
    (said,) = space.json("build", code=1)["problems"][0]["diagnostics"]
    assert re.match(r"the tests are far too small: n reaches only \d\d? of 200\n", said["message"])
    assert (said["place"]["file"], said["place"]["line"]) == ("validators/convex.py", 4)
    declare(space, layout + "tests: [auto, {generator: parabola.py}]")
    space.write("generators/parabola.py", "print(100)\nfor x in range(100): print(x, x * x)\n")
    assert space.run("build").text.count("warning: validators/convex.py:4") == 1
    declare(space, layout + "tests: [{count: 3}]")
    assert "far too small" in space.run("build", code=1).text


def test_a_stored_test_in_gbk_is_refused(space):
    declare(space, "")
    space.write("problems/p/tests/1.in", "你好\n".encode("gbk"))
    assert "tests/1.in: this input is not UTF-8" in space.run("build", code=1).text


def test_imported_tests_keep_their_bytes(space):
    declare(space, "imported: true", "print(len(open(0, 'rb').read()))\n")
    files = {"1.in": b"a\r\nb\rc", "1.ans": b"6\r\n", "2.in": b"f\xf6r", "2.ans": b"3"}
    for name, content in files.items():
        space.write(f"problems/p/tests/{name}", content)
    space.run("build")
    assert {name.rpartition("-")[2]: data for name, data in space.files("out/p/tests/*").items()} == files


@pytest.mark.parametrize(
    ("answer", "is_weak"),
    [("'Sum', n", False), ("f'Sum\\n{n}'", False), ("f'YES\\n{n} {n}'", True), ("'NO' if n > 1 else 'YES'", True)],
)
def test_a_suite_looks_weak_only_when_its_outcomes_are_alike(space, answer, is_weak):
    recipes = "tests: [{where: n == 1}, {where: n > 10, count: 5}]"
    declare(space, f"input: n\nconstraints: 1 <= n <= 999\n{recipes}", f"n = int(input())\nprint({answer})\n")
    assert ("looks weak" in space.run("build").text) == is_weak


@pytest.mark.parametrize(("solvable", "is_said"), [(101, True), (103, False)])
def test_the_summary_says_when_most_large_tests_share_a_trivial_answer(space, solvable, is_said):
    recipes = ", ".join(f"{{where: n == {n}}}" for n in (1, 2, 3, *range(100, 108)))
    solution = f"n = int(input().split()[0])\nprint(n + 50 if n <= {solvable} else -1)\n"
    declare(space, f"input: n a[n]\nconstraints: 1 <= n, a <= 999\ntests: [{recipes}]", solution)
    assert ("of the 8 largest tests every answer is -1" in space.run("build", verbose=False).text) == is_said


def test_a_check_and_a_constructor_may_end_in_py3(space):
    space.add_sum("validators: [even.py3]\nconstructor: even.py3\n" + FEW_TESTS)
    construct = "def construct(v, rng):\n    v.a = [x // 2 * 2 for x in v.a]\n"
    space.write("problems/sum/even.py3", construct + "def check(v):\n    assert sum(v.a) % 2 == 0\n")
    space.run("build")
    assert "sum(v.a) % 2 == 0" in space.run("validate", "sum", "-", stdin=b"1\n3\n", code=1).text
