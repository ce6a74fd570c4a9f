"""What `harden` finds that chance would not: exact edges, needles, slow patterns, and faults of the reference."""

import gzip
import math
import subprocess
import sys
from itertools import groupby, pairwise

import pytest
from workflows.test_stress_and_harden import declare, finds, trials

from judgepack.diagnostics import Undecided
from judgepack.engine.engine import Engine
from judgepack.judging.checker import CheckerFault
from judgepack.judging.judge import Judge
from judgepack.progress import silent
from judgepack.search.budget import Budget
from judgepack.search.explore import guided
from judgepack.search.hashes import hashes_in
from judgepack.search.needles import Needle
from judgepack.search.quick_checker import QuickChecker
from judgepack.search.records import RecordEdits
from judgepack.shapes.rng import Rng
from judgepack.workflows.searching.hardening import harden_problem
from judgepack.workflows.searching.setup import Schedule
from judgepack.workflows.searching.suite_search import Search
from judgepack.workspace.load import find_workspace, load_problem

NOT_GUIDED = (
    *("enumeration", "invariance", "workloads", "extreme answers", "enlarged records", "parameters", "lapse"),
    "full files",
)
TINY_SUITE = "tests: [{shape: small}]\n"
ARRAY = '"n\\na[n]"'
READS = "n = int(input())\na = list(map(int, input().split()))\n"


def not_guided_but(name):
    return [each for each in NOT_GUIDED if each != name]


def harden_by(space, monkeypatch, names, count, without=NOT_GUIDED, most_tests=None, seed=0):
    """With only these of the guided strategies."""
    monkeypatch.setattr(
        "judgepack.workflows.searching.suite_search.guided",
        lambda evaluator: [each for each in guided(evaluator) if each.name in names],
    )
    problem = load_problem(find_workspace(space.root), "p")
    with Engine(problem.workspace, jobs=1) as engine:
        return harden_problem(engine, problem, Budget(0, count, seed), most_tests, silent, without)


def test_both_sides_of_both_ends_of_a_range_are_kept(space, monkeypatch):
    solution = 'print("IN" if -6**15 <= int(input()) < 6**15 else "OUT")\n'
    declare(space, "v", "-10^17 <= v <= 10^17", "12\n", solution, TINY_SUITE)
    harden_by(space, monkeypatch, ["small draws", "bisection"], 1000, most_tests=25)
    assert {b"%d\n" % v for v in (-(6**15) - 1, -(6**15), 6**15 - 1, 6**15)} <= set(finds(space))


def test_answers_are_kept_that_a_double_cannot_hold(space, monkeypatch):
    declare(
        space, "a b", "1 <= a <= 10^8, 1 <= b <= 10^8", "1 1\n", "print(eval(input().replace(' ', '*')))\n", TINY_SUITE
    )
    kept = harden_by(space, monkeypatch, ["large draws"], 150, most_tests=8).kept
    products = [math.prod(map(int, find.split())) for find in finds(space)]
    assert any("an answer that a double cannot hold" in each["reason"] for each in kept)
    assert any(int(float(product)) != product for product in products)


def test_a_sum_that_can_hit_its_target_also_misses_it_by_every_usual_width(space, monkeypatch):
    solution = READS + 'print("YES" if sum(a) == 0 else "NO")\n'
    declare(space, ARRAY, "1 <= n <= 9, -10^12 <= a <= 10^12", "1\n5\n", solution, TINY_SUITE)
    harden_by(space, monkeypatch, ["equalising"], 300)
    sums = {abs(sum(map(int, find.split()[1:]))) for find in finds(space)}
    assert {0, 1, 2**8, 2**16, 2**31, 2**32, 10**9 + 7, 998244353} <= sums


def test_the_largest_and_the_lowest_answer_are_kept_at_full_size(space, monkeypatch):
    solution = "input()\nprint(sum(map(int, input().split())) - sum(map(int, input().split())))\n"
    rules = "1 <= n, 1 <= m, n + m <= 3000, 0 <= a <= 10^9, 0 <= b <= 10^9"
    declare(space, '"n m\\na[n]\\nb[m]"', rules, "1 1\n5\n7\n", solution, TINY_SUITE)
    monkeypatch.setattr(RecordEdits, "step", lambda edits, rng: None)  # Only the climb over styles is on trial.
    harden_by(space, monkeypatch, ["small draws"], 700, (*not_guided_but("extreme answers"), "mutant"))
    packed = space.files("problems/p/found/*.gz").values()
    rows = [data.split(b"\n") for data in (*finds(space), *map(gzip.decompress, packed))]
    answers = {sum(map(int, a.split())) - sum(map(int, b.split())) for _, a, b, _ in rows}
    assert {2999 * 10**9, -2999 * 10**9} <= answers


