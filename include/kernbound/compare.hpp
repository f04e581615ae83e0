/// std::cout << kb::compare(problem, {.tasks = 100, .epsilon = 0.1});     // samples per task
/// std::cout << kb::compare(problem, {.tasks = 100, .samples = 1e4});     // epsilon
/// std::cout << kb::compare(problem, {.samples = 1e6, .epsilon = 0.1});   // lifelong: tasks
///
/// Every bound that applies, side by side. Bounds of your own follow the query, and are given `problem`.
#pragma once

#include <kernbound/bounds/cortes.hpp>
#include <kernbound/bounds/mohri.hpp>
#include <kernbound/bounds/sharp.hpp>
#include <kernbound/questions/comparison_table.hpp>

namespace kernbound {
namespace detail {

template <class Real, described Formula, class Query>
std::optional<comparison_row> compared(const Formula& formula, problem given, const Query& query) {
    constexpr bool lifelong_table = std::same_as<Query, tasks_query>;
    static_assert((Formula::about.scope == scope::lifelong) == lifelong_table,
                  "lifelong bounds are compared given samples and epsilon, and all others given tasks");
    comparison_row row{.about = Formula::about, .sides = sides_used(Formula::about, given)};
    if constexpr (!lifelong_table) {
        given.sharing = sharing::apart;
        row.apart = ask<Real>(formula, given, query);
    }
    given.sharing = sharing::shared;
    if constexpr (!lifelong_table) {
        Query one_task = query;
        one_task.tasks = 1;
        row.single_task = ask<Real>(formula, given, one_task);
    }
    row.multi_task = ask<Real>(formula, given, query);
    given.family = fixed_kernel();
    row.known_kernel = ask<Real>(formula, given, query);
    const bool applies =
        row.multi_task.status != status::not_applicable || row.known_kernel.status != status::not_applicable;
    return applies ? std::optional(row) : std::nullopt;
}

template <class Real, class Query, class Floor, bound... Bounds>
comparison filled(comparison table, const Query& query, const Floor& floor, const Bounds&... bounds) {
    for (const auto& row : {compared<Real>(bounds, table.problem, query)...}) {
        if (row) {
            table.rows.push_back(*row);
        }
    }
    table.floor = compared<Real>(floor, table.problem, query);
    return table;
}

template <class Real, class Query, bound... Own>
comparison compare_multitask(const comparison& table, const Query& query, const Own&... own) {
    const problem& given = table.problem;
    return filled<Real>(table, query, floor_multitask{given}, multitask{given}, cortes{given},
                        rademacher{given}, mohri{given}, sharp_multitask{given}, own...);
}

} // namespace detail

template <class Real = double, bound... Own>
comparison compare(const problem& given, const samples_query& query, const Own&... own) {
    return detail::compare_multitask<Real>(
        {.problem = given, .tasks = query.tasks, .epsilon = double{query.epsilon}}, query, own...);
}

template <class Real = double, bound... Own>
comparison compare(const problem& given, const epsilon_query& query, const Own&... own) {
    return detail::compare_multitask<Real>({.problem = given, .tasks = query.tasks, .samples = query.samples},
                                           query, own...);
}

template <class Real = double, bound... Own>
comparison compare(const problem& given, const tasks_query& query, const Own&... own) {
    return detail::filled<Real>(
        {.problem = given, .samples = query.samples, .epsilon = double{query.epsilon}}, query,
        floor_lifelong{given}, lifelong{given}, sharp_lifelong{given}, own...);
}

} // namespace kernbound
