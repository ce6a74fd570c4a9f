// Runs a testlib or ICPC program inside this one. The macros at the end catch its `main`, its exit, its stderr, and
// the files that this judge does not provide.
#include <algorithm>
#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <sstream>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

namespace judgepack {

struct Guest {
    bool testlib = false;
    bool icpc_arguments = false;  // DOMjudge's variant of testlib has both.
    double full_score = 1;  // What score.txt holds for the jury's own answer.
    std::string report;  // Where a testlib interactor writes for a checker; empty if none follows.
    std::map<std::string, Held> files;
    Held errors;
} guest;

// The guest's feedback folder is "./", which it may join to a name with any number of slashes.
inline Held *held(const std::string &path) {
    auto found = guest.files.find(path.substr(std::min(path.find_first_not_of("./"), path.size())));
    return path.compare(0, 2, "./") == 0 && found != guest.files.end() ? &found->second : nullptr;
}

inline std::string hold(const std::string &name, const std::string &text) {
    guest.files[name].given = text;
    return "./" + name;
}

template <class Base>
class Redirected : public Base {
    std::shared_ptr<std::stringbuf> reading;
    bool redirected = false;

  public:
    Redirected() = default;
    Redirected(Redirected &&other) : Base(std::move(other)), reading(other.reading), redirected(other.redirected) {
        if (redirected) std::ios::rdbuf(other.rdbuf());
    }
    template <class Path, class... Mode>
    explicit Redirected(const Path &path, Mode... mode) {
        open(path, mode...);
    }
    template <class Path, class... Mode>
    void open(const Path &path, Mode... mode) {
        Held *file = held(path);
        redirected = file;
        if (!file) return Base::open(path, mode...);
        reading = std::make_shared<std::stringbuf>(file->given);
        std::ios::rdbuf(file->given.empty() ? &file->streamed : reading.get());
    }
    bool is_open() const { return redirected || Base::is_open(); }
    void close() {
        if (!redirected) Base::close();
        redirected = false;
    }
    std::streambuf *rdbuf() const { return std::ios::rdbuf(); }
};

[[noreturn]] inline void hear_testlib(int code, std::string said) {
    // Lines that the guest printed on its way come before testlib's own.
    size_t end = said.find_last_not_of("\n");
    said = said.substr(0, end + 1);
    said = said.substr(said.rfind('\n') + 1);
    auto after = [&](const std::string &words) {
        size_t at = said.find(words);
        return at == std::string::npos ? nullptr : said.c_str() + at + words.size();
    };
    char *rest;
    if (said.compare(0, 19, "partially correct (") == 0) {
        double percent = std::strtod(after("("), &rest);
        award(percent / 100, rest + (*rest == ')'));
    }
    if (code == 7 && after("points ")) {
        double share = std::strtod(after("points "), &rest);
        award(share, rest);
    }
    if (code == 0 || code == 42) award(1, after("ok ") ? after("ok ") : said);
    if (code == 1 || code == 2 || code == 4 || code == 8 || code == 43)
        award(0, after("wrong answer ") ? after("wrong answer ") : said);
    fail(said);
}

[[noreturn]] inline void hear(int code) {
    std::cout.flush();
    for (auto &named : guest.files)
        if (named.second.file) std::fflush(named.second.file);
    std::fflush(guest.errors.file);
    std::string errors = guest.errors.written();
    std::string message = guest.files["judgemessage.txt"].written();
    if (guest.testlib) hear_testlib(code, guest.icpc_arguments ? (code == 7 ? "points " : "") + message : errors);
    std::string score = guest.files["score.txt"].written(), share = guest.files["score_multiplier.txt"].written();
    if (code == 42 && !score.empty()) award(std::atof(score.c_str()) / guest.full_score, message);
    if (code == 42) award(share.empty() ? 1 : std::atof(share.c_str()), message);
    if (code == 43) award(0, message);
    fail("exit code " + std::to_string(code) + ": " + message + guest.files["judgeerror.txt"].written() + errors);
}

inline void connect_streams(bool interactive) {
#ifdef SIGPIPE
    if (interactive) std::signal(SIGPIPE, SIG_IGN);
#endif
    if (call.protocol.scores_on_stdout) {
        call.out = fdopen(dup(1), "w");
        // In this order: the solution opens its stdin first, and each open waits for the other end.
        dup2(open(interactive ? argument('W').c_str() : "/dev/null", O_WRONLY), 1);
    }
    std::string output = argument(interactive ? 'R' : 'O');
    if (!output.empty() && (interactive || guest.icpc_arguments)) {
        close(0);
        if (open(output.c_str(), O_RDONLY) != 0) fail("cannot read " + output);
        std::clearerr(stdin);
    }
}

inline int enter(int (*main)(), int, char **) { return main(); }
inline int enter(int (*main)(int, char **), int argc, char **argv) { return main(argc, argv); }
inline int enter(int (*main)(int, const char **), int argc, char **argv) {
    return main(argc, const_cast<const char **>(argv));
}

template <class Main>
[[noreturn]] void host(Main main, bool interactive, const std::string &answer, std::vector<std::string> more) {
    std::string input = argument('I').empty() ? hold("input", contents("")) : argument('I');
    for (const char *name : {"judgemessage", "teammessage", "judgeerror", "score", "score_multiplier", "diffposition"})
        hold(name + std::string(".txt"), "");
    std::vector<std::string> words = {"checker", input, answer, "./"};
    if (!guest.icpc_arguments) {
        std::string output = interactive ? guest.report : argument('O');
        if (output.empty()) output = hold("output", interactive ? "" : contents(""));
        words = {"checker", input, output, answer};
    }
    words.insert(words.end(), more.begin(), more.end());
    connect_streams(interactive);
    std::clog.rdbuf(&guest.errors.streamed);
    std::vector<char *> argv;
    for (std::string &word : words) argv.push_back(&word[0]);
    argv.push_back(nullptr);
    hear(enter(main, static_cast<int>(words.size()), argv.data()));
}

inline FILE *guest_stderr() { return guest.errors.file ? guest.errors.file : guest.errors.open("w"); }

}  // namespace judgepack

[[noreturn]] inline void judgepack_exit(int code) { judgepack::hear(code); }

inline FILE *judgepack_fopen(const char *path, const char *mode) {
    judgepack::Held *file = judgepack::held(path);
    return file ? file->open(mode) : std::fopen(path, mode);
}

inline int judgepack_fclose(FILE *file) {
    for (auto &named : judgepack::guest.files)
        if (named.second.file == file) named.second.file = nullptr;
    return std::fclose(file);
}

// A stream of its own, because `sync_with_stdio(false)` would lead std::cerr back to the real stderr.
std::ostream judgepack_cerr(&judgepack::guest.errors.streamed);

namespace std {
using ::judgepack_cerr;
using ::judgepack_exit;
using ::judgepack_fclose;
using ::judgepack_fopen;
using judgepack_ifstream = judgepack::Redirected<ifstream>;
using judgepack_ofstream = judgepack::Redirected<ofstream>;
using judgepack_fstream = judgepack::Redirected<fstream>;
}  // namespace std

#define JUDGEPACK_HOSTED
#define isatty(descriptor) 0
#undef stderr
#define stderr judgepack::guest_stderr()
#define cerr judgepack_cerr
#define exit judgepack_exit
#define _exit judgepack_exit
#define _Exit judgepack_exit
#define fopen judgepack_fopen
#define fclose judgepack_fclose
#define ifstream judgepack_ifstream
#define ofstream judgepack_ofstream
#define fstream judgepack_fstream
#define main judgepack_guest_main
