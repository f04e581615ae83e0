/// const kb::margins train = kb::normalised_margins(kb::rbf_kernel(0.25), support, weights, points, labels);
///
/// u = y f(x) / (sqrt(|w|^2 + b^2) sqrt(K(x, x) + 1)): all that a certificate needs to know of a model.
/// See docs/certificates.md#normalised-margins.
#pragma once

#include <kernbound/certificates/gram_checks.hpp>
#include <kernbound/certificates/holdout.hpp>

#include <optional>

namespace kernbound {

using vector_view = Eigen::Ref<const Eigen::VectorXd>;

namespace detail {

/// Scores a little past 1 are what printing or single precision makes of 1.
inline constexpr double largest_normalised_score = 1 + 1e-6;

inline void check_labels(const vector_view& labels, Index points) {
    require_size("the number of labels", labels.size(), points, "the number of points");
    require(points > 0, "the number of points", 0, "at least 1");
    for (const double label : labels) {
        require(std::abs(label) == 1, "a label", label, "+1 or -1");
    }
}

struct margin_data {
    Eigen::VectorXd values;
    count errors;
    std::optional<double> weight_norm = {};
    double rounding = 0;
};

} // namespace detail

/// The errors of the rule that answers +1 where f > 0, and -1 elsewhere, as LIBSVM does.
inline test_result count_errors(const vector_view& decision_values, const vector_view& labels) {
    detail::check_labels(labels, decision_values.size());
    detail::require_finite(decision_values.allFinite(), "a decision value");
    return {.errors = ((decision_values.array() > 0) != (labels.array() > 0)).count(),
            .samples = labels.size()};
}

class margins {
public:
    margins(detail::margin_data data, const vector_view& labels)
        : data_(std::move(data)),
          minority_(std::min((labels.array() > 0).count(), (labels.array() < 0).count())) {}

    [[nodiscard]] const Eigen::VectorXd& values() const { return data_.values; }
    /// No value is further than this from the exact one. Certificates subtract it.
    [[nodiscard]] double rounding() const { return data_.rounding; }
    [[nodiscard]] count samples() const { return data_.values.size(); }
    [[nodiscard]] count errors() const { return data_.errors; }
    /// The errors of always answering the commoner label.
    [[nodiscard]] count majority_errors() const { return minority_; }
    /// |w|, without the bias; absent if the margins were made from scores.
    [[nodiscard]] std::optional<double> weight_norm() const { return data_.weight_norm; }

private:
    detail::margin_data data_;
    count minority_;
};

namespace detail {

inline margins normalise(const Eigen::VectorXd& decisions, const Eigen::ArrayXd& diagonal,
                         const weight_size& size, double bias, const vector_view& labels) {
    const double norm = std::hypot(size.safe_norm, bias);
    require_finite(std::isfinite(norm) && diagonal.allFinite(), "a kernel value");
    const count errors = count_errors(decisions, labels).errors;
    return {{.values = labels.array() * decisions.array() / norm / (diagonal + 1).sqrt(),
             .errors = errors,
             .weight_norm = size.norm,
             .rounding = 2 * size.value_error / norm + 8 * machine_epsilon},
            labels};
}

} // namespace detail

/// From support vectors. They and the points are rows of dense or sparse Eigen matrices, maps or
/// expressions, and are read a block at a time.
template <class Support, class Points>
margins normalised_margins(const kernel& k, const Support& support_vectors, const dual_weights& weights,
                           const Points& points, const vector_view& labels,
                           const progress_callback& progress = {}) {
    detail::check_labels(labels, points.rows());
    const auto rows = static_cast<double>(points.rows());
    const double first_part = rows / (rows + static_cast<double>(support_vectors.rows()) / 2);
    const auto part = [&](double from, double to) {
        return progress ? progress_callback([=](double done) { progress(from + done * (to - from)); })
                        : nullptr;
    };
    detail::expansion<Support> f(k, support_vectors, weights);
    const Eigen::ArrayXd norms = detail::squared_norms(points);
    const Eigen::VectorXd values = f.values(points, norms, part(0, first_part));
    return detail::normalise(values.array() + weights.bias, detail::kernel_diagonal(k, norms),
                             f.size(points, values, part(first_part, 1)), weights.bias, labels);
}

/// From the training points' Gram matrix, with a coefficient for each point. To keep memory linear, a matrix
/// of more than 256 rows is not factorised whole: call check_gram() on one that may be indefinite.
template <class Gram>
margins normalised_margins(const Eigen::MatrixBase<Gram>& gram, const dual_weights& weights,
                           const vector_view& labels) {
    using detail::Index;
    detail::check_gram_blocks(gram);
    detail::check(weights, gram.rows());
    const Eigen::VectorXd& alpha = weights.coefficients;
    Eigen::VectorXd values = Eigen::VectorXd::Zero(gram.rows());
    double squared = 0;
    detail::for_each_block(gram.rows(), [&](Index row, Index rows) {
        detail::for_each_block(gram.cols(), [&](Index column, Index columns) {
            const Eigen::MatrixXd block = gram.block(row, column, rows, columns).template cast<double>();
            values.segment(row, rows) += block * alpha.segment(column, columns);
        });
        squared += alpha.segment(row, rows).dot(values.segment(row, rows));
    });
    const Eigen::ArrayXd diagonal = detail::diagonal_of(gram).max(0.0);
    const detail::weight_size size = detail::size_from_square(
        alpha, squared, (alpha.array().abs() * diagonal.sqrt()).sum(),
        detail::blocked_sum_roundings(gram.rows()) + detail::entry_epsilon<Gram>() / detail::machine_epsilon);
    const double slack = detail::entry_tolerance(gram) * alpha.lpNorm<1>();
    if ((values.array().abs() > detail::largest_normalised_score * size.safe_norm * diagonal.sqrt() + slack)
            .any()) {
        detail::reject_gram("positive semi-definite: a decision value exceeds |w| sqrt(K(x, x))");
    }
    return detail::normalise(values.array() + weights.bias, diagonal, size, weights.bias, labels);
}

/// From any framework's scores f(x) / (sqrt(|w|^2 + b^2) sqrt(K(x, x) + 1)). A score of 0 counts as an error.
inline margins margins_from_scores(const vector_view& scores, const vector_view& labels) {
    detail::check_labels(labels, scores.size());
    for (const double score : scores) {
        detail::require(std::abs(score) <= detail::largest_normalised_score, "a normalised score", score,
                        "from -1 to 1");
    }
    const Eigen::VectorXd values = labels.cwiseProduct(scores).cwiseMin(1.0);
    return {{.values = values, .errors = (values.array() <= 0).count()}, labels};
}

} // namespace kernbound
