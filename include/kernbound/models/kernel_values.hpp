/// K(x, z) between points and support vectors, from their inner products.
#pragma once

#include <kernbound/models/inner_products.hpp>
#include <kernbound/models/kernel.hpp>
#include <kernbound/models/offset_features.hpp>

namespace kernbound::detail {

template <class Products>
void raise_to_degree(const polynomial_parameters& shape, Products&& products) {
    products = (shape.gamma * products + shape.coef0).unaryExpr([&](double base) {
        double power = 1;
        for (int rest = shape.degree; rest > 0; rest /= 2, base *= base) {
            power *= rest % 2 == 1 ? base : 1;
        }
        return power;
    });
}

/// K(x, x), from |x|^2.
inline Eigen::ArrayXd kernel_diagonal(const kernel& k, Eigen::ArrayXd norms) {
    if (k.kind() == kernel::form::rbf) {
        return Eigen::ArrayXd::Ones(norms.size());
    }
    raise_to_degree(k.parameters(), norms);
    return norms;
}

template <class Support>
class kernel_values {
public:
    kernel_values(const kernel& k, const Support& support) : kernel_(k), products_(support) {
        if (k.kind() != kernel::form::rbf) {
            return;
        }
        offsets_ = offset_features(support, k.parameters().gamma);
        aside_.setZero(padded(support.rows()), std::ssize(offsets_));
        norms_.setZero(padded(support.rows()));
        for_each_block(support.rows(), [&](Index start, Index size) {
            auto rows = rows_of(support, start, size);
            aside_.middleRows(start, size) = set_aside(rows, offsets_);
            norms_.segment(start, size) = squared_norms(rows);
            largest_norm_ = std::max(largest_norm_, norms_.segment(start, size).maxCoeff());
        });
    }

    /// Visits K between each of `rows` and the first `reach` support vectors.
    template <class Rows, class Visit>
    void for_each_run(const Rows& rows, Index reach, Visit visit) const {
        if (kernel_.kind() != kernel::form::rbf) {
            products_.for_each_run(rows, reach, [&](run values) {
                raise_to_degree(kernel_.parameters(), values.entries);
                visit(values);
            });
            return;
        }
        Rows rest = rows;
        const Eigen::MatrixXd aside = set_aside(rest, offsets_);
        const Eigen::ArrayXd norms = squared_norms(rest);
        products_.for_each_run(rest, reach, [&](run values) {
            for (Index k = 0; k < aside.cols(); ++k) {
                vectorised(difference_loop{values.entries.data(), &aside_(values.first, k),
                                           values.entries.size(), aside(values.point, k)});
            }
            to_gaussians(rows, norms(values.point), values);
            visit(values);
        });
    }

private:
    template <class Rows>
    void to_gaussians(const Rows& rows, double norm, run& values) const {
        const double gamma = kernel_.parameters().gamma;
        auto& [point, first, entries] = values;
        const double most = norm + largest_norm_;
        const bool may_overflow = most >= 1e300; // a distance that does gives K = 0
        require(!may_overflow || gamma > 1e-300, "gamma", gamma, "above 1e-300 for points as long as these");
        if (gamma * most < tolerated_cancellation && !may_overflow) {
            vectorised(gaussian_loop<false>{entries.data(), &norms_(first), entries.size(), norm, gamma});
        } else if (vectorised(
                       gaussian_loop<true>{entries.data(), &norms_(first), entries.size(), norm, gamma})) {
            for (Index j = 0; j < entries.size(); ++j) {
                if (entries(j) < 0) {
                    entries(j) = std::exp(-gamma * products_.squared_distance(rows, point, first + j));
                }
            }
        }
    }

    kernel kernel_;
    inner_products<Support> products_;
    std::vector<Index> offsets_; ///< under RBF, the features that are set aside
    Eigen::MatrixXd aside_;      ///< the support vectors' values of them
    Eigen::ArrayXd norms_;       ///< squared, of the other features
    double largest_norm_ = 0;
};

} // namespace kernbound::detail
