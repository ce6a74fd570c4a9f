// Compares as the ICPC's default output validator does, under the flags that no built-in checker matches:
// case_sensitive, space_change_sensitive and the three float tolerances. With any_line_ends, CRLF counts as LF and
// the last newline is optional.
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

static bool exact_case, exact_space, any_line_ends;
static double absolute = -1, relative = -1;

struct Text {
    std::string all;
    size_t at = 0;

    explicit Text(std::istream &stream) {
        for (std::istreambuf_iterator<char> next(stream), end; next != end; ++next) {
            if (any_line_ends && *next == '\n' && !all.empty() && all.back() == '\r') all.pop_back();
            all += *next;
        }
        if (any_line_ends && !all.empty() && all.back() == '\n') all.pop_back();
    }

    // The next run of white space, or of anything else.
    std::string run(bool space) {
        size_t start = at;
        while (at < all.size() && (std::isspace(static_cast<unsigned char>(all[at])) != 0) == space) at++;
        return all.substr(start, at - start);
    }
};

static bool is_number(const std::string &token, double &value) {
    char *end;
    value = std::strtod(token.c_str(), &end);
    return !token.empty() && !*end && token.find_first_not_of("0123456789+-.eE") == std::string::npos;
}

static bool same(std::string got, std::string wanted) {
    double x, y;
    if ((absolute >= 0 || relative >= 0) && got != wanted && is_number(wanted, y)) {
        if (!is_number(got, x)) return false;
        return std::fabs(x - y) <= absolute || (relative >= 0 && std::fabs(x - y) <= relative * std::fabs(y));
    }
    if (!exact_case)
        for (std::string *token : {&got, &wanted})
            for (char &letter : *token) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return got == wanted;
}

int main(int argc, char **argv) {
    for (int at = 4; at < argc; at++) {
        std::string flag = argv[at];
        double amount = at + 1 < argc ? std::atof(argv[at + 1]) : 0;
        exact_case |= flag == "case_sensitive";
        exact_space |= flag == "space_change_sensitive";
        any_line_ends |= flag == "any_line_ends";
        if (flag == "float_tolerance" || flag == "float_absolute_tolerance") absolute = amount;
        if (flag == "float_tolerance" || flag == "float_relative_tolerance") relative = amount;
    }
    std::ifstream answer_file(argv[2]);
    std::ofstream message(std::string(argv[3]) + "/judgemessage.txt");
    Text output(std::cin), answer(answer_file);
    for (long number = 1;; number++) {
        if (output.run(true) != answer.run(true) && exact_space) {
            message << "the white space before token " << number << " differs" << std::endl;
            return 43;
        }
        std::string got = output.run(false), wanted = answer.run(false);
        if (!same(got, wanted)) {
            message << "token " << number << ": expected `" << wanted.substr(0, 40) << "`, got `" << got.substr(0, 40)
                    << "`" << std::endl;
            return 43;
        }
        if (wanted.empty()) return 42;
    }
}
