// Written by judgepack: finds the files in this judge's arguments, and gives the verdict as this judge wants it.
// It starts no process and makes no temporary file, since judges' sandboxes forbid both.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <sys/stat.h>
#include <utility>
#include <vector>

namespace judgepack {

enum Outcome { accepted, wrong, partial, failed };

using Write = std::pair<std::string, std::string>;  // Where, and what.

struct Reply {
    int code;
    std::vector<Write> writes;
};

struct Protocol {
    std::string letters;  // One for each argument, such as Input, Output, Answer and Feedback folder.
    bool scores_on_stdout;
    std::vector<Reply> replies;  // By Outcome.
};

#ifdef CMS
const bool built_by_cms = true;
#else
const bool built_by_cms = false;
#endif

inline bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

struct Call {
    Protocol protocol;
    std::vector<std::string> arguments;
    bool open_ended = false;  // An output that beats the jury's has full credit.
    std::string next_input;  // Where the judge looks for the next pass's input, if it has passes.
    FILE *out = stdout;
    void (*before_crediting)() = nullptr;
} call;

// Empty when this judge passes no such argument.
inline std::string argument(char letter) {
    size_t at = call.protocol.letters.find(letter);
    return at < call.arguments.size() ? call.arguments[at] : "";
}

inline void fill(std::string &text, const std::string &name, const std::string &value) {
    size_t at = text.find(name);
    if (at != std::string::npos) text.replace(at, name.size(), value);
}

inline double points_of_test() {
    double points = argument('P').empty() ? 1 : std::atof(argument('P').c_str());
    for (const std::string &word : call.arguments)
        if (word.compare(0, 7, "points=") == 0) points = std::atof(word.c_str() + 7);
    return points;
}

// The length of the UTF-8 character at `at`; zero if there is none, or if it could end a line.
inline size_t plain_character(const std::string &text, size_t at) {
    unsigned long code = static_cast<unsigned char>(text[at]);
    if (code < 0x80) return code >= ' ';
    if (code < 0xC0 || code > 0xF4) return 0;
    size_t size = code < 0xE0 ? 2 : code < 0xF0 ? 3 : 4;
    code &= 0x7F >> size;
    for (size_t next = at + 1; next < at + size; next++) {
        if (next >= text.size() || (text[next] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[next] & 0x3F);
    }
    const unsigned long least[] = {0, 0, 0xA0, 0x800, 0x10000};
    bool surrogate = code >= 0xD800 && code <= 0xDFFF, separator = code == 0x2028 || code == 0x2029;
    return code < least[size] || code > 0x10FFFF || surrogate || separator ? 0 : size;
}

// A message quotes the solution's output. Judges fail on bytes that are not UTF-8, and read commands from a new line.
inline std::string one_line(const std::string &message) {
    std::string line;
    for (size_t at = 0; at < message.size() && line.size() < 400;) {
        size_t size = plain_character(message, at);
        line += size ? message.substr(at, size) : " ";
        at += size ? size : 1;
    }
    return line;
}

inline std::string filled(std::string text, double share, const std::string &message) {
    // Rounded up, because judges round points down: a third of 30 must stay 10.
    long billionths = static_cast<long>(share * 1e9 + 0.999);
    if (billionths > 999999999) billionths = 999999999;
    char number[400];
    std::snprintf(number, sizeof number, "0.%09ld", billionths);
    fill(text, "{share}", number);
    fill(text, "{billionths}", std::to_string(billionths));
    std::snprintf(number, sizeof number, "%.7f", billionths / 1e7);
    fill(text, "{percent}", number);
    std::snprintf(number, sizeof number, "%.6f", share * points_of_test());
    fill(text, "{points}", number);
    fill(text, "{whole}", std::to_string(static_cast<long>(share * points_of_test() + 1e-6)));
    fill(text, "{message}", one_line(message));
    return text;
}

[[noreturn]] inline void reply(Outcome outcome, const std::string &message, double share) {
    const Reply &chosen = call.protocol.replies[outcome];
    std::fflush(stdout);
    if (share > 0 && call.before_crediting) call.before_crediting();
    // testlib may reject after it has asked for a pass, and to an ICPC judge both at once are the package's fault.
    if (share == 0 && !call.next_input.empty()) std::remove(call.next_input.c_str());
    for (const auto &write : chosen.writes) {
        const std::string &where = write.first;
        std::string path = where.size() == 1 ? argument(where[0]) : argument('F') + "/" + where;
        FILE *file = where == "stdout" ? call.out : where == "stderr" ? stderr : std::fopen(path.c_str(), "w");
        if (!file) continue;
        std::fputs(filled(write.second, share, message).c_str(), file);
        std::fflush(file);
    }
    std::_Exit(chosen.code);
}

[[noreturn]] inline void fail(const std::string &message) { reply(failed, message, 0); }

[[noreturn]] inline void award(double share, const std::string &message) {
    if (call.open_ended && share > 1) share = 1;
    if (!(share >= 0 && share <= 1)) fail("the share of the credit is not between 0 and 1: " + message);
    if (share == 0) reply(wrong, message, share);
    reply(share == 1 || points_of_test() == 0 ? accepted : partial, message, share);
}

// An empty path stands for stdin.
inline std::string contents(const std::string &path) {
    FILE *file = path.empty() ? stdin : std::fopen(path.c_str(), "rb");
    if (!file) fail("cannot read " + path);
    std::string text;
    static char buffer[1 << 16];
    while (size_t size = std::fread(buffer, 1, sizeof buffer, file)) text.append(buffer, size);
    return text;
}

struct Carried {
    size_t input_size;
    unsigned input_crc;
    size_t size;
    const char *answer;
};

// For a judge that passes no answer file.
inline std::string carried_answer(const std::vector<Carried> &answers) {
    unsigned table[256], crc = ~0u;
    for (unsigned byte = 0; byte < 256; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++) table[byte] = (table[byte] >> 1) ^ (table[byte] & 1 ? 0xEDB88320u : 0);
    }
    std::string input = contents(argument('I'));
    for (char c : input) crc = table[(crc ^ static_cast<unsigned char>(c)) & 255] ^ (crc >> 8);
    for (const Carried &carried : answers)
        if (carried.input_size == input.size() && carried.input_crc == ~crc) return {carried.answer, carried.size};
    fail("this checker holds no answer for this input: export the problem again");
}

}  // namespace judgepack
