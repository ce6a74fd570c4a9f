title: Brick Stairs
time_limit: 1s
memory_limit: 256MB
input: |
  t
  repeat t:
    n
constraints: |
  1 <= t <= 10^4
  0 <= n <= 10^18
