title: Going Home
time_limit: 2s
memory_limit: 256MB
input: |
  repeat cases until "0 0":
    n m
    repeat n:
      g[m]:char
constraints: |
  1 <= cases <= 50
  2 <= n, m <= 100
  g in ".Hm"
  count(g[i][j] == "H") == count(g[i][j] == "m")
  count(g[i][j] == "H") <= 100
