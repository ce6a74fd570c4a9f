#include <cstdio>

int main() {
    int good = 0, bad;
    std::scanf("%d", &bad);
    while (bad - good > 1) {
        int middle = (good + bad) / 2;
        std::printf("? %d\n", middle);
        std::fflush(stdout);
        char reply[8];
        std::scanf("%7s", reply);
        (reply[0] == 'g' ? good : bad) = middle;
    }
    std::printf("! %d\n", bad);
}
