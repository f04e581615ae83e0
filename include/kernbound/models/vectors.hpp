/// Vectors of doubles: their checks, their inner product, and the blocks that long work is cut into.
#pragma once

#include <kernbound/models/loops/vector_loops.hpp>
#include <kernbound/numeric/checks.hpp>

#include <Eigen/Core>

#include <span>
#include <vector>

namespace kernbound::detail {

static_assert(EIGEN_VERSION_AT_LEAST(3, 4, 0), "kernbound needs Eigen 3.4 or later");

using Eigen::Index;
using reals = std::vector<double>;
using real_span = std::span<const double>;
using vector_view = Eigen::Ref<const Eigen::VectorXd>;

inline constexpr Index block_size = 256;

inline void require_size(std::string_view name, Index size, Index expected, std::string_view what) {
    if (size != expected) {
        refuse_value(name, size, joined({what, ", ", expected}));
    }
}

inline void require_finite(bool finite, std::string_view name) {
    if (!finite) {
        refuse_value(name, "NaN, infinite or too large for a double", "finite");
    }
}

/// These two copy nothing: they view Eigen's vectors as standard ones, and the reverse.
template <class Plain>
auto entries(const Plain& matrix) {
    return std::span(matrix.data(), static_cast<std::size_t>(matrix.size()));
}

template <class Values>
auto to_eigen(const Values& values) {
    return Eigen::Map<const Eigen::VectorX<typename Values::value_type>>(values.data(), std::ssize(values));
}

/// The largest absolute value, or 0 if there is none.
inline double largest(const vector_view& values) {
    return values.lpNorm<Eigen::Infinity>();
}

inline double dot(const double* a, const double* b, Index size) {
    return vectorised(dot_loop{a, b, size});
}

template <class Visit>
void for_each_block(Index size, Visit visit) {
    for (Index start = 0; start < size; start += block_size) {
        allow_interruption();
        visit(start, std::min(block_size, size - start));
    }
}

/// The positions from 0 to size - 1 that pass.
template <class Test>
std::vector<Index> positions_where(Index size, Test passes) {
    std::vector<Index> found;
    for (Index position = 0; position < size; ++position) {
        if (passes(position)) {
            found.push_back(position);
        }
    }
    return found;
}

} // namespace kernbound::detail
