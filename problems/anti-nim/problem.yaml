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
tests:
  - auto
  # A random position is almost never lost, so lost ones have to be constructed.
  - generator: anti_nim.py --piles 4 --stones 5
    name: tiny
    count: 4
  - generator: anti_nim.py --piles 100 --stones 1000000000
    name: medium
    count: 4
  - generator: anti_nim.py --piles 10000 --stones 1000000000 --full
    name: largest
