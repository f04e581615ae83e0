/// const Eigen::VectorXd f = kb::decision_values(model, data.points);
///
/// A model with its vectors, and its answers as LIBSVM's svm-predict and LIBLINEAR's predict give them.
#pragma once

#include <kernbound/models/as_matrices.hpp>
#include <kernbound/models/classes.hpp>

namespace kernbound {

struct svm_model {
    /// A `linear` model's vectors are its weights, and not training rows. With two classes it has one. With
    /// more it has one for each class, and the class with the highest score wins.
    enum class form { c_svc, nu_svc, linear };

    form kind;
    kernbound::kernel kernel;
    std::vector<double> labels; ///< of the classes 0, 1, ...
    point_rows vectors;         ///< named after the model
    pairwise_weights weights;   ///< of a linear model with more than two classes, only `biases`: one for each
    kernbound::remarks remarks = {};
    bool ends_abruptly = false; ///< whether the file stopped without a line ending
};

namespace detail {

inline dual_weights two_class_weights(const svm_model& model) {
    require(model.labels.size() == 2, "the number of classes", model.labels.size(), "2 for decision values");
    owners(model.weights, static_cast<Index>(model.vectors.size()));
    return {model.weights.coefficients.col(0), model.weights.biases[0]};
}

/// The first class wins a tie.
inline Eigen::VectorXi highest_scores(const row_source& weights, const vector_view& biases,
                                      const row_source& points, const job_options& how) {
    require_size("the number of biases", biases.size(), weights.rows, "the number of classes");
    Eigen::VectorXi answers = Eigen::VectorXi::Zero(points.rows);
    Eigen::ArrayXd highest = Eigen::ArrayXd::Constant(points.rows, -infinity);
    const auto classes = static_cast<double>(weights.rows);
    for (int own = 0; own < weights.rows; ++own) {
        const Eigen::ArrayXd scores = values_at(linear_kernel(), source_of(weights.block(own, 1)),
                                                {Eigen::VectorXd::Ones(1), biases[own]}, points,
                                                how.stage(own / classes, (own + 1) / classes));
        answers = (scores > highest).select(own, answers.array());
        highest = highest.max(scores);
    }
    return answers;
}

inline Eigen::VectorXi classes_at(const svm_model& model, const row_source& support, const row_source& points,
                                  const job_options& how) {
    return model.kind == svm_model::form::linear
               ? highest_scores(support, model.weights.biases, points, how)
               : classes_at(model.kernel, support, model.weights, points, how);
}

} // namespace detail

/// For two classes. A value above 0 means the model's first label.
inline Eigen::VectorXd decision_values(const svm_model& model, const point_rows& points,
                                       const progress_callback& progress = {}, thread_count threads = {}) {
    Eigen::VectorXd values;
    detail::with_matrices(model.vectors, points, [&](const auto& support, const auto& rows) {
        values = detail::values_at(model.kernel, support, detail::two_class_weights(model), rows,
                                   {progress, threads});
    });
    return values;
}

/// Each point's answer, as a position in the model's labels.
inline Eigen::VectorXi predicted_classes(const svm_model& model, const point_rows& points,
                                         const progress_callback& progress = {}, thread_count threads = {}) {
    if (model.labels.size() == 2) {
        return detail::classes_of_signs(decision_values(model, points, progress, threads));
    }
    Eigen::VectorXi answers;
    detail::with_matrices(model.vectors, points, [&](const auto& support, const auto& rows) {
        answers = detail::classes_at(model, support, rows, {progress, threads});
    });
    return answers;
}

} // namespace kernbound
