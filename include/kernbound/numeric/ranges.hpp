/// Algorithms on whole ranges. libc++ 14 has no std::ranges, and plain loops compile far more quickly.
#pragma once

#include <kernbound/numeric/function_view.hpp>

#include <algorithm>
#include <iterator>
#include <vector>

namespace kernbound::detail {

template <class Value>
struct tabulating_iterator {
    using iterator_category = std::forward_iterator_tag;
    using difference_type = std::ptrdiff_t;
    using value_type = Value;
    using pointer = void;
    using reference = Value;

    function_view<Value, std::ptrdiff_t> value_at;
    std::ptrdiff_t at;

    Value operator*() const { return value_at(at); }
    bool operator==(const tabulating_iterator& other) const { return at == other.at; }
    tabulating_iterator& operator++() {
        ++at;
        return *this;
    }
};

/// value_at(0), value_at(1), ..., each called once and in that order.
template <class Value = double>
[[gnu::noinline]] std::vector<Value>
tabulated(std::ptrdiff_t size, std::type_identity_t<function_view<Value, std::ptrdiff_t>> value_at) {
    return {tabulating_iterator<Value>{value_at, 0}, tabulating_iterator<Value>{value_at, size}};
}

template <class Range, class Function>
auto mapped(const Range& range, const Function& function) {
    return tabulated<decltype(function(range[0]))>(std::ssize(range),
                                                   [&](std::ptrdiff_t at) { return function(range[at]); });
}

template <class Range, class Function>
auto sum_of(const Range& range, const Function& term) {
    decltype(term(*range.begin())) sum = 0;
    for (const auto& each : range) {
        sum = sum + term(each);
    }
    return sum;
}

template <class Range>
auto sum_of(const Range& range) {
    return sum_of(range, [](auto each) { return each; });
}

/// The first that passes, or null.
template <class Range, class Test>
auto first_where(const Range& range, const Test& passes) -> decltype(&*range.begin()) {
    for (const auto& each : range) {
        if (passes(each)) {
            return &each;
        }
    }
    return nullptr;
}

template <class Range, class Test>
bool any_of(const Range& range, const Test& passes) {
    return first_where(range, passes) != nullptr;
}

template <class Range, class Test>
bool all_of(const Range& range, const Test& passes) {
    return !any_of(range, [&](const auto& each) { return !passes(each); });
}

template <class Range, class Test>
std::ptrdiff_t count_where(const Range& range, const Test& passes) {
    return sum_of(range, [&](const auto& each) -> std::ptrdiff_t { return passes(each) ? 1 : 0; });
}

template <class Range>
std::ptrdiff_t count_of(const Range& range, const typename Range::value_type& value) {
    return count_where(range, [&](const auto& each) { return each == value; });
}

/// The first with the least key. The range must not be empty.
template <class Range, class Key>
const auto& least_by(const Range& range, const Key& key) {
    const auto* least = &*range.begin();
    for (const auto& each : range) {
        least = key(each) < key(*least) ? &each : least;
    }
    return *least;
}

template <class Value>
[[gnu::noinline]] std::vector<Value> sorted(std::vector<Value> values) {
    std::sort(values.data(), values.data() + values.size());
    return values;
}

/// push_back(), compiled once for a type, and not at each call.
template <class Value>
[[gnu::noinline]] void push(std::vector<Value>& values, const std::type_identity_t<Value>& value) {
    values.push_back(value);
}

template <class Value>
void append(std::vector<Value>& values, const std::vector<Value>& more) {
    for (const Value& each : more) {
        push(values, each);
    }
}

} // namespace kernbound::detail
