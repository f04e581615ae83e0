/// std::cout << kb::plan_from_pilot(tasks, {.risk = 0.1}, {.kernels = 5});
///
/// The margin to use and the samples to collect under each bound, if the full study's margins look like the
/// pilot's. This is a forecast, and no guarantee. See docs/planning.md#from-a-pilot.
#pragma once

#include <kernbound/catalogue/bounds.hpp>
#include <kernbound/certificates/margin_bounds.hpp>
#include <kernbound/certificates/withdrawal.hpp>
#include <kernbound/planning/test_route.hpp>
#include <kernbound/questions/budget.hpp>
#include <kernbound/samples/independence.hpp>

namespace kernbound {

struct forecast_row {
    description about;
    kernbound::status status = status::unreachable; ///< or ok
    double margin = 1;                              ///< the cheapest, or that of the limit
    double loss = 0; ///< the pilot's at that margin, with its noise; for an SVM, the slack to give
    std::optional<allocation> plan = {};       ///< if the status is ok
    std::optional<double> limit = {};          ///< if not: the least risk that can be approached, at most 1
    std::optional<double> risk = {};           ///< that the plan reaches
    std::optional<allocation> to_certify = {}; ///< the same at delta/64, as certify chooses its margin
};

struct forecast {
    pilot_query query;
    kernbound::problem problem; ///< but for its margin and slack

    std::vector<forecast_row> rows = {};
    kernbound::remarks remarks = {};
    std::optional<test_route> test_sets = {}; ///< absent if a warning withholds the forecast
    std::optional<double> spread = {};      ///< the pilot's, if it was used; the problem has the full study's
    std::optional<split_status> split = {}; ///< the worst of the tasks'
};

namespace detail {

/// The losses that the pilot's test margins suggest, allowing for their noise.
class pilot_margins {
public:
    pilot_margins(const evidence_list& pilot, const pilot_query& query, const certify_options& options)
        : samples_(effective_samples(pilot, query)), power_(query.power) {
        for (const evidence& each : pilot) {
            tasks_.push_back(normalised_for_family(*each.test->margins, options));
        }
    }

    /// The mean over the tasks; but a squared hinge loss is the largest, as every task must fit.
    [[nodiscard]] double loss(training_loss kind, double margin) const {
        double mean = 0;
        double worst = 0;
        for (const margins& each : tasks_) {
            allow_interruption();
            const Eigen::VectorXd losses =
                each.values().unaryExpr([&](double u) { return loss_at(kind, u, margin); });
            mean += losses.mean() / static_cast<double>(tasks_.size());
            if (kind == training_loss::squared_hinge) {
                const double range = max(losses.maxCoeff(), 1.0);
                worst = max(worst, range * allowing_for_noise(losses.mean() / range,
                                                              each.samples().to_double(), power_));
            }
        }
        return kind == training_loss::squared_hinge ? worst : allowing_for_noise(mean, samples_, power_);
    }

