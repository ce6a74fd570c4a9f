# Each text is Markdown; {name} is filled in. A claim starts in lower case and has no full stop.
# Each module of ../../properties/ adds its wording, under keys such as `claim.sorted` and `graph.directed_tree`.
language: English
list: {comma: ", ", and: "{most} and {last}", or: "{most} or {last}"}
sentence: "{claim}."
sentence_gap: " "
clause_gap: "; "
fonts: Noto Serif CJK SC, Source Han Serif SC, Songti SC, SimSun, Noto Sans CJK SC

# The first spelling is printed; the others are recognised in a statement.
headings:
  story: Description, Problem, Statement, Problem Statement, Legend, Task
  input: Input, Input Format, Input Specification
  output: Output, Output Format, Output Specification
  interaction: Interaction, Interaction Protocol
  constraints: Constraints
  subtasks: Subtasks, Scoring
  samples: Samples, Sample, Examples, Example
  notes: Notes, Note, Hint, Hints, Explanation

limits:
  time: Time limit
  memory: Memory limit
  input: Input file
  output: Output file
  entry: "{label}: {value}"
  second: 1 second
  seconds: "{number} seconds"
  megabytes: "{number} MB"

samples:
  input: Sample input {number}
  output: Sample output {number}
  interaction: Sample interaction {number}
  explanation: Explanation of sample {number}
  judge: Judge
  solution: Your program
  pass: "{label}, pass {number}"
  shortened: Only the start is shown; the sample's files have the rest.
  numbered: Sample {number}
  in_files: See {files} among the files that you were given.
  like_point: This sample satisfies the constraints of test {numbers}.
  like_points: This sample satisfies the constraints of tests {numbers}.

input:
  file: Read the input from the file {name}.
  first_pass: This section describes the first run.
  format: "The input has the following format:"
  counted_cases: The first line contains the number of test cases, {count}.
  cases_to_eof: The input consists of several test cases and continues to the end of the file.
  cases_to_line: The input consists of several test cases and ends with the line {line}, which is not a test case.
  case_format: "Each test case has the following format:"
  query_format: "Each {name} has one of the following forms:"
  block_format: "Each {name} has the following format:"
  to_eof: The number {count} is not given; read to the end of the file.
  to_line: The number {count} is not given; the line {line} ends the list.
  empty_line: If {condition}, the line with {name} is empty.
  length: Here {symbol} is the length of {name}.
  blank: (an empty line)
  case: case
  query: query
  block: block
  word: "{name} is a string without spaces"
  words: "{name} are strings without spaces"
  line: "{name} is the rest of its line and may contain spaces"
  lines: "{name} each take the rest of a line and may contain spaces"
  char: "{name} is a single character"
  chars: "{name} are single characters"
  joined: the characters {name} are not separated by spaces
  decimal: "{name} is a decimal number"
  decimals: "{name} are decimal numbers"
  integers: all numbers in the input are integers
  other_integers: all other numbers in the input are integers

output:
  file: Write the output to the file {name}.
  absolute: A number is accepted if its absolute error is at most {absolute}.
  relative: A number is accepted if its relative error is at most {relative}.
  either: A number is accepted if its absolute or relative error is at most {absolute}.
  both: A number is accepted if its absolute error is at most {absolute} or its relative error is at most {relative}.
  yesno: Letters may be printed in either case; for example, `YES`, `Yes` and `yes` are the same answer.
  caseless: Letters may be printed in either case.
  unordered tokens: The values may be printed in any order.
  unordered lines: The lines may be printed in any order.
  flush: >-
    This problem is interactive. Flush the output after each line that you print: use `cout << endl` or
    `fflush(stdout)` in C++, `print(..., flush=True)` in Python, or `System.out.flush()` in Java.

kinds:
  passes: >-
    Your program is run up to {passes} times on each test. Each run starts afresh, with no variable or file left from
    an earlier one. The time and memory limits apply to each run separately.
  output_only: >-
    This problem is output-only: hand in outputs, not a program. For each file `NAME.in` in `inputs.zip`, hand in a
    file `NAME.out`. A test with no file scores nothing.
  grader: >-
    Your code is compiled with a grader, which reads the input, calls your code and writes the output. Do not write a
    `main` function, and do not use standard input or output.
  signature: "In {language}:"
  signature_with_header: "In {language}, include {header}:"
  sample_grader: The input, the output and the samples in this statement are those of the sample grader.
  attachments: "Files for this problem: {files}."
  testing_tool: "To try your program on a sample, run {command}."

subtasks:
  number: Subtask
  points: Points
  constraints: Additional constraints
  depends: Requires
  none: None
  all: To get the points of a subtask, your program must pass all of its tests.
  lowest: A subtask scores the lowest share of the points that your program earns on any of its tests.
  equal: All tests are worth the same number of points.
  sum: The points of a subtask are shared equally among its tests.
  mixed: In subtask {numbers}, the points are shared equally among the tests; any other subtask counts only its worst test.
  required: A subtask scores only if the subtasks that it requires are passed in full.

points:
  all: "In every test:"
  one: There is one test, worth {score} points.
  even: There are {count} tests, worth {score} points each.
  uneven: There are {count} tests, and each is scored by itself.
  number: Test
  run: ${first}$–${last}$
  score: Points for each
  properties: Special property
  property: "Special property {name}: {claim}"
  symbols: In the table, {definitions}.

