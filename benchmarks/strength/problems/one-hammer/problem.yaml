title: One Hammer
time_limit: 1s
memory_limit: 256MB
input: |
  r c
  repeat r:
    g[c]:char
constraints: |
  1 <= r, c <= 700
  g in ".#ST"
  count(g[i][j] == "S") == 1
  count(g[i][j] == "T") == 1