    [[nodiscard]] forecast_row row_at(const description& about, double margin) const {
        return {about, status::ok, margin, loss(about.loss, margin)};
    }

private:
    std::vector<margins> tasks_;
    double samples_;
    double power_;
};

/// The tasks and the samples that it takes at the least, each when the other is plentiful.
inline std::optional<allocation> least_counts(const solver& bound, const pilot_query& query, double epsilon) {
    const count tasks = query.tasks.value_or(1e30);
    const std::optional<count> samples = bound.answer(samples_query{tasks, epsilon}).required;
    const std::optional<count> fewest =
        samples && !query.tasks ? bound.answer(tasks_query{1e30, epsilon}).required : tasks;
    return samples && fewest ? std::optional(allocate(bound, *fewest, *samples, query.task_cost.value_or(0)))
                             : std::nullopt;
}

/// The bound at the row's margin. A squared hinge loss is its slack.
inline solver at_margin(solver bound, const forecast_row& row) {
    bound.problem.margin = row.margin;
    bound.problem.slack = row.about.loss == training_loss::squared_hinge ? row.loss : 0;
    return bound;
}

/// The part of the risk that is not epsilon.
inline double added_loss(const forecast_row& row) {
    return row.about.loss == training_loss::squared_hinge ? 0 : row.loss;
}

inline std::optional<allocation> within_budget(const solver& bound, const pilot_query& query) {
    if (!query.tasks) {
        return best_plan(bound, {*query.task_cost, *query.budget}).best;
    }
    const double task_cost = query.task_cost.value_or(0);
    return allocate(bound, *query.tasks,
                    max(std::floor(*query.budget / query.tasks->to_double() - task_cost), 1.0), task_cost);
}

/// The margin at which the budget buys the least risk.
inline forecast_row forecast_within(const solver& any_margin, const pilot_margins& pilot,
                                    const pilot_query& query) {
    const count most = std::floor(*query.budget);
    forecast_row best{.about = any_margin.about(), .status = status::vacuous, .limit = 1};
    for (int j = 0; j < margin_choices; ++j) {
        forecast_row row = pilot.row_at(any_margin.about(), margin_choice(j));
        const solver bound = at_margin(any_margin, row);
        const double loss = added_loss(row);
        row.plan = loss + gap_at(bound, most, most) < best.risk.value_or(1) ? within_budget(bound, query)
                                                                            : std::nullopt;
        if (row.plan) {
            row.risk = loss + row.plan->epsilon;
            best = *row.risk < best.risk.value_or(1) ? row : best;
        }
    }
    return best;
}

inline forecast_row forecast_for(const solver& any_margin, const pilot_margins& pilot,
                                 const pilot_query& query) {
    const auto gap_left = [&](const forecast_row& row) { return query.risk - added_loss(row); };
    std::multimap<double, forecast_row> reachable; // by their least cost
    forecast_row best{.about = any_margin.about(), .limit = infinity};
    for (int j = 0; j < margin_choices; ++j) {
        forecast_row row = pilot.row_at(any_margin.about(), margin_choice(j));
        const solver bound = at_margin(any_margin, row);
        const double epsilon = gap_left(row);
        if (row.plan = epsilon > 0 ? least_counts(bound, query, epsilon) : std::nullopt; row.plan) {
            reachable.emplace(row.plan->cost, row);
        } else if (reachable.empty()) {
            row.status = status::unreachable;
            row.limit = min(query.risk - epsilon + gap_at(bound, query.tasks.value_or(1e30), 1e30), 1.0);
            best = *row.limit < *best.limit * (1 - 1e-6) ? row : best;
        }
    }
    double to_beat = infinity;
    for (auto& [least, row] : reachable) {
        if (!query.tasks && least < to_beat) {
            row.plan =
                cheapest_below(at_margin(any_margin, row), {*query.task_cost, gap_left(row)}, to_beat).best;
        }
        if (row.plan && row.plan->cost < to_beat) {
            to_beat = row.plan->cost;
            best = row;
        }
    }
    best.limit = best.limit ? std::optional(min(*best.limit, 1.0)) : std::nullopt;
    best.risk = best.plan ? std::optional<double>(query.risk) : std::nullopt;
    if (best.plan && best.about.loss != training_loss::squared_hinge) {
        solver bound = at_margin(any_margin, best);
        bound.problem.delta = share_of(bound.problem.delta, margin_choices);
        const double epsilon = gap_left(best);
        best.to_certify = !query.tasks ? cheapest_plan(bound, {*query.task_cost, epsilon}).best
                                       : least_counts(bound, query, epsilon);
    }
    return best;
}

/// Sets the study's spread, if a shared mean can use one.
inline void add_spread(forecast& made, std::size_t pilot_tasks) {
    const pilot_query& query = made.query;
    const bool usable = made.problem.sharing == sharing::shared && made.problem.family.is_listed_or_convex();
    if (usable && query.study_spread) {
        made.problem.spread = query.study_spread;
    } else if (usable && query.spread && pilot_tasks > 1) {
        // The mean of a few tasks lies nearer to each of them than that of many would.
        const double others = query.tasks ? 1 - 1 / query.tasks->to_double() : 1;
        made.spread = query.spread;
        made.problem.spread =
            min(*query.spread * sqrt(others / (1 - 1 / static_cast<double>(pilot_tasks))), 1.0);
    } else if (query.spread || query.study_spread) {
        made.remarks.note("spread-unused",
                          {"The spread is not used: that takes several tasks which share one "
                           "kernel, from a fixed, finite or convex family."});
    }
}

/// Why no bound from training data gets a forecast; empty if they do.
inline std::string_view obstacle_to_margins(const evidence_list& pilot, const pilot_query& query,
                                            const certify_options& options) {
    if (any_refitted(pilot)) {
        return "a refit does not give the same model";
    }
    if (!std::ranges::all_of(pilot,
                             [](const evidence& each) { return has_margins(each) && each.test->margins; })) {
        return "it needs the normalised test margins of two-class models";
    }
    return !query.tasks && options.sharing == sharing::apart
               ? "the tasks are not known to share a kernel that a new task could take over"
               : "";
}

inline void add_rows(forecast& made, const pilot_margins& pilot, const std::vector<bound_entry>& catalogue) {
    for (const bound_entry& entry : catalogue) {
        const bool for_new_task = entry.about.scope == scope::lifelong;
        if (!entry.is_compared || entry.is_floor || for_new_task == made.query.tasks.has_value()) {
            continue;
        }
        if (for_new_task &&
            entry.about.needs.spread) { // which must hold of each task, and not in mean square
            continue;
        }
        if (const solver bound = entry.make(made.problem, {}); bound.refusal().empty()) {
            made.rows.push_back(made.query.budget ? forecast_within(bound, pilot, made.query)
                                                  : forecast_for(bound, pilot, made.query));
        }
    }
    made.remarks.assume("margin-assumed",
                        {"The counts are for a margin that is fixed now. certify pays for trying ",
                         margin_choices,
                         " margins, and needs more. To keep an SVM's margins, divide "
                         "its C by the factor by which the samples grow."});
}

inline void check_test_sets(const evidence_list& pilot) {
    if (!all_tested(pilot) || pilot.front().losses) {
        refuse("missing-evidence",
               {"a pilot needs a ", input_name{"test"},
                " set for every task, as training errors and margins would promise too much"});
    }
    if (class_shares_differ(pilot)) {
        refuse("class-shares-differ", {"a pilot needs test sets that are drawn as the training sets are, but "
                                       "their classes have other shares"});
    }
}

} // namespace detail

/// Of `stated` it reads delta, and the kernels or family and how they are shared. As in certify(), a warning
/// in `found` withholds every number.
template <class Real = double>
forecast plan_from_pilot(const std::vector<evidence>& given, const pilot_query& query,
                         const certify_options& stated = {}, const remarks& found = {},
                         const std::vector<bound_entry>& catalogue = bound_catalogue<Real>()) {
    const std::vector<evidence> pilot = detail::checked(given);
    const certify_options options = detail::paid_for(pilot, stated);
    forecast made{.query = detail::checked(query, pilot.size()),
                  .problem = {.family = detail::family_of(options),
                              .margin = 1,
                              .delta = detail::delta_for_family(pilot, options),
                              .sides = 1,
                              .sharing = *options.sharing},
                  .remarks = detail::with_independence(found, stated.independent),
                  .split = std::ranges::max_element(pilot, {}, &evidence::split)->split};
    detail::check_test_sets(pilot);
    if (made.remarks.has_warnings()) {
        return made;
    }
    if (pilot.size() == 1 && made.query.tasks != count(1)) {
        made.remarks.note("tasks-alike",
                          {"One task cannot show how tasks differ, so this supposes that all are like it."});
    }
    const std::vector<evidence> refits = detail::refits_of(pilot);
    const bool refits_are_worse = detail::errors_of(refits).mean > detail::errors_of(pilot).mean;
    made.test_sets = detail::route_by_tests(refits_are_worse ? refits : pilot, made.query, options);
    if (const std::string_view obstacle = detail::obstacle_to_margins(pilot, made.query, options);
        !obstacle.empty()) {
        made.remarks.note("no-margins",
                          {"There is no forecast for the bounds from training data: ", obstacle, "."});
    } else if (detail::doubt_on_training(pilot, stated, options, made.remarks).empty()) {
        detail::add_spread(made, pilot.size());
        detail::add_rows(made, {pilot, made.query, options}, catalogue);
        detail::note_margins(made.remarks, pilot, options);
    }
    return made;
}

} // namespace kernbound
