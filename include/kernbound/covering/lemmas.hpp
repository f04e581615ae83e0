/// Pentina and Ben-David's covering numbers, as natural logarithms, with the repairs of
/// docs/proofs/covering.md. A radius enters as r = sqrt(B)/radius, so B itself never appears.
#pragma once

#include <kernbound/numeric/number.hpp>

namespace kernbound {

/// The base of the logarithm in the exponent of eq. (15). The paper proves it for 2.
enum class log_base { two, e };

template <>
inline constexpr std::array<std::string_view, 2> detail::names_of<log_base>{"2", "e"};

/// Lemma 2 as the paper prints it, or in the smaller form that Haussler's packing bound gives.
enum class cover_form { printed, haussler };

template <>
inline constexpr std::array<std::string_view, 2> detail::names_of<cover_form>{"printed", "haussler"};

namespace detail {

/// Eq. (14), kernels on `points` samples in the maximum norm: d ln(eT/d), with T = points^2 B/radius.
/// Past d = T that expression falls; T itself is never below it.
template <class Number>
Number log_kernel_cover(count pseudodimension, const Number& points, const Number& bound_over_radius) {
    if (pseudodimension == 0) {
        return 0;
    }
    const auto d = as<Number>(pseudodimension);
    const Number patterns_over_points = points * bound_over_radius / d;
    // One logarithm where the product T/d is in range, two where it is not.
    const Number log_t_over_d = approximately(points) * approximately(patterns_over_points) < 1e300
                                    ? log(points * patterns_over_points)
                                    : 2 * log(points) + log(bound_over_radius / d);
    return certainly_less(Number(0), log_t_over_d) ? d * (1 + log_t_over_d)
                                                   : square(points) * bound_over_radius;
}

/// Eq. (15), one unit ball on m samples: ln 2 + f lg(4erm/f) ln(4mr^2), with f = min(16r^2, m).
template <class Number>
Number log_ball_cover(const Number& samples, const Number& r, log_base base) {
    if (certainly_less(r, Number(1))) {
        return 0; // h = 0 is a cover
    }
    const Number r_squared = square(r);
    const Number fat_dimension = min(16 * r_squared, samples);
    const Number per_base = base == log_base::two ? fat_dimension / ln_two<Number>() : fat_dimension;
    return ln_two<Number>() +
           per_base * (1 + log(4 * r * samples / fat_dimension)) * log(4 * samples * r_squared);
}

template <class Number>
struct multitask_cover {
    Number kernel;     ///< for choosing the kernel
    Number predictors; ///< for all tasks' predictors under it

    [[nodiscard]] Number total() const { return kernel + predictors; }
};

/// Lemma 1: n predictors that share one kernel. Half of the radius goes to choosing the kernel, whose
/// entries must then be within radius^2/(4m), and half to each task's predictor.
template <class Number>
multitask_cover<Number> log_multitask_cover(count pseudodimension, const Number& tasks, const Number& samples,
                                            const Number& r, log_base base) {
    return {.kernel = log_kernel_cover(pseudodimension, tasks * samples, 4 * samples * square(r)),
            .predictors = tasks * log_ball_cover(samples, 2 * r, base)};
}

/// Haussler (1995): an L1 net of radius tau for functions into [0, 1] has e(d + 1)(2e/tau)^d members.
template <class Number>
Number log_haussler_net(count pseudodimension, const Number& log_inverse_tau) {
    const auto d = as<Number>(pseudodimension);
    return 1 + log1p(d) + d * (1 + ln_two<Number>() + log_inverse_tau);
}

/// Lemma 2, kernels under the largest distance between their balls over n tasks: (C n^5 d^5 r^17)^d as
/// printed, or Haussler's net at tau = 1/(2nr^2). Both hold from r = 4/3.
template <class Number>
Number log_family_cover(count pseudodimension, const Number& tasks, const Number& log_ratio, cover_form form,
                        double constant) {
    if (pseudodimension == 0) {
        return 0;
    }
    static const Number log_least_ratio = log(Number(4) / 3);
    const Number log_r = max(log_ratio, log_least_ratio);
    if (form == cover_form::haussler) {
        return log_haussler_net(pseudodimension, log(2 * tasks) + 2 * log_r);
    }
    const auto d = as<Number>(pseudodimension);
    return d * (log(Number(constant)) + 5 * log(tasks * d) + 17 * log_r);
}

inline void check_cover_constant(double constant) {
    require(constant >= 1 && std::isfinite(constant), "cover_constant", constant, "finite and at least 1");
}

/// The largest sqrt(B)/radius or sqrt(B)/margin. No bound says anything beyond 1e15.
inline constexpr double largest_ratio = 1e50;

} // namespace detail
} // namespace kernbound
