title: The Squirrel
time_limit: 2s
memory_limit: 256MB
input: |
  n k
  nut[k]
  repeat n - 1:
    a b
constraints: |
  1 <= k <= n <= 10^5
  1 <= nut <= n
  distinct(nut)
  1 <= a, b <= n
  tree(n, a, b)
subtasks:
  - name: chain
    points: 20
    constraints: |
      a[i] == i
      b[i] == i + 1
  - name: small
    points: 30
    constraints: n <= 1000
  - name: full
    points: 50
