negative_remainder.cpp:
  input: "45 2 0\n\n"
pushes_forward.cpp:
  input: "200000 200000 0\n\n"
shortcut.py:
  input: "3 2 0\n\n"
sum_in_int.cpp:
  input: "1000 10 0\n\n"
blocked_too_soon.py:
  input: "7 2 3\n1 3 5\n"
