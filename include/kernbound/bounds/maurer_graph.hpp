/// const kb::maurer_graph bound{{.family = kb::fixed_kernel(), .margin = 0.1, .spread = 0.3}};
///
/// Maurer's bound for tasks on a graph, as Yousefi and others quote it. The complete graph makes it one for a
/// shared mean: see docs/proofs/published.md#maurer-graph.
#pragma once

#include <kernbound/bounds/machinery/rademacher_average.hpp>

namespace kernbound {
namespace detail {

/// rho'/rho = sqrt((1 - b^2)/n) + b sqrt(1 - 1/n), with b = min(spread/norm, sqrt(1 - 1/n)).
template <class Real>
Real shrinkage_near_mean(const problem& given, const Real& tasks) {
    using std::sqrt;
    const Real share = *given.spread / given.norm.value<Real>();
    const Real others = sqrt(1 - 1 / tasks);
    return certainly_less(share, others) ? sqrt((1 - share * share) / tasks) + share * others : Real(1);
}

} // namespace detail

struct maurer_graph {
    kernbound::problem problem;

    static constexpr description about{
        .name = "maurer-graph",
        .source = "Maurer 2006 (COLT), as quoted in Yousefi et al. 2018, section 6.2, on the complete graph",
        .assumes =
            "independent samples, i.i.d. within a task; kernel, norm, spread and margin fixed beforehand",
        .claim = claim_kind::ramp_loss,
        .origin = origin::published,
        .scope = scope::shared,
        .sides = 1,
        .needs = {.family = false, .lipschitz = true, .spread = true},
        .loss = training_loss::ramp,
        .covers = detail::families::one_kernel};

    /// The average is at most rho'/sqrt(m).
    template <class Real>
    [[nodiscard]] tail_bound<Real> tail(const inputs<Real>& in) const {
        using std::sqrt;
        const Real rho =
            detail::contraction_rho<Real>(problem) * detail::shrinkage_near_mean(problem, in.tasks);
        return detail::expected_rademacher_tail(rho / sqrt(in.samples), in);
    }
};

} // namespace kernbound
