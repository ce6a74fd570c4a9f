"""The keys of problem.yaml and contest.yaml. The JSON Schemas in schemas/ are made from these classes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from judgepack.diagnostics import SpecError, nearest
from judgepack.workspace import quantities
from judgepack.workspace.document import Key, YamlFile
from judgepack.workspace.model import FORMATS, MIB, Folder

MAX_COUNT = 1000
MAX_PASSES = 100


def _parsed(parse: Callable[[str], Any]) -> PlainValidator:
    def validate(value: Any) -> Any:
        if not isinstance(value, str):
            raise ValueError("one value is expected here")
        return parse(value)

    return PlainValidator(validate, json_schema_input_type=str | float)


def _chosen(value: Any, choices: Sequence[str]) -> Any:
    if value not in choices:
        raise PydanticCustomError("choice", "is not known here", {"hint": nearest(str(value), choices)})
    return value


def _one_of(*choices: str) -> BeforeValidator:
    return BeforeValidator(lambda value: _chosen(value, choices))


def _up_to(most: int, what: str) -> PlainValidator:
    def parse(text: str) -> int:
        if not 1 <= (count := quantities.whole(text)) <= most:
            raise ValueError(f"{what} is from 1 to {most}")
        return count

    return _parsed(parse)


def _expectation(text: str) -> Folder | Fraction:
    return quantities.number(text) if text[:1].isdigit() else Folder(_chosen(text, list(Folder)))


def _names(value: Any) -> Any:
    return [name.strip() for name in value.split(",")] if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Text = Annotated[str, _parsed(str)]
Seconds = Annotated[float, _parsed(quantities.seconds)]
Size = Annotated[int, _parsed(quantities.size)]
Points = Annotated[Fraction, _parsed(quantities.number)]
Lines = Annotated[list[str], BeforeValidator(_listed, json_schema_input_type=str | list[str])]
NameList = Annotated[list[str], BeforeValidator(_names, json_schema_input_type=str | int | list[str | int])]
Translated = Annotated[
    dict[str, str],
    BeforeValidator(lambda value: {"": value} if isinstance(value, str) else value, str | float | dict[str, str]),
]
FormatName = Annotated[str, _one_of(*FORMATS), Field(json_schema_extra={"enum": list(FORMATS)})]
LICENSES = ("unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission")


class Keys(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        for key in data if isinstance(data, dict) else ():
            if key not in cls.model_fields:
                raise PydanticCustomError("key", "unknown key", {"key": key, "hint": nearest(key, cls.model_fields)})
        return data

    @classmethod
    def read(cls, document: YamlFile) -> Self:
        try:
            return cls.model_validate(document.data)
        except ValidationError as error:
            raise _explain(error.errors()[0], document) from None


class SubtaskKeys(Keys):
    name: Text
    points: Points
    constraints: Lines = []
    """Added to the problem's."""
    validators: Lines = []
    depends: NameList = []
    """Earlier subtasks that must be passed in full."""
    scoring: Annotated[Literal["all", "sum"], _one_of("all", "sum")] = "all"
    tests: NameList | None = None
    """Glob patterns: only tests with a matching name join."""
    description: Translated = {}
    """Replaces the statement's own wording of the constraints."""
    constant_answer: bool = False
    """One output may pass all of its tests."""


class RecipeKeys(Keys):
    where: Lines = []
    """Further constraints on a random test."""
    shape: NameList = []
    generator: str | None = None
    """A program in generators/ and its arguments; {seed} is replaced."""
    arguments: Lines = []
    """Constraints on the names in braces in `generator`, such as {n}."""
    input: Text | None = None
    """The test itself."""
    count: Annotated[int, _up_to(MAX_COUNT, "a count")] = 1
    name: Text = ""


def _recipe(value: Any) -> Any:
    if isinstance(value, str) and value != "auto":
        raise ValueError("an entry of `tests` is `auto`, or has a key such as `where:` or `generator:`")
    return None if value == "auto" else value


RecipeEntry = Annotated[
    RecipeKeys | None, BeforeValidator(_recipe, json_schema_input_type=Literal["auto"] | RecipeKeys)
]


class PropertyKeys(Keys):
    constraints: Lines = []
    """Added to the problem's."""
    validators: Lines = []
    description: Translated = {}
    """Replaces the statement's own wording of the constraints."""


class RowKeys(Keys):
    constraints: Lines = []
    """Added to the problem's; also the names of properties."""
    shape: NameList = []
    generator: str | None = None
    """A program in generators/ and its arguments; {seed} and {point} are replaced."""
    arguments: Lines = []
    """Constraints on the generator's other names in braces."""
    score: Points | None = None
    """What each point of the row is worth."""
    constant_answer: bool = False
    """One output may pass all of the row's tests."""


def _with_keys(value: Any) -> Any:
    return value if isinstance(value, dict) else {"constraints": value}


def _row(value: Any) -> Any:
    return [_with_keys(entry) for entry in (value if isinstance(value, list) else [value])]


PropertyEntry = Annotated[PropertyKeys, BeforeValidator(_with_keys, str | list[str] | PropertyKeys)]
RowEntry = Annotated[list[RowKeys], BeforeValidator(_row, str | RowKeys | list[str | RowKeys] | None)]


class ConstructorKeys(Keys):
    program: str
    """A file in generators/ or validators/."""
    input: str | None = None
    """The layout of the draw, if it is not the input's."""
    constraints: Lines = []
    """What the draw obeys, in place of the problem's constraints."""


