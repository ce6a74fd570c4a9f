"""Numbers, times and sizes as people type them. Each parser raises ValueError with a message for the setter."""

from __future__ import annotations

import re
from decimal import Decimal
from fractions import Fraction

from judgepack.workspace.model import MIB

MAX_SECONDS = 600
_NUMBER = r"(?:[0-9](?:_?[0-9]){0,39}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})(?:[eE][-+]?[0-9]{1,2})?|10\^-?[0-9]{1,2}"
_SECONDS = {
    **dict.fromkeys(["s", "sec", "secs", "second", "seconds", "秒"], Fraction(1)),
    **dict.fromkeys(["ms", "msec", "millisecond", "milliseconds", "毫秒"], Fraction(1, 1000)),
}
_BYTES = {
    spelling: 1024**power
    for power, prefix in enumerate(["kilo", "mega", "giga", "tera"], 1)
    for spelling in (prefix[0], f"{prefix[0]}b", f"{prefix[0]}ib", f"{prefix}byte", f"{prefix}bytes")
}


def decimal(text: str) -> Decimal:
    """An exact number that is not negative: `12`, `0.5`, `1_000`, `1e-6` or `10^9`."""
    if not re.fullmatch(_NUMBER, text):
        raise ValueError(f"`{text}` is not a number such as 30, 0.5 or 1e-6")
    return Decimal(text.replace("10^", "1e"))


def number(text: str) -> Fraction:
    return Fraction(decimal(text))


def whole(text: str) -> int:
    if (value := number(text)).denominator != 1:
        raise ValueError(f"`{text}` is not a whole number")
    return int(value)


def seconds(text: str) -> float:
    amount, unit = _with_unit(text, "2s or 1500ms")
    if not unit and amount > 30:
        raise ValueError(f"`{text}` needs a unit: {text}ms or {text}s")
    if unit and unit not in _SECONDS:
        raise ValueError(f"`{unit}` is not a unit of time: use s or ms")
    value = amount * _SECONDS[unit or "s"]
    if not 0 < value <= MAX_SECONDS or (value * 1000).denominator != 1:
        raise ValueError(f"a time limit is a whole number of milliseconds, from 1ms to {MAX_SECONDS}s")
    return float(value)


def size(text: str) -> int:
    """Bytes. As on judges, MB and MiB both mean 2^20."""
    amount, unit = _with_unit(text, "256MB or 1GB")
    if not unit and not 16 <= amount <= 4096:
        raise ValueError(f"`{text}` needs a unit: KB, MB or GB")
    if unit and unit not in _BYTES:
        raise ValueError(f"`{unit}` is not a unit of size: use KB, MB or GB")
    value = amount * _BYTES[unit or "m"]
    if value % MIB or not MIB <= value <= 1024**4:
        raise ValueError(f"`{text}` is not a whole number of megabytes (of 1024 KB) from 1MB to 1TB")
    return int(value)


def _with_unit(text: str, example: str) -> tuple[Fraction, str]:
    match = re.fullmatch(rf"({_NUMBER})\s*([^\W\d]*)", text.strip())
    if not match:
        raise ValueError(f"`{text}` is not an amount such as {example}")
    return number(match[1]), match[2].lower()
