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
tests:
  - auto
  # A random position is almost never lost, so lost ones have to be constructed.
  - generator: turning_coins.py --heads 8 --coins 10
    name: tiny
    count: 3
  - generator: turning_coins.py --heads 30 --coins 128
    name: small
    count: 6
  - generator: turning_coins.py --heads 100 --coins 100000000
    name: large
    count: 4
  - generator: turning_coins.py --heads 100 --coins 100000000 --full
    name: largest
    count: 2
