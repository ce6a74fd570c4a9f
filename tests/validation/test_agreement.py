"""On random specs and inputs, the Python reader, the C++ validator and a naive evaluator say the same."""

import re

from hypothesis import given, settings
from survey.random_specs import sketches
from validation.native import Both
from validation.oracle import Oracle

from judgepack.diagnostics import SpecError
from judgepack.language.write import write_input
from judgepack.validation.reader import Illegal, Reader

INSERTS = [b" ", b"\n", b"\r", b"\t", b"0", b"-", b"+", b".", b"1", b"a", b"\0", b"\x7f", b"\xc2\xa0", b"9" * 19]
TOKENS = [b"-0", b"00", b"4", b"-1", b"1.", b".5", b"-0.0", b"1e1", b"END 0", b"%d" % 2**63, b"%d" % (2**64 + 1), b""]


def damaged(data, rng):
    at, lines = rng.randint(0, len(data)), data.splitlines(keepends=True)
    line = rng.randint(0, len(lines))
    token = rng.choice([*re.finditer(rb"\S+|\Z", data)])
    return rng.choice(
        [
            data[:at] + rng.choice(INSERTS) + data[at:],
            data[:at] + data[at + 1 :],
            data[:at],
            data[: token.start()] + rng.choice(TOKENS) + data[token.end() :],
            b"".join(lines[:line] + lines[line + 1 :]),
            b"".join(lines[: line + 1] + lines[line:]),
        ]
    )


def compare_constraints(sketch, folder, flags=()):
    """Each constraint is a subtask of its own, so that one compile judges many, and none hides another."""
    lines = [sketch.constraint() for _ in range(25)]
    subtasks = [sketch.with_constraints([line]) for line in lines]
    both = Both(sketch.spec, folder, subtasks, flags)
    readers = [Reader(spec) for spec in subtasks]
    for _ in range(12):
        data = sketch.input()
        oracle, survey = Oracle(sketch.spec, both.reader.read(data)), both.reader.survey(data)
        native = both.native(data)
        for index, spec in enumerate(subtasks):
            holds = all(map(oracle.holds, spec.constraints[len(sketch.spec.constraints) :]))
            context = sketch.layout, lines[index], data
            assert (index not in survey.outside, index not in native.outside) == (holds, holds), context
            assert holds or explains(readers[index], data, lines[index]), context
        for index, (subtask, bound) in enumerate(both.reader.lowered.bounds):
            if subtask not in survey.outside:
                reached = oracle.reaches(bound)
                assert (index in survey.reached, index in native.reached) == (reached, reached), (bound.label, data)


def explains(reader, data, constraint):
    try:
        reader.read(data)
    except Illegal as illegal:
        return illegal.cause.constraint == constraint and 1 <= illegal.diagnostic.place.line <= data.count(b"\n") + 1
    return False


def compare_damage(sketch, folder, flags=()):
    """Here the constraints are the problem's own, so the C++ validator also relies on the ranges that they imply."""
    try:
        spec = sketch.with_constraints([sketch.constraint() for _ in range(sketch.rng.randint(0, 2))])
    except SpecError:
        spec = sketch.spec
    both = Both(spec, folder, flags=flags)
    for _ in range(20):
        data = sketch.input()
        for candidate in (data, *(damaged(data, sketch.rng) for _ in range(4))):
            if both.accepts(candidate):
                assert write_input(spec, both.reader.read(candidate)) == candidate
                assert both.reader.mend(candidate) == (candidate, [])


@settings(max_examples=12)
@given(sketches)
def test_every_constraint_means_the_same_to_all_three(tmp_path_factory, sketch):
    compare_constraints(sketch, tmp_path_factory.mktemp("validator"))


@settings(max_examples=12)
@given(sketches)
def test_both_validators_agree_on_damaged_inputs(tmp_path_factory, sketch):
    compare_damage(sketch, tmp_path_factory.mktemp("validator"))
