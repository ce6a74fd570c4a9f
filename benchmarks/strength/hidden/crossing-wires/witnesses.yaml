product_overflows.cpp:
  input: "1\n0 0 1000000000 999999999 0 1000000000 1000000000 7\n"
same_line_meets.py:
  input: "1\n0 0 1 1 2 2 3 3\n"
only_x_overlap.py:
  input: "1\n0 0 0 1 0 2 0 3\n"
with_epsilon.py:
  input: "1\n0 0 1000000000 1 999999999 1 999999999 1000000000\n"
ends_of_one_only.py:
  input: "1\n1 1 2 2 0 0 3 3\n"
