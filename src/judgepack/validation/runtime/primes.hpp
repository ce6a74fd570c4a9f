// Miller-Rabin, with bases that make it exact on 64 bits.

inline u64 product_mod(u64 a, u64 b, u64 n) { return n >> 32 ? (u64)((unsigned __int128)a * b % n) : a * b % n; }

inline bool is_prime(i64 number) {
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
