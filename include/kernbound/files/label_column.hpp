/// The different labels in a column, and which of them are another column's, written in another way.
#pragma once

#include <kernbound/files/columns.hpp>
#include <kernbound/statistics/tally.hpp>

namespace kernbound::detail {

class label_column {
public:
    explicit label_column(column cells) : cells_(std::move(cells)) {}

    [[nodiscard]] const std::string& operator[](std::size_t number) const { return labels_.texts[number]; }

    /// The number of the row's label.
    std::size_t read_row() {
        const std::string text(cells_.text());
        cells_.check_utf8(text);
        const std::optional<double> value = cells_.table->is_text ? value_in(text) : std::nullopt;
        const std::size_t number = labels_(text);
        if (number == padded_.size()) {
            padded_.emplace_back(cells_.cell().padded);
            if (value) {
                by_value_.emplace(*value, number);
            } else if (is_among(text, "- -- --- . ? \xE2\x80\x93 \xE2\x80\x94")) {
                line_of_dash_ = cells_.table->line();
            }
        } else if (!value && cells_.cell().padded != padded_[number]) {
            cells_.refuse_cell("ambiguous-label",
                               {" with different spaces around it. Remove them, or if they "
                                "belong to the labels, put the labels in quotes"});
        }
        return number;
    }

    /// Once every row is read. It makes 1.0 or TRUE the `truths`' 1, unless that would merge two labels of
    /// either column. Among numbers, a dash is no class, but a way to leave a cell empty.
    void finish(const label_column& truths) {
        if (line_of_dash_ && !by_value_.empty() && by_value_.size() + 1 == padded_.size()) {
            cells_.refuse_missing(*line_of_dash_);
        }
        for (const auto& [value, number] : by_value_) {
            if (abs(value) < 0x1p53 && by_value_.count(value) == 1 && truths.by_value_.count(value) == 1) {
                labels_.texts[number] = truths[truths.by_value_.find(value)->second];
            }
        }
    }

private:
    column cells_;
    vocabulary labels_;
    std::vector<std::string> padded_;             ///< each as it was first written
    std::multimap<double, std::size_t> by_value_; ///< those of a text file that are numbers
    std::optional<std::size_t> line_of_dash_;     ///< or the like
};

} // namespace kernbound::detail
