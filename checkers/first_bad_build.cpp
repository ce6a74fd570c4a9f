// An interactor in the ICPC's protocol: it is called with INPUT ANSWER FEEDBACK_DIR, talks to the solution on its
// standard streams, and exits with 42 to accept or 43 to reject.
#include <cstdio>
#include <cstdlib>
#include <cstring>

const int ACCEPTED = 42, WRONG_ANSWER = 43, MOST_TESTS = 30;

int reject(const char* feedback_dir, const char* why) {
    char path[4096];
    std::snprintf(path, sizeof path, "%s/judgemessage.txt", feedback_dir);
    if (std::FILE* message = std::fopen(path, "w")) {
        std::fprintf(message, "%s\n", why);
        std::fclose(message);
    }
    return WRONG_ANSWER;
}

// The number that a token spells in plain digits, or 0.
long long build_named(const char* token) {
    bool plain = token[0] != '0' && std::strlen(token) <= 10 && !token[std::strspn(token, "0123456789")];
    return plain ? std::atoll(token) : 0;
}

int main(int argc, char** argv) {
    long long n, k;
    std::FILE* input = argc >= 4 ? std::fopen(argv[1], "r") : nullptr;
    if (!input || std::fscanf(input, "%lld %lld", &n, &k) != 2) return EXIT_FAILURE;

    std::printf("%lld\n", n);
    for (int tests = 0;; tests++) {
        std::fflush(stdout);
        char kind[16], token[16];
        if (std::scanf("%15s %15s", kind, token) != 2) return reject(argv[3], "the output ends without an answer");
        long long build = build_named(token);
        if (build < 1 || build > n) return reject(argv[3], "there is no such build");
        if (!std::strcmp(kind, "!")) {
            if (build != k) return reject(argv[3], "that is not the first bad build");
            return std::scanf("%15s", token) == 1 ? reject(argv[3], "there is output after the answer") : ACCEPTED;
        }
        if (std::strcmp(kind, "?")) return reject(argv[3], "a line starts with neither ? nor !");
        if (tests == MOST_TESTS) return reject(argv[3], "too many builds were tested");
        std::puts(build < k ? "good" : "bad");
    }
}
