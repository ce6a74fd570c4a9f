// Compares line by line, as the judge that this problem came from does. The arguments say what does not count:
//   any_spacing       white space, except that it parts tokens
//   space_amount      how long a run of white space is, and one at the end of a line
//   line_end_space    white space at the end of a line
//   text_end_space    white space at the end of the whole output
//   blank_lines       lines that are empty once those are gone
//   last_blank_lines  such lines, at the end only
//   carriage_returns  CR before LF
//   absolute=E, relative=E   an error of that size in a number, with any_spacing
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <set>
#include <sstream>
#include <string>
#include <vector>

static std::set<std::string> ignored;
static double absolute = -1, relative = -1;

static bool is_space(char letter) { return std::isspace(static_cast<unsigned char>(letter)) != 0; }

static void trim_end(std::string &text) {
    while (!text.empty() && is_space(text.back())) text.pop_back();
}

static std::string plain(std::string line) {
    bool any_spacing = ignored.count("any_spacing"), squeezed = any_spacing || ignored.count("space_amount");
    if (squeezed || ignored.count("line_end_space")) trim_end(line);
    if (!squeezed) return line;
    std::string result;
    for (char letter : line) {
        if (!is_space(letter)) result += letter;
        else if (result.empty() ? !any_spacing : result.back() != ' ') result += ' ';
    }
    return result;
}

static std::vector<std::string> lines_of(std::istream &stream, bool drop_carriage_returns) {
    std::string text((std::istreambuf_iterator<char>(stream)), std::istreambuf_iterator<char>());
    if (ignored.count("text_end_space")) trim_end(text);
    bool drop_blank = ignored.count("blank_lines");
    std::vector<std::string> lines;
    for (size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
        end = text.find('\n', start);
        std::string line = text.substr(start, end - start);
        if (drop_carriage_returns && !line.empty() && line.back() == '\r') line.pop_back();
        line = plain(line);
        if (!line.empty() || !drop_blank) lines.push_back(line);
    }
    while (ignored.count("last_blank_lines") && !lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
}

static bool is_number(const std::string &token, double &value) {
    char *end;
    value = std::strtod(token.c_str(), &end);
    return !*end && token.find_first_not_of("0123456789+-.eE") == std::string::npos;
}

static bool close_enough(const std::string &got_line, const std::string &wanted_line) {
    std::istringstream gots(got_line), wanteds(wanted_line);
    std::string got, wanted;
    while (wanteds >> wanted) {
        double x, y;
        if (!(gots >> got)) return false;
        if (got == wanted) continue;
        if (!is_number(got, x) || !is_number(wanted, y)) return false;
        if (!(std::fabs(x - y) <= absolute || (relative >= 0 && std::fabs(x - y) <= relative * std::fabs(y)))) return false;
    }
    return !(gots >> got);
}

int main(int argc, char **argv) {
    for (int at = 4; at < argc; at++) {
        std::string word = argv[at];
        ignored.insert(word);
        if (word.compare(0, 9, "absolute=") == 0) absolute = std::atof(argv[at] + 9);
        if (word.compare(0, 9, "relative=") == 0) relative = std::atof(argv[at] + 9);
    }
    std::ifstream answer_file(argv[2]);
    std::ofstream message(std::string(argv[3]) + "/judgemessage.txt");
    std::vector<std::string> output = lines_of(std::cin, ignored.count("carriage_returns"));
    std::vector<std::string> answer = lines_of(answer_file, ignored.count("carriage_returns"));
    for (size_t at = 0; at < output.size() && at < answer.size(); at++) {
        if (output[at] == answer[at]) continue;
        if ((absolute >= 0 || relative >= 0) && close_enough(output[at], answer[at])) continue;
        message << "line " << at + 1 << ": expected `" << answer[at].substr(0, 60) << "`, got `"
                << output[at].substr(0, 60) << "`" << std::endl;
        return 43;
    }
    if (output.size() == answer.size()) return 42;
    message << "the output has too " << (output.size() < answer.size() ? "few" : "many") << " lines" << std::endl;
    return 43;
}
