/// kb::read_test_table("predictions.csv", {.prediction = "shared", .against = {"apart", "pooled"}});
///
/// A table with a line for each test sample, or for each task. See docs/tables.md.
#pragma once

#include <kernbound/files/delimited_table.hpp>
#include <kernbound/files/sample_table.hpp>
#include <kernbound/files/task_table.hpp>

namespace kernbound {
namespace detail {

inline void check(const test_columns& columns) {
    if (columns.label || columns.prediction) {
        for (const auto& [name, is_given] : {std::pair{"samples_column", columns.samples.has_value()},
                                             {"samples", columns.samples_each.has_value()},
                                             {"errors_column", columns.errors.has_value()},
                                             {"measure", columns.measure.has_value()}}) {
            if (is_given) {
                refuse_both(columns.label ? "label_column" : "prediction_column", name);
            }
        }
    }
    if (columns.samples && columns.samples_each) {
        refuse_both("samples_column", "samples");
    }
    for (const std::string& name : columns.against) {
        if (std::ranges::count(columns.against, name) > 1 || name == columns.prediction ||
            name == columns.errors || name == columns.label) {
            refuse("inputs-conflict", {input_name{"against"}, " names ", in_quotes(name), " a second time"});
        }
    }
}

} // namespace detail

inline test_tally read_test_table(detail::data_table& table, const test_columns& columns = {},
                                  const loss_rule& loss = {}) {
    detail::check(columns);
    detail::test_roles roles(table, columns);
    if (const detail::column* missing = roles.missing()) {
        const bool may_be_of_tasks = missing == &roles.labels && !roles.predictions && !missing->chosen;
        missing->require(missing == &roles.sizes ? input_name{"samples", "N"}
                                                 : input_name{may_be_of_tasks ? "errors_column" : ""});
    }
    std::vector<std::string> rivals;
    for (const detail::column& rival : std::span(roles.models).subspan(1)) {
        rival.check_utf8(rivals.emplace_back(rival.title()));
    }
    test_tally tally = roles.kind == detail::line_kind::task ? read_tasks(roles, test_tally(loss, rivals))
                                                             : read_samples(roles, test_tally(loss, rivals));
    tally.remarks.add(table.remarks);
    return tally;
}

inline test_tally read_test_table(const text_source& source, const test_columns& columns = {},
                                  const loss_rule& loss = {}) {
    detail::check(columns);
    detail::check(loss);
    detail::delimited_table table(source, detail::header_test_for<detail::test_roles>(columns));
    return read_test_table(table, columns, loss);
}

} // namespace kernbound
