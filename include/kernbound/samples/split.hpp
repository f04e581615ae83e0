/// Which samples to test on, chosen by a seed alone.
#pragma once

#include <kernbound/numeric/checks.hpp>
#include <kernbound/numeric/shuffle.hpp>

#include <algorithm>

namespace kernbound::detail {

/// For sets of these sizes, the positions to hold out of each: about that share, but never none or all.
inline std::vector<std::vector<std::size_t>> choose_test_samples(const std::vector<std::size_t>& sizes,
                                                                 double test_share, std::uint64_t seed) {
    check_open_unit("test_share", test_share);
    std::mt19937_64 random = own_stream(seed);
    std::vector<std::vector<std::size_t>> held_out;
    for (const std::size_t size : sizes) {
        require(size >= 2, "the number of samples to split", size, "at least 2");
        std::vector<std::size_t> order = random_order(size, random);
        order.resize(
            std::clamp<std::size_t>(std::llround(test_share * static_cast<double>(size)), 1, size - 1));
        held_out.push_back(std::move(order));
    }
    return held_out;
}

} // namespace kernbound::detail
