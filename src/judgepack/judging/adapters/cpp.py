"""A checker or interactor as one C++14 file that speaks a judge's protocol."""

from __future__ import annotations

import codecs
import posixpath
import re
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from importlib.resources import files

from judgepack.diagnostics import Rejected
from judgepack.finished import Test
from judgepack.judging.adapters.protocols import Protocol, Target
from judgepack.judging.comparisons import tokens
from judgepack.judging.source import ToolSource
from judgepack.workspace.model import MIB, Comparison
from judgepack.workspace.sources import TESTLIB

MAX_CARRIED = 2 * MIB
"""Of answers inside a checker: its source is kept in the judge's database and sent with every submission."""

_FINGERPRINT_MODULUS = 31_415_926_535_897_921
"""A prime that still fits 64 bits when multiplied by 256."""
_SYSTEM_INCLUDE = re.compile(rb"^#include <.*>.*\n", re.MULTILINE)
_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*(?:include[ \t]*["<]([^">\n]+)[">]|pragma[ \t]+once\b).*', re.MULTILINE)
_ESCAPES = [
    chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\?' else "\\n" if byte == 10 else f"\\{byte:03o}"
    for byte in range(256)
]


def built_in(comparison: Comparison, target: Target, carried: Sequence[Test] | None) -> bytes:
    if carried is not None and comparison.name == "tokens":
        statement = f"compare_fingerprints({_FINGERPRINT_MODULUS}, {_carried(carried, _fingerprint)});"
    else:
        tolerance = _braces(_literal(f"{amount or 0:f}") for amount in (comparison.absolute, comparison.relative))
        answer = _carried(carried) if carried is not None else "contents(argument('A'))"
        statement = f"compare({_literal(comparison.name)}, {tolerance}, {answer});"
    start = _start("", target, False, [statement])
    return _part("reply.hpp") + _part("comparisons.hpp") + start + _main("")


def hosted(
    source: ToolSource, target: Target, carried: Sequence[Test] | None, full_score: Fraction, leaves_files: bool = False
) -> bytes:
    """`leaves_files` says that the judge must find what it writes for a checker or for the next pass."""
    parts = ["reply.hpp", "on_disk.hpp" if target.on_windows else "in_memory.hpp"]
    if target.few_calls:
        parts.append("few_calls.hpp")
    answer = """argument('A').empty() ? hold("answer", "") : argument('A')"""
    if carried is not None:
        answer = f'hold("answer", {_carried(carried)})'
    arguments = _braces(map(_literal, source.tool.arguments))
    statements = [
        f"guest.testlib = {_truth(source.kind == 'testlib')};",
        f"guest.icpc_arguments = {_truth(source.protocol == 'icpc')};",
        f"guest.full_score = {float(full_score)!r};",
        f"host(guest_main, {_truth(source.interactive)}, {answer}, {arguments});",
    ]
    if source.interactive and target.kills_solution:
        parts.append("lingering.hpp")
        statements.insert(0, "call.before_crediting = await_solution;")
    parts.append("hosting.hpp")
    if leaves_files and "F" in target.protocol.checker:
        parts.append("feedback_folder.hpp")
        statements.insert(0, "enter_feedback_folder();")
    if source.open_ended:
        statements.insert(0, "call.open_ended = true;")
    start = _start(", Main guest_main", target, source.interactive, statements)
    # Only the last line comes after the guest, out of the reach of macros such as `#define int long long`.
    guest = one_file(source, keep_testlib=False) + b"\n#undef main\n#undef int\n"
    return b"".join(map(_part, parts)) + start + guest + _main(", judgepack_guest_main")


def with_private_testlib(source: ToolSource) -> ToolSource:
    """Its testlib.h in a nameless namespace, so that the compiler skips what the program does not use.

    With -O2 that more than halves the time to compile, for which several judges allow only 10 s.
    """
    opening = b"#ifdef JUDGEPACK_HOSTED\ninline namespace {\n#endif\n"
    closing = b"\n#ifdef JUDGEPACK_HOSTED\n}\n#endif\n"
    private = {
        name: b"".join([*_SYSTEM_INCLUDE.findall(text), opening, text.removeprefix(codecs.BOM_UTF8), closing])
        for name, text in source.testlib.items()
    }
    return replace(source, files={**source.files, **private})


def one_file(source: ToolSource, keep_testlib: bool) -> bytes:
    """The program with each of its own headers written out where it is first included."""
    seen: set[str] = set()

    def expand(name: str) -> bytes:
        def included(match: re.Match[bytes]) -> bytes:
            if match[1] is None:
                return b""
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[1].decode(errors="replace")))
            if path not in source.files:
                return match[0]
            if keep_testlib and path in source.testlib:
                return f'#include "{TESTLIB}"'.encode()
            return b"" if path in seen else expand(path)

        seen.add(name)
        text = source.files[name].removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
        return _INCLUDE.sub(included, text).rstrip(b"\n") + b"\n"

    return b"".join(expand(name) for name in source.programs if name not in seen)


