// HUSTOJ kills a solution as soon as its interactor ends, and calls that a wrong answer. So the interactor ends last.
#include <unistd.h>

namespace judgepack {

// Zero when the system does not say.
inline long parent_of(long process) {
    long parent = 0;
    if (FILE *status = std::fopen(("/proc/" + std::to_string(process) + "/status").c_str(), "r")) {
        char line[256];
        while (std::fgets(line, sizeof line, status) && std::sscanf(line, "PPid: %ld", &parent) != 1) {}
        std::fclose(status);
    }
    return parent;
}

// The interactor is the solution's grandchild, so the process between them gets a new parent when the solution ends.
const long solution_process = parent_of(getppid());

inline void await_solution() {
    char ignored[4096];
    while (read(0, ignored, sizeof ignored) > 0) {}
    // A solution may close its output well before it ends.
    const int most_milliseconds = 3000;
    for (int waited = 0; waited < most_milliseconds; waited++) {
        if (solution_process <= 1 || parent_of(getppid()) != solution_process) return;
        usleep(1000);
    }
}

}  // namespace judgepack
