/// A table with a line for each task: its samples, and its errors, error rate or accuracy.
#pragma once

#include <kernbound/files/rates.hpp>
#include <kernbound/statistics/tally.hpp>

#include <numeric>

namespace kernbound::detail {

enum test_column : std::size_t { of_label, of_prediction, of_task, of_errors, of_samples, of_rival, of_fold };

inline constexpr const char* folds_are_no_tasks =
    " speaks of cross-validation folds or repeated runs. Those are not tasks, nor one test set: each model "
    "was trained on the others' test "
    "samples, so no bound here holds. Test on samples that were held out once";

inline std::string_view present(const table_reader& table, std::size_t column, std::string_view what) {
    const std::string_view field = table[column];
    if (field.empty() ||
        (field.size() <= 7 && field.front() > '"' && (field.front() < '0' || field.front() > '9') &&
         field.front() != '-' &&
         (is_among(field, "NA NaN nan NAN N/A n/a <NA> NULL null ? .") || is_cell_error(field)))) {
        table.at().reject(
            {what, " is missing. To drop such lines could hide errors: fill it in, or count it as wrong"});
    }
    return field;
}

inline std::string task_name(const table_reader& table, std::string_view name, bool of_a_task) {
    if (name.empty() || is_among(name, "NaN nan <NA> #N/A")) {
        table.at().reject(
            {"the task is missing", of_a_task ? ". If this is a line for a mean or a total, remove it" : ""});
    }
    if (name.front() > '9') {
        refuse_summary(table, name, of_a_task);
        if (const std::string word = plain_heading(name);
            word.starts_with("fold") && word.find_first_not_of("_0123456789", 4) == std::string::npos) {
            table.at().reject({"the task ", in_quotes(name), folds_are_no_tasks});
        }
    }
    return std::string(name);
}

/// Errors, error rates or accuracies, for each task.
class error_column {
public:
    error_column(const table_reader& table, std::size_t column)
        : table_(table), column_(column), heading_(table.has(column) ? table.heading(column) : "") {}

    void read() {
        std::string_view field = present(table_, column_, "the value of " + in_quotes(heading_));
        percent_ = percent_ || field.ends_with('%');
        field = trimmed(field, " %");
        const std::optional<double> value = number_in(field);
        values_.push_back(value ? *value : table_.at().real(field, "the value of " + in_quotes(heading_)));
        texts_.emplace_back(field);
        lines_.push_back(table_.at().line);
        whole_ = whole_ && values_.back() == std::floor(values_.back());
        // Spreadsheets drop the zeros at the end, so the longest value shows how the column was rounded.
        const std::size_t mark = std::min(field.find_first_of("eE"), field.size());
        const std::size_t point = std::min(field.find_first_of(".,"), mark);
        const std::size_t first = std::min(field.find_first_of("123456789"), mark);
        const double exponent = mark < field.size() ? to_real(field.substr(mark + 1)).value_or(0) : 0;
        decimals_ = max(decimals_, static_cast<double>(mark - std::min(point + 1, mark)) - exponent);
        digits_ = max(digits_, static_cast<double>(mark - first - (point > first && point < mark ? 1 : 0)));
    }

    /// What its name says, or else `other`'s. Where neither says, whole numbers are counts, and others error
    /// rates.
    void settle(const error_column& other, remarks& said) {
        const error_column& named = names_error(heading_) || names_accuracy(heading_) ? *this : other;
        const std::string word = plain_heading(named.heading_);
        const double most = *std::max_element(values_.begin(), values_.end());
        accuracy_ = names_accuracy(named.heading_) && !names_error(named.heading_);
        percent_ = percent_ || named.heading_.find('%') != std::string_view::npos ||
                   word.ends_with("percent") || word.ends_with("pct");
        const bool of_rates = accuracy_ || percent_ || word.find("rate") != std::string::npos;
        const bool singular = is_among(word, "error err");
        if (singular && !of_rates && whole_ && most > 1) {
            reject_file(table_.at().file,
                        {"the column ", in_quotes(heading_),
                         " may hold counts or percentages. Call it 'errors' or 'error (%)'"});
        }
        counts_ = !of_rates && !singular && whole_ && (other.whole_ || &named == this);
        if (!counts_ && !percent_ && !of_rates && !singular && most > 1) {
            reject_file(table_.at().file, {"the column ", in_quotes(heading_),
                                           " holds neither whole counts nor rates from 0 to 1. For "
                                           "percentages, put (%) after its name"});
        }
        percent_ = !counts_ && (percent_ || most > 1);
        if (!counts_ && !accuracy_ && !names_error(named.heading_)) {
            const bool high = std::accumulate(values_.begin(), values_.end(), 0.0) >
                              (percent_ ? 50 : 0.5) * static_cast<double>(values_.size());
            (said.*(high ? &remarks::warn : &remarks::note))(
                "read-as-errors",
                {"The column ", in_quotes(heading_),
                 " is read as error rates. If it holds accuracies, put 'accuracy' in its name."});
        }
    }

