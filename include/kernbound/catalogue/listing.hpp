/// The form of a line in the list of bounds.
#pragma once

#include <kernbound/bounds/bound.hpp>

#include <array>

namespace kernbound {

/// An input that only some bounds have.
struct bound_parameter {
    std::string_view name;
    std::string_view help;
    bool is_list = false; ///< of counts; else it is a real number
};

namespace detail {

/// A row that is `last_in_comparisons` follows the user's own, so that those keep their places.
enum listed { alone, in_comparisons, last_in_comparisons };

/// `Values` are the types of the formula's fields after its problem, each a double or a vector of counts.
template <class Formula, listed Where, class... Values>
struct listing {
    std::string_view citation; ///< a key in citations.hpp
    std::array<bound_parameter, sizeof...(Values)> parameters = {};
};

using size_list = std::vector<sample_count>;

} // namespace detail
} // namespace kernbound
