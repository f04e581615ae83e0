/// What a PAC-Bayes bound knows of a model: its training error, and the complexity of its parts, each given
/// in bits or as a KL divergence. See docs/proofs/complexity.md.
#pragma once

#include <kernbound/statistics/kl.hpp>

#include <optional>

namespace kernbound {
namespace detail {

struct exact_mean {};

/// How many whole models were drawn from a posterior to measure its training error, or `exact`.
struct model_draws {
    model_draws(exact_mean /*stated*/) {}
    model_draws(std::convertible_to<count> auto models) : number(count_for<"draws">(models)) {}

    std::optional<count> number;
};

/// `part` is "shared", "task" or "alone".
inline void check_part(const std::string& part, std::optional<double> kl, std::optional<double> bits) {
    if (kl && bits) {
        refuse_both(part + "_kl", part + "_bits");
    }
    const double value = kl.value_or(bits.value_or(0));
    require(value >= 0 && value <= 1e100, part + (kl ? "_kl" : "_bits"), value, "from 0 to 1e100");
}

inline void check_parts_given(bool task_part, bool any_kl, const std::optional<model_draws>& draws) {
    if (!task_part) {
        refuse("missing-input",
               {"give each task's complexity, as ", input_name{"task_bits"}, " or as ", input_name{"task_kl"},
                " in nats. With no part of its own, a task has ", input_name{"task_bits", "0"}});
    }
    if (any_kl && !draws) {
        refuse("missing-input", {"a KL divergence needs ", input_name{"draws"},
                                 ": the number of models that were drawn to measure the training error, or ",
                                 input_name{"draws", "exact"}, " if that is the posterior's exact mean"});
    }
    if (!any_kl && draws && draws->number) {
        refuse("inputs-conflict",
               {input_name{"draws"}, " is for a posterior, but a model in bits is not random. Give a random ",
                "part's KL divergence in nats, as ", input_name{"task_kl"}, " or ", input_name{"shared_kl"}});
    }
}

template <class Real>
struct complexity {
    Real nats = 0;
    bool random = false; ///< a posterior, and not a code
};

/// A code of l bits that is not prefix-free also has to tell its length, at the price ln((l + 1)(l + 2)).
template <class Real>
complexity<Real> complexity_of(std::optional<double> kl, std::optional<double> bits, bool prefix_free) {
    if (!bits) {
        return {.nats = kl.value_or(0), .random = kl.has_value()};
    }
    const Real length = *bits;
    return {.nats = length * ln_two<Real>() + (prefix_free ? Real(0) : log(length + 1) + log(length + 2))};
}

/// Tasks with the same figures, or the means over tasks that differ.
template <class Real>
struct trained_tasks {
    Real tasks;
    Real samples; ///< for each task
    Real error;
    complexity<Real> shared;
    complexity<Real> own; ///< for each task
    std::optional<count> draws;
    Real log_delta;

    [[nodiscard]] complexity<Real> whole() const {
        return {.nats = shared.nats + tasks * own.nats, .random = shared.random || own.random};
    }
};

/// A3: the true error less the measured one, by a `gap` that takes the training error for exact.
/// A tenth of delta goes to the draws.
template <class Real, class Gap>
Real with_draws(trained_tasks<Real> model, Gap gap) {
    if (!model.draws || !model.whole().random) {
        return gap(model);
    }
    const Real sampling = kl_gap(model.error, (log(Real(10)) - model.log_delta) / as<Real>(*model.draws));
    model.error += sampling;
    model.log_delta += log(Real(9) / 10);
    return sampling + gap(model);
}

} // namespace detail

/// Says that a posterior's training error is its exact mean, and no estimate.
inline constexpr detail::exact_mean exact;

} // namespace kernbound