# For `style: ccf`.
ccf:
  title: "{title} ({id})"
  heading: "{heading}"
  background: Background
  sample_input: Sample {number} input
  sample_output: Sample {number} output
  date: "{date}"
  name: Problem
  kind: Type
  batch: Standard
  interactive: Interactive
  output_only: Output only
  folder: Folder
  program: Executable
  input: Input file
  output: Output file
  standard_input: Standard input
  standard_output: Standard output
  time: Time per test
  memory: Memory limit
  tests: Number of tests
  even: Equal points
  yes: "Yes"
  no: "No"
  sources: Source files to hand in
  flags: Compiler options
  for_cpp: C++
  notices_heading: Read this first
  # One notice to a line, as plain text.
  notices: |
    Make one folder with your name. In it, put each source file in its problem's folder, as named above.
    Spell the names of folders and files exactly as above. Upper and lower case differ.
    Where a problem names its input and output files, open them by those names, with no path.
    The function main must return an int, and 0 when the program ends normally.
    Print only what the statement asks for. Remove any debugging output before you hand in.
    The time and memory limits apply to each test by itself.
    A program must not use the network, start other programs, or touch any file but its input and output.
    A program that passes the samples may still be wrong: it is scored on other tests.

# Things that a claim is about.
phrase:
  cases: test cases
  queries: queries
  typed: queries of type {types}
  within: "{inner} of all {outer}"
  indices: indices {letters}
  tuples: tuples of indices {letters}
  pairs: pairs of indices {letters}
  number: the number of {things}
  number_of_cases: the number of test cases
  number_of_queries: the number of queries
  type: the type of the query
  count: the number of {things} {condition}
  occurrences: the number of occurrences of {value} among the {name}
  sum: the sum of {value}
  min: the minimum of {value}
  max: the maximum of {value}
  over: "{phrase} over all {things}"
  with: "such that {claim}"
  with_formula: "with {claim}"
  filtered: "{phrase} {condition}"
  values: the values {value}
  strings: the strings {value}
  characters: the characters of {value}
  value_pairs: the pairs {value}
  value_tuples: the tuples {value}
  points: the points {value}
  intervals: the closed intervals {value}
  edges: the edges {value}
  arcs: the directed edges {value}
  once: once
  twice: twice
  times: "{number} times"

compare:
  "<": "{subject} is less than {value}"
  "<=": "{subject} does not exceed {value}"
  ">": "{subject} is greater than {value}"
  ">=": "{subject} is at least {value}"
  "==": "{subject} is exactly {value}"
  "!=": "{subject} is not {value}"
  same: "{subject} equals {value}"
  between: "{subject} is between {low} and {high}, inclusive"

occurs:
  "<=": "{value} occurs at most {times} among the {name}"
  ">=": "{value} occurs at least {times} among the {name}"
  "==": "{value} occurs exactly {times} among the {name}"
  never: "{value} does not occur among the {name}"

claim:
  and: "{left} and {right}"
  or: "{left} or {right}"
  not_all: "at least one of these is false: {claims}"
  not: it is not true that {claim}
  group: "({claim})"
  if: if {condition}, then {claim}
  where: "{claim}, where {definitions}"
  definition: "{symbol} is {phrase}"
  defined: "{claim}, wherever these values exist"
  formula_for: "{claim} for {range}"
  for_range: for {range}, {claim}
  for_each: for each {letters}, {claim}
  for_among: for each {letter} among {options}, {claim}
  all_types: all queries are of type {types}
  in_each_case: in each test case, {claim}
  in_type: in queries of type {types}, {claim}
  is: "{name} is {value}"
  is_not: "{name} is not {value}"
  one_of: "{name} is one of {values}"
  even: "{name} is even"
  odd: "{name} is odd"
  divisible: "{name} is divisible by {value}"
  digits_at_most: "{name} has at most {number} digits after the decimal point"
  digits_exactly: "{name} has exactly {number} digits after the decimal point"
  digit_at_most: "{name} has at most one digit after the decimal point"
  digit_exactly: "{name} has exactly one digit after the decimal point"
  digits: the number of digits after the decimal point of {name}
  how_many: the number of these values
  among: "{name} is one of the {alphabet}"
  consists: "{name} consists of {alphabet}"
  consists_between: "{name} consists of {low} to {high} {alphabet}"
  consists_exactly: "{name} consists of exactly {low} {alphabet}"
  consists_at_least: "{name} consists of at least {low} {alphabet}"
  numeral: "{name} is a positive integer without leading zeros"
  unpadded: "{name} is not empty, and neither starts nor ends with a space"
  matches: "{name} matches the regular expression {pattern}"

alphabet:
  lower: lowercase English letters
  upper: uppercase English letters
  letters: English letters
  digits: digits
  space: spaces
  printable: printable ASCII characters
  visible: printable ASCII characters other than the space
  range: characters from {first} to {last}
  characters: characters out of {characters}
  the_character: the character {characters}
  the_characters: the characters {characters}

graph:
  any: "{edges} form a graph on the vertices {vertices} that {properties}"

contest:
  title: Problem Set
  contents: Problems
  problem: "Problem {letter}. {title}"
  page_column: Page
  page: Page {page} of {pages}
  editorial: "Editorial: {title}"

scores:
  title: Scores
  rank: Rank
  name: Contestant
  total: Total
  zeros: Reasons for zeros
  no_file: no file
  wrong_name: "wrong name ({file})"
  not_a_file: "{file} is a link or another special file"
  too_large: "{file} is larger than 1 MiB"
  no_output_file: no output file
  not_judged: NOT JUDGED
  not_run: not run, since it could not change the score
