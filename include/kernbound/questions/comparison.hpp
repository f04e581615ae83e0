/// One question to many bounds, each asked for one task, for tasks apart, shared, and with the shared part
/// known.
#pragma once

#include <kernbound/questions/break_even.hpp>

#include <vector>

namespace kernbound {
namespace detail {

/// A cell's count or epsilon, for ranking and ratios.
inline std::optional<long double> figure(const cell& answer) {
    return answer.required ? as_long_double(*answer.required) : std::optional<long double>(answer.value);
}

} // namespace detail

struct comparison_row {
    description about;
    int sides;
    bool is_floor = false;
    bool is_listed = false;  ///< else it is the user's own
    cell single_task = {};   ///< one task
    cell apart = {};         ///< n tasks that share nothing
    cell multi_task = {};    ///< n tasks that share a kernel, and the mean or subspace of the bound's class
    cell known_kernel = {};  ///< n tasks that know all of that beforehand
    bool impossible = false; ///< it claims to hold for all of its class, yet is below the floor
    std::string_view floor_name = {}; ///< of the floor that it was judged against, if any
    /// The share by which its shared count lies below the floor's for tasks apart, if it does. See
    /// docs/proofs/sharp.md#what-a-proved-saving-shows.
    std::optional<double> proved_saving = {};
    /// For a bound on any model, given epsilon: from how many tasks it asks less shared than apart.
    std::optional<break_even_point> break_even = {};

    /// The share by which the bound falls if the tasks share, against learning them apart.
    [[nodiscard]] std::optional<double> saving() const {
        const auto shared = detail::figure(multi_task);
        const auto separate = detail::figure(apart);
        if (is_floor || !shared || !separate || *separate == 0) {
            return std::nullopt;
        }
        return static_cast<double>((*separate - *shared) / *separate);
    }
};

namespace detail {

/// The row that asks least in a column, and is not impossible; null if none has an answer.
inline const comparison_row* best_of(const std::vector<comparison_row>& rows,
                                     cell comparison_row::*column = &comparison_row::multi_task) {
    const comparison_row* best = nullptr;
    for (const comparison_row& row : rows) {
        const auto cost = figure(row.*column);
        if (cost && !row.impossible && (best == nullptr || cost < figure(best->*column))) {
            best = &row;
        }
    }
    return best;
}

} // namespace detail

struct comparison {
    kernbound::problem problem;
    std::optional<count> tasks = {}; ///< of these three, the one that is absent was solved for
    std::optional<count> samples = {};
    std::optional<double> epsilon = {};
    std::vector<comparison_row> rows = {};         ///< for all predictors; with no margin, for any model
    std::optional<comparison_row> floor = {};      ///< what none of those can go below, if a floor applies
    std::vector<comparison_row> learner_rows = {}; ///< for one learner, which is another claim
    std::vector<comparison_row> related_rows = {}; ///< for another class, such as tasks near one mean
    std::vector<comparison_row> other_floors = {}; ///< for those two kinds of row
    std::vector<solver> bounds = {};               ///< those that were given a row, on the table's problem
    kernbound::remarks remarks = {};               ///< such as why a class has no row

    /// Of `rows`, the one that asks least of tasks that share a kernel; null if none has an answer.
    [[nodiscard]] const comparison_row* best() const { return detail::best_of(rows); }

    /// The floor for a bound's class and kind of claim; null if there is none.
    [[nodiscard]] const comparison_row* floor_for(const description& about) const {
        const auto is_its = [&](const comparison_row& each) { return detail::are_rivals(each.about, about); };
        if (floor && is_its(*floor)) {
            return &*floor;
        }
        const auto found = std::ranges::find_if(other_floors, is_its);
        return found != other_floors.end() ? &*found : nullptr;
    }

