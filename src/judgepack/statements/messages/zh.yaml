language: 中文
list: {comma: "、", and: "{most} 和 {last}", or: "{most} 或 {last}"}
sentence: "{claim}。"
sentence_gap: ""
clause_gap: "；"
fonts: Noto Serif CJK SC, Source Han Serif SC, Songti SC, SimSun, Noto Sans CJK SC

headings:
  story: 题目描述, 问题描述, 描述, 题意
  input: 输入格式, 输入, 输入描述, 输入说明
  output: 输出格式, 输出, 输出描述, 输出说明
  interaction: 交互方式, 交互, 交互格式, 交互协议
  constraints: 数据范围, 数据规模与约定, 数据范围与约定, 约束, 约束条件, 限制
  subtasks: 子任务, 评分方式
  samples: 样例, 输入输出样例, 示例
  notes: 说明, 提示, 说明/提示, 备注, 样例解释, 样例说明

limits:
  time: 时间限制
  memory: 内存限制
  input: 输入文件
  output: 输出文件
  entry: "{label}：{value}"
  second: 1 秒
  seconds: "{number} 秒"
  megabytes: "{number} MB"

samples:
  input: 样例输入 {number}
  output: 样例输出 {number}
  interaction: 交互样例 {number}
  explanation: 样例 {number} 解释
  judge: 交互器
  solution: 你的程序
  pass: "{label}（第 {number} 次运行）"
  shortened: 此处只列出开头部分，完整内容见样例文件。
  numbered: 样例 {number}
  in_files: 见下发文件中的 {files}。
  like_point: 该样例满足测试点 {numbers} 的限制。
  like_points: 该样例满足测试点 {numbers} 的限制。

input:
  file: 从文件 {name} 中读入数据。
  first_pass: 本节描述的是第一次运行。
  format: 输入格式如下：
  counted_cases: 第一行包含一个整数 {count}，表示测试数据的组数。
  cases_to_eof: 输入包含多组测试数据，请处理到文件结束。
  cases_to_line: 输入包含多组测试数据，以一行 {line} 结束，该行不是测试数据。
  case_format: 每组测试数据的格式如下：
  query_format: 每个 {name} 是以下形式之一：
  block_format: 每个 {name} 的格式如下：
  to_eof: 输入中不给出 {count}，请读到文件结束。
  to_line: 输入中不给出 {count}，读到一行 {line} 为止。
  empty_line: 若 {condition}，则 {name} 所在的行为空行。
  length: 其中 {symbol} 表示 {name} 的长度。
  blank: （空行）
  case: case
  query: query
  block: block
  word: "{name} 是不含空格的字符串"
  words: "{name} 均为不含空格的字符串"
  line: "{name} 延续到行末，可能含有空格"
  lines: "{name} 均延续到行末，可能含有空格"
  char: "{name} 是单个字符"
  chars: "{name} 均为单个字符"
  joined: 字符 {name} 之间没有空格
  decimal: "{name} 是小数"
  decimals: "{name} 均为小数"
  integers: 输入中的所有数均为整数
  other_integers: 输入中其余的数均为整数

output:
  file: 输出到文件 {name} 中。
  absolute: 输出的数与标准答案的绝对误差不超过 {absolute} 即视为正确。
  relative: 输出的数与标准答案的相对误差不超过 {relative} 即视为正确。
  either: 输出的数与标准答案的绝对误差或相对误差不超过 {absolute} 即视为正确。
  both: 输出的数与标准答案的绝对误差不超过 {absolute}，或相对误差不超过 {relative}，即视为正确。
  yesno: 输出不区分大小写，例如 `YES`、`Yes` 和 `yes` 视为相同的答案。
  caseless: 输出不区分大小写。
  unordered tokens: 各个值可以按任意顺序输出。
  unordered lines: 各行可以按任意顺序输出。
  flush: 本题是交互题。每输出一行后都必须刷新缓冲区：C++ 可使用 `cout << endl` 或 `fflush(stdout)`，Python 可使用 `print(..., flush=True)`，Java 可使用 `System.out.flush()`。

