/// const Eigen::VectorXd f = kb::decision_values(model, data.points);
///
/// A model's answers, as LIBSVM's svm-predict and LIBLINEAR's predict give them.
#pragma once

#include <kernbound/models/as_matrices.hpp>
#include <kernbound/files/model.hpp>

namespace kernbound {
namespace detail {

inline dual_weights two_class_weights(const svm_model& model) {
    require(model.labels.size() == 2, "the number of classes", static_cast<double>(model.labels.size()),
            "2 for decision values");
    owners(model.weights, static_cast<Index>(model.vectors.size()));
    return {model.weights.coefficients.col(0), model.weights.biases(0)};
}

/// The first class wins a tie.
template <class Matrix, class Points>
Eigen::VectorXi highest_scores(const Matrix& weights, const Eigen::VectorXd& biases, const Points& points,
                               const running& how) {
    require_size("the number of biases", biases.size(), weights.rows(), "the number of classes");
    Eigen::VectorXi answers = Eigen::VectorXi::Zero(points.rows());
    Eigen::ArrayXd highest =
        Eigen::ArrayXd::Constant(points.rows(), -std::numeric_limits<double>::infinity());
    for (Index own = 0; own < weights.rows(); ++own) {
        if (how.progress) {
            how.progress(static_cast<double>(own) / static_cast<double>(weights.rows()));
        }
        const Eigen::ArrayXd scores =
            kernbound::decision_values(linear_kernel(), rows_of(weights, own, 1),
                                       {Eigen::VectorXd::Ones(1), biases(own)}, points, {}, how.threads);
        answers = (scores > highest).select(static_cast<int>(own), answers);
        highest = highest.max(scores);
    }
    return answers;
}

} // namespace detail

/// For two classes. A value above 0 means the model's first label.
inline Eigen::VectorXd decision_values(const svm_model& model, const point_rows& points,
                                       const progress_callback& progress = {}, thread_count threads = {}) {
    return detail::with_matrices(model.vectors, points, [&](const auto& support, const auto& rows) {
        return decision_values(model.kernel, support, detail::two_class_weights(model), rows, progress,
                               threads);
    });
}

/// Each point's answer, as a position in the model's labels.
inline Eigen::VectorXi predicted_classes(const svm_model& model, const point_rows& points,
                                         const progress_callback& progress = {}, thread_count threads = {}) {
    if (model.labels.size() == 2) {
        return (decision_values(model, points, progress, threads).array() <= 0).cast<int>();
    }
    return detail::with_matrices(model.vectors, points, [&](const auto& support, const auto& rows) {
        return model.kind == svm_model::form::linear
                   ? detail::highest_scores(support, model.weights.biases, rows, {progress, threads})
                   : predicted_classes(model.kernel, support, model.weights, rows, progress, threads);
    });
}

} // namespace kernbound
