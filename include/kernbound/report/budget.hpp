/// A plan for a target or a budget.
#pragma once

#include <kernbound/questions/budget.hpp>
#include <kernbound/report/report.hpp>

namespace kernbound {
namespace detail {

inline std::string headline(const budget_plan& plan) {
    if (plan.best) {
        return allocation_text(*plan.best) +
               ", for epsilon = " + rounded_text(plan.best->epsilon, toward::up) + ".";
    }
    if (plan.limit) {
        return *plan.limit < 1
                   ? "Out of reach: with up to 1e30 tasks and samples, epsilon only comes down to " +
                         rounded_text(*plan.limit, toward::up) + "."
                   : "Out of reach: with up to 1e30 tasks and samples, the bound stays vacuous.";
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

} // namespace detail

inline report report_of(const budget_plan& plan, spelling spelt = as_in_code) {
    const problem& given = plan.solver.problem;
    const description about = detail::as_applied(plan.solver.about(), given);
    std::string words = "Each task costs " + detail::to_text(plan.task_cost) + ", and each sample 1.\n" +
                        detail::describe(given) + '\n' +
                        (plan.best ? detail::guarantee_text(given.delta.to_string(), about) : "") +
                        detail::source_text(about, given);
    std::vector<std::string> notes;
    if (plan.sharper) {
        notes.push_back(detail::joined(
            {"The published constants are loose: ", spelt({"bound", about.sharper}), " gives ",
             detail::allocation_text(*plan.sharper),
             ", for epsilon = ", detail::rounded_text(plan.sharper->epsilon, detail::toward::up), "."}));
    }
    if (about.scope != scope::lifelong) {
        notes.push_back(detail::joined({"This bound is about the given tasks alone, so few tasks are "
                                        "cheapest. For a new task, use a lifelong bound, such as ",
                                        spelt({"bound", "sharp-lifelong"}), " or ",
                                        spelt({"bound", "svm-lifelong"}), "."}));
    }
    text_table table{"rrrrl", {{"tasks", "samples", "cost", "epsilon", ""}}};
    std::vector<record> alternatives;
    std::transform(plan.alternatives.begin(), plan.alternatives.end(), std::back_inserter(alternatives),
                   detail::allocation_fields);
    std::vector<allocation> all = plan.alternatives;
    if (plan.best) {
        all.insert(
            std::partition_point(all.begin(), all.end(),
                                 [&](const allocation& each) { return each.tasks < plan.best->tasks; }),
            *plan.best);
        if (const std::string training = plan.solver.explain({plan.best->tasks, plan.best->samples}).training;
            !training.empty()) {
            notes.push_back(training);
        }
    }
    for (const allocation& each : all) {
        table.rows.push_back(
            {detail::grouped(each.tasks), detail::grouped(each.samples), detail::cost_text(each.cost),
             each.epsilon < 1 ? detail::rounded_text(each.epsilon, detail::toward::up) : "vacuous",
             each.tasks == plan.best->tasks ? "(best)" : ""});
    }
    std::string lead = detail::headline(plan) + '\n';
    for (const std::string& note : notes) {
        (plan.sharper && &note == notes.data() ? lead : words).append(note).append("\n");
    }
    table.caption = detail::lines_of(lead + words);
    std::ostringstream text;
    text << lead << '\n';
    if (plan.best) {
        detail::print_table(text, table.alignment, table.rows);
        text << '\n';
    }
    record fields{{"status", std::string(to_string(plan.status))}};
    detail::append(fields, detail::allocation_fields(plan.best));
    detail::append(
        fields, {{"limit", detail::or_null(plan.limit)},
                 {"alternatives", alternatives},
                 {"needed", plan.needed ? detail::allocation_fields(plan.needed) : field::value_type()},
                 {"notes", notes},
                 {"sharper", plan.sharper ? detail::allocation_fields(plan.sharper) : field::value_type()}});
    detail::append(fields, detail::about_fields(about, detail::sides_used(about, given), false));
    return detail::make_report(text.str() + words, fields, table);
}

inline std::ostream& operator<<(std::ostream& out, const budget_plan& plan) {
    return out << report_of(plan).text;
}

} // namespace kernbound
