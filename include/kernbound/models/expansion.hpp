/// f(x) = sum of alpha_j K(x_j, x) + b: its values, its norm, and how far rounding can move them.
#pragma once

#include <kernbound/models/kernel_values.hpp>
#include <kernbound/numeric/threads.hpp>

#include <limits>
#include <utility>

namespace kernbound {

/// A classifier in the dual. Each coefficient carries its sign, and f > 0 means the label +1.
struct dual_weights {
    Eigen::VectorXd coefficients;
    double bias = 0;
};

namespace detail {

inline constexpr double machine_epsilon = std::numeric_limits<double>::epsilon();

inline void check(const dual_weights& weights, Index vectors) {
    check_rounding_mode();
    require_size("the number of coefficients", weights.coefficients.size(), vectors, "the number of vectors");
    require_finite(weights.coefficients.allFinite() && std::isfinite(weights.bias),
                   "a coefficient or the bias");
}

/// The roundings in a sum of `terms` that is taken in blocks.
inline double blocked_sum_roundings(Index terms) {
    return static_cast<double>(std::min(terms, block_size)) + static_cast<double>(terms) / block_size + 4;
}

/// In blocks too. A sparse block touches only its own features, however many there are in all.
template <class Rows>
Eigen::VectorXd weighted_sum_of_rows(const Rows& all, const Eigen::VectorXd& weights) {
    Eigen::VectorXd total = Eigen::VectorXd::Zero(all.cols());
    Eigen::VectorXd part = total;
    for_each_block(all.rows(), [&](Index start, Index size) {
        const auto rows = rows_of(all, start, size);
        for_each_entry(rows, [&](Index i, Index k, double value) { part(k) += weights(start + i) * value; });
        for_each_entry(rows, [&](Index, Index k, double) { total(k) += std::exchange(part(k), 0); });
    });
    return total;
}

/// What normalising a classifier takes.
struct weight_size {
    double norm;        ///< |w|, as computed
    double safe_norm;   ///< at least the true |w|, and above 0
    double value_error; ///< f(x) is off by at most this times sqrt(K(x, x) + 1)
};

/// Errors that are relative to the size miss what underflow takes from a tiny |w|^2 or a tiny f.
inline weight_size with_underflow(const Eigen::VectorXd& alpha, const weight_size& size) {
    const double terms = 1 + alpha.lpNorm<1>();
    return {size.norm, size.safe_norm + 1e-150 * terms, size.value_error + 1e-290 * terms};
}

/// From alpha' K alpha, whose terms total at most scale^2 and have `roundings` each.
inline weight_size size_from_square(const Eigen::VectorXd& alpha, double squared, double scale,
                                    double roundings) {
    const double error = roundings * machine_epsilon * scale;
    squared = std::max(squared, 0.0);
    return with_underflow(alpha, {std::sqrt(squared), std::sqrt(squared + 2 * error * scale), error});
}

template <class Support>
class expansion {
public:
    expansion(const kernel& k, const Support& support, const dual_weights& weights)
        : kernel_(k), support_(support), alpha_(weights.coefficients), norms_(squared_norms(support)) {
        check(weights, support.rows());
        require_finite(norms_.allFinite(), "a support vector");
        if (k.kind() == kernel::form::linear) {
            primal_ = weighted_sum_of_rows(support, alpha_);
        } else {
            kernel_values_.emplace(k, support);
        }
    }

    /// f - b at each point, given the points' squared norms.
    template <class Points>
    [[nodiscard]] Eigen::VectorXd values(const Points& points, const Eigen::ArrayXd& norms,
                                         const running& how) const {
        static_assert(sparse<Points> == sparse<Support>,
                      "points and support vectors must be both dense or both sparse");
        require_size("the number of features in the points", points.cols(), support_.cols(),
                     "that of the support vectors");
        require_finite(norms.allFinite(), "a point");
        return sums(points, false, how);
    }

    /// values() at these points is off by at most this times sqrt(K(x, x) + 1).
    template <class Points>
    [[nodiscard]] double value_error(const Points& points) const {
        return with_underflow(alpha_, {0, 0, roundings(points) * machine_epsilon * scale()}).value_error;
    }

