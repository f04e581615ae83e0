/// const auto picked = kb::pick_to_learn(fit, {{points, labels}});   // picked.predictors[0], picked.risk
///
/// Retrains any deterministic learner on the few rows that it needs, and certifies that new model.
#pragma once

#include <kernbound/certificates/pick_rows.hpp>
#include <kernbound/samples/check_samples.hpp>

namespace kernbound {

template <class Points = Eigen::MatrixXd>
struct training_set {
    Points points;          ///< a dense or sparse Eigen matrix, with a row for each point
    Eigen::VectorXi labels; ///< +1 and -1 if a predictor gives one score; else the column of the class's
};

template <class Predictor>
struct picked_model : picked_rows {
    std::vector<Predictor> predictors; ///< one for each task
};

namespace detail {

/// A row is wrong unless its own class's score is above all others. One column is the score of the label +1,
/// against 0.
inline row_verdicts verdicts_from_scores(const Eigen::MatrixXd& scores, const Eigen::VectorXi& labels) {
    require_size("the number of scores", scores.rows(), labels.size(), "the number of samples");
    require_finite(scores.allFinite(), "a score");
    row_verdicts verdicts{Eigen::ArrayX<bool>(labels.size()), Eigen::ArrayXd(labels.size())};
    auto& [wrong, margins] = verdicts;
    for (Eigen::Index row = 0; row < labels.size(); ++row) {
        const int label = labels(row);
        if (scores.cols() == 1) {
            require(std::abs(label) == 1, "a label", label, "+1 or -1, as the predictor gives one score");
            margins(row) = label * scores(row, 0);
        } else {
            require(label >= 0 && label < scores.cols(), "a label", label,
                    "the number of a column of scores");
            margins(row) = infinity;
            for (Eigen::Index other = 0; other < scores.cols(); ++other) {
                margins(row) = other == label
                                   ? margins(row)
                                   : std::min(margins(row), scores(row, label) - scores(row, other));
            }
        }
        wrong(row) = margins(row) <= 0;
    }
    return verdicts;
}

/// A copy of the `chosen` rows, in that order.
template <class Points>
Points chosen_rows(const Points& points, const std::vector<Index>& chosen) {
    if constexpr (std::derived_from<Points, Eigen::SparseMatrixBase<Points>>) {
        Eigen::SparseMatrix<typename Points::Scalar> choice(std::ssize(chosen), points.rows());
        for (Index row = 0; row < choice.rows(); ++row) {
            choice.insert(row, chosen[row]) = 1;
        }
        return choice * points;
    } else {
        return points(chosen, Eigen::seqN(0, points.cols()));
    }
}

template <class Points>
remarks check_training_sets(const std::vector<training_set<Points>>& tasks) {
    std::vector<point_rows> points;
    std::vector<reals> labels;
    for (const training_set<Points>& each : tasks) {
        require_size("the number of labels", each.labels.size(), each.points.rows(), "the number of points");
        points.emplace_back(joined({"task ", points.size() + 1}), each.points);
        labels.emplace_back(each.labels.begin(), each.labels.end());
    }
    std::vector<sample_set> sets;
    sets.reserve(tasks.size());
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        sets.emplace_back(points[i], labels[i]);
    }
    return check_samples(sets);
}

} // namespace detail

/// `fit` takes a vector of training sets and returns a vector of predictors; or, to train each task by
/// itself, it takes one and returns one. A predictor takes points and returns their scores.
template <class Fit, class Points = Eigen::MatrixXd>
auto pick_to_learn(Fit fit, const std::vector<training_set<Points>>& tasks,
                   const pick_options& options = {}) {
    using sets = std::vector<training_set<Points>>;
    constexpr bool jointly = std::invocable<Fit&, const sets&>;
    const auto fit_all = [&](const sets& picked) {
        if constexpr (jointly) {
            return fit(picked);
        } else {
            std::vector<decltype(fit(picked.front()))> each_alone;
            std::ranges::transform(picked, std::back_inserter(each_alone), std::ref(fit));
            return each_alone;
        }
    };
    decltype(fit_all(tasks)) predictors;
    const auto train = [&](const row_positions& rows) {
        sets picked;
        for (std::size_t i = 0; i < tasks.size(); ++i) {
            picked.push_back({detail::chosen_rows(tasks[i].points, rows[i]), tasks[i].labels(rows[i])});
        }
        predictors = fit_all(picked);
        detail::require_size("the number of predictors", std::ssize(predictors), std::ssize(tasks),
                             "the number of tasks");
        std::vector<row_verdicts> verdicts;
        verdicts.reserve(tasks.size());
        for (std::size_t i = 0; i < tasks.size(); ++i) {
            verdicts.push_back(detail::verdicts_from_scores(predictors[i](tasks[i].points), tasks[i].labels));
        }
        return verdicts;
    };
    std::vector<Eigen::VectorXi> classes;
    std::ranges::transform(tasks, std::back_inserter(classes), &training_set<Points>::labels);
    picked_rows result = pick_rows(classes, train, options, detail::check_training_sets(tasks));
    return picked_model<typename decltype(predictors)::value_type>{std::move(result), std::move(predictors)};
}

} // namespace kernbound
