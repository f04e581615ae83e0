/// The one search behind every inverse: the least integer at which a monotone test passes.
#pragma once

#include <kernbound/numeric/number.hpp>

#include <bit>
#include <cstdint>
#include <optional>

namespace kernbound::detail {

/// The least k in [1, last] that passes, or last + 1. It gallops away from `guess`, doubling `stride`, and
/// then bisects. Any k up to last that it returns has passed, so a test that is not quite monotone is still
/// safe.
template <class Test>
wide least_passing(wide guess, wide stride, wide last, Test passes) {
    wide failing = 0;
    wide passing = last + 1;
    for (wide probe = std::clamp<wide>(guess, 1, last); passing - failing > 1;) {
        const bool passed = passes(probe);
        (passed ? passing : failing) = probe;
        const wide step = std::min(stride, (passing - failing) / 2);
        probe = passed ? passing - step : failing + step;
        stride = std::min(2 * stride, last);
    }
    return passing;
}

/// The least double in (0, last] that passes. Positive doubles are ordered as their bits are.
inline std::optional<double> least_passing_double(double last, const std::function<bool(double)>& passes) {
    allow_interruption();
    const auto from_bits = [](wide bits) { return std::bit_cast<double>(static_cast<std::uint64_t>(bits)); };
    const wide end = std::bit_cast<std::uint64_t>(last);
    const wide found = least_passing(end, end, end, [&](wide bits) { return passes(from_bits(bits)); });
    return found <= end ? std::optional(from_bits(found)) : std::nullopt;
}

/// Where value/target crosses 1. It only tells the search where to begin.
struct crossing {
    double at = 1;
    double elasticity = 0; ///< d ln(count) / d ln(value) there, or 0 if unknown
    double reach = 0;      ///< how far, in ln(count), from where that was measured
};

/// Near 1 and near 0, a few operations are much quicker than log or exp, and good enough for a guess.
inline double rough_log(double x) {
    return abs(x - 1) < 0.01 ? (x - 1) * (1.5 - 0.5 * x) : log(x);
}

inline double rough_exp(double x) {
    return abs(x) < 0.01 ? 1 + x * (1 + x * (0.5 + x / 6)) : exp(x);
}

/// Secant steps in log-log space, where a gap that falls like 1/sqrt(count) is nearly a straight line.
/// A `guess` that has its elasticity, as the last answer in a series does, often needs only one.
template <class Ratio>
crossing estimate_crossing(crossing guess, Ratio value_over_target) {
    double last_step = 0;
    double last_height = 0;
    if (guess.elasticity == 0) {
        last_step = std::numbers::ln2;
        guess = {std::clamp(guess.at, 2.0, 1e30), -2, last_step};
        last_height = log(value_over_target(guess.at / 2));
    }
    for (int round = 0; round < 12; ++round) {
        const double height = rough_log(value_over_target(guess.at));
        if (!std::isfinite(height)) {
            break;
        }
        if ((height - last_height) * last_step < 0) {
            guess = {guess.at, last_step / (height - last_height), abs(last_step)};
        }
        const double step = -height * guess.elasticity;
        const double from = guess.at;
        guess.at *= rough_exp(step);
        // A secant step's relative error is the product of the last two steps, times a small curvature.
        const bool settled = abs(step * guess.reach) < max(100 / guess.at, 1e-14);
        guess.reach += abs(step);
        last_step = step;
        last_height = height;
        if (!(guess.at >= 1 && guess.at <= 1e30)) {
            guess.at = guess.at > 1 ? 1e30 : 1;
            last_step = log(guess.at / from);
        }
        if (settled || last_step == 0) {
            break;
        }
    }
    return guess;
}

/// A condition on a count. It is met where value <= target.
template <class Number>
struct condition {
    Number value;
    Number target;
};

struct found_count {
    wide value;   ///< one past the last count if none meets the condition
    bool decided; ///< whether one fewer is known to fail, and not just too close to call
};

/// For a condition that has no form in plain doubles.
struct no_excess {
    double operator()(count /*size*/) const { return 0; }
};

/// The least count up to `last` that provably meets `at(count)`, a condition in intervals of Real.
/// `excess(count)` is value - target in plain doubles. It is much quicker, and is used only to turn a count
/// down.
template <class Real, class Condition, class Excess = no_excess>
found_count prove_least_count(wide guess, wide stride, wide last, const Condition& at, Excess excess = {}) {
    bool decided = true;
    wide passed = 0;
    double width = 0; // of the enclosure there, and so about the most that doubles can err by next to it
    const wide value = least_passing(guess, stride, last, [&](wide probe) {
        if (probe + 1 == passed && excess(count::from_uint128(probe)) > 2 * width) {
            decided = true;
            return false;
        }
        const condition<interval<Real>> here = at(count::from_uint128(probe));
        if (here.value.upper() <= here.target.lower()) {
            passed = probe;
            width = static_cast<double>(here.value.upper() - here.value.lower());
            return true;
        }
        decided = !(here.value.lower() <= here.target.upper());
        return false;
    });
    return {value, decided};
}

/// Newton steps from a count that is right to a double's precision, to one that is right to Real's.
template <class Condition>
wide polish(wide guess, double elasticity, const Condition& at) {
    for (int round = 0; round < 4; ++round) {
        const auto here = at(count::from_uint128(guess));
        const double share = -approximately((here.value - here.target) / here.target) * elasticity;
        if (!(abs(share) < 1e-3)) {
            break;
        }
        const double step = std::ceil(share * static_cast<double>(guess));
        const auto size = static_cast<wide>(abs(step));
        guess = std::min(step < 0 ? guess - size : guess + size, largest_count);
        if (size < 1'000'000) {
            break;
        }
    }
    return guess;
}

/// The least count up to `last` that meets a condition: in doubles first, and in a wider type only if they
/// cannot tell. `in_precision(Real{})` gives the condition as a function of the count.
template <class Real, class Conditions, class Excess = no_excess>
std::optional<count> least_count(crossing start, Conditions in_precision, wide last = largest_count,
                                 Excess excess = {}) {
    const auto stride_at = [](double size) {
        return size < 1e15 ? wide{1} : static_cast<wide>(size * 1e-15);
    };
    const wide guess =
        start.at < 1e18 ? static_cast<std::uint64_t>(std::ceil(start.at)) : static_cast<wide>(start.at);
    found_count found =
        prove_least_count<double>(guess, stride_at(start.at), last, in_precision(double{}), excess);
    if constexpr (!std::is_floating_point_v<Real>) {
        if (!found.decided && found.value < 100'000'000'000'000'000) { // a fiftieth of Real's cost
            found = prove_least_count<long double>(found.value, 1, last, in_precision(0.0L));
        }
    }
    if constexpr (!std::same_as<Real, double>) {
        if (!found.decided) {
            const auto at = in_precision(Real{});
            const wide near = std::min(found.value, last);
            found = start.elasticity < 0
                        ? prove_least_count<Real>(polish(near, start.elasticity, at), 1, last, at)
                        : prove_least_count<Real>(near, stride_at(static_cast<double>(near)), last, at);
        }
    }
    return found.value <= last ? std::optional(count::from_uint128(found.value)) : std::nullopt;
}

[[noreturn]] inline void refuse_past_limit(std::string_view unit) {
    refuse("past-limit", {"the answer is more than 1e30 ", unit, ", which is past the limit for a count"});
}

template <class Answer>
Answer within_limit(const std::optional<Answer>& answer, std::string_view unit) {
    if (!answer) {
        refuse_past_limit(unit);
    }
    return *answer;
}

} // namespace kernbound::detail