    /// The best row's answer as a multiple of the floor's, if the floor says anything.
    [[nodiscard]] std::optional<double> best_over_floor() const {
        const long double lowest = floor ? detail::figure(floor->multi_task).value_or(0) : 0;
        if (best() == nullptr || lowest == 0 || floor->multi_task.required == 1) {
            return std::nullopt;
        }
        return static_cast<double>(*detail::figure(best()->multi_task) / lowest);
    }
};

namespace detail {

inline constexpr std::array row_cells{&comparison_row::single_task, &comparison_row::apart,
                                      &comparison_row::multi_task, &comparison_row::known_kernel};

/// Lifelong bounds are compared by their tasks, and all others given the tasks.
inline bool answers_question_of(const comparison& table, const description& about) {
    return (about.scope == scope::lifelong) != table.tasks.has_value();
}

inline comparison_row row_of(const comparison& table, solver bound) {
    const quantity unknown = !table.tasks    ? quantity::tasks
                             : table.epsilon ? quantity::samples
                                             : quantity::epsilon;
    const auto answer = [&](count tasks, sharing how) {
        bound.problem.sharing = how;
        return bound.answer(any_query(unknown, tasks, table.samples.value_or(1), table.epsilon.value_or(0)));
    };
    bound.problem = table.problem;
    comparison_row row{.about = as_applied(bound.about(), table.problem),
                       .sides = sides_used(bound.about(), table.problem),
                       .is_floor = bound.is_floor(),
                       .is_listed = bound.is_listed};
    const count tasks = table.tasks.value_or(1);
    row.multi_task = answer(tasks, sharing::shared);
    if (table.tasks) {
        row.single_task = answer(1, sharing::apart);
        row.apart = answer(tasks, sharing_when_apart(bound, bound.problem.family));
    }
    if (table.epsilon && row.about.needs.training_error && row.about.scope == scope::shared_or_apart &&
        row.multi_task.status != status::not_applicable) {
        row.break_even = break_even(bound, bound, {*table.epsilon});
    }
    bound.problem.family = fixed_kernel();
    bound.problem.shared_part_known = true;
    row.known_kernel = answer(tasks, sharing::shared);
    return row;
}

inline bool is_below(const comparison_row& row, const comparison_row& floor) {
    return std::ranges::any_of(row_cells, [&](cell comparison_row::*column) {
        return figure(row.*column) && figure(row.*column) < figure(floor.*column);
    });
}

inline void add_floor(comparison& table, const comparison_row& floor) {
    if (is_for_whole_ball(floor.about) && !is_for_one_learner(floor.about)) {
        table.floor = floor;
    } else {
        table.other_floors.push_back(floor);
    }
}

/// 1 - shared/apart, rounded down.
inline std::optional<double> proved_saving(const comparison_row& row, const comparison_row& floor) {
    if (!row.multi_task.required || !floor.apart.required) {
        return std::nullopt;
    }
    const double share = (1 - enclosure(*row.multi_task.required) / enclosure(*floor.apart.required)).lower();
    return share > 0 ? std::optional(share) : std::nullopt;
}

/// The library knows the premise of a learner's claim only for its own bounds.
inline void judge(comparison_row& row, const comparison_row& floor) {
    if (is_for_one_learner(row.about) ? !row.is_listed : !row.about.claim.is_uniform_gap()) {
        return;
    }
    row.floor_name = floor.about.name;
    row.impossible = is_below(row, floor);
    row.proved_saving = row.is_listed ? proved_saving(row, floor) : std::nullopt;
}

inline void add_guarantee(comparison& table, comparison_row row) {
    if (const comparison_row* floor = table.floor_for(row.about)) {
        judge(row, *floor);
    }
    (!is_for_whole_ball(row.about) && has_predictors(table.problem) ? table.related_rows
     : is_for_one_learner(row.about)                                ? table.learner_rows
                                                                    : table.rows)
        .push_back(row);
}

} // namespace detail

/// Adds a row for a bound that was chosen at run time, if it applies. It is asked about the table's problem,
/// and judged against the floor that the table has for it by then. Returns why it does not apply, or nothing.
inline std::string_view add_to_comparison(comparison& table, const solver& bound) {
    const description& about = bound.about();
    if (!detail::answers_question_of(table, about)) {
        detail::refuse("not-comparable",
                       {about.name,
                        " does not answer this question: a comparison takes lifelong bounds given "
                        "samples and epsilon, and all others given tasks"});
    }
    const comparison_row row = detail::row_of(table, bound);
    // A bound on the whole ball is worth a row for a known kernel alone.
    const bool applies =
        row.multi_task.status != status::not_applicable ||
        (detail::is_for_whole_ball(about) && row.known_kernel.status != status::not_applicable);
    if (!applies) {
        return row.multi_task.reason;
    }
    row.is_floor ? detail::add_floor(table, row) : detail::add_guarantee(table, row);
    table.bounds.push_back(bound);
    table.bounds.back().problem = table.problem;
    return {};
}

} // namespace kernbound
