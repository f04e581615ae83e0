/// kb::floor_samples(kb::floor_multitask{problem}, {.tasks = 100, .epsilon = 0.1}).at_least;
///
/// F1 and F2: gaps that some problem of this size really reaches, so that no additive bound can promise less.
/// A floor is not a guarantee, and is not a `bound`. Derived for this project and not peer reviewed: see
/// docs/proofs/sharp.md#floors.
#pragma once

#include <kernbound/bounds/machinery/binomial_rate.hpp>
#include <kernbound/bounds/machinery/floor_parts.hpp>

namespace kernbound {

struct floor_multitask {
    kernbound::problem problem;

    static constexpr description about =
        detail::floor_form("floor-multitask", "result F1 in kernbound's docs/proofs/sharp.md");

    [[nodiscard]] std::string_view refusal() const {
        return detail::rho_down(problem) >= 2
                   ? ""
                   : "it needs a margin of at most half of norm * sqrt(kernel_bound)";
    }

    [[nodiscard]] double lowest(count tasks, count samples) const {
        return detail::floor_value(problem, detail::floor_points(problem, tasks), samples,
                                   detail::enclosure(tasks) * detail::enclosure(samples));
    }

    [[nodiscard]] double clear_from(count tasks, double epsilon) const {
        return detail::draws_for_variation(detail::floor_points(problem, tasks), epsilon);
    }
};

struct floor_lifelong {
    kernbound::problem problem;

    static constexpr description about =
        detail::floor_form("floor-lifelong", "result F2 in kernbound's docs/proofs/sharp.md",
                           {.samples = false}, detail::families::any, scope::lifelong);

    [[nodiscard]] std::string_view refusal() const { return detail::unless_margin_is_reached(problem); }

    /// j/n - pi, for the better of j = ceil(n/2) and j = n. A kernel fails a task at the rate 1 - pi.
    [[nodiscard]] double lowest(count tasks, count /*samples*/) const {
        using detail::enclosure;
        const double log_chance = log_chance_of_each();
        double best = 0;
        for (const count failed : {count::from_uint128(tasks.to_uint128() / 2), count(0)}) {
            const double rate = detail::binomial_rate_down(failed, tasks, log_chance);
            best = std::max(best, (rate - enclosure(failed) / enclosure(tasks)).lower());
        }
        return best;
    }

    /// By Hoeffding's inequality, it is at most sqrt(ln(p/delta) / (2n)).
    [[nodiscard]] double clear_from(count /*samples*/, double epsilon) const {
        return (detail::log_free_kernels(problem.family).upper() - problem.delta.log()) /
                   (2 * epsilon * epsilon) +
               2;
    }

private:
    /// At least ln(1 - (1 - delta)^(1/p)), which is ln(1 - e^-x) for x = ln(1/(1 - delta)) / p. That x can
    /// underflow.
    [[nodiscard]] double log_chance_of_each() const {
        using detail::enclosure;
        const auto log_delta = problem.delta.log<enclosure>();
        const enclosure log_x =
            (log_delta.upper() < -30 ? log_delta + 1e-13 : log(detail::log_inverse_confidence(problem))) -
            detail::log_free_kernels(problem.family);
        return (log_x.upper() < -30 ? log_x : log(detail::one_less_exp_up(exp(log_x)))).upper();
    }
};

} // namespace kernbound
