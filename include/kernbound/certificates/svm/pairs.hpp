/// The problem of one pair of classes, from points or from a Gram matrix.
#pragma once

#include <kernbound/certificates/svm/optimum.hpp>
#include <kernbound/models/gram.hpp>

#include <map>
#include <random>

namespace kernbound::detail {

/// Gives each coefficient to the unused row of its class that is nearest to its vector along a random
/// direction. A model file rounds its vectors, so they need not equal their rows; a wrong match only costs
/// time.
inline Eigen::VectorXd coefficients_by_row(const row_block& support, const vector_view& coefficients,
                                           const row_block& points, const vector_view& signs) {
    Eigen::VectorXd direction(points.columns);
    std::generate(direction.begin(), direction.end(), std::minstd_rand());
    std::array<std::multimap<double, Index>, 2> unused;
    for (Index j = 0; j < points.rows(); ++j) {
        unused.at(signs[j] > 0 ? 1 : 0).emplace(points[j].times(direction), j);
    }
    Eigen::VectorXd start = Eigen::VectorXd::Zero(points.rows());
    for (Index v = 0; v < support.rows(); ++v) {
        std::multimap<double, Index>& rows = unused.at(coefficients[v] > 0 ? 1 : 0);
        const double along = support[v].times(direction);
        auto nearest = rows.lower_bound(along);
        if (nearest != rows.begin() &&
            (nearest == rows.end() || along - std::prev(nearest)->first < nearest->first - along)) {
            --nearest;
        }
        if (nearest != rows.end()) {
            start[nearest->second] = std::abs(coefficients[v]);
            rows.erase(nearest);
        }
    }
    return start;
}

using optimum_check = std::function<void(const svm_pair&)>;

inline void check_from_points(const kernel& k, const row_block& support, const vector_view& alpha,
                              double bias, const row_block& points, const vector_view& signs,
                              const job_options& how, const optimum_check& check) {
    const row_source all = source_of(points);
    const expansion model(k, source_of(support), alpha);
    const evaluation found = model.at(all, how);
    const weight_size size = model.size(all, found, how);
    const auto sums = [&](const Eigen::VectorXd& coefficients) {
        const auto used = positions_where(all.rows, [&](Index j) { return coefficients[j] != 0; });
        const evaluation own =
            expansion(k, source_of(all.chosen(used)), coefficients(to_eigen(used))).at(all, how);
        return rounded_values{own.values, own.error};
    };
    row_block rows{}; // the last that were chosen
    const auto columns_on = [&](const std::vector<Index>& chosen) {
        rows = all.chosen(chosen);
        return [&rows, among = kernel_values(k, source_of(rows))](Index first, Index count, double* columns) {
            among.for_each_run(source_of(rows).block(first, count), rows.rows(), [&](const run& values) {
                std::copy_n(values.entries, values.size, columns + values.point * rows.rows() + values.first);
            });
        };
    };
    check({.signs = signs,
           .diagonal = kernel_diagonal(k, found.points.squared_norms),
           .entry_cost = 20 + static_cast<double>(found.points.longest) / 4,
           .sums = sums,
           .columns_on = columns_on,
           .start = coefficients_by_row(support, alpha, points, signs),
           .model = {found.values, size.value_error},
           .model_norm = size.safe_norm,
           .model_bias = bias});
}

template <class Gram>
void check_from_gram(const Gram& gram, double noise, const vector_view& alpha, double bias,
                     const vector_view& signs, const optimum_check& check) {
    const auto [values, size] = gram_sums(gram, alpha, noise);
    const auto sums = [&](const Eigen::VectorXd& coefficients) {
        const auto [own_values, own_size] = gram_sums(gram, coefficients, noise);
        return rounded_values{own_values, own_size.value_error};
    };
    const auto columns_on = [&](const std::vector<Index>& chosen) {
        return [&](Index first, Index count, double* columns) {
            Eigen::Map<Eigen::MatrixXd>(columns, std::ssize(chosen), count) =
                gram(to_eigen(chosen), to_eigen(chosen).segment(first, count)).template cast<double>();
        };
    };
    check({.signs = signs,
           .diagonal = safe_diagonal(gram),
           .entry_cost = 2,
           .sums = sums,
           .columns_on = columns_on,
           .start = alpha.cwiseAbs(),
           .model = {values, size.value_error},
           .model_norm = size.safe_norm,
           .model_bias = bias});
}

} // namespace kernbound::detail