ConstructorEntry = Annotated[
    ConstructorKeys,
    BeforeValidator(lambda value: {"program": value} if isinstance(value, str) else value, str | ConstructorKeys),
]


class CheckerTestKeys(Keys):
    test: Text
    """The name of a sample or test."""
    output: Text
    expect: Annotated[Literal["accepted", "wrong_answer"], _one_of("accepted", "wrong_answer")]


class SolutionKeys(Keys):
    score: Points | None = None
    subtasks: dict[str, Annotated[Folder | Fraction, _parsed(_expectation)]] = {}
    """For each subtask, a folder's name such as `accepted`, or points."""


class SharedKeys(Keys):
    """What contest.yaml can set for every problem."""

    time_limit: Seconds | None = None
    """Such as 2s or 1500ms."""
    memory_limit: Size | None = None
    """Such as 256MB."""
    output_limit: Size = 64 * MIB
    formats: Annotated[list[FormatName], BeforeValidator(_names, json_schema_input_type=str | list[FormatName])] = [
        "icpc"
    ]
    author: Text = ""
    source: Text = ""
    license: Annotated[str, _one_of(*LICENSES), Field(json_schema_extra={"enum": list(LICENSES)})] = "unknown"


class ProblemKeys(SharedKeys):
    """problem.yaml"""

    title: Translated
    input: str | None = None
    """A picture of the input file."""
    constraints: Lines = []
    """One per line, as in a statement."""
    checker: str = "tokens"
    """A built-in comparison such as `float 1e-6`, or a file in checkers/."""
    checker_tests: list[CheckerTestKeys] = []
    interactor: str | None = None
    """A file in checkers/."""
    testing_tool: bool = False
    """Hand the Python interactor out, as a tool that runs a solution."""
    passes: Annotated[int, _up_to(MAX_PASSES, "the number of passes")] = 1
    """The most times that a solution is run on one test."""
    grader: NameList = []
    """Files that are compiled with every solution, chosen by its language."""
    output_only: bool = False
    """Contestants get the inputs, and hand in NAME.out for each."""
    open_ended: bool = False
    """An output that beats the jury's gets full credit, and is reported."""
    validators: Lines = []
    """Files in validators/, run after the constraints."""
    constructor: ConstructorEntry | None = None
    """A program that turns each random draw into a legal input."""
    subtasks: list[SubtaskKeys] = []
    tests: Annotated[list[RecipeEntry], BeforeValidator(_listed, Literal["auto"] | list[RecipeEntry])] | None = None
    """Left out, the tool plans the tests."""
    points: dict[str, RowEntry] = {}
    """In place of `subtasks` and `tests`: rows such as `1-5: n <= 100`, which give exactly those tests."""
    properties: dict[str, PropertyEntry] = {}
    """Special properties, such as A and B, for the rows of `points` to name."""
    big_samples: NameList = []
    """Rows of `points`. Contestants get one more test like each."""
    reference: str | None = None
    """The accepted solution that writes the answers."""
    solutions: dict[str, SolutionKeys] = {}
    """What each solution must score."""
    unchanged_by: NameList = []
    """Changes to an input that must leave its answer alone, such as `rows` or `labels`."""
    input_file: str | None = None
    output_file: str | None = None
    constant_answer: bool = False
    """One output may pass every test."""
    imported: bool = False
    """Its programs are a stranger's, and its stored answers are kept."""
    undecided: Lines = []
    """What `import` could not carry over. Nothing is packed until each entry is settled and deleted."""


class LanguageKeys(Keys):
    extensions: NameList | None = None
    compile: str | None = None
    run: str | None = None
    flags: str | None = None
    time_factor: Annotated[str, _parsed(lambda text: str(quantities.decimal(text)))] | None = None
    install: str | None = None


class ContestKeys(Keys):
    """contest.yaml"""

    title: Translated = {}
    date: Text = ""
    style: Annotated[Literal["plain", "ccf"], _one_of("plain", "ccf")] = "plain"
    """`ccf` lays out statements and the booklet as in NOIP and CSP."""
    problems: Annotated[list[str] | dict[str, str], BeforeValidator(_names)] | None = None
    """Ids in order, or a map from letter to id. Left out, every problem by name."""
    defaults: SharedKeys = Field(default_factory=lambda: SharedKeys.model_construct())
    languages: dict[str, LanguageKeys] = {}
    cache_limit: Size = 4096 * MIB


_EXPECTED = {
    "string_type": "text is expected here",
    "list_type": "a list is expected here",
    "bool_parsing": "`true` or `false` is expected here",
    **dict.fromkeys(["dict_type", "model_type"], "keys are expected here, each written as `key: value`"),
}


def _explain(error: ErrorDetails, document: YamlFile) -> SpecError:
    key: Key = ()
    for step in error["loc"]:  # It also names the branches of unions, which are not in the file.
        key = (*key, step) if document.has((*key, step)) else key
    context, place = error.get("ctx", {}), document.place(*key)
    match error["type"]:
        case "key":
            place = document.key_place(*key, context["key"])
            return SpecError(f"`{context['key']}` is not a key here", place, context["hint"])
        case "choice":
            return SpecError(f"`{error['input']}` {error['msg']}", place, context["hint"])
        case "missing":
            return SpecError(f"`{error['loc'][-1]}` is missing", place)
        case "value_error":
            return SpecError(str(context["error"]), place)
        case kind:
            return SpecError(_EXPECTED.get(kind, error["msg"]), place)
