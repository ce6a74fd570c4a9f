"""Why an input is not the one that was asked for. Apart from the rest, so that it can be read without loading numpy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from judgepack.diagnostics import Place, SpecError
from judgepack.language.model import Constraint


@dataclass(frozen=True)
class Obstacle:
    """What stood in the way of a draw."""

    kind: Literal["constraint", "check", "limit"]
    """A declared constraint, one of the setter's validators, or a limit of judgepack's."""
    text: str
    """The constraint as written, what the validator said, or the limit."""
    place: Place | None = None
    """For a Python check, the line that refused."""


@dataclass(frozen=True)
class Shortfall:
    """How an input that was drawn differs from the one that was asked for."""

    obstacle: Obstacle
    smaller: bool
    """If not, its sizes are as asked and only its values differ."""
    message: str
    """A warning for the setter. It is empty where the input still has a quarter of its size."""


class Starved(SpecError):
    """No legal input was found. The message names the constraint."""

    def __init__(
        self, message: str, place: Place | None = None, hint: str = "", obstacle: Obstacle | None = None
    ) -> None:
        super().__init__(message, place, hint)
        self.obstacle = obstacle or Obstacle("limit", message, place)


def starved(reasons: Sequence[Constraint], opening: str, hint: str = "") -> Starved:
    """Its message is `opening`, and then the constraints."""
    written = list(dict.fromkeys(each.written for each in reasons))
    named = " together with ".join(f"`{each}`" for each in written)
    place = reasons[0].place if reasons else None
    return Starved(f"{opening} {named}", place, hint, Obstacle("constraint", " and ".join(written), place))
