/// S1-S4 and L1-L3 at given parameters. Derived for this project and not peer reviewed: the statements and
/// proofs are in docs/proofs.md.
///
/// Every result is A(rho, m) plus an overhead for choosing the kernel. The functions here give the overhead,
/// so that it can be minimised even where it is tiny beside A.
#pragma once

#include <kernbound/bounds/bound.hpp>
#include <kernbound/numeric/log_space.hpp>

namespace kernbound::detail {

/// Lemma 2, one kernel's expected gap: A(rho, m) = (rho + 1/sqrt(2 pi)) / sqrt(m).
template <class Number>
Number expected_gap(const Number& rho, const Number& samples) {
    return (rho + 1 / sqrt(two_pi<Number>())) / sqrt(samples);
}

template <class Number>
class sharp_results {
public:
    sharp_results(const problem& given, const inputs<Number>& in, scope setting)
        : family_(facts_of(given.family)), in_(in), lifelong_(setting == scope::lifelong),
          apart_(given.sharing == sharing::apart), known_kernel_(expected_gap(in.rho, in.samples)),
          spread_(0.5 / (lifelong_ ? in.tasks : in.tasks * in.samples)) {}

    [[nodiscard]] const Number& known_kernel() const { return known_kernel_; }

    /// S1 and L1: a union over p kernels.
    [[nodiscard]] tail_bound<Number> finite() const { return union_over(log(as<Number>(*family_.members))); }

    /// S2 and L2: Haussler's net of radius tau on a pool that has `ghosts` = c - 1 more samples for each one.
    [[nodiscard]] tail_bound<Number> net(const Number& log_inverse_tau, const Number& ghosts) const {
        const tail_bound<Number> on_net = union_over_net(log_inverse_tau);
        return {.offset = pooled_gap() / ghosts + (ghosts + 1) * net_error(log_inverse_tau),
                .spread = square(1 + 1 / ghosts) * on_net.spread,
                .log_events = on_net.log_events};
    }

    /// The real c - 1 at which net() is least: X/(c - 1) + (c - 1) Y is least at sqrt(X/Y).
    [[nodiscard]] Number best_ghosts(const Number& log_inverse_tau) const {
        return sqrt((pooled_gap() + union_over_net(log_inverse_tau).deviation(in_.log_delta)) /
                    net_error(log_inverse_tau));
    }

    /// S3 and L3: weights rounded up to multiples of 1/g, with `steps` = g - 1.
    [[nodiscard]] tail_bound<Number> grid(const Number& steps) const {
        const auto [chosen, dictionary] = *family_.convex_hull;
        const auto others = as<Number>(chosen - 1);
        const Number added_weight = others / (steps + 1);
        if (!log_supports_) {
            log_supports_ = log_choose<Number>(dictionary, chosen);
        }
        tail_bound<Number> tail = union_over(*log_supports_ + log_binomial(steps, others));
        // sqrt(1 + x) - 1 = x / (sqrt(1 + x) + 1)
        tail.offset = lifelong_ ? in_.rho * sqrt(added_weight)
                                : in_.rho * added_weight / ((sqrt(1 + added_weight) + 1) * sqrt(in_.samples));
        return tail;
    }

    /// S4: the largest of N Rademacher chaoses, each summed over the tasks that share a kernel.
    [[nodiscard]] tail_bound<Number> chaos() const {
        const Number share =
            log(as<Number>(family_.convex_hull->dictionary)) / (apart_ ? Number(1) : in_.tasks);
        tail_bound<Number> tail = union_over(0);
        tail.offset = 2 * in_.rho * sqrt((1 + 2 * sqrt(share) + 2 * share) / in_.samples) - known_kernel_;
        return tail;
    }

private:
    /// Tasks learnt apart each choose from the kernels.
    [[nodiscard]] tail_bound<Number> union_over(const Number& log_kernels) const {
        return {.offset = 0,
                .spread = spread_,
                .log_events =
                    log_sides<Number>(in_.sides) + (apart_ ? in_.tasks * log_kernels : log_kernels)};
    }

    [[nodiscard]] tail_bound<Number> union_over_net(const Number& log_inverse_tau) const {
        return union_over(log_haussler_net(family_.tightest, log_inverse_tau));
    }

    /// Lemma 3: rho sqrt(2 tau).
    [[nodiscard]] Number net_error(const Number& log_inverse_tau) const {
        return in_.rho * exp((ln_two<Number>() - log_inverse_tau) / 2);
    }

    /// S2 pools samples, so its factor c/(c - 1) falls on A too. L2 pools tasks.
    [[nodiscard]] Number pooled_gap() const { return lifelong_ ? Number(0) : known_kernel_; }

    const family_facts& family_;
    const inputs<Number>& in_;
    bool lifelong_;
    bool apart_;
    Number known_kernel_;
    Number spread_;
    mutable std::optional<Number> log_supports_; ///< ln C(N, k), kept across the search for g
};

} // namespace kernbound::detail
