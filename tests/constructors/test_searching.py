"""`stress` and `harden` keep a guarantee that only the constructor knows."""

from math import isqrt

from constructors.recipes import HEAD

SQUARES = """\
input: |
  t
  repeat t:
    k
constraints: [1 <= t <= 20, 1 <= k <= 10^18]
constructor:
  program: squares.py
  input: |
    t
    repeat t:
      root
  constraints: [1 <= t <= 20, 1 <= root <= 10^9]
tests: [{where: root <= 9}]
"""
ROOTS = "from math import isqrt\nfor _ in range(int(input())):\n    k = int(input())\n    print({})\n"


def install(space):
    space.write("problems/p/problem.yaml", HEAD + SQUARES)
    space.write("problems/p/samples/1.in", "1\n49\n")
    space.write(
        "generators/squares.py", 'def construct(v, rng):\n    print(v.t, *(r * r for r in v.root), sep="\\n")\n'
    )
    space.write("reference/p/accepted/root.py", ROOTS.format("isqrt(k) if k > 1 else 1"))


def test_stress_shrinks_a_failure_to_the_least_constructed_input(space):
    install(space)
    wrong = space.write("reference/p/wrong_answer/capped.py", ROOTS.format("isqrt(k) if k < 2000 else 0"))
    space.run("stress", "p", wrong, "--trials", 100, "-j", 1, code=1)
    assert list(space.files("problems/p/found/*.in").values()) == [b"1\n2025\n"]


def test_stress_goes_on_when_the_constructor_crashes_on_some_draws(space):
    install(space)
    space.write("problems/p/problem.yaml", HEAD + SQUARES.replace("root <= 9", "root == 9"))
    crashing = "def construct(v, rng):\n    print(v.t, *(r * r + 0 // (r - 2) for r in v.root), sep='\\n')\n"
    space.write("generators/squares.py", crashing)
    text = space.run("stress", "p", space.write("mine.py", ROOTS.format("isqrt(k)")), "--trials", 60, "-j", 1).text
    assert "the constructor crashed" in text
    assert "No failure in" in text


def test_harden_keeps_only_constructed_inputs_and_does_not_mix_their_cases(space):
    install(space)
    rising = "def construct(v, rng):\n    print(v.t, *(r * r for r in sorted(v.root)), sep='\\n')\n"
    space.write("generators/squares.py", rising)
    space.run("harden", "p", "--trials", 80, "-j", 1)
    found = [list(map(int, data.split()[1:])) for data in space.files("problems/p/found/*.in").values()]
    assert max(map(max, found)) > 10**6
    assert all(cases == sorted(isqrt(k) ** 2 for k in cases) for cases in found)


def test_harden_does_not_shuffle_what_the_constructor_has_put_in_order(space):
    keys = 'input: "n\\na[n]"\nconstraints: [2 <= n <= 9, 1 <= a <= 99]\nconstructor: c.py\ntests: [{where: n == 3}]\n'
    space.write("problems/p/problem.yaml", HEAD + keys)
    space.write("problems/p/samples/1.in", "2\n1 2\n")
    space.write("problems/p/c.py", "def construct(v, rng):\n    v.a.sort()\n")
    solution = "input()\na = list(map(int, input().split()))\nassert a == sorted(a)\nprint(a[0])\n"
    space.write("reference/p/accepted/first.py", solution)
    space.run("harden", "p", "--trials", 150, "-j", 1)
    found = [list(map(int, data.split()[1:])) for data in space.files("problems/p/found/*.in").values()]
    assert found and all(values == sorted(values) for values in found)
