/// From rows of features to the dense or sparse matrices that the certificates take.
#pragma once

#include <kernbound/models/point_rows.hpp>

namespace kernbound::detail {

/// Maps feature indices to columns. Where most indices are unused it renumbers them, so that a huge one
/// costs no memory.
class column_map {
public:
    column_map(const point_rows& support, const point_rows& points) {
        const std::uint64_t largest = std::max(support.largest_index(), points.largest_index());
        if (largest <= support.values() + points.values()) {
            columns_ = static_cast<Index>(largest) + 1;
            return;
        }
        for (const point_rows* rows : {&support, &points}) {
            for (std::size_t row = 0; row < rows->size(); ++row) {
                for (const feature& each : (*rows)[row]) {
                    used_.push_back(each.index);
                }
            }
        }
        std::sort(used_.begin(), used_.end());
        used_.erase(std::unique(used_.begin(), used_.end()), used_.end());
        columns_ = std::ssize(used_) + 1;
    }

    /// From a quarter full, matrix products beat visiting the matches.
    [[nodiscard]] bool suits_dense(const point_rows& rows) const {
        return 4 * rows.values() >= rows.size() * columns_;
    }

    [[nodiscard]] dense_rows dense(const point_rows& rows) const {
        dense_rows result = dense_rows::Zero(static_cast<Index>(rows.size()), columns_);
        for (Index row = 0; row < result.rows(); ++row) {
            for (const feature& each : rows[row]) {
                result(row, column(each.index)) = each.value;
            }
        }
        return result;
    }

    [[nodiscard]] sparse_rows sparse(const point_rows& rows) const {
        sparse_rows result(static_cast<Index>(rows.size()), columns_);
        result.reserve(static_cast<Index>(rows.values()));
        for (Index row = 0; row < result.rows(); ++row) {
            result.startVec(row);
            for (const feature& each : rows[row]) {
                result.insertBack(row, column(each.index)) = each.value;
            }
        }
        result.finalize();
        return result;
    }

private:
    [[nodiscard]] Index column(std::uint64_t index) const {
        return used_.empty() ? static_cast<Index>(index)
                             : std::lower_bound(used_.begin(), used_.end(), index) - used_.begin();
    }

    Index columns_ = 0;
    std::vector<std::uint64_t> used_;
};

/// Returns use(support vectors, points), with both dense or both sparse. An error names the two sets.
template <class Use>
auto with_matrices(const point_rows& support, const point_rows& points, Use use) {
    require_one_form(support, points);
    try {
        if (support.view() != nullptr && points.view() != nullptr) {
            return use(support.view()->matrix(), points.view()->matrix());
        }
        const column_map columns(support, points);
        if (columns.suits_dense(support) && columns.suits_dense(points)) {
            return use(values_of(columns.dense(support)).matrix(), values_of(columns.dense(points)).matrix());
        }
        return use(columns.sparse(support), columns.sparse(points));
    } catch (const std::domain_error& error) {
        throw std::domain_error(support.name() + ": on " + points.name() + ", " + error.what());
    }
}

} // namespace kernbound::detail
