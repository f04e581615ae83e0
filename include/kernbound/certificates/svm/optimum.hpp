/// C2 for one pair of classes: encloses the exact optimum of a C-SVC, and so the rows that it keeps and its
/// distance from a given model. The steps are those of docs/proofs/certificates.md#c2-support-vectors.
#pragma once

#include <kernbound/certificates/svm/dual.hpp>
#include <kernbound/models/expansion.hpp>
#include <kernbound/numeric/number.hpp>

namespace kernbound {

struct svm_options {
    detail::required cost;                             ///< LIBSVM's and scikit-learn's C
    std::size_t cache_bytes = std::size_t{160} << 20U; ///< for kernel values
    double effort = 1; ///< scales the cap on the work, which is about ten passes over the kernel
    progress_callback progress = {};
    thread_count threads = {};
};

namespace detail {

/// Values of a function at the rows. Each is off by at most error * sqrt(K(x, x) + 1).
struct rounded_values {
    Eigen::VectorXd values;
    double error;
};

/// Two classes' rows, with what is needed of their kernel and of the user's model.
struct svm_pair {
    Eigen::VectorXd signs;
    Eigen::VectorXd diagonal;
    double entry_cost; ///< of working out one kernel value, in additions
    std::function<rounded_values(const Eigen::VectorXd&)> sums;         ///< for some coefficients
    std::function<column_source(const std::vector<Index>&)> columns_on; ///< some rows, which must outlive it

    Eigen::VectorXd start; ///< the size of the model's coefficient for each row, as far as that is known
    rounded_values model;  ///< f - b
    double model_norm;     ///< at least |w|
    double model_bias;
};

/// At least K(x, x), given what was computed for it: a sum of up to 10^9 squares, to a power of up to 1,000.
inline double diagonal_up(double computed) {
    return computed * (1 + 1e-3) + 1e-300;
}

class svm_optimum {
public:
    svm_optimum(const svm_pair& pair, const svm_options& options)
        : pair_(pair), dual_{options.cost,
                             pair.signs,
                             pair.diagonal,
                             feasible(pair.start, options.cost, pair.signs),
                             {}} {
        improve(options);
        enclose();
    }

    [[nodiscard]] bool cut_short() const { return cut_short_; }

    /// Step 4: whether the optimum's margin on the row could be 1 or less.
    [[nodiscard]] bool may_keep(Index j) const {
        return !certainly_less(enclosure(1), pair_.signs[j] * (optimal_sum(j) + bias_));
    }

    /// Step 5: at least how far the model is from the optimum, at any point with K(x, x) up to `longest`.
    [[nodiscard]] double model_distance(double longest) const {
        enclosure squared = square(enclosure(pair_.model_norm)); // |w - w(alpha)|^2
        for (Index j = 0; j < pair_.signs.size(); ++j) {
            if (dual_.shares[j] > 0) {
                squared += alpha(j) * pair_.signs[j] * (enclosed(sums_, j) - 2 * enclosed(pair_.model, j));
            }
        }
        const enclosure offset = pair_.model_bias - bias_;
        return ((sqrt(squared) + radius_) * sqrt(enclosure(diagonal_up(longest))) + max(offset, -offset))
            .upper();
    }

private:
    [[nodiscard]] enclosure alpha(Index j) const { return enclosure(dual_.cost) * dual_.shares[j]; }

    [[nodiscard]] enclosure enclosed(const rounded_values& rounded, Index j) const {
        // Twice the error covers the rounding of the coefficients and of this product.
        return rounded.values[j] + enclosure(-2, 2) * (rounded.error * std::sqrt(pair_.diagonal[j] + 1));
    }

    [[nodiscard]] enclosure optimal_sum(Index j) const {
        return enclosed(sums_, j) +
               enclosure(-radius_, radius_) * sqrt(enclosure(diagonal_up(pair_.diagonal[j])));
    }

    /// The least and the greatest bias that minimise the hinge loss, given each row's y - s.
    [[nodiscard]] std::pair<double, double> best_biases(Eigen::VectorXd biases) const {
        std::sort(biases.begin(), biases.end());
        const Index positive = (pair_.signs.array() > 0).count();
        return {biases[positive - 1], biases[positive]};
    }

