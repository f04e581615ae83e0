/// What a formula may ask of its number type, which is `double` while a search looks for the answer and
/// an interval when it proves it.
#pragma once

#include <kernbound/numeric/interval.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace kernbound {

/// Whether a < b whatever the rounding. Put the safe side of a branch in its `else`.
inline bool certainly_less(double a, double b) {
    return a < b;
}

template <class Real>
bool certainly_less(const detail::interval<Real>& a, const std::type_identity_t<detail::interval<Real>>& b) {
    return a.upper() < b.lower();
}

namespace detail {

using std::max, std::min;

using enclosure = interval<double>;

template <class Number>
Number as(count value) {
    if constexpr (std::same_as<Number, double>) {
        return value.to_double();
    } else {
        return Number(value);
    }
}

inline long double as_long_double(count value) {
    return static_cast<long double>(value.to_uint128());
}

/// A double, or an interval's upper end, for choices on which no guarantee rests.
inline double approximately(double value) {
    return value;
}

template <class Real>
double approximately(const interval<Real>& value) {
    return static_cast<double>(value.upper());
}

inline bool fits_float(double value) {
    return std::abs(value) <= std::numeric_limits<float>::max() && static_cast<float>(value) == value;
}

/// A value that is known only to lie between two others.
inline double between(double lower, double upper) {
    return (lower + upper) / 2;
}

template <class Real>
interval<Real> between(const interval<Real>& lower, const interval<Real>& upper) {
    return {lower.lower(), upper.upper()};
}

template <class Number>
Number square(const Number& value) {
    return value * value;
}

template <class Number>
const Number& ln_two() {
    static const Number value = log(Number(2));
    return value;
}

template <class Number>
const Number& euler() {
    static const Number value = exp(Number(1));
    return value;
}

/// To about 32 digits, as the sum of two doubles.
template <class Number>
Number two_pi() {
    return 2 *
           (Number(std::numbers::pi) + between(Number(1.224646799147353e-16), Number(1.224646799147354e-16)));
}

} // namespace detail
} // namespace kernbound
