"""Primality, for the property `prime` and for generators."""

SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
_BASES_32, _BASES_64 = (2, 7, 61), (2, 325, 9375, 28178, 450775, 9780504, 1795265022)


def is_probable_prime(n: int) -> bool:
    """Miller-Rabin, with bases that make it exact below 3 * 10^24."""
    for small in SMALL_PRIMES:
        if n % small == 0 or n < 2:
            return n == small
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    for base in _BASES_32 if 61 < n < 1 << 32 else _BASES_64 if 1 << 32 < n < 1 << 64 else SMALL_PRIMES:
        residue = pow(base, (n - 1) >> twos, n)
        if residue == 1:
            continue
        for _ in range(twos):
            if residue == n - 1:
                break
            residue = residue * residue % n
        else:
            return False
    return True
