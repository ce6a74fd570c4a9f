title: Triangle Containment
time_limit: 2s
memory_limit: 256MB
input: |
  n b
  repeat n:
    x y w
constraints: |
  1 <= n <= 10^5
  1 <= b <= 10^9
  -10^9 <= x <= 10^9
  1 <= y <= 10^9
  1 <= w <= 10^9
  distinct((x, y))
validators: [general_position.py]
constructor: general_position.py
