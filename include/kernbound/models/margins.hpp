/// const kb::margins train = kb::normalised_margins(kb::rbf_kernel(0.25), support, weights, points, labels);
///
/// u = y f(x) / (sqrt(|w|^2 + b^2) sqrt(K(x, x) + 1)): all that a certificate needs to know of a model.
/// See docs/certificates.md#normalised-margins.
#pragma once

#include <kernbound/models/gram.hpp>
#include <kernbound/statistics/clopper_pearson.hpp>

namespace kernbound {
namespace detail {

/// Scores a little past 1 are what printing or single precision makes of 1.
inline constexpr double largest_normalised_score = 1 + 1e-6;

inline void check_labels(const vector_view& labels, Index points) {
    check_rounding_mode();
    require_size("the number of labels", labels.size(), points, "the number of points");
    require(points > 0, "the number of points", 0, "at least 1");
    for (const double label : labels) {
        require(std::abs(label) == 1, "a label", label, "+1 or -1");
    }
}

enum class margin_source { model, normalised_scores, raw_scores, predictions };

struct margin_data {
    Eigen::VectorXd values;
    count errors;
    count samples;
    count majority_errors;
    margin_source source;
    std::optional<double> weight_norm = {};
    double rounding = 0;
    double norm = 0; ///< sqrt(|w|^2 + b^2), for the source `model`
    std::optional<kernbound::kernel> kernel = {};
    Index features = 0;            ///< that the points use, if the kernel is known
    Eigen::VectorXd diagonal = {}; ///< K(x, x), for the source `model`
};

/// A value of 0 means the label -1, unless `ties_fail`.
inline outcomes errors_of(const vector_view& values, const vector_view& labels, bool ties_fail) {
    check_labels(labels, values.size());
    require_finite(values.allFinite(), ties_fail ? "a score" : "a decision value");
    return {ties_fail ? (labels.array() * values.array() <= 0).count()
                      : ((labels.array() > 0) != (values.array() > 0)).count(),
            labels.size()};
}

inline count minority(const vector_view& labels) {
    const Index positive = (labels.array() > 0).count();
    return std::min(positive, labels.size() - positive);
}

} // namespace detail

/// The errors of the rule that answers +1 where f > 0, and -1 elsewhere, as LIBSVM does.
inline outcomes count_errors(const detail::vector_view& decision_values, const detail::vector_view& labels) {
    return detail::errors_of(decision_values, labels, false);
}

/// The errors of any framework's scores. Only their signs matter, and a score of 0 counts as an error.
inline outcomes count_score_errors(const detail::vector_view& scores, const detail::vector_view& labels) {
    return detail::errors_of(scores, labels, true);
}

class margins {
public:
    explicit margins(detail::margin_data data)
        : data_(std::make_shared<const detail::margin_data>(std::move(data))) {}

    // Declared so that a move copies, and never leaves margins without their data.
    margins(const margins&) = default;
    margins& operator=(const margins&) = default;

    [[nodiscard]] const Eigen::VectorXd& values() const { return data_->values; }
    /// No value is further than this from the exact one. Certificates subtract it.
    [[nodiscard]] double rounding() const { return data_->rounding; }
    [[nodiscard]] count samples() const { return data_->samples; }
    [[nodiscard]] count errors() const { return data_->errors; }
    /// The errors of always answering the commoner label.
    [[nodiscard]] count majority_errors() const { return data_->majority_errors; }
    /// |w|, without the bias; absent if the margins were made from scores.
    [[nodiscard]] std::optional<double> weight_norm() const { return data_->weight_norm; }

