# yaml-language-server: $schema=schemas/contest.json
title:
  en: judgepack Sample Contest
  zh: judgepack 示例比赛
problems:
  - first-bad-build
  - anti-nim
  - course-order
  - orchard-fence
  - road-trips
  - turning-coins
  - flea-market
  - peak-finder
  - short-tour
  - noisy-wire
