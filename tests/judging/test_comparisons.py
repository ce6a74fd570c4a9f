"""The built-in checkers, here and as the C++ that other judges get."""

import subprocess
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judgepack.judging.adapters.cpp import built_in
from judgepack.judging.adapters.protocols import TARGETS
from judgepack.judging.comparisons import difference
from judgepack.workspace.model import Comparison

MICRO = Decimal("1e-6")
CHECKERS = {
    **{
        name: Comparison(name)
        for name in ("tokens", "lines", "yesno", "caseless", "unordered tokens", "unordered lines")
    },
    "float": Comparison("float", MICRO, MICRO),
    "absolute": Comparison("float", absolute=MICRO),
    "relative": Comparison("float", relative=Decimal("0.025")),
}
CASES = [
    ("tokens", "a b\nc\n", " a\tb c\r\n\n", True),
    ("tokens", "YES\n", "yes\n", False),
    ("tokens", "1\n", "01\n", False),
    ("tokens", "1.0\n", "1.00\n", False),
    ("tokens", "1 2\n", "", False),
    ("tokens", "1 2\n", "1", False),
    ("tokens", "1 2\n", "1 2 3", False),
    ("tokens", "1 2\n", "1 2\0", False),
    ("tokens", "1 2\n", "1\xa02", False),
    ("tokens", "", " \n", True),
    ("tokens", "9" * 50 + "\n", "9" * 49 + "8\n", False),
    ("lines", "a b\nc\n", "a b \r\nc\n\n \n", True),
    ("lines", "a b\nc\n", "a  b\nc\n", False),
    ("lines", "a b\nc\n", " a b\nc\n", False),
    ("lines", "a b\nc\n", "a b\n\nc\n", False),
    ("lines", "a b\nc\n", "a b c\n", False),
    ("yesno", "YES\nNo\n", "yEs NO", True),
    ("yesno", "YES\n", "NO\n", False),
    ("yesno", "YES\nabc\n", "YES\nABC\n", False),
    ("caseless", "Alice 7\n", "ALICE 7", True),
    ("caseless", "é\n", "É\n", False),
    ("unordered tokens", "1 2 2\n", "2\n1\n2", True),
    ("unordered tokens", "1 2 2\n", "1 1 2", False),
    ("unordered tokens", "1 2 2\n", "1 2", False),
    ("unordered lines", "1 2\n3 4\n", "3  4 \n\n1 2", True),
    ("unordered lines", "1 2\n3 4\n", "2 1\n3 4\n", False),
    ("unordered lines", "1 2\n", "1 2\n1 2\n", False),
    ("float", "Case 0.5\n", "Case 5e-1", True),
    ("float", "Case 0.5\n", "case 0.5", False),
    ("float", "0.0\n", "-0.0\n", True),
    ("float", "2\n", "+2.\n", True),
    ("float", "1000000000\n", "1000001000\n", True),
    ("float", "1000000000\n", "1000001000.000000000000001\n", False),
    *(
        ("float", "2.5\n", text, False)
        for text in ("nan", "inf", "-nan", "2.5kg", "2,5", "0x2.8", "2.5e", "2.5e0000", ".")
    ),
    *(("float", "16\n", text, False) for text in ("0x10", "1_6", "１６", "1e999")),
    *(("float", "inf\n", text, False) for text in ("1e999", "9" * 400, "1")),
    ("float", "1e400\n", "1.0000001e400\n", True),
    ("absolute", "2.000000\n", "2.000001\n", True),
    ("absolute", "2.000000\n", "2.0000010000000000000001\n", False),
    ("absolute", f"{10**30}\n", f"{10**30 + 1}\n", False),
    ("relative", "-100\n", "-102.5\n", True),
    ("relative", "0\n", "1e-999\n", False),
]


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    """Whether Python and C++ accept an output."""
    folder = tmp_path_factory.mktemp("built-in")
    # One compile serves them all: the last statement of each source is the only one that differs.
    sources = [built_in(comparison, TARGETS["uoj"], None).decode() for comparison in CHECKERS.values()]
    calls = [next(line for line in source.splitlines() if line.startswith("    compare(")) for source in sources]
    chosen = "".join(f'if (argv[4] == Text("{name}")) {call}\n' for name, call in zip(CHECKERS, calls, strict=True))
    (folder / "all.cpp").write_text(sources[0].replace(calls[0], chosen))
    flags = ["-std=c++14", "-Wall", "-Wextra", "-Werror", "-pedantic", "-D_GLIBCXX_ASSERTIONS"]
    subprocess.run(["g++", *flags, "-o", "all", "all.cpp"], cwd=folder, check=True)

    def accept(name, answer, output):
        (folder / "out").write_bytes(output)
        (folder / "ans").write_bytes(answer)
        done = subprocess.run(["./all", "in", "out", "ans", name], cwd=folder, capture_output=True)
        assert done.returncode in (0, 1), done.stderr
        return difference(CHECKERS[name], output, answer) is None, done.returncode == 0

    return accept


@pytest.mark.parametrize(("name", "answer", "output", "right"), CASES, ids=lambda value: ascii(value)[:20])
def test_what_each_accepts(both, name, answer, output, right):
    assert both(name, answer.encode(), output.encode()) == (right, right)


PIECES = st.sampled_from([b"1", b"0", b".", b"-", b"e", b"a", b"A", b"yes", b"YES", b"no", b"\0", b"\xff", b"\x1c"])
SPACES = st.sampled_from([b"", b" ", b"\n", b"\r\n", b"\t", b"\n\n", b"\x0b", b"\r"])


@settings(max_examples=400)
@given(st.sampled_from(list(CHECKERS)), st.lists(st.tuples(PIECES, SPACES), max_size=6), st.data())
def test_python_and_cpp_agree_on_near_misses(both, name, answer, data):
    output = list(data.draw(st.one_of(st.just(answer), st.permutations(answer))))
    if output and data.draw(st.booleans()):
        at = data.draw(st.integers(0, len(output) - 1))
        output[at] = data.draw(st.one_of(st.just(output[at][0]), PIECES)), data.draw(SPACES)
    python, cpp = both(name, *(b"".join(map(b"".join, text)) for text in (answer, output)))
    assert python == cpp


@settings(max_examples=300)
@given(
    st.sampled_from(["float", "absolute", "relative"]),
    st.integers(-(10**20), 10**20),
    st.integers(-30, 330),
    st.sampled_from([-1, 1]),
    st.integers(-1, 1),
    st.integers(7, 45),
)
def test_the_edge_of_a_tolerance_is_exact(both, name, digits, exponent, side, nudge, places):
    checker, answer = CHECKERS[name], digits * Fraction(10) ** exponent
    allowed = max(Fraction(checker.absolute or 0), Fraction(checker.relative or 0) * abs(answer))
    output = answer + side * (allowed + Fraction(nudge, 10**places))
    right = abs(output - answer) <= allowed
    assert both(name, f"{digits}e{exponent}".encode(), f"{int(output * 10**60)}e-60".encode()) == (right, right)


def test_the_message_finds_a_difference_deep_in_a_large_output():
    answer = b"123456 " * 200_000
    assert difference(Comparison(), answer.replace(b" ", b"\n"), answer) is None
    assert (
        difference(Comparison(), answer[:-2] + b"\x1b", answer) == "token 200000: expected `123456`, got `12345\\x1b`"
    )
    message = difference(Comparison("lines"), b"a" * 999 + b"b", b"a" * 1000)
    assert message == "line 1: expected `...aaaaaaaaaaa`, got `...aaaaaaaaaab`"
