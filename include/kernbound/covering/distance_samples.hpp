/// kb::appendix_samples(kernels, {.radius = 0.1});
///
/// How many samples make the empirical distance between two kernels follow the true one.
#pragma once

#include <kernbound/covering/covering_numbers.hpp>

namespace kernbound {

struct lemma3_query {
    detail::required radius;
    detail::required constant; ///< c, which the paper does not give
};

struct appendix_query {
    detail::required radius;
};

/// Lemma 3: m = c d^2 (sqrt(B)/radius)^5, rounded up.
template <class Real = double>
count lemma3_samples(const capacity& kernels, const lemma3_query& query) {
    const double constant = detail::check_positive("constant", query.constant);
    const auto enough = [&]<class Precision>(const Precision&) {
        using number = detail::interval<Precision>;
        const number r = detail::cover_ratio<Precision>(kernels, query.radius);
        const number size =
            constant * r * detail::square(number(kernels.family.published_pseudodimension()) * r * r);
        return [size](count samples) { return detail::condition<number>{size, number(samples)}; };
    };
    return detail::within_limit(detail::least_count<Real>({}, enough), "samples");
}

/// The appendix's explicit form of Lemma 3: the least m with 4 N^2 exp(-m/(512 r^2)) < 1, where N is
/// Lemma 1 for one task at radius/64. With N repaired, no tiny m meets it.
template <class Real = double>
count appendix_samples(const capacity& kernels, const appendix_query& query) {
    const auto enough = [&]<class Precision>(const Precision&) {
        using number = detail::interval<Precision>;
        return [&kernels, r = detail::cover_ratio<Precision>(kernels, query.radius)](count size) {
            const number samples(size);
            const auto cover = detail::log_multitask_cover(kernels.family.published_pseudodimension(),
                                                           number(1), samples, 64 * r, kernels.log_base);
            return detail::condition<number>{2 * (detail::ln_two<number>() + cover.total()),
                                             samples / (512 * r * r)};
        };
    };
    return detail::within_limit(detail::least_count<Real>({}, enough), "samples");
}

} // namespace kernbound
