/// const kb::problem problem{.family = kb::sparse_combinations(5, 1000), .margin = 0.1, .delta = 0.05};
///
/// Everything that is fixed before the data are seen.
#pragma once

#include <kernbound/covering/lemmas.hpp>
#include <kernbound/families/kernel_family.hpp>
#include <kernbound/statistics/complexity.hpp>
#include <kernbound/statistics/confidence.hpp>

#include <string>

namespace kernbound {

/// R, the radius of the ball of predictors, from a double or from svm_c().
class ball_radius {
public:
    ball_radius(double radius) : value_(detail::check_positive("norm", radius)) {}

    template <class Number = double>
    [[nodiscard]] Number value() const {
        using std::sqrt;
        return is_square_ ? sqrt(Number(value_)) : Number(value_);
    }

    /// The radius, with a square root of the caller's rounding.
    template <class Root>
    [[nodiscard]] double value_with(Root root) const {
        return is_square_ ? root(value_) : value_;
    }

    friend ball_radius svm_c(double c);

private:
    double value_;
    bool is_square_ = false;
};

/// The minimiser of |f|^2/2 + (C/m) * sum of hinge losses has |f| <= sqrt(2C).
/// LIBSVM and scikit-learn do not divide by m: for their C, pass m times it.
inline ball_radius svm_c(double c) {
    detail::require(c > 0 && c <= 1e300, "svm_c", c, "above 0 and at most 1e300");
    ball_radius result = 2 * c;
    result.is_square_ = true;
    return result;
}

namespace detail {
/// What a problem has until it is given a family: a list of no kernels.
inline kernel_family no_family() {
    return {family_kind::finite, 0, 0, 0, 0};
}
} // namespace detail

struct problem {
    kernel_family family = detail::no_family();  ///< required with a margin
    detail::required margin = detail::not_given; ///< gamma; for any bound on kernels, or else `lipschitz`
    double kernel_bound = 1;                     ///< B: K(x, x) is at most this
    ball_radius norm = 1;
    failure_probability delta = 0.05;
    int sides = 2; ///< 1 bounds the true error from above; 2 also bounds the training margin error
    kernbound::sharing sharing = sharing::shared;
    kernbound::log_base log_base = log_base::two;
    cover_form cover = cover_form::printed;
    double cover_constant = 1; ///< C in the printed Lemma 2; any C >= 1 is sound
    double slack = 0; ///< H, for the SVM's bounds: the mean squared hinge loss that a training set may have
    /// In the place of the margin, for regression: the Lipschitz constant of a loss in [0, 1].
    std::optional<double> lipschitz = {};
    /// For shared_mean: the root mean square distance of the tasks' weights from a centre, in the units of
    /// the norm.
    std::optional<double> spread = {};
    /// For shared_subspace: its dimension, and that of the kernel's features if it is finite, with 1 for a
    /// bias.
    std::optional<detail::count_for<"rank">> rank = {};
    std::optional<detail::count_for<"linear_features">> linear_features = {};
    bool shared_part_known = false; ///< whether that centre, subspace or part is fixed beforehand
    /// mu: the top eigenvalue of the features' true, uncentred covariance, averaged over the tasks, is at
    /// most mu B. It must be known beforehand, and 1 assumes nothing.
    double top_eigenvalue = 1;
    /// For the PAC-Bayes bounds, which need no family or margin. See docs/pac-bayes.md.
    std::optional<double> training_error = {};
    std::optional<double> shared_kl = {}; ///< in nats. Each part has this or its length in bits
    std::optional<double> shared_bits = {};
    std::optional<double> task_kl = {};
    std::optional<double> task_bits = {};
    std::optional<double> alone_kl = {}; ///< for a task that learns apart; both parts' unless given
    std::optional<double> alone_bits = {};
    std::optional<double> alone_training_error = {};
    std::optional<detail::model_draws> draws = {}; ///< required with a KL divergence
    bool prefix_free = false;
};

namespace detail {

/// R sqrt(B): no predictor scores more than this.
template <class Number>
Number largest_score(const problem& given) {
    return given.norm.value<Number>() * sqrt(Number(given.kernel_bound));
}

/// R sqrt(B) over the margin; for regression, R4's sqrt(2) L R sqrt(B).
template <class Number>
Number rho_of(const problem& given) {
    return given.lipschitz ? sqrt(Number(2)) * *given.lipschitz * largest_score<Number>(given)
                           : largest_score<Number>(given) / double{given.margin};
}

inline void check_lipschitz(const problem& given) {
    if (!std::isnan(double{given.margin})) {
        refuse_both("margin", "lipschitz");
    }
    const double size = *given.lipschitz * largest_score<double>(given);
    require(size >= 1 / largest_ratio && size <= largest_ratio, "lipschitz", *given.lipschitz,
            "from 1e-50 to 1e50, once it is multiplied by norm * sqrt(kernel_bound)");
}

inline void check_shared_part(const problem& given) {
    check_non_negative("spread", given.spread.value_or(0));
    check_at_most("rank", given.rank.value_or(1), 1e15, "the limit");
    check_at_most("linear_features", given.linear_features.value_or(1), 1e15, "the limit");
    if (given.linear_features && given.family.kind() >= family_kind::gaussian) {
        refuse(
            "inputs-conflict",
            {"a Gaussian kernel has infinitely many features, however many columns the data have: leave out ",
             input_name{"linear_features"}});
    }
}

[[noreturn]] inline void refuse_margin(double margin, double reach) {
    refuse_value("margin", margin,
                 joined({"at most norm * sqrt(kernel_bound) = ", reach, ": no predictor reaches more"}));
}

inline void check_margin(const problem& given) {
    const double margin = check_positive("margin", given.margin);
    const auto reach = largest_score<double>(given);
    if (margin > reach) {
        refuse_margin(margin, reach);
    }
    require(reach / margin <= largest_ratio, "margin", margin, "at least 1e-50 * norm * sqrt(kernel_bound)");
}

/// Whether it is about kernels, as it may also or only be about a model's complexity.
inline bool has_predictors(const problem& given) {
    return given.lipschitz || !std::isnan(double{given.margin}) || !given.training_error;
}

inline void check_model(const problem& given) {
    if (!given.training_error) {
        refuse("missing-input", {"a complexity needs ", input_name{"training_error"}});
    }
    check_error_rate("training_error", *given.training_error);
    check_error_rate("alone_training_error", given.alone_training_error.value_or(0));
    check_part("shared", given.shared_kl, given.shared_bits);
    check_part("task", given.task_kl, given.task_bits);
    check_part("alone", given.alone_kl, given.alone_bits);
    check_parts_given(given.task_kl || given.task_bits, given.shared_kl || given.task_kl || given.alone_kl,
                      given.draws);
}

inline void check(const problem& given) {
    check_rounding_mode();
    check_positive("kernel_bound", given.kernel_bound);
    if (given.training_error || given.task_kl || given.task_bits) {
        check_model(given);
    }
    if (has_predictors(given)) {
        given.lipschitz ? check_lipschitz(given) : check_margin(given);
        if (given.family.members() == 0) {
            refuse("missing-input", {input_name{"family"}, " is required"});
        }
    }
    if (given.spread || given.rank || given.linear_features) {
        check_shared_part(given);
    }
    require(given.sides == 1 || given.sides == 2, "sides", given.sides, "1 or 2");
    check_non_negative("slack", given.slack);
    require(given.top_eigenvalue > 0 && given.top_eigenvalue <= 1, "top_eigenvalue", given.top_eigenvalue,
            "above 0 and at most 1");
    check_cover_constant(given.cover_constant);
}

/// norm * sqrt(kernel_bound): the widest margin that a problem may have.
inline double widest_margin(const problem& given) {
    check_positive("kernel_bound", given.kernel_bound);
    return largest_score<double>(given);
}

} // namespace detail
} // namespace kernbound
