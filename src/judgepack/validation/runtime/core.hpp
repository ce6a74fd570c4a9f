// Strict reading from standard input, and the arithmetic that fits in 64 bits.

typedef long long i64;
typedef unsigned long long u64;

// Thrown by a division by zero, or by a power that is not defined.
struct Undefined {};

// Characters that something else owns.
struct Text {
  const char *chars = "";
  i64 size = 0;
};

// Where a variable's text lives until its next value is read.
struct Buffer {
  char *chars = nullptr;
  i64 capacity = 0;
};

const i64 WINDOW = 65536 + LONGEST_LITERAL;
static char window[WINDOW + 1];  // What has been read ends with a NUL, which no value contains.
static char *at = window, *stop = window;
static i64 window_offset, line_offset, line_number = 1, idle_passes;
static bool fresh = true, exhausted;

inline i64 offset() { return window_offset + (at - window); }

[[noreturn]] __attribute__((cold, noinline)) static void refuse(const char *what, const char *detail = "") {
  fprintf(stderr, "line %lld, column %lld: %s%s\n", line_number, offset() - line_offset + 1, what, detail);
  exit(43);
}

inline char *allocated(char *old, i64 size) {
  char *chars = (char *)realloc(old, size);
  if (!chars) abort();
  return chars;
}

__attribute__((noinline)) static void refill() {
  if (exhausted) return;
  i64 left = stop - at;
  window_offset = offset();
  memmove(window, at, left);
  at = window;
  stop = window + left + fread(window + left, 1, WINDOW - left, stdin);
  *stop = 0;
  exhausted = stop < window + WINDOW;
  if (ferror(stdin)) abort();
  if (window_offset + (stop - window) > MAX_BYTES) refuse("the file is too large");
}

inline char look(i64 ahead = 1) {
  if (stop - at < ahead) refill();
  return *at;
}

inline bool at_end() { return !look() && at == stop; }
inline bool is_digit(char c) { return (unsigned char)(c - '0') < 10; }
inline bool is_visible(char c) { return c > ' ' && c <= '~'; }

// Passes the space before an item, and leaves any 64-bit number in the window.
inline void separate(const char *name) {
  char next = look(32);
  if (fresh) {
    fresh = false;
  } else {
    if (next != ' ') refuse("expected a space and then ", name);
    ++at;
  }
}

inline void end_line() {
  if (look() != '\n') refuse("expected the end of the line");
  ++at;
  ++line_number;
  line_offset = offset();
  fresh = true;
}

inline i64 read_native(const char *name, i64 low, i64 high, const char *range) {
  separate(name);
  bool negative = *at == '-';
  char *first = at + negative, *end = first;
  u64 size = 0;
  while (is_digit(*end)) size = size * 10 + (*end++ - '0');
  if (end == first || (*first == '0' && end - at > 1)) refuse("expected an integer for ", name);
  i64 value = (i64)(negative ? 0 - size : size);
  if (end - first > 19 || size >> 63 || value < low || value > high) refuse(name, range);
  at = end;
  return value;
}

inline char read_char(const char *name, bool or_space) {
  if (!is_visible(look()) && !(or_space && look() == ' ')) refuse("expected a character for ", name);
  return *at++;
}

// A run of the characters from `lowest` to '~'.
inline Text read_run(const char *name, Buffer &buffer, char lowest, i64 longest) {
  separate(name);
  i64 size = 0;
  for (char c; (c = look()) >= lowest && c <= '~'; ++at) {
    if (size >= longest) refuse(name, " is too long");
    if (size == buffer.capacity) buffer.chars = allocated(buffer.chars, buffer.capacity = 2 * size + 64);
    buffer.chars[size++] = c;
  }
  if (!size) refuse("expected a value for ", name);
  return Text{buffer.chars, size};
}

inline Text read_rest(const char *name, Buffer &buffer, i64 longest) {
  return look() == '\n' ? Text() : read_run(name, buffer, ' ', longest);
}

inline bool comes(Text text) {
  look(text.size + 1);
  return stop - at >= text.size && !memcmp(at, text.chars, text.size);
}

