/// kb::next_task_bound(kb::read_rates("errors.txt").rates);
///
/// A table of error rates, with a line for each task. See docs/files.md#error-rates.
#pragma once

#include <kernbound/files/table.hpp>

namespace kernbound {

struct error_rates {
    std::vector<double> rates;
    kernbound::remarks remarks;
};

namespace detail {

/// As in "error" or "test_err", but not "transferred".
inline bool names_error(std::string_view heading) {
    const std::string words = lower_case(heading);
    const std::size_t at = words.find("err");
    return words.find("error") != std::string::npos ||
           (at != std::string::npos && (at == 0 || words[at - 1] < 'a' || words[at - 1] > 'z'));
}

/// As in "accuracy", "test_acc" or "accEval", but not "vaccine" or "1 - accuracy".
inline bool names_accuracy(std::string_view heading) {
    const std::string words = lower_case(heading);
    for (std::size_t at = 0; (at = words.find("acc", at)) != std::string::npos; at += 3) {
        const std::string_view before = trimmed(heading.substr(0, at), "# ");
        if (heading.substr(at + 3).find_first_of("eio") != 0 && before != "1 -" && before != "1-") {
            return true;
        }
    }
    return false;
}

/// Among other columns, those of training errors and standard errors are not the one.
inline bool names_test_error(std::string_view heading) {
    const std::string words = lower_case(heading);
    return names_error(heading) && words.find("train") == std::string::npos && !words.starts_with("st") &&
           words.find("std") == std::string::npos;
}

inline bool begins_rates(const text_fields& row) {
    return !row.empty() && (resembles_value(row[0]) || is_cell_error(row[0]));
}

/// A rate that went wrong still has its point, or digits and no letters, or full-width digits.
inline bool like_rate(const text_fields& row, bool is_comment) {
    const std::string_view field = row.back();
    const bool wordless = !any_of(field, [](unsigned char letter) { return std::isalpha(letter); });
    return !is_comment &&
           (field.find("0.") != std::string::npos || field.find("0,") != std::string::npos ||
            (wordless && field.find('1') != std::string::npos) || field.starts_with("\xEF\xBC"));
}

/// Judges by the last heading that names an error or an accuracy. Returns whether there is one.
inline bool headed_as_errors(const table_reader& table) {
    for (std::size_t index = table.first_row(); index-- > 0;) {
        const table_reader::stored_line& line = table.head()[index];
        if (names_error(line.text)) {
            return true;
        }
        if (names_accuracy(line.text)) {
            table.at(line).reject({"the column is headed as accuracy, in ",
                                   in_quotes(trimmed(line.text, " \t,;\"")),
                                   ", but must hold error rates: 1 less the accuracy"});
        }
    }
    return false;
}

/// A line of a sample table can be called "all" or "max" for other reasons.
inline void refuse_summary(const table_reader& table, std::string_view name, bool of_a_task) {
    const std::string word = plain_heading(trimmed(name, " .:"));
    const auto sums_up = [](std::string_view part) {
        return is_among(part, "mean average avg total overall sum");
    };
    const std::vector<std::string_view> parts = split(word, '_');
    if (sums_up(word) || word == "grand_total" ||
        (of_a_task && (any_of(parts, sums_up) || word.starts_with("all_") ||
                       is_among(word, "all ave pooled median std sd min max")))) {
        table.at().reject({in_quotes(name), " is a line for a mean or a total, which would count the others "
                                            "again. Remove it, or if it is a task, rename it"});
    }
}

} // namespace detail

inline error_rates read_rates(const text_source& source) {
    const detail::wanted_column rates{
        "", {}, {"error test_error error_rate test_error_rate"}, detail::names_test_error};
    detail::table_reader table(source, {{rates}, "rates", detail::begins_rates, detail::like_rate});
    const bool of_errors = detail::headed_as_errors(table);
    error_rates read;
    // pandas calls an unnamed column 0, and writes its own zeros as 0.0.
    bool like_pandas = true;
    while (table.next_row()) {
        detail::refuse_summary(table, table.unwanted_first(), true);
        const double rate = detail::number_in(table[0]).value_or(-1);
        if (rate < 0 || rate > 1) {
            table.at().reject({"the error rate is ",
                               table[0].empty() ? "missing" : detail::in_quotes(table[0]),
                               ", but must be a number from 0 to 1, and not a percentage"});
        }
        like_pandas =
            like_pandas && (read.rates.empty() ? table[0] == "0" : table[0].find('.') != std::string::npos);
        read.rates.push_back(rate);
    }
    if (read.rates.empty()) {
        detail::reject_file(source.name, {"has no error rates: it needs a number from 0 to 1 on each line, "
                                          "alone or in a column called 'error'"});
    }
    const auto is_high = [](double rate) { return rate > 0.5; };
    if (!of_errors && 2 * detail::count_where(read.rates, is_high) > std::ssize(read.rates)) {
        read.remarks.warn("maybe-accuracies",
                          {source.name, ": most rates are above 0.5, and no heading calls them errors. If "
                                        "they are accuracies or rates of success, give 1 less each."});
    }
    const auto is_whole = [](double rate) { return rate == std::floor(rate); };
    if ((table.is_named() && table.heading(0).find('%') != std::string_view::npos) ||
        (of_errors && detail::all_of(read.rates, is_whole) && detail::count_of(read.rates, 1.0) > 0)) {
        read.remarks.warn("read-as-rates",
                          {source.name,
                           ": the values are read as rates, so that 1 is every sample. For counts or "
                           "percentages, give holdout a table with each task's samples."});
    }
    if (like_pandas && read.rates.size() > 1 && !table.is_named()) {
        read.remarks.warn("maybe-header",
                          {source.name, ": the first 0 is read as a task with no errors. If it is the header "
                                        "that pandas gives an unnamed column, remove it."});
    }
    table.report_skipped(read.remarks);
    return read;
}

} // namespace kernbound
