/// The caller's dense or sparse matrices, read a block of rows at a time.
///
/// Eigen's types stop here. What follows them is plain loops over one type, which compiles once, and quickly.
#pragma once

#include <kernbound/models/loops/vector_loops.hpp>
#include <kernbound/numeric/checks.hpp>

#include <Eigen/Core>
#include <Eigen/SparseCore>

#include <functional>
#include <memory>
#include <span>
#include <utility>

namespace kernbound::detail {

static_assert(EIGEN_VERSION_AT_LEAST(3, 4, 0), "kernbound needs Eigen 3.4 or later");

using Eigen::Index;
using reals = std::vector<double>;
using real_span = std::span<const double>;

inline constexpr Index block_size = 256;

[[gnu::noinline]] inline void require_size(std::string_view name, Index size, Index expected,
                                           std::string_view what) {
    if (size != expected) {
        reject(name, size, joined({what, ", ", expected}));
    }
}

inline void require_finite(bool finite, std::string_view name) {
    if (!finite) {
        reject(name, "NaN, infinite or too large for a double", "finite");
    }
}

template <class Plain>
auto entries(const Plain& matrix) {
    return std::span(matrix.data(), static_cast<std::size_t>(matrix.size()));
}

template <class Vector = Eigen::VectorXd, class Values>
Vector to_eigen(const Values& values) {
    Vector result(std::ssize(values));
    std::copy(values.begin(), values.end(), result.data());
    return result;
}

inline bool all_finite(real_span values) {
    return all_of(values, [](double value) { return std::isfinite(value); });
}

/// Of numbers that are at least 0.
inline double largest(real_span values) {
    return values.empty() ? 0 : least_by(values, std::negate());
}

[[gnu::noinline]] inline double dot(const double* a, const double* b, Index size) {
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
[[gnu::noinline]] inline std::vector<Index> positions_where(Index size, function_view<bool, Index> passes) {
    std::vector<Index> found;
    for (Index position = 0; position < size; ++position) {
        if (passes(position)) {
            found.push_back(position);
        }
    }
    return found;
}

inline reals taken(real_span values, const std::vector<Index>& positions) {
    return mapped(positions, [&](Index position) { return values[position]; });
}

/// The values that a row stores, with rising columns.
struct row_view {
    const double* values;
    const int* columns; ///< null if the row is dense
    Index size;

    [[nodiscard]] Index column(Index at) const { return columns != nullptr ? columns[at] : at; }
    [[nodiscard]] double squared_norm() const { return dot(values, values, size); }

    /// Where it stores that column; `size` if it does not.
    [[nodiscard]] Index find(Index sought) const {
        const Index at =
            columns == nullptr ? sought : std::lower_bound(columns, columns + size, sought) - columns;
        return at < size && column(at) == sought ? at : size;
    }

    [[nodiscard]] double times(const reals& dense) const {
        double sum = columns == nullptr ? dot(values, dense.data(), size) : 0;
        for (Index at = 0; columns != nullptr && at < size; ++at) {
            sum += values[at] * dense[columns[at]];
        }
        return sum;
    }
};

/// Calls visit(column, x, z) for each column that either row stores.
template <class Visit>
void for_each_column(const row_view& a, const row_view& b, Visit visit) {
    for (Index i = 0, j = 0; i < a.size || j < b.size;) {
        const bool in_a = j == b.size || (i < a.size && a.column(i) <= b.column(j));
        const bool in_b = i == a.size || (j < b.size && b.column(j) <= a.column(i));
        const Index column = in_a ? a.column(i) : b.column(j);
        visit(column, in_a ? a.values[i++] : 0, in_b ? b.values[j++] : 0);
    }
}

inline double squared_distance(const row_view& a, const row_view& b) {
    double sum = 0;
    for_each_column(a, b, [&](Index, double x, double z) { sum += (x - z) * (x - z); });
    return sum;
}

/// A copy of some rows.
struct row_block {
    Index columns;
    bool sparse;
    reals values = {};
    std::vector<int> indices = {}; ///< of the values' columns, if it is sparse
    std::vector<Index> ends = {};  ///< of the rows' values

    [[nodiscard]] Index rows() const { return std::ssize(ends); }
    [[nodiscard]] Index start(Index row) const { return row == 0 ? 0 : ends[row - 1]; }

    [[nodiscard]] row_view operator[](Index row) const {
        return {values.data() + start(row), sparse ? indices.data() + start(row) : nullptr,
                ends[row] - start(row)};
    }

    /// Adds rows of zeros to a dense block, and returns the first of their values.
    [[gnu::noinline]] double* add_dense(Index count) {
        const Index first = std::ssize(values);
        values.resize(first + count * columns);
        for (Index row = 1; row <= count; ++row) {
            end_row(first + row * columns);
        }
        return values.data() + first;
    }

    /// These two build a sparse row.
    void add(Index column, double value) {
        indices.push_back(static_cast<int>(column));
        values.push_back(value);
    }
    void end_row() { end_row(std::ssize(values)); }
    void end_row(const Index& end) { ends.push_back(end); }
};

/// Rows that are kept elsewhere.
struct row_source {
    Index rows;
    Index columns;
    bool sparse;
    const void* held;
    void (*copy)(const void* held, Index first, Index count, row_block& into);

    void append(Index first, Index count, row_block& into) const { copy(held, first, count, into); }

    [[nodiscard, gnu::noinline]] row_block block(Index first, Index count) const {
        row_block made{columns, sparse};
        append(first, count, made);
        return made;
    }

    /// A copy of those rows, in that order.
    [[nodiscard]] row_block chosen(const std::vector<Index>& positions) const {
        row_block made{columns, sparse};
        made.values.reserve(sparse ? 0 : positions.size() * columns);
        for (const Index position : positions) {
            append(position, 1, made);
        }
        return made;
    }

    void for_each_row(function_view<void, Index, const row_view&> visit) const {
        for_each_block(rows, [&](Index first, Index count) {
            const row_block some = block(first, count);
            for (Index i = 0; i < count; ++i) {
                visit(first + i, some[i]);
            }
        });
    }
};

/// Of whatever has an overload of copy_rows().
template <class Rows>
row_source source_of(const Rows& held, Index rows, Index columns, bool sparse) {
    return {rows, columns, sparse, &held, [](const void* own, Index first, Index count, row_block& into) {
                copy_rows(*static_cast<const Rows*>(own), first, count, into);
            }};
}

inline void copy_rows(const row_block& held, Index first, Index count, row_block& into) {
    const Index from = held.start(first);
    const Index size = held.start(first + count) - from;
    const Index had = std::ssize(into.values);
    for (Index row = first; row < first + count; ++row) {
        into.end_row(had + held.ends[row] - from);
    }
    into.values.resize(had + size);
    std::copy_n(held.values.data() + from, size, into.values.data() + had);
    if (held.sparse) {
        into.indices.resize(had + size);
        std::copy_n(held.indices.data() + from, size, into.indices.data() + had);
    }
}

inline row_source source_of(const row_block& held) {
    return source_of(held, held.rows(), held.columns, held.sparse);
}

template <class Matrix>
void copy_rows(const Eigen::DenseBase<Matrix>& matrix, Index first, Index count, row_block& into) {
    using copied = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    Eigen::Map<copied>(into.add_dense(count), count, matrix.cols()) =
        matrix.derived().middleRows(first, count).template cast<double>();
}

template <class Matrix>
row_source source_of(const Eigen::DenseBase<Matrix>& matrix) {
    return source_of(matrix, matrix.rows(), matrix.cols(), false);
}

/// A matrix that is stored by columns is copied, or each block of rows would take a pass over all of it.
template <class ByRows>
struct sparse_source : row_source {
    ByRows matrix;

    explicit sparse_source(const auto& given)
        : row_source(source_of(*this, given.rows(), given.cols(), true)),
          matrix(given.template cast<double>()) {}
    sparse_source(const sparse_source&) = delete;

    friend void copy_rows(const sparse_source& held, Index first, Index count, row_block& into) {
        for (Index row = first; row < first + count; ++row) {
            for (typename ByRows::InnerIterator entry(held.matrix, row); entry; ++entry) {
                into.add(entry.col(), entry.value());
            }
            into.end_row();
        }
    }
};

template <class Matrix>
auto source_of(const Eigen::SparseMatrixBase<Matrix>& matrix) {
    require(matrix.cols() <= std::numeric_limits<int>::max(), "the number of features", matrix.cols(),
            "below 2^31");
    return sparse_source<Eigen::Ref<const Eigen::SparseMatrix<double, Eigen::RowMajor>>>(matrix.derived());
}

/// What one pass over some rows shows.
struct row_summary {
    reals squared_norms;
    Index longest = 0;      ///< the most terms that an inner product with one of the rows has
    Index used_columns = 0; ///< that are not all zero

    /// An error calls a row `what`.
    row_summary(const row_source& all, std::string_view what) : squared_norms(all.rows) {
        std::vector<int> used(all.columns);
        all.for_each_row([&](Index i, const row_view& row) {
            squared_norms[i] = row.squared_norm();
            longest = std::max(longest, row.size);
            for (Index at = 0; at < row.size && used_columns < all.columns; ++at) {
                used_columns += row.values[at] != 0 && std::exchange(used[row.column(at)], 1) == 0 ? 1 : 0;
            }
        });
        require_finite(all_finite(squared_norms), what);
    }
};

inline void require_alike(const row_source& support, const row_source& points) {
    require_size("the number of features in the points", points.columns, support.columns,
                 "that of the support vectors");
    if (points.sparse != support.sparse) {
        refuse("mixed-forms", {"points and support vectors must be both dense or both sparse"});
    }
}

} // namespace kernbound::detail
