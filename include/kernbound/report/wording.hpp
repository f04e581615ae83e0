/// The words for what a bound is and what it promises, wherever one is shown.
#pragma once

#include <kernbound/bounds/bound.hpp>
#include <kernbound/statistics/losses.hpp>

#include <string>

namespace kernbound::detail {

inline std::string origin_text(origin from) {
    if (from == origin::user) {
        return "yours";
    }
    return from == origin::published ? "published" : "derived here";
}

inline std::string loss_text(const loss_rule& loss) {
    return loss.clip ? joined({loss_names.at(static_cast<std::size_t>(loss.kind)),
                               " error (with errors clipped at ", to_text(*loss.clip), ")"})
                     : "error";
}

inline std::string cost_text(double cost) {
    return cost < 1e15 ? grouped(std::ceil(cost)) : rounded_text(cost, toward::up);
}

template <class Plan>
std::string allocation_text(const Plan& plan, std::string_view sample = "sample") {
    return joined({counted(plan.tasks, "task"), " of ", counted(plan.samples, sample), ", at a cost of ",
                   cost_text(plan.cost)});
}

inline std::string sides_text(int sides) {
    return sides == 1 ? "one-sided" : "two-sided";
}

/// The problem in one line of words.
inline std::string describe(const problem& given) {
    const auto part = [](std::string_view name, const auto& value) {
        return value ? joined({", ", name, " ", to_text(*value)}) : "";
    };
    const auto real = [](const auto& size) { return size ? std::optional(size->to_double()) : std::nullopt; };
    return joined(
        {"Family: ", given.family.description(),
         given.lipschitz ? ". A loss in [0, 1] with the Lipschitz constant " : ". Margin ",
         to_text(given.lipschitz.value_or(given.margin)), ", norm ", to_text(given.norm.value()),
         ", K(x, x) <= ", to_text(given.kernel_bound),
         given.slack > 0 ? ", slack " + to_text(given.slack) : "", part("spread", given.spread),
         part("rank", real(given.rank)), ".",
         given.linear_features
             ? joined({"\nAssumed: the kernel has ", counted(*given.linear_features, "feature"),
                       ", counting a bias. That is the number of input columns only under a linear kernel."})
             : ""});
}

inline std::string guarantee_text(const std::string& delta, scope setting, std::string_view claim) {
    return "With probability at least 1 - " + delta + ", for every kernel in the family" +
           (setting == scope::lifelong ? ", over its predictors:"
                                       : " and all its predictors, averaged over tasks:") +
           "\n  " + std::string(claim) + '\n';
}

inline std::string guarantee_text(const std::string& delta, const description& about) {
    if (is_for_related(about)) {
        return joined({"With probability at least 1 - ", delta,
                       ", for every kernel in the family and all predictors whose weights lie ",
                       about.needs.spread ? "within the spread of some centre, in root mean square"
                                          : "in some subspace of that rank",
                       ", averaged over tasks:\n  ", about.claim, "\n"});
    }
    return about.condition.empty()
               ? guarantee_text(delta, about.scope, about.claim)
               : "With probability at least 1 - " + delta + ", " + std::string(about.condition) + ":\n  " +
                     std::string(about.claim) + '\n';
}

inline std::string limit_text(double limit, const std::string& growing) {
    return "however many " + growing + " there are, " +
           (limit < 1 ? "epsilon only approaches " + rounded_text(limit, toward::up) + "."
                      : "the bound stays vacuous.");
}

inline std::string_view second_side(const problem& given) {
    return given.lipschitz ? "training loss <= true loss + epsilon"
                           : "margin error on the given data <= true error at twice the margin + epsilon";
}

inline constexpr std::string_view not_peer_reviewed =
    "Results derived here are not peer reviewed: see the proofs in docs/.";
inline constexpr std::string_view base_e_warning =
    "Eq. (15) is read with natural logarithms, as asked. The paper proves it only for base 2.";

} // namespace kernbound::detail
