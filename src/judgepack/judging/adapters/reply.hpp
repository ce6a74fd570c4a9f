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
    std::string letters;  // One for each argument: Input, Output, Answer, Feedback folder, Read pipe, Write pipe.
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
    FILE *out = stdout;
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

inline std::string filled(std::string text, double share, std::string message) {
    double points = 1;
    for (const std::string &word : call.arguments)
        if (word.compare(0, 7, "points=") == 0) points = std::atof(word.c_str() + 7);
    // Rounded up, because judges round points down: a third of 30 must stay 10.
    long billionths = static_cast<long>(share * 1e9 + 0.999);
    if (billionths > 999999999) billionths = 999999999;
    char number[400];
    std::snprintf(number, sizeof number, "0.%09ld", billionths);
    fill(text, "{share}", number);
    fill(text, "{billionths}", std::to_string(billionths));
    std::snprintf(number, sizeof number, "%.6f", share * points);
    fill(text, "{points}", number);
    message = message.substr(0, 400);
    for (char &c : message)
        if (static_cast<unsigned char>(c) < 32) c = ' ';
    fill(text, "{message}", message);
    return text;
}

[[noreturn]] inline void reply(Outcome outcome, const std::string &message, double share) {
    const Reply &chosen = call.protocol.replies[outcome];
    std::fflush(stdout);
    for (const auto &write : chosen.writes) {
        FILE *file = write.first == "stdout"   ? call.out
                     : write.first == "stderr" ? stderr
                                               : std::fopen((argument('F') + "/" + write.first).c_str(), "w");
        if (!file) continue;
        std::fputs(filled(write.second, share, message).c_str(), file);
        std::fflush(file);
    }
    std::_Exit(chosen.code);
}

[[noreturn]] inline void fail(const std::string &message) { reply(failed, message, 0); }

[[noreturn]] inline void award(double share, const std::string &message) {
    if (!(share >= 0 && share <= 1)) fail("the share of the credit is not between 0 and 1: " + message);
    reply(share == 1 ? accepted : share == 0 ? wrong : partial, message, share);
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
