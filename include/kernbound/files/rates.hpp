/// kb::next_task_bound(kb::read_rates("errors.txt").rates);
///
/// One column of error rates, with a line for each task. See docs/files.md#error-rates.
#pragma once

#include <kernbound/files/dialect.hpp>

namespace kernbound {

struct error_rates {
    std::vector<double> rates;
    kernbound::remarks remarks;
};

namespace detail {

inline constexpr std::string_view around_a_field = " \t,;\"";

/// pandas and R write a column of row names first, under an empty name.
inline bool heads_row_names(std::string_view line) {
    return line.starts_with(',') || line.starts_with(';') || line.starts_with("\"\"");
}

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

/// A rate that went wrong still has its point, or digits and no letters, or full-width digits.
inline bool like_rate(std::string_view field) {
    const bool wordless =
        std::none_of(field.begin(), field.end(), [](unsigned char letter) { return std::isalpha(letter); });
    return field.find("0.") != std::string::npos || field.find("0,") != std::string::npos ||
           (wordless && field.find('1') != std::string::npos) || field.starts_with("\xEF\xBC");
}

/// pandas calls an unnamed column 0, and writes its own zeros as 0.0.
inline void doubt_first_zero(const std::vector<std::string>& texts, const std::string& name, remarks& said) {
    const auto has_point = [](const std::string& text) { return text.find('.') != std::string::npos; };
    if (texts.size() > 1 && texts.front() == "0" && std::all_of(texts.begin() + 1, texts.end(), has_point)) {
        said.warnings.push_back(name + ": the first 0 is read as a task with no errors. If it is the header "
                                       "that pandas gives an unnamed column, remove it.");
    }
}

class rates_reader {
public:
    explicit rates_reader(const text_source& source) : file_(source, mebibyte) {}

    error_rates read() && {
        while (const std::optional<std::string_view> line = file_.next_line()) {
            if (*line == "\"\"") {
                missing_ = missing_.value_or(file_.here().line);
            } else if (!trimmed(*line, around_a_field).empty()) {
                read_line(*line);
            } else if (!trimmed(*line).empty()) { // a spreadsheet's empty row, or its missing cell
                skipped_.add(file_.here().line);
            }
        }
        if (texts_.empty()) {
            reject_file(file_.name(),
                        "has no error rates: it needs one column, with a number from 0 to 1 on each line");
        }
        refuse_missing();
        doubt_first_zero(texts_, file_.name(), table_.remarks);
        doubtful_.report(table_.remarks.warnings, file_.name(),
                         "skipped as titles, though they may be rates");
        skipped_.report(table_.remarks.notes, file_.name(),
                        "skipped as titles, headers, comments or empty rows");
        return std::move(table_);
    }

private:
    void read_line(std::string_view whole) {
        const bool is_error = is_cell_error(trimmed(whole, around_a_field));
        const std::string_view line = is_error ? whole : whole.substr(0, whole.find('#'));
        const std::string field(
            trimmed(line.substr(row_names_ ? line.find_first_of(",;") + 1 : 0), around_a_field));
        if (texts_.empty() && !row_names_ && !is_error &&
            (heads_row_names(line) || !resembles_value(field))) {
            read_name(field.empty() ? whole : field); // NumPy writes its header as a comment
            read_heading(line, field);
        } else if (trimmed(line).empty()) {
            skipped_.add(file_.here().line);
        } else {
            refuse_accuracy();
            refuse_missing();
            const double rate = dialect::number(field).value_or(-1);
            if (rate < 0 || rate > 1) {
                file_.here().reject(
                    "the error rate is " + in_quotes(field) +
                    ", but must be a number from 0 to 1: not a percentage, and with no other column");
            }
            table_.rates.push_back(rate);
            texts_.push_back(field);
        }
    }

    void read_name(std::string_view heading) {
        if (names_error(heading)) {
            accuracy_.reset();
        } else if (names_accuracy(heading)) {
            accuracy_.emplace(file_.here().line, heading);
        }
    }

    void refuse_accuracy() const {
        if (accuracy_) {
            place{file_.name(), accuracy_->first}.reject("the column is called " +
                                                         in_quotes(accuracy_->second) +
                                                         ", but must hold error rates: 1 less the accuracy");
        }
    }

    void read_heading(std::string_view line, const std::string& field) {
        (like_rate(field) ? doubtful_ : skipped_).add(file_.here().line);
        row_names_ = heads_row_names(line);
        missing_ = field.empty() ? missing_ : std::nullopt;
    }

    void refuse_missing() const {
        if (missing_) {
            place{file_.name(), *missing_}.reject("the error rate is missing");
        }
    }

    text_file file_;
    error_rates table_;
    std::vector<std::string> texts_; ///< of the rates
    bool row_names_ = false;
    /// The first line "", which is pandas' missing value. Above the header it is only an empty row.
    std::optional<std::size_t> missing_;
    /// The line and text of a heading that names an accuracy, unless a later one names an error.
    std::optional<std::pair<std::size_t, std::string>> accuracy_;
    line_list skipped_;
    line_list doubtful_;
};

} // namespace detail

inline error_rates read_rates(const text_source& source) {
    return detail::rates_reader(source).read();
}

} // namespace kernbound
