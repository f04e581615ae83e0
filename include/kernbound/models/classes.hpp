/// const Eigen::VectorXi answers = kb::predicted_classes(kernel, support_vectors, weights, points);
///
/// Classifiers for any number of classes, one against one, as LIBSVM and scikit-learn's SVC hold them.
#pragma once

#include <kernbound/models/margins.hpp>

#include <numeric>

namespace kernbound {

/// Classes are numbered from 0. Each pair i < j has a function, which votes for i where it is above 0.
struct pairwise_weights {
    /// A row for each support vector, and a column for each class but its own, in order.
    Eigen::MatrixXd coefficients;
    Eigen::VectorXd biases;                ///< of the pairs (0, 1), (0, 2), ... (1, 2), ...
    std::vector<Eigen::Index> class_sizes; ///< the support vectors come class by class

    [[nodiscard]] int classes() const { return static_cast<int>(class_sizes.size()); }
};

namespace detail {

inline constexpr int most_classes = 1000;

/// Where class `own` keeps its coefficients against `other`.
inline Index column_against(int own, int other) {
    return other < own ? other : other - 1;
}

/// Calls visit(i, j, pair) for i < j, where `pair` counts from 0.
template <class Visit>
void for_each_pair(int classes, Visit visit) {
    Index pair = 0;
    for (int i = 0; i < classes; ++i) {
        for (int j = i + 1; j < classes; ++j) {
            visit(i, j, pair++);
        }
    }
}

/// The class of each support vector.
inline std::vector<int> owners(const pairwise_weights& weights, Index vectors) {
    check_rounding_mode();
    const Index classes = weights.classes();
    require(classes >= 2 && classes <= most_classes, "the number of classes", static_cast<double>(classes),
            "from 2 to 1,000");
    require_size("the sum of the class sizes",
                 std::accumulate(weights.class_sizes.begin(), weights.class_sizes.end(), Index{0}), vectors,
                 "the number of vectors");
    require_size("the number of rows of coefficients", weights.coefficients.rows(), vectors,
                 "the number of vectors");
    require_size("the number of columns of coefficients", weights.coefficients.cols(), classes - 1,
                 "one fewer than the classes");
    require_size("the number of biases", weights.biases.size(), classes * (classes - 1) / 2,
                 "the number of pairs");
    require_finite(weights.coefficients.allFinite() && weights.biases.allFinite(), "a coefficient or a bias");
    std::vector<int> of_vector;
    for (int own = 0; own < classes; ++own) {
        check_non_negative("a class size", static_cast<double>(weights.class_sizes[own]));
        of_vector.insert(of_vector.end(), weights.class_sizes[own], own);
    }
    return of_vector;
}

/// Column c of `sums` has class c's part of its function against each other class. The first class wins a
/// tie.
inline int vote(const Eigen::Ref<const Eigen::MatrixXd>& sums, const pairwise_weights& weights) {
    require_finite(sums.allFinite(), "a decision value");
    std::vector<int> votes(weights.classes());
    for_each_pair(weights.classes(), [&](int i, int j, Index pair) {
        ++votes[sums(column_against(i, j), i) + sums(column_against(j, i), j) + weights.biases(pair) > 0 ? i
                                                                                                         : j];
    });
    return static_cast<int>(std::max_element(votes.begin(), votes.end()) - votes.begin());
}

} // namespace detail

template <class Support, class Points>
Eigen::VectorXi predicted_classes(const kernel& k, const Support& support_vectors,
                                  const pairwise_weights& weights, const Points& points,
                                  const progress_callback& progress = {}, thread_count threads = {}) {
    using detail::Index;
    const std::vector<int> owner = detail::owners(weights, support_vectors.rows());
    detail::require_size("the number of features in the points", points.cols(), support_vectors.cols(),
                         "that of the support vectors");
    const Index classes = weights.classes();
    const Eigen::MatrixXd by_vector = weights.coefficients.transpose();
    const auto& support = detail::by_rows(support_vectors);
    const auto& all = detail::by_rows(points);
    detail::require_finite(detail::squared_norms(support).allFinite(), "a support vector");
    detail::require_finite(detail::squared_norms(all).allFinite(), "a point");
    const detail::kernel_values kernel_values(k, support);
    Eigen::VectorXi answers(points.rows());
    const Index step =
        std::clamp<Index>(1'000'000 / (classes * classes), 1, detail::block_size); // 8 MB of sums
    detail::for_each_job(points.rows(), step, {progress, threads}, [&](Index start, Index size) {
        Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(classes - 1, classes * size);
        kernel_values.for_each_run(detail::rows_of(all, start, size), support.rows(),
                                   [&](const detail::run& values) {
                                       for (Index j = 0; j < values.entries.size(); ++j) {
                                           sums.col(classes * values.point + owner[values.first + j]) +=
                                               values.entries(j) * by_vector.col(values.first + j);
                                       }
                                   });
        for (Index i = 0; i < size; ++i) {
            answers(start + i) = detail::vote(sums.middleCols(classes * i, classes), weights);
        }
    });
    return answers;
}

/// Stands for the margins of a classifier that has none, such as one for more than two classes. Of a
/// certificate's rows, only those that need no margins apply, and the others give `reason`.
inline margins without_margins(const Eigen::VectorXi& predicted, const Eigen::VectorXi& classes,
                               std::string reason = "it needs the margins of a two-class kernel model") {
    detail::require(!reason.empty(), "the length of the reason", 0, "at least 1");
    detail::require_size("the number of predictions", predicted.size(), classes.size(),
                         "the number of points");
    detail::require(classes.size() > 0, "the number of points", 0, "at least 1");
    std::unordered_map<int, Eigen::Index> sizes;
    Eigen::Index commonest = 0;
    for (const int each : classes) {
        commonest = std::max(commonest, ++sizes[each]);
    }
    return margins({.values = {},
                    .errors = (predicted.array() != classes.array()).count(),
                    .samples = classes.size(),
                    .majority_errors = classes.size() - commonest,
                    .source = detail::margin_source::none,
                    .why_none = std::move(reason)});
}

} // namespace kernbound
