import re

import pytest
from hypothesis import given
from survey.fixtures import spec_of
from survey.random_specs import sketches

from judgepack.validation.reader import Reader

ARRAY, LINES = "n\na[n]\nk", "n\nrepeat n:\n  s:line\nk"


@pytest.mark.parametrize(
    ("layout", "given_text", "mended"),
    [
        (ARRAY, "\ufeff2\r\n1 2\r\n3", "2\n1 2\n3\n"),
        (ARRAY, "\n 2 \n\n\t1 \u00a0 2\u3000\n3\n \n\n", "2\n1 2\n3\n"),
        (ARRAY, "0\r\n\r\n3\r\n", "0\n\n3\n"),
        (ARRAY, "0\n3\n", "0\n\n3\n"),
        ("n\na[n]", "0", "0\n\n"),
        (LINES, "3 \r\n a  b \r\n\r\n \r\n\r\n4 \r\n", "3\n a  b \n\n \n4\n"),
        ("n s:line", " 1  a \n", "1  a \n"),
        ("n s:line", "1 \n", "1\n"),
        ("repeat c until eof:\n  n", "1\n\n2\n\n\n", "1\n2\n"),
        ("repeat c until eof:\n  s:line", "a\r\n\r\n", "a\n\n"),
        ('repeat c until "0 0":\n  n m', "1 2\n\n 0  0 \n\n", "1 2\n0 0\n"),
        ('repeat c until "END":\n  s:line', "END \n\nEND \n\n", "END \n\nEND\n"),
        ('repeat 2:\n  n\n  ""', "1\n\n\n2\n", "1\n\n2\n\n"),
    ],
)
def test_white_space_is_mended_and_values_are_not(layout, given_text, mended):
    reader = Reader(spec_of(layout))
    data, faults = reader.mend(given_text.encode())
    assert data == mended.encode()
    assert faults
    assert reader.accepts(data)


def test_utf_16_becomes_ascii():
    assert Reader(spec_of("n")).mend("5\r\n".encode("utf-16")) == (b"5\n", ["UTF-16", "CR in line ends"])


@pytest.mark.parametrize("text", ["2\n1\n2\n3\n", "2\n1 02\n3\n", "2\n1 ２\n3\n", "2\n1 2 3\n", "2\n1 2\n"])
def test_other_faults_stay(text):
    reader = Reader(spec_of(ARRAY))
    assert reader.mend(text.encode()) == (text.encode(), [])


@given(sketches)
def test_an_input_typed_loosely_comes_back_as_it_was(sketch):
    data = loose = sketch.input()
    if ":line" not in sketch.layout:
        loose = re.sub(rb" |^|$", lambda gap: gap[0] + sketch.rng.choice([b"", b" ", b"\t"]), data[:-1], flags=re.M)
        loose += b"\n"
    assert Reader(sketch.spec).mend(b"\xef\xbb\xbf" + loose.replace(b"\n", b"\r\n"))[0] == data
