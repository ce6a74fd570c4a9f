// Stands before a probed solution. A probe costs one test unless its site is being traced or mutated.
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

template <class T>
using jp_is_number = std::is_arithmetic<std::remove_reference_t<T>>;

template <int Relation, class A, class B>
constexpr bool jp_relate(A&& a, B&& b) {
    if constexpr (Relation == 0) return a < b;
    else if constexpr (Relation == 1) return a <= b;
    else if constexpr (Relation == 2) return a > b;
    else if constexpr (Relation == 3) return a >= b;
    else if constexpr (Relation == 4) return a == b;
    else return a != b;
}

template <int Relation, class A, class B>
inline bool jp_compare(int site, A&& a, B&& b) {
    ++jp_steps;
    if (jp_live[site]) {
        if constexpr (jp_is_number<A>::value && jp_is_number<B>::value) {
            if (a == a && b == b) return jp_ordered(site, Relation, a > b ? a - b : b - a, a, b, (a > b) - (a < b));
        } else {
            jp_opaque(site);
            return jp_decided(site, jp_relate<Relation>(a, b), false, 0);
        }
    }
    return jp_relate<Relation>(a, b);
}

template <class T>
inline bool jp_condition(int site, T&& value) {
    using Plain = std::decay_t<T>;
    ++jp_steps;
    if (!jp_live[site]) return static_cast<bool>(value);
    if constexpr (std::is_integral_v<Plain> && !std::is_same_v<Plain, bool>)
        return jp_decided(site, value != 0, true, static_cast<long long>(value));
    else
        return jp_decided(site, static_cast<bool>(value), false, 0);
}

template <class T>
inline T jp_value(int site, T value) {
    if (!jp_live[site]) return value;
    if constexpr (std::is_floating_point_v<T>) {
        return static_cast<T>(jp_real(site, value));
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8) {
        return static_cast<T>(jp_integer(site, static_cast<long long>(value), sizeof(T) == 8));
    } else {
        jp_opaque(site);
        return value;
    }
}

template <class T>
inline T&& jp_store(int site, T&& target) {
    if constexpr (jp_is_number<T>::value) target = jp_value(site, target);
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
