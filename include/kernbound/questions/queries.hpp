/// What each question is given. Each struct is named for the quantity that it leaves out, and the fields
/// always come in the order tasks, samples, epsilon.
#pragma once

#include <kernbound/numeric/count.hpp>

#include <optional>

namespace kernbound {
namespace detail {

class target_epsilon : public required {
public:
    target_epsilon(double value) : required(check_open_unit("epsilon", value)) {}
};

} // namespace detail

/// What can be swept.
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

namespace detail {

inline bool is_in_query(quantity which) {
    return which == quantity::tasks || which == quantity::samples || which == quantity::epsilon;
}

inline bool is_solvable(quantity which) {
    return is_in_query(which) || which == quantity::delta;
}

} // namespace detail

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

/// One of those four, chosen at run time. What is solved for is absent.
struct any_query {
    quantity unknown;
    std::optional<count> tasks;
    std::optional<count> samples;
    std::optional<double> epsilon;

    /// It ignores the argument that is solved for.
    any_query(quantity solved, count n, count m, double gap = 0.5) : unknown(solved) {
        if (!detail::is_solvable(solved)) {
            detail::refuse_value("what is solved for", to_string(solved), "tasks, samples, epsilon or delta");
        }
        tasks = solved != quantity::tasks ? std::optional<count>(detail::task_count(n)) : std::nullopt;
        samples = solved != quantity::samples ? std::optional<count>(detail::sample_count(m)) : std::nullopt;
        epsilon =
            solved != quantity::epsilon ? std::optional<double>(detail::target_epsilon(gap)) : std::nullopt;
    }
    any_query(const epsilon_query& given) : any_query(quantity::epsilon, given.tasks, given.samples) {}
    any_query(const delta_query& given)
        : any_query(quantity::delta, given.tasks, given.samples, given.epsilon) {}
    any_query(const samples_query& given) : any_query(quantity::samples, given.tasks, 1, given.epsilon) {}
    any_query(const tasks_query& given) : any_query(quantity::tasks, 1, given.samples, given.epsilon) {}
};

} // namespace kernbound
