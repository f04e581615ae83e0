/// Inner products between points and support vectors, a block at a time, for dense or sparse rows.
#pragma once

#include <kernbound/models/rows.hpp>

#include <numeric>

namespace kernbound::detail {

/// One point against the support vectors first, first + 1, ... Its entries are padded for the vector loops.
struct run {
    Index point;
    Index first;
    double* entries;
    Index size;
    const row_block& vectors; ///< which has those support vectors, from its row `offset` on
    Index offset;
};

using run_visitor = const std::function<void(const run&)>&;

inline Index padded(Index size, Index multiple = most_lanes) {
    return (size + multiple - 1) / multiple * multiple;
}

/// Sparse rows, by a counting sort of their values.
inline row_block transposed(const row_block& rows) {
    row_block result{rows.rows(), true, rows.values, rows.indices, std::vector<Index>(rows.columns)};
    std::vector<Index>& next = result.ends; // first each column's size, then its start, and last its end
    for (const int column : rows.indices) {
        ++next[column];
    }
    std::exclusive_scan(next.begin(), next.end(), next.begin(), Index{0});
    for (Index row = 0; row < rows.rows(); ++row) {
        for (Index at = rows.start(row); at < rows.ends[row]; ++at) {
            const Index to = next[rows.indices[at]]++;
            result.values[to] = rows.values[at];
            result.indices[to] = static_cast<int>(row);
        }
    }
    return result;
}

class inner_products {
public:
    explicit inner_products(const row_source& support) : support_(support) {
        if (support.sparse) {
            by_vector_ = support.block(0, support.rows);
            by_feature_ = transposed(by_vector_);
        }
    }

    /// Visits the products of each of `rows` with the first `reach` support vectors.
    void for_each_run(const row_block& rows, Index reach, run_visitor visit) const {
        rows.sparse ? sparse_runs(rows, reach, visit) : dense_runs(rows, reach, visit);
    }

private:
    void dense_runs(const row_block& rows, Index reach, run_visitor visit) const {
        const Index features = rows.columns;
        const Index widest = padded(std::min(reach, block_size), product_loop::widest_tile);
        // Both start on a cache line, and there are so few products that they stay in the nearest cache.
        reals memory(widest * (features + product_loop::most_points) + most_lanes);
        void* aligned = memory.data();
        std::size_t room = memory.size() * sizeof(double);
        auto* groups = static_cast<double*>(std::align(most_lanes * sizeof(double), 0, aligned, room));
        double* products = groups + widest * features;
        for_each_block(reach, [&](Index first, Index size) {
            const row_block vectors = support_.block(first, size);
            std::fill(groups + size / most_lanes * most_lanes * features, products, 0);
            for (Index j = 0; j < size; j += most_lanes) { // as product_loop reads them
                const Index count = std::min<Index>(most_lanes, size - j);
                Eigen::Map<Eigen::MatrixXd>(groups + j * features, most_lanes, features).topRows(count) =
                    vectors.matrix().middleRows(j, count);
            }
            const Index width = padded(size, product_loop::widest_tile);
            for (Index start = 0; start < rows.rows(); start += product_loop::most_points) {
                const Index points = std::min(product_loop::most_points, rows.rows() - start);
                vectorised(product_loop{rows[start].values, groups, products, points, width, features});
                for (Index i = 0; i < points; ++i) {
                    visit({start + i, first, products + i * width, size, vectors, 0});
                }
            }
        });
    }

    void sparse_runs(const row_block& rows, Index reach, run_visitor visit) const {
        reals products(padded(by_vector_.rows()));
        for (Index i = 0; i < rows.rows(); ++i) {
            std::ranges::fill(products, 0.0);
            for (Index at = rows.start(i); at < rows.ends[i]; ++at) {
                const double value = rows.values[at];
                const row_view matches = value != 0 ? by_feature_[rows.indices[at]] : row_view{};
#pragma GCC unroll 4
                for (Index match = 0; match < matches.size; ++match) {
                    products[matches.columns[match]] += value * matches.values[match];
                }
            }
            for_each_block(reach, [&](Index first, Index size) {
                visit({i, first, &products[first], size, by_vector_, first});
            });
        }
    }

    row_source support_;
    row_block by_vector_{};  ///< a copy of sparse support vectors
    row_block by_feature_{}; ///< those that have each feature, which makes the work that of the matches alone
};

} // namespace kernbound::detail
