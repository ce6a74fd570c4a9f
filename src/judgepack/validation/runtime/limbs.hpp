// Natural numbers of any size: base 2^32, lowest limb first, with no leading zero.

typedef std::vector<unsigned> Limbs;

inline void trim(Limbs &a) {
  while (!a.empty() && !a.back()) a.pop_back();
}

inline int compare_limbs(const Limbs &a, const Limbs &b) {
  if (a.size() != b.size()) return a.size() < b.size() ? -1 : 1;
  for (u64 i = a.size(); i--;)
    if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
  return 0;
}

// a = a * factor + extra
inline void scale(Limbs &a, unsigned factor, u64 extra) {
  for (unsigned &limb : a) {
    limb = extra += (u64)limb * factor;
    extra >>= 32;
  }
  if (extra) a.push_back(extra);
}

// a += b * factor * 2^(32 * shift), where `a` has room and stays natural. False if it went below zero instead.
inline bool add_multiple(Limbs &a, const Limbs &b, i64 factor, u64 shift) {
  __int128 carry = 0;
  for (u64 i = 0; i + shift < a.size() && (i < b.size() || carry); ++i) {
    carry += (i < b.size() ? (__int128)b[i] * factor : 0) + a[i + shift];
    a[i + shift] = (unsigned)carry;
    carry >>= 32;
  }
  return carry >= 0;
}

// The first, added to or reduced by the second, which is no larger.
inline Limbs combined(Limbs a, const Limbs &b, int sign) {
  a.push_back(0);
  add_multiple(a, b, sign, 0);
  return a;
}

inline Limbs product(const Limbs &a, const Limbs &b) {
  Limbs result(a.size() + b.size());
  for (u64 i = 0; i < a.size(); ++i) add_multiple(result, b, a[i], i);
  return result;
}

// Long division, which leaves the remainder in `a`. Each limb is guessed from above and then corrected.
inline Limbs long_division(Limbs &a, const Limbs &b) {
  u64 n = b.size();
  if (a.size() < n) return Limbs();
  Limbs quotient(a.size() - n + 1);
  u64 top = n > 1 ? (u64)b[n - 1] << 32 | b[n - 2] : b[0];
  a.push_back(0);
  for (u64 i = quotient.size(); i--; a.pop_back()) {
    unsigned __int128 head = (u64)a[i + n] << 32 | a[i + n - 1];
    i64 guess = (n > 1 ? head << 32 | a[i + n - 2] : head) / top;
    if (!add_multiple(a, b, -guess, i)) {
      do --guess;
      while (add_multiple(a, b, 1, i), a.back());
    }
    quotient[i] = guess;
  }
  return quotient;
}
