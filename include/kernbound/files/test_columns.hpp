/// Which columns of a table of test outcomes hold what. See docs/tables.md#columns.
#pragma once

#include <kernbound/files/task_lines.hpp>

#include <functional>
#include <span>

namespace kernbound {

/// The columns' names in the header, in any case. One that is left out is one of the usual names.
struct test_columns {
    std::optional<std::string> label = {};
    std::optional<std::string> prediction = {};
    std::optional<std::string> task = {};
    std::optional<std::string> errors = {}; ///< or whatever `measure` says
    std::optional<std::string> samples = {};
    detail::rival_list<std::string> against = {}; ///< their predictions, or their errors
    std::optional<std::string> group = {};
    std::optional<error_measure> measure = {};             ///< of `errors` and `against`
    std::optional<detail::sample_count> samples_each = {}; ///< every task's, in the place of `samples`
};

namespace detail {

inline constexpr std::string_view label_stems =
    "label y y_true true actual target truth labels true_label ground_truth observed obs reference class";
inline constexpr std::string_view prediction_stems =
    "prediction predicted pred y_pred predictions preds predicted_label pred_label y_hat yhat pred_class "
    "predicted_class";
inline constexpr std::string_view size_stems =
    "samples n size support total n_samples num_samples sample_size num set_size n_total";

/// What a line holds.
enum class line_kind { prediction, mark, task };

struct test_roles : column_roles {
    const test_columns& asked;
    column labels = choose("the true labels", "label_column", asked.label);
    column predictions = choose("the predictions", "prediction_column", asked.prediction);
    column tasks = choose("the tasks", "task_column", asked.task);
    column groups = choose("the groups", "group_column", asked.group);
    column errors = choose("the errors or accuracies", "errors_column", asked.errors);
    column sizes = choose("the tasks' numbers of test samples", "samples_column", asked.samples);
    std::vector<column> models; ///< the predictions or the errors, and then the rivals'
    line_kind kind = line_kind::prediction;

    test_roles(data_table& read, const test_columns& columns) : column_roles(read), asked(columns) {
        for (const std::string& name : asked.against) {
            models.push_back(choose("a rival", "against", name));
        }
        if (!asks_for_errors()) {
            claim(labels, label_stems);
            claim(predictions, prediction_stems);
        }
        if (!(labels && predictions) && !asked.label && !asked.prediction) {
            claim_errors();
        }
        models.insert(models.begin(), kind == line_kind::prediction ? predictions : errors);
        claim_tasks(*this, tasks);
        if (kind != line_kind::task) {
            claim(groups, "patient patient_id");
            claim(groups, "recording recording_id");
        }
    }

    /// The first role that needs a column and has none.
    [[nodiscard]] const column* missing() const {
        if (kind == line_kind::prediction && !labels) {
            return &labels;
        }
        if (const auto model = std::ranges::find_if(models, std::logical_not()); model != models.end()) {
            return &*model;
        }
        if (kind == line_kind::task && !asked.samples_each && !sizes) {
            return &sizes;
        }
        return tasks.chosen && !tasks ? &tasks : groups.chosen && !groups ? &groups : nullptr;
    }

private:
    [[nodiscard]] bool asks_for_errors() const {
        return asked.errors || asked.samples || asked.samples_each || asked.measure;
    }

    void claim_errors() {
        claim_where(errors, [](const heading& each) {
            return !each.of_training && each.measure() &&
                   (each.of_tests ||
                    each.is("errors n_errors num_errors mistakes error error_rate err accuracy "
                            "acc correct n_correct num_correct is_correct successes"));
        });
        claim(sizes, size_stems);
        const auto measure = asked.measure || !errors ? asked.measure : heading(errors.title()).measure();
        if (!sizes && !asked.samples && !asked.samples_each && measure == error_measure::correct) {
            kind = line_kind::mark;
        } else if (errors || asks_for_errors() || (sizes && !labels && !predictions)) {
            kind = line_kind::task;
        }
    }
};

} // namespace detail
} // namespace kernbound
