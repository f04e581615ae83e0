/// const Eigen::VectorXi answers = kb::predicted_classes(kernel, support_vectors, weights, points);
///
/// Classifiers for any number of classes, one against one, as LIBSVM and scikit-learn's SVC hold them.
#pragma once

#include <kernbound/models/expansion.hpp>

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
    require(classes >= 2 && classes <= most_classes, "the number of classes", classes, "from 2 to 1,000");
    require_size("the sum of the class sizes", to_eigen(weights.class_sizes).sum(), vectors,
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

inline void check_classes(std::span<const int> classes, Index points, int known) {
    require_size("the number of classes given", std::ssize(classes), points, "the number of points");
    require(points > 0, "the number of points", 0, "at least 1");
    for (const int each : classes) {
        require(each >= 0 && each < known, "a class", each, "one of the model's, counted from 0");
    }
}

/// Of two classes, the first is that of values above 0.
inline Eigen::VectorXi classes_of_signs(const vector_view& values) {
    return (values.array() <= 0).cast<int>();
}

inline Eigen::VectorXd signs_of_classes(std::span<const int> classes) {
    return 1 - 2 * to_eigen(classes).cast<double>().array();
}

/// For each point, and each class in turn, the class's part of its function against each other class.
class class_sums {
public:
    class_sums(const pairwise_weights& weights, Index points)
        : weights_(weights), others_(weights.classes() - 1), sums_(points * others_ * (others_ + 1)) {}

    /// A support vector of the class `own`, with its coefficients and its kernel value.
    void add(Index point, int own, const double* coefficients, double value) {
        for (Index other = 0; other < others_; ++other) {
            sums_[start(point, own) + other] += value * coefficients[other];
        }
    }

    /// The first class wins a tie.
    [[nodiscard]] int vote(Index point) const {
        require_finite(to_eigen(sums_).segment(start(point, 0), start(1, 0)).allFinite(), "a decision value");
        std::vector<int> votes(weights_.classes());
        for_each_pair(weights_.classes(), [&](int i, int j, Index pair) {
            const double value =
                sums_[start(point, i) + column_against(i, j)] + sums_[start(point, j) + column_against(j, i)];
            ++votes[value + weights_.biases[pair] > 0 ? i : j];
        });
        return static_cast<int>(std::ranges::max_element(votes) - votes.begin());
    }

private:
    [[nodiscard]] Index start(Index point, int own) const { return (point * (others_ + 1) + own) * others_; }
    const pairwise_weights& weights_;
    Index others_;
    reals sums_;
};

inline Eigen::VectorXi classes_at(const kernel& k, const row_source& support, const pairwise_weights& weights,
                                  const row_source& points, const job_options& how) {
    const std::vector<int> owner = owners(weights, support.rows);
    require_alike(support, points);
    const row_summary finite_support(support, "a support vector");
    const row_summary finite_points(points, "a point");
    const Index classes = weights.classes();
    const dense_rows coefficients = weights.coefficients;
    const kernel_values kernel_values(k, support);
    Eigen::VectorXi answers(points.rows);
    const Index step = std::clamp<Index>(1'000'000 / (classes * classes), 1, block_size); // 8 MB of sums
    for_each_job(points.rows, step, how, [&](Index start, Index size) {
        class_sums sums(weights, size);
        kernel_values.for_each_run(points.block(start, size), support.rows, [&](const run& values) {
            for (Index v = values.first; v < values.first + values.size; ++v) {
                sums.add(values.point, owner[v], coefficients.row(v).data(),
                         values.entries[v - values.first]);
            }
        });
        for (Index i = 0; i < size; ++i) {
            answers[start + i] = sums.vote(i);
        }
    });
    return answers;
}

} // namespace detail

template <class Support, class Points>
Eigen::VectorXi predicted_classes(const kernel& k, const Support& support_vectors,
                                  const pairwise_weights& weights, const Points& points,
                                  const progress_callback& progress = {}, thread_count threads = {}) {
    return detail::classes_at(k, detail::source_of(support_vectors), weights, detail::source_of(points),
                              {progress, threads});
}

} // namespace kernbound
