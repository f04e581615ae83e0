/// A plan for a target or a budget.
#pragma once

#include <kernbound/questions/budget.hpp>
#include <kernbound/report/bound_fields.hpp>

namespace kernbound {
namespace detail {

inline std::string headline(const budget_plan& plan) {
    if (plan.best) {
        return allocation_text(*plan.best) + ", for epsilon = " + text_up(plan.best->epsilon) + ".";
    }
    if (plan.limit) {
        return "Out of reach: with up to 1e30 tasks and samples, " +
               (*plan.limit < 1 ? "epsilon only comes down to " + text_up(*plan.limit) + "."
                                : "the bound stays vacuous.");
    }
    return "Vacuous: within this budget, epsilon reaches 1." +
           (plan.needed ? " For epsilon = 0.5 it takes " + allocation_text(*plan.needed) + "." : "");
}

inline record allocation_fields(const std::optional<allocation>& chosen) {
    if (!chosen) {
        return {{"tasks", {}}, {"samples", {}}, {"cost", {}}, {"epsilon", {}}};
    }
    return {{"tasks", chosen->tasks},
            {"samples", chosen->samples},
            {"cost", chosen->cost},
            {"epsilon", chosen->epsilon}};
}

inline field::value_type allocation_value(const std::optional<allocation>& chosen) {
    return chosen ? allocation_fields(chosen) : field::value_type();
}

/// The best plan among its alternatives.
inline text_table table_of(const budget_plan& plan) {
    std::vector<allocation> all = plan.alternatives;
    if (plan.best) {
        all.insert(std::ranges::upper_bound(all, plan.best->tasks, {}, &allocation::tasks), *plan.best);
    }
    text_table table{"rrrrl", {{"tasks", "samples", "cost", "epsilon", ""}}};
    for (const allocation& each : all) {
        table.rows.push_back({grouped(each.tasks), grouped(each.samples), cost_text(each.cost),
                              each.epsilon < 1 ? text_up(each.epsilon) : "vacuous",
                              each.tasks == plan.best->tasks ? "(best)" : ""});
    }
    return table;
}

inline remarks remarks_on(const budget_plan& plan) {
    const description& about = plan.solver.about();
    remarks said = remarks_on(plan.solver.problem);
    if (plan.sharper) {
        said.note("sharper-bound",
                  {"The published constants are loose: ", input_name{"bound", about.sharper}, " gives ",
                   allocation_text(*plan.sharper), ", for epsilon = ", text_up(plan.sharper->epsilon), "."});
    }
    if (about.scope != scope::lifelong) {
        said.note(
            "given-tasks-only",
            {"This bound is about the given tasks alone, so few tasks are cheapest. For a new task, use a "
             "lifelong bound, such as ",
             lifelong_bound_for(about), "."});
    }
    if (const std::string training =
            plan.best ? plan.solver.explain({plan.best->tasks, plan.best->samples}).training : "";
        !training.empty()) {
        said.note("how-to-train", {training});
    }
    return said;
}

} // namespace detail

inline report report_of(const budget_plan& plan, spelling spelt = as_in_code) {
    using namespace detail;
    const problem& given = plan.solver.problem;
    const description about = as_applied(plan.solver.about(), given);
    const spelt_remarks said(remarks_on(plan), spelt);
    const std::string lead = joined({said.warnings, headline(plan), "\n", said.notes});
    const std::string delta = given.delta.to_string();
    const std::string words =
        joined({describe(given), plan.best ? promise_text(plan.solver, delta) : "", assumed_by(plan.solver)});
    const std::string details = joined(
        {"Each task costs ", plan.task_cost, ", and each sample 1.\n", statement_text(plan.solver, delta)});
    std::vector<record> alternatives(plan.alternatives.size());
    std::ranges::transform(plan.alternatives, alternatives.begin(), allocation_fields);
    text_table table = table_of(plan);
    table.caption = lines_of(lead + words + details);
    return make_report({lead, "\n", plan.best ? text_of(table) + '\n' : "", words},
                       {{"status", plan.status},
                        allocation_fields(plan.best),
                        {"limit", plan.limit},
                        {"alternatives", alternatives},
                        {"needed", allocation_value(plan.needed)},
                        said.fields,
                        {"sharper", allocation_value(plan.sharper)},
                        about_fields(about, sides_used(about, given), false)},
                       table, {details});
}

} // namespace kernbound
