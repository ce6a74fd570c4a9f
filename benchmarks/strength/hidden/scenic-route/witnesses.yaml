two_sweeps.py:
  input: "4\n1 2 1\n1 3 -9\n3 4 5\n"
empty_route.py:
  input: "2\n1 2 -3\n"
loses_second_best.cpp:
  input: "3\n1 2 1\n1 3 2\n"
recursion_limit.py:
  python: print(50000); [print(i, i + 1, 1) for i in range(1, 50000)]
all_pairs_of_arms.cpp:
  python: print(50000); [print(1, i, i * 7919 % 10007) for i in range(2, 50001)]
