/// task.kept = kb::svm_kept_rows(kb::rbf_kernel(0.25), support, weights, points, labels, {.cost = 2});
///
/// C2: checks that a model is the C-SVC of its data, and counts the rows that the exact optimum keeps. It
/// trusts nothing about how the model was made. See docs/certificate-proofs.md#c2-support-vectors.
#pragma once

#include <kernbound/models/classes.hpp>
#include <kernbound/certificates/svm/pairs.hpp>
#include <kernbound/certificates/task.hpp>

namespace kernbound {
namespace detail {

inline void check(const svm_options& options) {
    require(options.cost >= 1e-100 && options.cost <= 1e100, "cost", options.cost, "from 1e-100 to 1e100");
    check_non_negative("effort", options.effort);
}

/// The union over the pairs of classes.
class kept_tally {
public:
    /// `constant` says that K(x, x) is the same at every point, seen or not.
    kept_tally(Eigen::ArrayXd diagonal, bool constant, const svm_options& options)
        : diagonal_(std::move(diagonal)), constant_(constant), options_(options), kept_(diagonal_.size()) {}

    /// `pair_on()` gives the problem on `rows`, unless there is no more need for it.
    template <class PairOn>
    void add(const std::vector<Index>& rows, const Eigen::ArrayXd& signs, PairOn pair_on) {
        if ((signs > 0).all() || (signs < 0).all()) {
            result_.failure = "a class of the model has no training row";
        }
        if (!result_.failure.empty()) {
            return;
        }
        const svm_pair pair = pair_on();
        const svm_optimum optimum(pair, options_);
        result_.cut_short = result_.cut_short || optimum.cut_short();
        if (!(optimum.model_distance(diagonal_.maxCoeff()) < 1)) {
            result_.failure =
                "the model could not be confirmed as near the optimum for the cost " +
                to_text(options_.cost) +
                ". The cause may be another cost, other data, class weights, a very large cost, or loose "
                "convergence, which is usual on unscaled features";
        }
        for (Index j = 0; j < signs.size(); ++j) {
            kept_[rows[j]] = kept_[rows[j]] || optimum.may_keep(j);
        }
    }

