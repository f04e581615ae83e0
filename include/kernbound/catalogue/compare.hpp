/// std::cout << kb::compare(problem, {.tasks = 100, .epsilon = 0.1});     // samples per task
/// std::cout << kb::compare(problem, {.tasks = 100, .samples = 1e4});     // epsilon
/// std::cout << kb::compare(problem, {.samples = 1e6, .epsilon = 0.1});   // lifelong: tasks
///
/// Every bound that applies, side by side. Bounds of your own follow the query, and are given `problem`.
#pragma once

#include <kernbound/catalogue/bound_list.hpp>
#include <kernbound/questions/comparison.hpp>

namespace kernbound {
namespace detail {

template <class Formula, class Query>
constexpr bool compared_for = (Formula::about.scope == scope::lifelong) == std::same_as<Query, tasks_query>;

template <class Real, class Query, bound... Own>
comparison filled(comparison table, const Query& query, const Own&... own) {
    static_assert((compared_for<Own, Query> && ...),
                  "lifelong bounds are compared given samples and epsilon, and all others given tasks");
    if (table.problem.linear_features && !table.problem.rank) {
        refuse("missing-input", {input_name{"linear_features"}, " counts only with ", input_name{"rank"},
                                 ". If the tasks share no subspace, give the same number for both"});
    }
    if (!table.tasks && (table.problem.spread || table.problem.rank)) {
        table.left_out.emplace_back("No bound for a new task reads a spread or a rank");
    }
    const auto add_listed = [&](listed wanted) {
        for_each_listing(
            [&]<class Formula, listed Where, class... Values>(const listing<Formula, Where, Values...>&) {
                if constexpr (Where != alone && compared_for<Formula, Query>) {
                    if (Where == wanted) {
                        add_row<Real>(table, Formula{table.problem}, query);
                    }
                }
            });
    };
    if constexpr (compared_for<rademacher_lipschitz, Query>) {
        if (const std::optional<double> lipschitz = table.problem.lipschitz) {
            add_row<Real>(table, rademacher_lipschitz{table.problem, *lipschitz, 1}, query);
        }
    }
    add_listed(in_comparisons);
    (add_row<Real>(table, own, query), ...);
    add_listed(last_in_comparisons);
    return table;
}

} // namespace detail

template <class Real = double, bound... Own>
comparison compare(const problem& given, const samples_query& query, const Own&... own) {
    return detail::filled<Real>({.problem = given, .tasks = query.tasks, .epsilon = double{query.epsilon}},
                                query, own...);
}

template <class Real = double, bound... Own>
comparison compare(const problem& given, const epsilon_query& query, const Own&... own) {
    return detail::filled<Real>({.problem = given, .tasks = query.tasks, .samples = query.samples}, query,
                                own...);
}

template <class Real = double, bound... Own>
comparison compare(const problem& given, const tasks_query& query, const Own&... own) {
    return detail::filled<Real>(
        {.problem = given, .samples = query.samples, .epsilon = double{query.epsilon}}, query, own...);
}

} // namespace kernbound
