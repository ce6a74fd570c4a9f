divides_floats.py:
  input: "0.3 0.1\n0 0\n"
truncates_cents.py:
  input: "0.29 1\n0 0\n"
tenths_as_cents.py:
  input: "1.5 1\n0 0\n"
stops_at_no_budget.cpp:
  input: "0 5\n3 1\n0 0\n"
count_in_int.cpp:
  input: "100000000 0.01\n0 0\n"
