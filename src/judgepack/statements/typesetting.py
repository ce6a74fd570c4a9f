"""Typst source becomes a PDF. It sees only the files that it is handed, and never prints an empty box."""

from __future__ import annotations

import re
import shutil
import tempfile
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import typst

from judgepack.diagnostics import Diagnostic, Place, SpecError, Undecided

_CJK = re.compile("[\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
_NO_GLYPH = re.compile(r'the text `"(?:\\u\{(\w+)\})?(.*?)"` could not be displayed')


class MissingFont(Undecided):
    def __init__(self, text: str) -> None:
        if _CJK.search(text):
            packages = "fonts-noto-cjk (Debian, Ubuntu), google-noto-serif-cjk-fonts (Fedora) or noto-fonts-cjk (Arch)"
        elif unicodedata.category(text[0]) == "So" and ord(text[0]) > 0xFFFF:
            packages = "fonts-noto-color-emoji (Debian, Ubuntu)"
        else:
            packages = "fonts-noto-core (Debian, Ubuntu)"
        super().__init__(f"no installed font has {text[0]} (U+{ord(text[0]):04X})", hint=f"install {packages}")

    def instead_of(self, file: str, source: Place | None) -> Diagnostic:
        """A build goes on without that PDF."""
        return Diagnostic("warning", f"{file} is not made: {self.diagnostic.message}", source, self.diagnostic.hint)


def make_pdf(source: str, files: Mapping[str, Path], check_glyphs: bool = True) -> bytes:
    """Typst's built-in fonts give the same bytes on every machine, so the system's are used only where they must be.

    Typst reports a missing glyph only in PDF/A, which cannot include other PDFs: turn `check_glyphs` off for those.
    """
    if check_glyphs and not _CJK.search(source):
        try:
            return _compile(source, files, _fonts(system=False), "pdf", ["a-2b"])
        except MissingFont:
            pass
    return _compile(source, files, _fonts(system=True), "pdf", ["a-2b"] if check_glyphs else [])


def as_png(image: Path) -> bytes:
    name = "image" + image.suffix.lower()
    source = f'#set page(width: auto, height: auto, margin: 0pt)\n#image("{name}", width: 600pt)'
    return _compile(source, {name: image}, _fonts(system=True), "png", [])


@cache
def _fonts(system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system)


def _compile(
    source: str, files: Mapping[str, Path], fonts: typst.Fonts, kind: typst.OutputFormat, standards: typst.PDFStandards
) -> bytes:
    with tempfile.TemporaryDirectory(prefix="judgepack-") as root:
        for name, path in files.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, Path(root, name))
        try:
            compiler = typst.Compiler(source.encode(), root=root, font_paths=fonts)
            made = compiler.compile(format=kind, pdf_standards=standards, timestamp=0, pdf_tags=False)
        except typst.TypstError as error:
            if missing := _NO_GLYPH.search(error.message):
                raise MissingFont(chr(int(missing[1], 16)) if missing[1] else missing[2]) from None
            line = re.search(r"^ *\d+ │ (.*)", error.diagnostic[error.diagnostic.find("error:") :], re.MULTILINE)
            message = error.message.replace(root, "")
            raise SpecError(f"Typst cannot set this: {message}", hint=f"at: {line[1][:200]}" if line else "") from None
    assert isinstance(made, bytes)
    return made


def typst_string(text: object) -> str:
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda char: f"\\u{{{ord(char[0]):x}}}", str(text)) + '"'