    /// Given values() at the points.
    template <class Points>
    [[nodiscard]] weight_size size(const Points& points, const Eigen::VectorXd& at_points,
                                   const running& how) const {
        if (kernel_.kind() == kernel::form::linear) {
            const double error = roundings(points) * machine_epsilon * scale();
            const double norm = primal_.norm();
            return with_underflow(
                alpha_,
                {norm, norm * (1 + static_cast<double>(primal_.size()) * machine_epsilon) + error, error});
        }
        const Eigen::VectorXd partners = partners_of_alpha(points, at_points, how);
        double squared = 0;
        for_each_block(alpha_.size(), [&](Index start, Index rows) {
            squared += alpha_.segment(start, rows).dot(partners.segment(start, rows));
        });
        return size_from_square(alpha_, squared, scale(), roundings(points));
    }

private:
    /// The terms of f(x) total at most this times sqrt(K(x, x)).
    [[nodiscard]] double scale() const {
        return (alpha_.array().abs() * kernel_diagonal(kernel_, norms_).sqrt()).sum();
    }

    /// In each term.
    template <class Points>
    [[nodiscard]] double roundings(const Points& points) const {
        const Index terms = std::max(longest_row(support_), longest_row(points));
        const bool rbf = kernel_.kind() == kernel::form::rbf;
        const double amplification = rbf ? tolerated_cancellation : kernel_.parameters().degree;
        return amplification * static_cast<double>(terms + 4) + (rbf ? exp_roundings : 0) +
               blocked_sum_roundings(alpha_.size());
    }

    /// A vector v with alpha' v = alpha' K alpha. Support vectors that are training points have K alpha
    /// already.
    template <class Points>
    [[nodiscard]] Eigen::VectorXd partners_of_alpha(const Points& points, const Eigen::VectorXd& at_points,
                                                    const running& how) const {
        if constexpr (!sparse<Points>) {
            if (const auto positions = positions_among(points, support_)) {
                return at_points(*positions);
            }
        }
        return sums(support_, true, how);
    }

    /// With `symmetric`, the points are the support vectors: blocks below the diagonal count twice.
    template <class Points>
    [[nodiscard]] Eigen::VectorXd sums(const Points& points, bool symmetric, const running& how) const {
        Eigen::VectorXd result = Eigen::VectorXd::Zero(points.rows());
        // Each job regroups dense support vectors, so longer ones are quicker, while they fit in the cache
        // and every thread has several. A point's sum does not depend on its job, unless it is `symmetric`.
        const Index longest = std::min(points.rows() / (4 * static_cast<Index>(how.threads.value())),
                                       (Index{1} << 17U) / (points.cols() + 1));
        const Index step =
            symmetric || !kernel_values_ ? block_size : std::clamp(longest, block_size, 4 * block_size);
        for_each_job(points.rows(), step, how, [&](Index start, Index size) {
            const auto rows = rows_of(points, start, size);
            if (!kernel_values_) {
                result.segment(start, size) = rows * primal_;
                return;
            }
            kernel_values_->for_each_run(
                rows, symmetric ? start + size : alpha_.size(), [&](const run& values) {
                    result(start + values.point) +=
                        (symmetric && values.first < start ? 2 : 1) *
                        vectorised(dot_loop{values.entries.data(), alpha_.data() + values.first,
                                            values.entries.size()});
                });
        });
        return result;
    }

    kernel kernel_;
    const Support& support_;
    const Eigen::VectorXd& alpha_;
    Eigen::ArrayXd norms_;
    Eigen::VectorXd primal_;                              ///< w itself, under the linear kernel
    std::optional<kernel_values<Support>> kernel_values_; ///< under the others
};

} // namespace detail

/// f at each row of `points`. Rows are dense or sparse Eigen matrices, maps or expressions.
template <class Support, class Points>
Eigen::VectorXd decision_values(const kernel& k, const Support& support_vectors, const dual_weights& weights,
                                const Points& points, const progress_callback& progress = {},
                                thread_count threads = {}) {
    const auto& support = detail::by_rows(support_vectors);
    const auto& rows = detail::by_rows(points);
    Eigen::VectorXd values = detail::expansion(k, support, weights)
                                 .values(rows, detail::squared_norms(rows), {progress, threads})
                                 .array() +
                             weights.bias;
    detail::require_finite(values.allFinite(), "a decision value");
    return values;
}

} // namespace kernbound
