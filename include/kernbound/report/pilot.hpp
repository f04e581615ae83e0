/// A forecast from a pilot, as one table.
#pragma once

#include <kernbound/catalogue/pilot.hpp>
#include <kernbound/report/budget.hpp>

namespace kernbound {
namespace detail {

inline std::string loss_name(training_loss kind) {
    constexpr std::array<std::string_view, 3> names{"margin error", "ramp loss", "slack"};
    return std::string(names.at(static_cast<std::size_t>(kind)));
}

inline text_row forecast_text(const forecast_row& row) {
    text_row cells{std::string(row.about.name), origin_text(row.about.origin),
                   to_text(row.margin, std::chars_format::general, 4), rounded_text(row.loss, toward::up, 3),
                   loss_name(row.about.loss)};
    if (row.plan) {
        cells.insert(cells.end(),
                     {grouped(row.plan->tasks), grouped(row.plan->samples), cost_text(row.plan->cost), ""});
    } else {
        cells.insert(cells.end(), {"-", "-", "-",
                                   *row.limit < 1 ? "out of reach: the risk only approaches " +
                                                        rounded_text(*row.limit, toward::up, 4)
                                                  : "out of reach: always vacuous"});
    }
    return cells;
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
    return fields;
}

} // namespace detail

inline report report_of(const forecast& plan, spelling spelt = as_in_code) {
    const remarks said = detail::respelt(plan.remarks, spelt);
    const std::string heading =
        "A forecast, and no guarantee: it supposes that the study's margins will look like the pilot's " +
        std::string(plan.from_test_sets ? "test" : "training") + " margins.\nWhat it takes to bound the " +
        (plan.query.task_cost ? "error on a new task" : "mean true error") + " by " +
        detail::to_text(plan.query.risk) + ", with probability at least 1 - " +
        plan.problem.delta.to_string() + ".\nFamily: " + plan.problem.family.description() +
        (plan.problem.sharing == sharing::apart ? ", for each task" : "") +
        ". Margins are normalised, so the norm and K(x, x) are 1." +
        (plan.query.task_cost ? " Each task costs " + detail::to_text(*plan.query.task_cost) + " samples.\n"
                              : "\n");
    text_table table{"llrrlrrrl",
                     {{"bound", "origin", "margin", "loss", "as", "tasks", "samples each", "cost", ""}},
                     detail::lines_of(heading)};
    std::vector<record> rows;
    for (const forecast_row& row : plan.rows) {
        table.rows.push_back(detail::forecast_text(row));
        rows.push_back(detail::forecast_fields(row));
    }
    if (std::all_of(plan.rows.begin(), plan.rows.end(),
                    [](const forecast_row& row) { return row.plan.has_value(); })) {
        detail::drop_column(table, table.alignment.size() - 1);
    }
    detail::end_caption(table, said);
    std::ostringstream text;
    detail::print_table(text << detail::warnings_text(said) << heading << '\n', table.alignment, table.rows);
    text << '\n' << detail::not_peer_reviewed << '\n' << detail::notes_text(said);
    record fields{{"kind", std::string("forecast")},
                  {"margins", std::string(plan.from_test_sets ? "test" : "training")},
                  {"rows", rows}};
    detail::append(fields, detail::remark_fields(said, spelt));
    return detail::make_report(text.str(), fields, table);
}

inline std::ostream& operator<<(std::ostream& out, const forecast& plan) {
    return out << report_of(plan).text;
}

} // namespace kernbound
