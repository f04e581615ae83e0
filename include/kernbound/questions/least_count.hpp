/// The least count that meets a target, and the limit as a count grows.
#pragma once

#include <kernbound/questions/evaluate.hpp>

namespace kernbound::detail {

/// The formula's inputs, as a function of the count that is solved for.
template <class Number, bound Bound>
auto inputs_by_count(const Bound& formula, const any_query& asked) {
    return [of_tasks = !asked.tasks, known = inputs_for<Number>(formula, asked)](const Number& size) {
        inputs<Number> in = known;
        (of_tasks ? in.tasks : in.samples) = size;
        return in;
    };
}

template <class Real>
struct trend {
    Real least;   ///< the least epsilon seen, at most 1
    bool falling; ///< whether it had still not levelled off
};

/// Epsilon along the counts 1, 1e30, 1e60, ... 1e150, which needs nothing of a bound but its formula. It
/// stops where epsilon rises, as it does under delta/n or when a formula overflows.
template <class Real, bound Bound>
trend<Real> trend_of(const Bound& formula, const any_query& asked) {
    const auto at = inputs_by_count<interval<Real>>(formula, asked);
    trend<Real> seen{epsilon_at(formula, at(1)).value_or(1), false};
    for (const double size : {1e30, 1e60, 1e90, 1e120, 1e150}) {
        const Real epsilon = epsilon_at(formula, at(size)).value_or(1);
        if (epsilon > seen.least * (1 + 1e-9)) {
            break;
        }
        seen = {std::min(epsilon, seen.least), epsilon < seen.least * (1 - 1e-9)};
    }
    return seen;
}

template <class Real, bound Bound>
guarantee<Real> limit(const Bound& formula, const any_query& asked) {
    check_covers(formula);
    const auto [least, falling] = trend_of<Real>(formula, asked);
    return if_below_one(falling && least < 1e-20 ? Real(0) : least);
}

/// A bound that can rise with a count has several crossings, and says which is meant.
template <bound Bound>
std::optional<double> count_to_try(const Bound& formula, const inputs<double>& in, quantity open) {
    if constexpr (requires { formula.first_tasks_to_try(in); }) {
        return open == quantity::tasks ? formula.first_tasks_to_try(in) : std::nullopt;
    } else if constexpr (requires { formula.first_samples_to_try(in); }) {
        return open == quantity::samples ? formula.first_samples_to_try(in) : std::nullopt;
    } else {
        return std::nullopt;
    }
}

/// Where the search is to begin. `previous` is where the last one began, and is used only where no answer can
/// depend on it: for a closed form, which falls by more than its rounding with each sample.
template <gives_epsilon Bound>
crossing first_guess(const Bound& formula, const any_query& asked, const auto& inputs_at,
                     crossing& previous) {
    const inputs<double> in = inputs_at(1);
    if (const std::optional<double> size = count_to_try(formula, in, asked.unknown)) {
        return {*size};
    }
    const auto over_target = [&](double size) {
        return formula_epsilon(formula, inputs_at(size)) / in.epsilon;
    };
    const auto is_reusable = [&] {
        return previous.elasticity < 0 && previous.at < 1e13 && asked.unknown == quantity::samples &&
               formula.about.origin == origin::published;
    };
    if (is_reusable()) {
        previous = estimate_crossing(previous, over_target);
    }
    if (!is_reusable()) {
        // Theorem 3.3's order of size. Bounds with fewer logarithms converge as fast from anywhere.
        const bool has_scale = asked.unknown == quantity::samples && !std::isnan(in.rho);
        previous = estimate_crossing({has_scale ? 1e6 * square(in.rho / in.epsilon) : 1}, over_target);
    }
    return previous;
}

/// The least count up to 10^30 that meets the target, if there is one.
template <class Real, bound Bound>
std::optional<count> search_count(const Bound& formula, const any_query& asked, crossing& previous) {
    const auto condition_in = [&]<class Precision>(const Precision&) {
        return [&formula, at = inputs_by_count<interval<Precision>>(formula, asked)](count size) {
            return target_condition(formula, at(interval<Precision>(size)));
        };
    };
    if (asked.unknown == quantity::tasks && by_union(formula.about, formula.problem)) {
        return least_count<Real>({}, condition_in, 1); // under delta/n more tasks only hurt
    }
    if constexpr (gives_epsilon<Bound>) {
        const auto at = inputs_by_count<double>(formula, asked);
        const auto excess = [&](count size) {
            return formula_epsilon(formula, at(size.to_double())) - *asked.epsilon;
        };
        return least_count<Real>(first_guess(formula, asked, at, previous), condition_in, largest_count,
                                 excess);
    } else {
        return least_count<Real>({}, condition_in);
    }
}

/// A formula with a wrong sign meets any target. epsilon_at() refuses it where it falls below 0.
template <bound Bound>
void check_stays_positive(const Bound& formula, const any_query& asked, count from) {
    const auto at = inputs_by_count<enclosure>(formula, asked);
    epsilon_at(formula, at(from.to_double()));
    epsilon_at(formula, at(1e30));
}

/// For a target that no count up to 10^30 meets: its limit, or nothing if a larger count would meet it.
template <class Real, bound Bound>
std::optional<requirement> unreachable_or_past_limit(const Bound& formula, const any_query& asked) {
    const trend<double> rough = trend_of<double>(formula, asked);
    const bool too_close_to_call = abs(rough.least - *asked.epsilon) < 1e-12 * *asked.epsilon;
    const Real least = too_close_to_call ? trend_of<Real>(formula, asked).least : Real(rough.least);
    if (rough.falling || least <= *asked.epsilon) {
        return std::nullopt;
    }
    return requirement::unreachable(to_double_up(least));
}

/// The least count, or nothing if there is one but it is past 10^30.
template <class Real, bound Bound>
std::optional<requirement> requirement_of(const Bound& formula, const any_query& asked, crossing& previous) {
    const std::optional<count> found = search_count<Real>(formula, asked, previous);
    if (!found) {
        return unreachable_or_past_limit<Real>(formula, asked);
    }
    if (formula.about.origin == origin::user) {
        check_stays_positive(formula, asked, *found);
    }
    return requirement(*found);
}

/// The precision for a number of tasks. Near its limit epsilon hardly moves with n, so doubles alone would
/// overshoot.
template <class Real>
using for_tasks = std::conditional_t<std::same_as<Real, double>, long double, Real>;

} // namespace kernbound::detail
