/// A feature such as a year is large beside its differences, and makes |x|^2 + |z|^2 - 2<x, z> cancel. Such
/// features are set aside and subtracted directly, so that the rest can still go through inner products.
#pragma once

#include <kernbound/models/matrices.hpp>
#include <kernbound/models/loops/vector_loops.hpp>

#include <map>

namespace kernbound::detail {

/// From a sample of pairs of rows: where a pair's distance cancels, each feature that both have gets a vote
/// for or against, by whether it cancels too. The choice changes only the speed.
template <class Rows>
std::vector<Index> offset_features(const Rows& all, double gamma) {
    // They are held dense, which for sparse rows must not cost much more memory or time than the rows do.
    const Index most = sparse<Rows> ? 64 : std::max<Index>(64, all.cols());
    const Index step = (all.rows() + block_size - 1) / block_size;
    const auto rows = chosen_rows(all, positions_where(all.rows(), [&](Index i) { return i % step == 0; }));
    const auto cancels = [&](double both, double squared, double share) {
        return gamma * both >= tolerated_cancellation * std::max(share, gamma * squared);
    };
    std::map<Index, Index> votes;
    for (Index i = 1; i < rows.rows(); ++i) {
        if (!cancels(rows.row(i).squaredNorm() + rows.row(i - 1).squaredNorm(),
                     (rows.row(i) - rows.row(i - 1)).squaredNorm(), 1)) {
            continue;
        }
        for (Eigen::InnerIterator<std::remove_const_t<decltype(rows)>> entry(rows, i); entry; ++entry) {
            const double x = entry.value();
            const double z = rows.coeff(i - 1, entry.col());
            if (x != 0 && z != 0) {
                votes[entry.col()] +=
                    cancels(x * x + z * z, (x - z) * (x - z), 1 / static_cast<double>(most)) ? 1 : -1;
            }
        }
    }
    std::vector<Index> chosen;
    for (const auto& [feature, times] : votes) {
        if (100 * times > rows.rows()) {
            chosen.push_back(feature);
        }
    }
    return std::ssize(chosen) <= most ? chosen : std::vector<Index>();
}

/// Returns the `features` of the rows, and leaves zeros in their place.
template <class Rows>
Eigen::MatrixXd set_aside(Rows& rows, const std::vector<Index>& features) {
    Eigen::MatrixXd taken(rows.rows(), features.size());
    for (Index i = 0; i < taken.rows(); ++i) {
        for (Index k = 0; k < taken.cols(); ++k) {
            taken(i, k) = rows.coeff(i, features[k]);
            if (taken(i, k) != 0) {
                rows.coeffRef(i, features[k]) = 0;
            }
        }
    }
    return taken;
}

} // namespace kernbound::detail
