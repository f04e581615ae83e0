/// kb::required_samples(kb::maurer_kernels{problem}, {.tasks = 100, .epsilon = 0.1});
///
/// Maurer, Pontil and Romera-Paredes's bound for convex combinations of N kernels. It is applied here to the
/// tasks' pooled samples: see docs/proofs/published.md#maurer-kernels.
#pragma once

#include <kernbound/bounds/machinery/rademacher_average.hpp>

namespace kernbound {

struct maurer_kernels {
    kernbound::problem problem;

    static constexpr description about{
        .name = "maurer-kernels",
        .source = "Maurer, Pontil and Romera-Paredes 2014, eq. (3), applied to the pooled tasks",
        .assumes =
            "independent samples, i.i.d. within a task; base kernels, norm and margin fixed beforehand",
        .claim = claim_kind::ramp_loss,
        .origin = origin::published,
        .scope = scope::shared,
        .sides = 1,
        .needs = {.lipschitz = true},
        .loss = training_loss::ramp,
        .covers = detail::families::convex_combinations};

    /// The average is at most rho (1/sqrt(m) + 4 sqrt(ln N / (n m))). The source needs N >= 4.
    template <class Real>
    [[nodiscard]] tail_bound<Real> tail(const inputs<Real>& in) const {
        using std::log, std::sqrt;
        const auto kernels = detail::as<Real>(std::max<count>(detail::base_kernels(problem.family), 4));
        const Real predictors = 1 / sqrt(in.samples);
        const Real kernel = 4 * sqrt(log(kernels) / (in.tasks * in.samples));
        return detail::expected_rademacher_tail(
            detail::contraction_rho<Real>(problem) * (predictors + kernel), in);
    }
};

} // namespace kernbound
