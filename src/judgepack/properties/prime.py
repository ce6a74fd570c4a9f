"""`prime(w)`"""

from collections.abc import Iterator
from math import gcd

from judgepack.primes import is_probable_prime
from judgepack.properties.parts import NumberProperty, Phrase

_CPP = """
// Miller-Rabin, with bases that make it exact on 64 bits.

inline u64 product_mod(u64 a, u64 b, u64 n) { return n >> 32 ? (u64)((unsigned __int128)a * b % n) : a * b % n; }

inline bool check(i64 number) {
  static const u64 bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (number < 2) return false;
  const u64 n = number;
  for (u64 base : bases)
    if (n % base == 0) return n == base;
  const int twos = __builtin_ctzll(n - 1), needed = n >> 40 ? 12 : 5;
  for (int i = 0; i < needed; ++i) {
    u64 residue = 1, square = bases[i];
    for (u64 rest = (n - 1) >> twos; rest; rest /= 2, square = product_mod(square, square, n))
      if (rest % 2) residue = product_mod(residue, square, n);
    if (residue == 1) continue;
    for (int step = 1; step < twos && residue != n - 1; ++step) residue = product_mod(residue, residue, n);
    if (residue != n - 1) return false;
  }
  return true;
}
"""


def is_prime(number: int) -> bool:
    # The spec keeps the number within 63 bits, so a larger one is refused anyway and need not be tested.
    return number.bit_length() <= 63 and is_probable_prime(number)


def down_then_up(value: int, allowed: range) -> Iterator[int]:
    # If the step shares a factor with the value, so does every allowed number, and the walk would be in vain.
    if gcd(value, allowed.step) == 1:
        yield from range(value, max(allowed.start, 0) - 1, -allowed.step)
        yield from range(max(value, value % allowed.step), allowed.stop, allowed.step)


def primes_up_to(high: int) -> list[int] | None:
    from judgepack.shapes.numbers import primes_between

    return primes_between(2, high).tolist() if high <= 2_000_000 else None


PRIME = NumberProperty(
    name="prime",
    check=is_prime,
    cpp=_CPP,
    construct=down_then_up,
    repair=down_then_up,
    wording=Phrase("{name} is prime", "{name} 是质数"),
    wording_if_negated=Phrase("{name} is not prime", "{name} 不是质数"),
    least=2,
    listed=primes_up_to,
)
