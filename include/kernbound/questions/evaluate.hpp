/// Evaluates any bound in either direction, inverting its formula where it gives only the other one.
#pragma once

#include <kernbound/bounds/machinery/model_class.hpp>
#include <kernbound/numeric/search.hpp>
#include <kernbound/questions/answers.hpp>
#include <kernbound/questions/queries.hpp>

namespace kernbound::detail {

inline std::string_view why_family_is_not_covered(families covered, const kernel_family& family) {
    if (covered == families::one_kernel && family.members() != 1) {
        return "it needs one fixed kernel. sharp-multitask and sharp-lifelong cover any family";
    }
    if (covered == families::finite && !family.members()) {
        return "it needs a fixed kernel or a finite family. sharp-multitask and sharp-lifelong cover any "
               "family";
    }
    if (covered == families::convex_combinations && !family.is_listed_or_convex()) {
        return "it needs a fixed kernel, a finite family or convex combinations. sharp-multitask and "
               "sharp-lifelong cover any family";
    }
    return {};
}

/// Why a bound or a floor does not cover its problem; empty if it does.
template <described Formula>
std::string_view refusal(const Formula& formula) {
    if (!formula.about.needs.training_error && !has_predictors(formula.problem)) {
        return whole_ball.if_not_stated;
    }
    if (formula.about.scope == scope::lifelong && formula.problem.sharing == sharing::apart) {
        return "tasks learnt apart leave nothing to carry to a new task";
    }
    if (formula.problem.lipschitz && formula.about.needs.margin && !formula.about.needs.lipschitz) {
        return "it is for classifiers. For regression, use sharp-multitask, sharp-lifelong or shared-mean";
    }
    if (floor_type<Formula> && formula.problem.top_eigenvalue < 1) {
        return "no floor allows for a top eigenvalue below 1";
    }
    if (const model_class& models = class_of(formula.about); !models.is_stated(formula.problem)) {
        return models.if_not_stated;
    }
    const std::string_view reason = why_family_is_not_covered(formula.about.covers, formula.problem.family);
    if constexpr (requires { formula.refusal(); }) {
        static_assert(!std::same_as<decltype(formula.refusal()), std::string>, "return a std::string_view");
        return reason.empty() ? formula.refusal() : reason;
    }
    return reason;
}

[[noreturn]] inline void refuse_problem(std::string_view name, const problem& given,
                                        std::string_view reason) {
    const std::string family = has_predictors(given) ? " (" + given.family.description() + ")" : "";
    refuse("not-covered", {name, " does not cover this problem", family, ": ", reason});
}

template <described Formula>
void check_covers(const Formula& formula) {
    check(formula.problem);
    if (const std::string_view reason = refusal(formula); !reason.empty()) {
        refuse_problem(formula.about.name, formula.problem, reason);
    }
}

inline int sides_used(const description& about, const problem& given) {
    return about.sides != sides_from_problem ? about.sides : given.sides;
}

/// What is solved for is 1.
template <class Number, bound Bound>
inputs<Number> inputs_for(const Bound& formula, const any_query& query) {
    const problem& given = formula.problem;
    return {.tasks = as<Number>(query.tasks.value_or(1)),
            .samples = as<Number>(query.samples.value_or(1)),
            .epsilon = query.epsilon.value_or(1),
            .log_delta = given.delta.log<Number>(),
            .rho = rho_of<Number>(given),
            .sides = sides_used(formula.about, given)};
}

/// Whether the formula is applied to each task alone, at delta/n.
inline bool by_union(const description& about, const problem& given) {
    return about.scope == scope::single_task ||
           (about.scope == scope::shared && given.sharing == sharing::apart);
}

template <class Number>
inputs<Number> for_one_task(inputs<Number> in) {
    in.log_delta -= log(in.tasks);
    in.tasks = 1;
    return in;
}

template <gives_epsilon Bound, class Number>
Number formula_epsilon(const Bound& formula, const inputs<Number>& in) {
    const auto at = [&](const inputs<Number>& point) -> Number {
        if constexpr (has_tail<Bound>) {
            return formula.tail(point).epsilon(point.log_delta);
        } else {
            return formula.epsilon(point);
        }
    };
    return by_union(formula.about, formula.problem) ? at(for_one_task(in)) : at(in);
}

template <gives_log_delta Bound, class Number>
Number formula_log_delta(const Bound& formula, const inputs<Number>& in) {
    const auto at = [&](const inputs<Number>& point) -> Number {
        if constexpr (has_tail<Bound>) {
            return formula.tail(point).log_delta(point.epsilon);
        } else {
            return formula.log_delta(point);
        }
    };
    return by_union(formula.about, formula.problem) ? at(for_one_task(in)) + log(in.tasks) : at(in);
}

/// The condition that the bound gives in.epsilon at in.log_delta.
template <bound Bound, class Number>
condition<Number> target_condition(const Bound& formula, const inputs<Number>& in) {
    if constexpr (gives_epsilon<Bound>) {
        return {formula_epsilon(formula, in), in.epsilon};
    } else {
        return {formula_log_delta(formula, in), in.log_delta};
    }
}

template <bound Bound, class Real>
bool meets_target(const Bound& formula, const inputs<interval<Real>>& in) {
    const auto [value, target] = target_condition(formula, in);
    return value.upper() <= target.lower();
}

/// An inverted formula is resolved to the spacing of doubles, whatever Real is.
template <bound Bound, class Real>
guarantee<Real> epsilon_at(const Bound& formula, const inputs<interval<Real>>& given) {
    Real epsilon = 1;
    if constexpr (gives_epsilon<Bound>) {
        epsilon = formula_epsilon(formula, given).upper();
        if (epsilon < 0) {
            refuse_value(joined({"the epsilon of ", formula.about.name}), static_cast<double>(epsilon),
                         "at least 0: check its signs, and return 1 at counts that it does not cover");
        }
    } else {
        auto in = given;
        const auto meets = [&](double candidate) {
            in.epsilon = candidate;
            return meets_target(formula, in);
        };
        epsilon = least_passing_double(1, meets).value_or(1);
    }
    return if_below_one(epsilon);
}

template <bound Bound, class Real>
guarantee<Real> log_delta_at(const Bound& formula, const inputs<interval<Real>>& given) {
    Real log_delta = 0;
    if constexpr (gives_log_delta<Bound>) {
        log_delta = formula_log_delta(formula, given).upper();
    } else {
        auto in = given;
        // The search leaves the double just before the first that misses as one that it saw meet the target.
        const auto misses = [&](double confidence) {
            in.log_delta = -confidence;
            return !meets_target(formula, in);
        };
        const std::optional<double> first_miss = least_passing_double(-least_log_delta, misses);
        log_delta = first_miss ? -std::nextafter(*first_miss, 0.0) : least_log_delta;
    }
    return log_delta < 0 ? guarantee<Real>(log_delta) : guarantee<Real>();
}

} // namespace kernbound::detail
