/// What each question is given. Each struct is named for the quantity that it leaves out, and the fields
/// always come in the order tasks, samples, epsilon.
#pragma once

#include <kernbound/numeric/count.hpp>

#include <optional>
#include <variant>

namespace kernbound {
namespace detail {

class target_epsilon : public required {
public:
    target_epsilon(double value) : required(check_open_unit("epsilon", value)) {}
};

} // namespace detail

/// The first four can be solved for. All can be swept.
enum class quantity {
    tasks,
    samples,
    epsilon,
    delta,
    margin,
    pdim,
    norm,
    kernels,
    spread,
    rank,
    top_eigenvalue
};

template <>
inline constexpr std::array<std::string_view, 11> detail::names_of<quantity>{
    "tasks", "samples", "epsilon", "delta", "margin",        "pdim",
    "norm",  "kernels", "spread",  "rank",  "top-eigenvalue"};

inline bool is_count(quantity which) {
    return which == quantity::tasks || which == quantity::samples || which == quantity::pdim ||
           which == quantity::kernels || which == quantity::rank;
}

struct epsilon_query {
    detail::task_count tasks = 1;
    detail::sample_count samples;
};

struct delta_query {
    detail::task_count tasks = 1;
    detail::sample_count samples;
    detail::target_epsilon epsilon;
};

struct samples_query {
    detail::task_count tasks = 1;
    detail::target_epsilon epsilon;
};

struct tasks_query {
    detail::sample_count samples;
    detail::target_epsilon epsilon;
};

using any_query = std::variant<epsilon_query, delta_query, samples_query, tasks_query>;

/// The question that solves for `unknown`, which ignores that argument.
inline any_query query_for(quantity unknown, count tasks, count samples, double epsilon) {
    switch (unknown) {
    case quantity::tasks:
        return tasks_query{samples, epsilon};
    case quantity::samples:
        return samples_query{tasks, epsilon};
    case quantity::epsilon:
        return epsilon_query{tasks, samples};
    default:
        return delta_query{tasks, samples, epsilon};
    }
}

namespace detail {

struct known_quantities {
    quantity unknown;
    std::optional<count> tasks;
    std::optional<count> samples;
    std::optional<double> epsilon;
};

inline known_quantities known_in(const any_query& query) {
    if (const auto* given = std::get_if<epsilon_query>(&query)) {
        return {quantity::epsilon, given->tasks, given->samples, {}};
    }
    if (const auto* given = std::get_if<samples_query>(&query)) {
        return {quantity::samples, given->tasks, {}, given->epsilon};
    }
    if (const auto* given = std::get_if<tasks_query>(&query)) {
        return {quantity::tasks, {}, given->samples, given->epsilon};
    }
    const auto& given = std::get<delta_query>(query);
    return {quantity::delta, given.tasks, given.samples, given.epsilon};
}

} // namespace detail
} // namespace kernbound
