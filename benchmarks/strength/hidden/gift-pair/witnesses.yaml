same_gift_twice.py:
  input: "2 4\n2 1\n"
different_prices.py:
  input: "2 4\n2 2\n"
sum_in_int.cpp:
  input: "3 1000000001\n500000000 500000001 2000000000\n"
every_pair.cpp:
  python: print(100000, 3); print(*[1] * 100000)
search_skips_last.py:
  input: "2 3\n1 2\n"
