"""What the full-size tests cost a naive solution."""

from survey.fixtures import spec_of

from judgepack.generation.generate import generate
from judgepack.generation.planning.plan import plan
from judgepack.validation.reader import Reader


def full_size(layout, constraints):
    spec = spec_of(layout, constraints)
    tests = (test for test in plan(spec) if test.name.startswith("largest"))
    return {test.name: Reader(spec).read(generate(spec, test.seed, test.style)) for test in tests}


def test_questions_come_both_before_any_update_and_after_many():
    layout = "q\nrepeat q:\n  one of op:\n    1 x\n    2 y\n    3\n    4\n    5 z"
    operations = full_size(layout, "1 <= q <= 1000\n1 <= x, y, z <= 10^9")["largest-max"]["op"]
    held, scanned = 0, []
    for operation in operations:
        held = max(held + {1: 1, 2: 1, 3: -1, 4: -1, 5: 0}[operation], 0)
        if operation == 5:
            scanned.append(held)
    assert scanned.count(0) == scanned.count(200) == 100


def test_long_arrays_count_up_from_one_and_down_from_the_top():
    arrays = [values["a"] for values in full_size("n\na[n]", "1 <= n <= 500\n-10^9 <= a <= 10^9").values()]
    assert list(range(1, 501)) in arrays
    assert list(range(10**9, 10**9 - 499, -1)) in arrays


def test_large_sizes_come_in_both_parities_and_small_ones_stay_at_their_most():
    grids = full_size(
        "h w\nrepeat h:\n  row:word", '1 <= h <= 200\n1 <= w <= 16\nlen(row) == w\nrow matches "[.#]+"'
    ).values()
    assert {(values["h"], values["w"]) for values in grids} == {(200, 16), (199, 16)}


def test_a_graph_that_may_be_complete_is_also_half_full():
    dense = full_size("n m\nrepeat m:\n  u v", "2 <= n <= 40\n0 <= m\nsimple(n, u, v)")["largest-dense"]
    assert dense["n"] == 40 and 390 <= dense["m"] <= 410
