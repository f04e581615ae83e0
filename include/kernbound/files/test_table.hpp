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
    const auto add = [&](auto to_tally, std::string_view task, std::string_view truth, const auto& read) {
        const auto field = [&](std::size_t column, std::string_view what) {
            return read(present(table, column, what), what);
        };
        const auto label = field(of_label, truth);
        const auto predicted = field(of_prediction, "the prediction");
        (tally.*to_tally)(task, label, predicted,
                          table.has(of_rival) ? std::optional(field(of_rival, "the rival's prediction"))
                                              : std::nullopt);
    };
    std::string last_task = "all";
    split_watch watch(table, tally.remarks);
    while (table.next_row()) {
        watch.read();
        if (table.has(of_task) && table[of_task] != last_task) {
            last_task = task_name(table, table[of_task], false);
        }
        if (const std::string_view first = table.unwanted_first();
            !first.empty() && first.size() <= 7 && first.front() > '9') {
            refuse_summary(table, first, false);
        }
        if (data_of(tally).loss.kind == loss_kind::error) {
            add(&test_tally::add_labels, last_task, "the label", [](auto field, auto) { return field; });
        } else {
            add(&test_tally::add_values, last_task, "the true value",
                [&](auto field, auto what) { return table.real(field, what); });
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
        return any_of(labels, [&](const std::string& label) { return is_among(label, words); });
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

inline table_form test_form(const test_columns& columns) {
    const bool of_samples = columns.label || columns.prediction;
    const bool of_tasks = columns.errors || columns.samples;
    if (of_samples && of_tasks) {
        refuse_both(columns.label ? "label_column" : "prediction_column",
                    columns.errors ? "errors_column" : "samples_column");
    }
    const auto unless = [](bool ruled_out, const text_fields& names) {
        return ruled_out ? text_fields() : names;
    };
    return {
        .columns = {{"label_column", columns.label,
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
                     unless(of_samples,
                            {"errors n_errors num_errors mistakes", "error error_rate err", "accuracy acc"})},
                    {"samples_column", columns.samples,
                     unless(of_samples,
                            {"n_test samples", "n size support n_samples num_samples sample_size"})},
                    {"against", columns.against, {}},
                    {"", {}, {"fold folds cv cv_fold fold_id kfold fold_# fold_no"}},
                    {"", {}, {"split", "set", "subset", "partition"}},
                    {"", {}, {"seed", "repeat", "run"}},
                    {"", {}, {"val_accuracy", "val_acc", "val_error"}}},
        .rows_are = "rows",
        .suffices = names_a_table,
        .in_words =
            "a label and a prediction, or else a task's samples and its errors, error rate or accuracy"};
}

inline test_tally tally_of(const text_source& source, const test_columns& columns, test_tally tally) {
    table_reader table(source, test_form(columns));
    const auto heading = [&](std::size_t column) { return table.has(column) ? table.heading(column) : ""; };
    if (table.has(of_fold) ||
        is_among(plain_heading(heading(of_task)), "fold folds cv split seed run repeat")) {
        refuse("folds",
               {source.name, ": the column ",
                in_quotes(table.has(of_fold) ? heading(of_fold) : heading(of_task)), folds_are_no_tasks});
    }
    if (table.has(of_label) && table.has(of_prediction)) {
        table.doubt_rivals(of_label, tally.remarks);
        read_samples(table, tally);
    } else {
        read_tasks(table, tally);
        if (table.has(of_validation) && !columns.errors &&
            !lower_case(heading(of_errors)).starts_with("test")) {
            tally.remarks.warn("maybe-training",
                               {source.name, ": the column ", in_quotes(heading(of_errors)),
                                " is read, but beside ", in_quotes(heading(of_validation)),
                                " it may be of the training samples. Say which is right with ",
                                input_name{"errors_column"}, "."});
        }
    }
    if (data_of(tally).tasks.empty()) {
        reject_file(source.name, {"has no rows under its header"});
    }
    doubt_spellings(tally, source.name);
    doubt_dashes(tally, source.name);
    table.report_skipped(tally.remarks);
    return tally;
}

} // namespace detail

inline test_tally read_test_table(const text_source& source, const test_columns& columns = {},
                                  const loss_rule& loss = {}) {
    return detail::tally_of(source, columns, test_tally(loss));
}

} // namespace kernbound
