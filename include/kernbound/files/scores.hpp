/// const kb::labelled_scores train = kb::read_scores("scores.csv");
///
/// A table of labels and scores, from any framework. See docs/files.md#scores.
#pragma once

#include <kernbound/files/dialect.hpp>

namespace kernbound {

struct labelled_scores {
    std::string name;
    std::vector<double> labels = {}; ///< +1 or -1
    std::vector<double> scores = {};
    std::vector<std::size_t> lines = {}; ///< of each row, for messages; empty if they came from no file
    kernbound::remarks remarks = {};
};

/// The columns' names in the header, in any case. One that is left out is one of the usual names.
struct score_columns {
    std::optional<std::string> label = {};
    std::optional<std::string> score = {};
};

namespace detail {

/// The one column that has one of `names`, which come in ranks: a later rank counts only if no column has an
/// earlier one.
inline std::optional<std::size_t> column_named(const text_fields& header,
                                               const std::vector<text_fields>& names) {
    for (const text_fields& equals : names) {
        const auto named = [&](const std::string& field) {
            return std::find(equals.begin(), equals.end(), lower_case(field)) != equals.end();
        };
        if (const auto found = std::count_if(header.begin(), header.end(), named); found > 0) {
            return found == 1 ? std::optional<std::size_t>(std::find_if(header.begin(), header.end(), named) -
                                                           header.begin())
                              : std::nullopt;
        }
    }
    return std::nullopt;
}

class scores_reader {
public:
    scores_reader(const text_source& source, const score_columns& chosen)
        : file_(source), chosen_(chosen), table_{source.name} {
        if (chosen.label) {
            label_names_ = {{lower_case(*chosen.label)}};
        }
        if (chosen.score) {
            score_names_ = {{lower_case(*chosen.score)}};
        }
    }

    labelled_scores read() && {
        const std::size_t first = read_heading();
        refuse_numbered_header(first);
        for (std::size_t index = first; index < file_.size(); ++index) {
            read_line(index);
        }
        if (table_.labels.empty()) {
            reject_file(table_.name, "has no rows of a label and a score");
        }
        doubtful_.report(table_.remarks.warnings, table_.name,
                         "skipped as titles or comments, though they may be rows");
        skipped_.report(table_.remarks.notes, table_.name, "skipped as titles, comments or repeated headers");
        return std::move(table_);
    }

private:
    struct layout {
        std::size_t label = 0;
        std::size_t score = 1;
        std::size_t width = 2;

        friend bool operator==(const layout&, const layout&) = default;

        [[nodiscard]] bool fits(const text_fields& row) const {
            return row.size() > std::max(label, score) && row.size() <= width;
        }
    };

    [[nodiscard]] text_fields split(std::string_view line) const { return file_.settled().split(line); }

    /// Where there are only two columns, tabs may be padding too.
    [[nodiscard]] text_fields uncommented(std::size_t index) const {
        text_fields row = split(file_.line(index).substr(0, file_.line(index).find('#')));
        if (columns_.width == 2 && file_.settled().separators == "\t") {
            std::erase(row, "");
        }
        return row;
    }

    [[nodiscard]] bool is_comment(std::size_t index) const {
        return trimmed(file_.line(index)).starts_with('#');
    }

    [[nodiscard]] std::optional<layout> layout_of(const text_fields& header) const {
        const auto label = column_named(header, label_names_);
        const auto score = column_named(header, score_names_);
        return label && score && label != score ? std::optional(layout{*label, *score, header.size()})
                                                : std::nullopt;
    }

    /// Empty unless the line names both columns. NumPy writes its header as a comment, and with any separator
    /// that it is given.
    [[nodiscard]] text_fields as_header(std::size_t index) const {
        const std::string_view line =
            is_comment(index) ? trimmed(file_.line(index)).substr(1) : file_.line(index);
        for (const text_fields& header :
             {split(line), split(line.substr(0, line.find('#'))), dialect{" \t,;", true}.split(line)}) {
            if (layout_of(header)) {
                return header;
            }
        }
        return {};
    }

