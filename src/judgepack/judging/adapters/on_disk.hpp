// A file that this judge does not provide. Windows has no streams in memory, so it lies beside the file for the score.
#include <sstream>

namespace judgepack {

struct Held {
    std::string given;  // What readers get.
    std::stringbuf streamed;
    std::string path;
    FILE *file = nullptr;

    FILE *open(const char *mode) {
        static int count = 0;
        if (path.empty()) path = argument('S') + "." + std::to_string(++count);
        FILE *made = std::fopen(path.c_str(), "wb");
        if (!made) fail("cannot write " + path);
        if (*mode != 'r') return file = made;
        std::fwrite(given.data(), 1, given.size(), made);
        std::fclose(made);
        return std::fopen(path.c_str(), "rb");
    }

    std::string written() { return streamed.str() + (path.empty() ? "" : contents(path)); }
};

}  // namespace judgepack
