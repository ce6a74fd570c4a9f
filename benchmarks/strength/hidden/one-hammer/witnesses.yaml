one_visit_per_cell.cpp:
  input: "2 5\nS#.#T\n...##\n"
rows_wrap.cpp:
  input: "2 4\n###S\nT###\n"
must_use_the_hammer.cpp:
  input: "1 2\nST\n"
each_wall_in_turn.cpp:
  python: print(700, 700); print("S" + "." * 699, *[".#" * 350] * 698, "." * 699 + "T", sep="\n")
short_distances.cpp:
  python: print(697, 700); g = [["." * 700, "#" * 699 + ".", "." * 700, "." + "#" * 699][i % 4] for i in range(697)]; print("S" + g[0][1:], *g[1:-1], g[-1][:-1] + "T", sep="\n")
