/// What each question is given. Each struct is named for the quantity that it leaves out, and the fields
/// always come in the order tasks, samples, epsilon.
#pragma once

#include <kernbound/numeric/count.hpp>

namespace kernbound {
namespace detail {

class target_epsilon : public required {
public:
    target_epsilon(double value) : required(check_open_unit("epsilon", value)) {}
};

} // namespace detail

/// The first four can be solved for. All can be swept.
enum class quantity { tasks, samples, epsilon, delta, margin, pdim, norm, kernels, spread, rank };

inline constexpr std::array<std::string_view, 10> quantity_names{
    "tasks", "samples", "epsilon", "delta", "margin", "pdim", "norm", "kernels", "spread", "rank"};

inline std::string_view to_string(quantity which) {
    return quantity_names.at(static_cast<std::size_t>(which));
}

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

} // namespace kernbound