def _start(guest: str, target: Target, interactive: bool, statements: Sequence[str]) -> bytes:
    fixed = _braces(map(_literal, target.protocol.fixed_arguments))
    lines = [
        f"call.arguments = {fixed};"
        if target.protocol.fixed_arguments
        else "call.arguments.assign(argv + 1, argv + argc);",
        f"call.protocol = {_protocol(target.protocol, interactive)};",
        *(f"if ({when}) call.protocol = {_protocol(other, interactive)};" for when, other in target.guesses),
        *statements,
    ]
    head = ("template <class Main>\n" if guest else "") + f"void start(int argc, char **argv{guest})"
    body = "".join(f"    {line}\n" for line in lines)
    return f"namespace judgepack {{\n\n{head} {{\n{body}}}\n\n}}  // namespace judgepack\n\n".encode()


def _main(guest: str) -> bytes:
    return f"int main(int argc, char **argv) {{ judgepack::start(argc, argv{guest}); }}\n".encode()


def _protocol(protocol: Protocol, interactive: bool) -> str:
    letters, scores_on_stdout, replies = protocol.call(interactive)
    rows = ""
    for code, writes in replies:
        listed = _braces(f"Write({_literal(where)}, {_literal(text)})" for where, text in writes)
        rows += f"\n        Reply{{{code}, {listed}}},"
    return f"Protocol{{{_literal(letters)}, {_truth(scores_on_stdout)}, {{{rows}\n    }}}}"


def _fingerprint(answer: bytes) -> bytes:
    digits = bytearray([1])
    for token in tokens(answer):
        digits += token + b" "
    return b"%d" % (int.from_bytes(digits, "big") % _FINGERPRINT_MODULUS)


def _carried(tests: Sequence[Test], kept: Callable[[bytes], bytes] = bytes) -> str:
    """An expression for what is `kept` of the answer to the input at hand."""
    answers: dict[tuple[int, int], bytes] = {}
    inputs: dict[tuple[int, int], str] = {}
    for test in tests:
        key = test.input.size, zlib.crc32(test.input.path.read_bytes())
        if inputs.setdefault(key, test.input.digest) != test.input.digest:
            raise Rejected(f"a checker cannot tell test {test.name} from an earlier one with the same size and CRC-32")
        answers.setdefault(key, kept(test.answer.path.read_bytes() if test.answer else b""))
        if sum(map(len, answers.values())) > MAX_CARRIED:
            raise Rejected(
                "this judge gives a checker no answer file, and the answers are more than the "
                f"{MAX_CARRIED // MIB} MiB that a checker can carry"
            )
    rows = (
        f"\n        Carried{{{length}, {crc}u, {len(text)}, {_literal(text)}}}"
        for (length, crc), text in answers.items()
    )
    return f"carried_answer({_braces(rows)})"


def _part(name: str) -> bytes:
    return files(__package__).joinpath(name).read_bytes() + b"\n"


def _literal(text: str | bytes) -> str:
    return '"' + "".join(_ESCAPES[byte] for byte in (text.encode() if isinstance(text, str) else text)) + '"'


def _braces(items: Iterable[str]) -> str:
    return "{" + ", ".join(items) + "}"


def _truth(value: bool) -> str:
    return "true" if value else "false"
