/// The theorems as the paper prints them, in 50 digits and with none of the library's code.
#pragma once

#include "support.hpp"

#include <boost/math/constants/constants.hpp>
#include <boost/multiprecision/cpp_bin_float.hpp>

using exact = boost::multiprecision::cpp_bin_float_50;

inline exact to_exact(kb::count value) {
    return exact(value.to_string());
}

struct alike_variables {
    double value, times, weight = 1;
};

/// E by plain searches: ternary for the stake, and bisection for the mean.
inline double betting_by_bisection(const std::vector<alike_variables>& all, double delta) {
    double heaviest = 0;
    for (const alike_variables& each : all) {
        heaviest = std::max(heaviest, each.weight);
    }
    const auto log_wealth = [&](double stake, double q) {
        double sum = 0;
        for (const alike_variables& each : all) {
            sum += each.times * std::log1p(stake * each.weight / heaviest * (q - each.value) / (1 - q));
        }
        return sum;
    };
    std::array q{0.0, 1.0};
    for (int round = 0; round < 50; ++round) {
        const double middle = (q[0] + q[1]) / 2;
        std::array stake{0.0, 1.0};
        for (int step = 0; step < 85; ++step) {
            const std::array inner{(2 * stake[0] + stake[1]) / 3, (stake[0] + 2 * stake[1]) / 3};
            const auto side =
                static_cast<std::size_t>(log_wealth(inner[0], middle) >= log_wealth(inner[1], middle));
            stake.at(side) = inner.at(side);
        }
        q.at(static_cast<std::size_t>(log_wealth(stake[0], middle) > -std::log(delta))) = middle;
    }
    return q[0];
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
