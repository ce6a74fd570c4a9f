title: Village Line
time_limit: 2s
memory_limit: 256MB
input: |
  n m
  repeat m:
    k s[k]
constraints: |
  2 <= n <= 10^5
  1 <= m <= 10^5
  2 <= k <= n
  1 <= s <= n
  distinct(s)
  sum(k) <= 3*10^5
subtasks:
  - name: small
    points: 20
    constraints: |
      n <= 100
      sum(k) <= 300
  - name: medium
    points: 30
    constraints: sum(k) <= 3000
  - name: full
    points: 50
