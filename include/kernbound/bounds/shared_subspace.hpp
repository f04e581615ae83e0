/// const kb::shared_subspace bound{{.family = kb::fixed_kernel(), .margin = 0.1, .rank = 5}};
///
/// R2: tasks whose weights lie in one subspace, which may be learnt. Derived for this project and not peer
/// reviewed: see docs/proofs/sharing.md#r2-a-shared-subspace.
#pragma once

#include <kernbound/bounds/sharp.hpp>

namespace kernbound {
namespace detail {

/// One use of R2, with its parameters.
struct subspace_form {
    double rank;
    double features; ///< l, which may be infinite
    bool learnt;     ///< else the subspace is known, and sigma is 0
    double tau = 0;
    double sigma = 0;

    /// The sigma at which D is least among those with the same beta: the root of
    /// n s^2 + (n/l - tau) s = tau^2 / (k (1 + tau)), for s = sigma^2.
    [[nodiscard]] subspace_form at(double new_tau, double tasks) const {
        const double slope = 1 / features - new_tau / tasks;
        const double height = new_tau / tasks * new_tau / (rank * (1 + new_tau));
        const double root = std::hypot(slope, 2 * sqrt(height));
        const double variance = slope > 0 ? 2 * height / (root + slope) : (root - slope) / 2;
        return {rank, features, learnt, new_tau, learnt ? sqrt(variance) : 0};
    }

    /// Half the margin over the noise of a score. It is a little low, as `rho` may be rounded.
    [[nodiscard]] double clearance(double rho) const {
        return (0.5 - 1e-14) / (rho * sqrt(tau * tau / rank + square(sigma * (1 + tau))));
    }

    /// The root in R2, with D = n k ln(1 + 1/tau) + (k l/2) ln(1 + 1/(l sigma^2)).
    template <class Number>
    [[nodiscard]] Number deviation(const inputs<Number>& in, const Number& log_events) const {
        Number divergence = in.tasks * rank * log1p(1 / Number(tau));
        if (learnt) {
            const Number precision = 1 / square(Number(sigma));
            divergence +=
                (std::isfinite(features) ? features * log1p(precision / features) : precision) * rank / 2;
        }
        return sqrt((divergence + log_events) / (2 * in.tasks) / in.samples);
    }

    /// Any number above beta serves for it, so it is taken in doubles.
    template <class Number>
    [[nodiscard]] Number epsilon(const inputs<Number>& in, const Number& log_events) const {
        const Number beta = normal_tail_up(clearance(approximately(in.rho)));
        return (beta + deviation(in, log_events)) / (1 - beta);
    }

    [[nodiscard]] subspace_form tuned(const inputs<double>& in, double log_events) const {
        double high = sqrt(rank) / (0.2 * in.rho);
        while (at(high, in.tasks).clearance(in.rho) < 0.025) {
            high /= 4;
        }
        double low = high / 256;
        while (at(low, in.tasks).clearance(in.rho) < 30) {
            low /= 16;
        }
        const auto cost = [&](double x) { return log(at(low * exp(x), in.tasks).epsilon(in, log_events)); };
        return at(low * exp(minimiser(cost, 0, log(high / low))), in.tasks);
    }
};

} // namespace detail

struct shared_subspace {
    kernbound::problem problem;

    static constexpr description about{
        .name = "shared-subspace",
        .source = "result R2 in kernbound's docs/proofs/sharing.md",
        .assumes =
            "independent samples, i.i.d. within a task; family, norm, rank and margin fixed beforehand",
        .origin = origin::derived_here,
        .scope = scope::shared_or_apart,
        .sides = sides_from_problem,
        .needs = {.rank = true},
        .covers = detail::families::finite};

    template <class Real>
    [[nodiscard]] Real epsilon(const inputs<Real>& in) const {
        using std::min;
        const Real whole_ball = sharp_multitask{problem}.epsilon(in);
        const std::optional<detail::subspace_form> form = best_form(detail::roughly(in));
        return form ? min(whole_ball, form->epsilon(in, log_events(in))) : whole_ball;
    }

    [[nodiscard]] explanation explain(const inputs<double>& in) const {
        const std::optional<detail::subspace_form> form = best_form(in);
        if (!form) {
            return sharp_multitask{problem}.explain(in);
        }
        const double deviation = form->deviation(in, log_events(in));
        return {.terms = {{"dimensions and confidence", deviation},
                          {"noise at the margin", form->epsilon(in, log_events(in)) - deviation}},
                .result = "R2",
                .parameters = {{"k", form->rank}, {"tau", form->tau}, {"sigma", form->sigma}}};
    }

    /// Up to the rank, each task adds a dimension, so epsilon can rise. It dips, if at all, at a few tasks.
    [[nodiscard]] std::optional<double> first_tasks_to_try(inputs<double> in) const {
        for (int tasks = 1; tasks <= 64 && tasks <= *problem.rank; ++tasks) {
            if (in.tasks = tasks; epsilon(in) <= in.epsilon) {
                return tasks;
            }
        }
        return std::nullopt;
    }

private:
    /// ln(s p/delta), with p^n for tasks learnt apart.
    template <class Real>
    [[nodiscard]] Real log_events(const inputs<Real>& in) const {
        return detail::finite_result().overhead(detail::multitask_setting_of(problem, in)).log_events -
               in.log_delta;
    }

    /// Absent if S1 is better.
    [[nodiscard]] std::optional<detail::subspace_form> best_form(const inputs<double>& in) const {
        const double features =
            problem.linear_features ? problem.linear_features->to_double() : detail::infinity;
        const double rank = std::min(problem.rank->to_double(), features);
        const bool shared = problem.sharing == sharing::shared;
        const double events = log_events(in);
        double least = sharp_multitask{problem}.epsilon(in);
        std::optional<detail::subspace_form> best;
        // A known subspace's rank is not cut to the number of tasks, as the span of their weights is not
        // known.
        for (const auto& [applies, form] :
             {std::pair{std::isfinite(features), detail::subspace_form{features, features, false}},
              {shared && in.tasks > 1, {std::min(rank, std::ceil(in.tasks)), features, true}},
              {shared && problem.shared_part_known, {rank, features, false}}}) {
            if (!applies) {
                continue;
            }
            const detail::subspace_form tuned = form.tuned(in, events);
            if (const double gap = tuned.epsilon(in, events); gap < least) {
                least = gap;
                best = tuned;
            }
        }
        return best;
    }
};

} // namespace kernbound
