/// kb::floor_epsilon(kb::floor_multitask{problem}, {.tasks = 100, .samples = 5000}).at_least;
///
/// The questions that can be asked of a floor. Every answer is rounded down.
#pragma once

#include <kernbound/bounds/floors.hpp>
#include <kernbound/questions/invert.hpp>

namespace kernbound {

/// What every bound must ask for at the least. It promises nothing, so it is neither a `guarantee` nor a
/// `requirement`.
template <class Value>
struct lower_limit {
    Value at_least;
};

namespace detail {

/// A count k with floor(k - 1) > epsilon >= floor(k), or 1 if the floor stays below epsilon; nothing if it
/// is past 10^30. A floor rises, and ripples as it falls, so this walks down from where
/// V(D, M) <= sqrt(D/M)/2 rules a crossing out.
template <class Floor>
std::optional<count> last_crossing(count points, double epsilon, Floor floor_of) {
    count above = std::ceil(min(points.to_double() / square(2 * epsilon) + 2, 1e30));
    if (floor_of(above) > epsilon) {
        return std::nullopt;
    }
    while (above > 1) {
        const count below = std::floor(0.99 * above.to_double());
        if (floor_of(below) > epsilon) {
            const wide width = (above - below).to_uint128();
            const auto clear = [&](wide step) {
                return floor_of(below + count::from_uint128(step)) <= epsilon;
            };
            return below + count::from_uint128(least_passing(width, width, width, clear));
        }
        above = below;
    }
    return 1;
}

inline std::optional<count> floor_count(const floor_multitask& floor, const samples_query& query) {
    return last_crossing(floor_points(floor, query.tasks), query.epsilon,
                         [&](count samples) { return floor_at(floor, query.tasks, samples); });
}

inline std::optional<count> floor_count(const floor_lifelong& floor, const tasks_query& query) {
    return last_crossing(floor_pseudodimension(floor.problem), query.epsilon,
                         [&](count tasks) { return floor_at(floor, tasks, query.samples); });
}

} // namespace detail

/// No bound can promise an epsilon below this.
template <detail::floor_type Floor>
lower_limit<double> floor_epsilon(const Floor& floor, const epsilon_query& query) {
    detail::check_covers(floor);
    return {detail::floor_at(floor, query.tasks, query.samples)};
}

/// One sample fewer than this, for each task, is too few for any bound.
inline lower_limit<count> floor_samples(const floor_multitask& floor, const samples_query& query) {
    detail::check_covers(floor);
    return {detail::within_limit(detail::floor_count(floor, query), "samples")};
}

/// One task fewer than this is too few for any bound, however many samples each has.
inline lower_limit<count> floor_tasks(const floor_lifelong& floor, const tasks_query& query) {
    detail::check_covers(floor);
    return {detail::within_limit(detail::floor_count(floor, query), "tasks")};
}

} // namespace kernbound
