/// The words for what a bound is and what it promises, wherever one is shown.
#pragma once

#include <kernbound/bounds/machinery/model_class.hpp>
#include <kernbound/report/text_table.hpp>
#include <kernbound/statistics/losses.hpp>

namespace kernbound::detail {

inline std::string origin_text(origin from) {
    return from == origin::user ? "yours" : from == origin::published ? "published" : "derived here";
}

inline std::string loss_text(const loss_rule& loss) {
    return loss.clip ? joined({to_string(loss.kind), " error (with errors clipped at ", *loss.clip, ")"})
                     : "error";
}

inline std::string cost_text(double cost) {
    return cost < 1e15 ? grouped(std::ceil(cost)) : text_up(cost);
}

template <class Plan>
std::string allocation_text(const Plan& plan, std::string_view sample = "sample") {
    return joined({counted(plan.tasks, "task"), " of ", counted(plan.samples, sample), ", at a cost of ",
                   cost_text(plan.cost)});
}

inline std::string sides_text(int sides) {
    return sides == 1 ? "one-sided" : "two-sided";
}

inline std::string complexity_text(std::string_view part, std::optional<double> kl,
                                   std::optional<double> bits) {
    return kl || bits ? joined({part, brief(kl ? *kl : *bits, 6), kl ? " nats" : " bits"}) : "";
}

inline std::string model_text(const problem& given) {
    const std::optional<count> draws = given.draws ? given.draws->number : std::nullopt;
    return joined(
        {"Model: training error ", *given.training_error, draws ? " over " + counted(*draws, "draw") : "",
         complexity_text(", shared part ", given.shared_kl, given.shared_bits),
         complexity_text(", each task's part ", given.task_kl, given.task_bits),
         complexity_text(", a task alone ", given.alone_kl, given.alone_bits),
         given.alone_training_error
             ? joined({", its training error ", *given.alone_training_error, ", held to the same risk"})
             : "",
         ".\nAssumed: these stay the same as the study grows, and the ",
         given.prefix_free ? "prefix-free " : "", "codes or priors are fixed beforehand.\n"});
}

inline std::string predictors_text(const problem& given) {
    return joined(
        {"Family: ", given.family.description(),
         given.lipschitz ? ". A loss in [0, 1] with the Lipschitz constant " : ". Margin ",
         given.lipschitz.value_or(given.margin), ", norm ", given.norm.value(),
         ", K(x, x) <= ", given.kernel_bound, given.slack > 0 ? joined({", slack ", given.slack}) : "",
         given.spread ? joined({", spread ", *given.spread}) : "",
         given.rank ? joined({", rank ", given.rank->to_double()}) : "", ".\n",
         given.linear_features
             ? joined(
                   {"Assumed: the kernel has ", counted(*given.linear_features, "feature"),
                    ", counting a bias. That is the number of input columns only under a linear kernel.\n"})
             : "",
         given.top_eigenvalue < 1
             ? joined({"Assumed: it is known beforehand that the features' true, uncentred covariance has no "
                       "eigenvalue above ",
                       given.top_eigenvalue, " times the kernel bound.\n"})
             : ""});
}

/// The problem in words.
inline std::string describe(const problem& given) {
    return (has_predictors(given) ? predictors_text(given) : "") +
           (given.training_error ? model_text(given) : "");
}

/// Our bound for a new task, to go with one for the given tasks.
inline input_name lifelong_bound_for(const description& about) {
    return {"bound", about.needs.training_error ? "pac-bayes-lifelong" : "sharp-lifelong"};
}

inline std::string premise_text(const std::string& delta, const description& about) {
    const std::string models =
        about.scope == scope::lifelong
            ? joined({"for ", class_of(about).of_new_task})
            : joined({"for ", class_of(about).of_given_tasks, ", averaged over tasks"});
    return joined({"With probability at least 1 - ", delta, ", ",
                   is_for_one_learner(about) ? printable(about.condition) : models, ":\n"});
}

inline std::string limit_text(double limit, const std::string& growing) {
    return "however many " + growing + " there are, " +
           (limit < 1 ? "epsilon only approaches " + text_up(limit) + "." : "the bound stays vacuous.");
}

inline std::string_view second_side(const problem& given) {
    return given.lipschitz ? "training loss <= true loss + epsilon"
                           : "margin error on the given data <= true error at twice the margin + epsilon";
}

inline constexpr std::string_view not_peer_reviewed =
    "Results derived here are not peer reviewed: see the proofs in docs/.\n";
inline constexpr std::string_view base_e_assumption =
    "Assumed, as asked: eq. (15) holds with natural logarithms. The paper proves it for base 2.\n";

} // namespace kernbound::detail
