/// A forecast from a pilot, as one table.
#pragma once

#include <kernbound/catalogue/pilot.hpp>
#include <kernbound/report/budget.hpp>
#include <kernbound/report/risks.hpp>

namespace kernbound {
namespace detail {

inline std::string loss_name(training_loss kind) {
    constexpr std::array<std::string_view, 3> names{"margin error", "ramp loss", "slack"};
    return std::string(names.at(static_cast<std::size_t>(kind)));
}

inline text_row forecast_text(const forecast_row& row, bool for_budget) {
    text_row cells{std::string(row.about.name), origin_text(row.about.origin),
                   to_text(row.margin, std::chars_format::general, 4), rounded_text(row.loss, toward::up, 3),
                   loss_name(row.about.loss)};
    cells.insert(cells.end(),
                 {grouped(row.plan->tasks), grouped(row.plan->samples), cost_text(row.plan->cost),
                  for_budget ? rounded_text(*row.risk, toward::up, 4) : "-"});
    return cells;
}

inline std::string out_of_reach_text(const forecast_row& row) {
    return joined({"Out of reach by ", row.about.name,
                   *row.limit < 1 ? ": the risk only approaches " + rounded_text(*row.limit, toward::up, 4)
                                  : ": it stays vacuous",
                   ".\n"});
}

inline std::string risk_text(const forecast& plan, double risk) {
    return plan.query.budget ? rounded_text(risk, toward::up, 4) : to_text(risk);
}

/// What a forecast keeps low: the risk within a budget, and else the cost.
template <class Route>
double price_of(const forecast& plan, const Route& route) {
    return !route.plan ? infinite_cost : plan.query.budget ? *route.risk : route.plan->cost;
}

inline std::string headline(const forecast& plan) {
    // A shared mean asks more of the training, so it has to be clearly better.
    const auto merit = [&](const forecast_row& row) {
        return price_of(plan, row) * (is_for_related(row.about) ? 1.02 : 1);
    };
    const auto best =
        std::min_element(plan.rows.begin(), plan.rows.end(),
                         [&](const forecast_row& a, const forecast_row& b) { return merit(a) < merit(b); });
    const std::string_view what = plan.query.task_cost ? "the error on a new task" : "the mean true error";
    if (best == plan.rows.end() || !best->plan) {
        return joined({"No bound from training data ",
                       plan.query.budget ? "says anything within this budget"
                                         : joined({"brings ", what, " down to ", to_text(plan.query.risk)}),
                       ".\n"});
    }
    return joined({"From training data, ", counted(best->plan->tasks, "task"), " of ",
                   counted(best->plan->samples, "sample"), " should bound ", what, " by ",
                   risk_text(plan, *best->risk), ", with the bound ", best->about.name, ".\n"});
}

inline std::string to_certify_text(const forecast& plan) {
    std::string text;
    for (const forecast_row& row : plan.rows) {
        if (row.to_certify && row.about.origin == origin::derived_here) {
            text +=
                joined({text.empty() ? "To choose the margin afterwards, as certify does, it takes " : "; ",
                        plan.query.task_cost ? counted(row.to_certify->tasks, "task") + " of " : "",
                        counted(row.to_certify->samples, "sample"), " by ", row.about.name});
        }
    }
    return text.empty() ? text : text + ".\n";
}

inline record forecast_fields(const forecast_row& row) {
    record fields{{"bound", std::string(row.about.name)},
                  {"origin", origin_text(row.about.origin)},
                  {"source", std::string(row.about.source)},
                  {"status", std::string(to_string(row.status))},
                  {"margin", row.margin},
                  {"loss", row.loss},
                  {"limit", or_null(row.limit)}};
    append(fields, allocation_fields(row.plan));
    append(fields,
           {{"risk", or_null(row.risk)},
            {"to_certify", row.to_certify ? allocation_fields(row.to_certify) : field::value_type()}});
    return fields;
}

inline std::string spread_text(const forecast& plan) {
    if (!plan.spread) {
        return {};
    }
    const auto price_by = [&](std::string_view name) {
        const auto row = std::find_if(plan.rows.begin(), plan.rows.end(),
                                      [&](const forecast_row& each) { return each.about.name == name; });
        return row != plan.rows.end() && row->plan ? std::optional(price_of(plan, *row)) : std::nullopt;
    };
    const std::optional<double> near = price_by(shared_mean::about.name);
    const std::optional<double> free = price_by(sharp_multitask::about.name);
    const std::string measured = joined(
        {"The pilot's normalised weights have a spread of ", brief(*plan.spread), " about their mean"});
    if (plan.query.tasks && *plan.query.tasks == 1) {
        return measured + ", which one task cannot use.\n";
    }
    const double saving = near && free ? 100 * (1 - *near / *free) : 0;
    return joined({measured,
                   *plan.problem.spread != *plan.spread
                       ? ", which suggests " + brief(*plan.problem.spread) + " for the study"
                       : "",
                   !near || !free ? ".\n"
                   : saving < 2   ? ". They look unrelated, so a shared mean saves nothing of note.\n"
                                  : joined({". If training keeps them that close, a shared mean saves ",
                                            rounded_text(saving, toward::down, 2), "% of the ",
                                          plan.query.budget ? "risk.\n" : "samples.\n"})});
}

inline std::string route_text(const forecast& plan) {
    if (!plan.test_sets) {
        return {};
    }
    const test_route& route = *plan.test_sets;
    const std::string pilot = joined({"the pilot's test error, ", brief(route.error_rate)});
    if (!route.plan) {
        return plan.query.budget
                   ? "By test sets this budget buys nothing, at the pilot's training size.\n"
                   : joined({"By test sets it is out of reach, unless more training lowers ", pilot, ".\n"});
    }
    return joined({"By test sets, a risk of ", risk_text(plan, *route.risk), " takes ",
                   counted(route.plan->tasks, "task"), ", each with ",
                   counted(route.plan->samples, "test sample"), " and the pilot's ",
                   counted(route.training_samples, "training sample"), ", at a cost of ",
                   cost_text(route.plan->cost), ".\nThat succeeds with a chance of about ",
                   to_text(plan.query.power), " if ", pilot, ", is the true one",
                   plan.query.task_cost ? joined({", and tasks' errors vary by ", brief(route.task_spread),
                                                  ", as in its few tasks. The kernel and settings must be "
                                                  "fixed without the new tasks' data"})
                                        : "",
                   ".\n"});
}

inline field::value_type route_fields(const std::optional<test_route>& route) {
    if (!route) {
        return {};
    }
    const std::optional<test_sets_plan>& plan = route->plan;
    return record{{"status", std::string(to_string(plan ? status::ok : status::unreachable))},
                  {"tasks", plan ? plan->tasks : field::value_type()},
                  {"samples", plan ? plan->samples : field::value_type()},
                  {"cost", plan ? plan->cost : field::value_type()},
                  {"risk", or_null(route->risk)},
                  {"training_samples", route->training_samples},
                  {"error_rate", route->error_rate},
                  {"task_spread", route->task_spread}};
}

} // namespace detail

inline report report_of(const forecast& plan, spelling spelt = as_in_code) {
    const remarks said = detail::respelt(plan.remarks, spelt);
    const bool by_tests = plan.test_sets && plan.test_sets->plan &&
                          std::none_of(plan.rows.begin(), plan.rows.end(), [&](const forecast_row& row) {
                              return detail::price_of(plan, row) < detail::price_of(plan, *plan.test_sets);
                          });
    const std::string heading = detail::joined(
        {by_tests ? detail::route_text(plan) : "", detail::headline(plan),
         by_tests ? "" : detail::route_text(plan),
         "\nA forecast, and no guarantee: it supposes that the study's margins will look like the pilot's ",
         plan.from_test_sets ? "test" : "training",
         " margins.\nEach bound holds with probability at least 1 - ", plan.problem.delta.to_string(),
         ". Family: ", plan.problem.family.description(),
         plan.problem.sharing == sharing::apart ? ", for each task" : "",
         ". Margins are normalised, so the norm and K(x, x) are 1.",
         plan.query.task_cost ? " Each task costs " + detail::to_text(*plan.query.task_cost) + " samples.\n"
                              : "\n"});
    text_table table{"llrrlrrrr",
                     {{"bound", "origin", "margin", "loss", "as", "tasks", "samples each", "cost", "risk"}}};
    table.minor_columns = {1, 4};
    std::vector<record> rows;
    std::string ending;
    for (const forecast_row& row : plan.rows) {
        if (row.plan) {
            table.rows.push_back(detail::forecast_text(row, plan.query.budget.has_value()));
        } else {
            ending += detail::out_of_reach_text(row);
        }
        rows.push_back(detail::forecast_fields(row));
    }
    ending += detail::spread_text(plan) + detail::to_certify_text(plan);
    table = detail::without_empty_columns(table);
    table.caption = detail::lines_of(heading + ending);
    detail::end_caption(table, said);
    std::ostringstream text;
    text << detail::warnings_text(said) << heading;
    if (table.rows.size() > 1) {
        detail::print_table(text << '\n', table);
    }
    text << '\n' << ending << detail::not_peer_reviewed << '\n' << detail::notes_text(said);
    record fields{{"kind", std::string("forecast")},
                  {"margins", std::string(plan.from_test_sets ? "test" : "training")},
                  {"rows", rows},
                  {"test_sets", detail::route_fields(plan.test_sets)},
                  {"spread", detail::or_null(plan.spread)},
                  {"study_spread", detail::or_null(plan.problem.spread)}};
    detail::append(fields, detail::remark_fields(said));
    return detail::make_report(text.str(), fields, table);
}

inline std::ostream& operator<<(std::ostream& out, const forecast& plan) {
    return out << report_of(plan).text;
}

} // namespace kernbound
