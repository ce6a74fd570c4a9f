"""Numbers and names as a setter would typeset them."""

from __future__ import annotations

import re
from decimal import Decimal, localcontext
from fractions import Fraction

_GREEK = {"alpha", "beta", "gamma", "delta", "epsilon", "theta", "lambda", "mu", "pi", "rho", "sigma", "phi", "omega"}
_MAX_DIGITS_SHOWN = 40


def number_tex(value: int | Fraction | Decimal) -> str:
    """200000 is 2 \\cdot 10^5, 1000000007 is 10^9 + 7, and 12345 keeps its digits."""
    exact = Fraction(value)
    if exact < 0:
        size = number_tex(-exact)
        return f"-({size})" if re.search(" [+-] ", size) else f"-{size}"
    with localcontext(prec=_MAX_DIGITS_SHOWN) as context:
        decimal = context.divide(exact.numerator, exact.denominator).normalize()
    digits = decimal.as_tuple().digits
    magnitude = decimal.adjusted()
    if decimal == exact and len(digits) <= 2 and not -4 < magnitude < (4 if digits == (1,) else 5):
        factor = "" if digits == (1,) else rf"{decimal.scaleb(-magnitude)} \cdot "
        return f"{factor}10^{braced(str(magnitude))}"
    if exact.denominator == 1:
        return _integer_tex(exact.numerator, magnitude)
    return f"{decimal:f}" if decimal == exact else rf"\frac{{{exact.numerator}}}{{{exact.denominator}}}"


def _integer_tex(value: int, magnitude: int) -> str:
    if magnitude >= 6:
        for base, exponent in (
            (10, magnitude),
            (10, magnitude + 1),
            (2, value.bit_length()),
            (2, value.bit_length() - 1),
        ):
            gap = value - base**exponent
            if abs(gap) < (10 if base == 10 else 2):
                return f"{base}^{braced(str(exponent))}" + (f" {'-' if gap < 0 else '+'} {abs(gap)}" if gap else "")
    return f"{Decimal(value):,f}".replace(",", r"\," if magnitude >= 4 else "")


def name_tex(name: str, subscripts: list[str] | None = None) -> str:
    """`x1` and `x_1` are x with a subscript, and a longer name is one word and not a product of letters."""
    indices = subscripts or []
    if parts := re.fullmatch(r"([A-Za-z])(?:_?(\d+)|_([A-Za-z]))", name):
        name, indices = parts[1], [parts[2] or parts[3], *indices]
    if name in _GREEK:
        name = "\\" + name
    elif len(name) > 1:
        name = r"\mathit{" + name.replace("_", r"\_") + "}"
    return name + ("_" + braced(",".join(indices)) if indices else "")


def text_tex(text: str) -> str:
    special = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    return r"\texttt{" + re.sub(r"[\\^~#$%&_{}]", lambda char: special.get(char[0], "\\" + char[0]), text) + "}"


def braced(tex: str) -> str:
    return tex if len(tex) == 1 else f"{{{tex}}}"
