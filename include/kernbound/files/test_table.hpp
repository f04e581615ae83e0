/// kb::read_test_table("predictions.csv", {.prediction = "shared", .against = "apart"});
///
/// A table with a line for each test sample, or for each task. See docs/test-sets.md#tables.
#pragma once

#include <kernbound/files/task_table.hpp>

namespace kernbound {

/// The columns' names in the header, in any case. One that is left out is one of the usual names.
struct test_columns {
    std::optional<std::string> label = {};
    std::optional<std::string> prediction = {};
    std::optional<std::string> task = {};
    std::optional<std::string> errors = {}; ///< or error rates, or accuracies
    std::optional<std::string> samples = {};
    std::optional<std::string> against = {}; ///< a rival's predictions, or its errors
};

namespace detail {

inline void read_samples(table_reader& table, test_tally& tally) {
    const bool has_tasks = table.has(of_task);
    const bool has_rival = table.has(of_rival);
    const auto field = [&](std::size_t column, std::string_view what) {
        return present(table, column, what);
    };
    const auto real = [&](std::size_t column, std::string_view what) {
        const std::optional<double> value = number_in(field(column, what));
        return value ? *value : table.at().real(table[column], what);
    };
    std::string last_task = "all";
    split_watch watch(table, tally.remarks);
    while (table.next_row()) {
        watch.read();
        if (has_tasks && table[of_task] != last_task) {
            last_task = task_name(table, table[of_task], false);
        }
        if (const std::string_view first = table.unwanted_first();
            !first.empty() && first.size() <= 7 && first.front() > '9') {
            refuse_summary(table, first, false);
        }
        if (data_of(tally).loss.kind == loss_kind::error) {
            const std::string_view label = field(of_label, "the label");
            const std::string_view predicted = field(of_prediction, "the prediction");
            tally.add_labels(last_task, label, predicted,
                             has_rival ? std::optional(field(of_rival, "the rival's prediction"))
                                       : std::nullopt);
        } else {
            const double truth = real(of_label, "the true value");
            const double predicted = real(of_prediction, "the prediction");
            tally.add_values(last_task, truth, predicted,
                             has_rival ? std::optional(real(of_rival, "the rival's prediction"))
                                       : std::nullopt);
        }
    }
}

/// One task under two spellings would count as two independent ones.
inline void doubt_spellings(test_tally& tally, const std::string& file) {
    vocabulary plain;
    const std::vector<task_tally>& tasks = data_of(tally).tasks;
    for (std::size_t at = 0; at < tasks.size(); ++at) {
        if (const std::size_t first = plain(lower_case(trimmed(tasks[at].name, " ."))); first != at) {
            tally.remarks.warn("task-spellings",
                               {file, ": ", in_quotes(tasks[first].name), " and ", in_quotes(tasks[at].name),
                                " count as two tasks. If they are one, spell them alike."});
            return;
        }
    }
}

/// A dash is a label beside "+", and elsewhere a way to leave a cell empty. Two of them would count as right.
inline void doubt_dashes(test_tally& tally, const std::string& file) {
    const std::vector<std::string>& labels = data_of(tally).labels.texts;
    const auto has = [&](std::string_view words) {
        return std::any_of(labels.begin(), labels.end(),
                           [&](const std::string& label) { return is_among(label, words); });
    };
    if (has("- \xE2\x80\x93 \xE2\x80\x94") && !has("+")) { // with the en and em dashes
        tally.remarks.warn("dash-as-label",
                           {file, ": a dash counts as a class. If it marks a missing value, fill "
                                  "that in or count it as wrong. If it is a line of units, remove it."});
    }
}

inline bool names_a_table(const std::vector<std::size_t>& found) {
    const auto has = [&](std::size_t column) { return found[column] != absent; };
    return (has(of_label) && has(of_prediction)) || (has(of_samples) && has(of_errors));
}

} // namespace detail

inline test_tally read_test_table(const text_source& source, const test_columns& columns = {},
                                  const loss_rule& loss = {}) {
    test_tally tally(loss);
    const bool of_samples = columns.label || columns.prediction;
    const bool of_tasks = columns.errors || columns.samples;
    if (of_samples && of_tasks) {
        detail::refuse_both(columns.label ? "label_column" : "prediction_column",
                            columns.errors ? "errors_column" : "samples_column");
    }
    const auto unless = [](bool ruled_out, const detail::text_fields& names) {
        return ruled_out ? detail::text_fields() : names;
    };
    detail::table_reader table(
        source,
        {.columns = {{"label_column", columns.label,
                      unless(of_tasks, {"label y", "y_true true actual target truth y_test labels true_label "
                                                   "ground_truth observed reference class"})},
                     {"prediction_column", columns.prediction,
                      unless(of_tasks, {"prediction predicted pred y_pred predictions preds predicted_label "
                                        "pred_label y_hat yhat _pred_class"})},
                     {"task_column",
                      columns.task,
                      {"task task_id", "site subject participant site_id subject_id participant_id",
                       "tasks hospital school center centre client user dataset"}},
                     {"errors_column", columns.errors,
                      unless(of_samples, {"errors n_errors num_errors mistakes", "error error_rate err",
                                          "accuracy acc"})},
                     {"samples_column", columns.samples,
                      unless(of_samples,
                             {"n_test samples", "n size support n_samples num_samples sample_size"})},
                     {"against", columns.against, {}},
                     {"", {}, {"fold folds cv cv_fold fold_id kfold fold_# fold_no"}},
                     {"", {}, {"split", "set", "subset", "partition"}},
                     {"", {}, {"seed", "repeat", "run"}},
                     {"", {}, {"val_accuracy", "val_acc", "val_error"}}},
         .rows_are = "rows",
         .suffices = detail::names_a_table,
         .in_words =
             "a label and a prediction, or else a task's samples and its errors, error rate or accuracy"});
    if (table.has(detail::of_fold) ||
        (table.has(detail::of_task) && detail::is_among(detail::plain_heading(table.heading(detail::of_task)),
                                                        "fold folds cv split seed run repeat"))) {
        detail::refuse(
            "folds",
            {source.name, ": the column ",
             detail::in_quotes(table.heading(table.has(detail::of_fold) ? detail::of_fold : detail::of_task)),
             detail::folds_are_no_tasks});
    }
    if (table.has(detail::of_label) && table.has(detail::of_prediction)) {
        table.doubt_rivals(detail::of_label, tally.remarks);
        detail::read_samples(table, tally);
    } else {
        detail::read_tasks(table, tally);
        if (table.has(detail::of_validation) && !columns.errors &&
            !detail::lower_case(table.heading(detail::of_errors)).starts_with("test")) {
            tally.remarks.warn("maybe-training",
                               {source.name, ": the column ",
                                detail::in_quotes(table.heading(detail::of_errors)), " is read, but beside ",
                                detail::in_quotes(table.heading(detail::of_validation)),
                                " it may be of the training samples. Say which is right with ",
                                input_name{"errors_column"}, "."});
        }
    }
    if (data_of(tally).tasks.empty()) {
        detail::reject_file(source.name, {"has no rows under its header"});
    }
    detail::doubt_spellings(tally, source.name);
    detail::doubt_dashes(tally, source.name);
    table.report_skipped(tally.remarks);
    return tally;
}

} // namespace kernbound
