/// kb::required_samples(kb::one_pass{problem}, {.tasks = 100, .epsilon = 0.1});
///
/// M4: one pass of the passive-aggressive rule, whose answers are random. It needs about rho^2/(2 epsilon)
/// samples, which is half of what M3 needs. Derived for this project and not peer reviewed: see
/// docs/proofs/learners.md#m4.
#pragma once

#include <kernbound/bounds/svm.hpp>

namespace kernbound {
namespace detail {

/// M4 at one rate eta. The free parameter is theta = 2 (1 - e^-eta), so that the divisor is exact.
template <class Number>
struct one_pass_form {
    Number losses;  ///< kappa, which bounds the sum of the squared hinge losses
    Number price;   ///< c
    Number samples; ///< m

    static Number eta(double theta) { return -log1p(-Number(theta) / 2); }

    /// (1 - exp(-(eta kappa + c)/m)) / theta.
    [[nodiscard]] Number epsilon(double theta) const {
        return one_less_exp_up<Number>((eta(theta) * losses + price) / samples) / theta;
    }

    /// Epsilon has one dip, at an eta above half of min(1/2, sqrt(2c/kappa)).
    [[nodiscard]] double best_theta() const {
        constexpr double largest = 0.786938680574733; // just below that of eta = 1/2
        const double least = min(0.5, sqrt(2 * approximately(price) / approximately(losses))) / 2;
        const one_pass_form<double> rough{approximately(losses), approximately(price),
                                          approximately(samples)};
        const auto cost = [&](double log_share) { return rough.epsilon(largest * exp(log_share)); };
        return largest * exp(minimiser(cost, log(max(least, 1e-150)), 0));
    }
};

} // namespace detail

struct one_pass {
    kernbound::problem problem;

    static constexpr description about = [] {
        description own = svm::about;
        own.name = "one-pass";
        own.source = "result M4 in kernbound's docs/proofs/learners.md";
        own.claim = "mean true error of the one-pass learners' random answers <= epsilon";
        return own;
    }();

    template <class Real>
    [[nodiscard]] Real at(const detail::svm_kernels<Real>& kernels, const inputs<Real>& in) const {
        const detail::one_pass_form<Real> form = form_at(kernels, in);
        return form.epsilon(form.best_theta());
    }

    template <class Real>
    [[nodiscard]] Real epsilon(const inputs<Real>& in) const {
        return detail::svm_epsilon(*this, in);
    }

    [[nodiscard]] explanation explain(const inputs<double>& in) const {
        const detail::grid_result grid = detail::best_svm_grid(*this, in);
        const auto kernels = detail::svm_kernels_at<double>(problem.family, grid);
        const detail::one_pass_form<double> form = form_at(kernels, in);
        const double theta = form.best_theta();
        const double eta = detail::one_pass_form<double>::eta(theta);
        const double step =
            problem.margin / (problem.kernel_bound * kernels.growth + kernels.ridge(in, problem));
        const double of_losses = detail::one_pass_form<double>{form.losses, 0, form.samples}.epsilon(theta);
        explanation parts{
            .terms = {{"losses in training", of_losses},
                      {"kernel choice and confidence", form.epsilon(theta) - of_losses}},
            .result = "M4",
            .parameters = {{"kappa", form.losses}, {"eta", eta}, {"step", step}},
            .training = detail::joined(
                {"In each task, start with h = 0, and take each sample once, in the order drawn or shuffled, "
                 "never sorted. At each, add ",
                 step,
                 " * max(0, 1 - y h(x)/margin) * y K(x, .) to h.\nAnswer at random: draw one of the h that "
                 "the samples met, put s = h(x)/margin, and flip the sign of s with probability (1 - "
                 "exp(-eta max(0, 1 - |s|)^2)) / (2 - 2 exp(-eta)), where eta = ",
                 eta, ". Always giving the likelier answer may double epsilon."})};
        detail::add_rounding(parts, problem, grid);
        return parts;
    }

private:
    template <class Real>
    [[nodiscard]] detail::one_pass_form<Real> form_at(const detail::svm_kernels<Real>& kernels,
                                                      const inputs<Real>& in) const {
        return {kernels.mistakes(in, problem.slack), kernels.price(problem.sharing, in), in.samples};
    }
};

} // namespace kernbound
