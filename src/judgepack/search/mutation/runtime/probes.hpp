// Stands before a probed solution. A probe costs one test unless its site is being traced or mutated.
// It is compiled with the solution's own flags, so it keeps to C++11.
#include <type_traits>

extern unsigned char jp_live[];
extern long long jp_steps;
bool jp_ordered(int site, int relation, double gap, long long left, long long right, int order);
bool jp_decided(int site, bool outcome, bool is_number, long long number);
long long jp_integer(int site, long long value, bool wide);
long double jp_real(int site, long double value);
bool jp_executes(int site);
bool jp_picks(int site, int variant);
void jp_opaque(int site);
int jp_passes_kept();
void jp_passed(int site, long long passes);

template <int Case>
using jp_case = std::integral_constant<int, Case>;
template <class T>
using jp_plain = typename std::decay<T>::type;
template <class T>
using jp_is_number = std::is_arithmetic<jp_plain<T>>;

template <class A, class B> inline bool jp_relate(jp_case<0>, A& a, B& b) { return a < b; }
template <class A, class B> inline bool jp_relate(jp_case<1>, A& a, B& b) { return a <= b; }
template <class A, class B> inline bool jp_relate(jp_case<2>, A& a, B& b) { return a > b; }
template <class A, class B> inline bool jp_relate(jp_case<3>, A& a, B& b) { return a >= b; }
template <class A, class B> inline bool jp_relate(jp_case<4>, A& a, B& b) { return a == b; }
template <class A, class B> inline bool jp_relate(jp_case<5>, A& a, B& b) { return a != b; }

// The first argument says whether both sides are numbers.
template <int Relation, class A, class B>
inline bool jp_live_compare(jp_case<true>, int site, A& a, B& b) {
    if (a != a || b != b) return jp_relate(jp_case<Relation>(), a, b);
    return jp_ordered(site, Relation, a > b ? a - b : b - a, a, b, (a > b) - (a < b));
}

template <int Relation, class A, class B>
inline bool jp_live_compare(jp_case<false>, int site, A& a, B& b) {
    jp_opaque(site);
    return jp_decided(site, jp_relate(jp_case<Relation>(), a, b), false, 0);
}

template <int Relation, class A, class B>
inline bool jp_compare(int site, A&& a, B&& b) {
    ++jp_steps;
    if (!jp_live[site]) return jp_relate(jp_case<Relation>(), a, b);
    return jp_live_compare<Relation>(jp_case<jp_is_number<A>::value && jp_is_number<B>::value>(), site, a, b);
}

// The first argument says whether the value is an integer.
template <class T>
inline bool jp_live_condition(jp_case<true>, int site, T& value) {
    return jp_decided(site, value != 0, true, static_cast<long long>(value));
}

template <class T>
inline bool jp_live_condition(jp_case<false>, int site, T& value) {
    return jp_decided(site, static_cast<bool>(value), false, 0);
}

template <class T>
inline bool jp_condition(int site, T&& value) {
    using IsInteger = jp_case<std::is_integral<jp_plain<T>>::value && !std::is_same<jp_plain<T>, bool>::value>;
    ++jp_steps;
    return jp_live[site] ? jp_live_condition(IsInteger(), site, value) : static_cast<bool>(value);
}

enum { JP_REAL, JP_INTEGER, JP_OTHER };

template <class T>
inline void jp_change(jp_case<JP_REAL>, int site, T& value) {
    value = static_cast<T>(jp_real(site, value));
}

template <class T>
inline void jp_change(jp_case<JP_INTEGER>, int site, T& value) {
    value = static_cast<T>(jp_integer(site, static_cast<long long>(value), sizeof(T) == 8));
}

template <class T>
inline void jp_change(jp_case<JP_OTHER>, int site, T&) {
    jp_opaque(site);
}

template <class T>
inline T jp_value(int site, T value) {
    constexpr bool is_integer = std::is_integral<T>::value && sizeof(T) <= 8;
    constexpr int kind = std::is_floating_point<T>::value ? JP_REAL : is_integer ? JP_INTEGER : JP_OTHER;
    if (jp_live[site]) jp_change(jp_case<kind>(), site, value);
    return value;
}

// The first argument says whether the target is a number.
template <class T>
inline void jp_store_in(jp_case<true>, int site, T& target) {
    target = jp_value(site, target);
}

template <class T>
inline void jp_store_in(jp_case<false>, int, T&) {}

template <class T>
inline T&& jp_store(int site, T&& target) {
    jp_store_in(jp_case<jp_is_number<T>::value>(), site, target);
    return static_cast<T&&>(target);
}

inline bool jp_statement(int site) { return ++jp_steps, !jp_live[site] || jp_executes(site); }
inline bool jp_chosen(int site, int variant) { return jp_live[site] && jp_picks(site, variant); }

// One entry into a loop. A mutant makes only its first passes, or only its last.
struct jp_loop {
    int site, kept;
    bool traced;
    long long passes = 0, total = 0;
    explicit jp_loop(int site) : site(site), kept(jp_live[site] ? jp_passes_kept() : 0), traced(jp_live[site] && !kept) {}
    bool counts() const { return kept < 0; }
    void count() { ++total; }
    bool stops() {
        ++jp_steps, ++passes;
        if (traced) jp_passed(site, passes);
        return kept > 0 && passes > kept;
    }
    bool skips() const { return kept < 0 && passes <= total + kept; }
};
