// The rules of testlib_interactor.cpp, with stdio.
#include <cstdio>
#include <string>

int main(int, char **argv) {
    int n, got;
    if (std::fscanf(std::fopen(argv[1], "r"), "%d", &n) != 1) return 1;
    std::printf("%d\n", n);
    std::fflush(stdout);
    if (std::scanf("%d", &got) != 1 || got / 2 != n) return 43;
    if (got % 2) std::fputs("0.5", std::fopen((std::string(argv[3]) + "score_multiplier.txt").c_str(), "w"));
    return 42;
}
