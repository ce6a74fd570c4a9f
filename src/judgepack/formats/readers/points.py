"""testlib's `quitp`, whose number is a share here, and points or percent on other judges."""

from __future__ import annotations

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from judgepack.formats.readers.exported import is_exported, with_testlib_apart
from judgepack.formats.readers.package import Package
from judgepack.formats.readers.programs import PackagedProgram
from judgepack.formats.readers.tree import File

_QUITP = rb"\bquitp\s*\("
_OTHER_WAYS = rb"\bquitpi\s*\(|\bquitf?\s*\(\s*_points\b"
_PERCENT = rb"\b_pc\s*\("
_INCLUDE = re.compile(rb"^.*#[ \t]*include[ \t]*[\"<]testlib\.h[\">].*\n", re.MULTILINE)
_SHARE = """\
// The judge that this was written for reads the number of quitp in its own unit. judgepack reads a share of the test.
{definitions}static double judgepack_share(double points) {{ return {expression}; }}
#define quitp(points, ...) quitp(judgepack_share(points), ##__VA_ARGS__)
"""
_FULL = """\
// The number that earns all of this test. A test is known by the CRC-32 of its input without white space.
static double judgepack_full() {{
    std::ifstream input(inf.name.c_str(), std::ios::binary);
    unsigned sum = ~0u;
    for (char byte; input >> byte;) {{
        sum ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; bit++) sum = (sum >> 1) ^ (sum & 1 ? 0xEDB88320u : 0u);
    }}
    switch (~sum) {{
{cases}        default: return {usual};
    }}
}}
"""


def gives_points(program: PackagedProgram) -> bool:
    return with_testlib_apart(program).mentions(b"|".join((_QUITP, _OTHER_WAYS, _PERCENT)))


def with_shares(program: PackagedProgram, expression: str, definitions: str = "") -> PackagedProgram:
    """`expression` is C++ that turns the number `points` into a share."""
    apart = with_testlib_apart(program)
    if is_exported(program) or not apart.mentions(_QUITP):
        return program
    added = _SHARE.format(definitions=definitions, expression=expression).encode()
    guarded = b"#ifndef quitp\n" + added + b"#endif\n"
    files = {name: _INCLUDE.sub(lambda line: line[0] + guarded, text, 1) for name, text in apart.files.items()}
    return replace(apart, files=files)


def in_shares(package: Package, program: PackagedProgram, percent: bool) -> PackagedProgram:
    """For Polygon, where `quitp` gives percent or else the test's points. The package's groups must be known."""
    if is_exported(program) or not gives_points(program):
        return program
    program = with_testlib_apart(program)
    full = _full_numbers(package, percent)
    if full is None or program.mentions(_OTHER_WAYS) or (program.mentions(_PERCENT) and not percent):
        package.undecide(
            f"{program.name} gives {'percent' if percent else 'points'} in a way that is not converted; "
            "have it call `quitp` with a share from 0 to 1",
            program.place,
        )
        return program
    usual, others = full
    package.note(f"`quitp` gives {'percent' if percent else 'points'}; the copy turns that into a share", program.place)
    if not others:
        return with_shares(program, f"points / {float(usual)}")
    cases = "".join(f"        case {checksum}u: return {float(number)};\n" for checksum, number in others.items())
    definitions = _FULL.format(cases=cases, usual=float(usual))
    # On a test that is worth nothing, any number is all that it can earn.
    return with_shares(program, "judgepack_full() > 0 ? points / judgepack_full() : 1", definitions)


def _full_numbers(package: Package, percent: bool) -> tuple[Fraction, dict[int, Fraction]] | None:
    """The number that earns all of most tests, and of each other test by its checksum. None if that is not known."""
    if not percent and any(group.points and not group.summed and len(group.cases) > 1 for group in package.groups):
        return None
    numbers = list(_number_of_each_test(package, percent))
    counts = Counter(number for _, number in numbers if number)
    if not counts:
        return (Fraction(100), {}) if percent else None
    usual = max(counts, key=counts.__getitem__)
    if all(number == usual for _, number in numbers):
        return usual, {}
    by_checksum: dict[int, set[Fraction]] = {}
    for given, number in numbers:
        if isinstance(given, File):
            by_checksum.setdefault(_checksum(given), set()).add(number)
        elif number != usual and not percent:
            return None
    # A test that is worth nothing in one place is judged as it is where it counts.
    if any(len(same - {0}) > 1 for same in by_checksum.values()):
        return None
    return usual, {checksum: max(same) for checksum, same in by_checksum.items() if max(same) != usual}


def _number_of_each_test(package: Package, percent: bool) -> Iterator[tuple[File | str, Fraction]]:
    needed = {name for group in package.groups for name in group.depends}
    for group in package.groups:
        for at, case in enumerate(group.cases):
            worth = group.weights[at] if group.weights else group.points / len(group.cases)
            yield case.input, Fraction(100) if percent and (worth or group.name in needed) else worth


def _checksum(file: File) -> int:
    checksum = 0
    for chunk in file.chunks():
        checksum = zlib.crc32(b"".join(chunk.split()), checksum)
    return checksum
