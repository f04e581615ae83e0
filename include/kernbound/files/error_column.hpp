/// A column with each task's errors, right answers, error rate or accuracy, and how it was rounded.
#pragma once

#include <kernbound/files/columns.hpp>
#include <kernbound/statistics/tally.hpp>

namespace kernbound::detail {

class error_column {
public:
    column cells;
    std::vector<double> values; ///< each task's, as it is written

    error_column(column read, error_measure measure) : cells(std::move(read)), measure_(measure) {}

    void read_row() {
        const double value = cells.number(is_count(measure_) ? number_kind::count : number_kind::rate);
        values.push_back(value);
        lines_.push_back(cells.table->line());
        largest_ = max(largest_, value);
        if (is_count(measure_)) {
            return;
        }
        const std::string_view text = cells.text();
        (text.ends_with('%') ? with_sign_ : without_sign_) |= value != 0;
        if (with_sign_ && without_sign_ && !marked_percent_) {
            cells.refuse_line(lines_.back(), "ambiguous-number",
                              {" has some values with a % and some without"});
        }
        // A float that was widened to a double is printed with digits that it lacks.
        const bool is_widened = text.size() > 12 && fits_float(value);
        of_floats_ = of_floats_ || is_widened;
        read_precision(is_widened ? brief(value, 7) : without_percent(text));
    }

    [[nodiscard]] double largest() const { return largest_; }
    [[nodiscard]] bool says_percent() const { return marked_percent_ || with_sign_; }
    [[nodiscard]] bool is_percent() const { return !is_count(measure_) && (says_percent() || largest_ > 1); }
    [[nodiscard]] bool is_whole() const {
        return std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
    }

    /// Values above 1 show percentages only if they are not the exception, as a sum or a slip would be.
    void check_scale() const {
        const auto fractions = std::ranges::count_if(values, [](double x) { return x > 0 && x < 1; });
        const auto above_one = std::ranges::count_if(values, [](double x) { return x > 1; });
        if (is_percent() && !says_percent() && above_one <= fractions) {
            refuse(std::ranges::max_element(values) - values.begin(), "ambiguous-number",
                   {", among rates below 1. Remove any total, or if all are percentages, put (%) after the "
                    "heading"});
        }
    }

    /// The share of errors, as it was given.
    [[nodiscard]] double rate(std::size_t task, double samples) const {
        const double whole = is_count(measure_) ? samples : is_percent() ? 100 : 1;
        if (values[task] < 0 || values[task] > whole) {
            refuse(task, "out-of-range", {", but must be from 0 to ", whole});
        }
        return (is_of_errors(measure_) ? values[task] : whole - values[task]) / whole;
    }

    /// The most that rounding has moved that share. Nobody rounds a rate to 0 or 1.
    [[nodiscard]] double rounding(std::size_t task) const {
        const double by_digits =
            values[task] > 0 ? std::floor(std::log10(values[task])) + 1 - digits_ : -infinity;
        const double unit = min(std::pow(10.0, max(-decimals_, by_digits)) / (is_percent() ? 100 : 1), 0.1);
        const double of_arithmetic = of_floats_ || digits_ > 6 ? 2e-7 : 1e-13; // in float, or in double
        return is_count(measure_) ? 0 : unit / 2 + of_arithmetic;
    }

    /// Every count that could have been rounded to the task's rate, or else cut short to it.
    [[nodiscard]] count_range errors(std::size_t task, double samples) const {
        const double share = rate(task, samples);
        if (is_count(measure_)) {
            if (values[task] != std::floor(values[task])) {
                refuse(task, "not-a-count",
                       {", but must hold whole counts. For rates, give ", input_name{"measure"}});
            }
            return {is_of_errors(measure_) ? values[task] : samples - values[task]};
        }
        for (const double room : {rounding(task), 2 * rounding(task) - 1e-12}) {
            const double least = max(std::ceil((share - room) * samples), 0.0) + 0; // never -0
            const double most = min(std::floor((share + room) * samples), samples);
            if (least <= most) {
                return {least, most, least == most ? least : share * samples};
            }
        }
        refuse(task, "not-a-count",
               {", which no count of errors among ", counted(samples, "sample"),
                " gives. No bound holds for a mean over runs, folds or classes: give one model's errors, and "
                "the size of its test set"});
    }

private:
    [[noreturn]] void refuse(std::size_t task, std::string_view code, phrases reason) const {
        refuse_in(joined({cells.table->place_of(lines_[task]), cells.name(), " has ", values[task]}), code,
                  reason);
    }

    /// Spreadsheets drop the zeros at the end, so the longest value shows how the column was rounded.
    void read_precision(std::string_view number) {
        const std::size_t end = std::min(number.find_first_of("eE"), number.size());
        const std::size_t point = std::min(number.find_first_of(".,"), end);
        const std::size_t first = std::min(number.find_first_of("123456789"), end);
        const double exponent = end < number.size() ? to_real(number.substr(end + 1)).value_or(0) : 0;
        decimals_ = max(decimals_, static_cast<double>(end - std::min(point + 1, end)) - exponent);
        digits_ = max(digits_, static_cast<double>(end - first - (point > first && point < end ? 1 : 0)));
    }

    error_measure measure_;
    bool marked_percent_ = heading(cells.title()).in_percent;
    std::vector<std::size_t> lines_;
    double largest_ = 0;
    double decimals_ = 0;
    double digits_ = 1; ///< the most significant ones that a value has
    bool of_floats_ = false;
    bool with_sign_ = false; ///< whether some value but 0 has a % after it
    bool without_sign_ = false;
};

/// What the user stated, or else what the first heading says. No model's heading may contradict it.
inline error_measure measure_of(const std::vector<column>& models, std::optional<error_measure> stated) {
    const std::optional<error_measure> said = heading(models[0].title()).measure();
    if (!stated && !said) {
        models[0].refuse("unknown-measure", {" does not say what it holds. Give ", input_name{"measure"},
                                             ": errors, correct, error-rate or accuracy"});
    }
    const error_measure measure = stated ? *stated : *said;
    for (const column& model : models) {
        const heading named(model.title());
        if (named.of_training) {
            model.refuse("training-samples", {training_is_no_test});
        }
        const error_measure own = named.measure().value_or(measure);
        if (is_of_errors(own) != is_of_errors(measure) || (own != measure && own != said)) {
            model.refuse("measures-differ", {" contradicts ", input_name{"measure", to_string(measure)},
                                             ", which every model's column must have"});
        }
    }
    return measure;
}

} // namespace kernbound::detail
