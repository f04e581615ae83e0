/// One answer in a table or a curve, where a bound that has nothing to say must not stop the others.
#pragma once

#include <kernbound/solve.hpp>
#include <kernbound/solve_floor.hpp>

namespace kernbound {

enum class status { ok, vacuous, unreachable, past_limit, not_applicable };

struct cell {
    kernbound::status status = status::not_applicable;
    std::optional<count> required = {}; ///< ok, and a count was asked for
    std::optional<double> value = {};   ///< ok, and epsilon or ln delta was asked for
    std::optional<double> limit = {};   ///< unreachable: the epsilon that can be approached
    std::string_view reason = {};       ///< not_applicable
};

namespace detail {

template <class Real>
cell to_cell(const guarantee<Real>& answer) {
    return answer.vacuous() ? cell{.status = status::vacuous}
                            : cell{.status = status::ok, .value = to_double_up(answer.value())};
}

inline cell to_cell(const std::optional<requirement>& answer) {
    if (!answer) {
        return {.status = status::past_limit};
    }
    return answer->reachable() ? cell{.status = status::ok, .required = answer->value()}
                               : cell{.status = status::unreachable, .limit = answer->limit()};
}

/// A cell holds a double. The few more bits of long double make that the nearest safe one.
template <class Real, bound Bound, class Query>
cell answer(const Bound& formula, const Query& query) {
    using fine = interval<long double>;
    if constexpr (std::same_as<Query, epsilon_query>) {
        const cell result =
            to_cell(epsilon_at(formula, inputs_for<fine>(formula, query.tasks, query.samples)));
        return result.value >= 1 ? cell{.status = status::vacuous} : result;
    } else if constexpr (std::same_as<Query, delta_query>) {
        const auto in = inputs_for<fine>(formula, query.tasks, query.samples, query.epsilon);
        if constexpr (gives_log_delta<Bound> && !std::is_floating_point_v<Real>) {
            // ln delta is a difference of two terms that can be huge and close.
            const fine rough = formula_log_delta(formula, in);
            if (rough.upper() - rough.lower() > -1e-13L * rough.lower() && rough.lower() < 0) {
                return to_cell(guaranteed_log_delta<Real>(formula, query));
            }
        }
        return to_cell(log_delta_at(formula, in));
    } else {
        return to_cell(least<Real>(formula, query));
    }
}

template <class Real, floor_type Floor, class Query>
cell answer(const Floor& floor, const Query& query) {
    if constexpr (std::same_as<Query, epsilon_query>) {
        return {.status = status::ok, .value = floor_at(floor, query.tasks, query.samples)};
    } else if constexpr (requires { floor_count(floor, query); }) {
        const std::optional<count> found = floor_count(floor, query);
        return {.status = found ? status::ok : status::past_limit, .required = found};
    } else {
        return {.reason = Floor::about.scope == scope::lifelong
                              ? "it answers only for epsilon and for tasks"
                              : "it answers only for epsilon and for samples"};
    }
}

/// Asks a bound or a floor about `given` in place of its own problem.
template <class Real, described Formula, class Query>
cell ask(Formula formula, const problem& given, const Query& query) {
    check(given);
    formula.problem = given;
    const std::string_view reason = refusal(formula);
    return reason.empty() ? answer<Real>(formula, query) : cell{.reason = reason};
}

} // namespace detail
} // namespace kernbound
