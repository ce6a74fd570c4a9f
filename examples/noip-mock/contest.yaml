title: {zh: 冬季提高组模拟赛, en: Winter Mock Contest}
date: 2027-01-17 08:30 – 13:00
style: ccf
problems: [lantern, ferry, post, canteen]
defaults:
  time_limit: 1s
  memory_limit: 256MB
  formats: [hydro, fps, lemon]
languages:
  cpp: {flags: -O2 -std=c++14}
