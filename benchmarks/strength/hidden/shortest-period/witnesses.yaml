whole_copies.py:
  input: "5\nabcab\n"
overflow_hash.cpp:
  python: print(4096); print("".join("ab"[(i % 2048).bit_count() % 2 ^ i // 2048] for i in range(4096)))
every_shift.cpp:
  python: print(500000); print("a" * 499999 + "b")
grows_on_mismatch.py:
  input: "6\naabaaa\n"
falls_back_once.py:
  input: "5\naaaba\n"
