"""Words for bytes that do not follow the layout, above all for the ones that an editor does not show."""

from __future__ import annotations

import codecs
import re
import unicodedata

from judgepack.diagnostics import excerpt
from judgepack.language.write import show
from judgepack.validation.runtime.scanner import MAX_BYTES, MAX_DIGITS, MAX_IDLE_PASSES, Malformed

TOO_LARGE = f"the file is larger than the limit of {MAX_BYTES >> 20} MiB"
_KINDS = {"int": "an integer", "decimal": "a decimal", "word": "a word", "char": "one character", "line": "a line"}
_MISSPELLINGS = (
    (rb"-0(\.0+)?", "zero has no minus sign"),
    (rb"-?0[0-9][0-9.]*", "a number has no leading zeros"),
    (rb"\+[0-9.]+", "a number has no plus sign"),
    (rb"-?[0-9.]+[eE][-+]?[0-9]+", "a number has no exponent"),
    (rb"-?[0-9]+(,[0-9]*)+", "a number has no commas"),
    (rb"-?(\.[0-9]+|[0-9]+\.)", "a point has digits on both sides"),
    (rb"-?([0-9]+\.)?[0-9]{%d,}(\.[0-9]*)?" % (MAX_DIGITS + 1), f"a number has at most {MAX_DIGITS} digits"),
)


def token_at(data: bytes, at: int) -> bytes:
    return re.split(rb"[ \t\r\n]", data[at : at + 2 * MAX_DIGITS + 4], maxsplit=1)[0]


def described(fault: Malformed, data: bytes, label: str) -> str:
    """`label` is the name that was to be read, with its subscripts."""
    if fault.wanted == "a smaller file":
        return TOO_LARGE
    if fault.wanted == "fewer empty passes":
        return f"more than {MAX_IDLE_PASSES} passes of a repeat read nothing, which is the limit"
    if fault.wanted == "a length":
        length = "cannot be computed" if fault.detail is None else f"would be {excerpt(show(fault.detail))}"
        return f"the length of {fault.name or 'the repeat that starts here'} {length}"
    return _encoding(data, fault.at) or _white_space(fault, data) or _mismatch(fault, data, label)


def _encoding(data: bytes, at: int) -> str:
    head = data[:4]
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or re.fullmatch(rb"(?:[\n-~]\0){2}", head):
        return "the file is UTF-16, but an input is plain ASCII"
    if at == 0 and head.startswith(codecs.BOM_UTF8):
        return "the file starts with a byte-order mark (BOM)"
    if b"\0" in data[at : at + 512]:
        return "the file is binary: it has NUL bytes"
    odd = re.match(rb"[!-~]*([^\t\n\r -~].{0,3})", data[at : at + 80], re.DOTALL)
    if not odd:
        return ""
    char = odd[1].decode(errors="replace")[0]
    if char == "\ufffd":
        return f"found the byte 0x{odd[1][0]:02X}, but an input is plain ASCII"
    name = unicodedata.name(char, "control character").lower().replace("fullwidth", "full-width")
    return f"found U+{ord(char):04X} ({name}), but an input is plain ASCII"


def _white_space(fault: Malformed, data: bytes) -> str:
    at, ahead = fault.at, data[fault.at : fault.at + 512]
    ending = fault.wanted in ("the end of the line", "an empty line")
    starts_line = data[max(at - 1, 0) : at] in (b"\n", b"") or at == 0
    if ahead.startswith(b"\r"):
        style = "CRLF, as on Windows" if ahead.startswith(b"\r\n") else "a carriage return (CR)"
        return f"the line ends with {style}, but lines end with LF alone"
    if fault.wanted == "the end of the file":
        return "there is a blank line after the last line" if not ahead.strip() else ""
    if ahead.startswith(b"\t"):
        return "found a tab, but values are separated by one space"
    if ahead.startswith(b" "):
        if re.match(rb"[ \t]*(?:[\r\n]|\Z)", ahead):
            return "the line has a trailing space" if ending else ""
        if starts_line and not ending:
            return "the line starts with a space"
        if data[at - 1 : at] == b" ":
            return "found two spaces, but values are separated by one"
        if fault.wanted == "char":
            return "found a space, but the characters of a row have none between them"
    return "the last line does not end with a newline" if fault.wanted == "the end of the line" and not ahead else ""


def _mismatch(fault: Malformed, data: bytes, label: str) -> str:
    options = " or ".join(f"`{excerpt(option)}`" for option in fault.detail or ())
    wanted = f"{fault.wanted} {options}".removeprefix("literal").strip()
    wanted = _KINDS.get(wanted, wanted) + (f" for {label}" if label else "")
    ahead = data[fault.at : fault.at + 512].lstrip(b" ")
    if not ahead:
        return f"expected {wanted}, but the file {'ends' if len(data) else 'is empty'}"
    if ahead[:1] in b"\r\n":
        is_blank = fault.at == 0 or data[fault.at - 1 : fault.at] == b"\n"
        return f"expected {wanted}, but the line {'is blank' if is_blank else 'ends'}"
    token = token_at(data, fault.at)
    rules = _MISSPELLINGS if fault.wanted in ("int", "decimal") else ()
    rule = next((f": {text}" for pattern, text in rules if re.fullmatch(pattern, token)), "")
    found = token if fault.wanted in _KINDS else ahead.splitlines()[0]
    return f"expected {wanted}, found `{excerpt(found, 40)}`{rule}"
