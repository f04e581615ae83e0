/// From two sets of points as the user gave them to rows that the loops can read, over the same columns.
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
        std::ranges::sort(used_);
        used_.erase(std::unique(used_.begin(), used_.end()), used_.end());
        columns_ = std::ssize(used_) + 1;
    }

    /// From a quarter full, matrix products beat visiting the matches.
    [[nodiscard]] bool suits_dense(const point_rows& rows) const {
        return 4 * rows.values() >= rows.size() * columns_;
    }

    [[nodiscard]] row_block dense_copy(const point_rows& rows) const {
        row_block copy{columns_, false};
        Eigen::Map<dense_rows> matrix = copy.add_dense(static_cast<Index>(rows.size()));
        for (Index row = 0; row < matrix.rows(); ++row) {
            for (const feature& each : rows[row]) {
                matrix(row, column(each.index)) = each.value;
            }
        }
        return copy;
    }

    [[nodiscard]] row_block sparse_copy(const point_rows& rows) const {
        row_block copy{columns_, true};
        copy.values.reserve(rows.values());
        copy.indices.reserve(rows.values());
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (const feature& each : rows[row]) {
                copy.add(column(each.index), each.value);
            }
            copy.end_row();
        }
        return copy;
    }

private:
    [[nodiscard]] Index column(std::uint64_t index) const {
        return used_.empty() ? static_cast<Index>(index)
                             : std::ranges::lower_bound(used_, index) - used_.begin();
    }

    Index columns_ = 0;
    std::vector<std::uint64_t> used_;
};

inline row_source source_of(const dense_view& view) {
    return {view.rows, view.columns, false, [view](Index first, Index count, row_block& into) {
                into.add_dense(count) = dense_rows::NullaryExpr(
                    count, view.columns, [&](Index row, Index column) { return view(first + row, column); });
            }};
}

/// Calls use(support vectors, points), with both dense or both sparse. An error names the two sets.
inline void with_matrices(const point_rows& support, const point_rows& points,
                          const std::function<void(const row_source&, const row_source&)>& use) {
    require_one_form(support, points);
    try {
        if (support.view() != nullptr && (points.view() != nullptr || points.size() == 0)) {
            use(source_of(*support.view()),
                source_of(points.view() != nullptr ? *points.view() : dense_view{}));
            return;
        }
        const column_map columns(support, points);
        if (columns.suits_dense(support) && columns.suits_dense(points)) {
            use(source_of(columns.dense_copy(support)), source_of(columns.dense_copy(points)));
        } else {
            use(source_of(columns.sparse_copy(support)), source_of(columns.sparse_copy(points)));
        }
    } catch (const bad_input& error) {
        refuse_in(joined({support.name(), ": on ", points.name(), ", "}), error);
    }
}

} // namespace kernbound::detail
