// Hash tables whose keys are tuples of values.

typedef std::vector<u64> Words;

inline void append(Words &words, i64 value) { words.push_back(value); }
inline void append(Words &words, Text text) {
  words.push_back(text.size);
  for (i64 i = 0; i < text.size; i += 8) {
    u64 word = 0;
    memcpy(&word, text.chars + i, text.size - i < 8 ? text.size - i : 8);
    words.push_back(word);
  }
}

// Numbers different keys from 0, in order of arrival.
class Keys {
  Words words, slots;  // A slot holds a key's hash and its number plus 1, half each.
  std::vector<unsigned> ends{0};

  void grow() {
    Words larger(slots.empty() ? 8 : slots.size() * 4);
    for (u64 slot : slots) {
      u64 i = slot >> 32;
      while (slot && larger[i &= larger.size() - 1]) ++i;
      if (slot) larger[i] = slot;
    }
    slots.swap(larger);
  }

  // The key is what `words` holds after the last one.
  __attribute__((noinline)) unsigned number_of_last() {
    if (size() * 3 >= slots.size() * 2) grow();
    u64 start = ends.back(), length = words.size() - start;
    u64 hash = (u64)window;  // An address differs between runs, so no input can be made to collide.
    for (u64 i = start; i < words.size(); ++i) {
      hash = (hash ^ words[i]) * 0x9E3779B97F4A7C15ULL;
      hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93ULL;
    }
    u64 i = hash >> 32;
    for (; slots[i &= slots.size() - 1]; ++i) {
      unsigned other = (unsigned)slots[i] - 1;
      if (slots[i] >> 32 == hash >> 32 && ends[other + 1] - ends[other] == length &&
          !memcmp(&words[ends[other]], &words[start], 8 * length)) {
        words.erase(words.begin() + start, words.end());
        return other;
      }
    }
    ends.push_back(words.size());
    slots[i] = hash >> 32 << 32 | size();
    return size() - 1;
  }

 public:
  u64 size() const { return ends.size() - 1; }

  template <class... T> unsigned number(const T &...values) {
    int in_order[] = {(append(words, values), 0)...};
    (void)in_order;
    return number_of_last();
  }
};

template <class T> class Table {
  Keys keys;
  std::vector<T> values;

 public:
  // Valid until the next call.
  template <class... K> T &at(const K &...key) {
    unsigned number = keys.number(key...);
    if (number == values.size()) values.push_back(T());
    return values[number];
  }
};

template <class T> struct Remembered {
  bool known = false;
  T value{};
};
