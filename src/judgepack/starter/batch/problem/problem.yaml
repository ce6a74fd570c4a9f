# yaml-language-server: $schema=../../schemas/problem.json
title: Range Sums
time_limit: 2s
memory_limit: 256MB
input: |
  n q
  a[n]
  repeat q:
    l r
constraints: |
  1 <= n, q <= 10^4
  -10^9 <= a <= 10^9
  1 <= l <= r <= n
