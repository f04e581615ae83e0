/// From columns to a tally, where a line is a sample: a label or a true value with its predictions, or a mark
/// of right or wrong.
#pragma once

#include <kernbound/files/label_column.hpp>
#include <kernbound/files/test_columns.hpp>
#include <kernbound/statistics/foreign_labels.hpp>

namespace kernbound::detail {

class sample_reader {
public:
    /// On the table's first row.
    sample_reader(const test_roles& roles, test_tally empty)
        : roles_(roles), tally_(std::move(empty)),
          watch_(roles, positions_of({roles.tasks, roles.groups}), static_cast<bool>(roles.groups)) {
        if (!roles.tasks) {
            tasks_("all");
        }
    }

    /// The samples' tally, or the groups' if some group has several samples.
    test_tally read() && {
        if (roles_.kind == line_kind::mark) {
            read_marks();
        } else if (data_of(tally_).loss.kind == loss_kind::error) {
            read_labels();
        } else {
            read_values();
        }
        watch_.finish();
        if (std::ranges::all_of(groups_, [](const group_sum& each) { return each.samples == 1; })) {
            return std::move(tally_);
        }
        check_predictions(data_of(tally_));
        test_tally means(data_of(tally_).loss, data_of(tally_).rivals);
        for (group_sum& each : groups_) {
            std::ranges::for_each(each.losses, [&](double& sum) { sum /= each.samples; });
            means.add_group(tasks_.texts[each.task], each.losses, share_rounding * each.samples);
        }
        return means;
    }

private:
    /// Lines that are alike in every column in use.
    struct outcome {
        std::size_t task;
        std::size_t group = 0;
        std::size_t times = 0;
        std::vector<std::size_t> cells = {}; ///< as the caller of distinct_outcomes() numbers them
    };

    struct group_sum {
        std::size_t task;
        std::vector<double> losses; ///< each model's, as shares of the largest
        double samples = 0;
    };

    static std::vector<std::size_t> positions_of(const std::vector<column>& columns) {
        std::vector<std::size_t> all;
        for (const column& each : columns) {
            all.insert(all.end(), each.positions.begin(), each.positions.end());
        }
        return all;
    }

    std::size_t read_task() {
        const std::size_t known = tasks_.texts.size();
        const std::size_t task = tasks_(task_name(roles_.tasks));
        if (task == known) {
            roles_.tasks.check_utf8(tasks_.texts.back());
        }
        return task;
    }

    /// With the row's task and group.
    outcome begin_outcome() {
        const std::size_t task = roles_.tasks ? read_task() : 0;
        if (!roles_.groups) {
            return {task};
        }
        const std::size_t group = group_names_(roles_.groups.text());
        groups_.resize(group_names_.texts.size(), {task, std::vector<double>(roles_.models.size())});
        if (groups_[group].task != task) {
            roles_.groups.refuse_cell("group-in-two-tasks",
                                      {" in two tasks, which are then not independent. Give one task at a "
                                       "time, or if these are two groups, give them different names"});
        }
        return {task, group};
    }

    void add_to_group(std::size_t group, std::size_t times, const auto& loss_of_model) {
        if (roles_.groups) {
            groups_[group].samples += static_cast<double>(times);
            for (std::size_t model = 0; model < roles_.models.size(); ++model) {
                groups_[group].losses[model] += static_cast<double>(times) * loss_of_model(model);
            }
        }
    }

    /// Only the first line of each is read, by `number_in(k)` for the k-th of the columns.
    std::vector<outcome> distinct_outcomes(const std::vector<column>& columns, const auto& number_in) {
        const std::vector<std::size_t> in_use =
            positions_of({roles_.tasks, roles_.groups, {&roles_.table, positions_of(columns)}});
        std::vector<outcome> outcomes;
        std::unordered_map<std::string, std::size_t> numbers;
        numbers.reserve(4096); // with few outcomes, each then has a bucket to itself
        std::string key;
        do {
            key.clear();
            for (const std::size_t position : in_use) {
                const table_cell found = roles_.table.cell(position);
                // Bytes that no UTF-8 has end the cell, and tell "NA" from NA, and " a" from a space before
                // a.
                const bool is_padded = found.padded.size() != found.text.size();
                key.append(found.padded).push_back(found.missing ? '\xFD' : is_padded ? '\xFE' : '\xFF');
            }
            const std::size_t number = numbers.try_emplace(key, outcomes.size()).first->second;
            if (number == outcomes.size()) {
                outcomes.push_back(begin_outcome());
                for (std::size_t k = 0; k < columns.size(); ++k) {
                    outcomes.back().cells.push_back(number_in(k));
                }
            }
            ++outcomes[number].times;
            watch_.read(outcomes[number].task);
        } while (roles_.table.next_row());
        return outcomes;
    }

