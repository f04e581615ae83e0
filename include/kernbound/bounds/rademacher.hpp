/// kb::required_samples(kb::rademacher{problem}, {.epsilon = 0.1});
///
/// Theorem 1 of Tolstikhin's lecture 12, for a known kernel. See docs/formulas.md#one-known-kernel.
#pragma once

#include <kernbound/bounds/machinery/rademacher_average.hpp>

namespace kernbound {
namespace detail {

inline constexpr std::string_view lecture = "Tolstikhin, Machine Learning Theory, lecture 12, Theorem 1";

/// For an L-Lipschitz loss with values in [0, M]: 2 L R sqrt(B/m) + 2 M sqrt(2 ln(1/delta) / m).
template <class Real>
tail_bound<Real> lecture_tail(const Real& samples, const Real& lipschitz_times_score,
                              const Real& loss_bound) {
    return {.offset = 2 * lipschitz_times_score / sqrt(samples),
            .spread = 8 * square(loss_bound) / samples,
            .log_events = 0};
}

constexpr description known_kernel_form(std::string_view name, const claim& promised, bool needs_margin,
                                        std::string_view source = lecture) {
    return {.name = name,
            .source = source,
            .assumes = "i.i.d. samples; kernel, norm and margin fixed beforehand",
            .claim = promised,
            .origin = origin::published,
            .scope = scope::single_task,
            .sides = 1,
            .needs = {.family = false, .margin = needs_margin},
            .loss = training_loss::ramp,
            .covers = families::one_kernel};
}

} // namespace detail

/// The ramp loss: L = 1/gamma and M = 1.
struct rademacher {
    kernbound::problem problem;

    static constexpr description about = detail::known_kernel_form("rademacher", claim_kind::ramp_loss, true);

    template <class Real>
    [[nodiscard]] tail_bound<Real> tail(const inputs<Real>& in) const {
        return detail::lecture_tail(in.samples, in.rho, Real(1));
    }
};

/// Any loss with values in [0, loss_bound] that is at least 1 on errors. The margin plays no part.
struct rademacher_lipschitz {
    kernbound::problem problem;
    detail::required lipschitz;
    detail::required loss_bound;

    static constexpr description about =
        detail::known_kernel_form("rademacher-lipschitz", claim_kind::loss, false);

    [[nodiscard]] std::string_view refusal() const {
        detail::check_positive("lipschitz", lipschitz);
        detail::check_positive("loss_bound", loss_bound);
        return {};
    }

    template <class Real>
    [[nodiscard]] tail_bound<Real> tail(const inputs<Real>& in) const {
        return detail::lecture_tail(in.samples, double{lipschitz} * detail::largest_score<Real>(problem),
                                    Real(double{loss_bound}));
    }
};

/// The hinge loss: L = 1 and M = 1 + R sqrt(B). The margin plays no part.
struct rademacher_hinge {
    kernbound::problem problem;

    static constexpr description about = detail::known_kernel_form(
        "rademacher-hinge", "true error <= true hinge loss <= training hinge loss + epsilon", false);

    template <class Real>
    [[nodiscard]] tail_bound<Real> tail(const inputs<Real>& in) const {
        const auto score = detail::largest_score<Real>(problem);
        return detail::lecture_tail(in.samples, score, 1 + score);
    }
};

} // namespace kernbound
