/// kb::required_tasks(kb::lifelong{problem}, {.samples = 1e12, .epsilon = 0.1});
///
/// Pentina and Ben-David's Theorem 4.2. See docs/formulas.md#lifelong.
#pragma once

#include <kernbound/bounds/environment.hpp>
#include <kernbound/numeric/log_space.hpp>

#include <utility>

namespace kernbound {
namespace detail {

/// Half of epsilon and of the margin goes to the step from samples to tasks (Theorem 3.3), and half to the
/// step from tasks to the environment (Theorem 4.1). Returns ln delta of each.
/// The conditions n, m > 8/epsilon^2 hold whenever both are below 0.
template <class Real>
std::pair<Real, Real> lifelong_steps(const problem& given, inputs<Real> in) {
    in.epsilon /= 2;
    in.rho *= 2;
    return {multitask_tail(given, in).log_delta(in.epsilon),
            environment_tail(given, in).log_delta(in.epsilon)};
}

} // namespace detail

struct lifelong {
    kernbound::problem problem;

    static constexpr description about{.name = "lifelong",
                                       .source = "Pentina and Ben-David 2015, Theorem 4.2",
                                       .assumes = detail::independent_tasks,
                                       .claim = claim_kind::new_task,
                                       .origin = origin::published,
                                       .scope = scope::lifelong,
                                       .sides = sides_from_problem,
                                       .sharper = "sharp-lifelong"};

    template <class Real>
    [[nodiscard]] Real log_delta(const inputs<Real>& in) const {
        const auto [samples, tasks] = detail::lifelong_steps(problem, in);
        return detail::log_sum(samples, tasks);
    }

    [[nodiscard]] explanation explain(const inputs<double>& in) const {
        const auto [samples, tasks] = detail::lifelong_steps(problem, in);
        return {.total = "delta", .terms = {{"samples", samples}, {"tasks", tasks}}, .logarithms = true};
    }
};

} // namespace kernbound
