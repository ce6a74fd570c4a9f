#include "peak.h"

int find_peak(int n) {
    return height(1) < height(n) ? n : 1;
}
