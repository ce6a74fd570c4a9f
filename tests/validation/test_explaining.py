import pytest
from survey.fixtures import spec_of

from judgepack.validation.explain import Cause
from judgepack.validation.reader import Illegal, Reader

LAYOUT = "t\nrepeat t:\n  n q\n  a[n]\n  repeat q:\n    l r"
CONSTRAINTS = "1 <= t <= 10\n1 <= n, q <= 10^4\n-10^9 <= a <= 10^9\n1 <= l <= r <= n\ntotal(n) <= 10^4"


def refusal(data, layout=LAYOUT, constraints=CONSTRAINTS):
    with pytest.raises(Illegal) as caught:
        Reader(spec_of(layout, constraints)).read(data.encode() if isinstance(data, str) else data, "x.in")
    return caught.value


def test_a_broken_constraint_gives_place_case_variable_value_and_text():
    illegal = refusal("2\n1 1\n5\n1 1\n3 2\n7 8 9\n1 3\n2 4\n")
    assert illegal.diagnostic.message == "in case 2: r[2] = 4 breaks `1 <= l <= r <= n`, where n = 3"
    assert (str(illegal.diagnostic.place), illegal.diagnostic.place.text) == ("x.in:8:3", "2 4")
    assert illegal.cause == Cause(2, "r[2]", "4", "1 <= l <= r <= n")


@pytest.mark.parametrize(
    ("layout", "constraint", "text", "place", "words"),
    [
        ("a[4]", "a <= 5", "1 7 99 2\n", "1:3", "a[2] = 7 breaks"),
        ("a[0..3]", "a <= 5", "1 7 99 2\n", "1:3", "a[1] = 7 breaks"),
        ("l r", "1 <= l <= r <= 9", "0 3\n", "1:1", "l = 0 breaks"),
        ("a[4]", "max(a) <= 5", "1 2 99 2\n", "1:5", "max(a) = 99 breaks"),
        ("a[3]", "permutation(a)", "1 4 2\n", "1:3", "a[2] = 4 is outside 1..3, which breaks"),
        ("k b[k]", "b < k", "2 1 2\n", "1:5", "b[2] = 2 breaks `b < k`, where k = 2"),
        ("a[2] b[2]", "a[i] != b[j]", "5 7 1 5\n", "1:7", "b[2] = 5 breaks `a[i] != b[j]`, where a[1] = 5"),
        ("repeat 2:\n  k g[3]:char", 'g in ".#"', "1 ...\n2 .o#\n", "2:4", 'g[2][2] = "o"'),
        ("n s:line", 's matches "[a-z ]+"', "1 ab Cd\n", "1:6", 's = "ab Cd"'),
        ("a b", "a // b >= 1", "1 0\n", "1:3", "it divides by zero"),
        ("x[2]:decimal", "sum(x) <= 1", "0.75 0.50\n", "1:6", "sum(x) = 1.25"),
        (
            "repeat 4:\n  u v",
            "acyclic(4, u -> v)",
            "4 1\n2 3\n3 2\n3 4\n",
            "2:1",
            "(u[2] = 2, v[2] = 3) lies on a cycle",
        ),
        ("repeat 2:\n  one of op:\n    1 x\n    2 y x", "x > 0", "1 5\n2 7 0\n", "2:5", "x[2] = 0"),
        ("n\na[n - 2]", "", "1\n\n", "2:1", "the length of a would be -1"),
    ],
)
def test_the_value_at_fault_is_pointed_at(layout, constraint, text, place, words):
    diagnostic = refusal(text, layout, constraint).diagnostic
    assert str(diagnostic.place) == f"x.in:{place}"
    assert words in diagnostic.message


@pytest.mark.parametrize(
    ("data", "place", "words"),
    [
        ("2\r\n1 2\r\n", "1:2", "CRLF"),
        ("\ufeff2\n1 2\n", "1:1", "byte-order mark"),
        ("2\n1 2\n".encode("utf-16"), "1:1", "UTF-16"),
        ("2\n1 2\n".encode("utf-16-le"), "1:2", "UTF-16"),
        ("2\n1\t2\n", "2:2", "a tab"),
        ("2\n1 2 \n", "2:4", "trailing space"),
        ("2\n 1 2\n", "2:1", "starts with a space"),
        ("2\n1  2\n", "2:3", "two spaces"),
        ("2\n1 2", "2:4", "does not end with a newline"),
        ("2\n1 2\n\n", "3:1", "blank line after"),
        ("2\n\n1 2\n", "2:1", "the line is blank"),
        ("2\n1\u00a02\n", "2:2", "no-break space"),
        ("2\n1 ２\n", "2:3", "full-width digit two"),
        ("2\n1 \u22122\n", "2:3", "minus sign"),
        (b"2\n1 \xb6\xfe\n", "2:3", "the byte 0xB6"),
        (b"\x7fELF\x02\x01\x01\0\0", "1:1", "binary"),
        ("", "1:1", "the file is empty"),
        ("2\n1 07\n", "2:3", "leading zeros"),
        ("2\n1 +7\n", "2:3", "plus sign"),
        ("2\n1 1e9\n", "2:3", "exponent"),
        ("2\n1\n", "2:2", "expected an integer for a[2], but the line ends"),
        ("2\n1 2 3\n", "2:4", "expected the end of the line, found `3`"),
        ("2\n1 2\n3\n", "3:1", "expected the end of the file"),
        (f"{10**18}\n1\n", "2:2", "a[2]"),
    ],
)
def test_faults_of_layout_are_named(data, place, words):
    diagnostic = refusal(data, "n\na[n]", "").diagnostic
    assert str(diagnostic.place) == f"x.in:{place}"
    assert words in diagnostic.message


def test_a_fault_far_into_a_long_list():
    values = ["1000"] * 300_000
    values[290_000] = "1001"
    for layout, between, place in (("a[300000]", " ", "1:1450001"), ("repeat 300000:\n  a", "\n", "290001:1")):
        diagnostic = refusal(between.join(values) + "\n", layout, "a <= 1000").diagnostic
        assert str(diagnostic.place) == f"x.in:{place}"
        assert "1001" in diagnostic.place.text + diagnostic.hint
        assert len(str(diagnostic) + diagnostic.place.text) < 300


def test_a_total_of_nothing_still_names_its_case():
    illegal = refusal("2\n1\n1\n1\n2\n", "t\nrepeat t:\n  n\n  a[n]", "count(a == 1) >= 1")
    assert illegal.diagnostic.message == "in case 2: count(a == 1) = 0 breaks `count(a == 1) >= 1`"