    friend const detail::margin_data& data_of(const margins& train) { return *train.data_; }

private:
    std::shared_ptr<const detail::margin_data> data_;
};

namespace detail {

/// The counts, with y f(x) for the values, which are still to be normalised.
inline margin_data signed_values(const vector_view& values, const vector_view& labels, margin_source source) {
    const count errors = errors_of(values, labels, source != margin_source::model).errors;
    return {labels.cwiseProduct(values), errors, labels.size(), minority(labels), source};
}

/// Scores that are all -1, 0 or 1 are a classifier's answers, and say nothing of its margins.
inline margin_data divided_scores(const vector_view& scores, const vector_view& labels, double divisor,
                                  margin_source source) {
    const bool answers = (scores.array() == scores.array().sign()).all() && largest(scores) > 0;
    margin_data data = signed_values(scores, labels, answers ? margin_source::predictions : source);
    data.values = (data.values / divisor).cwiseMin(1.0);
    return data;
}

inline margin_data normalise(const vector_view& decisions, const vector_view& diagonal,
                             const weight_size& size, double bias, const vector_view& labels) {
    const double norm = std::hypot(size.safe_norm, bias);
    require_finite(std::isfinite(norm) && diagonal.allFinite(), "a kernel value");
    margin_data data = signed_values(decisions, labels, margin_source::model);
    for (Index i = 0; i < data.values.size(); ++i) { // Eigen's own root need not be correctly rounded
        data.values[i] = data.values[i] / norm / std::sqrt(diagonal[i] + 1);
    }
    data.weight_norm = size.norm;
    data.rounding = 2 * size.value_error / norm + 8 * machine_epsilon;
    data.norm = norm;
    data.diagonal = diagonal;
    return data;
}

inline margins margins_at(const kernel& k, const row_source& support, const dual_weights& weights,
                          const row_source& points, const vector_view& labels, const job_options& how) {
    check_labels(labels, points.rows);
    check(weights, support.rows);
    const double first_part =
        static_cast<double>(2 * points.rows) / static_cast<double>(2 * points.rows + support.rows);
    const expansion f(k, support, weights.coefficients);
    const evaluation found = f.at(points, how.stage(0, first_part));
    margin_data data =
        normalise(plus_bias(found.values, weights.bias), kernel_diagonal(k, found.points.squared_norms),
                  f.size(points, found, how.stage(first_part, 1)), weights.bias, labels);
    data.kernel = k;
    data.features = found.points.used_columns;
    return margins(std::move(data));
}

} // namespace detail

/// From support vectors. They and the points are rows of dense or sparse Eigen matrices, maps or
/// expressions, and are read a block at a time.
template <class Support, class Points>
margins normalised_margins(const kernel& k, const Support& support_vectors, const dual_weights& weights,
                           const Points& points, const detail::vector_view& labels,
                           const progress_callback& progress = {}, thread_count threads = {}) {
    return detail::margins_at(k, detail::source_of(support_vectors), weights, detail::source_of(points),
                              labels, {progress, threads});
}

/// From the training points' Gram matrix, with a coefficient for each point. To keep memory linear, a matrix
/// of more than 256 rows is not factorised whole: call check_gram() on one that may be indefinite.
template <class Gram>
margins normalised_margins(const Eigen::MatrixBase<Gram>& gram, const dual_weights& weights,
                           const detail::vector_view& labels) {
    const double noise = detail::check_gram_blocks(gram);
    detail::check(weights, gram.rows());
    const auto [values, size] = detail::gram_sums(gram, weights.coefficients, noise);
    const Eigen::VectorXd diagonal = detail::safe_diagonal(gram);
    const double slack = (detail::entry_tolerance(gram) + noise) * weights.coefficients.template lpNorm<1>();
    const Eigen::ArrayXd reach = detail::largest_normalised_score * size.safe_norm * diagonal.array().sqrt();
    if ((values.array().abs() > reach + slack).any()) {
        detail::refuse_gram({"positive semi-definite: a decision value exceeds |w| sqrt(K(x, x))"});
    }
    return margins(
        detail::normalise(detail::plus_bias(values, weights.bias), diagonal, size, weights.bias, labels));
}

/// From any framework's scores f(x) / (sqrt(|w|^2 + b^2) sqrt(K(x, x) + 1)).
inline margins margins_from_scores(const detail::vector_view& scores, const detail::vector_view& labels) {
    for (const double score : scores) {
        detail::require(std::abs(score) <= detail::largest_normalised_score, "a normalised score", score,
                        "from -1 to 1");
    }
    return margins(detail::divided_scores(scores, labels, 1, detail::margin_source::normalised_scores));
}

/// What normalises a model's decision values f(x).
struct score_scale {
    detail::required weight_norm; ///< |w|, without the bias
    detail::required bias;
    detail::required kernel_bound; ///< at least K(x, x) everywhere, and not only on the sample
};

inline margins margins_from_decision_values(const detail::vector_view& values,
                                            const detail::vector_view& labels, const score_scale& scale) {
    const detail::enclosure norm = detail::check_non_negative("weight_norm", scale.weight_norm);
    const detail::enclosure bias = std::abs(scale.bias);
    const detail::enclosure bound = detail::check_positive("kernel_bound", scale.kernel_bound);
    const double largest = sqrt((norm * norm + bias * bias) * (bound + 1)).upper();
    detail::require_finite(std::isfinite(largest), "weight_norm, bias or kernel_bound");
    detail::margin_data data =
        detail::divided_scores(values, labels, largest, detail::margin_source::raw_scores);
    const double longest = detail::largest(values);
    detail::require(longest <= detail::largest_normalised_score * largest, "the size of a decision value",
                    longest,
                    detail::joined({"at most sqrt(weight_norm^2 + bias^2) sqrt(kernel_bound + 1) = ",
                                    detail::brief(largest), ": one of the three is too small"}));
    data.weight_norm = scale.weight_norm;
    data.rounding = detail::machine_epsilon;
    return margins(std::move(data));
}

} // namespace kernbound
