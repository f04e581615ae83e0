/// A table with a line for each task: its samples, and its errors, error rate or accuracy.
#pragma once

#include <kernbound/files/test_fields.hpp>

namespace kernbound::detail {

/// Errors, error rates or accuracies, for each task.
class error_column {
public:
    error_column(const table_reader& table, std::size_t column)
        : table_(table), column_(column), heading_(table.has(column) ? table.heading(column) : "") {}

    void read() {
        const std::string what = "the value of " + in_quotes(heading_);
        std::string_view field = present(table_, column_, what);
        percent_ = percent_ || field.ends_with('%');
        field = trimmed(field, " %");
        values_.push_back(table_.real(field, what));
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
    void settle(const error_column& other) {
        const error_column& named = names_error(heading_) || names_accuracy(heading_) ? *this : other;
        const std::string word = plain_heading(named.heading_);
        const double most = least_by(values_, std::negate());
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
        is_guessed_ = !counts_ && !accuracy_ && !names_error(named.heading_);
    }

    /// The counts that could have been rounded to the task's rate. If there are none, those on either side of
    /// it.
    error_count errors(std::size_t task, count samples) {
        const double size = samples.to_double();
        const double value = values_[task];
        const double whole = counts_ ? size : percent_ ? 100 : 1;
        if (value < 0 || value > whole) {
            place{table_.at().file, lines_[task]}.reject({"the value of ", in_quotes(heading_), " is ",
                                                          texts_[task], ", but must be from 0 to ", whole});
        }
        const double rate = accuracy_ ? whole - value : value;
        excess_ += rate / whole - 0.5;
        if (counts_) {
            return {value};
        }
        const double last_digit =
            max(-decimals_, value > 0 ? std::floor(std::log10(value)) + 1 - digits_ : -decimals_);
        const double unit = min(std::pow(10.0, last_digit), whole / 10); // nobody rounds a rate to 0 or 1
        const double half =
            unit / 2 + (digits_ > 7 ? 1e-7 : 1e-13) * whole; // floats are printed with digits that they lack
        const double least = max(std::ceil((rate - half) / whole * size), 0.0);
        const double most = min(std::floor((rate + half) / whole * size), size);
        if (least != most) {
            (least > most ? misfits_ : doubtful_).add(lines_[task]);
        }
        return {min(least, most) + 0, max(least, most), least == most ? least : rate / whole * size};
    }

    void report(remarks& said) const {
        const std::string& file = table_.at().file;
        if (const bool high = excess_ > 0;
            is_guessed_ || (high && !names_error(heading_) && !names_accuracy(heading_))) {
            (said.*(high ? &remarks::warn : &remarks::note))(
                "read-as-errors", {"The column ", in_quotes(heading_), " is read as ",
                                   accuracy_ ? "accuracies"
                                   : counts_ ? "counts of errors"
                                             : "error rates",
                                   high ? ", which makes most answers wrong" : "",
                                   ". To say what it holds, put 'error' or 'accuracy' in its name."});
        }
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
    bool is_guessed_ = false;
    double excess_ = 0; ///< the sum of the error rates, each less a half
    line_list doubtful_;
    line_list misfits_;
};

inline void read_tasks(table_reader& table, test_tally& tally) {
    error_column own(table, of_errors);
    error_column rival(table, of_rival);
    vocabulary names;
    std::vector<count> sizes;
    std::vector<std::string> shown;
    split_watch watch(table, tally.remarks);
    while (table.next_row()) {
        watch.read();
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
    own.settle(rival);
    if (table.has(of_rival)) {
        rival.settle(own);
    }
    for (std::size_t task = 0; task < sizes.size(); ++task) {
        tally.add_task(shown[task], sizes[task], own.errors(task, sizes[task]),
                       table.has(of_rival) ? std::optional(rival.errors(task, sizes[task])) : std::nullopt);
    }
    const count all = sum_of(sizes);
    if (const bool last = all - sizes.back() == sizes.back();
        sizes.size() > 2 && (last || all - sizes[0] == sizes[0])) {
        tally.remarks.warn("maybe-total", {table.at().file, ": the ", last ? "last" : "first",
                                           " line has as many samples as all the others. If it "
                                           "is their total, remove it, or the bounds are false."});
    }
    own.report(tally.remarks);
    rival.report(tally.remarks);
}

} // namespace kernbound::detail