kinds:
  passes: 在每个测试点上，你的程序至多会被运行 {passes} 次。每次运行都重新开始，不会保留之前的任何变量或文件。时间和内存限制对每次运行分别计算。
  output_only: 本题是提交答案题，不需要提交程序。对于 `inputs.zip` 中的每个文件 `NAME.in`，请提交对应的 `NAME.out`。未提交文件的测试点不得分。
  grader: 你的代码将与评测程序（grader）一同编译，由它读入数据、调用你的代码并输出结果。请不要实现 `main` 函数，也不要读写标准输入输出。
  signature: 使用 {language} 时：
  signature_with_header: 使用 {language} 时，请包含头文件 {header}：
  sample_grader: 题面中的输入格式、输出格式和样例均针对样例评测程序。
  attachments: 本题的下发文件：{files}。
  testing_tool: 运行 {command} 即可在样例上测试你的程序。

subtasks:
  number: 子任务
  points: 分值
  constraints: 附加限制
  depends: 依赖
  none: 无
  all: 只有通过一个子任务的全部测试点，才能得到该子任务的分数。
  lowest: 每个子任务的得分由其中得分比例最低的测试点决定。
  equal: 各测试点的分值相同。
  sum: 每个子任务的分数平均分配给其中的各个测试点。
  mixed: 子任务 {numbers} 的分数平均分配给其中的各个测试点；其余子任务的得分由其中最差的测试点决定。
  required: 只有完全通过所依赖的子任务，一个子任务才能得分。

points:
  all: 对于所有测试数据，保证：
  one: 本题只有一个测试点，{score} 分。
  even: 本题共 {count} 个测试点，每个测试点 {score} 分。
  uneven: 本题共 {count} 个测试点，各测试点单独计分。
  number: 测试点编号
  run: ${first} \sim {last}$
  score: 每个测试点分值
  properties: 特殊性质
  property: 特殊性质 {name}：{claim}
  symbols: 表中 {definitions}。

ccf:
  title: "{title}（{id}）"
  heading: 【{heading}】
  background: 题目背景, 背景, Background
  sample_input: 样例 {number} 输入
  sample_output: 样例 {number} 输出
  date: 时间：{date}
  name: 题目名称
  kind: 题目类型
  batch: 传统型
  interactive: 交互型
  output_only: 提交答案型
  folder: 目录
  program: 可执行文件名
  input: 输入文件名
  output: 输出文件名
  standard_input: 标准输入
  standard_output: 标准输出
  time: 每个测试点时限
  memory: 内存限制
  tests: 测试点数目
  even: 测试点是否等分
  yes: 是
  no: 否
  sources: 提交源程序文件名
  flags: 编译选项
  for_cpp: 对于 C++ 语言
  notices_heading: 注意事项（请仔细阅读）
  notices: |
    请建立一个以自己姓名或考号命名的文件夹，在其中按上表为每道题建立目录，再把源程序放进对应的目录。
    目录名、源程序名和输入输出文件名都要与上表完全一致，大小写也不能写错。
    题目给出输入输出文件名时，请直接按该名字打开文件，不要加路径。
    main 函数应返回 int，程序正常结束时应返回 0。
    只输出题目要求的内容，提交前请删去调试输出。
    时间限制和内存限制对每个测试点分别计算。
    程序不得联网、启动其他程序，或读写输入输出文件以外的文件。
    通过样例不代表程序正确，评分使用的是另外的测试数据。

phrase:
  cases: 测试数据
  queries: 询问
  typed: 类型为 {types} 的询问
  within: "{outer} 的 {inner}"
  indices: 下标 {letters}
  tuples: 下标组 {letters}
  pairs: 下标对 {letters}
  number: "{things} 的数量"
  number_of_cases: 测试数据的组数
  number_of_queries: 询问的次数
  type: 询问的类型
  count: "{condition} {things} 的数量"
  occurrences: "{value} 在所有 {name} 中的出现次数"
  sum: "{value} 之和"
  min: "{value} 的最小值"
  max: "{value} 的最大值"
  over: 所有 {things} 中 {phrase}
  with: 满足 {claim} 的
  with_formula: 满足 {claim} 的
  filtered: "{condition} {phrase}"
  values: 各个 {value}
  strings: 各字符串 {value}
  characters: "{value} 的各个字符"
  value_pairs: 各二元组 {value}
  value_tuples: 各元组 {value}
  points: 点 {value}
  intervals: 闭区间 {value}
  edges: 边 {value}
  arcs: 有向边 {value}
  once: 一次
  twice: 两次
  times: "{number} 次"

