/// kb::next_task_bound(kb::read_rates("errors.txt").rates);
///
/// A table of error rates, with a line for each task. See docs/tables.md#error-rates.
#pragma once

#include <kernbound/files/delimited_table.hpp>
#include <kernbound/files/task_lines.hpp>

namespace kernbound {

struct error_rates {
    std::vector<double> rates;
    kernbound::remarks remarks;
};

/// The columns' names in the header, in any case. One that is left out is one of the usual names.
struct rate_columns {
    std::optional<std::string> errors = {};
    std::optional<std::string> task = {};
    std::optional<error_measure> measure = {}; ///< error_rate or accuracy
};

namespace detail {

struct rate_roles : column_roles {
    column rates;
    column tasks;

    rate_roles(data_table& read, const rate_columns& asked)
        : column_roles(read), rates(choose("the error rates", "errors_column", asked.errors)),
          tasks(choose("the tasks", "task_column", asked.task)) {
        const auto fits = [&](const heading& each) {
            return each.measure() && !each.of_training &&
                   is_of_errors(*each.measure()) == (asked.measure != error_measure::accuracy);
        };
        claim_where(rates, [&](const heading& each) {
            return fits(each) && (each.of_tests || each.is("error err error_rate accuracy acc"));
        });
        claim_where(rates, fits);
        claim_tasks(*this, tasks);
    }

    [[nodiscard]] const column* missing() const { return rates ? nullptr : &rates; }
};

/// A lone column needs no name, and row names may come before it. R's and pandas' names for such a column say
/// nothing, and nor does a remark of several words. Any other must speak of errors, unless `has_measure`.
inline void find_rates(rate_roles& roles, bool has_measure) {
    const std::size_t last = roles.headings.size() - 1;
    if (!roles.rates && !roles.rates.chosen &&
        (last == 0 || (last == 1 && roles.table.headings[0].empty()))) {
        roles.rates.positions = {last};
    }
    roles.rates.require({"measure", "accuracy"});
    if (roles.tasks.chosen) {
        roles.tasks.require();
    }
    const std::string& title = roles.rates.title();
    const heading named(title);
    const bool says_nothing = title.empty() || is_among(title, "0 x V1") ||
                              (title.starts_with('#') && named.words.size() > 1 && !named.of_training);
    if (!has_measure && !(named.measure() ? is_of_errors(*named.measure()) : says_nothing)) {
        roles.rates.refuse("unknown-measure",
                           {" is not called an error rate. Say what it holds with ",
                            input_name{"measure", "error-rate"}, " or ", input_name{"measure", "accuracy"}});
    }
}

/// Accuracies above 1 are percentages. Errors above 1, or whole ones under a count's name, may be counts.
inline void check_are_rates(const error_column& read, std::optional<error_measure> stated) {
    const bool may_be_counts =
        !stated && heading(read.cells.title()).measure() == error_measure::errors && read.is_whole();
    if (!read.says_percent() && stated != error_measure::accuracy &&
        read.largest() > (may_be_counts ? 0 : 1)) {
        read.cells.refuse("out-of-range", {" has ", read.largest(),
                                           ", but must hold rates from 0 to 1. Put (%) after the heading of "
                                           "percentages. For counts, give holdout each task's samples"});
    }
    read.check_scale();
}

} // namespace detail

inline error_rates read_rates(detail::data_table& table, const rate_columns& columns = {}) {
    const error_measure measure = columns.measure.value_or(error_measure::error_rate);
    if (detail::is_count(measure)) {
        detail::refuse("inputs-conflict", {input_name{"measure"},
                                           " must be error-rate or accuracy here. For counts, give holdout "
                                           "a table with each task's samples"});
    }
    detail::rate_roles roles(table, columns);
    find_rates(roles, columns.measure.has_value());
    detail::error_column written(roles.rates, detail::measure_of({roles.rates}, measure));
    // pandas calls an unnamed column 0, and writes its own zeros as 0.0.
    bool like_pandas = table.is_text && table.headings == std::vector<std::string>{""};
    const std::vector<detail::task_line> tasks = read_task_lines(roles, roles.tasks, [&] {
        written.read_row();
        const std::string_view text = roles.rates.text();
        like_pandas &= written.values.size() == 1 ? text == "0" : text.find('.') != std::string_view::npos;
        return 1.0;
    });
    check_are_rates(written, columns.measure);
    refuse_summaries(tasks, written);
    error_rates read{{}, table.remarks};
    for (const detail::enclosure value : written.values) {
        const detail::enclosure share = written.is_percent() ? value / 100 : value;
        read.rates.push_back(
            std::clamp((detail::is_of_errors(measure) ? share : 1 - share).upper(), 0.0, 1.0));
    }
    // To leave out a task with no errors only raises the bound, so it is safe under both readings.
    if (like_pandas && read.rates.size() > 1 && read.rates.front() == 0) {
        read.rates.erase(read.rates.begin());
        read.remarks.note("first-zero-skipped",
                          {table.name, ": the first 0 is left out, as it may be the header that pandas gives "
                                       "an unnamed column. If it is a task, write it as 0.0."});
    }
    return read;
}

inline error_rates read_rates(const text_source& source, const rate_columns& columns = {}) {
    detail::delimited_table table(source, detail::header_test_for<detail::rate_roles>(columns),
                                  columns.errors ? 0 : 1);
    return read_rates(table, columns);
}

} // namespace kernbound