def test_the_largest_answer_is_kept_where_it_needs_one_element_far_from_the_rest(space, monkeypatch):
    solution = READS + "print(max(abs(x - y) for x, y in zip(a, a[1:])) * sum(x < y for x, y in zip(a, a[1:])))\n"
    declare(space, ARRAY, "2 <= n <= 900, 'permutation(a)'", "2\n1 2\n", solution, TINY_SUITE)
    monkeypatch.setattr(RecordEdits, "step", lambda edits, rng: None)
    harden_by(space, monkeypatch, ["small draws"], 300, (*not_guided_but("extreme answers"), "mutant"))
    lists = [list(map(int, find.split()[1:])) for find in finds(space)]
    assert any(sum(x < y for x, y in pairwise(a)) == 898 and max(x - y for x, y in pairwise(a)) >= 898 for a in lists)


def test_a_needle_stays_within_its_subtask(space):
    subtasks = "subtasks: [{name: low, points: 40, constraints: a <= 100}, {name: all, points: 60}]\n"
    declare(space, ARRAY, "1 <= n <= 9, 1 <= a <= 10^9", "1\n5\n", READS + "print(sum(a))\n", subtasks)
    problem = load_problem(find_workspace(space.root), "p")
    with Engine(problem.workspace, jobs=1) as engine:
        source = Search(engine, problem, Schedule(engine, Budget(0, 1000), silent)).evaluator.declaration
        haystack, needle = source.of_input(b"3\n1 1 1\n", "made up"), Needle("a", "last", "highest")
        draws = [needle.put_in(haystack, source, subtask, lambda: False, Rng(0)) for subtask in ("low", "all")]
    assert [draw.data for draw in draws] == [b"3\n1 1 100\n", b"3\n1 1 1000000000\n"]


def test_the_largest_answer_is_kept_where_it_needs_one_number_half_of_another(space, monkeypatch):
    solution = "import math\na, b = map(int, input().split())\nprint(math.gcd(a, b))\n"
    declare(space, "a b", "1 <= a <= 10^9, 1 <= b <= 10^9, a != b", "6 4\n", solution, TINY_SUITE)
    harden_by(space, monkeypatch, ["large draws"], 600, (*not_guided_but("extreme answers"), "mutant"))
    assert max(math.gcd(*map(int, find.split())) for find in finds(space)) > 0.45 * 10**9


def test_a_record_is_edited_even_where_a_repair_drops_rows(space):
    solution = "rows = [input().split() for _ in range(int(input()))]\nprint(sum(int(x) ** 2 for x, _ in rows))\n"
    rules = "3 <= n <= 12, -1000 <= x <= 1000, -1000 <= y <= 1000, 'convex_polygon(x, y)'"
    declare(space, '"n\\nrepeat n:\\n  x y"', rules, "3\n0 0\n1 0\n0 1\n", solution, TINY_SUITE)
    problem = load_problem(find_workspace(space.root), "p")
    with Engine(problem.workspace, jobs=1) as engine:
        evaluator = Search(engine, problem, Schedule(engine, Budget(0, 1000), silent)).evaluator
        edits, rng = RecordEdits(evaluator, evaluator.declaration), Rng(0)
        hexagon = evaluator.of_input(b"6\n2 0\n1 2\n-1 2\n-2 0\n-1 -2\n1 -2\n", "made up")
        draws = [edits._in_ratio(hexagon, rng) for _ in range(200)]
        assert any(draw and not draw.data.startswith(b"6") and evaluator.is_legal(draw.data, None) for draw in draws)


def test_the_largest_answer_is_kept_where_it_needs_each_name_at_an_end_of_its_own(space, monkeypatch):
    solution = "n, *rest = input().split()\nprint(n if [*rest, *set(input().split())] == ['999', '1'] * 2 else 1)\n"
    declare(space, '"n p q r\\na[n]"', "1 <= n <= 900, '1 <= p, q, r, a <= 999'", "1 1 1 1\n5\n", solution, TINY_SUITE)
    monkeypatch.setattr(RecordEdits, "step", lambda edits, rng: None)
    harden_by(space, monkeypatch, ["small draws"], 100, (*not_guided_but("extreme answers"), "mutant"))
    assert b"900 999 1 999\n" + b"1 " * 899 + b"1\n" in finds(space)


