/// The caller's dense or sparse matrices: checked, and read a block of rows at a time.
#pragma once

#include <kernbound/numeric/checks.hpp>

#include <Eigen/Core>
#include <Eigen/SparseCore>

#include <algorithm>
#include <optional>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <vector>

namespace kernbound::detail {

static_assert(EIGEN_VERSION_AT_LEAST(3, 4, 0), "kernbound needs Eigen 3.4 or later");

using Eigen::Index;
using dense_rows = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using sparse_rows = Eigen::SparseMatrix<double, Eigen::RowMajor>;

inline constexpr Index block_size = 256;

template <class Matrix>
concept sparse = std::is_base_of_v<Eigen::SparseMatrixBase<Matrix>, Matrix>;

inline void require_size(std::string_view name, Index size, Index expected, const std::string& what) {
    if (size != expected) {
        reject(name, std::to_string(size), what + ", " + std::to_string(expected));
    }
}

inline void require_finite(bool finite, std::string_view name) {
    if (!finite) {
        reject(name, "NaN, infinite or too large for a double", "finite");
    }
}

template <class Visit>
void for_each_block(Index size, Visit visit) {
    for (Index start = 0; start < size; start += block_size) {
        visit(start, std::min(block_size, size - start));
    }
}

/// The matrix itself, unless it is sparse and stored by columns: then each block of rows would take a pass
/// over all of it, and so it is copied.
template <class Matrix>
decltype(auto) by_rows(const Matrix& matrix) {
    if constexpr (sparse<Matrix> && !Matrix::IsRowMajor) {
        return sparse_rows(matrix.template cast<double>());
    } else {
        return matrix;
    }
}

/// A copy of one block.
template <class Matrix>
auto rows_of(const Matrix& matrix, Index start, Index rows) {
    using block = std::conditional_t<sparse<Matrix>, sparse_rows, dense_rows>;
    return block(matrix.middleRows(start, rows).template cast<double>());
}

/// Calls visit(row, column, value) for what a block stores.
template <class Block, class Visit>
void for_each_entry(const Block& rows, Visit visit) {
    for (Index i = 0; i < rows.rows(); ++i) {
        for (Eigen::InnerIterator<Block> entry(rows, i); entry; ++entry) {
            visit(i, entry.col(), entry.value());
        }
    }
}

/// A copy of the `chosen` rows, in that order.
template <class Matrix>
auto chosen_rows(const Matrix& matrix, const std::vector<Index>& chosen) {
    if constexpr (sparse<Matrix>) {
        const Eigen::Ref<const sparse_rows> by_row = matrix.template cast<double>();
        sparse_rows result(std::ssize(chosen), matrix.cols());
        for (Index row = 0; row < result.rows(); ++row) {
            result.startVec(row);
            for (Eigen::Ref<const sparse_rows>::InnerIterator entry(by_row, chosen[row]); entry; ++entry) {
                result.insertBack(row, entry.col()) = entry.value();
            }
        }
        result.finalize();
        return result;
    } else {
        dense_rows result(std::ssize(chosen), matrix.cols());
        for (Index row = 0; row < result.rows(); ++row) {
            result.row(row) = matrix.row(chosen[row]).template cast<double>();
        }
        return result;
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

/// How many columns are not all zero.
template <class Matrix>
Index used_columns(const Matrix& matrix) {
    std::vector<bool> used(matrix.cols());
    for_each_block(matrix.rows(), [&](Index start, Index size) {
        for_each_entry(rows_of(matrix, start, size),
                       [&](Index, Index k, double value) { used[k] = used[k] || value != 0; });
    });
    return std::count(used.begin(), used.end(), true);
}

template <class Matrix>
Eigen::ArrayXd squared_norms(const Matrix& matrix) {
    Eigen::ArrayXd norms(matrix.rows());
    for_each_block(matrix.rows(), [&](Index start, Index size) {
        const auto rows = rows_of(matrix, start, size);
        for (Index i = 0; i < size; ++i) {
            norms(start + i) = rows.row(i).squaredNorm();
        }
    });
    return norms;
}

/// The most terms that an inner product with one of the rows has.
template <class Matrix>
Index longest_row(const Matrix& matrix) {
    if constexpr (sparse<Matrix>) {
        Index longest = 0;
        for_each_block(matrix.rows(), [&](Index start, Index size) {
            const sparse_rows rows = rows_of(matrix, start, size);
            for (Index i = 0; i < size; ++i) {
                longest = std::max(longest, rows.row(i).nonZeros());
            }
        });
        return longest;
    } else {
        return matrix.cols();
    }
}

/// For each support vector, a dense point that equals it; nothing unless all have one.
template <class Support, class Points>
std::optional<std::vector<Index>> positions_among(const Points& points, const Support& support) {
    const auto bytes = [](const auto& row) {
        return std::string_view(reinterpret_cast<const char*>(row.data()), sizeof(double) * row.size());
    };
    const std::hash<std::string_view> hash;
    std::unordered_map<std::size_t, Index> by_hash;
    for (Index i = 0; i < points.rows(); ++i) {
        by_hash.emplace(hash(bytes(rows_of(points, i, 1))), i);
    }
    std::vector<Index> positions;
    for (Index j = 0; j < support.rows(); ++j) {
        const dense_rows vector = rows_of(support, j, 1);
        const auto found = by_hash.find(hash(bytes(vector)));
        if (found == by_hash.end() || rows_of(points, found->second, 1) != vector) {
            return std::nullopt;
        }
        positions.push_back(found->second);
    }
    return positions;
}

} // namespace kernbound::detail
