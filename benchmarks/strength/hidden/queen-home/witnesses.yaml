double_ratio.cpp:
  input: "1\n161803398874989484 261803398874989484\n"
assumes_order.py:
  input: "1\n2 1\n"
small_table.py:
  input: "1\n1618033 2618033\n"
fibonacci_pairs.py:
  input: "1\n4 7\n"
empty_pile_wins.py:
  input: "1\n0 0\n"
