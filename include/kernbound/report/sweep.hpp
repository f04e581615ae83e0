/// A sweep as a table for people. For programs it is its cells, or its CSV.
#pragma once

#include <kernbound/questions/sweep.hpp>
#include <kernbound/report/bound_fields.hpp>

namespace kernbound {

/// It shows at most about 100 of the rows, and has no fields but its warnings.
inline report report_of(const sweep_plan& plan, const sweep_table& cells) {
    const std::size_t step = (cells.values.size() + 99) / 100;
    const std::string_view solved = plan.solve == quantity::delta ? "ln delta" : to_string(plan.solve);
    const auto text_at = [&](std::size_t row) {
        const detail::axis_value& x = cells.values[row];
        detail::text_row line{detail::is_count(plan.over) ? x.to_string() : detail::brief(x.real(), 6)};
        for (std::size_t column = 0; column < cells.names.size(); ++column) {
            line.push_back(detail::cell_text(cells.columns[column][row], cells.floors[column]));
        }
        return line;
    };
    const detail::text_row first = text_at(0);
    const detail::text_row last = text_at(cells.values.size() - 1);
    text_table table{
        std::string(first.size(), 'r'),
        {{std::string(to_string(plan.over))}},
        {detail::joined({"From ", to_string(plan.over), " = ", first[0], " to ", last[0], ", ",
                         detail::printable(cells.names.at(0)), " takes ", solved, " from ", first[1], " to ",
                         last[1], step > 1 ? ". One row in " + std::to_string(step) + " is shown." : "."})}};
    std::ranges::copy(cells.names, std::back_inserter(table.rows[0]));
    for (std::size_t row = 0; row < cells.values.size(); row += step) {
        table.rows.push_back(text_at(row));
    }
    const std::string words = table.caption[0] + '\n';
    const detail::spelt_remarks said(cells.remarks);
    table.caption = detail::lines_of(words + said.warnings);
    return {said.warnings + words + detail::text_of(table), said.fields, table};
}

} // namespace kernbound
