/// What goes with test sets, from named inputs.
#pragma once

#include <kernbound/catalogue/read_questions.hpp>
#include <kernbound/files/test_table.hpp>
#include <kernbound/statistics/holdout.hpp>
#include <kernbound/statistics/test_size.hpp>

namespace kernbound {

inline loss_rule loss_from(const named_inputs& given) {
    return detail::check(loss_rule{
        given.has("loss") ? static_cast<loss_kind>(given.choice("loss", loss_names)) : loss_kind::error,
        given.optional_real("clip")});
}

inline holdout_options holdout_options_from(const named_inputs& given) {
    return {settings_from(given).delta, given.optional_whole("kernels").value_or(1),
            given.has("weights") ? static_cast<task_weights>(given.choice("weights", task_weight_names))
                                 : task_weights::size,
            given.has("held_out")};
}

inline test_columns test_columns_from(const named_inputs& given) {
    return {given.optional_text("label_column"),   given.optional_text("prediction_column"),
            given.optional_text("task_column"),    given.optional_text("errors_column"),
            given.optional_text("samples_column"), given.optional_text("against")};
}

inline test_size_query test_size_from(const named_inputs& given) {
    given.forbid("disagreement", " goes only with ", {"gain"});
    return {given.real("error_rate"), given.real("epsilon"), settings_from(given).delta,
            given.optional_real("power")};
}

inline gain_size_query gain_size_from(const named_inputs& given) {
    gain_size_query query{.gain = given.real("gain"),
                          .disagreement = given.real("disagreement"),
                          .delta = settings_from(given).delta};
    query.power = given.optional_real("power").value_or(query.power);
    return query;
}

inline test_sets_query test_sets_from(const named_inputs& given) {
    test_sets_query query{.error_rate = given.real("error_rate"),
                          .task_spread = given.real("task_spread"),
                          .risk = given.real("risk"),
                          .task_cost = given.real("task_cost"),
                          .delta = settings_from(given).delta,
                          .kernels = given.optional_whole("kernels").value_or(1)};
    query.power = given.optional_real("power").value_or(query.power);
    return query;
}

} // namespace kernbound
