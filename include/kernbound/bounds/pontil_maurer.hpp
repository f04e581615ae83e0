/// const kb::pontil_maurer bound{{.family = kb::fixed_kernel(), .margin = 0.1, .rank = 5}};
///
/// Pontil and Maurer's bound for weights of small trace norm, as those in a subspace of dimension k are.
/// See docs/proofs/published.md#pontil-maurer.
#pragma once

#include <kernbound/bounds/machinery/rademacher_average.hpp>

namespace kernbound {

struct pontil_maurer {
    kernbound::problem problem;

    static constexpr description about =
        detail::subspace_rival("pontil-maurer", "Pontil and Maurer 2013, the proof of Theorem 1(i)");

    /// The average is at most rho sqrt(k) (sqrt(mu/m) + 5 sqrt((ln(n m) + 1) / (n m))). Below n m = 6 the
    /// proof's constants can total more than 5, so nothing is promised there.
    template <class Real>
    [[nodiscard]] tail_bound<Real> tail(const inputs<Real>& in) const {
        using std::log, std::sqrt;
        const Real total = in.tasks * in.samples;
        const Real trace_norm =
            detail::contraction_rho<Real>(problem) * sqrt(detail::subspace_rank<Real>(problem));
        const Real average =
            trace_norm * (sqrt(problem.top_eigenvalue / in.samples) + 5 * sqrt((log(total) + 1) / total));
        return detail::expected_rademacher_tail(certainly_less(Real(5.5), total) ? average : average + 1, in);
    }
};

} // namespace kernbound
