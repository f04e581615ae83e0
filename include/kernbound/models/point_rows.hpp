/// const kb::point_rows train("train", matrix);
///
/// A named set of points as the user gave them: sparse, with a file's own feature indices, or a dense matrix
/// that is read in place.
#pragma once

#include <kernbound/models/rows.hpp>

#include <compare>
#include <cstdint>
#include <optional>

namespace kernbound {

struct feature {
    std::uint64_t index;
    double value;

    friend auto operator<=>(const feature&, const feature&) = default;
};

namespace detail {

/// The caller's dense matrix, of doubles or of floats.
struct dense_view {
    const double* doubles = nullptr;
    const float* floats = nullptr;
    Index rows = 0;
    Index columns = 0;
    Index row_stride = 0;
    Index column_stride = 0;

    double operator()(Index row, Index column) const {
        const Index at = row * row_stride + column * column_stride;
        return floats != nullptr ? floats[at] : doubles[at];
    }
};

/// One row's features, with rising indices.
class feature_row {
public:
    feature_row(const feature* features, std::size_t size) : features_(features), size_(size) {}
    feature_row(const dense_view& view, Index row) : view_(&view), row_(row), size_(view.columns) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

    /// g++ would not inline it, and the calls took 2.6% of the instructions of a large sparse certificate.
    [[nodiscard, gnu::always_inline]] feature operator[](std::size_t at) const {
        return view_ != nullptr ? feature{at, (*view_)(row_, static_cast<Index>(at))} : features_[at];
    }

    struct iterator {
        const feature_row* row;
        std::size_t at;

        feature operator*() const { return (*row)[at]; }
        void operator++() { ++at; }
        bool operator==(const iterator&) const = default;
    };

    [[nodiscard]] iterator begin() const { return {this, 0}; }
    [[nodiscard]] iterator end() const { return {this, size_}; }

private:
    const feature* features_ = nullptr;
    const dense_view* view_ = nullptr;
    Index row_ = 0;
    std::size_t size_;
};

} // namespace detail

/// Either rows of its own, which leave out zero values, or a view of the caller's dense matrix.
class point_rows {
public:
    explicit point_rows(std::string name = {}) : name_(std::move(name)) {}

    /// Copies the rows of a dense or sparse Eigen matrix, map or expression.
    template <class Matrix>
    point_rows(std::string name, const Matrix& matrix) : name_(std::move(name)) {
        detail::source_of(matrix).for_each_row([&](Eigen::Index, const detail::row_view& row) {
            for (Eigen::Index at = 0; at < row.size; ++at) {
                detail::require_finite(std::isfinite(row.values[at]), "a feature's value");
                add(row.column(at), row.values[at]);
            }
            end_row();
        });
    }

    /// Copies nothing, so the matrix or map, of doubles or floats, must outlive the rows. Sets that are
    /// compared must all be views, or none.
    template <class Matrix>
    static point_rows view_of(std::string name, const Matrix& matrix) {
        detail::require_finite(matrix.allFinite(), "a feature's value");
        detail::require(matrix.cols() > 0, "the number of features", 0, "at least 1");
        point_rows rows(std::move(name));
        rows.view_ = detail::dense_view{.rows = matrix.rows(),
                                        .columns = matrix.cols(),
                                        .row_stride = matrix.rowStride(),
                                        .column_stride = matrix.colStride()};
        if constexpr (std::same_as<typename Matrix::Scalar, float>) {
            rows.view_->floats = matrix.data();
        } else {
            rows.view_->doubles = matrix.data();
        }
        rows.has_index_zero_ = true;
        rows.largest_index_ = matrix.cols() - 1;
        return rows;
    }

    /// To the row that is being built.
    void add(std::uint64_t index, double value) {
        has_index_zero_ = has_index_zero_ || index == 0;
        largest_index_ = std::max(largest_index_, index);
        if (value != 0) {
            features_.push_back({index, value});
        }
    }

    void end_row() { starts_.push_back(features_.size()); }

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::size_t size() const { return view_ ? view_->rows : starts_.size() - 1; }
    /// Null unless this is a view.
    [[nodiscard]] const detail::dense_view* view() const { return view_ ? &*view_ : nullptr; }

    [[nodiscard]] detail::feature_row operator[](std::size_t row) const {
        if (view_) {
            return {*view_, static_cast<Eigen::Index>(row)};
        }
        return {features_.data() + starts_[row], starts_[row + 1] - starts_[row]};
    }

    /// The values of all rows, one row after another.
    [[nodiscard]] std::size_t values() const {
        return view_ ? view_->rows * view_->columns : features_.size();
    }

    [[nodiscard]] double value(std::size_t at) const {
        return view_ ? (*this)[at / view_->columns][at % view_->columns].value : features_[at].value;
    }

    /// These two count zero values as well.
    [[nodiscard]] bool has_index_zero() const { return has_index_zero_; }
    [[nodiscard]] std::uint64_t largest_index() const { return largest_index_; }

private:
    std::string name_;
    std::vector<std::size_t> starts_{0};
    std::vector<feature> features_;
    std::optional<detail::dense_view> view_;
    bool has_index_zero_ = false;
    std::uint64_t largest_index_ = 0;
};

namespace detail {

inline void require_one_form(const point_rows& a, const point_rows& b) {
    if ((a.view() == nullptr) != (b.view() == nullptr) && a.size() > 0 && b.size() > 0) {
        refuse("mixed-forms",
               {a.name(), " and ", b.name(), " must both be views of dense matrices, or neither"});
    }
}

} // namespace detail
} // namespace kernbound