    /// Whether a line of a file with no named header begins its rows, well formed or not.
    [[nodiscard]] bool begins_rows(std::size_t index) const {
        const text_fields row = uncommented(index);
        const std::optional<double> second = row.size() == 2 ? dialect::number(row[1]) : std::nullopt;
        const bool boolean =
            row.size() > 1 && dialect::value(row[0]) && (dialect::number(row[1]) || resembles_value(row[1]));
        return !row.empty() && (dialect::number(row[0]) || boolean || (second && std::abs(*second) <= 1) ||
                                (row.size() > 2 && dialect::value(row[1]) && dialect::number(row[2])));
    }

    void skip(std::size_t index) {
        const std::string_view line = trimmed(file_.line(index));
        const text_fields row = split(line.substr(line.starts_with('#') ? 1 : 0));
        const bool like_row = row.size() >= 2 && row.size() <= columns_.width &&
                              std::any_of(row.begin(), row.end(), resembles_value);
        (like_row ? doubtful_ : skipped_).add(file_.at(index).line);
    }

    /// The first line from `index` on that has two numbers, and so shows how wide the table is.
    [[nodiscard]] std::size_t next_with_numbers(std::size_t index) const {
        while (index < file_.size() && values_among(uncommented(index)) < 2) {
            ++index;
        }
        return index;
    }

    /// Settles the columns, and returns the first line after the titles and the header.
    std::size_t read_heading() {
        const bool asked = chosen_.label || chosen_.score;
        std::optional<std::size_t> header;
        std::size_t first = 0;
        for (std::size_t sample = 0; first < file_.size(); ++first) {
            sample = sample > first ? sample : next_with_numbers(first + 1);
            // A title may mention the names too, but its words will not line up with the columns.
            const std::optional<layout> named = layout_of(as_header(first));
            if (named && (sample == file_.size() ||
                          uncommented(sample).size() > std::max(named->label, named->score))) {
                header = first;
                columns_ = *named;
            } else if ((header && !is_comment(*header)) || ((header || !asked) && begins_rows(first))) {
                break; // only a header that was asked for by name may come after what looks like a row
            }
        }
        if (asked && !header) {
            reject_file(table_.name, "has no header with one column '" + chosen_.label.value_or("label") +
                                         "' and one column '" + chosen_.score.value_or("score") + "'");
        }
        named_ = header ? std::optional(columns_) : std::nullopt;
        if (header && !chosen_.label) {
            doubt_label_column(as_header(*header));
        }
        allow_for_row_names(header, first);
        for (std::size_t index = 0; index < first; ++index) {
            if (header ? index != header : index + 1 < first || !is_unnamed_header(index)) {
                skip(index);
            }
        }
        return first;
    }

    /// For the line above the rows, in a file with no named header.
    [[nodiscard]] bool is_unnamed_header(std::size_t index) const {
        const text_fields row = split(file_.line(index));
        if (row.size() < 2 || row.size() > columns_.width || is_comment(index) ||
            resembles_value(row.back())) {
            return false;
        }
        const std::string& label = row[row.size() - 2];
        if (lower_case(label).find("pred") != std::string::npos) {
            file_.at(index).reject(
                "the first column is called " + in_quotes(label) +
                ", but must hold the true labels. Name the columns with --label-column and --score-column");
        }
        return lower_case(label) == "true" || !resembles_value(label);
    }

    /// A column of predictions is often called "label" too, and would show no errors.
    void doubt_label_column(const text_fields& header) {
        std::string others;
        for (std::size_t column = 0; column < header.size(); ++column) {
            if (column != columns_.label && column_named({header[column]}, label_names_)) {
                others.append(others.empty() ? "" : ", ").append(in_quotes(header[column]));
            }
        }
        if (!others.empty()) {
            table_.remarks.warnings.push_back(table_.name + ": the true labels are taken from the column " +
                                              in_quotes(header[columns_.label]) + ", and not from " + others +
                                              ". If that column holds predictions, the bounds are false. Say "
                                              "which is right with --label-column.");
        }
    }

