/* Written by judgepack: the solution below opens the two files named above, and gets the standard streams. */
#ifdef __cplusplus
#include <cstdio>
#include <fstream>
#include <iostream>
#endif
#include <stdio.h>
#include <string.h>

static inline FILE *judgepack_stream(const char *name) {
    return !strcmp(name, JUDGEPACK_INPUT) ? stdin : !strcmp(name, JUDGEPACK_OUTPUT) ? stdout : NULL;
}

static inline FILE *judgepack_fopen(const char *name, const char *mode) {
    return judgepack_stream(name) ? judgepack_stream(name) : fopen(name, mode);
}

static inline FILE *judgepack_freopen(const char *name, const char *mode, FILE *stream) {
    return name && judgepack_stream(name) == stream ? stream : freopen(name, mode, stream);
}

#ifdef __cplusplus
namespace std {
using ::judgepack_fopen;
using ::judgepack_freopen;

template <class Base>
struct judgepack_file : Base {
    judgepack_file() {}
    template <class... Mode>
    explicit judgepack_file(const string &name, Mode... mode) {
        open(name, mode...);
    }
    template <class... Mode>
    void open(const string &name, Mode... mode) {
        FILE *stream = judgepack_stream(name.c_str());
        if (!stream) return Base::open(name, mode...);
        ios_base::sync_with_stdio(false);
        ios::rdbuf(stream == stdin ? cin.rdbuf() : cout.rdbuf());
    }
    bool is_open() const { return rdbuf() != Base::rdbuf() || Base::is_open(); }
    streambuf *rdbuf() const { return ios::rdbuf(); }
};
typedef judgepack_file<ifstream> judgepack_ifstream;
typedef judgepack_file<ofstream> judgepack_ofstream;
}  // namespace std
#define ifstream judgepack_ifstream
#define ofstream judgepack_ofstream
#endif
#define fopen judgepack_fopen
#define freopen judgepack_freopen

