/// kb::next_task_bound({0.05, 0.1, 0.0, 0.15});
///
/// C6: the expected error on a new task, from the test errors of tasks that were drawn as it will be. It bets
/// against each risk, as Waudby-Smith and Ramdas do. See docs/certificate-proofs.md#c6-the-next-task.
#pragma once

#include <kernbound/statistics/clopper_pearson.hpp>

#include <map>
#include <vector>

namespace kernbound {

struct next_task_options {
    failure_probability delta = 0.05;
    detail::kernel_count kernels =
        1; ///< and whatever else was tuned across the tasks, from a list fixed beforehand
};

namespace detail {

inline constexpr std::string_view next_task_source =
    "result C6 in kernbound's docs/certificate-proofs.md, after Waudby-Smith and Ramdas 2024";

inline constexpr std::string_view next_task_assumption =
    "Assumed for the next task: the tasks are i.i.d., and each is trained alone by the same rule. Whatever "
    "was tuned across tasks is counted, and a choice for one task used its training rows alone.";

inline double next_task_risk(const std::vector<double>& rates, const enclosure& log_events) {
    constexpr int stakes = 8;
    require(!rates.empty(), "the number of error rates", 0, "at least 1");
    std::map<double, std::ptrdiff_t> tasks_with;
    for (const double rate : rates) {
        require(rate >= 0 && rate <= 1, "an error rate", rate, "from 0 to 1");
        ++tasks_with[rate];
    }
    const enclosure log_target = log(enclosure(stakes)) + log_events;
    const auto ruled_out = [&](double risk) {
        enclosure wealth = 0; // as a share of the target
        for (int halvings = 0; halvings < stakes; ++halvings) {
            const double stake = std::ldexp(1.0, -halvings);
            enclosure log_wealth = -log_target;
            for (const auto& [rate, tasks] : tasks_with) {
                log_wealth += tasks * log1p(stake * (enclosure(risk) - rate) / (1 - enclosure(risk)));
            }
            if (log_wealth.lower() > -50) { // a gambler who staked all and lost has NaN or minus infinity
                wealth += exp(enclosure(std::min(log_wealth.lower(), 1.0)));
            }
        }
        return wealth.lower() >= 1;
    };
    return least_passing_double(just_below_one, ruled_out).value_or(1);
}

} // namespace detail

/// Takes each task's error rate on its own test set. Rounded up.
inline double next_task_bound(const std::vector<double>& rates, const next_task_options& options = {}) {
    detail::check_rounding_mode();
    return detail::next_task_risk(rates, log(detail::enclosure(options.kernels)) -
                                             options.delta.log<detail::enclosure>());
}

} // namespace kernbound