inline bool take(Text token) {
  if (!comes(token) || is_visible(at[token.size])) return false;
  at += token.size;
  return true;
}

inline void read_literal(Text text) {
  separate(text.chars);
  if (!take(text)) refuse("expected ", text.chars);
}

inline bool take_line(Text text) {
  if (!comes(text) || at[text.size] != '\n') return false;
  at += text.size;
  end_line();
  return true;
}

inline i64 checked_length(i64 length) {
  if (length < 0 || length > MAX_BYTES + MAX_IDLE_PASSES) refuse("a list cannot have this length");
  return length;
}

inline void count_if_idle(i64 start) {
  if (offset() == start && ++idle_passes > MAX_IDLE_PASSES) refuse("too many passes of a repeat read nothing");
}

inline Text as_text(char c) {
  static char all[128];
  all[(int)c] = c;
  return Text{all + c, 1};
}

inline i64 narrow(i64 value) { return value; }

// A copy that outlives the next read.
template <class T> const T &kept(const T &value) { return value; }
inline Text kept(Text text) {
  static char *free_space;
  static i64 room = -1;
  if (room < text.size) free_space = allocated(nullptr, room = text.size + 65536);
  Text copy{(char *)memcpy(free_space, text.chars, text.size), text.size};
  free_space += text.size;
  room -= text.size;
  return copy;
}

inline int compare(i64 a, i64 b) { return (a > b) - (a < b); }
inline int compare(Text a, Text b) {
  int order = memcmp(a.chars, b.chars, a.size < b.size ? a.size : b.size);
  return order ? order : compare(a.size, b.size);
}

struct Automaton {
  const unsigned char *classes;
  const int *moves;  // For each state, whether it accepts and then where each class leads.
  int width;
  i64 shortest, longest;

  bool matches(Text text) const {
    int state = text.size < shortest || text.size > longest ? -1 : 0;
    for (i64 i = 0; i < text.size && state >= 0; ++i) state = moves[state * width + 1 + classes[text.chars[i] - ' ']];
    return state >= 0 && moves[state * width];
  }
};

inline i64 floor_div(i64 a, i64 b) {
  if (!b) throw Undefined();
  return a / b - (a % b && (a < 0) != (b < 0));
}

inline i64 floor_mod(i64 a, i64 b) {
  if (!b) throw Undefined();
  return a % b + (a % b && (a < 0) != (b < 0) ? b : 0);
}

template <class T> T raised(T base, i64 exponent) {
  if (exponent < 0) throw Undefined();
  T result(1);
  for (; exponent; exponent /= 2) {
    if (exponent % 2) result = result * base;
    if (exponent > 1) base = base * base;
  }
  return result;
}

inline i64 power(i64 base, i64 exponent) { return raised(base, exponent); }
template <class T> T absolute(const T &a) { return compare(a, T(0)) < 0 ? -a : a; }
template <class T> T smaller(const T &a, const T &b) { return compare(b, a) < 0 ? b : a; }
template <class T> T larger(const T &a, const T &b) { return compare(b, a) > 0 ? b : a; }

template <class T> T common_divisor(T a, T b) {
  while (compare(b, T(0))) {
    T rest = floor_mod(a, b);
    a = b;
    b = rest;
  }
  return absolute(a);
}

template <class T> bool occurs_before(const T *values, int position) {
  for (int i = 0; i < position; ++i)
    if (!compare(values[i], values[position])) return true;
  return false;
}

template <class T, int N> bool all_differ(const T (&values)[N]) {
  for (int i = 1; i < N; ++i)
    if (occurs_before(values, i)) return false;
  return true;
}

// Each of the following is given the instances of a list one by one, and then asked for its result.

template <class T> struct Sum {
  T total{0};
  void add(const T &value) { total = total + value; }
  T result() const { return total; }
};

template <int SIGN, class T> struct Extreme {
  T best{0};
  bool any = false;
  void add(const T &value) {
    if (!any || compare(value, best) * SIGN > 0) best = value;
    any = true;
  }
  T result() const { return best; }
};