    /// One more row is kept for having the largest K(x, x), unless whichever has it is kept already.
    kept_rows result() && {
        const double largest = diagonal_.maxCoeff();
        const auto could_be_longest = [&](Index j) {
            return !kept_[j] && diagonal_up(diagonal_up(diagonal_(j))) >= largest;
        };
        const bool one_more = !constant_ && !positions_where(diagonal_.size(), could_be_longest).empty();
        if (result_.failure.empty()) {
            result_.rows = std::count(kept_.begin(), kept_.end(), true) + (one_more ? 1 : 0);
        }
        return std::move(result_);
    }

private:
    Eigen::ArrayXd diagonal_;
    bool constant_;
    const svm_options& options_;
    std::vector<bool> kept_;
    kept_rows result_{.cost = options_.cost};
};

/// The rows of the classes i and j, and +1 for those of i.
inline std::pair<std::vector<Index>, Eigen::ArrayXd> rows_of_pair(const Eigen::VectorXi& classes, int i,
                                                                  int j) {
    const std::vector<Index> rows =
        positions_where(classes.size(), [&](Index row) { return classes(row) == i || classes(row) == j; });
    return {rows, 2 * (classes(rows).array() == i).cast<double>() - 1};
}

/// The vectors that the function of the classes i and j uses, and its weights on them.
inline std::pair<std::vector<Index>, dual_weights>
function_of_pair(const pairwise_weights& weights, const std::vector<int>& owner, int i, int j, Index pair) {
    const auto coefficient = [&](Index v) {
        return weights.coefficients(v, column_against(owner[v], i + j - owner[v]));
    };
    const std::vector<Index> used = positions_where(
        std::ssize(owner), [&](Index v) { return (owner[v] == i || owner[v] == j) && coefficient(v) != 0; });
    return {used,
            {Eigen::VectorXd::NullaryExpr(std::ssize(used), [&](Index at) { return coefficient(used[at]); }),
             weights.biases(pair)}};
}

inline void check_classes(const Eigen::VectorXi& classes, Index points, int known) {
    require_size("the number of classes given", classes.size(), points, "the number of points");
    require(points > 0, "the number of points", 0, "at least 1");
    for (const int each : classes) {
        require(each >= 0 && each < known, "a class", each, "one of the model's, counted from 0");
    }
}

} // namespace detail

/// For any number of classes, one against one. `classes` has each point's, counted from 0.
template <class Support, class Points>
kept_rows svm_kept_rows(const kernel& k, const Support& support_vectors, const pairwise_weights& weights,
                        const Points& points, const Eigen::VectorXi& classes, const svm_options& options) {
    detail::check(options);
    const std::vector<int> owner = detail::owners(weights, support_vectors.rows());
    detail::check_classes(classes, points.rows(), weights.classes());
    const auto& support = detail::by_rows(support_vectors);
    const auto& all = detail::by_rows(points);
    detail::kept_tally tally(detail::kernel_diagonal(k, detail::squared_norms(all)),
                             k.kind() == kernel::form::rbf, options);
    detail::for_each_pair(weights.classes(), [&](int i, int j, Eigen::Index pair) {
        const auto rows = detail::rows_of_pair(classes, i, j);
        tally.add(rows.first, rows.second, [&] {
            const auto [used, own] = detail::function_of_pair(weights, owner, i, j, pair);
            return detail::pair_from_points(k, detail::chosen_rows(support, used), own,
                                            detail::chosen_rows(all, rows.first), rows.second,
                                            {options.progress, options.threads});
        });
    });
    return std::move(tally).result();
}

/// For two classes, with the arguments of normalised_margins().
template <class Support, class Points>
kept_rows svm_kept_rows(const kernel& k, const Support& support_vectors, const dual_weights& weights,
                        const Points& points, const vector_view& labels, const svm_options& options) {
    detail::check_labels(labels, points.rows());
    const pairwise_weights as_pair{
        weights.coefficients, Eigen::VectorXd::Constant(1, weights.bias), {support_vectors.rows(), 0}};
    return svm_kept_rows(k, support_vectors, as_pair, points, (labels.array() < 0).cast<int>(), options);
}

/// From the training points' Gram matrix. `support` has the position of each support vector among the points.
template <class Gram>
kept_rows svm_kept_rows(const Eigen::MatrixBase<Gram>& gram, const std::vector<Eigen::Index>& support,
                        const pairwise_weights& weights, const Eigen::VectorXi& classes,
                        const svm_options& options) {
    detail::check(options);
    detail::check_gram_blocks(gram);
    const std::vector<int> owner = detail::owners(weights, std::ssize(support));
    detail::check_classes(classes, gram.rows(), weights.classes());
    detail::kept_tally tally(detail::diagonal_of(gram).max(0.0), false, options);
    detail::for_each_pair(weights.classes(), [&](int i, int j, Eigen::Index pair) {
        const auto rows = detail::rows_of_pair(classes, i, j);
        const auto [used, own] = detail::function_of_pair(weights, owner, i, j, pair);
        dual_weights on_rows{Eigen::VectorXd::Zero(rows.second.size()), own.bias};
        for (std::size_t at = 0; at < used.size(); ++at) {
            const auto found = std::lower_bound(rows.first.begin(), rows.first.end(), support[used[at]]);
            detail::require(found != rows.first.end() && *found == support[used[at]],
                            "a support vector's position", static_cast<double>(support[used[at]]),
                            "that of a row of its class");
            on_rows.coefficients(found - rows.first.begin()) +=
                own.coefficients(static_cast<Eigen::Index>(at));
        }
        const Eigen::Map<const Eigen::ArrayX<Eigen::Index>> chosen(rows.first.data(), rows.second.size());
        const auto part = gram(chosen, chosen);
        tally.add(rows.first, rows.second,
                  [&] { return detail::pair_from_gram(part, on_rows, rows.second); });
    });
    return std::move(tally).result();
}

/// From the Gram matrix, for two classes, with a coefficient for each point.
template <class Gram>
kept_rows svm_kept_rows(const Eigen::MatrixBase<Gram>& gram, const dual_weights& weights,
                        const vector_view& labels, const svm_options& options) {
    detail::check_labels(labels, gram.rows());
    const pairwise_weights as_pair{
        weights.coefficients, Eigen::VectorXd::Constant(1, weights.bias), {gram.rows(), 0}};
    return svm_kept_rows(gram, detail::positions_where(gram.rows(), [](Eigen::Index) { return true; }),
                         as_pair, (labels.array() < 0).cast<int>(), options);
}

} // namespace kernbound
