// As DMOJ's `linecount`: every line of the answer is worth an equal share, and an output with more lines earns nothing.
// Empty lines, and white space at either end of a line, do not count.
#include <cstdio>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

static std::vector<std::string> lines_of(std::istream &stream) {
    const char *space = " \t\v\f\r";
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) {
        if (line.empty() || line == "\r") continue;
        line.erase(line.find_last_not_of(space) + 1);
        lines.push_back(line.erase(0, line.find_first_not_of(space)));
    }
    return lines;
}

int main(int, char **argv) {
    std::ifstream answer_file(argv[2]);
    std::vector<std::string> output = lines_of(std::cin), answer = lines_of(answer_file);
    if (output.size() > answer.size()) return 43;
    size_t right = 0;
    for (size_t at = 0; at < output.size(); at++) right += output[at] == answer[at];
    if (right == answer.size()) return 42;
    if (right == 0) return 43;
    FILE *share = fopen((std::string(argv[3]) + "/score_multiplier.txt").c_str(), "w");
    fprintf(share, "%.9f\n", static_cast<double>(right) / answer.size());
    fclose(share);
    return 42;
}
