"""The arithmetic by which an answer is steered to the ends of its modulus, against plain calculation."""

from itertools import product

import numpy as np
import pytest

from judgepack.search.dictionary import dictionary_of
from judgepack.search.modular import MOST_MODULUS, continued, nearest_wraps, picks_that_sum_to
from judgepack.shapes.rng import Rng


@pytest.mark.parametrize("modulus", [10007, 10**9, 998244353, MOST_MODULUS])
@pytest.mark.parametrize("degree", [0, 1, 4, 11])
def test_a_polynomial_is_continued_from_its_first_values(modulus, degree):
    wanted = [(7 * (x + 123456) ** degree + 3) % modulus for x in range(5000)]
    assert continued(wanted[:14], modulus, 5000).tolist() == wanted


def test_a_power_is_taken_for_no_polynomial():
    assert continued([pow(3, x, 998244353) for x in range(14)], 998244353, 100) is None


def test_a_number_that_is_merely_small_has_not_wrapped():
    squares = np.arange(40) ** 2 % 1000
    assert [squares[at] for at in nearest_wraps(squares, 1000)] == [24, 961]
    assert nearest_wraps(squares[:30], 1000) is None


def test_picks_are_found_for_every_sum_that_has_some():
    rng = Rng(0)
    tables = [rng.integers(0, 500, length).tolist() for length in (3, 2, 5, 4, 3)]
    reachable = {sum(entries) % 501 for entries in product(*tables)}
    for target in range(501):
        ways = picks_that_sum_to(target, tables, 501)
        sums = {sum(table[pick] for table, pick in zip(tables, picks, strict=True)) % 501 for picks in ways}
        assert sums == {target} & reachable


def test_tables_of_unlike_lengths_are_halved_by_their_sums():
    """Halved by their number, one side would have 26^8 sums."""
    tables = [[0]] * 8 + [[digit * 26**place for digit in range(26)] for place in range(8)]
    ways = picks_that_sum_to(123456789, tables, 998244353)
    assert {sum(table[pick] for table, pick in zip(tables, way, strict=True)) % 998244353 for way in ways} == {
        123456789
    }


@pytest.mark.parametrize("written", ["1e9 + 7", "10**9+7", "(int)(1e9) + 7", "$10^{9} + 7$", "1'000'000'007"])
def test_a_modulus_is_known_however_it_is_written(written):
    assert 10**9 + 7 in dictionary_of([f"mod = {written};"]).numbers
