/// One answer in a table or a curve, where a bound that has nothing to say must not stop the others.
#pragma once

#include <kernbound/questions/floor.hpp>
#include <kernbound/questions/solve.hpp>

namespace kernbound {

enum class status { ok, vacuous, unreachable, past_limit, not_applicable };

template <>
inline constexpr std::array<std::string_view, 5> detail::names_of<status>{"ok", "vacuous", "unreachable",
                                                                          "past-limit", "not-applicable"};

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

/// ln delta is a difference of two terms that can be huge and close. Whether long double loses it.
template <gives_log_delta Bound>
bool log_delta_cancels(const Bound& formula, const any_query& query) {
    const auto rough = formula_log_delta(formula, inputs_for<interval<long double>>(formula, query));
    return rough.lower() < 0 && rough.upper() - rough.lower() > -1e-13L * rough.lower();
}

/// A cell holds a double. The few more bits of long double make that the nearest safe one.
template <class Real, bound Bound>
cell answer(const Bound& formula, const any_query& query, crossing& previous) {
    if (query.unknown == quantity::samples) {
        return to_cell(requirement_of<Real>(formula, query, previous));
    }
    if (query.unknown == quantity::tasks) {
        return to_cell(requirement_of<for_tasks<Real>>(formula, query, previous));
    }
    const auto in = inputs_for<interval<long double>>(formula, query);
    if (query.unknown == quantity::epsilon) {
        const cell result = to_cell(epsilon_at(formula, in));
        return result.value >= 1 ? cell{.status = status::vacuous} : result;
    }
    if constexpr (gives_log_delta<Bound> && !std::is_floating_point_v<Real>) {
        if (log_delta_cancels(formula, query)) {
            return to_cell(log_delta_at(formula, inputs_for<interval<Real>>(formula, query)));
        }
    }
    return to_cell(log_delta_at(formula, in));
}

template <class Real, floor_type Floor>
cell answer(const Floor& floor, const any_query& query, crossing& /*previous*/) {
    constexpr bool lifelong = Floor::about.scope == scope::lifelong;
    if (query.unknown == quantity::epsilon) {
        return {.status = status::ok, .value = floor.lowest(*query.tasks, *query.samples)};
    }
    if (query.unknown != (lifelong ? quantity::tasks : quantity::samples)) {
        return {.reason = lifelong ? "it answers only for epsilon and for tasks"
                                   : "it answers only for epsilon and for samples"};
    }
    const std::optional<count> found = floor_count(floor, query);
    return {.status = found ? status::ok : status::past_limit, .required = found};
}

} // namespace detail
} // namespace kernbound
