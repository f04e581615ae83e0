/// using number = detail::interval<double>;
/// (log(number(3)) / 7).upper()     // never below ln(3)/7
///
/// An enclosure that every operation widens outward. An undefined or overflowed result has NaN ends,
/// which fail every comparison, and so prove nothing.
#pragma once

#include <kernbound/numeric/count.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <type_traits>

namespace kernbound::detail {

using std::abs, std::exp, std::log, std::log1p, std::sqrt;

/// Whether the C library's functions have long double's own accuracy. Some only call those for double, as
/// musl's do on ARM64 and in WebAssembly. Each value here is far from every double.
inline bool long_double_functions_are_accurate() {
    static const bool accurate = [] {
        const auto is_near = [](long double value, long double truth) {
            return abs(value - truth) <= 4 * std::numeric_limits<long double>::epsilon() * truth;
        };
        const volatile long double three = 3; // or the compiler would work them out itself
        return is_near(log(three), 1.0986122886681096913952452369225257046L) &&
               is_near(log1p(three), 1.3862943611198906188344642429163531362L) &&
               is_near(exp(three - 2), 2.7182818284590452353602874713526624978L) &&
               is_near(sqrt(three), 1.7320508075688772935274463415058723669L);
    }();
    return accurate;
}

/// The least double that is not below `value`.
template <class Real>
double to_double_up(const Real& value) {
    const auto nearest = static_cast<double>(value);
    return Real(nearest) < value ? std::nextafter(nearest, infinity) : nearest;
}

template <class Real>
class interval {
    using limits = std::numeric_limits<Real>;
    static_assert(limits::digits10 >= 15, "kernbound needs a double's precision or more");

public:
    interval() = default;
    interval(const Real& lower, const Real& upper) : lower_(lower), upper_(upper) {}
    interval(double value) : lower_(value), upper_(value) {}

    template <std::integral Integer>
    interval(Integer value) : lower_(static_cast<Real>(value)), upper_(lower_) {
        if (sizeof(Integer) > 4 && abs(lower_) >= 0x1p53) {
            *this = rounded(lower_, upper_);
        }
    }

    explicit interval(count value) : interval(static_cast<std::uint64_t>(value.to_uint128())) {
        if (const auto high = static_cast<std::uint64_t>(value.to_uint128() >> 64U); high != 0) {
            *this = *this + interval(high) * 0x1p64;
        }
    }

    [[nodiscard]] const Real& lower() const { return lower_; }
    [[nodiscard]] const Real& upper() const { return upper_; }

    /// The least interval of doubles around it.
    [[nodiscard]] interval<double> in_doubles() const {
        return {-to_double_up<Real>(-lower_), to_double_up(upper_)};
    }

    /// Encloses results of log, exp and the like. They are trusted to 2 units in the last place in double; to
    /// 4 in long double, where glibc lists 3 for log1pl on aarch64; and to 1000 in a multiprecision type,
    /// which has digits to spare.
    static interval from_library(const Real& lower, const Real& upper) {
        constexpr int built_in = std::same_as<Real, double> ? 3 : 5;
        return rounded(lower, upper, std::is_floating_point_v<Real> ? built_in : 1024);
    }

    friend interval operator-(const interval& a) { return {-a.upper_, -a.lower_}; }

    friend interval operator+(const interval& a, const interval& b) {
        return rounded(a.lower_ + b.lower_, a.upper_ + b.upper_);
    }

    friend interval operator-(const interval& a, const interval& b) { return a + -b; }

    /// In a large program g++ would not inline these two, and a least count would take 4% longer.
    [[gnu::always_inline]] friend interval operator*(const interval& a, const interval& b) {
        if (a.lower_ > small && b.lower_ > small) {
            return rounded_positive(a.lower_ * b.lower_, a.upper_ * b.upper_);
        }
        return from_corners(a, b, [](const Real& x, const Real& y) -> Real { return x * y; });
    }

    [[gnu::always_inline]] friend interval operator/(const interval& a, const interval& b) {
        if (a.lower_ > small && b.lower_ > small && b.upper_ < 1 / small) {
            return rounded_positive(a.lower_ / b.upper_, a.upper_ / b.lower_);
        }
        if (b.lower_ > 0 || b.upper_ < 0) {
            return from_corners(a, b, [](const Real& x, const Real& y) -> Real { return x / y; });
        }
        return {limits::quiet_NaN(), limits::quiet_NaN()};
    }

