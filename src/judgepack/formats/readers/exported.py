"""Checkers that an export from judgepack wrapped for another judge, taken out of their wrapping again."""

from __future__ import annotations

import codecs
import re
from dataclasses import replace

from judgepack.formats.readers.programs import PackagedProgram
from judgepack.judging.adapters.protocols import ICPC, ICPC_SHARES
from judgepack.workspace.sources import TESTLIB

_MARK = b"// Written by judgepack"
_BUILT_IN = re.compile(rb'^    compare\("([a-z ]+)", \{"([0-9.]+)", "([0-9.]+)"\}, ', re.MULTILINE)
_GUEST = re.compile(
    rb"\n    host\(guest_main, (?:.*\n(?= {8}Carried))*.*, \{(.*)\}\);\n\}\n\n.*\n\n((?s:.*))\n#undef main\n"
)
_STRING = re.compile(rb'"((?:[^"\\]|\\n|\\[0-3][0-7]{2})*)"')
_SCRIPT_PROTOCOL = re.compile(rb"^PROTOCOL = (.*)\nSOURCES = \{$", re.MULTILINE)
_SCRIPT_INTERACTS = re.compile(rb"^start\(PROTOCOL, SOURCES, '[^']*', True", re.MULTILINE)
_CONDITIONAL = re.compile(rb"^[ \t]*#[ \t]*(if|endif).*\n?", re.MULTILINE)


def is_exported(program: PackagedProgram) -> bool:
    return program.main.startswith(_MARK) or _SCRIPT_PROTOCOL.search(program.main) is not None


def is_exported_checker(program: PackagedProgram) -> bool:
    """Whether it is a Python checker's script, even if the judge runs it as an interactor."""
    return _SCRIPT_PROTOCOL.search(program.main) is not None and not _SCRIPT_INTERACTS.search(program.main)


def is_open_ended(program: PackagedProgram) -> bool:
    return program.main.startswith(_MARK) and b"\n    call.open_ended = true;\n" in program.main


def built_in_of(program: PackagedProgram) -> str | None:
    """The value of `checker` that this program stands for."""
    if program.main.startswith(_MARK) and b"\n    compare_fingerprints(" in program.main:
        return "tokens"
    if not (program.main.startswith(_MARK) and (call := _BUILT_IN.search(program.main))):
        return None
    name, absolute, relative = (part.decode() for part in call.groups())
    return float_checker(absolute, relative) if name == "float" else name


def float_checker(absolute: str, relative: str) -> str:
    """`0` stands for no tolerance of that kind."""
    if absolute == relative:
        return f"float {absolute}"
    amounts = {"absolute": absolute, "relative": relative}
    return " ".join(["float", *(f"{kind} {amount}" for kind, amount in amounts.items() if amount != "0")])


def unwrapped(program: PackagedProgram) -> tuple[PackagedProgram, list[str]] | None:
    """A program that judgepack can call, and its arguments."""
    name, text = next((name for name, text in program.files.items() if text is program.main), ""), program.main
    if text.startswith(_MARK) and (guest := _GUEST.search(text)):
        words = (codecs.decode(word, "unicode_escape").encode("latin-1") for word in _STRING.findall(guest[1]))
        return PackagedProgram(name, {name: guest[2]}, program.place), [word.decode(errors="replace") for word in words]
    if spoken := _SCRIPT_PROTOCOL.search(text):
        # The script carries the reader of the input's layout, so it stays whole and only changes its protocol.
        own_code = text[spoken.end() :].partition(b"\n    'judgepack': (")[0]
        protocol = (
            ICPC_SHARES
            if re.search(rb"\.(?:partial|minimize|maximize)\b|\bscore(?:_multiplier)?\.txt", own_code)
            else ICPC
        )
        call = repr(protocol.call(_SCRIPT_INTERACTS.search(text) is not None)).encode()
        return PackagedProgram(name, {name: text[: spoken.start(1)] + call + text[spoken.end(1) :]}, program.place), []
    return None


def with_testlib_apart(program: PackagedProgram) -> PackagedProgram:
    """Its `#include` is how judgepack knows a testlib program, so a testlib.h pasted into one becomes a file again."""
    text = program.files.get(program.name, b"")
    if (start := text.find(b"#ifndef _TESTLIB_H_")) < 0:
        return program
    depth = 0
    for directive in _CONDITIONAL.finditer(text, start):
        depth += 1 if directive[1] == b"if" else -1
        if depth == 0:
            rest = text[:start] + f'#include "{TESTLIB}"\n'.encode() + text[directive.end() :]
            return replace(program, files={**program.files, program.name: rest, TESTLIB: text[start : directive.end()]})
    return program
