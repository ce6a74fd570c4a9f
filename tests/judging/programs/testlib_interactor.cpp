// Sends n and wants 2n back; 2n + 1 earns a half.
#include "testlib.h"

int main(int argc, char *argv[]) {
    registerInteraction(argc, argv);
    int n = inf.readInt();
    std::cout << n << std::endl;
    int got = ouf.readInt();
    tout << got << std::endl;
    if (got == 2 * n + 1) quitp(0.5, "close");
    if (got != 2 * n) quitf(_wa, "not the double");
    quitf(_ok, "the double");
}
