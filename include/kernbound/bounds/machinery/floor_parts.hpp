/// What the floors share: how many points a construction may use, and the gap that they leave. All of it is
/// rounded down. See docs/proofs/sharp.md#floors.
#pragma once

#include <kernbound/bounds/machinery/bound.hpp>
#include <kernbound/numeric/log_space.hpp>

namespace kernbound::detail {

/// V(D, M): the expected total-variation distance between the uniform law on D points and M draws from it.
/// De Moivre: (nu/M) (D - 1) P(Binomial(M, 1/D) = nu), with nu = floor(M/D) + 1.
inline enclosure expected_total_variation(count points, count draws) {
    const enclosure d(points);
    const enclosure m(draws);
    if (draws <= points) {
        return exp(m * log1p(-1 / d)); // the share of the points that are never drawn
    }
    const count mode = count::from_uint128(draws.to_uint128() / points.to_uint128() + 1);
    const enclosure hits(mode);
    const enclosure misses(draws - mode);
    const enclosure others(points - 1);
    // With nu D = M + overshoot known exactly, the large terms of the binomial probability cancel on paper.
    const enclosure overshoot(points - count::from_uint128(draws.to_uint128() % points.to_uint128()));
    const enclosure divergence = hits * log1p(overshoot / m) + misses * log1p(-overshoot / (m * others));
    return hits / m * others * exp(log_binomial_correction(hits, misses) - divergence);
}

/// The double at or below a rounded result, given the sign of the exact result less the rounded one.
inline double rounded_down(double nearest, double residual) {
    return residual < 0 ? std::nextafter(nearest, 0.0) : nearest;
}

inline double product_down(double a, double b) {
    const double nearest = a * b;
    return rounded_down(nearest, std::fma(a, b, -nearest));
}

/// rho, rounded down only where it is inexact: F1 steps at values such as 2 and 4, which users do type.
inline double rho_down(const problem& given) {
    const auto root_down = [](double x) { return rounded_down(sqrt(x), std::fma(-sqrt(x), sqrt(x), x)); };
    const double score = product_down(given.norm.value_with(root_down), root_down(given.kernel_bound));
    const double nearest = score / given.margin;
    return rounded_down(nearest, std::fma(-nearest, given.margin, score));
}

inline std::string_view unless_margin_is_reached(const problem& given) {
    return rho_down(given) >= 1 ? "" : "it needs a margin of at most norm * sqrt(kernel_bound)";
}

/// ln(1/(1 - delta)).
inline enclosure log_inverse_confidence(const problem& given) {
    return -log1p(-exp(given.delta.log<enclosure>()));
}

/// V(D, M) - sqrt(ln(1/(1 - delta)) / (2 * independent draws)), rounded down and at least 0.
inline double floor_value(const problem& given, count points, count draws, const enclosure& independent) {
    if (points < 2) {
        return 0;
    }
    const double value =
        (expected_total_variation(points, draws) - sqrt(log_inverse_confidence(given) / (2 * independent)))
            .lower();
    return value > 0 ? value : 0;
}

/// How many kernels of a construction's own choosing the family can hold: a list's members, or the base
/// kernels of combinations. Absent for a pseudodimension d, which allows 2^d. Those kernels are not Gaussian.
inline std::optional<count> free_kernels(const kernel_family& family) {
    if (family.kind() == family_kind::pseudodimension) {
        return std::nullopt;
    }
    return family.is_gaussian() ? 1 : family.size();
}

/// ln p, for that number p.
inline enclosure log_free_kernels(const kernel_family& family) {
    const std::optional<count> kernels = free_kernels(family);
    return kernels ? log(enclosure(*kernels)) : enclosure(family.size()) * ln_two<enclosure>();
}

/// The share of d = floor(log2 p) that each task has to itself: all of it if it chooses its own kernel.
inline count pseudodimension_of_each(const problem& given, count tasks) {
    const std::optional<count> kernels = free_kernels(given.family);
    const count d = kernels ? finite_kernels(*kernels).published_pseudodimension() : given.family.size();
    return given.sharing == sharing::apart ? d : count::from_uint128(d.to_uint128() / tasks.to_uint128());
}

/// floor((2 rho - 1)^2), for rho >= 1. Fewer points give a valid floor too, so the number is capped.
inline count common_points(const problem& given) {
    const double twice = 2 * rho_down(given);
    const double side = rounded_down(twice - 1, twice - (twice - 1) - 1);
    return std::floor(min(product_down(side, side), 9e29));
}

/// F1's points for each task: the common ones, and those that the kernel decides.
inline count floor_points(const problem& given, count tasks) {
    return common_points(given) + pseudodimension_of_each(given, tasks);
}

/// From this many draws on, V(D, M) <= sqrt(D/M)/2 is below epsilon.
inline double draws_for_variation(count points, double epsilon) {
    return points.to_double() / square(2 * epsilon) + 2;
}

constexpr description floor_form(std::string_view name, std::string_view source,
                                 const needed_inputs& needs = {}, families covers = families::any,
                                 scope setting = scope::shared_or_apart) {
    return {.name = name,
            .source = source,
            .assumes = "the bound is uniform and additive, and knows only B, gamma, the family's size or "
                       "pseudodimension, n, m and delta",
            .claim = "no bound of this kind can promise less",
            .origin = origin::derived_here,
            .scope = setting,
            .needs = needs,
            .covers = covers};
}

} // namespace kernbound::detail
