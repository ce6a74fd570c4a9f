// Any divisor of n above 1 earns a half; the jury's, which is the least, earns all.
#include "testlib.h"
#include <bits/stdc++.h>
using namespace std;

int divisor(InStream &in, int n) {
    int d = in.readInt(2, n, "d");
    if (n % d) in.quitf(_wa, "%d is no divisor", d);
    return d;
}

int main(int argc, char *argv[]) {
    registerTestlibCmd(argc, argv);
    cerr << "a line for debugging" << endl;
    int n = inf.readInt(), jury = divisor(ans, n), got = divisor(ouf, n);
    if (got < jury) quitf(_fail, "a smaller divisor than the jury's");
    if (got > jury) quitp(0.5, "not the least");
    quitf(_ok, "the least");
}
