counts_both.py:
  input: "spampere\n"
deletes.py:
  input: "spspamam\n"
restarts_matching.cpp:
  input: "sspam\n"
misses_the_end.py:
  input: "xspam\n"
one_at_a_time.py:
  python: print("spam" * 250000)
