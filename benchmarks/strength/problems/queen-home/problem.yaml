title: Queen Home
time_limit: 1s
memory_limit: 256MB
input: |
  t
  repeat t:
    a b
constraints: |
  1 <= t <= 10^4
  0 <= a, b <= 10^18
