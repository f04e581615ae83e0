/// The theorems as the paper prints them, in 50 digits and with none of the library's code.
#pragma once

#include "support.hpp"

#include <boost/math/constants/constants.hpp>
#include <boost/multiprecision/cpp_bin_float.hpp>

using exact = boost::multiprecision::cpp_bin_float_50;

inline exact to_exact(kb::count value) {
    return exact(value.to_string());
}

struct printed_form {
    exact d, gamma, bound = 1, delta = 0.05;
    exact e = boost::math::constants::e<exact>();
    exact ln2 = boost::math::constants::ln_two<exact>();

    [[nodiscard]] exact theorem_3_3(const exact& n, const exact& m) const {
        const exact g2 = gamma * gamma;
        return sqrt(
            8 *
            ((2 * ln2 - log(delta)) / n + ln2 + d / n * log(128 * e * n * n * m * m * m * bound / (g2 * d)) +
             256 * bound / g2 * log(gamma * e * m / (8 * sqrt(bound))) / ln2 * log(128 * m * bound / g2)) /
            m);
    }

    [[nodiscard]] exact log_theorem_4_2(const exact& n, const exact& m, const exact& epsilon) const {
        const exact g2 = gamma * gamma;
        const exact first = (n + 2) * ln2 + d * log(512 * e * n * n * m * m * m * bound / (g2 * d)) +
                            1024 * bound * n / g2 * log(e * gamma * m / (16 * sqrt(bound))) / ln2 *
                                log(512 * m * bound / g2) -
                            n * m * epsilon * epsilon / 32;
        const exact second = 2 * ln2 +
                             d * log(32 * pow(n * d, 5) * pow(64 * sqrt(bound) / (epsilon * gamma), 17)) -
                             n * epsilon * epsilon / 128;
        const exact gap = abs(first - second);
        return std::max(first, second) + (gap > 300 ? exact(0) : log(1 + exp(-gap)));
    }
};
