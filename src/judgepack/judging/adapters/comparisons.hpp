// The built-in checkers.
#include <algorithm>
#include <cmath>

namespace judgepack {

using Text = std::string;

inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline Text lower(Text text) {
    for (char &c : text)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return text;
}

inline void trim_end(Text &text) {
    while (!text.empty() && is_space(text.back())) text.pop_back();
}

inline Text quoted(const Text &piece) { return "`" + piece.substr(0, 40) + (piece.size() > 40 ? "...`" : "`"); }

// Each of these reads the piece at `at` and moves past it; false at the end of the text.
using Next = bool (*)(const Text &, size_t &, Text &);

inline bool next_token(const Text &text, size_t &at, Text &piece) {
    while (at < text.size() && is_space(text[at])) at++;
    size_t start = at;
    while (at < text.size() && !is_space(text[at])) at++;
    piece.assign(text, start, at - start);
    return at > start;
}

inline bool next_line(const Text &text, size_t &at, Text &piece) {
    if (at >= text.size()) return false;
    size_t end = std::min(text.find('\n', at), text.size());
    piece.assign(text, at, end - at);
    trim_end(piece);
    at = end + 1;
    return true;
}

inline bool next_line_of_tokens(const Text &text, size_t &at, Text &piece) {
    Text line, token;
    for (piece.clear(); piece.empty() && next_line(text, at, line);)
        for (size_t column = 0; next_token(line, column, token);) piece += (piece.empty() ? "" : " ") + token;
    return !piece.empty();
}

template <class Same>
[[noreturn]] void in_order(const Text &unit, Next next, const Text &output, const Text &answer, Same same) {
    Text got, wanted;
    const Text end = "the end of the output";
    for (size_t number = 1, in_output = 0, in_answer = 0;; number++) {
        bool has = next(output, in_output, got), needs = next(answer, in_answer, wanted);
        if (!has && !needs) award(1, "");
        if (!has || !needs || (got != wanted && !same(got, wanted)))
            award(0, unit + " " + std::to_string(number) + ": expected " + (needs ? judgepack::quoted(wanted) : end) +
                         ", got " + (has ? judgepack::quoted(got) : end));
    }
}

[[noreturn]] inline void in_any_order(const Text &unit, Next next, const Text &output, const Text &answer) {
    std::vector<Text> wanted, got;
    Text piece;
    for (size_t at = 0; next(answer, at, piece);) wanted.push_back(piece);
    for (size_t at = 0; got.size() <= wanted.size() && next(output, at, piece);) got.push_back(piece);
    if (got.size() != wanted.size()) award(0, (got.size() < wanted.size() ? "too few " : "too many ") + unit + "s");
    std::sort(wanted.begin(), wanted.end());
    std::sort(got.begin(), got.end());
    for (size_t i = 0; i < got.size(); i++)
        if (got[i] != wanted[i])
            award(0, unit + " " + judgepack::quoted(std::min(got[i], wanted[i])) +
                         (got[i] < wanted[i] ? " is one too many" : " is missing"));
    award(1, "");
}

// sign * digits * 10^exponent
struct Number {
    int sign = 1;
    Text digits;
    long exponent = 0;

    bool parse(const Text &token) {
        const char *at = token.c_str(), *end = at + token.size();
        if (*at == '+' || *at == '-') sign = *at++ == '-' ? -1 : 1;
        while (is_digit(*at)) digits += *at++;
        if (*at == '.')
            for (at++; is_digit(*at); exponent--) digits += *at++;
        if (*at == 'e' || *at == 'E') {
            const char *signed_power = ++at;
            if (*at == '+' || *at == '-') at++;
            const char *power = at;
            while (is_digit(*at)) at++;
            if (at == power || at - power > 3) return false;
            exponent += std::atol(signed_power);
        }
        return at == end && !digits.empty();
    }
};

struct Term {
    int factor;
    const Number *number;
    long shift;
    long low() const { return number->exponent + shift; }
    long size() const { return static_cast<long>(number->digits.size()); }
};

// Whether the sum of each factor * |number| * 10^shift is at least zero.
inline bool nonnegative(const std::vector<Term> &terms) {
    long low = 0, high = 0, carry = 0;
    for (const Term &term : terms) {
        low = std::min(low, term.low());
        high = std::max(high, term.low() + term.size());
    }
    for (long place = low; place < high; place++) {
        for (const Term &term : terms)
            if (place >= term.low() && place < term.low() + term.size())
                carry += term.factor * (term.number->digits[term.size() - 1 - (place - term.low())] - '0');
        carry = carry >= 0 ? carry / 10 : -((9 - carry) / 10);
    }
    return carry >= 0;
}

struct Tolerance {
    Number absolute, relative;
    double rough_absolute, rough_relative;

    Tolerance(const char *a, const char *r) : rough_absolute(std::atof(a)), rough_relative(std::atof(r)) {
        absolute.parse(a);
        relative.parse(r);
    }

    static bool within(std::vector<Term> bound, const Number &x, const Number &y) {
        for (int side : {1, -1}) {
            bound.push_back({side * x.sign, &x, 0});
            bound.push_back({-side * y.sign, &y, 0});
            if (!nonnegative(bound)) return false;
            bound.resize(bound.size() - 2);
        }
        return true;
    }

    bool operator()(const Text &got, const Text &wanted) const {
        Number x, y;
        if (!x.parse(got) || !y.parse(wanted)) return false;
        double a = std::atof(got.c_str()), b = std::atof(wanted.c_str());
        double allowed = std::max(rough_absolute, rough_relative * std::fabs(b)), gap = std::fabs(a - b);
        // Doubles decide unless rounding could have; an overflow makes this comparison false too.
        if (std::fabs(gap - allowed) > (std::fabs(a) + std::fabs(b) + allowed) * 1e-15 + 1e-300) return gap < allowed;
        std::vector<Term> product;
        long shift = relative.exponent + static_cast<long>(relative.digits.size());
        for (char digit : relative.digits) product.push_back({digit - '0', &y, --shift});
        return within({{1, &absolute, 0}}, x, y) || within(product, x, y);
    }
};

[[noreturn]] inline void compare(const Text &name, const Tolerance &tolerance, Text answer) {
    Text output = contents(argument('O'));
    trim_end(output);
    trim_end(answer);
    if (output == answer) award(1, "");
    if (name == "unordered tokens") in_any_order("token", next_token, output, answer);
    if (name == "unordered lines") in_any_order("line", next_line_of_tokens, output, answer);
    if (name == "float") in_order("token", next_token, output, answer, tolerance);
    auto same = [&](const Text &got, const Text &wanted) {
        Text folded = lower(wanted);
        return lower(got) == folded && (name == "caseless" || (name == "yesno" && (folded == "yes" || folded == "no")));
    };
    if (name == "lines") in_order("line", next_line, output, answer, same);
    in_order("token", next_token, output, answer, same);
}

// `tokens` for a checker that carries, in place of each answer, the remainder of its tokens read as one long number.
[[noreturn]] inline void compare_fingerprints(unsigned long long modulus, const Text &wanted) {
    Text output = contents(argument('O')), token;
    unsigned long long remainder = 1;
    for (size_t at = 0; next_token(output, at, token);)
        for (unsigned char byte : token + " ") remainder = (remainder * 256 + byte) % modulus;
    if (std::to_string(remainder) != wanted) award(0, "the tokens differ from the jury's");
    award(1, "");
}

}  // namespace judgepack