    void read_marks() {
        const auto is_wrong = [&](std::size_t model) {
            const double mark = value_in(roles_.models[model].text()).value_or(-1);
            if (mark != 0 && mark != 1) {
                roles_.models[model].refuse_cell(
                    "missing-column",
                    {", which is not 0, 1, true or false. If a line is a task, its number of test samples is "
                     "missing. ",
                     columns_text(roles_.table), ". Say which it is with ", input_name{"samples_column"},
                     ", or give ", input_name{"samples"}});
            }
            return mark == 0 ? 1 : 0;
        };
        for (const outcome& each : distinct_outcomes(roles_.models, is_wrong)) {
            tally_.add_marks(tasks_.texts[each.task], {each.cells.begin(), each.cells.end()}, each.times);
            add_to_group(each.group, each.times, [&](std::size_t model) { return each.cells[model] > 0; });
        }
    }

    /// Whether 1.0 is the label 1 is known only at the end.
    void read_labels() {
        std::vector<column> columns = roles_.models;
        columns.insert(columns.begin(), roles_.labels);
        std::vector<label_column> labels(columns.begin(), columns.end());
        const auto outcomes = distinct_outcomes(columns, [&](std::size_t k) { return labels[k].read_row(); });
        if (!roles_.groups) {
            refuse_confusion_matrix(outcomes);
        }
        for (label_column& each : labels) {
            each.finish(labels.front());
        }
        for (const outcome& each : outcomes) {
            allow_interruption();
            std::vector<std::string_view> texts(labels.size());
            for (std::size_t k = 0; k < labels.size(); ++k) {
                texts[k] = labels[k][each.cells[k]];
            }
            tally_.add_labels(tasks_.texts[each.task], texts[0], texts[1],
                              std::vector(texts.begin() + 2, texts.end()), each.times);
            add_to_group(each.group, each.times,
                         [&](std::size_t model) { return texts[1 + model] != texts[0]; });
        }
    }

    void refuse_confusion_matrix(const std::vector<outcome>& outcomes) const {
        for (std::size_t at = 0; at < roles_.headings.size(); ++at) {
            if (!roles_.has_role[at] && roles_.headings[at].is("n count counts freq frequency") &&
                std::ranges::max(outcomes, {}, &outcome::times).times == 1) {
                roles_.at(at).refuse("counted-outcomes",
                                     {" seems to count each outcome, as in a confusion "
                                      "matrix. Give a line for each sample, or for each task"});
            }
        }
    }

    void read_values() {
        rival_list<double> rivals(std::vector<double>(roles_.models.size() - 1));
        do {
            const outcome line = begin_outcome();
            watch_.read(line.task);
            const double truth = roles_.labels.number(number_kind::real);
            const double own = roles_.models[0].number(number_kind::real);
            for (std::size_t at = 0; at < rivals.size(); ++at) {
                rivals[at] = roles_.models[1 + at].number(number_kind::real);
            }
            tally_.add_values(tasks_.texts[line.task], truth, own, rivals);
            add_to_group(line.group, 1, [&](std::size_t model) {
                return loss_share(data_of(tally_).loss, truth, model == 0 ? own : rivals[model - 1]);
            });
        } while (roles_.table.next_row());
    }

    const test_roles& roles_;
    test_tally tally_;
    split_and_repeat_check watch_;
    vocabulary tasks_;
    vocabulary group_names_;
    std::vector<group_sum> groups_;
};

inline test_tally read_samples(const test_roles& roles, test_tally empty) {
    if (roles.kind == line_kind::mark) {
        measure_of(roles.models, roles.asked.measure); // refuses a rival's column of errors
    }
    for (const column& each : {roles.labels, roles.predictions}) {
        if (const heading named(each ? each.title() : "");
            named.of_training && (named.is(label_stems) || named.is(prediction_stems))) {
            each.refuse("training-samples", {training_is_no_test});
        }
    }
    roles.table.go_to_first_row();
    return sample_reader(roles, std::move(empty)).read();
}

} // namespace kernbound::detail
