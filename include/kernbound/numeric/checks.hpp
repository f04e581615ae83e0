/// Domain checks. Every failure names the parameter, its value and its range.
#pragma once

#if (defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__)) &&                     \
    !defined(KERNBOUND_ALLOW_FAST_MATH)
#error "-ffast-math voids kernbound's safe rounding. Define KERNBOUND_ALLOW_FAST_MATH to accept that."
#endif

#include <kernbound/numeric/text.hpp>

#include <cmath>
#include <stdexcept>
#include <string>
#include <string_view>

namespace kernbound::detail {

[[noreturn]] inline void reject(std::string_view name, std::string_view value, std::string_view range) {
    throw std::domain_error(
        std::string(name).append(" is ").append(value).append(", but must be ").append(range));
}

inline void require(bool holds, std::string_view name, double value, std::string_view range) {
    if (!holds) {
        reject(name, to_text(value), range);
    }
}

inline double check_positive(std::string_view name, double value) {
    require(value > 0 && std::isfinite(value), name, value, "finite and above 0");
    return value;
}

inline double check_non_negative(std::string_view name, double value) {
    require(value >= 0 && std::isfinite(value), name, value, "finite and at least 0");
    return value;
}

inline double check_open_unit(std::string_view name, double value) {
    require(value > 0 && value < 1, name, value, "strictly between 0 and 1");
    return value;
}

/// A field with no default, so that leaving it out of a designated initialiser does not compile.
class required {
public:
    constexpr required(double value) : value_(value) {}
    constexpr operator double() const { return value_; }

private:
    double value_;
};

} // namespace kernbound::detail
