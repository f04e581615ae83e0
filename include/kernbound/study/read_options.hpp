/// What goes with trained models, from named inputs.
#pragma once

#include <kernbound/catalogue/pilot.hpp>
#include <kernbound/catalogue/read_questions.hpp>
#include <kernbound/statistics/compression.hpp>

namespace kernbound {

/// With `scores`, the kernel's bound is a part of their scale.
inline certify_options certify_options_from(const named_inputs& given) {
    const problem settings = settings_from(given);
    return {.delta = settings.delta,
            .kernels = given.optional_whole("kernels").value_or(1),
            .sharing = settings.sharing,
            .costs = given.optional_whole("costs").value_or(1),
            .family = given.has("family") ? std::optional(settings.family) : std::nullopt,
            .kernel_bound = given.has("scores") ? std::nullopt : given.optional_real("kernel_bound"),
            .next_task = given.has("next_task")};
}

inline pilot_query pilot_from(const named_inputs& given) {
    return {given.has("budget") && !given.has("risk") ? pilot_query().risk
                                                      : detail::required(given.real("risk")),
            given.optional_whole("tasks"),
            given.optional_real("task_cost"),
            given.optional_real("power").value_or(pilot_query().power),
            given.optional_real("spread"),
            given.optional_real("budget")};
}

/// The scale of that task's `scores`, if they are raw decision values.
inline std::optional<score_scale> scale_from(const named_inputs& given, std::size_t task) {
    const bool raw = given.has("weight_norm");
    if (raw != given.has("bias") || raw != given.has("kernel_bound")) {
        detail::refuse("missing-input", {"raw decision values need all of ", input_name{"weight_norm"}, ", ",
                                         input_name{"bias"}, " and ", input_name{"kernel_bound"}});
    }
    const auto own = [&](std::string_view name) {
        return parse_real(given.one_for_each(name, "scores").at(task), name);
    };
    return raw ? std::optional(score_scale{own("weight_norm"), own("bias"), given.real("kernel_bound")})
               : std::nullopt;
}

inline std::vector<compressed_task> compressed_from(const named_inputs& given) {

    std::vector<compressed_task> tasks;
    const std::vector<std::string> kept =
        given.all("kept").empty() ? std::vector{given.text("kept")} : given.all("kept");
    for (const std::string& samples : given.one_for_each("samples", "kept", true)) {
        tasks.push_back(
            {count::parse(kept[tasks.size()], {"kept", 0}), count::parse(samples, {"samples", 1})});
    }
    return tasks;
}

} // namespace kernbound
