earliest_screen.py:
  input: "4\n0 1\n0 4\n5 6\n2 7\n"
screen_by_screen.py:
  input: "4\n0 1\n0 4\n5 6\n2 7\n"
starts_before_ends.py:
  input: "3\n1 2\n1 2\n2 3\n"
set_of_films.py:
  input: "2\n1 5\n1 5\n"
rescans.cpp:
  python: print(60000); [print(i, i + 1) for i in range(60000)]
