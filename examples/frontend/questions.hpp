/// Problems, bounds and questions from the inputs. What is left out keeps the library's default.
#pragma once

#include "any_model.hpp"

#include <kernbound/catalogue/compare.hpp>
#include <kernbound/report/answer.hpp>
#include <kernbound/report/break_even.hpp>
#include <kernbound/report/budget.hpp>
#include <kernbound/report/capacity.hpp>
#include <kernbound/report/comparison.hpp>

namespace frontend {

inline void read_model(kb::problem& read, const inputs& given) {
    read.training_error = *given.training_error;
    read.shared_kl = given.shared_kl.optional();
    read.shared_bits = given.shared_bits.optional();
    read.task_kl = given.task_kl.optional();
    read.task_bits = given.task_bits.optional();
    read.alone_kl = given.alone_kl.optional();
    read.alone_bits = given.alone_bits.optional();
    read.alone_training_error = given.alone_training_error.optional();
    read.draws = draws_from(given);
    read.prefix_free = given.prefix_free.is_given();
    kb::detail::check_model(read);
}

inline bool any_given(const option_list& options) {
    return std::ranges::any_of(options, &any_option::is_given);
}

/// What is not `needed` and not given is one fixed kernel, or the widest margin. A bound on any model has
/// none.
inline kb::problem problem_from(const inputs& given, const kb::needed_inputs& needed = {}) {
    kb::problem read{.family = needed.family ? *given.family : given.family.value_or(kb::fixed_kernel())};
    read.kernel_bound = given.kernel_bound.value_or(read.kernel_bound);
    read.norm = given.svm_c ? kb::svm_c(*given.svm_c) : given.norm ? *given.norm : read.norm;
    read.delta = delta_from(given);
    read.sides = given.sides ? 1 + static_cast<int>(*given.sides) : read.sides;
    read.sharing = sharing_from(given).value_or(read.sharing);
    read.log_base = given.log_base.value_or(read.log_base);
    read.cover = given.cover.value_or(read.cover);
    read.cover_constant = given.cover_constant.value_or(read.cover_constant);
    read.slack = given.slack.value_or(read.slack);
    read.spread = given.spread.optional();
    read.rank = given.rank.optional();
    read.linear_features = given.linear_features.optional();
    read.top_eigenvalue = given.top_eigenvalue.value_or(read.top_eigenvalue);
    if (needed.training_error || any_given(given.of_planned_model)) {
        read_model(read, given);
    }
    if (needed.training_error && !given.margin) {
        return read;
    }
    if (given.margin || !needed.margin) {
        read.margin = given.margin ? *given.margin : kb::detail::widest_margin(read);
    } else if (given.lipschitz) {
        read.lipschitz = *given.lipschitz;
    } else {
        refuse("missing-input",
               {given.margin.named(),
                " is required. If you do not know it, a plan from a pilot finds it, given a target ",
                given.risk.named()});
    }
    return read;
}

/// For a comparison, or a problem that is stated by itself: every input has to fit the others.
inline kb::problem whole_problem_from(const inputs& given, const kb::needed_inputs& needed = {}) {
    if (given.margin && given.lipschitz) {
        kb::detail::refuse_both(given.margin.name, given.lipschitz.name);
    }
    return problem_from(given, needed);
}

/// A list is several values, or one with colons.
inline kb::detail::parameter_value parameter_from(const inputs& given,
                                                  const kb::detail::bound_parameter& parameter) {
    const any_option& own = *given.find(input_for(parameter));
    if (!parameter.is_list) {
        return real_of(own.only_value(), own.name);
    }
    own.require();
    std::vector<kb::count> counts;
    for (const given_value& value : own.values()) {
        if (const auto* text = std::get_if<std::string>(&value)) {
            for (const std::string_view each : kb::detail::split(*text, ':')) {
                counts.push_back(count_of(std::string(each), own.name));
            }
        } else {
            counts.push_back(count_of(value, own.name));
        }
    }
    return counts;
}

/// Where `supplied` is false, a sweep fills that input in.
inline kb::solver solver_from(const kb::bound_entry& entry, const inputs& given,
                              const kb::needed_inputs& supplied = {}) {
    std::vector<kb::detail::parameter_value> values;
    for (const kb::detail::bound_parameter& parameter : entry.parameters) {
        values.push_back(parameter_from(given, parameter));
    }
    kb::needed_inputs needs = entry.about.needs;
    needs.family &= supplied.family;
    needs.margin &= supplied.margin;
    return entry.make(problem_from(given, needs), values);
}

using bound_choice = std::vector<const kb::bound_entry*>;

inline const kb::bound_entry* usual_bound(const inputs& given) {
    return any_given(given.of_planned_model) ? &kb::find_bound(bounds(), kb::pac_bayes_multitask::about.name)
                                             : &bounds().front();
}

/// Those that `bound` names, which commas may separate.
inline bound_choice chosen_bounds(const inputs& given) {
    bound_choice chosen;
    for (const std::string& list : given.bound.all()) {
        for (const std::string_view name : kb::detail::split(list, ',')) {
            chosen.push_back(&kb::find_bound(bounds(), name));
            if (std::ranges::count(chosen, chosen.back()) > 1) {
                refuse("inputs-conflict", {given.bound.named(), " '", name, "' is given twice"});
            }
        }
    }
    return chosen.empty() ? bound_choice{usual_bound(given)} : chosen;
}

inline bool has_parameter(const kb::bound_entry& entry, const any_option& input) {
    return std::ranges::count(entry.parameters, input.name, input_for) > 0;
}

/// Refuses the input if no chosen bound `reads` it, and names one that does.
inline void refuse_unless_read(const any_option& input, const bound_choice& chosen, const auto& reads) {
    if (input && std::ranges::none_of(chosen, [&](const kb::bound_entry* entry) { return reads(*entry); })) {
        const auto rank = [&](const kb::bound_entry& entry) { // ours are the tightest
            return std::pair(!reads(entry), entry.about.origin != kb::origin::derived_here);
        };
        const kb::input_name example{"bound", std::ranges::min_element(bounds(), {}, rank)->about.name};
        refuse("inputs-conflict", {input.named(), " is only for some bounds, such as ", example});
    }
}

/// So that no input is ignored in silence.
inline void refuse_unread_inputs(const inputs& given, const bound_choice& chosen) {
    for (const any_option* input : given.of_parameters) {
        refuse_unless_read(*input, chosen,
                           [&](const kb::bound_entry& entry) { return has_parameter(entry, *input); });
    }
    const auto needing = [](bool kb::needed_inputs::*need) {
        return [need](const kb::bound_entry& entry) { return entry.about.needs.*need; };
    };
    refuse_unless_read(given.slack, chosen, needing(&kb::needed_inputs::slack));
    refuse_unless_read(given.spread, chosen, needing(&kb::needed_inputs::spread));
    refuse_unless_read(given.rank, chosen, needing(&kb::needed_inputs::rank));
    refuse_unless_read(given.linear_features, chosen, needing(&kb::needed_inputs::rank));
    refuse_unless_read(given.top_eigenvalue, chosen, needing(&kb::needed_inputs::top_eigenvalue));
    refuse_unless_read(given.training_error, chosen, needing(&kb::needed_inputs::training_error));
}

inline std::vector<kb::solver> solvers_from(const bound_choice& chosen, const inputs& given,
                                            const kb::needed_inputs& supplied = {}) {
    std::vector<kb::solver> made;
    for (const kb::bound_entry* entry : chosen) {
        made.push_back(solver_from(*entry, given, supplied));
    }
    // Beside a margin, the Lipschitz constant is no problem's, but may be a bound's own parameter.
    if (std::ranges::none_of(made,
                             [](const kb::solver& each) { return each.problem.lipschitz.has_value(); })) {
        refuse_unless_read(given.lipschitz, chosen, [&](const kb::bound_entry& entry) {
            return has_parameter(entry, given.lipschitz);
        });
    }
    refuse_unread_inputs(given, chosen);
    return made;
}

inline const kb::bound_entry* one_bound_from(const inputs& given) {
    return given.bound ? &kb::find_bound(bounds(), *given.bound) : usual_bound(given);
}

inline kb::solver one_solver_from(const inputs& given) {
    return solvers_from({one_bound_from(given)}, given).front();
}

/// `needs_samples` is false for a bound that ignores them.
inline kb::any_query query_from(const inputs& given, kb::quantity unknown, bool needs_samples = true) {
    const bool reads_samples = unknown != kb::quantity::samples && (needs_samples || given.samples);
    return {unknown, given.tasks.value_or(1), reads_samples ? *given.samples : 1,
            unknown == kb::quantity::epsilon ? 0 : *given.epsilon};
}

template <kb::quantity Unknown>
kb::report answer_for(const inputs& given) {
    const kb::solver chosen = one_solver_from(given);
    return report_of(kb::ask(chosen, query_from(given, Unknown, chosen.about().needs.samples), bounds()),
                     given.spelt);
}

inline kb::report tasks_for(const inputs& given) {
    if (!given.beats) {
        return answer_for<kb::quantity::tasks>(given);
    }
    const std::vector<kb::solver> both = solvers_from(
        {one_bound_from(given), &kb::find_bound(bounds(), *given.beats, given.beats.name)}, given);
    return report_of(kb::break_even(both[0], both[1], {*given.epsilon}), given.spelt);
}

inline kb::any_query comparison_query_from(const inputs& given) {
    if (!given.samples && !given.epsilon) {
        refuse("missing-input",
               {"compare needs ", given.epsilon.named(), ", ", given.samples.named(), " or both"});
    }
    if (!given.samples || !given.epsilon) {
        return query_from(given, given.samples ? kb::quantity::epsilon : kb::quantity::samples);
    }
    forbid({&given.tasks}, " is what compare solves for, given the other two: leave out one of the three");
    return query_from(given, kb::quantity::tasks);
}

inline kb::comparison comparison_from(const inputs& given, const std::vector<kb::solver>& own = {}) {
    const kb::any_query query = comparison_query_from(given);
    const bool only_model =
        any_given(given.of_planned_model) && !any_given(given.of_kernels + given.of_predictors);
    const kb::problem problem =
        whole_problem_from(given, only_model ? kb::detail::only_complexity : kb::needed_inputs());
    if (!given.bound) {
        return kb::compare(problem, query, bounds(), own);
    }
    std::vector<kb::solver> chosen;
    for (const kb::bound_entry* entry : chosen_bounds(given)) {
        chosen.push_back(kb::detail::for_comparison(*entry, problem));
    }
    chosen.insert(chosen.end(), own.begin(), own.end());
    return kb::compare_only(problem, query, chosen, bounds());
}

inline kb::report comparison_for(const inputs& given) {
    return report_of(comparison_from(given), given.spelt);
}

/// What a sweep's bounds still need to be given.
inline kb::needed_inputs left_to_give(kb::quantity over) {
    return {.family = over != kb::quantity::pdim && over != kb::quantity::kernels,
            .margin = over != kb::quantity::margin};
}

inline kb::sweep_plan sweep_from(const inputs& given, const kb::progress_callback& progress) {
    using enum kb::quantity;
    const kb::quantity solve = *given.solve;
    const kb::quantity over = *given.over;
    for (const auto& [varied, options] : {std::pair<kb::quantity, option_list>{margin, {&given.margin}},
                                          {pdim, {&given.family}},
                                          {norm, {&given.norm, &given.svm_c}},
                                          {spread, {&given.spread}},
                                          {rank, {&given.rank}},
                                          {top_eigenvalue, {&given.top_eigenvalue}},
                                          {delta, given.of_delta}}) {
        if (varied == over || varied == solve) {
            forbid(options, " is what this sweep varies or solves for: leave it out");
        }
    }
    const auto end = [&](const option<given_value>& own) -> kb::detail::axis_value {
        if (kb::detail::is_count(over)) {
            return count_of(*own, own.name);
        }
        return real_of(*own, own.name);
    };
    return {.solve = solve,
            .over = over,
            .from = end(given.from),
            .to = end(given.to),
            .points = *given.points,
            .tasks = given.tasks.optional(),
            .samples = given.samples.optional(),
            .epsilon = given.epsilon.optional(),
            .progress = progress,
            .shared_and_apart = given.shared_and_apart.is_given(),
            .threads = threads_from(given)};
}

enum class plan_kind { by_bound, from_pilot, by_test_sets };

/// Each kind of plan refuses the others' inputs.
inline plan_kind plan_kind_from(const inputs& given) {
    const option_list of_pilot = given.of_files + given.of_reading + option_list{&given.tasks};
    if (!given.risk && !(given.budget && (given.model || given.scores))) {
        forbid(of_pilot + option_list{&given.kernels, &given.power, &given.error_rate, &given.task_spread},
               " goes only with ", given.risk.named(), ", or with a pilot and ", given.budget.named());
        if (!given.epsilon && !given.budget) {
            refuse("missing-input", {"plan needs ", given.epsilon.named(), " or ", given.budget.named(),
                                     ", or else ", given.risk.named(), " with a pilot's files"});
        }
        return plan_kind::by_bound;
    }
    forbid(option_list{&given.bound, &given.epsilon} + given.of_predictors + given.of_planned_model +
               given.of_parameters,
           " does not go with ", given.risk.named(), " or a pilot");
    if (!given.error_rate && !given.task_spread) {
        return plan_kind::from_pilot;
    }
    forbid(of_pilot + given.of_kernels + option_list{&given.apart, &given.budget}, " does not go with ",
           given.error_rate.named(), ", which takes the place of a pilot");
    return plan_kind::by_test_sets;
}

inline kb::report plan_for(const kb::solver& bound, const inputs& given) {
    const auto plan_by = [&, task_cost = *given.task_cost](const kb::solver& chosen) {
        return given.budget ? best_plan(chosen, {task_cost, *given.budget})
                            : cheapest_plan(chosen, {task_cost, *given.epsilon});
    };
    kb::budget_plan plan = plan_by(bound);
    if (const std::optional<kb::solver> sharp = kb::detail::sharper_than(bound, bounds())) {
        plan.sharper = plan_by(*sharp).best;
    }
    return report_of(plan, given.spelt);
}

inline kb::report pseudodimension_for(const inputs& given) {
    return report_of(*given.family);
}

inline kb::report cover_for(const inputs& given) {
    const kb::problem read = problem_from(given, {.margin = false});
    const kb::capacity kernels{read.family, read.kernel_bound, read.log_base, read.cover,
                               read.cover_constant};
    const bool on_samples = *given.lemma == one_or_two::one;
    const kb::count tasks = given.tasks.value_or(1);
    const kb::count samples = on_samples ? *given.samples : given.samples.value_or(1);
    return on_samples ? report_of(kernels, kb::sample_cover_query{tasks, samples, *given.radius})
                      : report_of(kernels, kb::family_cover_query{tasks, *given.radius});
}

} // namespace frontend
