/// Test sets, and the certificates that need only counts, from the inputs.
#pragma once

#include "inputs.hpp"

#include <kernbound/files/rates.hpp>
#include <kernbound/files/scores.hpp>
#include <kernbound/test_sets.hpp>

namespace frontend {

inline kb::loss_rule loss_from(const inputs& given) {
    return kb::detail::check(kb::loss_rule{given.loss.value_or(kb::loss_kind::error), given.clip.optional()});
}

inline kb::holdout_options holdout_options_from(const inputs& given) {
    return {delta_from(given), given.kernels.value_or(1), given.weights.value_or(kb::task_weights::size),
            given.held_out.is_given()};
}

inline kb::test_columns test_columns_from(const inputs& given) {
    return {.label = given.label_column.optional(),
            .prediction = given.prediction_column.optional(),
            .task = given.task_column.optional(),
            .errors = given.errors_column.optional(),
            .samples = given.samples_column.optional(),
            .against = given.against.all(),
            .group = given.group_column.optional(),
            .measure = given.measure.optional(),
            .samples_each = given.samples.optional()};
}

inline kb::score_columns score_columns_from(const inputs& given) {
    return {given.label_column.optional(), given.score_column.optional()};
}

inline kb::rate_columns rate_columns_from(const inputs& given) {
    return {given.errors_column.optional(), given.task_column.optional(), given.measure.optional()};
}

inline kb::report test_set_bound_for(const inputs& given) {
    forbid(given.of_table + option_list{&given.latex}, " goes only with ", given.table.named());
    if (!given.errors && !given.samples) {
        refuse("missing-input",
               {"give ", given.table.named(), ", or ", given.errors.named(), " and ", given.samples.named()});
    }
    return kb::holdout_report({kb::count(*given.errors), *given.samples}, delta_from(given), given.spelt);
}

inline double power_from(const inputs& given) {
    return given.power.value_or(kb::detail::usual_power);
}

inline kb::report test_size_for(const inputs& given) {
    if (given.gain) {
        return kb::gain_size_report({*given.gain, *given.disagreement, power_from(given), delta_from(given)});
    }
    forbid({&given.disagreement}, " goes only with ", given.gain.named());
    return kb::test_size_report({*given.error_rate, *given.epsilon, delta_from(given), power_from(given)});
}

inline kb::report test_sets_for(const inputs& given) {
    return kb::test_sets_report({*given.error_rate, *given.task_spread, *given.risk, *given.task_cost,
                                 power_from(given), delta_from(given), given.kernels.value_or(1)});
}

inline kb::report compression_for(const inputs& given) {
    given.kept.require();
    std::vector<kb::compressed_task> tasks;
    for (const kb::count kept : given.kept.all()) {
        tasks.push_back({kept, given.samples.once_or_for_task(tasks.size(), given.kept)});
    }
    kb::choice_options options{delta_from(given), given.choices.value_or(given.kernels.value_or(1))};
    options.sharing = sharing_from(given).value_or(options.sharing);
    return compression_report(tasks, options, given.spelt);
}

inline kb::report next_task_for(const kb::error_rates& read, const inputs& given) {
    return kb::next_task_report(read.rates, {delta_from(given), given.kernels.value_or(1)}, read.remarks,
                                given.spelt);
}

} // namespace frontend
