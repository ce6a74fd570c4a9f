title: Deque
time_limit: 2s
memory_limit: 256MB
input: |
  q
  repeat q:
    one of op:
      0 x
      1 x
      2
      3
      4 k
constraints: |
  1 <= q <= 5*10^5
  1 <= x <= 10^9
  0 <= k < q
validators: [fits_the_deque.py]
constructor: fits_the_deque.py
