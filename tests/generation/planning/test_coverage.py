"""What a planned suite holds, whatever the spec's names and their order."""

from collections import Counter
from itertools import combinations, permutations, product

import pytest
from survey.fixtures import spec_of

from judgepack.generation.generate import generate
from judgepack.generation.planning.plan import plan
from judgepack.generation.planning.preview import preview
from judgepack.shapes.numbers import is_prime
from judgepack.validation.reader import Reader


def suite(layout, constraints, words=()):
    spec = spec_of(layout, constraints)
    return {test.name: Reader(spec).read(generate(spec, test.seed, test.style, words=words)) for test in plan(spec)}


def largest(layout, constraints):
    return [values for name, values in suite(layout, constraints).items() if name.startswith("largest")]


@pytest.mark.parametrize(
    ("body", "constraints"),
    [("  a b", "1 <= a, b <= 10^9"), ("  n\n  a[n]", "1 <= n <= 20\n1 <= a <= 10^9")],
)
def test_the_name_of_the_count_changes_nothing(body, constraints):
    suites = []
    for name in "tq":
        tests = suite(f"{name}\nrepeat {name}:\n{body}", f"1 <= {name} <= 1000\n{constraints}")
        suites.append([values["a"] for test, values in tests.items() if not test.startswith("edge")])
        assert any(len(values["a"]) == 1000 and "tiny" in test for test, values in tests.items())
    assert suites[0] == suites[1]


@pytest.mark.parametrize("layout", ["c a b", "a c b", "a b c"])
def test_a_product_is_large_wherever_it_is_read(layout):
    tests = suite(layout, "1 <= a, b <= 10^9\n1 <= c <= 10^18\na * b == c").values()
    assert len({values["c"] for values in tests if values["c"] > 10**15}) >= 8


def test_a_list_of_products_is_large_though_it_is_read_first():
    tests = suite("n\nc[n]\na[n]\nb[n]", "1 <= n <= 300\n1 <= a, b <= 10^9\nc[i] == a[i] * b[i]")
    assert len(set(tests["largest"]["c"])) == 300


def test_every_pair_of_names_meets_at_every_pair_of_levels():
    def level(name, value):
        values, top = value if isinstance(value, list) else [value], 2000 if name == "n" else 10**9
        levels = {"low" if each < 10 else "high" if each > top * 0.9 else "middling" for each in values}
        return levels.pop() if len(levels) == 1 else None

    tests = suite("n k\nrepeat n:\n  fee rate", "1 <= n <= 2000\n1 <= k, fee, rate <= 10^9").values()
    for one, other in combinations(("n", "k", "fee", "rate"), 2):
        met = {(level(one, values[one]), level(other, values[other])) for values in tests}
        assert met >= set(product(("low", "middling", "high"), repeat=2)), (one, other)


def test_names_that_can_be_compared_come_in_both_orders_and_tie():
    tests = suite("a b c", "1 <= a, b, c <= 10^9").values()
    for one, other in permutations("abc", 2):
        assert any(values[one] > 1000 * values[other] for values in tests)
    assert {abs(values["a"] - values["b"]) for values in tests if 10**6 < values["a"] < 10**9 - 99} >= {0, 1}


def test_each_long_side_fills_the_cap_with_few_and_with_many_values():
    tests = largest("n m\nrepeat n:\n  a[m]", "1 <= n, m <= 1200\nn * m <= 6000\n1 <= a <= 10^9")
    for sides in (1200, 5), (5, 1200):
        counts = [len({x for row in each["a"] for x in row}) for each in tests if (each["n"], each["m"]) == sides]
        assert min(counts) <= 3 and max(counts) > 5000


@pytest.mark.parametrize("order", ["", "increasing(a)"])
def test_the_shortest_list_spans_the_whole_range(order):
    lists = [values["a"] for values in suite("n\na[n]", f"1 <= n <= 500\n1 <= a <= 10^9\n{order}").values()]
    assert [1, 10**9] in map(sorted, lists)


def test_a_full_list_is_distinct_and_unordered_where_chance_would_repeat_values():
    lists = [values["a"] for values in largest("n\na[n]", "1 <= n <= 3000\n1 <= a <= 3000")]
    assert any(len(set(a)) == len(a) >= 2999 and sorted(a) not in (a, a[::-1]) for a in lists)


def test_a_long_path_has_random_weights():
    rules = "2 <= n <= 3000\n1 <= m <= 3000\n1 <= w <= 10^6\nconnected(n, u, v)"
    tests = largest("n m\nrepeat m:\n  u v w", rules)
    weights = [each["w"] for each in tests if max(Counter(each["u"] + each["v"]).values()) == 2]
    assert any(len(set(w)) > 2900 and max(w) - min(w) > 900_000 and sorted(w) not in (w, w[::-1]) for w in weights)


