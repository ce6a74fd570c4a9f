"""What a build is asked for."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    formats: tuple[str, ...] = ()
    """In place of each problem's own."""
    sanitize: bool = False
    jobs: int | None = None
    unconfined: bool = False
    cluster: str | None = None
    stdio: bool = False
    """Archives have the standard streams in place of named files."""
