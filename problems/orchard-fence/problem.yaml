# yaml-language-server: $schema=../../schemas/problem.json
title:
  en: Orchard Fence
  zh: 果园围栏
time_limit: 1s
memory_limit: 256MB
input: |
  n
  repeat n:
    x y
constraints: |
  3 <= n <= 2*10^4
  -10^9 <= x, y <= 10^9
  distinct((x, y))
validators: [not_collinear.py]
checker: float 1e-6
reference: accepted/monotone_chain.cpp  # the accepted solutions print different digits
tests:
  - auto
  # Only a few dozen of 20,000 random points are on their hull.
  - generator: point_set.py 20000 1000000000 convex
    name: convex
  - generator: point_set.py 20000 1000000000 lattice
    name: lattice
