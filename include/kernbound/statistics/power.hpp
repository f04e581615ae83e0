/// kb::gain_test_size({.gain = 0.02, .disagreement = 0.1});     // 3,138
/// kb::plan_test_sets({.error_rate = 0.1, .task_spread = 0.05, .risk = 0.15, .task_cost = 200});
///
/// T6b and T6c: how much it takes for E to show something, with a given chance. These are forecasts, and no
/// guarantees. See docs/proofs/test-sets.md#t6-planning.
#pragma once

#include <kernbound/statistics/betting.hpp>

namespace kernbound {

namespace detail {
inline constexpr double usual_power = 0.8;
}

struct gain_size_query {
    detail::required gain;              ///< the rival's true error less the model's
    detail::required disagreement;      ///< the share of samples on which just one of the two is wrong
    double power = detail::usual_power; ///< the chance that the gain is shown
    failure_probability delta = 0.05;
};

struct test_sets_query {
    detail::required error_rate;  ///< the mean of the tasks' true errors
    detail::required task_spread; ///< their standard deviation
    detail::required risk;        ///< the target for the bound on a new task's expected error
    detail::required task_cost;   ///< in samples, with its training samples
    double power = detail::usual_power;
    failure_probability delta = 0.05;
    detail::kernel_count kernels = 1;
};

struct test_sets_plan {
    count tasks;
    count samples; ///< to test each task on
    double cost;
};

namespace detail {

inline constexpr int most_planned_samples = 20'000;
inline constexpr double least_planned_gap = 1e-5;

inline double check_power(double power) {
    check_rounding_mode();
    require(power >= 0.5 && power < 1, "power", power, "at least 0.5 and below 1");
    return power;
}

/// How many variables it takes for E to reach q, taking ln W as normal. In `law`, `times` is a value's
/// chance.
inline double variables_needed(const std::vector<alike_values>& law, double q, double power,
                               double log_events) {
    const double z = least_passing_double(40, [&](double x) {
                         return std::erfc(x / std::numbers::sqrt2) / 2 <= 1 - power;
                     }).value_or(40);
    double least = infinity;
    for (int j = 0; j <= 160; ++j) {
        const double stake = (1 - 0x1p-10) * std::exp2(-j / 8.0);
        double mean = 0;
        double squares = 0;
        for (const alike_values& each : law) {
            const double growth = std::log1p(stake * (q - each.high) / (1 - q));
            mean += each.times * growth;
            squares += each.times * growth * growth;
        }
        const double spread = z * sqrt(max(squares - mean * mean, 0.0));
        least = mean > 0 ? min(least,
                               square((spread + sqrt(spread * spread + 4 * mean * log_events)) / (2 * mean)))
                         : least;
    }
    return std::ceil(least);
}

/// The test error on `size` samples, of a task whose true error is beta with this mean and standard
/// deviation.
inline std::vector<alike_values> beta_binomial(int size, double mean, double spread) {
    const double step = spread > 0 ? 1 / (mean * (1 - mean) / square(spread) - 1) : 0; // 1/(alpha + beta)
    double log_chance = 0;
    for (int i = 0; i < size; ++i) {
        log_chance += log((1 - mean + i * step) / (1 + i * step));
    }
    std::vector<alike_values> law;
    for (int k = 0; k <= size; ++k) {
        if (log_chance > -40) {
            law.push_back({0, static_cast<double>(k) / size, exp(log_chance)});
        }
        log_chance +=
            k < size ? log((size - k) / (k + 1.0) * (mean + k * step) / (1 - mean + (size - k - 1) * step))
                     : 0;
    }
    return law;
}

inline count planned_count(double size, std::string_view unit) {
    return within_limit(size <= 1e30 ? std::optional<count>(max(size, 1.0)) : std::nullopt, unit);
}

} // namespace detail

/// The test samples, over all tasks, at which the interval for the gain lies above 0.
inline count gain_test_size(const gain_size_query& query) {
    const double differ = query.disagreement;
    detail::require(query.gain >= detail::least_planned_gap && query.gain <= 1, "gain", query.gain,
                    "from 1e-5 to 1");
    detail::require(differ >= query.gain && differ <= 1, "disagreement", differ,
                    "at least the gain, and at most 1");
    const std::vector<detail::alike_values> law{
        {0, 0, (differ + query.gain) / 2}, {0, 0.5, 1 - differ}, {0, 1, (differ - query.gain) / 2}};
    return detail::planned_count(detail::variables_needed(law, 0.5, detail::check_power(query.power),
                                                          std::numbers::ln2 - query.delta.log()),
                                 "test samples");
}

/// The cheapest held-out tasks and test samples at which the bound for a new task reaches the risk.
inline test_sets_plan plan_test_sets(const test_sets_query& query) {
    const double mean = query.error_rate;
    detail::check_power(query.power);
    detail::check_open_unit("risk", query.risk);
    detail::require(mean >= 0 && mean + detail::least_planned_gap <= query.risk, "error_rate", mean,
                    "at least 0, and below the risk by 1e-5 or more");
    detail::require(query.task_spread == 0 || (query.task_spread > 0 &&
                                               detail::square<double>(query.task_spread) < mean * (1 - mean)),
                    "task_spread", query.task_spread,
                    "at least 0, and below sqrt(error_rate (1 - error_rate)), as errors lie from 0 to 1");
    detail::check_task_cost(query.task_cost);
    const double log_events = std::log(query.kernels.to_double()) - query.delta.log();
    const double fewest = log_events / std::log((1 - mean) / (1 - query.risk));
    double tasks = detail::infinity;
    int samples = 1;
    for (int size = 1; size <= detail::most_planned_samples &&
                       fewest * (query.task_cost + size) < tasks * (query.task_cost + samples);
         size += 1 + size / 20) {
        const double needed = detail::variables_needed(detail::beta_binomial(size, mean, query.task_spread),
                                                       query.risk, query.power, log_events);
        if (needed * (query.task_cost + size) < tasks * (query.task_cost + samples)) {
            tasks = needed;
            samples = size;
        }
    }
    return {detail::planned_count(tasks, "tasks"), samples, tasks * (query.task_cost + samples)};
}

} // namespace kernbound
