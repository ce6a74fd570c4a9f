#include "testlib.h"

int main(int argc, char** argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 5000000, "n");
    inf.readEoln();
    for (int i = 0; i < n; i++) {
        if (i) inf.readSpace();
        inf.readInt(0, MOST, "a");
    }
    inf.readEoln();
    inf.readEof();
}
