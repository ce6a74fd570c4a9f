# yaml-language-server: $schema=../../schemas/problem.json
title: In a Word
time_limit: 2s
memory_limit: 256MB
formats: [icpc-2025]  # the older icpc format has no such problems
passes: 2
checker: messenger.py
input: |  # of the first pass
  "encode" x
constraints: |
  0 <= x <= 10^9