def test_a_small_record_that_no_shape_has_is_kept_at_full_size(space, monkeypatch):
    solution = READS + "print(sum(x - y == 12345 for x, y in zip(a, a[1:])))\n"
    declare(space, ARRAY, "1 <= n <= 5000, 1 <= a <= 10^9", "2\n12346 1\n", solution, TINY_SUITE)
    harden_by(space, monkeypatch, ["small draws"], 150, (*not_guided_but("enlarged records"), "mutant"))
    lists = [list(map(int, find.split()[1:])) for find in finds(space)]
    assert max(sum(x - y == 12345 for x, y in pairwise(a)) for a in lists) >= 2500


def peak_finds(space, monkeypatch):
    kept = harden_by(space, monkeypatch, ["peaks"], 1500, (*NOT_GUIDED, "mutant")).kept
    return [(space.root / each["name"]).read_text().split()[1:] for each in kept if "irregular" in each["reason"]]


def test_an_irregular_list_is_kept_that_is_full_of_what_the_answer_counts(space, monkeypatch):
    solution = READS + "print(sum(x + y == 0 for x, y in zip(a, a[1:])))\n"
    declare(space, ARRAY, "1 <= n <= 1000, -10^9 <= a <= 10^9", "2\n5 -5\n", solution, TINY_SUITE)
    lists = [list(map(int, words)) for words in peak_finds(space, monkeypatch)]
    assert any(len(set(a)) >= 4 and sum(x + y == 0 for x, y in pairwise(a)) >= len(a) // 2 for a in lists)


def test_a_word_is_kept_that_is_full_of_what_the_answer_counts(space, monkeypatch):
    solution = 'input()\nprint(input().count("abc"))\n'
    rules = "1 <= n <= 1000, 's in \"abcd\"'"
    declare(space, '"n\\ns[n]:char"', rules, "2\ndd\n", solution, TINY_SUITE)
    assert any(word.count("abc") >= 3 for (word,) in peak_finds(space, monkeypatch))


def test_no_peak_is_kept_where_the_answer_hardly_moves(space, monkeypatch):
    declare(space, ARRAY, "1 <= n <= 1000, 1 <= a <= 10^9", "1\n5\n", READS + "print(10**6 + sum(a))\n", TINY_SUITE)
    assert peak_finds(space, monkeypatch) == []


def crowded_finds(space, monkeypatch):
    kept = harden_by(space, monkeypatch, ["crowding"], 800, (*NOT_GUIDED, "mutant")).kept
    return [(space.root / each["name"]).read_text().split() for each in kept]


def test_values_that_all_differ_are_kept_where_they_leave_hardly_a_gap_and_again_with_one_twin(space, monkeypatch):
    solution = READS + 'print("YES" if len(set(a)) < n else "NO")\n'
    declare(space, ARRAY, "1 <= n <= 1000, 1 <= a <= 10^9", "2\n5 5\n", solution, TINY_SUITE)
    lists = [list(map(int, words[1:])) for words in crowded_finds(space, monkeypatch)]
    twins = {len(a) - len(set(a)) for a in lists if len(set(a)) >= max(12, max(a) // 2)}
    assert {0, 1} <= twins


def test_a_long_and_varied_word_is_kept_that_lacks_a_common_pattern(space, monkeypatch):
    rules = """'s matches "[abc]{1,1000}"'"""
    declare(space, "'s:word'", rules, "ab\n", 'print("YES" if "ab" in input() else "NO")\n', TINY_SUITE)
    words = [word for (word,) in crowded_finds(space, monkeypatch)]
    assert any("ab" not in word and min(map(word.count, "abc")) >= 10 for word in words)


def test_a_rare_outcome_is_kept_at_each_bound(space, monkeypatch):
    solution = 'print("YES" if sum(map(int, input().split())) % 23 == 5 else "NO")\n'
    declare(space, "a b", "1 <= a <= 10^9, 1 <= b <= 10^9", "2 3\n", solution, TINY_SUITE)
    harden_by(space, monkeypatch, ["mutation"], 1500, (*NOT_GUIDED, "mutant"))
    pairs = [tuple(map(int, find.split())) for find in finds(space)]
    for values in zip(*(pair for pair in pairs if sum(pair) % 23 == 5), strict=True):
        assert {1, 10**9} <= set(values)
    assert any(sum(pair) % 23 == 5 for pair in pairs)


def test_where_only_quick_inputs_are_wanted_a_slow_one_is_dropped_and_a_crash_is_reported(space):
    solution = "n = int(input())\nwhile n == 777:\n    pass\nprint(1 // (n - 778))\n"
    declare(space, "n", "1 <= n <= 1000", "1\n", solution, "tests: [{where: n == 2}]")
    problem = load_problem(find_workspace(space.root), "p")
    with Engine(problem.workspace, jobs=1) as engine:
        search = Search(engine, problem, Schedule(engine, Budget(600), silent))
        search._measure_suite()
        evaluator = search.evaluator
        for data in (b"777\n", b"778\n"):
            evaluator.attempt_if_quick(evaluator.of_input(data, "made up"), Rng(0))
    assert [failure.draw.data for failure in evaluator.comparer.failures.values()] == [b"778\n"]


def test_all_inputs_are_kept_where_they_are_few(space):
    declare(
        space,
        "a b",
        "1 <= a <= 6, 1 <= b <= 5",
        "1 1\n",
        "print(sum(map(int, input().split())))\n",
        "tests: [{where: a + b == 11}]",
    )
    space.run("harden", "p", *trials(1000))
    assert len(finds(space)) == 6 * 5 - 2


def test_queries_are_aimed_at_the_points_where_the_answer_changes(space, monkeypatch):
    solution = READS + "for x in a:\n    print(x**2 // 10**17)\n"
    declare(space, '"q\\nx[q]"', "1 <= q <= 50, 1 <= x <= 10^9", "1\n5\n", solution, TINY_SUITE)
    harden_by(space, monkeypatch, ["queries"], 60)
    assert any({b"316227766", b"316227767"} <= set(find.split()) for find in finds(space))


def test_a_long_input_is_kept_in_which_only_the_last_element_decides(space, monkeypatch):
    declare(
        space,
        ARRAY,
        "1 <= n <= 3000, 1 <= a <= 10^9",
        "1\n5\n",
        READS + 'print("YES" if min(a) == max(a) else "NO")\n',
        TINY_SUITE,
    )
    harden_by(space, monkeypatch, ["needles"], 400)
    lists = [find.split()[1:] for find in space.files("problems/p/found/*.in").values()]
    assert any(len(a) == 3000 and len(set(a[:-1])) == 1 and a[-1] != a[0] for a in lists)


MEMO = """#include <cstdio>
int up[200001], root[200001];
int main() {
    int n; long long sum = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) scanf("%d", up + i);
    for (int i = 1; i <= n; i++) {
        int v = i;
        while (v > 1 && up[v] > up[v - 1] && up[v] <= up[v - 1] + 2) {
            if (root[v]) { v = root[v]; break; }
            v--;
        }
        root[i] = v;
        sum += v;
    }
    printf("%lld\\n", sum);
}
"""


@pytest.mark.parametrize("seed", [1, 2])
def test_a_mutant_that_only_loses_speed_is_slowed_at_full_size(space, monkeypatch, seed):
    declare(space, ARRAY, "1 <= n <= 10^5, 1 <= a <= 10^5", "1\n5\n", "", TINY_SUITE)
    (space.root / "reference/p/accepted/right.py").unlink()
    space.write("reference/p/accepted/memo.cpp", MEMO)
    spec = space.root / "problems/p/problem.yaml"
    spec.write_text(spec.read_text().replace("time_limit: 1s", "time_limit: 0.2s"))
    monkeypatch.setattr("judgepack.search.mutation.cpp.CppFinder.retypings", lambda finder: iter(()))
    strategies = ["small draws", "slow styles", "slow values", "carrying"]
    result = harden_by(space, monkeypatch, strategies, 900, most_tests=6, seed=seed)
    assert any(each["reason"].startswith("slows the mutant") for each in result.kept)
    slow = [gzip.decompress(packed) for packed in space.files("problems/p/found/slow-*.gz").values()]
    gaps = ([b - a for a, b in pairwise(map(int, data.split()))] for data in slow)
    rising = [len(list(run)) for each in gaps for is_step, run in groupby(each, lambda gap: 0 < gap <= 2) if is_step]
    assert sum(length**2 for length in rising) > 10**8  # Without the memo, a run takes about its square in steps.


LEDGER = """seen = set()
for row in range(int(input())):
    kind, code = map(int, input().split())
    if kind % 1000 == 7:
        seen.add(code)
    elif code not in seen:
        print(row + 1)
        break
else:
    print("OK")
"""


def test_a_full_size_input_reaches_what_random_ones_stop_before(space, monkeypatch):
    sample = "4\n7 11\n7 12\n1 12\n2 11\n"
    declare(
        space, '"n\\nrepeat n:\\n  k c"', "1 <= n <= 5000, 1 <= k <= 10^9, 1 <= c <= 10^9", sample, LEDGER, TINY_SUITE
    )
    kept = harden_by(space, monkeypatch, ["small draws"], 300, (*not_guided_but("workloads"), "mutant")).kept
    assert any(each["reason"].startswith("keeps line ") for each in kept)
    stored = space.files("problems/p/found/slow-*.in*")
    inputs = [gzip.decompress(data) if str(name).endswith(".gz") else data for name, data in stored.items()]
    answers = [
        subprocess.run([sys.executable, "-c", LEDGER], input=data, capture_output=True).stdout for data in inputs
    ]
    assert any(data.startswith(b"5000\n") and answer == b"OK\n" for data, answer in zip(inputs, answers, strict=True))
    again = harden_by(space, monkeypatch, ["small draws"], 150, (*not_guided_but("workloads"), "mutant")).kept
    first_reasons, later_reasons = ({each["reason"].partition(" far ")[0] for each in finds} for finds in (kept, again))
    assert not any(reason.startswith("keeps line ") for reason in first_reasons & later_reasons)


@pytest.mark.parametrize(
    ("source", "hashes"),
    [
        ("const int P = 131, MOD = 1e9 + 7;\nh = (h * P + c) % MOD;", [(131, 10**9 + 7)]),
        ("#define B 257\nconst ll M = (1LL << 61) - 1;\nh[i + 1] = (B * h[i] + s[i]) % M;", [(257, 2**61 - 1)]),
        (
            "M = 10**9 + 9\nh = (h * 31 + ord(c)) % M\ng = (g * 37 + ord(c)) % 998244353",
            [(31, 10**9 + 9), (37, 998244353)],
        ),
        ("ways = ways * 2 % 1000000007; x = a * b % m;", []),
    ],
)
def test_the_base_and_modulus_of_a_hash_are_read_from_a_solution(source, hashes):
    assert hashes_in(source) == hashes


def test_a_declared_solution_with_a_hash_is_rejected(space, monkeypatch):
    reads = "words = [input() for _ in range(int(input()))]\n"
    declare(
        space,
        '"n\\nrepeat n:\\n  s:word"',
        """1 <= n <= 50, 's matches "[a-z]{1,300}"'""",
        "1\na\n",
        reads + "print(len(set(words)))\n",
        TINY_SUITE,
    )
    hashing = "def code(s):\n    h = 0\n    for c in s:\n        h = (h * 131 + ord(c)) % 1000000007\n    return h\n"
    space.write("reference/p/wrong_answer/hash.py", hashing + reads + "print(len(set(map(code, words))))\n")
    assert any(
        "rejects wrong_answer/hash.py" in each["reason"] for each in harden_by(space, monkeypatch, ["hashes"], 20).kept
    )


def contradictions(space, monkeypatch, count):
    without = (*not_guided_but("invariance"), "mutant")
    return harden_by(space, monkeypatch, ["small draws"], count, without, most_tests=3).contradictions


SELDOM_BY_ORDER = READS + "print(sum(a) + (len(a) > 2 and a[0] % 11 == 4 and a[1] % 3 == 1))\n"


def test_an_answer_that_seldom_depends_on_the_order_of_rows_is_a_warning(space, monkeypatch):
    declare(space, ARRAY, "1 <= n <= 40, 1 <= a <= 1000", "1\n5\n", SELDOM_BY_ORDER, TINY_SUITE)
    (found,) = contradictions(space, monkeypatch, 1500)
    before, (after,) = found.original, found.changed
    assert sorted(before.input.split()) == sorted(after.input.split())
    assert before.input.startswith("3\n")
    assert before.answer != after.answer
    assert not found.is_declared


def test_an_answer_that_often_depends_on_it_fails_only_where_that_is_declared(space, monkeypatch):
    solution = READS + "print(sum(i * x for i, x in enumerate(a)))\n"
    declare(space, ARRAY, "1 <= n <= 40, 1 <= a <= 1000", "1\n5\n", solution, TINY_SUITE)
    assert contradictions(space, monkeypatch, 600) == []
    declare(space, ARRAY, "1 <= n <= 40, 1 <= a <= 1000", "1\n5\n", solution, TINY_SUITE + "unchanged_by: [rows]")
    assert (
        "changes when the rows of `a` are shuffled" in space.run("harden", "p", *trials(200), "--tests", 3, code=1).text
    )


GRAPH = (
    '"n m\\nw[n]\\nrepeat m:\\n  u v"',
    "2 <= n <= 9, 1 <= m <= 9, 1 <= w <= 99, 'simple(n, u, v)'",
    "2 1\n1 1\n1 2\n",
)
READS_GRAPH = "n, m = map(int, input().split())\nw = [0, *map(int, input().split())]\n"
READS_GRAPH += "e = [tuple(map(int, input().split())) for _ in range(m)]\n"
CASES = '"t\\nrepeat t:\\n  x"', "1 <= t <= 9, 1 <= x <= 99", "1\n5\n"
GRID = '"h w\\nrepeat h:\\n  g[w]:char"', """1 <= h <= 4, 1 <= w <= 4, 'g in ".#"'""", "1 1\n#\n"


@pytest.mark.parametrize(
    ("change", "problem", "sound", "faulty"),
    [
        (
            "labels",
            GRAPH,
            READS_GRAPH + "print(sum(w[u] * w[v] for u, v in e))",
            READS_GRAPH + "print(sum(u + v for u, v in e))",
        ),
        (
            "ends",
            GRAPH,
            READS_GRAPH + "print(sum(u + v for u, v in e))",
            READS_GRAPH + "print(sum(w[u] for u, v in e))",
        ),
        (
            "cases",
            CASES,
            "for i in range(int(input())): print(f'Case #{i + 1}:', input())",
            "for i in range(int(input())): print(int(input()) + i)",
        ),
        ("mirror", GRID, "print(open(0).read().count('##'))", "print(open(0).read().count('#.'))"),
    ],
    ids=["labels", "ends", "cases", "mirror"],
)
def test_a_declared_change_passes_a_sound_reference_and_fails_a_faulty_one(
    space, monkeypatch, change, problem, sound, faulty
):
    for solution, count in ((sound, 0), (faulty, 1)):
        declare(space, *problem, solution, f"{TINY_SUITE}unchanged_by: [{change}]")
        assert len(contradictions(space, monkeypatch, 150)) == count


def test_a_declared_change_that_does_not_suit_the_input_is_refused(space):
    declare(
        space, ARRAY, "1 <= n <= 40, 1 <= a <= 9", "1\n5\n", READS + "print(n)", TINY_SUITE + "unchanged_by: [labels]"
    )
    assert "those that do are rows, rows(a)" in space.run("harden", "p", *trials(10), code=2).text


def test_a_python_checker_that_is_kept_running_rules_as_the_real_one(space):
    declare(space, "n", "1 <= n <= 99", "6\n", "print(1)\n", TINY_SUITE + "checker: divisor.py")
    space.write("checkers/divisor.py", "def check(v, output, answer):\n    return v.n % output.int() == 0\n")
    problem = load_problem(find_workspace(space.root), "p")
    with Engine(problem.workspace, jobs=1) as engine:
        checker = QuickChecker(Judge(engine, problem))
        assert checker.accepts(b"6\n", b"2\n", b"1\n")
        started = engine.started
        assert [checker.accepts(b"6\n", output, b"1\n") for output in (b"4\n", b"3\n", b"x\n")] == [False, True, False]
        assert engine.started == started
        with pytest.raises(CheckerFault, match="ZeroDivisionError"):
            checker.accepts(b"6\n", b"0\n", b"1\n")


def test_a_program_is_stopped_when_the_time_is_up(space):
    declare(space, "n", "1 <= n <= 10^9", "5\n", "import time\ntime.sleep(600)\n", TINY_SUITE)
    problem = load_problem(find_workspace(space.root), "p")
    with Engine(problem.workspace, jobs=1) as engine, pytest.raises(Undecided, match="took all of the 1 s"):
        harden_problem(engine, problem, Budget(1), None, silent)


def test_fractions_are_kept_that_a_double_cannot_tell_apart(space, monkeypatch):
    solution = 'a, b, c, d = map(int, input().split())\nprint("LESS" if a * d < b * c else "NO")\n'
    declare(space, "a b c d", "'1 <= a, b, c, d <= 10^9'", "1 2 3 4\n", solution, TINY_SUITE)
    harden_by(space, monkeypatch, ["products"], 300, (*NOT_GUIDED, "mutant"))
    quadruples = [map(int, find.split()) for find in finds(space)]
    assert {a * d - b * c for a, b, c, d in quadruples if a / b == c / d} == {-1, 0, 1}