compare:
  "<": "{subject} 小于 {value}"
  "<=": "{subject} 不超过 {value}"
  ">": "{subject} 大于 {value}"
  ">=": "{subject} 至少为 {value}"
  "==": "{subject} 恰为 {value}"
  "!=": "{subject} 不等于 {value}"
  same: "{subject} 等于 {value}"
  between: "{subject} 不小于 {low} 且不超过 {high}"

occurs:
  "<=": "{value} 在所有 {name} 中至多出现 {times}"
  ">=": "{value} 在所有 {name} 中至少出现 {times}"
  "==": "{value} 在所有 {name} 中恰好出现 {times}"
  never: "{value} 不在 {name} 中出现"

claim:
  and: "{left} 且 {right}"
  or: "{left} 或 {right}"
  not_all: 以下条件不同时成立：{claims}
  not: "“{claim}”不成立"
  group: "（{claim}）"
  if: 若 {condition}，则 {claim}
  where: "{claim}，其中 {definitions}"
  definition: "{symbol} 表示 {phrase}"
  defined: "{claim}（只要这些值存在）"
  formula_for: 对于 {range}，有 {claim}
  for_range: 对于 {range}，{claim}
  for_each: 对于每个 {letters}，{claim}
  for_among: 对于 {options} 中的每个 {letter}，{claim}
  all_types: 所有询问的类型均为 {types}
  in_each_case: 在每组测试数据中，{claim}
  in_type: 在类型为 {types} 的询问中，{claim}
  is: "{name} 为 {value}"
  is_not: "{name} 不为 {value}"
  one_of: "{name} 是 {values} 之一"
  even: "{name} 是偶数"
  odd: "{name} 是奇数"
  divisible: "{name} 是 {value} 的倍数"
  digits_at_most: "{name} 至多有 {number} 位小数"
  digits_exactly: "{name} 恰有 {number} 位小数"
  digit_at_most: "{name} 至多有一位小数"
  digit_exactly: "{name} 恰有一位小数"
  digits: "{name} 的小数位数"
  how_many: 这些值的个数
  among: "{name} 是 {alphabet} 中的一个字符"
  consists: "{name} 仅由 {alphabet} 组成"
  consists_between: "{name} 仅由 {alphabet} 组成，长度为 {low} 到 {high}"
  consists_exactly: "{name} 仅由 {alphabet} 组成，长度恰为 {low}"
  consists_at_least: "{name} 仅由 {alphabet} 组成，长度至少为 {low}"
  numeral: "{name} 是不含前导零的正整数"
  unpadded: "{name} 非空，且首尾都不是空格"
  matches: "{name} 匹配正则表达式 {pattern}"

alphabet:
  lower: 小写英文字母
  upper: 大写英文字母
  letters: 英文字母
  digits: 数字
  space: 空格
  printable: 可打印 ASCII 字符
  visible: 除空格外的可打印 ASCII 字符
  range: "{first} 到 {last} 的字符"
  characters: 字符 {characters}
  the_character: 字符 {characters}
  the_characters: 字符 {characters}

graph:
  any: "{edges} 构成一张以 {vertices} 为顶点的图，该图 {properties}"

contest:
  title: 试题册
  contents: 题目列表
  problem: "{letter}. {title}"
  page_column: 页码
  page: 第 {page} 页，共 {pages} 页
  editorial: "{title} 题解"

scores:
  title: 成绩表
  rank: 名次
  name: 选手
  total: 总分
  zeros: 零分原因
  no_file: 未提交
  wrong_name: 文件名或位置错误（{file}）
  not_a_file: "{file} 是链接或其他特殊文件"
  too_large: "{file} 超过 1 MiB"
  no_output_file: 没有输出文件
  not_judged: 未能评测
  not_run: 不影响得分，未运行
