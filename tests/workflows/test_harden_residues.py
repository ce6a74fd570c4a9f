"""`harden` finds the answers next to a modulus, on which a missing last reduction shows."""

from workflows.test_harden_strategies import NOT_GUIDED, TINY_SUITE, harden_by
from workflows.test_stress_and_harden import declare

MODULUS = 10**9 + 7


def residue_finds(space, monkeypatch, count):
    kept = harden_by(space, monkeypatch, ["small draws", "residues"], count, (*NOT_GUIDED, "mutant")).kept
    return [(space.root / each["name"]).read_text().split() for each in kept if "wrap" in each["reason"]]


def test_a_polynomial_is_brought_near_both_ends(space, monkeypatch):
    solution = "k, m = map(int, input().split())\nprint((m ** (k + 2) + 5 * m) % (10**9 + 7))\n"
    declare(space, "k m", "1 <= k <= 6, 1 <= m <= 10^6", "1 1\n", solution, TINY_SUITE)
    exact = [int(m) ** (int(k) + 2) + 5 * int(m) for k, m in residue_finds(space, monkeypatch, 500)]
    residues = [each % MODULUS for each in exact if each > MODULUS]
    assert min(residues) < 10**4
    assert max(residues) > MODULUS - 10**4


def test_a_sum_over_letters_is_brought_to_both_ends_exactly(space, monkeypatch):
    solution = "print(int(input(), 36) % (10**9 + 7))\n"
    declare(space, "s:word", "'s matches \"[a-z]+\"', 1 <= len(s) <= 100", "b\n", solution, TINY_SUITE)
    residues = {int(word, 36) % MODULUS for (word,) in residue_finds(space, monkeypatch, 1500)}
    assert residues == {0, MODULUS - 1}


def test_an_infinity_is_taken_for_no_modulus(space, monkeypatch):
    solution = "print(min(10**9 + 7, *map(int, input().split())))\n"
    declare(space, "a b", "0 <= a <= 10^9, 0 <= b <= 10^9", "1000000000 999999999\n", solution, TINY_SUITE)
    assert residue_finds(space, monkeypatch, 800) == []
