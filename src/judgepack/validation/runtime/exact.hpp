// Integers of any size, and exact fractions of them.

typedef __int128 i128;

// A number below 2^96 in size is `small` itself. For a greater one, `small` is the sign.
struct Big {
  i128 small = 0;
  Limbs limbs;

  Big() {}
  explicit Big(i128 value) : small(value) {
    if ((value < 0 ? -value : value) >> 96) *this = Big(value < 0, size());
  }
  __attribute__((noinline)) Big(bool negative, Limbs digits) {
    trim(digits);
    if (digits.size() > 3) limbs.swap(digits), small = 1;
    for (u64 i = digits.size(); i--;) small = small << 32 | digits[i];
    if (negative) small = -small;
  }

  bool is_small() const { return limbs.empty(); }
  bool negative() const { return small < 0; }

  __attribute__((noinline)) Limbs size() const {
    Limbs digits = limbs;
    for (i128 rest = !is_small() ? 0 : negative() ? -small : small; rest; rest >>= 32) digits.push_back((unsigned)rest);
    return digits;
  }
};

// The nearest 64-bit number.
inline i64 narrow(const Big &a) {
  const i64 most = ~0ULL >> 1;
  return a.is_small() && -most <= a.small && a.small <= most ? (i64)a.small : a.negative() ? -most : most;
}

inline int compare(const Big &a, const Big &b) {
  if ((a.is_small() && b.is_small()) || a.negative() != b.negative()) return (a.small > b.small) - (a.small < b.small);
  return compare_limbs(a.limbs, b.limbs) * (a.negative() ? -1 : 1);
}

inline Big operator-(Big a) {
  a.small = -a.small;
  return a;
}

__attribute__((noinline)) inline Big operator+(const Big &a, const Big &b) {
  if (a.is_small() && b.is_small()) return Big(a.small + b.small);
  Limbs x = a.size(), y = b.size();
  bool swapped = compare_limbs(x, y) < 0;
  if (swapped) x.swap(y);
  return Big((swapped ? b : a).negative(), combined(x, y, a.negative() == b.negative() ? 1 : -1));
}

inline Big operator-(const Big &a, const Big &b) { return a + -b; }

__attribute__((noinline)) inline Big operator*(const Big &a, const Big &b) {
  if (a.is_small() && b.is_small() && a.small == (i64)a.small && b.small == (i64)b.small) return Big(a.small * b.small);
  return Big(a.negative() != b.negative(), product(a.size(), b.size()));
}

// Rounds down, as Python does, and leaves the remainder in `a`.
__attribute__((noinline)) inline Big divided(Big &a, const Big &b) {
  if (!b.small) throw Undefined();
  bool opposite = a.negative() != b.negative();
  Big quotient;
  if (a.is_small() && b.is_small()) {
    quotient.small = a.small / b.small;
    a.small %= b.small;
  } else {
    Limbs rest = a.size();
    quotient = Big(opposite, long_division(rest, b.size()));
    a = Big(a.negative(), rest);
  }
  if (!opposite || !a.small) return quotient;
  a = a + b;
  return quotient - Big(1);
}

inline Big floor_div(Big a, const Big &b) { return divided(a, b); }
inline Big floor_mod(Big a, const Big &b) { return divided(a, b), a; }

inline i64 bit_length(const Big &a) {
  Limbs digits = a.size();
  return digits.empty() ? 0 : 32 * (i64)digits.size() - __builtin_clz(digits.back());
}

inline Big power(const Big &base, const Big &exponent) {
  i64 bits = bit_length(base), times = narrow(exponent);
  if (bits > 1 && times > MAX_POWER_BITS / bits) throw Undefined();
  // Powers of 0, 1 and -1 alternate at most.
  return raised(base, times > MAX_POWER_BITS ? 2 + narrow(floor_mod(exponent, Big(2))) : times);
}

