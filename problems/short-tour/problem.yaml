# yaml-language-server: $schema=../../schemas/problem.json
title:
  en: Short Tour
  zh: 短途巡回
formats: [icpc-2025]  # the older icpc format has no such problems
output_only: true
open_ended: true
checker: short_tour.py
input: |
  n
  repeat n:
    x y
constraints: |
  3 <= n <= 300
  0 <= x, y <= 10^4
tests:
  - {where: n == 15, name: village}
  - {where: n == 60, name: town}
  - {where: [n == 150, y <= 100], name: coast}
  - {where: n == 300, name: city}
