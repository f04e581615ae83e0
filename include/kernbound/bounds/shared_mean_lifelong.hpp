/// const kb::shared_mean_lifelong bound{{.family = kb::fixed_kernel(), .margin = 0.1, .spread = 0.3}};
/// kb::required_tasks(bound, {.samples = 2000, .epsilon = 0.1});
///
/// L4: a new task whose weights lie near a centre that was learnt from the others. The norm bounds the
/// centre, and the spread each task's distance from it. Derived for this project and not peer reviewed: see
/// docs/proofs/sharing.md#l4-a-new-task-near-a-learnt-mean.
#pragma once

#include <kernbound/bounds/machinery/sharp_results.hpp>

namespace kernbound {

struct shared_mean_lifelong {
    kernbound::problem problem;

    static constexpr description about{
        .name = "shared-mean-lifelong",
        .source = "result L4 in kernbound's docs/proofs/sharing.md",
        .assumes = "i.i.d. tasks with i.i.d. samples; family, norm, spread and margin fixed beforehand; the "
                   "norm bounds the centre, and the spread each task's distance from it",
        .claim = claim_kind::new_task,
        .origin = origin::derived_here,
        .scope = scope::lifelong,
        .sides = sides_from_problem,
        .needs = {.spread = true},
        .loss = training_loss::ramp,
        .covers = detail::families::finite};

    /// A(rho_r, m) + A(rho, n) + sqrt(ln(s p/delta) / (2n)).
    template <class Real>
    [[nodiscard]] tail_bound<Real> tail(const inputs<Real>& in) const {
        tail_bound<Real> bound = detail::finite_result().overhead(detail::lifelong_setting_of(problem, in));
        bound.offset = near_centre(in) + of_centre(in);
        return bound;
    }

    [[nodiscard]] explanation explain(const inputs<double>& in) const {
        return {.terms = {{"predictors near the centre", near_centre(in)},
                          {"centre", of_centre(in)},
                          {"kernel choice and confidence", tail(in).deviation(in.log_delta)}},
                .result = "L4"};
    }

private:
    /// The new task's own samples pay for its offset from the centre.
    template <class Real>
    [[nodiscard]] Real near_centre(const inputs<Real>& in) const {
        return detail::expected_gap(in.rho * *problem.spread / problem.norm.value<Real>(), in.samples);
    }

    /// The tasks pay for the centre, as if each were one sample.
    template <class Real>
    [[nodiscard]] Real of_centre(const inputs<Real>& in) const {
        return problem.shared_part_known ? Real(0) : detail::expected_gap(in.rho, in.tasks);
    }
};

} // namespace kernbound