def test_the_limits_of_machine_types_are_there():
    single = {values["x"] for values in suite("x", "-10^18 <= x <= 10^18").values()}
    listed = {x for values in suite("n\na[n]", "1 <= n <= 500\n-10^18 <= a <= 10^18").values() for x in values["a"]}
    wanted = {edge + offset for edge in (2**31, -(2**31), 2**32, 2**53) for offset in (-1, 0, 1)}
    assert wanted <= single and wanted | {2**15, 2**16 - 1, 2**24 + 1} <= listed


@pytest.mark.parametrize(("layout", "alphabet"), [("n\ns[n]:char", 's in "abcdefg"'), ("n\ns:word", "len(s) == n")])
def test_text_alternates_and_has_the_words_of_the_samples_at_its_ends(layout, alphabet):
    texts = [values["s"] for values in suite(layout, f"1 <= n <= 500\n{alphabet}", ["cabbage"]).values()]
    assert any(len(text) == 499 and text == (text[:2] * 250)[:499] and text[0] != text[1] for text in texts)
    places = {(text.find("cabbage"), len(text) - 7) for text in texts if text.count("cabbage") == 1}
    assert any(at == 0 < last for at, last in places) and any(0 < at == last for at, last in places)


@pytest.mark.parametrize(
    ("layout", "constraints", "count"),
    [
        ("n", "1 <= n <= 64", 64),
        ("a b", "1 <= a < b <= 10", 45),
        ("n\ns[n]:char", '1 <= n <= 5\ns in "ox"', 62),
        ("s:word", 's matches "[RS]{3}"', 8),
        ("p[4]", "permutation(p)", 24),
        ("n", "2 <= n <= 100\nprime(n)", 25),
    ],
)
def test_few_inputs_are_all_there(layout, constraints, count):
    tests = suite(layout, constraints)
    assert len(tests) == len({repr(values) for values in tests.values()}) == count


def test_few_cases_are_all_there():
    values = suite("t\nrepeat t:\n  a b", "1 <= t <= 5000\n1 <= a <= b <= 50")["rows-every-case"]
    assert len(set(zip(values["a"], values["b"], strict=True))) == 50 * 51 // 2


def distance(values, start, goal):
    neighbours, found, queue = {}, {start: 0}, [start]
    for u, v in zip(values["u"], values["v"], strict=True):
        neighbours.setdefault(u, []).append(v)
    for vertex in queue:
        for other in neighbours.get(vertex, ()):
            if other not in found:
                found[other] = found[vertex] + 1
                queue.append(other)
    return found.get(goal, -1)


@pytest.mark.parametrize(
    ("first_line", "constraints"),
    [
        ("n m s t", "1 <= m <= 1500\n1 <= s, t <= n\nsimple(n, u -> v)"),
        ("n m", "0 <= m <= 600\nsimple(n, u -> v)"),
        ("n m", "0 <= m <= n\n1 <= u, v <= n"),
    ],
)
def test_large_graphs_mostly_have_a_route_and_often_a_long_one(first_line, constraints):
    tests = largest(f"{first_line}\nrepeat m:\n  u v w", f"2 <= n <= 1000\n1 <= w <= 10^9\n{constraints}")
    distances = [distance(values, values.get("s", 1), values.get("t", values["n"])) for values in tests]
    assert 2 * sum(each > 0 for each in distances) > len(tests) and max(distances) >= 600
    assert all(values["m"] >= 0.59 * values["n"] for values in tests)


@pytest.mark.parametrize(
    ("row", "query", "constraints"),
    [("a b", "x y", "1 <= a, b, x, y <= 10^9"), ("a:word", "x:word", "5 <= len(a), len(x) <= 20")],
)
def test_queries_mostly_hit(row, query, constraints):
    tests = suite(f"n q\nrepeat n:\n  {row}\nrepeat q:\n  {query}", f"1 <= n, q <= 400\n{constraints}")
    values = tests["largest"]
    known, asked = (
        list(zip(*(values[name] for name in names if name in values), strict=True)) for names in ("ab", "xy")
    )
    assert 250 < sum(each in known for each in asked) < 350


def small(layout, constraints):
    """The tests of sizes up to 100."""
    spec = spec_of(layout, constraints)
    tests = (test for test in plan(spec) if (test.style.cap or 999) <= 100)
    return {test.name: Reader(spec).read(generate(spec, test.seed, test.style)) for test in tests}


def test_two_elements_come_with_small_and_with_large_values():
    tops = [max(each["a"]) for each in small("n\na[n]", "1 <= n <= 10^5\n1 <= a <= 10^9").values() if each["n"] == 2]
    assert min(tops) < 10 and max(tops) > 10**6


def test_the_shortest_list_comes_with_different_small_values():
    values = small("n\na[n]", "4 <= n <= 10^5\n1 <= a <= 10^9")["smallest-random"]
    assert values["n"] == 4 and len(set(values["a"])) > 1 and max(values["a"]) <= 10


