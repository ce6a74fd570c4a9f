"""A Python checker or interactor as one script that speaks a judge's protocol and needs nothing installed."""

from __future__ import annotations

from fractions import Fraction
from importlib.resources import files
from pathlib import PurePath

from judgepack.diagnostics import Place, SpecError
from judgepack.judging.adapters.protocols import Protocol
from judgepack.judging.source import ToolSource
from judgepack.language.model import Spec


def script(source: ToolSource, spec: Spec | None, protocol: Protocol, full_score: Fraction = Fraction(1)) -> bytes:
    modules = _modules(source)
    main = next(iter(modules))
    if source.protocol == "python":
        modules |= _library(source, spec)
    embedded = "".join(f"    {name!r}: (\n{_lines(text)}    ),\n" for name, text in modules.items())
    scale = None if source.protocol == "python" else float(full_score)
    arguments = f"PROTOCOL, SOURCES, {main!r}, {source.interactive}, {list(source.tool.arguments)!r}, {scale}"
    arguments += f", {source.open_ended}"
    ending = f"\n\nPROTOCOL = {protocol.call(source.interactive)!r}\nSOURCES = {{\n{embedded}}}\nstart({arguments})\n"
    return b"#!/usr/bin/env python3\n" + files(__package__).joinpath("driver.py").read_bytes() + ending.encode()


def _modules(source: ToolSource) -> dict[str, bytes]:
    """By the names under which they are imported, the main one first."""
    home, modules = PurePath(source.programs[0]).parent, {}
    for name in source.programs:
        path = PurePath(name).with_suffix("")
        parts = path.relative_to(home).parts if path.is_relative_to(home) else (path.name,)
        modules[".".join(parts).removesuffix(".__init__")] = source.files[name]
        for end in range(1, len(parts)):
            modules.setdefault(".".join(parts[:end]), b"")
    return modules


def _library(source: ToolSource, spec: Spec | None) -> dict[str, bytes]:
    wanted = "interact" if source.interactive else "check" if spec is None or source.passes > 1 else "check(?:_case)?"
    if not source.mentions(rf"\bdef {wanted}\(".encode()):
        signature = "interact(v, solution)" if source.interactive else "check(v, output, answer)"
        hint = "`check_case` needs a declared `input`" if source.mentions(rb"def check_case") and not spec else ""
        hint = hint or ("`check_case` cannot ask for another pass" if source.passes > 1 else "")
        raise SpecError(f"this {source.role} must define `{signature}`", Place(source.shown), hint)
    modules = {"judgepack": b"", "judgepack.checking": files("judgepack").joinpath("checking.py").read_bytes()}
    if spec is not None:
        from judgepack.validation.standalone import reader_source

        modules["judgepack.reader"] = reader_source(spec).encode()
    return modules


def _lines(text: bytes) -> str:
    return "".join(f"        {line!r}\n" for line in text.splitlines(keepends=True) or [b""])
