title: Typo
time_limit: 2s
memory_limit: 256MB
input: |
  n
  repeat n:
    w:word
constraints: |
  n >= 1
  w matches "[a-z]+"
  distinct(w)
  sum(len(w)) <= 10^6