    /// The counts that could have been rounded to the task's rate. If there are none, those on either side of
    /// it.
    error_count errors(std::size_t task, count samples) {
        const double size = samples.to_double();
        const double value = values_[task];
        const double whole = counts_ ? size : percent_ ? 100 : 1;
        if (value < 0 || value > whole) {
            place{table_.at().file, lines_[task]}.reject({"the value of ", in_quotes(heading_), " is ",
                                                          texts_[task], ", but must be from 0 to ",
                                                          to_text(whole)});
        }
        if (counts_) {
            return {value};
        }
        const double unit = std::pow(
            10.0, max(-decimals_, value > 0 ? std::floor(std::log10(value)) + 1 - digits_ : -decimals_));
        const double half =
            unit / 2 + (digits_ > 7 ? 1e-7 : 1e-13) * whole; // floats are printed with digits that they lack
        const double rate = accuracy_ ? whole - value : value;
        const double least = max(std::ceil((rate - half) / whole * size), 0.0);
        const double most = min(std::floor((rate + half) / whole * size), size);
        (least > most ? misfits_ : doubtful_).add_if(least != most, lines_[task]);
        return {min(least, most) + 0, max(least, most)};
    }

    void report(remarks& said) const {
        const std::string& file = table_.at().file;
        doubtful_.report(said, severity::note, file,
                         "the rounding of " + in_quotes(heading_) +
                             " leaves several counts of errors, so each bound takes the worst");
        misfits_.report(said, severity::warning, file,
                        "no count of errors gives " + in_quotes(heading_) +
                            ". If it is a mean over runs, folds or classes, the bounds do not hold");
    }

private:
    const table_reader& table_;
    std::size_t column_;
    std::string_view heading_;
    std::vector<double> values_;
    std::vector<std::string> texts_;
    std::vector<std::size_t> lines_;
    double decimals_ = 0;
    double digits_ = 1; ///< the most significant ones that a value has
    bool whole_ = true;
    bool percent_ = false;
    bool accuracy_ = false;
    bool counts_ = false;
    line_list doubtful_;
    line_list misfits_;
};

inline void read_tasks(table_reader& table, test_tally& tally) {
    error_column own(table, of_errors);
    error_column rival(table, of_rival);
    vocabulary names;
    std::vector<count> sizes;
    std::vector<std::string> shown;
    while (table.next_row()) {
        const std::string_view first = table.unwanted_first();
        shown.push_back(table.has(of_task) ? task_name(table, table[of_task], true)
                        : first.empty()    ? std::to_string(sizes.size() + 1)
                                           : task_name(table, first, true));
        if (table.has(of_task) && names(shown.back()) != sizes.size()) {
            table.at().reject({"the task ", in_quotes(shown.back()),
                               " is there twice. Folds, seeds and other models of one task are not new "
                               "tasks: keep one line for it"});
        }
        const std::string_view size = present(table, of_samples, "the number of samples");
        try { // 1,000 is a thousand, and 30,0 is thirty
            sizes.push_back(count::parse(size.size() - size.rfind(',') == 4 ? std::string(size)
                                                                            : with_decimal_point(size),
                                         {"the number of samples", 1}));
        } catch (const bad_input& error) {
            table.at().reject({error.what()});
        }
        own.read();
        if (table.has(of_rival)) {
            rival.read();
        }
    }
    if (sizes.empty()) {
        return;
    }
    own.settle(rival, tally.remarks);
    if (table.has(of_rival)) {
        rival.settle(own, tally.remarks);
    }
    for (std::size_t task = 0; task < sizes.size(); ++task) {
        tally.add_task(shown[task], sizes[task], own.errors(task, sizes[task]),
                       table.has(of_rival) ? std::optional(rival.errors(task, sizes[task])) : std::nullopt);
    }
    if (sizes.size() > 2 && std::accumulate(sizes.begin(), sizes.end() - 1, count(0)) == sizes.back()) {
        tally.remarks.warn("maybe-total",
                           {table.at().file, ": the last line has as many samples as all the others. If it "
                                             "is their total, remove it, or the bounds are false."});
    }
    own.report(tally.remarks);
    rival.report(tally.remarks);
}

} // namespace kernbound::detail
