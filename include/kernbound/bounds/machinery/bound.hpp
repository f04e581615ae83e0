/// struct hoeffding {
///     kb::problem problem;
///     static constexpr kb::description about{.name = "hoeffding", .source = "...", .assumes = "..."};
///
///     template <class Real>
///     Real epsilon(const kb::inputs<Real>& in) const {
///         return sqrt(-in.log_delta / (2 * in.tasks * in.samples));
///     }
/// };
///
/// What makes a type a bound. See docs/own-bounds.md.
#pragma once

#include <kernbound/bounds/machinery/claim.hpp>
#include <kernbound/bounds/machinery/problem.hpp>

#include <algorithm>
#include <vector>

namespace kernbound {

enum class origin { published, derived_here, user };

/// How many tasks a formula speaks of. Where it does not cover n tasks itself, each gets delta/n.
enum class scope {
    single_task,     ///< one task
    shared,          ///< n given tasks that share a kernel
    shared_or_apart, ///< n given tasks; the formula reads problem.sharing
    lifelong         ///< a new task from the environment that gave the n tasks
};

/// For a formula that reads inputs::sides.
inline constexpr int sides_from_problem = 0;

/// What a formula has to be told. Whatever is false here may be left out of a question.
struct needed_inputs {
    bool family = true; ///< false if it is only for one fixed kernel
    bool margin = true;
    bool samples = true;
    bool slack = false;          ///< whether it reads problem.slack
    bool lipschitz = false;      ///< whether it also holds with problem.lipschitz in the place of the margin
    bool spread = false;         ///< whether it is only for tasks within problem.spread
    bool rank = false;           ///< likewise for problem.rank
    bool top_eigenvalue = false; ///< whether it reads problem.top_eigenvalue
    bool training_error = false; ///< whether it is for any model, by that and its complexity
};

/// What a bound's epsilon is added to, or for `squared_hinge` what its slack bounds.
enum class training_loss { margin_error, ramp, squared_hinge };

namespace detail {
/// The families of kernels that a formula covers. Each has those after it.
enum class families { any, convex_combinations, finite, one_kernel };
} // namespace detail

struct description {
    std::string_view name;
    std::string_view source;
    std::string_view assumes;
    kernbound::claim claim = claim_kind::margin_error;
    kernbound::origin origin = origin::user;
    kernbound::scope scope = scope::shared;
    int sides = 1; ///< 1 or 2 if the formula is always that, or sides_from_problem
    needed_inputs needs = {};
    std::string_view sharper = {}; ///< the name of a bound that gives the same guarantee for less
    training_loss loss = training_loss::margin_error;
    /// Set if the claim is of one learner, and not of all predictors: when it holds.
    std::string_view condition = {};
    /// BibTeX keys, separated by spaces. The catalogue gives its bounds theirs.
    std::string_view citation = {};
    detail::families covers = detail::families::any;
};

/// What a formula is evaluated at. One that gives epsilon reads log_delta, and the other way round.
template <class Real>
struct inputs {
    Real tasks;
    Real samples; ///< for each task
    Real epsilon;
    Real log_delta;
    Real rho; ///< norm * sqrt(kernel_bound) / margin; for regression, that of R4 in docs/proofs/sharing.md
    int sides;
};

/// The shape of most bounds, which gives both directions from one formula:
/// epsilon = offset + sqrt(spread * (log_events - ln delta)).
template <class Real>
struct tail_bound {
    Real offset;
    Real spread;
    Real log_events;

    [[nodiscard]] Real deviation(const Real& log_delta) const {
        using std::sqrt;
        return sqrt(spread * (log_events - log_delta));
    }

    [[nodiscard]] Real epsilon(const Real& log_delta) const { return offset + deviation(log_delta); }

    [[nodiscard]] Real log_delta(const Real& epsilon) const {
        using std::max;
        return log_events - detail::square(max(epsilon - offset, Real(0))) / spread;
    }
};

struct term {
    std::string_view name;
    double value;
};

/// The parts of a bound at one point. These figures are for reading, and are rounded to nearest.
struct explanation {
    std::string_view total = "epsilon"; ///< what the terms add up to
    std::vector<term> terms = {};
    bool logarithms = false;           ///< whether the terms are given as natural logarithms
    std::string_view result = {};      ///< which of a bound's results won, such as "S3"
    std::vector<term> parameters = {}; ///< the free parameters that it chose
    std::string training = {};         ///< for a bound on one learner, how to train it

    /// The largest term; null if the bound does not give its terms.
    [[nodiscard]] const term* dominant() const {
        return terms.empty() ? nullptr : &*std::ranges::max_element(terms, {}, &term::value);
    }
};

namespace detail {

template <class T>
concept described = std::copyable<T> && requires(T value) {
    { value.about } -> std::convertible_to<description>;
    { value.problem } -> std::same_as<problem&>;
};

template <class T>
concept has_tail = requires(const T value, inputs<double> in) {
    { value.tail(in) } -> std::same_as<tail_bound<double>>;
};

template <class T>
concept gives_epsilon = has_tail<T> || requires(const T value, inputs<double> in) {
    { value.epsilon(in) } -> std::same_as<double>;
};

template <class T>
concept gives_log_delta = has_tail<T> || requires(const T value, inputs<double> in) {
    { value.log_delta(in) } -> std::same_as<double>;
};

/// A gap that some problem really reaches. `lowest(tasks, samples)` gives it, rounded down, and from the
/// count `clear_from(tasks, epsilon)` on it is known to be at most epsilon.
template <class T>
concept floor_type = described<T> && requires(const T value, count size) {
    { value.lowest(size, size) } -> std::same_as<double>;
    { value.clear_from(size, 1.0) } -> std::same_as<double>;
};

/// What it says of this problem: for regression, its claim is about the loss.
inline description as_applied(description about, const problem& given) {
    if (given.lipschitz && about.needs.lipschitz) {
        about.claim = about.scope == scope::lifelong ? claim_kind::new_task_loss : claim_kind::loss;
    }
    return about;
}

/// ln s, for the union over s sides.
template <class Real>
Real log_sides(int sides) {
    return sides == 1 ? Real(0) : ln_two<Real>();
}

} // namespace detail

/// A `problem`, an `about`, and a member template `epsilon`, `log_delta` or `tail`.
/// It may also have `refusal()`, the reason that it does not cover its problem, and
/// `explain(inputs<double>)`.
template <class T>
concept bound = detail::described<T> &&(detail::gives_epsilon<T> || detail::gives_log_delta<T>);

} // namespace kernbound
