"""What a statement says of the files that come with it: a grader's signatures, and links to the attachments."""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from judgepack.statements.markup import code, code_block, paragraphs
from judgepack.statements.wording import Wording
from judgepack.workspace.attachments import FOLDER, TESTING_TOOL, attachment_names, sample_input_name
from judgepack.workspace.graders import C_FAMILY, LANGUAGE_TITLES, Grader
from judgepack.workspace.model import Problem

_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|\#(?:\\\n|[^\n])*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|\s+|\w+|.""",
    re.DOTALL,
)
_BEFORE_BODY = re.compile(r"\)(?:\s*(?:const|noexcept|override)\b|\s*throws [\w\s.,]+|\s*->[^;{]+)*\s*$")
_NOISE = re.compile(r"^\s*(?:import|using namespace) [^;\n]*;|^extern \"C\" \{(.*)^\}", re.MULTILINE | re.DOTALL)


def attachment_address(name: str) -> str:
    """From the statement's folder."""
    return f"{FOLDER}/{quote(name)}"


def attachments(problem: Problem, say: Wording) -> str:
    links = [f"[{code(name)}]({attachment_address(name)})" for name in attachment_names(problem)]
    command = code(f"python3 {TESTING_TOOL} {sample_input_name(1)} ./solution")
    return paragraphs(
        say("kinds.attachments", files=say("list.comma").join(links)) if links else "",
        say("kinds.testing_tool", command=command) if problem.testing_tool and problem.samples else "",
    )


def grader(problem: Problem, say: Wording) -> str:
    """An imported statement has its own account."""
    if problem.grader is None or problem.imported:
        return ""
    parts = [say.paragraph(say("kinds.grader"), say("kinds.sample_grader") if problem.grader.samples else "")]
    languages: dict[str, list[str]] = {}
    public = replace(problem.grader, headers=problem.grader.handed_out_headers(problem.attachments))
    for language in public.languages:
        if text := _signatures(public, language):
            languages.setdefault(text, []).append(language)
    for text, alike in languages.items():
        titles = say.listing([LANGUAGE_TITLES[language] for language in alike], "or")
        if headers := [code(name) for name in problem.grader.headers if alike[0] in C_FAMILY]:
            parts.append(say("kinds.signature_with_header", language=titles, header=say.listing(headers)))
        else:
            parts.append(say("kinds.signature", language=titles))
        parts.append(code_block(text, alike[-1]))
    return paragraphs(*parts)


def _signatures(grader: Grader, language: str) -> str:
    """From files that contestants get, without their comments, which are in one language only."""
    stub = [grader.stubs[language]] if language in grader.stubs else []
    sources = [*grader.headers.values()] if language in C_FAMILY and grader.headers else stub
    outline = _python_outline if language == "python" else _braced_outline
    return "\n".join(line for path in sources for line in outline(_text(path)))


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def _python_outline(source: str) -> Iterator[str]:
    try:
        yield from _definitions(ast.parse(source).body)
    except (SyntaxError, ValueError):
        return  # The build says so when it compiles the stub.


def _definitions(statements: list[ast.stmt]) -> Iterator[str]:
    for each in statements:
        if isinstance(each, ast.FunctionDef):
            returned = f" -> {ast.unparse(each.returns)}" if each.returns else ""
            yield f"def {each.name}({ast.unparse(each.args)}){returned}: ..."
        elif isinstance(each, ast.ClassDef):
            yield f"class {each.name}:"
            yield from (f"    {line}" for line in _definitions(each.body))


def _braced_outline(source: str) -> list[str]:
    """The declarations of C, C++ or Java: each function's body becomes `;`."""
    kept, depth = "", 0
    for token in _TOKEN.findall(source):
        if depth:
            depth += (token == "{") - (token == "}")
        elif token == "{" and _BEFORE_BODY.search(kept[-300:]):
            kept, depth = kept.rstrip() + ";", 1
        elif not token.startswith(("//", "/*", "#")):
            kept += token
    kept = _NOISE.sub(lambda found: found[1] or "", kept)
    return [line.rstrip() for line in textwrap.dedent(kept).splitlines() if line.strip()]
