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

class run_watch {
public:
    /// On the first row. `names` has the positions of the tasks' and the groups' names, which must not be of
    /// folds or seeds. Ids may repeat `in_groups`, as a group counts once.
    explicit run_watch(const column_roles& roles, const std::vector<std::size_t>& names = {},
                       bool in_groups = false) {
        for (std::size_t at = 0; at < roles.headings.size(); ++at) {
            const heading& named = roles.headings[at];
            const bool has_names = std::ranges::count(names, at) > 0;
            if (roles.has_role[at] && !has_names) {
                continue;
            }
            const bool of_seeds =
                named.is("seed seeds random_seed random_state run run_id repeat repetition");
            const bool of_runs =
                of_seeds || (named.stem == "is" && named.words.size() == 2) || // is_train or is_test
                named.is(
                    "fold folds cv cv_fold fold_id kfold k_fold fold_no fold_idx fold_index split resample");
            if (of_runs || names_split(roles.table.first_word(at))) {
                watched_.push_back({roles.at(at), of_runs, of_seeds && !has_names});
            } else if (!has_names && !in_groups &&
                       named.is("id uid sample_id example_id image_id item_id instance_id record_id row_id "
                                "question_id doc_id filename file_name")) {
                ids_.push_back(roles.at(at));
            }
        }
    }

    /// Reads the current row, whose task has that number. Tasks are numbered as they come.
    void read(std::size_t task) {
        for (watched_column& each : watched_) {
            each.read(each.may_vary_by_task ? task : 0);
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
        for (const watched_column& each : watched_) {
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
    struct watched_column {
        column cells;
        bool of_runs; ///< by its heading; else it is watched only while it holds names of splits
        bool may_vary_by_task;
        std::vector<std::string> first_values = {};
        bool only_splits = true;
        bool has_training = false;
        bool varies = false;

        void read(std::size_t task) {
            const table_cell found = cells.cell();
            if (task == first_values.size()) {
                first_values.emplace_back(found.text);
            } else if (found.text == first_values[task] || (!of_runs && (found.missing || !only_splits))) {
                return;
            }
            only_splits = only_splits && names_split(found.text);
            has_training = has_training || has_word(words_of(found.text), training_words);
            varies = varies || lower_case(found.text) != lower_case(first_values[task]);
            if (of_runs && varies && !only_splits) {
                cells.refuse_line(cells.table->line(), "repeated-runs",
                                  {folds_are_no_tasks,
                                   ". If each value is of another task, name the tasks' "
                                   "column. If the column means something else, rename it"});
            }
        }
    };

    /// In a fixed memory. Where two hashes want one slot, an even slot keeps the earlier and an odd one the
    /// later, so that both near and far repeats show in the longest table.
    bool is_repeated(std::uint64_t hash) {
        hashes_.resize(std::size_t{1} << 20U);
        const std::size_t slot = hash % hashes_.size();
        const std::uint64_t held = hashes_[slot];
        hashes_[slot] = slot % 2 == 1 || held == 0 ? hash : held;
        return held == hash;
    }

    std::vector<watched_column> watched_;
    std::vector<column> ids_;
    std::string id_;
    std::vector<std::uint64_t> hashes_;
};

} // namespace kernbound::detail
