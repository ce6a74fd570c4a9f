"""Jinja templates, run where they can reach nothing but their names, and stopped when they grow without bound."""

from __future__ import annotations

import marshal
import re
import traceback
from collections.abc import Callable, Mapping, MutableMapping, Sized
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn

from jinja2 import (
    BaseLoader,
    Environment,
    StrictUndefined,
    Template,
    TemplateError,
    TemplateNotFound,
    TemplateSyntaxError,
)
from jinja2.bccache import bc_magic
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment
from jinja2.utils import missing

from judgepack.diagnostics import Place, SpecError, nearest
from judgepack.workspace.model import MIB, Workspace
from judgepack.workspace.text import read_text

OWN_TEMPLATES = Path(__file__).parent / "templates"
MAX_STEPS = 200_000
"""Calls, and items of `range`, in one rendering."""
MAX_VALUE_SIZE = MIB

Memo = Callable[[object, Callable[[], str]], str]
"""Given a key and a way to compute a text, it may answer from a cache."""


def afresh(key: object, compute: Callable[[], str]) -> str:
    return compute()


class _Undefined(StrictUndefined):
    def _fail_with_undefined_error(self, *args: Any, **kwargs: Any) -> NoReturn:
        owner, name = self._undefined_obj, self._undefined_name
        if self._undefined_hint:
            raise _TemplateFault(self._undefined_hint)
        choices = vars(owner) if isinstance(owner, SimpleNamespace) else owner if isinstance(owner, dict) else ()
        raise _TemplateFault(f"`{name}` is not defined", str(name), None if owner is missing else list(choices))

    # Undefined binds these to its own method when the class is made.
    __str__ = __iter__ = __len__ = __bool__ = __getitem__ = __call__ = _fail_with_undefined_error


class _TemplateFault(Exception):
    def __init__(self, message: str, name: str = "", choices: list[str] | None = None) -> None:
        super().__init__(message)
        self.name, self.choices = name, choices


class Sandbox(SandboxedEnvironment):
    """For one rendering at a time. `prepare` rewrites each source before Jinja reads it, and keeps its lines."""

    intercepted_binops = frozenset({"*", "**", "+", "%"})

    def __init__(
        self,
        workspace: Workspace,
        limit: int,
        prepare: Callable[[str, str], str] = lambda source, file: source,
        memo: Memo = afresh,
        **options: Any,
    ) -> None:
        super().__init__(
            undefined=_Undefined, loader=_Loader(self._source, memo), keep_trailing_newline=True, **options
        )
        self._workspace, self._limit, self._prepare = workspace, limit, prepare
        self._sources: dict[str, str] = {}
        self._steps = 0
        self.globals = {"range": self._range, "namespace": self.globals["namespace"]}
        for name in ("random", "center", "indent", "wordwrap", "batch", "slice", "format"):
            del self.filters[name]  # Not reproducible, or able to make a huge value in one step.

    def render(self, name: str, names: Mapping[str, object], source: str | None = None) -> str:
        """The template of that name in templates/, or else `source`, which messages call by that name."""
        if source is not None:
            self._sources[name] = source
        size, chunks = 0, []
        try:
            for chunk in self.get_template(name).generate(names):
                chunks.append(chunk)
                if (size := size + len(chunk)) > self._limit:
                    raise SpecError(f"this template makes more than {self._limit // MIB} MiB of text", Place(name))
        except TemplateSyntaxError as error:
            raise SpecError(
                f"bad template: {error.message}", self._place(error.filename or name, error.lineno)
            ) from None
        except (
            _TemplateFault,
            TemplateError,
            ArithmeticError,
            TypeError,
            ValueError,
            LookupError,
            RecursionError,
            MemoryError,
        ) as error:
            raise self._explain(error, name, names) from None
        return "".join(chunks)

    def _explain(self, error: BaseException, name: str, names: Mapping[str, object]) -> SpecError:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in self._sources]
        place = self._place(frames[-1].filename, frames[-1].lineno or 0) if frames else Place(name)
        if isinstance(error, TemplateNotFound):
            return SpecError(f"there is no `{error.name}` in templates/", place)
        if isinstance(error, _TemplateFault) and error.name:
            return SpecError(str(error), place, nearest(error.name, names if error.choices is None else error.choices))
        return SpecError("this template nests too deeply" if isinstance(error, RecursionError) else str(error), place)

    def _place(self, file: str, line: int) -> Place:
        return Place(file, line, text="".join(self._sources.get(file, "").split("\n")[line - 1 : line]))

    def _source(self, name: str) -> tuple[str, str]:
        """A template's prepared text, and its name in messages. `judgepack/NAME` is the tool's own, to be extended."""
        folder = self._workspace.root / "templates"
        added, own = folder / name, OWN_TEMPLATES / name.removeprefix("judgepack/")
        if name not in self._sources:
            if added.is_file() and added.resolve().is_relative_to(folder.resolve()):
                name = self._workspace.show(added)
                self._sources[name] = read_text(added, self._workspace)
            elif own.is_file() and own.parent == OWN_TEMPLATES:
                name = f"judgepack/{own.name}"
                self._sources[name] = own.read_text(encoding="utf-8")
            else:
                raise TemplateNotFound(name)
        return self._prepare(self._sources[name], name), name

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise _TemplateFault(f"this template takes more than {MAX_STEPS} steps")

    def _range(self, *arguments: Any) -> range:
        numbers = range(*map(int, arguments))
        self._spend(len(numbers))
        return numbers

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        self._spend(1)
        if isinstance(text := getattr(function, "__self__", None), str):
            widths = [each for each in args if isinstance(each, int)]
            _limit(max(widths, default=0) + len(text), function.__name__)
        return super().call(context, function, *args, **kwargs)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        sizes = [len(side) if isinstance(side, Sized) else int(side).bit_length() for side in (left, right)]
        if operator == "%" and isinstance(left, str):
            size = max(map(int, re.findall(r"%[^\d%]?(\d+)", left)), default=0)
        elif operator == "**":
            size = sizes[0] * abs(right) * 16
        elif operator == "*" and isinstance(left, Sized) != isinstance(right, Sized):
            size = len(left) * right if isinstance(left, Sized) else left * len(right)
        else:
            size = sum(sizes)
        _limit(size, operator)
        return super().call_binop(context, operator, left, right)


def _limit(size: int, operation: str) -> None:
    if size > MAX_VALUE_SIZE:
        raise _TemplateFault(f"the result of this `{operation}` is too large")


class _Loader(BaseLoader):
    def __init__(self, find: Callable[[str], tuple[str, str]], memo: Memo) -> None:
        self._find, self._memo = find, memo

    def load(self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None) -> Template:
        """Compiling a page takes far longer than filling it in."""
        source, file = self._find(name)
        key = ["template", bc_magic, name, file, source]
        code = self._memo(key, lambda: marshal.dumps(environment.compile(source, name, file)).hex())
        return Template.from_code(environment, marshal.loads(bytes.fromhex(code)), globals or {})
