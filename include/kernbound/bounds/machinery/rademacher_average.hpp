/// What the published bounds that rest on a Rademacher average share.
/// See docs/proofs/published.md#the-closing-step.
#pragma once

#include <kernbound/bounds/machinery/bound.hpp>

namespace kernbound::detail {

/// R sqrt(B) times the loss's Lipschitz constant, which for the ramp loss is 1/gamma.
template <class Real>
Real contraction_rho(const problem& given) {
    return given.lipschitz ? *given.lipschitz * largest_score<Real>(given) : rho_of<Real>(given);
}

/// From a bound on the loss's expected Rademacher average over all M = n m samples:
/// 2 average + sqrt(ln(1/delta) / (2M)).
template <class Real>
tail_bound<Real> expected_rademacher_tail(const Real& average, const inputs<Real>& in) {
    return {.offset = 2 * average, .spread = 0.5 / (in.tasks * in.samples), .log_events = 0};
}

/// The N whose convex combinations hold the family, or 0.
inline count base_kernels(const kernel_family& family) {
    return family.convex_hull() ? family.convex_hull()->dictionary : family.members().value_or(0);
}

/// k, which the features' dimension limits. It is not lowered to n, so that epsilon never rises with n.
template <class Real>
Real subspace_rank(const problem& given) {
    return as<Real>(given.linear_features ? std::min<count>(*given.rank, *given.linear_features)
                                          : *given.rank);
}

/// A published bound for the given tasks, which share a subspace under one kernel.
constexpr description subspace_rival(std::string_view name, std::string_view source) {
    return {.name = name,
            .source = source,
            .assumes = "independent samples, i.i.d. within a task; kernel, norm, rank, top eigenvalue and "
                       "margin fixed beforehand",
            .claim = claim_kind::ramp_loss,
            .origin = origin::published,
            .scope = scope::shared,
            .sides = 1,
            .needs = {.family = false, .lipschitz = true, .rank = true, .top_eigenvalue = true},
            .loss = training_loss::ramp,
            .covers = families::one_kernel};
}

} // namespace kernbound::detail
