title: Repaint
time_limit: 1s
memory_limit: 256MB
input: |
  n q
  a[n]
  repeat q:
    one of op:
      1 l r x
      2 l r
constraints: |
  1 <= n <= 10^5
  1 <= q <= 5*10^4
  0 <= a, x <= 10^5
  1 <= l <= r <= n
  count(op == 2) >= 1
