# yaml-language-server: $schema=../../schemas/problem.json
title:
  en: Anti-Nim
  zh: 反 Nim 游戏
source: ZOJ 2507
time_limit: 2s
memory_limit: 64MB
input: |
  t
  repeat t:
    n
    a[n]
constraints: |
  5 <= t <= 50
  1 <= n <= 10^4
  0 <= a <= 10^9
  max(a) > 0
constructor: anti_nim.py  # A random position is almost never lost.
tests:
  - auto
  - where: n <= 4 and a <= 5  # Small enough for the brute force.
    name: searchable
    count: 2