    /// R and pandas put a column of row names first, and R's write.table gives it no field in the header.
    void allow_for_row_names(std::optional<std::size_t> header, std::size_t first) {
        const std::size_t index = next_with_numbers(first);
        if (index == file_.size()) {
            return;
        }
        const text_fields row = uncommented(index);
        const text_fields above = first > 0 && !header ? split(file_.line(first - 1)) : text_fields();
        const bool unnamed_index = above.size() == 3 && above[0].empty();
        // Between commas, one field too many is more likely a decimal comma.
        const bool plausible =
            file_.line(index).starts_with('"') || (header && file_.settled().separators != ",");
        if (row.size() == columns_.width + 1 && (unnamed_index || (plausible && first > 0))) {
            columns_ = {columns_.label + 1, columns_.score + 1, columns_.width + 1};
        }
    }

    void read_line(std::size_t index) {
        text_fields row = uncommented(index);
        if (!columns_.fits(row)) {
            row = split(file_.line(index)); // a # may be a part of a name, or a spreadsheet's error
        }
        const bool labelled = columns_.fits(row) && dialect::value(row[columns_.label]);
        if (!labelled && ((is_comment(index) && (row.empty() || !is_cell_error(row[0]))) ||
                          (named_ && layout_of(as_header(index)) == named_))) {
            skip(index);
            return;
        }
        const place at = file_.at(index);
        if (!columns_.fits(row)) {
            at.reject("has " + counted(row.size(), "column") + ", but must have " +
                      std::to_string(columns_.width) +
                      ": a label and a score, or the columns of a header. If the header calls them something "
                      "other than 'label' and 'score', give --label-column and --score-column");
        }
        const double label = read_label(row[columns_.label], at);
        const std::optional<double> score = dialect::number(row[columns_.score]);
        table_.scores.push_back(score ? *score : at.real(row[columns_.score], "the score"));
        table_.labels.push_back(label);
        table_.lines.push_back(at.line);
    }

    double read_label(const std::string& field, const place& at) {
        const std::optional<double> label = dialect::value(field);
        if (label == 1) {
            return 1;
        }
        if (const double other = label.value_or(1);
            (other != 0 && other != -1) || other != negative_.value_or(other)) {
            at.reject("the label is " + in_quotes(field) +
                      ", but labels must be 1 or true for the class of positive scores, and one of -1, 0 or "
                      "false for the other");
        }
        negative_ = label;
        return -1;
    }

    /// pandas calls unnamed columns 0 and 1, which could also be a row. Among hard predictions it is one.
    void refuse_numbered_header(std::size_t first) const {
        const text_fields row = first < file_.size() && !named_ ? split(file_.line(first)) : text_fields();
        const text_fields numbered = row.size() == 3 ? text_fields{"", "0", "1"} : text_fields{"0", "1"};
        if (row != numbered || (row.size() == 2 && first > 0)) {
            return;
        }
        for (std::size_t index = first + 1; index < file_.size(); ++index) {
            const text_fields other = split(file_.line(index));
            if (const double score = other.empty() ? 0 : dialect::number(other.back()).value_or(0);
                row.size() == 3 || score != std::round(score)) {
                file_.at(first).reject(
                    "'0' and '1' may be the header that pandas gives unnamed columns. If so, give "
                    "--label-column 0 --score-column 1; if this is a row, write its score as 1.0");
            }
        }
    }

    delimited_file file_;
    const score_columns& chosen_;
    labelled_scores table_;
    std::vector<text_fields> label_names_{
        {"label", "y"}, {"y_true", "y_test", "y_train", "actual", "truth", "target", "labels", "class"}};
    std::vector<text_fields> score_names_{
        {"score"}, {"y_score", "scores", "decision", "decision_value", "decision_function"}};
    layout columns_;
    std::optional<layout> named_;    ///< as the header gives it
    std::optional<double> negative_; ///< 0 or -1, whichever the file uses
    line_list skipped_;
    line_list doubtful_;
};

} // namespace detail

inline labelled_scores read_scores(const text_source& source, const score_columns& columns = {}) {
    return detail::scores_reader(source, columns).read();
}

} // namespace kernbound
