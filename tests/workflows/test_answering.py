"""Where answers come from."""

import pytest
from judging.setups import DOUBLE, add_problem, build

from judgepack.diagnostics import Rejected, SpecError


def test_line_ends_are_converted_and_reported(space):
    add_problem(space, solution="import sys\nsys.stdout.buffer.write(b'%d\\r\\nx' % int(input()))\n")
    space.write("problems/p/samples/1.ans", b"\xef\xbb\xbf4 x\n")
    built = build(space)
    assert (built.answer("1"), built.answer("n015")) == (b"4 x\n", b"15\nx\n")
    for conversion in (
        "byte-order mark in the answer of test 1",
        "CRLF to LF",
        "final newline in the answer of test n006 and 2 more",
    ):
        assert conversion in built.said("note")
    assert not built.said("error")


@pytest.mark.parametrize(
    ("failing", "said"),
    [("raise ValueError('no')", "RTE: exited with code 1: ValueError: no"), ("while 1: pass", "TLE")],
)
def test_a_reference_that_fails_gives_no_answer(space, failing, said):
    add_problem(space, solution=f"n = int(input())\nprint(n, flush=True)\nif n == 15:\n  {failing}\n", limit="100ms")
    with pytest.raises(Rejected, match=f"right.py.*test n015.*{said}"):
        build(space)


def test_accepted_solutions_that_the_checker_finds_equal_need_no_reference(space):
    add_problem(space, "checker: float 1e-6")
    space.write("reference/p/accepted/spaced.py", "print(2.0 * int(input()), '')\n")
    built = build(space)
    assert (built.said("error"), built.answer("n006")) == ("", b"12\n")
    add_problem(space, "checker: float 1e-6\nreference: accepted/spaced.py")
    built = build(space)
    assert (built.said("error"), built.answer("n006")) == ("", b"12.0 \n")


@pytest.mark.parametrize("keys", ["", "imported: true"])
def test_an_answer_in_utf16_is_mended_and_one_in_gbk_refused(space, keys):
    add_problem(space, keys, solution=None, inputs=[6])
    space.write("problems/p/samples/1.ans", "答案 8\r\n".encode("utf-16"))
    space.write("problems/p/tests/n006.ans", "12\n")
    assert build(space).answer("1") == "答案 8\n".encode()
    for encoding, text, said in [
        ("gbk", "1\n答案\n", "not UTF-8, from its line 2"),
        ("utf-16-le", "是\r\n", "in UTF-16"),
        ("utf-16-be", "12\n", "in UTF-16"),
    ]:
        space.write("problems/p/tests/n006.ans", text.encode(encoding))
        with pytest.raises(Rejected, match=f"n006.ans: this answer is {said}"):
            build(space)


def test_a_reference_that_prints_gbk_is_refused(space):
    add_problem(space, solution="import sys\nsys.stdout.buffer.write(f'答案 {input()}'.encode('gbk'))\n")
    with pytest.raises(Rejected, match=r"right.py: what it prints for test 1 is not UTF-8"):
        build(space)


def test_stored_answers_are_checked_and_a_sample_keeps_its_own(space):
    add_problem(space, "checker: float 1e-3", solution="print(int(input()) / 2)\n")
    space.write("problems/p/samples/1.ans", b"2.000\r\n")
    space.write("problems/p/tests/n006.ans", "3.000\n")
    built = build(space)
    assert (built.said("error"), built.answer("1"), built.answer("n006")) == ("", b"2.000\n", b"3.0\n")
    space.write("problems/p/samples/1.ans", "2.1\n")
    assert "samples/1.ans: this answer is rejected against that of accepted/right.py" in build(space).said("error")


def test_with_no_solution_the_given_answers_stand(space):
    add_problem(space, solution=None, inputs=[6])
    space.write("problems/p/samples/1.ans", "8\n")
    with pytest.raises(SpecError, match=r"n006 has no \.ans file"):
        build(space)
    space.write("problems/p/tests/n006.ans", "12\n")
    built = build(space)
    assert (built.answer("n006"), built.diagnostics, built.started) == (b"12\n", [], 0)


def test_an_imported_problem_keeps_its_answers_and_skips_a_missing_language(space):
    space.write("contest.yaml", "languages: {odd: {extensions: [.odd], run: 'no-such-interpreter {main}'}}")
    add_problem(space, "imported: true")
    space.write("problems/p/tests/n006.ans", b"  12\n")
    space.write("reference/p/accepted/a.odd", DOUBLE)
    space.write("reference/p/accepted/b.hs", DOUBLE)
    space.write("reference/p/accepted/python2.py", "print 2 * input()\n")
    built = build(space)
    assert (built.answer("n006"), built.answer("n015"), built.said("error")) == (b"  12\n", b"30\n", "")
    assert "not installed: accepted/a.odd, accepted/b.hs" in built.said("warning")
    assert "python2.py: it does not compile" in built.said("warning")


def test_named_files_replace_the_standard_streams(space):
    solution = "print('noise')\nprint(2 * int(open('p.in').read()), file=open('p.out', 'w'))\n"
    add_problem(space, "input_file: p.in\noutput_file: p.out\n", solution=solution)
    space.write("reference/p/wrong_answer/prints.py", "print(2 * int(open('p.in').read()))\n")
    space.write("reference/p/run_time_error/reads.py", DOUBLE)
    built = build(space)
    assert (built.said("error"), built.answer("n006")) == ("", b"12\n")
    assert built.judged["wrong_answer/prints.py"].message == "it writes no file named p.out"
