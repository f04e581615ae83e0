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

/// A cell holds a double. The few more bits of long double make that the nearest safe one.
template <class Real, bound Bound>
cell answer(const Bound& formula, const epsilon_query& query) {
    const cell result = to_cell(guaranteed_epsilon<long double>(formula, query));
    return result.value >= 1 ? cell{.status = status::vacuous} : result;
}

/// ln delta is a difference of two terms that can be huge and close. Whether long double loses it.
template <gives_log_delta Bound>
bool log_delta_cancels(const Bound& formula, const delta_query& query) {
    const auto rough = formula_log_delta(
        formula, inputs_for<interval<long double>>(formula, query.tasks, query.samples, query.epsilon));
    return rough.lower() < 0 && rough.upper() - rough.lower() > -1e-13L * rough.lower();
}

template <class Real, bound Bound>
cell answer(const Bound& formula, const delta_query& query) {
    if constexpr (gives_log_delta<Bound> && !std::is_floating_point_v<Real>) {
        if (log_delta_cancels(formula, query)) {
            return to_cell(guaranteed_log_delta<Real>(formula, query));
        }
    }
    return to_cell(guaranteed_log_delta<long double>(formula, query));
}

template <class Real, floor_type Floor, class Query>
cell answer(const Floor& floor, const Query& query) {
    constexpr bool lifelong = Floor::about.scope == scope::lifelong;
    if constexpr (std::same_as<Query, epsilon_query>) {
        return {.status = status::ok, .value = floor.lowest(query.tasks, query.samples)};
    } else if constexpr (std::same_as<Query, std::conditional_t<lifelong, tasks_query, samples_query>>) {
        const std::optional<count> found = floor_count(floor, query);
        return {.status = found ? status::ok : status::past_limit, .required = found};
    } else {
        return {.reason = lifelong ? "it answers only for epsilon and for tasks"
                                   : "it answers only for epsilon and for samples"};
    }
}

/// Asks a bound or a floor one question after another, each about `given` in place of its own problem.
template <class Real, described Formula>
struct series {
    Formula formula;
    crossing previous = {};

    template <class Query>
    cell operator()(const problem& given, const Query& query) {
        check(given);
        formula.problem = given;
        if (const std::string_view reason = refusal(formula); !reason.empty()) {
            return {.reason = reason};
        }
        if constexpr (requires { requirement_of<Real>(formula, query, previous); }) {
            return to_cell(requirement_of<Real>(formula, query, previous));
        } else {
            return answer<Real>(formula, query);
        }
    }
};

} // namespace detail
} // namespace kernbound
