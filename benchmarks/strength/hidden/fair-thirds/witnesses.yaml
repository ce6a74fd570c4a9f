ignores_order.py:
  input: "5\n2 -1 0 1 1\n"
rounds_the_third.py:
  input: "3\n1 1 2\n"
count_in_int.cpp:
  python: print(100000); print(*[0] * 100000)
empty_last_part.py:
  input: "2\n0 0\n"
scans_for_second_cut.cpp:
  python: print(100000); print(*[0] * 100000)
