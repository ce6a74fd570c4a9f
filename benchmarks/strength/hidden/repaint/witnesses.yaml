zero_is_no_tag.cpp:
  input: "2 2\n5 5\n1 1 2 0\n2 1 1\n"
product_in_int.cpp:
  python: print(100000, 2); print(*[0] * 100000); print("1 1 100000 100000\n2 1 100000")
plain_loops.cpp:
  python: print(100000, 50000); print(*[1] * 100000); print("2 1 100000\n" * 50000, end="")
runs_of_equal_values.cpp:
  python: print(100000, 50000); print(*range(100000)); print("2 1 100000\n" * 50000, end="")
tag_stays.cpp:
  python: print(600, 3); print(*[1] * 600); print("1 1 600 2\n1 5 5 9\n2 5 5")
