# yaml-language-server: $schema=../../schemas/problem.json
title:
  en: Turning Coins
  zh: 翻硬币
source: HDU 3537
time_limit: 1s
memory_limit: 64MB
input: |
  repeat cases until eof:
    n
    a[n]
constraints: |
  1 <= cases <= 1000
  0 <= n <= 100
  0 <= a < 10^8
constructor: turning_coins.py  # A random position is almost never lost.
