float_root.py:
  input: "1\n500000000499999999\n"
column_by_column.cpp:
  python: print(10000, *[10**18] * 10000, sep="\n")
thirty_bits.py:
  input: "1\n1000000000000000000\n"
search_up_to_n.cpp:
  input: "1\n1000000000000000000\n"
newton.py:
  input: "1\n0\n"
