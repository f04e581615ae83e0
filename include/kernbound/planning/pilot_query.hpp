/// What is asked of a pilot, and how far its test sets can be trusted. See docs/planning.md#from-a-pilot.
#pragma once

#include <kernbound/certificates/evidence.hpp>
#include <kernbound/statistics/power.hpp>

#include <boost/math/special_functions/beta.hpp>

namespace kernbound {

struct pilot_query {
    detail::required risk = detail::not_given;    ///< the target for the training loss and epsilon together
    std::optional<detail::task_count> tasks = {}; ///< of the full study; by default the pilot's number
    std::optional<double> task_cost =
        {};                             ///< in samples. Without `tasks`, they are planned too, for a new task
    double power = detail::usual_power; ///< the chance that the study succeeds
    std::optional<double> spread = {};  ///< of the pilot's normalised weights, from weight_spread()
    std::optional<double> budget = {};  ///< in the place of `risk`: the most that it may cost, in samples
    std::optional<double> study_spread = {}; ///< in the place of `spread`: one to plan for, as it is
};

namespace detail {

/// Checked. It then lacks `tasks` only if they are to be planned.
inline pilot_query checked(pilot_query query, std::size_t pilot_tasks) {
    check_power(query.power);
    check_task_cost(query.task_cost.value_or(0));
    if (!query.task_cost) {
        query.tasks = query.tasks.value_or(pilot_tasks);
    }
    for (const std::optional<double> spread : {query.spread, query.study_spread}) {
        require(!spread || (*spread >= 0 && *spread <= 1), "spread", spread.value_or(0),
                "from 0 to 1, as the weights are normalised");
    }
    if (!query.budget) {
        check_open_unit("risk", query.risk);
        return query;
    }
    if (!std::isnan(double{query.risk})) {
        refuse_both("risk", "budget");
    }
    const double least = query.tasks.value_or(1).to_double() * (query.task_cost.value_or(0) + 1);
    require(*query.budget >= least && *query.budget <= 1e30, "budget", *query.budget,
            joined({"at most 1e30, and at least ", least, ", for one sample in each task"}));
    return query;
}

struct pilot_errors {
    double mean = 0;
    double spread = 0; ///< the standard deviation of the tasks' true errors, without the test sets' noise
};

inline pilot_errors errors_of(const evidence_list& pilot) {
    const auto size = static_cast<double>(pilot.size());
    double mean = 0;
    for (const evidence& each : pilot) {
        mean += error_rate(*each.test) / size;
    }
    double variance = 0;
    for (const evidence& each : pilot) {
        const double rate = error_rate(*each.test);
        variance += square(rate - mean) / max(size - 1, 1.0) -
                    rate * (1 - rate) / max(each.test->samples.to_double() - 1, 1.0) / size;
    }
    return {mean, sqrt(max(variance, 0.0))};
}

/// The size of one test set that is as noisy as the mean of the pilot's. For a study of other tasks, the
/// differences between tasks are noise too.
inline double effective_samples(const evidence_list& pilot, const pilot_query& query) {
    const auto size = static_cast<double>(pilot.size());
    double noise = 0;
    for (const evidence& each : pilot) {
        noise += 1 / (each.test->samples.to_double() * size * size);
    }
    if (const auto [mean, spread] = errors_of(pilot); spread > 0 && query.tasks != count(pilot.size())) {
        noise += square(spread) / (size * mean * (1 - mean));
    }
    return 1 / noise;
}

/// What the true mean of a loss in [0, 1] stays below with the chance `power`: Clopper and Pearson's limit.
inline double allowing_for_noise(double mean, double samples, double power) {
    return mean < 1 ? boost::math::ibeta_inv(mean * samples + 1, (1 - mean) * samples, power) : 1;
}

} // namespace detail
} // namespace kernbound