// The digits of `text` with its sign, skipping any point.
inline Big parsed(Text text) {
  Limbs digits;
  i128 group = 0, unit = 1;
  for (i64 i = 0; i < text.size; ++i) {
    if (is_digit(text.chars[i])) group = group * 10 + (text.chars[i] - '0'), unit *= 10;
    if (text.size > 36 && (unit == 1000000000 || i + 1 == text.size)) scale(digits, unit, group), group = 0, unit = 1;
  }
  bool negative = text.chars[0] == '-';
  return text.size > 36 ? Big(negative, digits) : Big(negative ? -group : group);
}

// Not kept in lowest terms.
struct Ratio {
  Big top, bottom{1};
  i64 decimals = 0;  // As written, for a value of the input.

  Ratio() {}
  explicit Ratio(i64 whole) : top(whole) {}
  explicit Ratio(const Big &whole) : top(whole) {}
  Ratio(const Big &above, const Big &below) : top(above), bottom(below) {}
};

__attribute__((noinline)) inline Ratio reduced(const Big &top, const Big &bottom) {
  if (!bottom.small) throw Undefined();
  Big common = common_divisor(top, bottom);
  if (bottom.negative()) common = -common;
  return Ratio(floor_div(top, common), floor_div(bottom, common));
}

inline int compare(const Ratio &a, const Ratio &b) { return compare(a.top * b.bottom, b.top * a.bottom); }
inline Ratio operator-(const Ratio &a) { return Ratio(-a.top, a.bottom); }
inline Ratio operator+(const Ratio &a, const Ratio &b) {
  if (!compare(a.bottom, b.bottom)) return Ratio(a.top + b.top, a.bottom);
  return reduced(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom);
}
inline Ratio operator-(const Ratio &a, const Ratio &b) { return a + -b; }
inline Ratio operator*(const Ratio &a, const Ratio &b) { return Ratio(a.top * b.top, a.bottom * b.bottom); }
inline Ratio operator/(const Ratio &a, const Ratio &b) { return reduced(a.top * b.bottom, a.bottom * b.top); }

inline Ratio power(const Ratio &base, const Big &exponent) {
  Ratio lowest = reduced(base.top, base.bottom);
  return Ratio(power(lowest.top, exponent), power(lowest.bottom, exponent));
}

inline void append(std::vector<u64> &words, const Big &a) {
  words.push_back((u64)a.small);
  words.push_back((u64)(a.small >> 64) << 24 | a.limbs.size());
  for (unsigned limb : a.limbs) words.push_back(limb);
}

inline void append(std::vector<u64> &words, const Ratio &a) {
  Ratio lowest = reduced(a.top, a.bottom);
  append(words, lowest.top);
  append(words, lowest.bottom);
}

// Gives all its digits as one integer, and how many of them follow the point.
inline Big read_digits(const char *name, i64 &decimals) {
  static Buffer buffer;
  Text text = read_run(name, buffer, '!', 2 * MAX_DIGITS + 2);
  i64 first = text.chars[0] == '-', point = first;
  while (point < text.size && is_digit(text.chars[point])) ++point;
  bool valid = point > first && point - first <= MAX_DIGITS && (text.chars[first] != '0' || point == first + 1);
  decimals = point < text.size ? text.size - point - 1 : 0;
  if (point < text.size) valid = valid && text.chars[point] == '.' && decimals > 0 && decimals <= MAX_DIGITS;
  for (i64 i = point + 1; i < text.size; ++i) valid = valid && is_digit(text.chars[i]);
  Big digits = valid ? parsed(text) : Big();
  if (!valid || (first && !digits.small)) refuse("expected a number for ", name);
  return digits;
}

inline Big read_big(const char *name) {
  i64 decimals;
  Big value = read_digits(name, decimals);
  if (decimals) refuse("expected an integer for ", name);
  return value;
}

inline Ratio read_decimal(const char *name) {
  Ratio value;
  value.top = read_digits(name, value.decimals);
  value.bottom = value.decimals <= 18 ? Big(raised(10LL, value.decimals)) : raised(Big(10), value.decimals);
  return value;
}
