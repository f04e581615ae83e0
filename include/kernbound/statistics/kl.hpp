/// kb::inverse_kl({.rate = 0.1, .divergence = 0.2});     // 0.37839
///
/// The upper inverse of the divergence between two coins.
#pragma once

#include <kernbound/statistics/clopper_pearson.hpp>

namespace kernbound {

struct kl_query {
    detail::required rate;
    detail::required divergence;
};

namespace detail {

/// kl(q || p) for 0 < q < p < 1, in a form that keeps its digits when p is close to q.
template <class Number>
Number kl(const Number& q, const Number& p) {
    return (1 - q) * log1p((p - q) / (1 - p)) - q * log1p((p - q) / q);
}

template <class Number>
double inverse_kl(double rate, double divergence) {
    const double q = max(rate, 1e-300); // the inverse rises with q, so this is safe
    const auto too_far = [&](double p) {
        return p > q && certainly_less(Number(divergence), kl<Number>(q, p));
    };
    return least_passing_double(just_below_one, too_far).value_or(1);
}

} // namespace detail

/// The largest p with kl(rate || p) <= divergence, rounded up.
inline double inverse_kl(const kl_query& query) {
    detail::check_rounding_mode();
    detail::require(query.rate >= 0 && query.rate <= 1, "rate", query.rate, "from 0 to 1");
    return detail::check_non_negative("divergence", query.divergence) == 0
               ? double{query.rate}
               : detail::inverse_kl<detail::enclosure>(query.rate, query.divergence);
}

} // namespace kernbound
