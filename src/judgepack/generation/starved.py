"""Why an input is not the one that was asked for. Apart from the rest, so that it can be read without loading numpy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from judgepack.diagnostics import Place, SpecError
from judgepack.language.model import Compare, Constraint, Ref
from judgepack.language.walk import constant


@dataclass(frozen=True)
class Obstacle:
    """What stood in the way of a draw."""

    kind: Literal["constraint", "check", "limit"]
    """A declared constraint; one of the setter's validators, or an `assert` in a constructor; or a limit of ours."""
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


class Ceiling(NamedTuple):
    """How large random inputs get before something starves them."""

    rows: int
    """Of the largest one-case input that was found; 0 if there was none."""
    obstacles: Sequence[str]
    """The text of each that stopped a larger one."""


class Starved(SpecError):
    """No legal input was found. The message names the constraint."""

    def __init__(
        self, message: str, place: Place | None = None, hint: str = "", obstacle: Obstacle | None = None
    ) -> None:
        super().__init__(message, place, hint)
        self.obstacle = obstacle or Obstacle("limit", message, place)


def starved(reasons: Sequence[Constraint], opening: str, hint: str = "") -> Starved:
    """Its message is `opening`, and then the constraints."""
    named = " together with ".join(dict.fromkeys(f"`{each.written}`" for each in reasons))
    # Plain bounds take part in most failures, but are seldom what the setter can do something about.
    culprit = next((each for each in reasons if not _is_plain_bound(each)), reasons[0] if reasons else None)
    obstacle = Obstacle("constraint", culprit.written, culprit.place) if culprit else None
    return Starved(f"{opening} {named}", reasons[0].place if reasons else None, hint, obstacle)


def _is_plain_bound(constraint: Constraint) -> bool:
    body = constraint.body
    if not isinstance(body, Compare) or "!=" in body.ops or constraint.domain.condition:
        return False
    varying = [side for side in body.operands if constant(side) is None]
    return len(varying) == 1 and isinstance(varying[0], Ref)
