leaves_input_unread.cpp:
  input: "2\n4 4\n1 2\n2 3\n1 3\n4 1\n4 3\n1 2\n2 3\n1 3\n"
last_guest_not_cleared.cpp:
  input: "2\n3 2\n1 3\n2 3\n3 1\n1 2\n"
clears_everything.cpp:
  python: print(50000); print("1 0\n" * 50000, end="")
triangles.py:
  input: "1\n5 5\n1 2\n2 3\n3 4\n4 5\n5 1\n"
seats_as_read.py:
  input: "1\n4 3\n1 2\n3 4\n1 3\n"
