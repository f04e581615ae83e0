/// kb::next_task_bound({0.05, 0.1, 0.0, 0.15});
///
/// What the test errors of some tasks say of a new task that is drawn as they were. See
/// docs/proofs/test-sets.md#a-new-task.
#pragma once

#include <kernbound/statistics/betting.hpp>

namespace kernbound {

struct next_task_options {
    failure_probability delta = 0.05;
    detail::kernel_count kernels = 1; ///< and all else tuned across tasks, from a list fixed beforehand
};

namespace detail {

inline constexpr std::string_view next_task_source =
    "result E in kernbound's docs/proofs/test-sets.md, by betting as in Waudby-Smith and Ramdas 2024";
inline constexpr std::string_view next_task_assumption =
    "Assumed for the next task: the tasks are i.i.d., and each is trained alone by the same rule. Whatever "
    "was tuned across tasks is counted, and a choice for one task used its training samples alone.";

inline double next_task_risk(const std::vector<double>& rates, const failure_probability& delta) {
    require(!rates.empty(), "the number of error rates", 0, "at least 1");
    for (const double rate : rates) {
        check_error_rate("an error rate", rate);
    }
    return mean_at_most({{1, tallied(rates)}}, delta);
}

/// The share of new tasks that may lie above the quantile.
inline constexpr double tasks_above = 0.1;

/// T5: the k-th largest of the tasks' upper bounds, each of which `at_most(task, gamma)` gives at the failure
/// probability gamma.
std::optional<double> next_task_quantile(std::size_t tasks, const failure_probability& delta,
                                         const auto& at_most) {
    const auto gamma = [&](wide k) {
        return (1 - enclosure(test_set_bound({count::from_uint128(k - 1), tasks}, delta)) /
                        between(enclosure(tasks_above) - 1e-16, enclosure(tasks_above)))
            .lower();
    };
    const wide k =
        std::max<wide>(least_passing(1, 1, tasks, [&](wide each) { return gamma(each) < 0.4; }) - 1, 1);
    const double failure = gamma(k);
    if (!(failure > 0)) {
        return std::nullopt;
    }
    std::vector<double> bounds(tasks);
    for (std::size_t task = 0; task < tasks; ++task) {
        bounds[task] = at_most(task, log_delta(log(enclosure(failure)).lower()));
    }
    std::ranges::sort(bounds);
    return bounds[tasks - static_cast<std::size_t>(k)];
}

} // namespace detail

/// The expected error on a new task, from each task's error rate on its own test set. Rounded up.
inline double next_task_bound(const std::vector<double>& rates, const next_task_options& options = {}) {
    detail::check_rounding_mode();
    return detail::next_task_risk(rates, detail::share_of(options.delta, detail::enclosure(options.kernels)));
}

} // namespace kernbound
