/// The problem of one pair of classes, from points or from a Gram matrix.
#pragma once

#include <kernbound/models/gram.hpp>
#include <kernbound/certificates/svm/optimum.hpp>

#include <map>
#include <memory>
#include <random>

namespace kernbound::detail {

/// Gives each coefficient to the unused row of its class that is nearest to its vector along a random
/// direction. A model file rounds its vectors, so they need not equal their rows; a wrong match only costs
/// time.
template <class Rows>
Eigen::ArrayXd coefficients_by_row(const Rows& support, const Eigen::VectorXd& coefficients,
                                   const Rows& points, const Eigen::ArrayXd& signs) {
    std::minstd_rand random;
    const Eigen::VectorXd direction =
        Eigen::VectorXd::NullaryExpr(points.cols(), [&] { return static_cast<double>(random()); });
    const Eigen::VectorXd of_points = points * direction;
    const Eigen::VectorXd of_support = support * direction;
    std::array<std::multimap<double, Index>, 2> unused;
    for (Index j = 0; j < points.rows(); ++j) {
        unused.at(signs(j) > 0 ? 1 : 0).emplace(of_points(j), j);
    }
    Eigen::ArrayXd start = Eigen::ArrayXd::Zero(points.rows());
    for (Index v = 0; v < support.rows(); ++v) {
        std::multimap<double, Index>& rows = unused.at(coefficients(v) > 0 ? 1 : 0);
        auto nearest = rows.lower_bound(of_support(v));
        if (nearest != rows.begin() && (nearest == rows.end() || of_support(v) - std::prev(nearest)->first <
                                                                     nearest->first - of_support(v))) {
            --nearest;
        }
        if (nearest != rows.end()) {
            start(nearest->second) = std::abs(coefficients(v));
            rows.erase(nearest);
        }
    }
    return start;
}

template <class Rows>
column_source kernel_columns(const kernel& k, Rows chosen) {
    struct state {
        state(const kernel& of, Rows among) : rows(std::move(among)), values(of, rows) {}

        Rows rows;
        kernel_values<Rows> values;
    };
    return [held = std::make_shared<state>(k, std::move(chosen))](Index first,
                                                                  Eigen::Ref<Eigen::MatrixXd> columns) {
        held->values.for_each_run(
            rows_of(held->rows, first, columns.cols()), held->rows.rows(), [&](const run& values) {
                columns.col(values.point).segment(values.first, values.entries.size()) = values.entries;
            });
    };
}

template <class Rows>
svm_pair pair_from_points(const kernel& k, const Rows& support, const dual_weights& weights, Rows rows,
                          const Eigen::ArrayXd& signs, const running& how) {
    const auto points = std::make_shared<const Rows>(std::move(rows));
    const Eigen::ArrayXd norms = squared_norms(*points);
    const expansion<Rows> model(k, support, weights);
    const Eigen::VectorXd values = model.values(*points, norms, how);
    const weight_size size = model.size(*points, values, how);
    const auto sums = [=](const Eigen::VectorXd& coefficients) {
        const std::vector<Index> used =
            positions_where(coefficients.size(), [&](Index j) { return coefficients(j) != 0; });
        const Rows vectors = chosen_rows(*points, used);
        const dual_weights own{coefficients(used)};
        const expansion<Rows> f(k, vectors, own);
        return rounded_values{f.values(*points, norms, how), f.value_error(*points)};
    };
    return {
        .signs = signs,
        .diagonal = kernel_diagonal(k, norms),
        .entry_cost = 20 + static_cast<double>(longest_row(*points)) / 4,
        .sums = sums,
        .columns_on =
            [=](const std::vector<Index>& chosen) { return kernel_columns(k, chosen_rows(*points, chosen)); },
        .start = coefficients_by_row(support, weights.coefficients, *points, signs),
        .model = {values, size.value_error},
        .model_norm = size.safe_norm,
        .model_bias = weights.bias};
}

/// `gram` is an expression that outlives the pair.
template <class Gram>
svm_pair pair_from_gram(const Gram& gram, const dual_weights& weights, const Eigen::ArrayXd& signs) {
    const auto [values, size] = gram_sums(gram, weights.coefficients);
    const auto sums = [&gram](const Eigen::VectorXd& coefficients) {
        const auto [own_values, own_size] = gram_sums(gram, coefficients);
        return rounded_values{own_values, own_size.value_error};
    };
    const auto columns_on = [&gram](const std::vector<Index>& chosen) -> column_source {
        return [&gram, chosen](Index first, Eigen::Ref<Eigen::MatrixXd> columns) {
            columns =
                gram(chosen, std::vector(chosen.begin() + first, chosen.begin() + first + columns.cols()))
                    .template cast<double>();
        };
    };
    return {.signs = signs,
            .diagonal = diagonal_of(gram).max(0.0),
            .entry_cost = 2,
            .sums = sums,
            .columns_on = columns_on,
            .start = weights.coefficients.array().abs(),
            .model = {values, size.value_error},
            .model_norm = size.safe_norm,
            .model_bias = weights.bias};
}

} // namespace kernbound::detail
