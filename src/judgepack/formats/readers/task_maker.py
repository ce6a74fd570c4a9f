"""The lists of tests in a task of CMS or task-maker: gen/GEN and gen/cases.gen."""

from __future__ import annotations

import shlex
from dataclasses import dataclass, field
from fractions import Fraction

from judgepack.diagnostics import Place, Rejected, excerpt
from judgepack.formats.readers.settings import number_in, text_of
from judgepack.formats.readers.tree import File


@dataclass(frozen=True)
class GenLine:
    path: str
    """Of a generator, or of an input. Nothing stands for the task's one generator."""
    arguments: tuple[str, ...] | None
    """None for an input, which is copied."""


@dataclass
class GenSubtask:
    points: Fraction | None
    """None for the tests before the first subtask."""
    name: str = ""
    depends: list[str] = field(default_factory=list)
    recipes: list[GenLine] = field(default_factory=list)


def read_gen(file: File) -> list[GenSubtask]:
    sections = [GenSubtask(None)]
    for line, text in enumerate(text_of(file).splitlines(), 1):
        command, _, comment = text.partition("#")
        word, _, rest = comment.strip().partition(":")
        rest = rest.partition("#")[0].strip()
        if command.strip():
            sections[-1].recipes.append(GenLine("", tuple(command.split())))
        elif word == "ST":
            sections.append(GenSubtask(number_in(rest, "a subtask's score", Place(file.path, line))))
        elif word == "COPY":
            sections[-1].recipes.append(GenLine(rest, None))
        elif word == "STNAME":
            sections[-1].name = rest
        elif word == "STDEP":
            sections[-1].depends += rest.split()
    return sections


def read_cases_gen(file: File) -> list[GenSubtask]:
    sections = [GenSubtask(None)]
    generators: dict[str, str] = {}
    current = "default"
    for line, text in enumerate(text_of(file).splitlines(), 1):
        text, place = text.partition("#")[0].strip(), Place(file.path, line)
        try:
            match shlex.split(text[1:] if text.startswith(":") else text and f"RUN {current} {text}"):
                case ["GEN", name]:
                    current = name
                case ["GEN", name, path, *_]:
                    generators[name] = path
                case ["SUBTASK", points, *name]:
                    sections.append(GenSubtask(number_in(points, "a subtask's score", place), "".join(name)))
                    current = "default"
                case ["STDEP", *names]:
                    sections[-1].depends += names
                case ["COPY", *path]:
                    sections[-1].recipes.append(GenLine(" ".join(path), None))
                case ["RUN", name, *arguments]:
                    sections[-1].recipes.append(GenLine(generators[name], tuple(arguments)))
                case [word, *_] if word not in ("VAL", "CONSTRAINT"):
                    raise Rejected(f"`{excerpt(word)}` is not a command of cases.gen", place)
        except (ValueError, KeyError):
            raise Rejected("this line has an open quote, or names an unknown generator", place) from None
    return sections
