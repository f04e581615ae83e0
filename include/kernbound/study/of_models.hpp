/// std::cout << kb::study_of_models({{kb::read_model("a.model"), kb::read_data("a.train")}}).certify();
///
/// A study from models and their data.
#pragma once

#include <kernbound/certificates/svm/kept_rows.hpp>
#include <kernbound/models/predict.hpp>
#include <kernbound/study/provenance.hpp>
#include <kernbound/samples/shared_samples.hpp>
#include <kernbound/study/study.hpp>

namespace kernbound {

struct model_task {
    svm_model model;
    labelled_points train;
    std::optional<labelled_points> test = {};
    std::optional<double> cost = {}; ///< the C of training, which adds the row "support-vectors"
};

/// Called now and then with the name of a set of points, and the share of it that is done.
using study_progress = std::function<void(const std::string&, double)>;

namespace detail {

inline margins training_margins(const svm_model& model, const labelled_points& train, const running& how) {
    const Eigen::VectorXi classes = classes_of(model, train);
    if (model.labels.size() > 2) {
        margin_data data = data_of(
            without_margins(predicted_classes(model, train.points, how.progress, how.threads), classes));
        data.kernel = model.kernel;
        return margins(std::move(data));
    }
    const Eigen::VectorXd signs = 1 - 2 * classes.cast<double>().array();
    return with_matrices(model.vectors, train.points, [&](const auto& support, const auto& points) {
        return normalised_margins(model.kernel, support, two_class_weights(model), points, signs,
                                  how.progress, how.threads);
    });
}

inline kept_rows kept_by(const svm_model& model, const labelled_points& train, const svm_options& options) {
    check(options);
    if (model.kind != svm_model::form::c_svc) {
        return {.cost = options.cost, .failure = "the model is not a C-SVC as LIBSVM trains it"};
    }
    return with_matrices(model.vectors, train.points, [&](const auto& support, const auto& points) {
        return svm_kept_rows(model.kernel, support, model.weights, points, classes_of(model, train), options);
    });
}

inline void add_test_set(task& made, const svm_model& model, const labelled_points& test,
                         const running& how) {
    const Eigen::ArrayXi classes = classes_of(model, test);
    if (model.labels.size() > 2) {
        made.test = {
            (predicted_classes(model, test.points, how.progress, how.threads).array() != classes).count(),
            classes.size()};
        return;
    }
    const Eigen::VectorXd values = decision_values(model, test.points, how.progress, how.threads);
    const Eigen::ArrayXd answers = 2 * (values.array() > 0).cast<double>() - 1;
    const Eigen::VectorXd signs = (classes == unknown_class).select(-answers, 1 - 2 * classes.cast<double>());
    made.test = count_errors(values, signs);
    Eigen::ArrayXd norms = Eigen::ArrayXd::Zero(values.size());
    for (Index row = 0; row < norms.size(); ++row) {
        for (const feature& each : test.points[row]) {
            norms(row) += each.value * each.value;
        }
    }
    if (const Eigen::ArrayXd diagonal = kernel_diagonal(model.kernel, norms); diagonal.allFinite()) {
        made.test_margins = margins(normalise(values, diagonal, {0, data_of(made.train).norm, 0}, 0, signs));
    }
}

inline task task_of(const model_task& given, const study_progress& progress, thread_count threads) {
    const auto on = [&](const labelled_points& data) {
        return running{progress ? progress_callback([&](double done) { progress(data.points.name(), done); })
                                : nullptr,
                       threads};
    };
    task made{.train = training_margins(given.model, given.train, on(given.train)),
              .name = given.train.points.name()};
    if (given.test) {
        add_test_set(made, given.model, *given.test, on(*given.test));
    }
    if (given.cost) {
        made.kept = kept_by(given.model, given.train,
                            {.cost = *given.cost, .progress = on(given.train).progress, .threads = threads});
    }
    return made;
}

} // namespace detail

/// Every check comes before the long work.
inline study study_of_models(const std::vector<model_task>& tasks, const study_progress& progress = {},
                             thread_count threads = {}) {
    study made;
    sample_sets sets;
    for (const model_task& each : tasks) {
        made.remarks.add(each.model.remarks);
        made.remarks.add(each.train.remarks);
        sets.emplace_back(each.train.points);
        if (each.test) {
            made.remarks.add(each.test->remarks);
            sets.emplace_back(each.test->points);
        }
        made.remarks.add(detail::check_provenance(each.model, each.train, each.test));
    }
    made.remarks.add({.warnings = check_samples(sets)});
    made.lacks_only_cost = std::all_of(tasks.begin(), tasks.end(), [](const model_task& each) {
        return each.model.kind == svm_model::form::c_svc && !each.cost;
    });
    for (const model_task& each : tasks) {
        made.tasks.push_back(detail::task_of(each, progress, threads));
    }
    return made;
}

} // namespace kernbound
