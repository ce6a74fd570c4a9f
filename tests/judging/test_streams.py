"""The readers that Python checkers are given."""

import io
from decimal import Decimal
from fractions import Fraction

import pytest

from judgepack.checking import CheckEnded, Stream


def stream(text, jury_name=""):
    return Stream(io.BytesIO(text.encode()), jury_name)


def ruling(read, text, jury_name=""):
    with pytest.raises(CheckEnded) as caught:
        read(stream(text, jury_name))
    return caught.value.share, caught.value.message


def test_values_are_read_across_any_white_space():
    output = stream(" -7\t3 4\r\n\n0.1 1e3 yEs x y\n")
    assert (output.int(-7, -7), output.ints(2)) == (-7, [3, 4])
    assert (output.decimal(0.1, 0.1), output.float()) == (Decimal("0.1"), 1000.0)
    assert (output.word("NO", "YES", caseless=True), output.words(2), output.at_end()) == ("YES", ["x", "y"], True)


def test_many_integers_on_a_line():
    output = stream("1 " * 9 + "2 3")
    assert (output.ints(10, 1, 2), output.int()) == ([1] * 9 + [2], 3)
    for last in ("3", "0", "02", "x"):
        assert ruling(lambda source: source.ints(10, 1, 2), "1 " * 9 + last)[1].endswith(f"got `{last}`")


def test_lines_and_tokens_mix():
    output = stream("2\n  a  b \r\n\n7 and  the rest\nx\ny\n")
    assert (output.int(), output.line(), output.line()) == (2, "  a  b", "")
    assert (output.int(), output.line(), output.word(), output.text()) == (7, "and  the rest", "x", "y\n")


@pytest.mark.parametrize(
    "text", ["07", "+1", "-0", "1_6", "0x10", "1.0", "1e3", "１", "", "9" * 200_001], ids=lambda text: ascii(text[:9])
)
def test_what_is_no_integer(text):
    assert ruling(Stream.int, text)[0] == 0


@pytest.mark.parametrize("text", ["nan", "inf", "-Infinity", "2.5kg", "1_6", "0x10", ".", "1e99999"])
@pytest.mark.parametrize("read", [Stream.float, Stream.decimal])
def test_what_is_no_number(read, text):
    assert ruling(read, text)[0] == 0


def test_a_double_is_finite():
    assert ruling(Stream.float, "1e999") == (0, "line 1: expected a finite number, got `1e999`")


def test_a_fault_is_its_owners():
    def read(source):
        source.ints(2, 1, 5)

    assert ruling(read, "1\n6") == (0, "line 2: expected an integer from 1 to 5, got `6`")
    share, message = ruling(read, "1", "answer")
    assert share is None and message.startswith("the jury's answer is wrong: expected an integer")


def test_shares():
    assert ruling(lambda output: output.partial(Fraction(1, 3), "a third"), "") == (Fraction(1, 3), "a third")
    assert ruling(lambda output: output.partial(50), "")[0] is None
    assert ruling(lambda output: output.partial(float("nan")), "")[0] is None
    assert ruling(lambda answer: answer.partial(0.5), "", "answer")[0] is None
