/// std::cout << kb::compare(problem, {.tasks = 100, .epsilon = 0.1});     // samples per task
/// std::cout << kb::compare(problem, {.tasks = 100, .samples = 1e4});     // epsilon
/// std::cout << kb::compare(problem, {.samples = 1e6, .epsilon = 0.1});   // lifelong: tasks
///
/// Every bound that applies, side by side. Bounds of your own follow the query, and are given `problem`.
#pragma once

#include <kernbound/catalogue/bounds.hpp>
#include <kernbound/questions/comparison.hpp>

namespace kernbound {
namespace detail {

/// A table with no rows yet but the floors, so that each bound is judged against its own.
inline comparison with_floors(const problem& given, const any_query& query,
                              const std::vector<bound_entry>& catalogue) {
    if (query.unknown == quantity::delta) {
        refuse("not-comparable", {"a comparison solves for tasks, samples or epsilon"});
    }
    comparison table{given, query.tasks, query.samples, query.epsilon};
    for (const bound_entry& entry : catalogue) {
        if (entry.is_floor && answers_question_of(table, entry.about)) {
            add_to_comparison(table, entry.make(given, {}));
        }
    }
    return table;
}

/// A problem of regression has the parameters of the lecture's bound, as its loss is at most 1.
inline bool has_parameters_of(const problem& given, const bound_entry& entry) {
    return entry.about.name == rademacher_lipschitz::about.name && given.lipschitz;
}

inline solver for_comparison(const bound_entry& entry, const problem& given) {
    if (has_parameters_of(given, entry)) {
        return entry.make(given, {*given.lipschitz, 1.0});
    }
    if (!entry.parameters.empty()) {
        refuse("not-comparable",
               {entry.about.name, " has inputs of its own, so it has no row: ask it alone"});
    }
    return entry.make(given, {});
}

/// The listed bounds on the classes that the table's problem states.
inline std::vector<solver> compared_bounds(const comparison& table,
                                           const std::vector<bound_entry>& catalogue) {
    std::vector<solver> bounds;
    for (const bound_entry& entry : catalogue) {
        if ((entry.is_compared || has_parameters_of(table.problem, entry)) && !entry.is_floor &&
            answers_question_of(table, entry.about) && class_of(entry.about).is_stated(table.problem)) {
            bounds.push_back(for_comparison(entry, table.problem));
        }
    }
    return bounds;
}

inline void add_or_refuse(comparison& table, const solver& bound) {
    if (const std::string_view reason = add_to_comparison(table, bound); !reason.empty()) {
        refuse_problem(bound.about().name, table.problem, reason);
    }
}

} // namespace detail

/// For a catalogue and a question that are chosen at run time.
inline comparison compare(const problem& given, const any_query& query,
                          const std::vector<bound_entry>& catalogue, const std::vector<solver>& own = {}) {
    if (given.linear_features && !given.rank && own.empty()) {
        detail::refuse("missing-input",
                       {input_name{"linear_features"}, " counts only with ", input_name{"rank"},
                        ". If the tasks share no subspace, give the same number for both"});
    }
    comparison table = detail::with_floors(given, query, catalogue);
    std::vector<solver> bounds = detail::compared_bounds(table, catalogue);
    bounds.insert(bounds.end(), own.begin(), own.end());
    for (const solver& bound : bounds) {
        // Most listed bounds on the whole ball are for some families only, and it would be noise to say so.
        const bool is_expected = !bound.is_listed || !detail::is_for_whole_ball(bound.about());
        if (const std::string_view reason = add_to_comparison(table, bound); !reason.empty() && is_expected) {
            table.remarks.note("left-out", {bound.about().name, " does not apply: ", reason, "."});
        }
    }
    return table;
}

/// Only these rows. A bound is still judged against its floor, which has a row only if it is chosen too.
inline comparison compare_only(const problem& given, const any_query& query,
                               const std::vector<solver>& chosen, const std::vector<bound_entry>& catalogue) {
    comparison table = detail::with_floors(given, query, catalogue);
    for (const solver& bound : chosen) {
        if (!bound.is_floor()) {
            detail::add_or_refuse(table, bound);
        }
    }
    table.floor.reset();
    table.other_floors.clear();
    for (const solver& floor : chosen) {
        if (!floor.is_floor()) {
            continue;
        }
        const auto is_its_bound = [&](const solver& each) {
            return !each.is_floor() && detail::are_rivals(each.about(), floor.about());
        };
        if (std::ranges::none_of(chosen, is_its_bound)) {
            detail::refuse("not-comparable",
                           {floor.about().name, " is the floor of none of the chosen bounds"});
        }
        detail::add_or_refuse(table, floor);
    }
    return table;
}

template <class Real = double, bound... Own>
comparison compare(const problem& given, const samples_query& query, const Own&... own) {
    return compare(given, query, bound_catalogue<Real>(), {make_solver<Real>(own)...});
}

template <class Real = double, bound... Own>
comparison compare(const problem& given, const epsilon_query& query, const Own&... own) {
    return compare(given, query, bound_catalogue<Real>(), {make_solver<Real>(own)...});
}

template <class Real = double, bound... Own>
comparison compare(const problem& given, const tasks_query& query, const Own&... own) {
    return compare(given, query, bound_catalogue<Real>(), {make_solver<Real>(own)...});
}

} // namespace kernbound
