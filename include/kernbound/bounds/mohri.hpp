/// kb::required_samples(kb::mohri{problem}, {.epsilon = 0.1});
///
/// The textbook margin bound for a known kernel. See docs/formulas.md#published-rivals.
#pragma once

#include <kernbound/bounds/rademacher.hpp>

namespace kernbound {

struct mohri {
    kernbound::problem problem;

    static constexpr description about = detail::known_kernel_form(
        "mohri", claim_kind::ramp_loss, true,
        "Mohri, Rostamizadeh and Talwalkar, Foundations of Machine Learning, 2nd ed., Corollary 6.13");

    /// 2 rho / sqrt(m) + sqrt(ln(1/delta) / (2m)).
    template <class Real>
    [[nodiscard]] tail_bound<Real> tail(const inputs<Real>& in) const {
        using std::sqrt;
        return detail::expected_rademacher_tail(in.rho / sqrt(in.samples), in);
    }
};

} // namespace kernbound
