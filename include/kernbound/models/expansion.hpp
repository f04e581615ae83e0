/// f(x) = sum of alpha_j K(x_j, x) + b: its values, its norm, and how far rounding can move them.
#pragma once

#include <kernbound/models/kernel_values.hpp>
#include <kernbound/numeric/threads.hpp>

#include <unordered_map>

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
inline Eigen::VectorXd weighted_sum_of_rows(const row_source& all, const vector_view& weights) {
    Eigen::VectorXd total = Eigen::VectorXd::Zero(all.columns);
    Eigen::VectorXd part = total;
    for_each_block(all.rows, [&](Index start, Index size) {
        const row_block rows = all.block(start, size);
        for (Index i = 0; i < size; ++i) {
            const row_view row = rows[i];
            for (Index at = 0; at < row.size; ++at) {
                part[row.column(at)] += weights[start + i] * row.values[at];
            }
        }
        for (Index at = 0; at < (all.sparse ? std::ssize(rows.indices) : all.columns); ++at) {
            const Index k = all.sparse ? rows.indices[at] : at;
            total[k] += std::exchange(part[k], 0);
        }
    });
    return total;
}

inline double blocked_dot(const vector_view& a, const vector_view& b) {
    double sum = 0;
    for_each_block(a.size(),
                   [&](Index start, Index size) { sum += dot(a.data() + start, b.data() + start, size); });
    return sum;
}

/// The terms of f(x) total at most this times sqrt(K(x, x)), given that of the vectors.
inline double scale_of(const vector_view& alpha, const vector_view& diagonal) {
    return alpha.cwiseAbs().dot(diagonal.cwiseSqrt());
}

/// What normalising a classifier takes.
struct weight_size {
    double norm;        ///< |w|, as computed
    double safe_norm;   ///< at least the true |w|, and above 0
    double value_error; ///< f(x) is off by at most this times sqrt(K(x, x) + 1)
};

/// Errors that are relative to the size miss what underflow takes from a tiny |w|^2 or a tiny f.
inline weight_size with_underflow(const vector_view& alpha, const weight_size& size) {
    const double terms = 1 + alpha.lpNorm<1>();
    return {size.norm, size.safe_norm + 1e-150 * terms, size.value_error + 1e-290 * terms};
}

/// From alpha' K alpha, whose terms total at most scale^2 and have `roundings` each.
inline weight_size size_from_square(const vector_view& alpha, double squared, double scale,
                                    double roundings) {
    const double error = roundings * machine_epsilon * scale;
    squared = std::max(squared, 0.0);
    return with_underflow(alpha, {std::sqrt(squared), std::sqrt(squared + 2 * error * scale), error});
}

/// For each support vector, a dense point that equals it; none unless all have one.
inline std::vector<Index> positions_among(const row_source& points, const row_source& support) {
    const auto hash = [](const row_view& row) {
        return std::hash<std::string_view>()(
            {reinterpret_cast<const char*>(row.values), sizeof(double) * row.size});
    };
    std::unordered_map<std::size_t, Index> by_hash;
    points.for_each_row([&](Index i, const row_view& row) { by_hash.emplace(hash(row), i); });
    std::vector<Index> positions;
    support.for_each_row([&](Index, const row_view& row) {
        if (const auto found = by_hash.find(hash(row));
            found != by_hash.end() &&
            std::equal(row.values, row.values + row.size, points.block(found->second, 1).values.data())) {
            positions.push_back(found->second);
        }
    });
    return std::ssize(positions) == support.rows ? positions : std::vector<Index>();
}

/// f - b at some points, and what else working that out shows of them.
struct evaluation {
    row_summary points;
    Eigen::VectorXd values;
    double error; ///< each value is off by at most this times sqrt(K(x, x) + 1)
};

class expansion {
public:
    expansion(const kernel& k, const row_source& support, const vector_view& alpha)
        : kernel_(k), support_(support), alpha_(alpha), vectors_(support, "a support vector"),
          scale_(scale_of(alpha, kernel_diagonal(k, vectors_.squared_norms))) {
        if (k.kind() == kernel::form::linear) {
            primal_ = weighted_sum_of_rows(support, alpha);
        } else {
            kernel_values_.emplace(k, support);
        }
    }

