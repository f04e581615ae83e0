/// Domain checks. Every failure names the parameter, its value and its range.
#pragma once

#ifndef KERNBOUND_ALLOW_FAST_MATH
#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__) ||                       \
    defined(__RECIPROCAL_MATH__)
#error "-ffast-math voids kernbound's safe rounding. Define KERNBOUND_ALLOW_FAST_MATH to accept that."
#elif defined(__clang__)
// Clang has no macro for the parts of -ffast-math, but it rejects this pragma under any of them.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(except, on, push) // unsafe math voids the rounding: see KERNBOUND_ALLOW_FAST_MATH
#pragma float_control(pop)
#pragma clang diagnostic pop
#endif
#endif

#include <kernbound/numeric/diagnostics.hpp>
#include <kernbound/numeric/interruption.hpp>

#include <limits>

namespace kernbound::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_given = std::numeric_limits<double>::quiet_NaN();

/// A `name` of one word is an input's.
[[noreturn]] inline void refuse_value(std::string_view name, const phrase& value, const phrase& range) {
    const input_name input{name};
    refuse("out-of-range", {name.find(' ') == std::string_view::npos ? phrase(input) : phrase(name), " is ",
                            value, ", but must be ", range});
}

/// Intervals widen by what rounding to nearest can lose, and no other mode is allowed for. This tries the
/// arithmetic itself, as fegetround() reads only one of x86's two control words.
inline void check_rounding_mode() {
    const volatile double tiny = 0x1p-60;
    const volatile double above = 1 + tiny;
    const volatile double below = 1 - tiny;
    if (above != below) {
        refuse_value("the floating-point rounding mode", "directed", "to nearest (FE_TONEAREST)");
    }
}

inline void require(bool holds, std::string_view name, auto value, std::string_view range) {
    if (!holds) {
        refuse_value(name, static_cast<double>(value), range);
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

inline void check_error_rate(std::string_view name, double value) {
    require(value >= 0 && value <= 1, name, value, "from 0 to 1");
}

inline void check_task_cost(double cost) {
    require(cost >= 0 && cost <= 1e30, "task_cost", cost, "from 0 to 1e30");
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