    interval& operator+=(const interval& other) { return *this = *this + other; }
    interval& operator-=(const interval& other) { return *this = *this - other; }
    interval& operator*=(const interval& other) { return *this = *this * other; }
    interval& operator/=(const interval& other) { return *this = *this / other; }

    friend interval min(const interval& a, const interval& b) {
        return {lesser(a.lower_, b.lower_), lesser(a.upper_, b.upper_)};
    }

    friend interval max(const interval& a, const interval& b) { return -min(-a, -b); }

    // NOLINTBEGIN(misc-no-recursion): only long double calls the same function, for double
    friend interval sqrt(const interval& a) {
        if (must_use_doubles()) {
            return from_doubles(sqrt(a.in_doubles()));
        }
        return rounded(a.lower_ < 0 ? Real(0) : Real(sqrt(a.lower_)), sqrt(a.upper_));
    }

    /// One logarithm serves both ends: ln u - ln l <= (u - l)/l.
    friend interval log(const interval& a) {
        if (must_use_doubles()) {
            return from_doubles(log(a.in_doubles()));
        }
        return concave(log(a.upper_), a.upper_ - a.lower_, a.lower_);
    }

    friend interval log1p(const interval& a) {
        if (must_use_doubles()) {
            return from_doubles(log1p(a.in_doubles()));
        }
        return concave(log1p(a.upper_), a.upper_ - a.lower_, 1 + a.lower_);
    }

    friend interval exp(const interval& a) {
        if (must_use_doubles()) {
            return from_doubles(exp(a.in_doubles()));
        }
        if constexpr (std::is_floating_point_v<Real>) {
            return from_library(exp(a.lower_), exp(a.upper_));
        } else {
            // Boost's exp errs by about 0.7 |x| epsilons, as if its argument had been rounded.
            const interval power = rounded(a.lower_, a.upper_, 4);
            return from_library(exp(power.lower_), exp(power.upper_));
        }
    }
    // NOLINTEND(misc-no-recursion)

    /// For a positive base.
    friend interval pow(const interval& base, const interval& power) { return exp(power * log(base)); }

private:
    /// Products and quotients of numbers from this to its inverse do not underflow.
    static constexpr double small = 1e-150;

    static bool must_use_doubles() {
        return std::same_as<Real, long double> && !long_double_functions_are_accurate();
    }

    static interval from_doubles(const interval<double>& a) { return {a.lower(), a.upper()}; }

    /// Moves each end outward by at least `units` in the last place; limits::min() covers underflow.
    static interval rounded(const Real& lower, const Real& upper, int units = 1) {
        const Real relative = units * limits::epsilon();
        return {(lower - limits::min()) - abs(lower) * relative,
                (upper + limits::min()) + abs(upper) * relative};
    }

    /// The same in one multiplication, for positive results that cannot have underflowed.
    static interval rounded_positive(const Real& lower, const Real& upper) {
        return {std::min<Real>(lower * (1 - limits::epsilon()), limits::max()),
                upper * (1 + limits::epsilon())};
    }

    /// Unlike std::min, this passes on a NaN from either side.
    static const Real& lesser(const Real& a, const Real& b) {
        using std::isnan;
        return a < b || isnan(a) ? a : b;
    }

    /// For operands of any sign. Out of line, so that the usual case is inlined: a least count takes 3% less.
    template <class Operation>
    // NOLINTNEXTLINE(performance-unnecessary-value-param): references would keep operands out of registers
    [[gnu::noinline]] static interval from_corners(interval a, interval b, Operation apply) {
        const Real p = apply(a.lower_, b.lower_);
        const Real q = apply(a.lower_, b.upper_);
        const Real r = apply(a.upper_, b.lower_);
        const Real s = apply(a.upper_, b.upper_);
        return rounded(lesser(lesser(p, q), lesser(r, s)), -lesser(lesser(-p, -q), lesser(-r, -s)));
    }

    /// A logarithm from its value at the upper end. The factor 1.01 covers the rounding of the drop itself.
    static interval concave(const Real& top, const Real& width, const Real& least_argument) {
        const interval result = from_library(top, top);
        return {least_argument > 0 ? Real(result.lower_ - 1.01 * width / least_argument)
                                   : -limits::infinity(),
                result.upper_};
    }

    // Side by side, g++ packs the ends into one register, and loses a third of its time to store stalls.
    alignas(16) Real lower_{};
    alignas(16) Real upper_{};
};

} // namespace kernbound::detail
