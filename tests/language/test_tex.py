"""Constraints as they are pasted from a statement."""

import pytest
from survey.fixtures import spec_of

from judgepack.diagnostics import SpecError
from judgepack.language.parse import extend, source_lines

LAYOUT = "n m\na[n]\ns:word"


@pytest.mark.parametrize(
    ("pasted", "plain"),
    [
        (r"$1 \le n \le 2 \times 10^5$", "1 <= n <= 2*10^5"),
        (r"- $1\leq n,m\leqslant 2\cdot10^{5}$.", "1 <= n, m <= 2*10^5"),
        (r"$-10^{18} \lt a_i \le 10^{18}$；", "-10^18 < a <= 10^18"),
        (r"$$$1 \le n \le 200\,000$$$, $$$0 \le m \le 1{,}000$$$", "1 <= n <= 200000, 0 <= m <= 1000"),
        (r"\(n - 1 \le m \le \min\left(10^5, \frac{n(n-1)}{2}\right)\)", "n - 1 <= m <= min(10^5, n*(n-1)/2)"),
        (r"$m \ne 2n$  # not $3n$", "m != 2*n"),
        (r"1 \le \lvert s \rvert \le 2^{31} - 1", "1 <= len(s) <= 2^31 - 1"),
        (r"$\mathit{m} \in \{0, 1, 2\}$", "m in (0, 1, 2)"),
        (r"$a_{i} \ge a_{i+1} \bmod 7$", "a[i] >= a[i+1] % 7"),
        (r"$m \le \frac{\frac{n}{2}}{3}$", "m <= n/2/3"),
    ],
)
def test_it_means_what_the_plain_spelling_does(pasted, plain):
    layout = spec_of(LAYOUT, "")
    one, other = (extend(layout, source_lines(line, "x")).constraints for line in (pasted, plain))
    shown = extend(layout, source_lines(one[0].written, "x")).constraints
    assert [each.body for each in one] == [each.body for each in other] == [each.body for each in shown]


def test_text_in_quotes_is_left_alone():
    (constraint,) = spec_of(LAYOUT, r's matches "[$]\d[$]"').constraints
    assert constraint.body.pattern.source == r"[$]\d[$]"


@pytest.mark.parametrize(
    ("pasted", "column", "hint"),
    [
        (r"$n \le 9$ $m \le 5$", 12, "a line of its own"),
        (r"$1 \le \sum n \le 9$", 8, "total(n)"),
        (r"$1 \le a_1, \ldots \le 9$", 13, "every value"),
    ],
)
def test_what_cannot_be_read_is_refused_in_its_column(pasted, column, hint):
    with pytest.raises(SpecError) as caught:
        spec_of(LAYOUT, pasted)
    assert caught.value.diagnostic.place.column == column
    assert hint in caught.value.diagnostic.hint
