/// Sums and binomial coefficients as logarithms.
#pragma once

#include <kernbound/numeric/number.hpp>

namespace kernbound::detail {

/// ln(e^a + e^b).
template <class Number>
Number log_sum(const Number& a, const Number& b) {
    const Number larger = max(a, b);
    // Below -200 the smaller term is lost in rounding; the clamp only raises it, and spares exp the work.
    return larger + log1p(exp(max(min(min(a, b) - larger, Number(0)), Number(-200))));
}

/// At least 1 - e^-x, for x >= 0. As that is at most x/(1 + x/2), the digits are kept where x is tiny.
template <class Number>
Number one_less_exp_up(const Number& x) {
    return approximately(x) < 1e-5 ? x / (1 + x / 2) : 1 - exp(-x);
}

/// At least the chance that a standard normal variable is above x >= 0.
inline double normal_tail_up(double x) {
    return std::erfc(x / std::numbers::sqrt2) * (0.5 + 1e-12) + 1e-305;
}

/// ln x! - (x ln x - x + ln(2 pi x)/2), for x > 0.
template <class Number>
Number stirling_remainder(Number x) {
    Number climbed = 0;
    for (; approximately(x) < 10; x += 1) {
        climbed += (x + 0.5) * log1p(1 / x) - 1;
    }
    // Stirling's series alternates, and any two consecutive partial sums enclose the remainder.
    const Number y = square(1 / x);
    Number series = between(Number(-691) / 360360, Number(-691) / 360360 + y / 156);
    for (const int divisor : {1188, -1680, 1260, -360, 12}) {
        series = Number(1) / divisor + y * series;
    }
    return climbed + series / x;
}

/// ln C(a + b, a) less its entropy part a ln(1 + b/a) + b ln(1 + a/b), for a, b > 0.
template <class Number>
Number log_binomial_correction(const Number& a, const Number& b) {
    return log((1 / a + 1 / b) / two_pi<Number>()) / 2 + stirling_remainder(a + b) - stirling_remainder(a) -
           stirling_remainder(b);
}

/// ln C(a + b, a). No two large terms cancel, as they would in a difference of lgamma values.
/// An argument of 0 must be exact.
template <class Number>
Number log_binomial(const Number& a, const Number& b) {
    if (approximately(a) == 0 || approximately(b) == 0) {
        return 0;
    }
    return a * log1p(b / a) + b * log1p(a / b) + log_binomial_correction(a, b);
}

template <class Number>
Number log_choose(count total, count chosen) {
    return log_binomial(as<Number>(chosen), as<Number>(total - chosen));
}

/// An upper estimate of 1 + r(k) + r(k) r(k-1) + ... + r(k)...r(1), where the ratio r(i) rises with i.
/// It stops once a geometric series shows the rest to be negligible, or after 10^5 terms.
enclosure sum_of_falling_terms(count k, const auto& ratio) {
    allow_interruption();
    enclosure sum = 1;
    enclosure term = 1;
    int budget = 100'000;
    for (count i = k; i > 0 && std::isfinite(sum.upper()); i = i - 1) {
        const enclosure next = ratio(i);
        const double rest = certainly_less(next, 1) ? (term * next / (1 - next)).upper() : infinity;
        if (rest < 1e-15 * sum.lower() || --budget == 0) {
            return sum + enclosure(0, rest);
        }
        term *= next;
        sum += term;
    }
    return sum;
}

} // namespace kernbound::detail
