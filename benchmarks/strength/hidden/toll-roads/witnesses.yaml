last_road_wins.py:
  input: "2 2\n1 2 1\n1 2 5\n"
small_infinity.py:
  python: print(30000, 29999); [print(i, i + 1, 10**9) for i in range(1, 30000)]
queued_once.cpp:
  input: "4 4\n1 2 5\n1 3 1\n3 2 1\n2 4 1\n"
stale_entries.cpp:
  python: print(3, 70000); [print(1, 2, 10**9 - i) for i in range(70000)]
zero_means_unseen.cpp:
  input: "2 1\n1 2 0\n"
