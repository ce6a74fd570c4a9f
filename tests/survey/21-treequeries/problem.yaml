title: Tree Queries
time_limit: 2s
memory_limit: 256MB
input: |
  t
  repeat t:
    n q
    p[n - 1]
    repeat q:
      one of op:
        1 a x y z
        2 a
constraints: |
  1 <= t <= 4
  1 <= n, q <= 10^5
  1 <= p[i] <= i
  1 <= a <= n
  0 <= y < x <= n
  0 <= z <= 500
