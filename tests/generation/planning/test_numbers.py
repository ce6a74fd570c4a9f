"""The planned tests that a problem about factors needs."""

import math

import pytest
from survey.fixtures import spec_of

from judgepack.generation.generate import generate
from judgepack.generation.planning.plan import plan
from judgepack.shapes import is_prime, landmarks


def planned_words(layout, constraints):
    spec = spec_of(layout, constraints)
    return [list(map(int, generate(spec, test.seed, test.style).split())) for test in plan(spec)]


def passes_miller(n, bases):
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    chains = ([pow(base, (n - 1) >> shift, n) for shift in range(twos, 0, -1)] for base in bases)
    return n % 2 == 1 and all(chain[0] == 1 or n - 1 in chain for chain in chains)


@pytest.mark.parametrize(
    ("layout", "count"), [("n", ""), ("t\nrepeat t:\n  n", "1 <= t <= 100"), ("q\nrepeat q:\n  n", "1 <= q <= 100")]
)
def test_the_usual_shortcuts_to_a_factor_or_a_prime_each_meet_a_number_that_defeats_them(layout, count):
    numbers = {n for words in planned_words(layout, f"1 <= n <= 10^12\n{count}") for n in words if n > 10**6}
    composites = [n for n in numbers if all(n % factor for factor in range(2, 100)) and not is_prime(n)]
    assert 999_983**2 in composites and 999_983 * 999_979 in composites
    assert 9973**2 * 9967 in composites
    assert any(all(pow(base, n - 1, n) == 1 for base in range(2, 100)) for n in composites)
    assert any(passes_miller(n, (2, 7, 61)) for n in composites)


def test_two_numbers_make_euclid_take_the_most_steps():
    assert [679_891_637_638_612_258, 420_196_140_727_489_673] in (
        words[::-1] for words in planned_words("a b", "1 <= a, b <= 10^18")
    )


@pytest.mark.parametrize("top", [0, 100, 125, 126, 10**4, 10**9, 2**63 - 1, 10**24, 10**200])
def test_almost_primes_are_composite_and_in_range(top):
    found = landmarks("almost-primes", 0, top)
    assert found == [0, top][: 1 + bool(top)] or all(4 <= n <= top and not is_prime(n) for n in found)
    assert (len(found) > 2) == (top >= 125)


@pytest.mark.parametrize("count", range(1, 13))
def test_each_usual_set_of_bases_is_fooled(count):
    bases = [n for n in range(38) if is_prime(n)][:count]
    found = landmarks("almost-primes", 2, 10**24)
    assert any(math.gcd(n, math.prod(bases)) == 1 and passes_miller(n, bases) for n in found)
