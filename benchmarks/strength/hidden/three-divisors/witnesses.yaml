one_is_prime.py:
  input: "1\n1\n"
stops_before_root.cpp:
  input: "1\n625\n"
fermat.py:
  input: "1\n116281\n"
squares_in_int.cpp:
  input: "1\n999966000289\n"
smallest_divisor.cpp:
  python: print(50000); print(*[999983**2] * 50000)
