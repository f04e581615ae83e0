/// kb::required_samples(kb::svm{problem}, {.tasks = 100, .epsilon = 0.1});
///
/// M1 and M2: the true error of the maximum-margin classifier itself, which needs about rho^2/epsilon samples
/// where a bound for all predictors needs rho^2/epsilon^2. Derived for this project and not peer reviewed:
/// see docs/proofs/learners.md.
#pragma once

#include <kernbound/bounds/machinery/svm_kernels.hpp>

namespace kernbound {

struct svm {
    kernbound::problem problem;

    static constexpr description about{
        .name = "svm",
        .source = "result M1 in kernbound's docs/proofs/learners.md",
        .assumes =
            "independent samples, i.i.d. within a task; family, norm, margin and slack fixed beforehand",
        .claim = "mean true error of the tasks' SVMs <= epsilon",
        .origin = origin::derived_here,
        .scope = scope::shared_or_apart,
        .sides = 1,
        .needs = {.slack = true},
        .loss = training_loss::squared_hinge,
        .condition = detail::kernel_fits,
        .covers = detail::families::convex_combinations};

    /// W x(ln(p/delta) / n), or apart W x(ln p + ln(1/delta) / n).
    template <class Real>
    [[nodiscard]] Real at(const detail::svm_kernels<Real>& kernels, const inputs<Real>& in) const {
        return kernels.expected_error(in, problem.slack) *
               detail::chernoff_factor<Real>(kernels.price(problem.sharing, in));
    }

    template <class Real>
    [[nodiscard]] Real epsilon(const inputs<Real>& in) const {
        return detail::svm_epsilon(*this, in);
    }

    [[nodiscard]] explanation explain(const inputs<double>& in) const {
        return detail::explain_svm(*this, in, "M1");
    }
};

struct svm_lifelong {
    kernbound::problem problem;

    static constexpr description about{
        .name = "svm-lifelong",
        .source = "result M2 in kernbound's docs/proofs/learners.md",
        .assumes = "i.i.d. tasks with i.i.d. samples; family, norm, margin and slack fixed beforehand",
        .claim = "expected true error of the SVM on a new task <= epsilon",
        .origin = origin::derived_here,
        .scope = scope::lifelong,
        .sides = 1,
        .needs = {.slack = true},
        .loss = training_loss::squared_hinge,
        .condition = detail::kernel_fits,
        .covers = detail::families::convex_combinations};

    /// W + 1 - (delta/p)^(1/n).
    template <class Real>
    [[nodiscard]] Real at(const detail::svm_kernels<Real>& kernels, const inputs<Real>& in) const {
        return kernels.expected_error(in, problem.slack) +
               detail::one_less_exp_up<Real>((kernels.log_count - in.log_delta) / in.tasks);
    }

    template <class Real>
    [[nodiscard]] Real epsilon(const inputs<Real>& in) const {
        return detail::svm_epsilon(*this, in);
    }

    [[nodiscard]] explanation explain(const inputs<double>& in) const {
        return detail::explain_svm(*this, in, "M2");
    }
};

} // namespace kernbound
