/// Inner products between points and support vectors, a block at a time, for dense or sparse rows.
#pragma once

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

template <class Visit>
void for_each_block(Index size, Visit visit) {
    for (Index start = 0; start < size; start += block_size) {
        visit(start, std::min(block_size, size - start));
    }
}

/// The only copy that is made of the caller's points.
template <class Matrix>
auto rows_of(const Matrix& matrix, Index start, Index rows) {
    using block = std::conditional_t<sparse<Matrix>, sparse_rows, dense_rows>;
    return block(matrix.middleRows(start, rows).template cast<double>());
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

/// Calls visit(i, first, products, distance) for a run of points i and each block of support vectors:
/// products(j) is the inner product of point i with support vector first + j, and distance(j) works out
/// their squared distance directly.
template <class Support>
class inner_products {
public:
    explicit inner_products(const Support& support) : support_(support) {}

    /// For the points `rows`, the first of which is number `start`, and the first `reach` support vectors.
    template <class Visit>
    void visit_all(const dense_rows& rows, Index start, Index reach, Visit visit) {
        for_each_block(reach, [&](Index first, Index size) {
            const dense_rows vectors = rows_of(support_, first, size);
            products_.noalias() = vectors * rows.transpose();
            for (Index i = 0; i < rows.rows(); ++i) {
                visit(start + i, first, products_.col(i).array(),
                      [&](Index j) { return (rows.row(i) - vectors.row(j)).squaredNorm(); });
            }
        });
    }

private:
    const Support& support_;
    Eigen::MatrixXd products_;
};

/// An index from each feature to the support vectors that have it makes the work that of the matches alone.
template <sparse Support>
class inner_products<Support> {
public:
    explicit inner_products(const Support& support)
        : by_vector_(support.template cast<double>()), by_feature_(by_vector_), products_(support.rows()) {}

    template <class Visit>
    void visit_all(const sparse_rows& rows, Index start, Index reach, Visit visit) {
        for (Index i = 0; i < rows.rows(); ++i) {
            products_.setZero();
            for (sparse_rows::InnerIterator entry(rows, i); entry; ++entry) {
                products_ += entry.value() * by_feature_.col(entry.col());
            }
            for_each_block(reach, [&](Index first, Index size) {
                visit(start + i, first, products_.segment(first, size).array(),
                      [&](Index j) { return (rows.row(i) - by_vector_.row(first + j)).squaredNorm(); });
            });
        }
    }

private:
    sparse_rows by_vector_;
    Eigen::SparseMatrix<double> by_feature_;
    Eigen::VectorXd products_;
};

} // namespace kernbound::detail
