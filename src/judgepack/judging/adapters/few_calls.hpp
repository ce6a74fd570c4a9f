// QDUOJ kills a checker for any system call outside a short list. These keep the C library from making one.
#include <algorithm>
#include <malloc.h>
#include <stdlib.h>

namespace judgepack {

// Blocks that malloc maps on their own would be resized with mremap.
const int heap_only = mallopt(M_MMAP_MAX, 0);

}  // namespace judgepack

// The library's qsort asks for the size of memory, with sysinfo.
inline void judgepack_qsort(void *base, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    char *items = static_cast<char *>(base);
    const std::vector<char> unsorted(items, items + count * size);
    std::vector<const char *> order;
    for (size_t at = 0; at < count; at++) order.push_back(&unsorted[at * size]);
    std::stable_sort(order.begin(), order.end(), [&](const char *a, const char *b) { return compare(a, b) < 0; });
    for (size_t at = 0; at < count; at++) std::memcpy(items + at * size, order[at], size);
}

namespace std {
using ::judgepack_qsort;
}

#define qsort judgepack_qsort
