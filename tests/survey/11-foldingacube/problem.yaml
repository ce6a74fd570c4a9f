title: Folding a Cube
time_limit: 2s
memory_limit: 256MB
input: |
  repeat 6:
    g[6]:char
constraints: |
  g in ".#"
  count(g[i][j] == "#") == 6
  not (g[i][j] == "#" and g[i + 1][j] == "#" and g[i][j + 1] == "#" and g[i + 1][j + 1] == "#")
  connected(g == "#")
