# yaml-language-server: $schema=../../schemas/problem.json
title:
  en: Noisy Wire
  zh: 有噪声的线路
time_limit: 1s
memory_limit: 256MB
formats: [icpc-2025]  # the older icpc format has no such problems
passes: 2
checker: noisy_wire.py
input: |
  "send" x
constraints: |
  0 <= x <= 1023
tests:
  - {where: x == 0, name: least}
  - {where: x == 1023, name: greatest}
  - {where: 0 < x < 1023, name: between, count: 6}
