"""The keys of problem.yaml that choose the kind of problem."""

from __future__ import annotations

from fractions import Fraction

from judgepack.diagnostics import SpecError
from judgepack.language.model import Spec
from judgepack.workspace.document import YamlFile
from judgepack.workspace.kinds import (
    Batch,
    CheckedInteractive,
    Interactive,
    InteractiveMultiPass,
    MultiPass,
    OutputOnly,
    ProblemKind,
)
from judgepack.workspace.model import MIB, Subtask, Tool
from judgepack.workspace.schema import ProblemKeys
from judgepack.workspace.tools import Toolbox

OUTPUT_ONLY_LIMITS = {"time_limit": 60.0, "memory_limit": 2048 * MIB}
"""They bind only the jury's programs, so neither need be given, and the contest's defaults do not apply."""


def kind_of(keys: ProblemKeys, document: YamlFile, toolbox: Toolbox) -> ProblemKind:
    kind = _chosen(keys, document, toolbox)
    for key in kind.refused_keys:
        if key in keys.model_fields_set and getattr(keys, key) is not False:
            raise SpecError(f"a problem that is {kind.name} has no `{key}`", document.key_place(key))
    if keys.testing_tool and not (kind.interactor and kind.interactor.protocol == "python"):
        hint = "write your own tool and put it in attachments/"
        message = "only an interactor that defines `interact` in Python can become a testing tool"
        raise SpecError(message, document.key_place("testing_tool"), hint)
    if keys.open_ended and not isinstance(kind.decider, Tool):
        message = "a built-in checker cannot tell that an output is better than the jury's"
        raise SpecError(message, document.key_place("open_ended"), "name a checker of your own")
    return kind


def _chosen(keys: ProblemKeys, document: YamlFile, toolbox: Toolbox) -> ProblemKind:
    checker = toolbox.checker(keys.checker, document.place("checker"))
    if keys.output_only:
        return OutputOnly(checker)
    if keys.interactor is not None:
        interactor = toolbox.tool(keys.interactor, "checkers", document.place("interactor"))
        if "checker" in keys.model_fields_set:
            return CheckedInteractive(checker, interactor, keys.passes)
        return InteractiveMultiPass(interactor, keys.passes) if keys.passes > 1 else Interactive(interactor)
    if keys.passes == 1:
        return Batch(checker)
    if not isinstance(checker, Tool):
        hint = "name a `checker` or an `interactor` of your own"
        raise SpecError("a built-in checker cannot make the next pass's input", document.key_place("passes"), hint)
    return MultiPass(checker, keys.passes)


def one_summed_subtask(spec: Spec | None) -> Subtask:
    """For an output-only problem with no subtasks, so that a missing file loses only its own test."""
    return Subtask("all", Fraction(100), spec, scoring="sum")
