"""Kinds of answer."""

import pytest
from judging.setups import opened

from judgepack.judging.spread import kinds, overall


@pytest.mark.parametrize(
    ("cases", "answer", "expected"),
    [
        (3, "YES\nNO\nYES\n", {"YES": 2, "NO": 1}),
        (3, "YES\n1 2 3\nNO\nYES\n4 5\n", {"YES": 2, "NO": 1}),
        (2, "Case #1: 0\nCase #2: IMPOSSIBLE\n", {"0": 1, "IMPOSSIBLE": 1}),
        (4, "-1\n-7\n1500\n2147483648\n", {"-1": 1, "negative": 1, "10^3 to 10^6": 1, "2^31 to 2^63": 1}),
        (2, "-1\n1 2\n", {"-1": 1, "several numbers": 1}),
        (1, "2\n1 2\n3 4\n", {"2": 1}),
        (9, "".join(f"{letter}\n" for letter in "abcdefghi"), {"text": 9}),
        (1, "9" * 5000 + "\n", {"2^63 or more": 1}),
        (1, "\n", {"empty": 1}),
        (3, "0.25\n0.95\n4.000\n", {"0.2 to 0.3": 1, "0.9 to 1": 1, "4": 1}),
        (1, "YES\n1\n", {"YES": 1}),
    ],
    ids=range(11),
)
def test_kinds(space, cases, answer, expected):
    space.write(
        "problems/p/problem.yaml", "title: P\ntime_limit: 1s\nmemory_limit: 64MB\ninput: |\n  t\n  repeat t:\n    n\n"
    )
    with opened(space) as (_, problem):
        assert kinds(problem, b"%d\n" % cases, answer.encode()) == expected


def test_rare_words_among_many_are_text():
    assert overall([{"IMPOSSIBLE": 5}, *({word: 1} for word in "abcdefghi")]) == {"text": 9, "IMPOSSIBLE": 5}


def test_the_commonest_kind_comes_first():
    assert list(overall([{"NO": 1, "YES": 1}, {"YES": 2}]).items()) == [("YES", 3), ("NO", 1)]
