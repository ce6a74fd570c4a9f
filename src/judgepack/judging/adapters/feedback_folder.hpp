// The guest leaves files in its working folder, such as nextpass.in, and this judge looks in the feedback folder.
#include <unistd.h>

namespace judgepack {

inline void enter_feedback_folder() {
    for (char letter : {'I', 'A', 'F'}) {
        std::string &path = call.arguments[call.protocol.letters.find(letter)];
        const char *whole = realpath(path.c_str(), nullptr);
        if (!whole) fail("cannot find " + path);
        path = whole;
    }
    if (chdir(argument('F').c_str())) fail("cannot enter " + argument('F'));
    guest.report = "output.txt";
    call.next_input = "nextpass.in";
}

}  // namespace judgepack
