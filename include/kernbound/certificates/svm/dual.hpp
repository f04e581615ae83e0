/// Moves a C-SVC's dual coefficients towards the optimum, two at a time (sequential minimal optimisation,
/// with Fan, Chen and Lin's choice of the pair). Any feasible coefficients are safe, so this needs no rigour
/// but that.
#pragma once

#include <kernbound/models/vectors.hpp>
#include <kernbound/numeric/count.hpp>

#include <numeric>

namespace kernbound::detail {

/// (first, count, columns) fills that many columns of some rows' kernel matrix, one after another.
using column_source = std::function<void(Index, Index, double*)>;

/// A coefficient is held as its share of C, and as a multiple of this. Sums and differences of such shares
/// are then exact, and so is the constraint that those of the two classes balance.
inline constexpr double share_unit = 0x1p-52;

inline double whole_units(double share) {
    return std::round(share / share_unit) * share_unit;
}

/// The nearest shares that are feasible, roughly. The surplus of one class is taken from its free shares
/// first.
inline Eigen::VectorXd feasible(const vector_view& coefficients, double cost, const vector_view& signs) {
    Eigen::VectorXd shares = (coefficients / cost).cwiseMax(0.0).cwiseMin(1.0).unaryExpr(&whole_units);
    std::array<wide, 2> totals{};
    for (Index j = 0; j < shares.size(); ++j) {
        totals.at(signs[j] > 0 ? 1 : 0) += static_cast<std::uint64_t>(shares[j] / share_unit);
    }
    const double heavier = totals[1] > totals[0] ? 1 : -1;
    wide surplus = std::max(totals[0], totals[1]) - std::min(totals[0], totals[1]);
    for (const bool at_bound : {false, true}) {
        for (Index j = 0; j < shares.size(); ++j) {
            if (signs[j] == heavier && (at_bound || shares[j] < 1)) {
                const auto removed = static_cast<std::uint64_t>(
                    std::min<wide>(surplus, static_cast<std::uint64_t>(shares[j] / share_unit)));
                shares[j] -= static_cast<double>(removed) * share_unit;
                surplus -= removed;
            }
        }
    }
    return shares;
}

/// Holds as many columns as fit in its memory. If all do, they are computed in blocks, which is far quicker.
class column_cache {
public:
    column_cache(column_source source, Index size, std::size_t bytes)
        : source_(std::move(source)),
          columns_(size, std::clamp<Index>(static_cast<Index>(bytes / sizeof(double)) / size, 1, size)),
          held_(columns_.cols(), -1) {}

    /// Valid until the next call.
    Eigen::MatrixXd::ColXpr operator[](Index column) {
        const Index slot = column % columns_.cols();
        if (held_[slot] != column) {
            const Index width = columns_.cols() == columns_.rows() ? 64 : 1;
            const Index first = slot - slot % width;
            const Index count = std::min(width, columns_.cols() - first);
            source_(column - slot % width, count, columns_.col(first).data());
            std::iota(&held_[first], &held_[first] + count, column - slot % width);
            computed_ += count;
        }
        return columns_.col(slot);
    }

    [[nodiscard]] Index columns_computed() const { return computed_; }

private:
    column_source source_;
    Eigen::MatrixXd columns_; ///< whose memory is untouched until they are computed
    std::vector<Index> held_; ///< which column each of them is
    Index computed_ = 0;
};

/// The dual problem on some rows, with the others' coefficients held.
struct svm_dual {
    double cost;
    Eigen::VectorXd signs;
    Eigen::VectorXd diagonal;
    Eigen::VectorXd shares;
    Eigen::VectorXd biases; ///< y - s: the bias that would put each row on the margin

    /// How far y times the share can rise, in the `direction` +1, or fall.
    [[nodiscard]] double room(Index j, double direction) const {
        return signs[j] == direction ? 1 - shares[j] : shares[j];
    }

    /// The row that asks for the highest bias, or in the direction -1 allows the lowest. -1 if there is none.
    [[nodiscard]] Index extreme(double direction) const {
        Index found = -1;
        double most = -infinity;
        for (Index j = 0; j < shares.size(); ++j) {
            if (direction * biases[j] > most && room(j, direction) > 0) {
                most = direction * biases[j];
                found = j;
            }
        }
        return found;
    }

    /// Whether it moved, which it does unless the rows agree on the bias to within `tolerance`.
    bool step(column_cache& kernel, double tolerance) {
        const Index i = extreme(1);
        if (i < 0) {
            return false;
        }
        const Eigen::VectorXd first = kernel[i];
        const auto curvature = [&](Index j) {
            return std::max(diagonal[i] + diagonal[j] - 2 * first[j], 1e-12 * diagonal[i] + 1e-300);
        };
        Index partner = -1;
        double most_gain = 0;
        double widest = 0;
        for (Index j = 0; j < shares.size(); ++j) {
            if (const double slope = biases[i] - biases[j]; slope > 0 && room(j, -1) > 0) {
                widest = std::max(widest, slope);
                if (slope * slope > most_gain * curvature(j)) {
                    most_gain = slope * slope / curvature(j);
                    partner = j;
                }
            }
        }
        if (widest <= tolerance || partner < 0) {
            return false;
        }
        const double moved = whole_units(std::min(
            {(biases[i] - biases[partner]) / curvature(partner) / cost, room(i, 1), room(partner, -1)}));
        shares[i] += signs[i] * moved;
        shares[partner] -= signs[partner] * moved;
        biases -= cost * moved * (first - kernel[partner]);
        return moved > 0;
    }
};

} // namespace kernbound::detail
