/// What is asked of a pilot.
#pragma once

#include <kernbound/numeric/count.hpp>

#include <optional>

namespace kernbound {

struct pilot_query {
    detail::required risk =
        std::numeric_limits<double>::quiet_NaN(); ///< the target for the training loss and epsilon together
    std::optional<detail::task_count> tasks = {}; ///< of the full study; the pilot's number if left out
    std::optional<double> task_cost = {};         ///< instead: plan the tasks too, for the risk on a new one
    double power = 0.8;                           ///< for the route by test sets
    std::optional<double> spread = {};            ///< of the pilot's normalised weights, from weight_spread()
    std::optional<double> budget =
        {}; ///< in the place of `risk`: the most that the study may cost, in samples
};

} // namespace kernbound
