// A file that this judge does not provide, held in memory.
#include <sstream>
#include <stdio.h>

namespace judgepack {

struct Held {
    std::string given;  // What readers get.
    std::stringbuf streamed;
    char *printed = nullptr;
    size_t printed_size = 0;
    FILE *file = nullptr;

    FILE *open(const char *mode) {
        if (*mode == 'r') return fmemopen(&given[0], given.size(), "r");
        return file = open_memstream(&printed, &printed_size);
    }

    std::string written() { return streamed.str() + (printed ? std::string(printed, printed_size) : ""); }
};

}  // namespace judgepack
