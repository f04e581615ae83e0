/// kb::required_tasks(kb::maurer_lifelong{problem}, {.samples = 1e6, .epsilon = 0.1});
///
/// Maurer, Pontil and Romera-Paredes's bound for a new task in a learnt subspace of dimension k. It does not
/// depend on the number of features. See docs/proofs/published.md#maurer-lifelong.
#pragma once

#include <kernbound/bounds/machinery/rademacher_average.hpp>

namespace kernbound {

struct maurer_lifelong {
    kernbound::problem problem;

    static constexpr description about{
        .name = "maurer-lifelong",
        .source = "Maurer, Pontil and Romera-Paredes 2016, Theorem 14(i) and Lemma 3",
        .assumes = "i.i.d. tasks with i.i.d. samples; kernel, norm, rank, top eigenvalue and margin fixed "
                   "beforehand",
        .claim = claim_kind::new_task,
        .origin = origin::published,
        .scope = scope::lifelong,
        .sides = 1,
        .needs = {.family = false, .lipschitz = true, .rank = true, .top_eigenvalue = true},
        .loss = training_loss::ramp,
        .covers = detail::families::one_kernel};

    /// sqrt(2 pi) rho (k/sqrt(n) + sqrt(min(1, k mu) / m)) + sqrt(9 ln(2/delta) / (2n)).
    template <class Real>
    [[nodiscard]] tail_bound<Real> tail(const inputs<Real>& in) const {
        using std::min, std::sqrt;
        const auto k = detail::subspace_rank<Real>(problem);
        const Real subspace = k / sqrt(in.tasks);
        const Real predictor = sqrt(min(Real(1), k * problem.top_eigenvalue) / in.samples);
        return {.offset = sqrt(detail::two_pi<Real>()) * detail::contraction_rho<Real>(problem) *
                          (subspace + predictor),
                .spread = 4.5 / in.tasks,
                .log_events = detail::ln_two<Real>()};
    }
};

} // namespace kernbound
