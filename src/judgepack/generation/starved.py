"""Apart from the rest, so that it can be caught without loading numpy."""

from judgepack.diagnostics import SpecError


class Starved(SpecError):
    """No legal input was found. The message names the constraint."""