    /// Step 1. Each round works out all rows afresh, and then optimises those that are near the margin or
    /// wrong.
    void improve(const svm_options& options) {
        constexpr int most_rounds = 8;
        const Index size = pair_.signs.size();
        const auto vectors = static_cast<double>((pair_.start.array() != 0).count());
        const double allowed =
            options.effort * (3e8 + 10 * pair_.entry_cost * static_cast<double>(size) * vectors);
        double work = 0;
        for (int round = 0;; ++round) {
            sums_ = pair_.sums((dual_.cost * dual_.shares).cwiseProduct(pair_.signs));
            require_finite(sums_.values.allFinite() && std::isfinite(sums_.error),
                           "the cost times a kernel value");
            dual_.biases = pair_.signs - sums_.values;
            const double tolerance =
                std::max({1e-11, sums_.error, 8 * share_unit * dual_.cost * largest(pair_.diagonal)});
            const double highest = dual_.biases[dual_.extreme(1)];
            const double lowest = dual_.biases[dual_.extreme(-1)];
            cut_short_ = highest - lowest > 10 * tolerance;
            if (!cut_short_ || work >= allowed || round == most_rounds) {
                return;
            }
            const double band = std::max(0.02, 4 * (highest - lowest));
            const std::vector<Index> active = positions_where(size, [&](Index j) {
                return (dual_.room(j, 1) > 0 && dual_.biases[j] > lowest - band) ||
                       (dual_.room(j, -1) > 0 && dual_.biases[j] < highest + band);
            });
            work += optimise(active, tolerance, allowed - work, options);
        }
    }

    /// Returns the work that it took.
    double optimise(const std::vector<Index>& active, double tolerance, double allowed,
                    const svm_options& options) {
        const auto rows = to_eigen(active);
        svm_dual part{dual_.cost, dual_.signs(rows), dual_.diagonal(rows), dual_.shares(rows),
                      dual_.biases(rows)};
        column_cache kernel(pair_.columns_on(active), std::ssize(active), options.cache_bytes);
        double work = 0;
        for (Index steps = 1; work < allowed && part.step(kernel, tolerance); ++steps) {
            work = static_cast<double>(active.size()) *
                   (4 * static_cast<double>(steps) +
                    pair_.entry_cost * static_cast<double>(kernel.columns_computed()));
            if (options.progress && steps % 256 == 0) {
                options.progress(std::min(work / allowed, 1.0));
            }
        }
        dual_.shares(rows) = part.shares;
        return work;
    }

    [[nodiscard]] enclosure slack(Index j, double bias) const {
        return 1 - pair_.signs[j] * (enclosed(sums_, j) + bias);
    }

    /// The primal objective at (1 + stretch) times (w(alpha), bias), less the dual at alpha.
    [[nodiscard]] enclosure gap(double bias, const enclosure& stretch) const {
        enclosure sum = 0;
        for (Index j = 0; j < pair_.signs.size(); ++j) {
            // C max(xi - lift, 0) - alpha xi, in a form that is exact for a coefficient at either of its
            // bounds
            const enclosure xi = slack(j, bias);
            const enclosure lift = stretch * (1 - xi);
            sum += dual_.cost * max((1 - dual_.shares[j]) * xi - lift, -dual_.shares[j] * xi) +
                   alpha(j) * lift * (1 + stretch / 2);
        }
        return sum;
    }

    /// Steps 2 and 3.
    void enclose() {
        const auto [least, greatest] = best_biases(dual_.biases);
        const double bias = (least + greatest) / 2;
        // With a large C, rows that rounding leaves just short of the margin make most of the gap. A primal
        // point that is stretched to clear them has a smaller one, which bounds only half as well.
        double shortfall = 0;
        for (Index j = 0; j < pair_.signs.size(); ++j) {
            shortfall = dual_.shares[j] < 1 ? std::max(shortfall, slack(j, bias).upper()) : shortfall;
        }
        radius_ = sqrt(min(gap(bias, 0), 2 * gap(bias, 2 * shortfall))).upper();
        require_finite(std::isfinite(radius_), "the duality gap");

        Eigen::VectorXd lowest(pair_.signs.size());
        Eigen::VectorXd highest(pair_.signs.size());
        for (Index j = 0; j < pair_.signs.size(); ++j) {
            const enclosure on_margin = pair_.signs[j] - optimal_sum(j);
            lowest[j] = on_margin.lower();
            highest[j] = on_margin.upper();
        }
        const auto nearest_zero = [&](const Eigen::VectorXd& biases) {
            const auto [from, to] = best_biases(biases);
            return std::clamp(0.0, from, to);
        };
        bias_ = {nearest_zero(lowest), nearest_zero(highest)};
    }

    const svm_pair& pair_;
    svm_dual dual_;
    rounded_values sums_{}; ///< s = <w(alpha), phi(x)>
    bool cut_short_ = false;
    double radius_ = 0; ///< at least |w(alpha) - w*|
    enclosure bias_;    ///< b*
};

} // namespace detail
} // namespace kernbound
