"""The two shipped games: their rules, their samples, and how their tests divide between the two answers."""

import subprocess
import sys
from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest
from support import REPO

from judgepack.shapes import line

PUBLISHED_ANTI_NIM_CASES = b"3\n1 1 1\n5\n1 0 1 1 1\n"


def as_cases(positions):
    return b"".join(line(len(position)) + line(position) for position in positions)


def answers(solution, data):
    command = [sys.executable, REPO / "reference" / solution]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout.split()


def test_the_published_anti_nim_sample_has_too_few_games(shipped):
    refused = shipped.run("validate", "anti-nim", "-", stdin=b"2\n" + PUBLISHED_ANTI_NIM_CASES, code=1)
    assert "5 <= t <= 50" in refused.text
    assert (REPO / "problems/anti-nim/samples/1.in").read_bytes().startswith(b"5\n" + PUBLISHED_ANTI_NIM_CASES)


def test_the_anti_nim_rule_agrees_with_search_on_five_piles_of_five():
    positions = [piles for n in range(1, 6) for piles in combinations_with_replacement(range(6), n) if any(piles)]
    data = line(len(positions)) + as_cases(positions)
    searched = answers("anti-nim/brute_force/game_search.py", data)
    assert len(searched) == len(positions) and set(searched) == {b"1", b"2"}
    assert answers("anti-nim/accepted/xor.py", data) == searched


def test_the_coin_rule_agrees_with_search_and_the_table_on_eleven_coins():
    data = as_cases([heads for n in range(12) for heads in combinations(range(11), n)])
    searched = answers("turning-coins/brute_force/game_search.py", data)
    assert len(searched) == 2**11 and set(searched) == {b"Yes", b"No"}
    assert answers("turning-coins/accepted/odious.py", data) == searched
    assert answers("turning-coins/brute_force/grundy_table.py", data) == searched


@pytest.mark.parametrize(
    ("problem", "header", "longest", "top"), [("anti-nim", 1, 10**4, 10**9), ("turning-coins", 0, 100, 10**8)]
)
def test_both_answers_are_common_and_occur_on_the_largest_cases(shipped, problem, header, longest, top):
    everywhere, on_largest = Counter(), set()
    for test in (shipped.root / "out" / problem / "tests").glob("*.in"):
        lists = test.read_bytes().splitlines()[header + 1 :: 2]
        for listed, answer in zip(lists, test.with_suffix(".ans").read_bytes().split(), strict=True):
            everywhere[answer] += 1
            values = set(listed.split())
            if len(values) == longest and sum(map(int, values)) > longest * top // 4:
                on_largest.add(answer)
    assert len(everywhere) == 2 and 5 * min(everywhere.values()) >= everywhere.total()
    assert on_largest == set(everywhere)
