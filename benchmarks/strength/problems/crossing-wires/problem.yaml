title: Crossing Wires
time_limit: 1s
memory_limit: 256MB
input: |
  t
  repeat t:
    ax ay bx by cx cy dx dy
constraints: |
  1 <= t <= 10^4
  -10^9 <= ax, ay, bx, by, cx, cy, dx, dy <= 10^9
  ax != bx or ay != by
  cx != dx or cy != dy
