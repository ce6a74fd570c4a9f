#include "validation.h"

int main(int argc, char** argv) {
    InputValidator v(argc, argv);
    int games = v.read_integer("t", 5, 50);
    v.newline();
    while (games--) {
        int n = v.read_integer("n", 1, 10000);
        v.newline();
        auto piles = v.read_integers("a", n, 0, 1000000000);
        v.check(*std::max_element(piles.begin(), piles.end()) > 0, "every pile is empty");
    }
}
