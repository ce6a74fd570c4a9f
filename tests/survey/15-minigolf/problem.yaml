title: Minigolf
time_limit: 2s
memory_limit: 256MB
input: |
  n m k
  repeat n:
    g[m]:char
constraints: |
  1 <= n, m <= 10^6
  2 <= n * m <= 10^6
  1 <= k <= 10^6
  g in ".#SG"
  count(g[i][j] == "S") == 1
  count(g[i][j] == "G") == 1
  reachable(g != "#", g == "S", g == "G")
subtasks:
  - name: open
    points: 10
    constraints: g in ".SG"
  - name: narrow
    points: 20
    constraints: n == 2
  - name: strong
    points: 30
    constraints: k >= max(n, m)
  - name: full
    points: 40
