/// Watches a table's other columns for lines that are no test samples, or the same ones again.
/// See docs/tables.md#what-is-refused.
#pragma once

#include <kernbound/files/columns.hpp>
#include <kernbound/statistics/tally.hpp>

namespace kernbound::detail {

inline bool names_split(std::string_view text) {
    const std::vector<std::string> words = words_of(text.size() <= 16 ? text : "");
    return (words.size() == 1 || (words.size() == 2 && is_among(words[1], "set data split"))) &&
           (is_among(words[0], training_words) || is_among(words[0], test_words));
}

/// A column that may hold only the names of splits, such as train and test.
struct split_column {
    column cells;
    std::string first = {};
    bool only_splits = true;
    bool has_training = false;
    bool varies = false;

    void read() {
        const table_cell found = cells.cell();
        if (only_splits && !found.missing && found.text != first) {
            first = first.empty() ? found.text : first;
            only_splits = names_split(found.text);
            has_training = has_training || has_word(words_of(found.text), training_words);
            varies = varies || lower_case(found.text) != lower_case(first);
        }
    }
};

/// A column of folds or seeds, which has to keep one value. Names of splits are left to split_column.
struct constant_column {
    column cells;
    bool may_vary_by_task;
    std::vector<std::string> first_values = {};

    void read(std::size_t task) {
        const std::string_view text = cells.cell().text;
        const std::size_t at = may_vary_by_task ? task : 0;
        if (at == first_values.size()) {
            first_values.emplace_back(text);
        }
        const std::string& first = first_values[at];
        if (text != first && lower_case(text) != lower_case(first) &&
            !(names_split(text) && names_split(first))) {
            cells.refuse_line(cells.table->line(), "repeated-runs",
                              {folds_are_no_tasks, ". If each value is of another task, name the tasks' "
                                                   "column. If the column means something else, rename it"});
        }
    }
};

/// Whether a flag, such as is_train or is_test, says that the row is no test sample.
inline bool flags_training(const heading& named, std::string_view text) {
    return named.of_training ? value_in(text) == 1
                             : has_word(named.words, "test holdout heldout") && value_in(text) == 0;
}

class split_and_repeat_check {
public:
    /// On the first row. `names` has the positions of the tasks' and the groups' names, which must not be of
    /// folds or seeds. Ids may repeat `in_groups`, as a group counts once.
    explicit split_and_repeat_check(const column_roles& roles, const std::vector<std::size_t>& names = {},
                                    bool in_groups = false) {
        for (std::size_t at = 0; at < roles.headings.size(); ++at) {
            const heading& named = roles.headings[at];
            const bool has_names = std::ranges::count(names, at) > 0;
            if (roles.has_role[at] && !has_names) {
                continue;
            }
            const bool is_flag = named.stem == "is" && named.words.size() == 2;
            const bool of_seeds =
                named.is("seed seeds random_seed random_state run run_id repeat repetition");
            if (is_flag || of_seeds ||
                named.is("fold folds cv cv_fold fold_id kfold k_fold fold_no fold_idx fold_index split "
                         "resample")) {
                constants_.push_back({roles.at(at), of_seeds && !has_names});
            }
            if (is_flag && flags_training(named, roles.table.cell(at).text)) {
                training_flag_ = roles.at(at);
            }
            if (const auto word = roles.table.first_word(at); !word || names_split(*word)) {
                splits_.push_back({roles.at(at)});
            }
            if (!has_names && !in_groups &&
                named.is("id uid sample_id example_id image_id item_id instance_id record_id row_id "
                         "question_id doc_id filename file_name")) {
                ids_.push_back(roles.at(at));
            }
        }
    }

    /// Reads the current row, whose task has that number. Tasks are numbered as they come.
    void read(std::size_t task) {
        std::ranges::for_each(splits_, &split_column::read);
        for (constant_column& each : constants_) {
            each.read(task);
        }
        id_.clear();
        for (const column& part : ids_) { // several columns of ids name a sample together
            if (const table_cell found = part.cell(); !found.missing) {
                id_.append(id_.empty() ? "" : ", ").append(found.text);
            }
        }
        if (!id_.empty() && is_repeated(std::hash<std::string>()(id_) + (task + 1) * 0x9E3779B97F4A7C15U)) {
            ids_[0].refuse_line(
                ids_[0].table->line(), "repeated-runs",
                {" has ", in_quotes(id_),
                 " again. A sample counts once, however many runs predicted it: keep one run, "
                 "or name the column as holdout's ",
                 input_name{"group_column"}});
        }
    }

    /// Once every row is read.
    void finish(bool may_be_training = false) const {
        if (training_flag_ && !may_be_training) {
            training_flag_->refuse("training-samples", {training_is_no_test});
        }
        for (const split_column& each : splits_) {
            if (each.only_splits && each.has_training && (each.varies || !may_be_training)) {
                each.cells.refuse("training-samples", {training_is_no_test});
            }
            if (each.only_splits && each.varies) {
                each.cells.refuse("several-splits", {" names several splits. Samples that tuned the model "
                                                     "bound nothing: keep the test samples alone"});
            }
        }
    }

private:
    /// In a fixed memory. Where two hashes want one slot, an even slot keeps the earlier and an odd one the
    /// later, so that both near and far repeats show in the longest table.
    bool is_repeated(std::uint64_t hash) {
        hashes_.resize(std::size_t{1} << 20U);
        const std::size_t slot = hash % hashes_.size();
        const std::uint64_t held = hashes_[slot];
        hashes_[slot] = slot % 2 == 1 || held == 0 ? hash : held;
        return held == hash;
    }

    std::vector<split_column> splits_;
    std::vector<constant_column> constants_;
    std::optional<column> training_flag_;
    std::vector<column> ids_;
    std::string id_;
    std::vector<std::uint64_t> hashes_;
};

} // namespace kernbound::detail
