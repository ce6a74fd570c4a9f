"""What a setter is told when random inputs hardly ever meet a rule."""

import textwrap

import pytest
from constructors.recipes import HEAD, RECIPES, opened

from judgepack.progress import silent
from judgepack.workflows.gen import one_input
from judgepack.workflows.inputs.suite import make_suite

LIST = "input: |\n  n\n  a[n]\nconstraints: |\n  2 <= n <= 3000\n  0 <= a <= 10^6\n"


def offered(hint):
    """The keys and the code in a hint."""
    _, _, rest = hint.partition("In problem.yaml:\n")
    keys, _, code = rest.partition("and in construct.py, beside it:\n")
    return textwrap.dedent(keys), textwrap.dedent(code) + "\n"


def test_a_check_that_only_degenerate_inputs_pass_is_named_with_its_line(space):
    RECIPES["present"].install(space, size="300")
    path = space.root / "problems/p/problem.yaml"
    path.write_text(path.read_text().replace("constructor: present.py", "tests: [{shape: largest}]"))
    with opened(space) as (engine, problem):
        (said,) = make_suite(engine, problem, silent).diagnostics
    assert "is not in the bag" in said.message and said.place.text.strip().startswith("assert bag[x] >= 0")
    assert "v.op[i], v.x[i] = " in offered(said.hint)[1]


@pytest.mark.parametrize(
    ("rule", "is_moved", "change"),
    [
        ("(a[i] * a[i + 1]) % 1000003 == 1", False, "v.a[i] = 1"),
        ("a[i] + a[j] != 10^6", True, "v.a[i] = v.a[i] // 3"),
    ],
)
def test_gen_says_that_its_input_is_smaller_and_the_constructor_that_it_offers_works(space, rule, is_moved, change):
    space.write("problems/p/problem.yaml", f"{HEAD}{LIST}  {rule}\n")
    with opened(space) as (engine, problem):
        data, (said,) = one_input(engine, problem, 1, [], ["largest"], None)
    assert int(data.split()[0]) < 3000 and said.message.startswith("this input is smaller than asked")
    assert said.place.text.strip() == rule
    keys, code = offered(said.hint)
    space.write("problems/p/problem.yaml", HEAD + LIST + ("" if is_moved else f"  {rule}\n") + keys)
    space.write("problems/p/construct.py", code.replace("v.a[i] = v.a[i]", change))
    with opened(space) as (engine, problem):
        data, remarks = one_input(engine, problem, 1, [], ["largest"], None)
    assert (int(data.split()[0]), remarks) == (3000, [])


def test_gen_turns_to_a_generator_and_says_so_beside_the_input(space):
    keys = "input: n\nconstraints: [1 <= n <= 10^9, n * n % 1000003 == 777 * 777]\ntests: [{generator: g.py}]\n"
    space.write("problems/p/problem.yaml", HEAD + keys)
    space.write("generators/g.py", "print(1000003 + 777)")
    done = space.run("gen", "p", "--seed", 1, "--where", "n > 10^6")
    assert done.stdout == b"1000780\n" and b"comes from `g.py`" in done.stderr


def test_small_tests_are_made_though_a_check_would_fail_on_a_large_one(space):
    space.write("problems/p/problem.yaml", HEAD + LIST + "validators: [v.py]\ntests: [{shape: small, count: 3}]\n")
    space.write(
        "problems/p/v.py",
        "def check(v):\n    if v.n > 100:\n        raise MemoryError\n    assert sum(v.a) % 15 == 7\n",
    )
    with opened(space) as (engine, problem):
        suite = make_suite(engine, problem, silent)
    assert len(suite.tests) == 3 and not suite.failed
