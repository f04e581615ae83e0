/// The sets of models that a bound can be about. Only bounds on the same class are rivals, and each class has
/// its own floor.
#pragma once

#include <kernbound/bounds/machinery/bound.hpp>

namespace kernbound::detail {

struct model_class {
    bool needed_inputs::*need;         ///< that marks a bound as one for this class
    bool (*is_stated)(const problem&); ///< whether a problem has the input that defines it
    std::string_view if_not_stated;    ///< the reason that a bound on it then gives
    std::string_view shared_part;      ///< what tasks have in common, unless they learn apart
    std::string_view of_given_tasks;   ///< what a guarantee holds for
    std::string_view of_new_task;
};

/// Every predictor within the norm, which is the class of a bound that names no other.
inline constexpr model_class whole_ball{.need = nullptr,
                                        .is_stated = has_predictors,
                                        .if_not_stated = "it needs a family and a margin",
                                        .shared_part = "kernel",
                                        .of_given_tasks = "every kernel in the family and all its predictors",
                                        .of_new_task = "every kernel in the family, over its predictors"};

inline constexpr model_class near_a_mean{
    .need = &needed_inputs::spread,
    .is_stated = [](const problem& given) { return given.spread.has_value(); },
    .if_not_stated = "it needs a spread. Without one, use sharp-multitask or sharp-lifelong",
    .shared_part = "mean",
    .of_given_tasks = "every kernel in the family and all predictors whose weights lie within the spread of "
                      "some centre, in root mean square",
    .of_new_task =
        "every kernel in the family and every centre, over the predictors within the spread of it"};

inline constexpr model_class in_a_subspace{
    .need = &needed_inputs::rank,
    .is_stated = [](const problem& given) { return given.rank.has_value(); },
    .if_not_stated = "it needs a rank. Without one, use sharp-multitask or sharp-lifelong",
    .shared_part = "subspace",
    .of_given_tasks =
        "every kernel in the family and all predictors whose weights lie in some subspace of that rank",
    .of_new_task = "every kernel in the family and every subspace of that rank, over its predictors"};

/// It needs no kernel.
inline constexpr model_class any_model{
    .need = &needed_inputs::training_error,
    .is_stated = [](const problem& given) { return given.training_error.has_value(); },
    .if_not_stated = "it needs a training error, and each task's bits or KL divergence",
    .shared_part = "part",
    .of_given_tasks = "every model of that complexity and training error",
    .of_new_task = "every model of that complexity and training error, with its one learner"};

inline constexpr std::array other_classes{&near_a_mean, &in_a_subspace, &any_model};

inline const model_class& class_of(const description& about) {
    for (const model_class* each : other_classes) {
        if (about.needs.*each->need) {
            return *each;
        }
    }
    return whole_ball;
}

inline bool is_for_whole_ball(const description& about) {
    return &class_of(about) == &whole_ball;
}

inline bool is_for_one_learner(const description& about) {
    return !about.condition.empty();
}

/// What epsilon limits. A gap above the ramp loss is also one above the margin error.
inline std::string_view bounded_by(const description& about) {
    if (is_for_one_learner(about)) {
        return "a learner's true error <= epsilon";
    }
    return about.claim.kind() == claim_kind::ramp_loss ? claim(claim_kind::margin_error) : about.claim;
}

/// Whether two bounds, or a bound and a floor, belong in one table.
inline bool are_rivals(const description& a, const description& b) {
    return &class_of(a) == &class_of(b) && is_for_one_learner(a) == is_for_one_learner(b);
}

} // namespace kernbound::detail
