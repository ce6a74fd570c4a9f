// The rules of testlib_checker.cpp, with streams.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

#define int long long

signed main(signed, char **argv) {
    std::ifstream input(argv[1]), answer(argv[2]);
    std::ofstream message(std::string(argv[3]) + "/judgemessage.txt");
    std::cout << "noise that must not reach a judge who reads stdout\n";
    int n, jury, got;
    std::string rest;
    input >> n;
    answer >> jury;
    if (!(std::cin >> got) || std::cin >> rest || got < 2 || n % got) {
        message << "that is no divisor" << std::endl;
        std::exit(43);
    }
    if (got < jury) return 1;
    if (got > jury) std::ofstream(std::string(argv[3]) + "score_multiplier.txt") << 0.5;
    return 42;
}