def test_a_short_list_gets_many_queries_all_over_it():
    tests = small("n q\na[n]\nrepeat q:\n  l r", "1 <= n, q <= 10^5\n1 <= a <= 10^9\n1 <= l <= r <= n")
    assert sum(4 < each["n"] < 16 and each["q"] >= 3 * each["n"] for each in tests.values()) >= 3
    assert max(tests["small-15"]["l"]) > 6 > max(tests["small-15"]["a"])


def test_small_connected_graphs_are_not_all_nearly_trees():
    tests = small("n m\nrepeat m:\n  u v", "2 <= n, m <= 10^5\nsimple(n, u, v)\nconnected(n, u, v)").values()
    assert sum(2 * each["n"] <= each["m"] < each["n"] * (each["n"] - 1) / 2 for each in tests) >= 3


def test_a_single_number_is_often_a_budget_for_a_few_values():
    tests = small("n k\na[n]", "1 <= n <= 10^5\n1 <= k, a <= 10^9")
    assert all(max(tests[name]["a"]) < tests[name]["k"] < 4 * max(tests[name]["a"]) for name in ("small-4", "small-6"))


def test_large_values_are_sums_and_multiples_of_others():
    values = small("t\nrepeat t:\n  a b\n  c", "1 <= t <= 1000\n1 <= a, b, c <= 10^18")["related-2"]
    rows = [row for row in zip(*(values[name] for name in "abc"), strict=True) if len(set(row)) == 3]
    assert sum(a + b == c for a, b, c in rows) > 20 and sum(a % b == 0 and b > 10**9 for a, b, _ in rows) > 20


def test_single_numbers_are_multiples_of_the_usual_moduli():
    tests = suite("a b", "0 <= a < b <= 10^12").values()
    assert all(any(each["a"] and each["a"] % p == each["b"] % p == 0 for each in tests) for p in (998244353, 10**9 + 7))


def test_a_single_number_is_a_prime_one_above_a_multiple_of_the_usual_moduli():
    numbers = [values["x"] for values in suite("x", "1 <= x <= 10^12").values()]
    assert all(any(x % p == 1 and is_prime(x) for x in numbers) for p in (998244353, 10**9 + 7))


def test_a_lone_number_has_most_lengths_and_patterns_of_digits():
    numbers = {str(values["x"]) for values in suite("x", "1 <= x <= 10^12").values()}
    assert len(set(map(len, numbers))) >= 12 and {"7" * 12, "199999"} <= numbers


@pytest.mark.parametrize(("row", "constraint"), [("x", "distinct(x)"), ("x y", "distinct((x, y))\n0 <= y <= 10^9")])
def test_small_values_stay_small_where_they_must_differ(row, constraint):
    values = small(f"n\nrepeat n:\n  {row}", f"1 <= n <= 10^5\n0 <= x <= 10^9\n{constraint}")["small-9"]
    assert values["n"] > 4 and max(values[row[-1]]) < 100


def test_two_texts_of_two_letters_have_the_same_two():
    values = suite("s:word\nt:word", "1 <= len(s), len(t) <= 300")["largest-two-letters"]
    assert len(set(values["s"] + values["t"])) == 2


@pytest.mark.parametrize(("row", "rule"), [("g[w]:char", 'g in ".#"'), ("g:word", 'len(g) == w\ng matches "[.#]+"')])
def test_a_grid_has_its_shapes_however_it_is_declared(row, rule):
    tests = suite(f"h w\nrepeat h:\n  {row}", f"1 <= h, w <= 40\n{rule}")
    for name in "small-checkerboard", "largest-checkerboard":
        first, second, *_ = tests[name]["g"]
        assert (first[:4], second[:4]) == (".#.#", "#.#.")
    assert tests["small-maze"]["w"] < 2 * tests["small-maze"]["h"]


def test_a_suite_keeps_to_its_size():
    spec = spec_of("n m\nrepeat m:\n  u v", "1 <= n <= 10^4\n0 <= m <= n^2\n1 <= u, v <= n")
    sizes = [preview(spec, test.seed, test.style).size for test in plan(spec)]
    assert max(sizes) > 15_000_000 and sum(sizes) < 65_000_000


def test_the_length_of_two_texts_is_one_size_and_no_number():
    tests = suite("n\ns:word\nt:word", "1 <= n <= 3000\nlen(s) == n\nlen(t) == n")
    assert not [name for name in tests if name.startswith(("digits", "pattern"))]
    for cap in 5, 9, 15, 30:
        assert tests[f"small-{cap}"]["n"] <= cap + 1


def test_a_worst_case_keeps_its_full_size_where_other_large_tests_have_to_shrink():
    constraints = "2 <= n <= 200000\n1 <= m <= 250000\n1 <= s, t <= n\nsimple(n, u -> v)\n1 <= w <= 10^6"
    names = {test.name for test in plan(spec_of("n m s t\nrepeat m:\n  u v w", constraints))}
    assert any(name.startswith("large-") for name in names)
    assert {"largest-against-spfa", "largest-against-union-find", "largest-against-dijkstra"} <= names
