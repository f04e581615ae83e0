/// task.kept = kb::svm_kept_rows(kb::rbf_kernel(0.25), support, weights, points, labels, {.cost = 2});
///
/// C2: checks that a model is the C-SVC of its data, and counts the rows that the exact optimum keeps. It
/// trusts nothing about how the model was made. See docs/proofs/certificates.md#c2-support-vectors.
#pragma once

#include <kernbound/certificates/evidence.hpp>
#include <kernbound/certificates/svm/pairs.hpp>
#include <kernbound/models/classes.hpp>

namespace kernbound {
namespace detail {

inline void check(const svm_options& options) {
    require(options.cost >= 1e-100 && options.cost <= 1e100, "cost", options.cost, "from 1e-100 to 1e100");
    check_non_negative("effort", options.effort);
}

/// The function of two classes: on which rows it was trained, and which vectors it uses.
struct class_pair {
    std::vector<Index> rows = {};
    Eigen::VectorXd signs = {}; ///< +1 for the rows of the first class
    std::vector<Index> vectors = {};
    Eigen::VectorXd alpha = {};
    double bias;
};

inline class_pair pair_of(const pairwise_weights& weights, const std::vector<int>& owner,
                          std::span<const int> classes, int i, int j, Index number) {
    const auto coefficient = [&](Index v) {
        return weights.coefficients(v, column_against(owner[v], i + j - owner[v]));
    };
    const auto in_pair = [&](int own) { return own == i || own == j; };
    class_pair pair{.bias = weights.biases[number]};
    pair.rows = positions_where(std::ssize(classes), [&](Index row) { return in_pair(classes[row]); });
    pair.signs = to_eigen(pair.rows).unaryExpr([&](Index row) { return classes[row] == i ? 1.0 : -1.0; });
    pair.vectors =
        positions_where(std::ssize(owner), [&](Index v) { return in_pair(owner[v]) && coefficient(v) != 0; });
    pair.alpha = to_eigen(pair.vectors).unaryExpr(coefficient);
    return pair;
}

/// The union over the pairs of classes. `solve(pair, check)` calls `check` with the pair's problem.
/// `constant` says that K(x, x) is the same at every point, seen or not.
inline kept_rows kept_by_pairs(const pairwise_weights& weights, Index vectors, std::span<const int> classes,
                               const vector_view& diagonal, bool constant, const svm_options& options,
                               const std::function<void(const class_pair&, const optimum_check&)>& solve) {
    check(options);
    const std::vector<int> owner = owners(weights, vectors);
    check_classes(classes, diagonal.size(), weights.classes());
    const double longest = largest(diagonal);
    std::vector<int> kept(diagonal.size());
    kept_rows result{.cost = options.cost};
    for_each_pair(weights.classes(), [&](int i, int j, Index number) {
        const class_pair pair = pair_of(weights, owner, classes, i, j, number);
        if (minority(pair.signs) == 0) {
            result.failure = "a class of the model has no training sample";
        }
        if (!result.failure.empty()) {
            return;
        }
        solve(pair, [&](const svm_pair& problem) {
            const svm_optimum optimum(problem, options);
            result.cut_short = result.cut_short || optimum.cut_short();
            if (!(optimum.model_distance(longest) < 1)) {
                result.failure = joined(
                    {"the model could not be confirmed as near the optimum for the cost ", options.cost,
                     ". The cause may be another cost, other data, class weights, a very large cost, or "
                     "loose convergence, which is usual on unscaled features"});
            }
            for (Index at = 0; at < std::ssize(pair.rows); ++at) {
                kept[pair.rows[at]] |= optimum.may_keep(at) ? 1 : 0;
            }
        });
    });
    // One more row is kept for having the largest K(x, x), unless whichever has it is kept already.
    const auto could_be_longest = [&](Index j) {
        return kept[j] == 0 && diagonal_up(diagonal_up(diagonal[j])) >= longest;
    };
    const bool one_more = !constant && !positions_where(diagonal.size(), could_be_longest).empty();
    if (result.failure.empty()) {
        result.rows = std::ranges::count(kept, 1) + (one_more ? 1 : 0);
    }
    return result;
}

inline kept_rows kept_at(const kernel& k, const row_source& support, const pairwise_weights& weights,
                         const row_source& points, std::span<const int> classes, const svm_options& options) {
    const job_options how{options.progress, options.threads};
    return kept_by_pairs(weights, support.rows, classes,
                         kernel_diagonal(k, row_summary(points, "a point").squared_norms),
                         k.kind() == kernel::form::rbf, options,
                         [&](const class_pair& pair, const optimum_check& check_optimum) {
                             check_from_points(k, support.chosen(pair.vectors), pair.alpha, pair.bias,
                                               points.chosen(pair.rows), pair.signs, how, check_optimum);
                         });
}

/// Two classes as a case of any number.
inline std::pair<pairwise_weights, Eigen::VectorXi> as_classes(const dual_weights& weights,
                                                               const vector_view& labels, Index points) {
    check_labels(labels, points);
    return {
        {weights.coefficients, Eigen::VectorXd::Constant(1, weights.bias), {weights.coefficients.size(), 0}},
        classes_of_signs(labels)};
}

} // namespace detail

/// For any number of classes, one against one. `classes` has each point's, counted from 0.
template <class Support, class Points>
kept_rows svm_kept_rows(const kernel& k, const Support& support_vectors, const pairwise_weights& weights,
                        const Points& points, const Eigen::VectorXi& classes, const svm_options& options) {
    return detail::kept_at(k, detail::source_of(support_vectors), weights, detail::source_of(points),
                           detail::entries(classes), options);
}

/// For two classes, with the arguments of normalised_margins().
template <class Support, class Points>
kept_rows svm_kept_rows(const kernel& k, const Support& support_vectors, const dual_weights& weights,
                        const Points& points, const detail::vector_view& labels, const svm_options& options) {
    const auto [pair, classes] = detail::as_classes(weights, labels, points.rows());
    return svm_kept_rows(k, support_vectors, pair, points, classes, options);
}

/// From the training points' Gram matrix. `support` has the position of each support vector among the points.
template <class Gram>
kept_rows svm_kept_rows(const Eigen::MatrixBase<Gram>& gram, const std::vector<Eigen::Index>& support,
                        const pairwise_weights& weights, const Eigen::VectorXi& classes,
                        const svm_options& options) {
    const double noise = detail::check_gram_blocks(gram);
    const auto solve = [&](const detail::class_pair& pair, const detail::optimum_check& check_optimum) {
        Eigen::VectorXd on_rows = Eigen::VectorXd::Zero(std::ssize(pair.rows));
        for (Eigen::Index at = 0; at < pair.alpha.size(); ++at) {
            const Eigen::Index position = support[pair.vectors[at]];
            const auto found = std::ranges::lower_bound(pair.rows, position);
            detail::require(found != pair.rows.end() && *found == position, "a support vector's position",
                            position, "that of a sample of its class");
            on_rows[found - pair.rows.begin()] += pair.alpha[at];
        }
        const auto chosen = detail::to_eigen(pair.rows);
        detail::check_from_gram(gram(chosen, chosen), noise, on_rows, pair.bias, pair.signs, check_optimum);
    };
    return detail::kept_by_pairs(weights, std::ssize(support), detail::entries(classes),
                                 detail::safe_diagonal(gram), false, options, solve);
}

/// From the Gram matrix, for two classes, with a coefficient for each point.
template <class Gram>
kept_rows svm_kept_rows(const Eigen::MatrixBase<Gram>& gram, const dual_weights& weights,
                        const detail::vector_view& labels, const svm_options& options) {
    const auto [pair, classes] = detail::as_classes(weights, labels, gram.rows());
    return svm_kept_rows(gram, detail::positions_where(gram.rows(), [](Eigen::Index) { return true; }), pair,
                         classes, options);
}

} // namespace kernbound
