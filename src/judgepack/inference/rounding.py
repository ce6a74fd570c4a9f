"""The numbers that setters choose as bounds, and how they write them."""

from __future__ import annotations

_LEADING = (10, 15, 20, 25, 30, 40, 50, 100)
_POWERS_OF_TWO = (7, 8, 10, 15, 16, 18, 20, 30, 31, 32, 60, 62, 63, 64)


def next_round(value: int) -> int:
    """The least round number above the value."""
    if -10 <= value < 10:
        return value + 1
    unit: int = 10 ** (len(str(value if value > 0 else -value - 1)) - 2)
    return min(rung for leading in _LEADING for rung in (leading * unit, -leading * unit) if rung > value)


def rounded_high(high: int) -> int:
    """The likely upper bound of values whose largest is `high`."""
    is_round = high <= 12 or high == 26 or len(str(high).rstrip("0")) <= (2 if high % 50 == 0 else 1)
    is_machine_limit = any(high in (2**power - 1, 2**power) for power in _POWERS_OF_TWO)
    if is_round or is_machine_limit or high in (998244352, 10**9 + 6):
        return high
    rounded = next_round(high - 1)
    # Random values come close to their bound, so 3.9 * 10^5 means 4 * 10^5, but 3.1 * 10^5 more likely 5 * 10^5.
    while str(rounded).rstrip("0") not in ("1", "2", "5") and high * 100 < rounded * 95:
        rounded = next_round(rounded)
    return rounded


def rounded_low(low: int, high: int) -> int:
    if low < -1:
        return -rounded_high(-low)
    is_narrow_range = low * 10 >= high and len(str(low).rstrip("0")) <= 2 and low % 10 == 0
    return low if low <= 3 or is_narrow_range else 1


def roundest_between(low: int, high: int) -> int:
    """A number strictly between them, with as many final zeros as can be, and near the middle."""
    unit: int = 10 ** len(str(high - low))
    while True:
        middle = (low + high + unit) // (2 * unit) * unit
        if low < middle < high:
            return middle
        unit //= 10


def as_written(value: int) -> str:
    if value < 0:
        positive = as_written(-value)
        return str(value) if " " in positive else f"-{positive}"
    leading = str(value).rstrip("0")
    zeros = len(str(value)) - len(leading)
    if zeros >= 4 and len(leading) == 1:
        return f"10^{zeros}" if leading == "1" else f"{leading}*10^{zeros}"
    if value > 10**5 and value.bit_count() == 1:
        return f"2^{value.bit_length() - 1}"
    if value > 10**5 and (value + 1).bit_count() == 1:
        return f"2^{value.bit_length()} - 1"
    return str(value)
