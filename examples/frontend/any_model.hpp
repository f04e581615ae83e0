/// The certificate from a model's bits or KL divergence, from the inputs.
#pragma once

#include "inputs.hpp"

#include <kernbound/report/any_model.hpp>

namespace frontend {

inline std::optional<kb::detail::model_draws> draws_from(const inputs& given) {
    if (!given.draws) {
        return std::nullopt;
    }
    const std::string text = text_of(*given.draws);
    if (text == "exact") {
        return kb::exact;
    }
    if (text.find_first_of("0123456789") == std::string::npos) {
        refuse("out-of-range", {given.draws.named(), " is ", kb::detail::in_quotes(text),
                                ", but must be a whole number or exact"});
    }
    return count_of(*given.draws, given.draws.name);
}

/// 500,200 may be meant as two tasks' sizes, and as one it would give far too low a risk.
inline std::vector<kb::count> sizes_from(const inputs& given) {
    for (const given_value& each : given.samples.values()) {
        if (const std::string text = text_of(each);
            text.find(',') != std::string::npos && text.find(",0") == std::string::npos) {
            refuse("ambiguous-number", {given.samples.named(), " is ", kb::detail::in_quotes(text),
                                        ": put spaces between the tasks' sizes, and no commas"});
        }
    }
    return given.samples.all();
}

inline kb::report pac_bayes_for(const inputs& given) {
    return report_of(kb::pac_bayes_bound({.training_error = given.training_error.all(),
                                          .samples = sizes_from(given),
                                          .tasks = given.tasks.optional(),
                                          .shared_kl = given.shared_kl.optional(),
                                          .shared_bits = given.shared_bits.optional(),
                                          .task_kl = given.task_kl.all(),
                                          .task_bits = given.task_bits.all(),
                                          .draws = draws_from(given),
                                          .prefix_free = given.prefix_free.is_given(),
                                          .weights = given.weights.value_or(kb::task_weights::size),
                                          .next_task = given.next_task.is_given(),
                                          .delta = delta_from(given)}));
}

} // namespace frontend
