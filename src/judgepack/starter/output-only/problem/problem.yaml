# yaml-language-server: $schema=../../schemas/problem.json
title: Two Piles
formats: [icpc-2025]  # the older icpc format has no such problems
output_only: true
open_ended: true  # an output may beat the jury's
checker: piles.py
input: |
  n
  w[n]
constraints: |
  2 <= n <= 1000
  1 <= w <= 10^9
tests:
  - {where: n == 20, name: small}
  - {where: n == 100, name: medium}
  - {where: n == 1000, name: large, count: 2}