    [[nodiscard]] evaluation at(const row_source& points, const job_options& how) const {
        require_alike(support_, points);
        row_summary summary(points, "a point");
        const double error =
            with_underflow(alpha_, {0, 0, roundings(summary) * machine_epsilon * scale_}).value_error;
        return {std::move(summary), sums(points, false, how), error};
    }

    /// `known` is at(points).
    [[nodiscard]] weight_size size(const row_source& points, const evaluation& known,
                                   const job_options& how) const {
        if (!kernel_values_) {
            const double error = roundings(known.points) * machine_epsilon * scale_;
            const double norm = std::sqrt(blocked_dot(primal_, primal_));
            return with_underflow(
                alpha_,
                {norm, norm * (1 + static_cast<double>(primal_.size()) * machine_epsilon) + error, error});
        }
        // Support vectors that are training points have K alpha already.
        const std::vector<Index> positions =
            points.sparse ? std::vector<Index>() : positions_among(points, support_);
        const Eigen::VectorXd partners =
            positions.empty() ? sums(support_, true, how) : known.values(to_eigen(positions)).eval();
        return size_from_square(alpha_, blocked_dot(alpha_, partners), scale_, roundings(known.points));
    }

private:
    /// In each term, in machine epsilons. An inner product of t features has t + 4, which a polynomial's
    /// degree or the cancellation in an RBF distance multiplies.
    [[nodiscard]] double roundings(const row_summary& points) const {
        const Index terms = std::max(vectors_.longest, points.longest);
        const bool rbf = kernel_.kind() == kernel::form::rbf;
        const double amplification = rbf ? tolerated_cancellation : kernel_.parameters().degree;
        return amplification * static_cast<double>(terms + 4) + (rbf ? exp_roundings : 0) +
               blocked_sum_roundings(support_.rows);
    }

    /// With `symmetric`, the points are the support vectors, and the result is a v with alpha' v = alpha' K
    /// alpha: blocks below the diagonal count twice.
    [[nodiscard]] Eigen::VectorXd sums(const row_source& points, bool symmetric,
                                       const job_options& how) const {
        Eigen::VectorXd result = Eigen::VectorXd::Zero(points.rows);
        // Each job regroups dense support vectors, so longer ones are quicker, while they fit in the cache
        // and every thread has several. A point's sum does not depend on its job, unless it is `symmetric`.
        const Index longest = std::min(points.rows / (4 * static_cast<Index>(how.threads.value())),
                                       (Index{1} << 17U) / (points.columns + 1));
        const Index step =
            symmetric || !kernel_values_ ? block_size : std::clamp(longest, block_size, 4 * block_size);
        for_each_job(points.rows, step, how, [&](Index start, Index size) {
            const row_block rows = points.block(start, size);
            if (!kernel_values_) {
                for (Index i = 0; i < size; ++i) {
                    result[start + i] = rows[i].times(primal_);
                }
                return;
            }
            kernel_values_->for_each_run(
                rows, symmetric ? start + size : support_.rows, [&](const run& values) {
                    result[start + values.point] += (symmetric && values.first < start ? 2 : 1) *
                                                    dot(values.entries, &alpha_[values.first], values.size);
                });
        });
        return result;
    }

    kernel kernel_;
    row_source support_;
    Eigen::VectorXd alpha_;
    row_summary vectors_;
    double scale_;
    Eigen::VectorXd primal_;                     ///< w itself, under the linear kernel
    std::optional<kernel_values> kernel_values_; ///< under the others
};

inline Eigen::VectorXd plus_bias(Eigen::VectorXd values, double bias) {
    values.array() += bias;
    require_finite(values.allFinite(), "a decision value");
    return values;
}

inline Eigen::VectorXd values_at(const kernel& k, const row_source& support, const dual_weights& weights,
                                 const row_source& points, const job_options& how) {
    check(weights, support.rows);
    return plus_bias(expansion(k, support, weights.coefficients).at(points, how).values, weights.bias);
}

} // namespace detail

/// f at each row of `points`. Rows are dense or sparse Eigen matrices, maps or expressions.
template <class Support, class Points>
Eigen::VectorXd decision_values(const kernel& k, const Support& support_vectors, const dual_weights& weights,
                                const Points& points, const progress_callback& progress = {},
                                thread_count threads = {}) {
    return detail::values_at(k, detail::source_of(support_vectors), weights, detail::source_of(points),
                             {progress, threads});
}

} // namespace kernbound
