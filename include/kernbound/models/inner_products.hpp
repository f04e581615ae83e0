/// Inner products between points and support vectors, a block at a time, for dense or sparse rows.
#pragma once

#include <kernbound/models/matrices.hpp>
#include <kernbound/models/loops/vector_loops.hpp>

namespace kernbound::detail {

/// One point against the support vectors first, first + 1, ... Its entries are padded for the vector loops.
struct run {
    Index point;
    Index first;
    Eigen::Map<Eigen::ArrayXd> entries;
};

inline Index padded(Index size, Index multiple = most_lanes) {
    return (size + multiple - 1) / multiple * multiple;
}

template <class Support>
class inner_products {
public:
    explicit inner_products(const Support& support) : support_(support) {}

    /// Visits the products of each of `rows` with the first `reach` support vectors.
    template <class Visit>
    void for_each_run(const dense_rows& rows, Index reach, Visit visit) const {
        const Index features = rows.cols();
        const Index widest = padded(std::min(reach, block_size), product_loop::widest_tile);
        grouped_rows groups(most_lanes, widest / most_lanes * features);
        Eigen::VectorXd products(widest *
                                 product_loop::most_points); // so few that they stay in the nearest cache
        for_each_block(reach, [&](Index first, Index size) {
            regroup(first, size, groups);
            const Index width = padded(size, product_loop::widest_tile);
            for (Index start = 0; start < rows.rows(); start += product_loop::most_points) {
                const Index points = std::min(product_loop::most_points, rows.rows() - start);
                vectorised(product_loop{rows.data() + start * features, groups.data(), products.data(),
                                        points, width, features});
                for (Index i = 0; i < points; ++i) {
                    visit(run{start + i, first, {&products(i * width), size}});
                }
            }
        });
    }

    /// Worked out directly.
    [[nodiscard]] double squared_distance(const dense_rows& rows, Index point, Index vector) const {
        return (rows.row(point) - support_.row(vector).template cast<double>()).squaredNorm();
    }

private:
    using grouped_rows = Eigen::Matrix<double, most_lanes, Eigen::Dynamic>;

    /// Lays `size` support vectors out as product_loop reads them, with zeros after them.
    void regroup(Index first, Index size, grouped_rows& groups) const {
        const Index features = support_.cols();
        groups.rightCols(groups.cols() - size / most_lanes * features).setZero();
        for (Index j = 0; j < size; ++j) {
            groups.row(j % most_lanes).segment(j / most_lanes * features, features) =
                support_.row(first + j).template cast<double>();
        }
    }

    const Support& support_;
};

/// An index from each feature to the support vectors that have it makes the work that of the matches alone.
template <sparse Support>
class inner_products<Support> {
public:
    explicit inner_products(const Support& support)
        : by_vector_(support.template cast<double>()), by_feature_(by_vector_) {}

    template <class Visit>
    void for_each_run(const sparse_rows& rows, Index reach, Visit visit) const {
        Eigen::VectorXd products(padded(by_vector_.rows()));
        for (Index i = 0; i < rows.rows(); ++i) {
            products.setZero();
            for (sparse_rows::InnerIterator entry(rows, i); entry; ++entry) {
                if (entry.value() != 0) {
                    products.head(by_vector_.rows()) += entry.value() * by_feature_.col(entry.col());
                }
            }
            for_each_block(reach, [&](Index first, Index size) {
                visit(run{i, first, {&products(first), size}});
            });
        }
    }

    [[nodiscard]] double squared_distance(const sparse_rows& rows, Index point, Index vector) const {
        return (rows.row(point) - by_vector_.row(vector)).squaredNorm();
    }

private:
    sparse_rows by_vector_;
    Eigen::SparseMatrix<double> by_feature_;
};

} // namespace kernbound::detail
