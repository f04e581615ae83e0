/// const kb::labelled_scores train = kb::read_scores("scores.csv");
///
/// A table of labels and scores, from any framework. See docs/tables.md#scores.
#pragma once

#include <kernbound/files/delimited_table.hpp>
#include <kernbound/files/split_and_repeat_check.hpp>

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

struct score_roles : column_roles {
    column labels;
    column scores;

    score_roles(data_table& read, const score_columns& asked)
        : column_roles(read), labels(choose("the labels", "label_column", asked.label)),
          scores(choose("the scores", "score_column", asked.score)) {
        claim_where(labels, [](const heading& each) {
            return each.is("label y y_true true actual truth target labels class");
        });
        claim_where(scores, [](const heading& each) {
            return each.is("score y_score scores decision decision_value decision_function");
        });
    }

    [[nodiscard]] const column* missing() const { return !labels ? &labels : !scores ? &scores : nullptr; }

    /// Two columns whose names do not say otherwise are the labels and the scores. Row names may come first.
    void fill_by_position() {
        const std::vector<std::string>& titles = table.headings;
        const std::size_t width = titles.size();
        if (labels.chosen || scores.chosen || (width != 2 && (width != 3 || !titles[0].empty()))) {
            return;
        }
        if (!labels && !has_role[width - 2] &&
            lower_case(titles[width - 2]).find("pred") == std::string::npos) {
            labels.positions = {width - 2};
        }
        const bool is_row = value_in(titles.back()) && (titles.back() != "1" || width == 2);
        if (!scores && !has_role[width - 1] && !is_row) {
            scores.positions = {width - 1};
        }
    }
};

} // namespace detail

inline labelled_scores read_scores(detail::data_table& table, const score_columns& columns = {}) {
    detail::score_roles roles(table, columns);
    roles.fill_by_position();
    roles.labels.require();
    roles.scores.require();
    table.go_to_first_row();
    if (table.is_text && table.line() == 1 && table.cell(0).text == "0" && table.cell(1).text == "1") {
        table.refuse_row("ambiguous-header",
                         {"'0' and '1' may be the header that pandas gives unnamed columns. If so, give ",
                          input_name{"label_column", "0"}, " and ", input_name{"score_column", "1"},
                          "; if this is a row, write its score as 1.0"});
    }
    detail::split_and_repeat_check watch(roles);
    labelled_scores read{table.name};
    std::optional<double> negative; // 0 or -1, whichever the table has used
    do {
        watch.read(0);
        const double label = detail::value_in(roles.labels.text()).value_or(2);
        negative = !negative && (label == 0 || label == -1) ? label : negative;
        if (label != 1 && label != negative) {
            roles.labels.refuse_cell("bad-label", {", but labels must be 1 or true for the class of positive "
                                                   "scores, and one of -1, 0 or false for the other"});
        }
        read.labels.push_back(label == 1 ? 1 : -1);
        read.scores.push_back(roles.scores.number(detail::number_kind::real));
        read.lines.push_back(table.line());
    } while (table.next_row());
    watch.finish(/*may_be_training=*/true);
    read.remarks = table.remarks;
    return read;
}

inline labelled_scores read_scores(const text_source& source, const score_columns& columns = {}) {
    detail::delimited_table table(source, detail::header_test_for<detail::score_roles>(columns),
                                  columns.label || columns.score ? 0 : 2);
    return read_scores(table, columns);
}

} // namespace kernbound
