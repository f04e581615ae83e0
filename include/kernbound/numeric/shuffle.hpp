/// An order that a seed settles on every platform, which that of std::shuffle is not.
#pragma once

#include <random>
#include <utility>
#include <vector>

namespace kernbound::detail {

template <class Item>
void shuffle(std::vector<Item>& items, std::mt19937_64& random) {
    for (std::size_t size = items.size(); size > 1; --size) {
        std::swap(items[size - 1], items[random() % size]);
    }
}

} // namespace kernbound::detail
