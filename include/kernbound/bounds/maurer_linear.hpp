/// const kb::maurer_linear bound{{.family = kb::fixed_kernel(), .margin = 0.1, .rank = 5}};
///
/// Maurer's bound for tasks that share a linear map, which here projects on a subspace of dimension k.
/// See docs/proofs/published.md#maurer-linear.
#pragma once

#include <kernbound/bounds/machinery/rademacher_average.hpp>

namespace kernbound {

struct maurer_linear {
    kernbound::problem problem;

    static constexpr description about =
        detail::subspace_rival("maurer-linear", "Maurer 2006 (JMLR), Lemma 11 and Theorem 12");

    /// The average is at most rho/sqrt(m) times the least of 1 (Lemma 11), and of eqs. (7) and (8).
    template <class Real>
    [[nodiscard]] tail_bound<Real> tail(const inputs<Real>& in) const {
        using std::min, std::sqrt;
        const auto k = detail::subspace_rank<Real>(problem);
        const Real mu = problem.top_eigenvalue;
        const Real eq_7 = sqrt(k * (sqrt(mu) + 1 / in.tasks));
        const Real eq_8 = sqrt(sqrt(k * (mu + 3 / in.tasks)));
        const Real unrelated = detail::contraction_rho<Real>(problem) / sqrt(in.samples);
        return detail::expected_rademacher_tail(unrelated * min(Real(1), min(eq_7, eq_8)), in);
    }
};

} // namespace kernbound
