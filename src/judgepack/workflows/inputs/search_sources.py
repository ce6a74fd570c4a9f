"""A problem's declaration, constructor and generators, as the sources of a search."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from judgepack.engine.engine import Engine
from judgepack.language.model import Spec
from judgepack.search.dictionary import Dictionary
from judgepack.search.sources import Construction, Declaration, GeneratorArguments, InputSource, SeededGenerator
from judgepack.workflows.inputs.constructor import RunningConstructor
from judgepack.workflows.inputs.generator import Generator
from judgepack.workflows.inputs.validating import InputValidator
from judgepack.workspace.model import Generated, Problem

Charge = Callable[[float], None]
"""Tells the search's clock of so many seconds of work."""

_GENERATOR_SECONDS, _CONSTRUCTOR_SECONDS, _SECONDS_FOR_BYTE = 0.02, 0.005, 1e-6


def declaration_of(
    engine: Engine, problem: Problem, validator: InputValidator, dictionary: Dictionary, charge: Charge
) -> Declaration | None:
    if problem.spec is None:
        return None
    if problem.constructor is None:
        return Declaration(problem, problem.spec, validator.accepts, dictionary)
    constructor = RunningConstructor(engine, problem, problem.constructor, validator)

    def construct(draw: bytes, seed: int) -> bytes | None:
        made = constructor.construct(draw, seed)
        data = made if isinstance(made, bytes) else None
        charge(_CONSTRUCTOR_SECONDS + _SECONDS_FOR_BYTE * max(len(draw), len(data or b"")))
        return data

    return Declaration(problem, problem.constructor.draw, validator.accepts, dictionary, construct)


def generator_sources(
    engine: Engine,
    problem: Problem,
    validator: InputValidator,
    declaration: Declaration | None,
    dictionary: Dictionary,
    charge: Charge,
) -> list[InputSource]:
    def run(generator: Generator, draw: bytes, seed: int) -> bytes:
        data = generator.fresh(seed, draw)
        charge(_GENERATOR_SECONDS)
        return data if problem.spec and validator.is_declared(data) else validator.mend_bytes(data)[0]

    def source(generator: Generator, arguments: Spec | None) -> InputSource:
        construct: Construction = partial(run, generator)
        if arguments:
            return GeneratorArguments(
                problem, arguments, validator.accepts, dictionary, construct, generator.command, declaration
            )
        return SeededGenerator(generator.recipe.written, partial(run, generator, b""), declaration)

    recipes = (recipe for recipe in problem.recipes if isinstance(recipe, Generated))
    return [source(Generator(engine, problem, recipe), recipe.draw) for recipe in recipes]
