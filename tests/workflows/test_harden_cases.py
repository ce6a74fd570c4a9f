"""What `harden` keeps where a file holds many cases."""

from itertools import pairwise

from workflows.test_harden_strategies import NOT_GUIDED, harden_by, not_guided_but
from workflows.test_stress_and_harden import declare, finds

LAYOUT = '"t\\nrepeat t:\\n  n\\n  a[n]"'
RULES = "1 <= t <= 10^4, 1 <= n <= 1000, 1 <= a <= 10^9, total(n) <= 10^5"
ONE_TEST = "tests: [{shape: smallest}]\n"
EACH_CASE = "for _ in range(int(input())):\n    input()\n    a = list(map(int, input().split()))\n"
RISES = EACH_CASE + "    print(sum(x < y for x, y in zip(a, a[1:])))\n"


def test_full_files_reject_a_solution_that_fails_on_one_small_case_in_thousands(space, monkeypatch):
    declare(space, LAYOUT, RULES, "1\n2\n1 2\n", RISES, ONE_TEST)
    one_order = "len(a) > 6 and a[0] > a[2] > a[4] > a[6] > a[1] > a[3] > a[5]"
    space.write("rare.py", RISES.replace("print(", f"print({one_order} or "))
    harden_by(space, monkeypatch, ["small draws"], 300, (*NOT_GUIDED, "mutant"))
    space.run("judge", "p", "rare.py")
    # The files hold that order with about two seeds in three.
    harden_by(space, monkeypatch, [], 24, (*not_guided_but("full files"), "mutant"), seed=1)
    assert space.json("judge", "p", "rare.py", code=1)["solutions"][0]["verdict"] == "WA"


def test_small_finds_of_any_number_of_cases_share_files_unless_they_reject_a_declared_solution(space, monkeypatch):
    declare(space, LAYOUT, RULES, "1\n2\n1 2\n", RISES, ONE_TEST)
    space.write("reference/p/wrong_answer/ties.py", RISES.replace("x < y", "x <= y"))
    harden_by(space, monkeypatch, ["small draws"], 200)
    small = [find for find in finds(space) if len(find) < 2000]
    assert space.files("problems/p/found/wrong-*.in") and len(small) < len(space.files("problems/p/found/*.why"))
    for find in small:
        arrays = (line.split() for line in find.splitlines()[2::2])
        assert any(x == y for array in arrays for x, y in pairwise(array))
