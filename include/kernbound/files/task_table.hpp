/// From columns to a tally, where a line is a task: its samples, and its errors in some measure.
#pragma once

#include <kernbound/files/test_columns.hpp>

namespace kernbound::detail {

/// Beside n_train, a column n may count the training samples too.
inline void check_sizes(const test_roles& roles) {
    const auto is_training_size = [](const heading& each) { return each.of_training && each.is(size_stems); };
    if (!roles.asked.samples_each && !roles.sizes.chosen && !heading(roles.sizes.title()).of_tests &&
        std::ranges::any_of(roles.headings, is_training_size)) {
        roles.sizes.refuse("ambiguous-column",
                           {", beside the sizes of the training sets, may count more than "
                            "the test samples. Name theirs with ",
                            input_name{"samples_column"}});
    }
}

inline double read_size(const column& sizes, const std::optional<sample_count>& stated) {
    const double size = sizes ? sizes.number(number_kind::count) : stated->to_double();
    if (size < 1 || size > 1e15 || size != std::floor(size)) {
        sizes.table->refuse_row("out-of-range", {"the number of samples is ", size,
                                                 ", but must be a whole number from 1 to the limit of 1e15"});
    }
    if (stated && size != stated->to_double()) {
        sizes.refuse_cell("inputs-conflict", {", which contradicts ", input_name{"samples"}});
    }
    return size;
}

/// Values above 1 are percentages, unless they may be counts, or another model's may be fractions.
inline void check_scales(const error_column& own, const std::vector<error_column>& rivals, bool has_measure) {
    const heading named(own.cells.title());
    if (!has_measure && own.is_percent() && !own.says_percent() && own.is_whole() &&
        has_word(named.words, "error err") && !has_word(named.words, "rate")) {
        own.cells.refuse("unknown-measure",
                         {" may hold counts or percentages. Say which with ", input_name{"measure"}});
    }
    for (const error_column& rival : rivals) {
        rival.check_scale();
        const error_column& small = own.is_percent() ? rival : own;
        if (own.is_percent() != rival.is_percent() && small.largest() > 0) {
            small.cells.refuse("ambiguous-number",
                               {" may hold fractions, or percentages as another model's does. Write all in "
                                "one way, with (%) after the names of percentages"});
        }
    }
}

/// Several columns may have a claim to be the model's errors, each in its own measure. The most exact wins.
inline count_range agreed_errors(const column& errors, const std::vector<error_column>& claimants,
                                 std::size_t at, const task_line& task) {
    const error_column& first = claimants.front();
    count_range agreed = first.errors(at, task.samples);
    for (const error_column& each : std::span(claimants).subspan(1)) {
        if (abs(each.rate(at, task.samples) - first.rate(at, task.samples)) >
            each.rounding(at) + first.rounding(at) + 1e-12) {
            errors.refuse_disagreement(task.line, each.cells.positions[0]);
        }
        const count_range own = each.errors(at, task.samples);
        agreed = own.is_exact() ? own : agreed;
    }
    return agreed;
}

inline test_tally read_tasks(test_roles& roles, test_tally tally) {
    if (roles.groups) {
        roles.groups.refuse("inputs-conflict",
                            {" is the ", input_name{"group_column"},
                             ", which needs a line for each sample, and not for each task"});
    }
    check_sizes(roles);
    const error_measure measure = measure_of(roles.models, roles.asked.measure);
    std::vector<error_column> claimants;
    for (const std::size_t at : roles.errors.positions) {
        claimants.emplace_back(roles.at(at),
                               claimants.empty() ? measure : roles.headings[at].measure().value_or(measure));
    }
    std::vector<error_column> rivals;
    for (const column& rival : std::span(roles.models).subspan(1)) {
        rivals.emplace_back(rival, measure);
    }
    const std::vector<task_line> tasks = read_task_lines(roles, roles.tasks, [&] {
        const double samples = read_size(roles.sizes, roles.asked.samples_each);
        std::ranges::for_each(claimants, &error_column::read_row);
        std::ranges::for_each(rivals, &error_column::read_row);
        return samples;
    });
    std::ranges::for_each(claimants, &error_column::check_scale);
    check_scales(claimants.front(), rivals, roles.asked.measure.has_value());
    refuse_summaries(tasks, claimants.front());
    for (std::size_t at = 0; at < tasks.size(); ++at) {
        rival_list<count_range> others;
        for (const error_column& rival : rivals) {
            others.push_back(rival.errors(at, tasks[at].samples));
        }
        tally.add_task(tasks[at].name, tasks[at].samples,
                       agreed_errors(roles.errors, claimants, at, tasks[at]), others);
    }
    return tally;
}

} // namespace kernbound::detail
