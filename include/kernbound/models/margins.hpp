/// const kb::margins train = kb::normalised_margins(kb::rbf_kernel(0.25), support, weights, points, labels);
///
/// u = y f(x) / (sqrt(|w|^2 + b^2) sqrt(K(x, x) + 1)): all that a certificate needs to know of a model.
/// See docs/certificates.md#normalised-margins.
#pragma once

#include <kernbound/models/gram.hpp>
#include <kernbound/statistics/clopper_pearson.hpp>

#include <optional>

namespace kernbound {

using vector_view = Eigen::Ref<const Eigen::VectorXd>;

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

enum class margin_source { model, normalised_scores, raw_scores, predictions, none };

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
    Index features = 0;           ///< that the points use, if the kernel is known
    std::string why_none = {};    ///< for the source `none`
    Eigen::ArrayXd diagonal = {}; ///< K(x, x), for the source `model`
};

inline count minority(const vector_view& labels) {
    return std::min((labels.array() > 0).count(), (labels.array() < 0).count());
}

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
    explicit margins(detail::margin_data data) : data_(std::move(data)) {}

    [[nodiscard]] const Eigen::VectorXd& values() const { return data_.values; }
    /// No value is further than this from the exact one. Certificates subtract it.
    [[nodiscard]] double rounding() const { return data_.rounding; }
    [[nodiscard]] count samples() const { return data_.samples; }
    [[nodiscard]] count errors() const { return data_.errors; }
    /// The errors of always answering the commoner label.
    [[nodiscard]] count majority_errors() const { return data_.majority_errors; }
    /// |w|, without the bias; absent if the margins were made from scores.
    [[nodiscard]] std::optional<double> weight_norm() const { return data_.weight_norm; }

    friend const detail::margin_data& data_of(const margins& train) { return train.data_; }

private:
    detail::margin_data data_;
};

namespace detail {

inline margin_data normalise(const Eigen::VectorXd& decisions, const Eigen::ArrayXd& diagonal,
                             const weight_size& size, double bias, const vector_view& labels) {
    const double norm = std::hypot(size.safe_norm, bias);
    require_finite(std::isfinite(norm) && diagonal.allFinite(), "a kernel value");
    const count errors = count_errors(decisions, labels).errors;
    return {.values = labels.array() * decisions.array() / norm / (diagonal + 1).sqrt(),
            .errors = errors,
            .samples = labels.size(),
            .majority_errors = minority(labels),
            .source = margin_source::model,
            .weight_norm = size.norm,
            .rounding = 2 * size.value_error / norm + 8 * machine_epsilon,
            .norm = norm,
            .diagonal = diagonal};
}

} // namespace detail

/// From support vectors. They and the points are rows of dense or sparse Eigen matrices, maps or
/// expressions, and are read a block at a time.
template <class Support, class Points>
margins normalised_margins(const kernel& k, const Support& support_vectors, const dual_weights& weights,
                           const Points& points, const vector_view& labels,
                           const progress_callback& progress = {}, thread_count threads = {}) {
    detail::check_labels(labels, points.rows());
    const auto& support = detail::by_rows(support_vectors);
    const auto& rows = detail::by_rows(points);
    const detail::running how{progress, threads};
    const double first_part =
        static_cast<double>(2 * rows.rows()) / static_cast<double>(2 * rows.rows() + support.rows());
    const detail::expansion f(k, support, weights);
    const Eigen::ArrayXd norms = detail::squared_norms(rows);
    const Eigen::VectorXd values = f.values(rows, norms, how.stage(0, first_part));
    detail::margin_data data =
        detail::normalise(values.array() + weights.bias, detail::kernel_diagonal(k, norms),
                          f.size(rows, values, how.stage(first_part, 1)), weights.bias, labels);
    data.kernel = k;
    data.features = detail::used_columns(rows);
    return margins(std::move(data));
}

/// From the training points' Gram matrix, with a coefficient for each point. To keep memory linear, a matrix
/// of more than 256 rows is not factorised whole: call check_gram() on one that may be indefinite.
template <class Gram>
margins normalised_margins(const Eigen::MatrixBase<Gram>& gram, const dual_weights& weights,
                           const vector_view& labels) {
    detail::check_gram_blocks(gram);
    detail::check(weights, gram.rows());
    const Eigen::VectorXd& alpha = weights.coefficients;
    const auto [values, size] = detail::gram_sums(gram, alpha);
    const Eigen::ArrayXd diagonal = detail::diagonal_of(gram).max(0.0);
    const double slack = detail::entry_tolerance(gram) * alpha.lpNorm<1>();
    if ((values.array().abs() > detail::largest_normalised_score * size.safe_norm * diagonal.sqrt() + slack)
            .any()) {
        detail::reject_gram("positive semi-definite: a decision value exceeds |w| sqrt(K(x, x))");
    }
    return margins(detail::normalise(values.array() + weights.bias, diagonal, size, weights.bias, labels));
}

/// The errors of any framework's scores. Only their signs matter, and a score of 0 counts as an error.
inline test_result count_score_errors(const vector_view& scores, const vector_view& labels) {
    detail::check_labels(labels, scores.size());
    detail::require_finite(scores.allFinite(), "a score");
    return {.errors = (labels.array() * scores.array() <= 0).count(), .samples = labels.size()};
}

namespace detail {

/// Scores that are all -1, 0 or 1 are a classifier's answers, and say nothing of its margins.
inline margin_data divided_scores(const vector_view& scores, const vector_view& labels, double divisor,
                                  margin_source source) {
    const bool answers = (scores.array().abs() == 1 || scores.array() == 0).all() && !scores.isZero();
    const count errors = count_score_errors(scores, labels).errors;
    return {.values = (labels.cwiseProduct(scores) / divisor).cwiseMin(1.0),
            .errors = errors,
            .samples = labels.size(),
            .majority_errors = minority(labels),
            .source = answers ? margin_source::predictions : source};
}

} // namespace detail

/// From any framework's scores f(x) / (sqrt(|w|^2 + b^2) sqrt(K(x, x) + 1)).
inline margins margins_from_scores(const vector_view& scores, const vector_view& labels) {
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

inline margins margins_from_decision_values(const vector_view& values, const vector_view& labels,
                                            const score_scale& scale) {
    const detail::enclosure norm = detail::check_non_negative("weight_norm", scale.weight_norm);
    const detail::enclosure bias = std::abs(scale.bias);
    const detail::enclosure bound = detail::check_positive("kernel_bound", scale.kernel_bound);
    const double largest = sqrt((norm * norm + bias * bias) * (bound + 1)).upper();
    detail::require_finite(std::isfinite(largest), "weight_norm, bias or kernel_bound");
    detail::margin_data data =
        detail::divided_scores(values, labels, largest, detail::margin_source::raw_scores);
    detail::require(values.cwiseAbs().maxCoeff() <= detail::largest_normalised_score * largest,
                    "the size of a decision value", values.cwiseAbs().maxCoeff(),
                    "at most sqrt(weight_norm^2 + bias^2) sqrt(kernel_bound + 1) = " +
                        detail::brief(largest) + ": one of the three is too small");
    data.weight_norm = scale.weight_norm;
    data.rounding = detail::machine_epsilon;
    return margins(std::move(data));
}

} // namespace kernbound
