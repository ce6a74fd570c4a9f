# yaml-language-server: $schema=../../schemas/problem.json
title: Guess the Number
time_limit: 2s
memory_limit: 256MB
interactor: guess.py
testing_tool: true  # contestants get the interactor; delete this line if it holds a secret
input: |  # what the interactor reads
  n x
constraints: |
  1 <= x <= n <= 1000
