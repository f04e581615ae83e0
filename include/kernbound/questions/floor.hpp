/// What can be asked of any floor. Every answer is rounded down.
#pragma once

#include <kernbound/questions/least_count.hpp>

namespace kernbound {

/// What every bound must ask for at the least. It promises nothing, so it is neither a `guarantee` nor a
/// `requirement`.
template <class Value>
struct lower_limit {
    Value at_least;
};

namespace detail {

/// A count k with floor(k - 1) > epsilon >= floor(k), or 1 if the floor stays below epsilon; nothing if it
/// is past 10^30. A floor rises, and ripples as it falls, so this walks down from
/// `clear_from`, where a crossing is ruled out.
template <class Floor>
std::optional<count> last_crossing(double clear_from, double epsilon, Floor floor_of) {
    count above = std::ceil(min(clear_from, 1e30));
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

template <floor_type Floor>
std::optional<count> floor_count(const Floor& floor, const any_query& query) {
    const double clear_from = floor.clear_from(query.tasks ? *query.tasks : *query.samples, *query.epsilon);
    return last_crossing(clear_from, *query.epsilon, [&](count size) {
        return floor.lowest(query.tasks.value_or(size), query.samples.value_or(size));
    });
}

} // namespace detail

/// No bound can promise an epsilon below this.
template <detail::floor_type Floor>
lower_limit<double> floor_epsilon(const Floor& floor, const epsilon_query& query) {
    detail::check_covers(floor);
    return {floor.lowest(query.tasks, query.samples)};
}

} // namespace kernbound
