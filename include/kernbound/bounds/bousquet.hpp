/// kb::required_samples(kb::bousquet{problem}, {.epsilon = 0.1});
///
/// Bousquet, Hanneke, Moran and Zhivotovskiy's bound for a stable compression scheme, which here is the
/// perceptron. See docs/proofs/published.md#bousquet.
#pragma once

#include <kernbound/bounds/machinery/bound.hpp>

namespace kernbound {

struct bousquet {
    kernbound::problem problem;

    static constexpr description about{
        .name = "bousquet",
        .source = "Bousquet et al. 2020, Theorem 15, in the form of Hanneke and Kontorovich 2021, Theorem 9",
        .assumes = "i.i.d. samples; kernels, norm and margin fixed beforehand",
        .claim = "true error of each task's perceptron <= epsilon",
        .origin = origin::published,
        .scope = scope::single_task,
        .sides = 1,
        .needs = {.slack = true},
        .loss = training_loss::squared_hinge,
        .condition = "for each kernel that fits every training set (separates it with the margin)",
        .covers = detail::families::convex_combinations};

    [[nodiscard]] std::string_view refusal() const {
        return problem.family.members() && problem.slack == 0
                   ? ""
                   : "it covers neither slack nor combinations of kernels. picking-svm covers both";
    }

    /// 2 (kappa ln 4 + ln(p/delta)) / (m - 2 kappa), for m > 2 kappa.
    template <class Real>
    [[nodiscard]] Real epsilon(const inputs<Real>& in) const {
        using std::log;
        const Real kappa = updates();
        if (!certainly_less(2 * kappa, in.samples)) {
            return 1;
        }
        const Real log_kernels = log(detail::as<Real>(*problem.family.members()));
        return 2 * (kappa * log(Real(4)) + log_kernels - in.log_delta) / (in.samples - 2 * kappa);
    }

    [[nodiscard]] explanation explain(const inputs<double>& /*in*/) const {
        return {.parameters = {{"kappa", updates()}},
                .training = "In each task, cycle the perceptron, with no bias, through the samples until "
                            "every one has y h(x) > 0. That takes at most kappa updates."};
    }

private:
    /// kappa = floor(rho^2), by Novikoff's theorem.
    [[nodiscard]] double updates() const {
        return std::floor(detail::square(detail::rho_of<detail::enclosure>(problem)).upper());
    }
};

} // namespace kernbound
