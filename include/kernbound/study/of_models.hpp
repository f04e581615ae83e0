/// std::cout << kb::evidence_of_models({{kb::read_model("a.model"), kb::read_data("a.train")}}).certify();
///
/// Evidence from models and their data.
#pragma once

#include <kernbound/certificates/svm/kept_rows.hpp>
#include <kernbound/models/spread.hpp>
#include <kernbound/samples/check_samples.hpp>
#include <kernbound/study/checked_evidence.hpp>
#include <kernbound/study/provenance.hpp>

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

inline void add_training_set(evidence& made, const model_task& given, const job_options& how) {
    const svm_model& model = given.model;
    const std::vector<int> classes = classes_of(model, given.train);
    with_matrices(
        model.vectors, given.train.points, [&](const row_source& support, const row_source& points) {
            if (model.labels.size() > 2) {
                made.train = count_outcomes(entries(classes_at(model, support, points, how)), classes);
            } else {
                const margins own = margins_at(model.kernel, support, two_class_weights(model), points,
                                               signs_of_classes(classes), how);
                made.train = with_classes(own, classes);
            }
            if (given.cost && model.kind == svm_model::form::c_svc) {
                made.kept = kept_at(model.kernel, support, model.weights, points, classes,
                                    {.cost = *given.cost, .progress = how.progress, .threads = how.threads});
            } else if (given.cost) {
                made.kept = {.cost = *given.cost, .failure = "the model is not a C-SVC as LIBSVM trains it"};
            }
        });
}

inline void add_test_set(evidence& made, const svm_model& model, const labelled_points& test,
                         const job_options& how) {
    const std::vector<int> classes = classes_of(model, test);
    with_matrices(model.vectors, test.points, [&](const row_source& support, const row_source& points) {
        if (!has_margins(made)) {
            made.test = count_outcomes(entries(classes_at(model, support, points, how)), classes);
            return;
        }
        const dual_weights weights = two_class_weights(model);
        const evaluation found = expansion(model.kernel, support, weights.coefficients).at(points, how);
        const Eigen::VectorXd values = plus_bias(found.values, weights.bias);
        const Eigen::VectorXi answers = classes_of_signs(values);
        made.test = count_outcomes(entries(answers), classes);
        // An unknown class is the opposite of the answer.
        const Eigen::VectorXd signs =
            (to_eigen(classes).array() == unknown_class)
                .select(-signs_of_classes(entries(answers)), signs_of_classes(classes));
        if (const Eigen::VectorXd diagonal = kernel_diagonal(model.kernel, found.points.squared_norms);
            diagonal.allFinite()) {
            made.test->margins =
                margins(normalise(values, diagonal, {0, data_of(*made.train->margins).norm, 0}, 0, signs));
        }
    });
}

/// Of a task whose samples have been checked.
inline evidence evidence_of(const model_task& task, const study_progress& progress, thread_count threads) {
    const auto on = [&](const labelled_points& data) {
        return job_options{
            progress ? progress_callback([&](double done) { progress(data.points.name(), done); }) : nullptr,
            threads};
    };
    evidence made{.name = task.train.points.name(), .kernel = task.model.kernel};
    add_training_set(made, task, on(task.train));
    if (task.test) {
        add_test_set(made, task.model, *task.test, on(*task.test));
    }
    return made;
}

} // namespace detail

/// Every check comes before the long work.
inline checked_evidence evidence_of_models(const std::vector<model_task>& tasks,
                                           const study_progress& progress = {}, thread_count threads = {}) {
    checked_evidence made;
    std::vector<sample_set> sets;
    for (const model_task& each : tasks) {
        made.remarks.add(each.model.remarks);
        made.remarks.add(each.train.remarks);
        sets.emplace_back(each.train.points, each.train.labels);
        if (each.test) {
            made.remarks.add(each.test->remarks);
            sets.emplace_back(each.test->points, each.test->labels, true);
        }
        detail::check_provenance(each.model, each.train, each.test, made.remarks);
        if (each.cost) {
            detail::check(svm_options{.cost = *each.cost});
        }
    }
    made.remarks.add(check_samples(sets));
    made.lacks_only_cost = std::ranges::all_of(tasks, [](const model_task& each) {
        return each.model.kind == svm_model::form::c_svc && !each.cost;
    });
    for (const model_task& each : tasks) {
        made.tasks.push_back(detail::evidence_of(each, progress, threads));
    }
    return made;
}

} // namespace kernbound
