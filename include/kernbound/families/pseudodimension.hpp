/// The pseudodimensions that take more than a multiplication. The others stand where each family is made.
/// See docs/proofs/covering.md#pseudodimension.
#pragma once

#include <kernbound/numeric/log_space.hpp>
#include <kernbound/numeric/search.hpp>

namespace kernbound::detail {

/// Lemma 4, for at most k out of N kernels: 2k ln k + 2k ln(4eN).
inline enclosure sparse_pseudodimension(count k, count dictionary) {
    check_rounding_mode();
    const enclosure chosen(k);
    return 2 * chosen * (1 + log(4 * chosen * enclosure(dictionary)));
}

/// Srebro and Ben-David, for Gaussian kernels of rank k on R^l: kl log2(8ekl).
inline enclosure low_rank_pseudodimension(count rank, count dimension) {
    check_rounding_mode();
    const enclosure parameters = enclosure(rank) * enclosure(dimension);
    return parameters * (1 + log(8 * parameters)) / ln_two<enclosure>();
}

/// Sauer's lemma for a union of C(N, k) families of pseudodimension k: the largest D, up to N, with
/// 2^D <= C(N, k) * sum over i <= k of C(D, i). It holds for every D <= 2k that is below N.
inline count sparse_union_pseudodimension(count k, count dictionary) {
    const auto log_families = log_choose<enclosure>(dictionary, k);
    const auto too_many_points = [&](wide size) {
        if (size <= 2 * k.to_uint128()) {
            return false;
        }
        const count points = count::from_uint128(size);
        const enclosure sum =
            sum_of_falling_terms(k, [&](count i) { return enclosure(i) / enclosure(points - i + 1); });
        return certainly_less(log_families + log_choose<enclosure>(points, k) + log(sum),
                              enclosure(points) * ln_two<enclosure>());
    };
    const wide start = 4 * k.to_uint128();
    return count::from_uint128(least_passing(start, start, dictionary.to_uint128(), too_many_points) - 1);
}

} // namespace kernbound::detail
