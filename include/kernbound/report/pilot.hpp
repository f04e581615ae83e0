/// A forecast from a pilot, as one table.
#pragma once

#include <kernbound/planning/pilot.hpp>
#include <kernbound/report/budget.hpp>
#include <kernbound/report/certificate.hpp>
#include <kernbound/report/risks.hpp>

namespace kernbound {
namespace detail {

/// Far past any real study. The short answer leaves such rows out.
inline constexpr double absurd_cost = 1e9;

/// One way to reach the risk, in words and as a row of the table.
struct route_summary {
    double price; ///< what a forecast keeps low: the risk within a budget, and else the cost
    double cost;
    std::string words;
    text_row row;
};

inline std::string route_words(const forecast& plan, std::string_view by, const std::string& sizes,
                               double risk, double cost) {
    return joined({"The best route is ", by, ": ", sizes, ", at a cost of ", cost_text(cost),
                   ".\nThat should bound ",
                   plan.query.tasks ? "the mean true error" : "the error on a new task", " by ",
                   plan.query.budget ? text_up(risk, 4) : to_text(risk), ".\n"});
}

inline route_summary summary_of(const forecast& plan, const test_route& route) {
    const auto& [tasks, samples, cost] = *route.plan;
    const std::string sizes = joined(
        {counted(tasks, "task"), " of ", route.training_samples, " training and ", samples, " test samples"});
    return {plan.query.budget ? *route.risk : cost,
            cost,
            route_words(plan, "by test sets", sizes, *route.risk, cost),
            {"test sets", "", "-", text_up(route.planned_error_rate, 3), "error", grouped(tasks),
             joined({route.training_samples, " + ", samples}), cost_text(cost),
             plan.query.budget ? text_up(*route.risk, 4) : "-"}};
}

inline route_summary summary_of(const forecast& plan, const forecast_row& row) {
    constexpr std::array losses{"margin error", "ramp loss", "slack"};
    const allocation& own = *row.plan;
    const std::string sizes = joined({counted(own.tasks, "task"), " of ", counted(own.samples, "sample")});
    // A shared mean asks more of the training, so it has to be clearly better.
    const double price =
        (plan.query.budget ? *row.risk : own.cost) * (is_for_whole_ball(row.about) ? 1 : 1.02);
    return {price,
            own.cost,
            route_words(plan, joined({"by the bound ", row.about.name}), sizes, *row.risk, own.cost),
            {std::string(row.about.name), origin_text(row.about.origin), brief(row.margin, 4),
             text_up(row.loss, 3), losses.at(static_cast<std::size_t>(row.about.loss)), grouped(own.tasks),
             grouped(own.samples), cost_text(own.cost), plan.query.budget ? text_up(*row.risk, 4) : "-"}};
}

/// Those that reach the risk, the best first.
inline std::vector<route_summary> routes_of(const forecast& plan) {
    std::vector<route_summary> routes;
    if (plan.test_sets && plan.test_sets->plan) {
        routes.push_back(summary_of(plan, *plan.test_sets));
    }
    for (const forecast_row& row : plan.rows) {
        if (row.plan) {
            routes.push_back(summary_of(plan, row));
        }
    }
    std::ranges::stable_sort(routes, {}, &route_summary::price);
    return routes;
}

inline std::string out_of_reach_text(const forecast& plan) {
    if (!plan.test_sets) {
        return "There is no forecast.\n";
    }
    return joined({plan.query.budget ? "This budget buys no guarantee" : "That risk is out of reach",
                   ": the pilot's test error is ", brief(plan.test_sets->error_rate), ", and may be ",
                   brief(plan.test_sets->planned_error_rate), " in truth.\n"});
}

inline std::string limits_text(const forecast& plan) {
    std::string text;
    for (const forecast_row& row : plan.rows) {
        if (!row.plan) {
            text += joined({"Out of reach by ", row.about.name,
                            *row.limit < 1 ? ": the risk only approaches " + text_up(*row.limit, 4)
                                           : ": it stays vacuous",
                            ".\n"});
        }
    }
    return text;
}

inline std::string to_certify_text(const forecast& plan) {
    std::string text;
    for (const forecast_row& row : plan.rows) {
        if (row.to_certify && row.about.origin == origin::derived_here) {
            text +=
                joined({text.empty() ? "To choose the margin afterwards, as certify does, it takes " : "; ",
                        !plan.query.tasks ? counted(row.to_certify->tasks, "task") + " of " : "",
                        counted(row.to_certify->samples, "sample"), " by ", row.about.name});
        }
    }
    return text.empty() ? text : text + ".\n";
}

inline record forecast_fields(const forecast_row& row) {
    return record_of({{"bound", row.about.name},
                      {"origin", origin_text(row.about.origin)},
                      {"source", row.about.source},
                      {"status", row.status},
                      {"margin", row.margin},
                      {"loss", row.loss},
                      {"limit", row.limit},
                      allocation_fields(row.plan),
                      {"risk", row.risk},
                      {"to_certify", allocation_value(row.to_certify)}});
}

inline std::string spread_text(const forecast& plan) {
    if (!plan.spread) {
        return plan.problem.spread ? joined({"You gave the study's normalised weights a spread of ",
                                             *plan.problem.spread, ".\n"})
                                   : "";
    }
    return joined({"The pilot's normalised weights have a spread of ", brief(*plan.spread),
                   ", which suggests ", brief(*plan.problem.spread), " for the study.\n"});
}

inline std::string settings_text(const forecast& plan) {
    return joined(
        {"Each bound holds with probability at least 1 - ", plan.problem.delta.to_string(), ". Family: ",
         plan.problem.family.description(), plan.problem.sharing == sharing::apart ? ", for each task" : "",
         ". Margins are normalised, so the norm and K(x, x) are 1.\n",
         plan.query.task_cost ? joined({"Each task costs ", *plan.query.task_cost, " samples.\n"}) : "",
         plan.query.tasks
             ? ""
             : "By test sets, the kernel and settings must be fixed without the new tasks' data.\n"});
}

inline field::value_type route_fields(const std::optional<test_route>& route) {
    if (!route) {
        return {};
    }
    const std::optional<test_sets_plan>& plan = route->plan;
    return record_of({{"status", plan ? status::ok : status::unreachable},
                      {"tasks", plan ? plan->tasks : field::value_type()},
                      {"samples", plan ? plan->samples : field::value_type()},
                      {"cost", plan ? plan->cost : field::value_type()},
                      {"risk", route->risk},
                      {"training_samples", route->training_samples},
                      {"error_rate", route->error_rate},
                      {"planned_error_rate", route->planned_error_rate},
                      {"task_spread", route->task_spread}});
}

} // namespace detail

inline report report_of(const forecast& plan, spelling spelt = as_in_code) {
    using namespace detail;
    const spelt_remarks said(plan.remarks, spelt);
    const std::vector<route_summary> routes = routes_of(plan);
    text_table table{"llrrlrrrr",
                     {{"route", "origin", "margin", "loss", "as", "tasks", "samples each", "cost", "risk"}}};
    table.minor_columns = {1, 4};
    std::string left_out;
    for (const route_summary& route : routes) {
        if (route.cost < absurd_cost || &route == routes.data()) {
            table.rows.push_back(route.row);
        } else {
            left_out +=
                joined({"Left out: ", route.row.front(), ", at a cost of ", cost_text(route.cost), ".\n"});
        }
    }
    const std::string answer = joined(
        {split_text(plan.split, true), routes.empty() ? out_of_reach_text(plan) : routes.front().words});
    const std::string assumed =
        routes.empty() ? ""
                       : joined({"A forecast, and no guarantee: it succeeds with a chance of about ",
                                 plan.query.power, " if the study is like the pilot.\n", spread_text(plan)});
    const std::string more = left_out + limits_text(plan) + to_certify_text(plan) + settings_text(plan);
    table = without_empty_columns(table);
    table.caption = said.caption(answer + assumed + more);
    std::vector<record> rows;
    std::ranges::transform(plan.rows, std::back_inserter(rows), forecast_fields);
    return make_report(
        {said.warnings, answer, routes.empty() ? "" : "\n" + text_of(table) + "\n", assumed, said.findings},
        {{"kind", "forecast"},
         {"margins", "test"},
         {"rows", rows},
         {"split", plan.split},
         {"test_sets", route_fields(plan.test_sets)},
         {"spread", plan.spread},
         {"study_spread", plan.problem.spread},
         said.fields},
        table, {more, said.assumptions, not_peer_reviewed});
}

} // namespace kernbound
