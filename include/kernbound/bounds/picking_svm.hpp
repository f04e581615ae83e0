/// kb::required_samples(kb::picking_svm{problem}, {.tasks = 100, .epsilon = 0.1});
///
/// M3: the SVM of a few samples that are picked one at a time. The price of choosing its kernel adds to
/// rho^2, where in M1 it multiplies. Derived for this project and not peer reviewed: see
/// docs/proofs/learners.md#m3.
#pragma once

#include <kernbound/bounds/svm.hpp>
#include <kernbound/numeric/search.hpp>

#include <utility>

namespace kernbound {
namespace detail {

/// ln(C(m - k, t) / C(m, t)), by Stirling's formula, in a form whose terms do not cancel.
template <class Number>
Number log_share_avoiding(const Number& m, double k, double t) {
    if (approximately(m) - k - t < 0.5) {
        return -log_binomial(Number(k), Number(t));
    }
    const Number rest = m - k - t;
    return (rest + 0.5) * log1p(k / m * t / rest) + t * log1p(-k / m) + k * log1p(-t / m) +
           (stirling_remainder(m - k) - stirling_remainder(m)) +
           (stirling_remainder(m - t) - stirling_remainder(rest));
}

/// The kernels that the learner may use, and the most samples that it then picks.
struct picking_choice {
    grid_result grid;
    double picks; ///< kappa

    /// 1 - (C(m - kappa, t) / C(m, t) e^-c)^(1/t), at the first t with kappa/(m - t) above it.
    template <class Number>
    [[nodiscard]] Number epsilon(const Number& samples, const Number& price) const {
        const auto at = [&]<class Real>(const Real& m, const Real& c, double t) {
            return one_less_exp_up<Real>((c - log_share_avoiding(m, picks, t)) / t);
        };
        const double m = approximately(samples);
        if (!(m - picks >= 1 && m - picks > 1e-9 * m)) {
            return 1;
        }
        double low = 0;
        double high = std::floor((m - picks) * (m < 1e15 ? 1 : 0.999));
        while (high - low > max(1.0, 1e-7 * high)) {
            const double t = std::clamp(std::floor(sqrt(max(low, 1.0)) * sqrt(high)), low + 1, high - 1);
            (picks / (m - t) >= at(m, approximately(price), t) ? high : low) = t;
        }
        return at(samples, price, high);
    }
};

} // namespace detail

struct picking_svm {
    kernbound::problem problem;

    static constexpr description about = [] {
        description own = svm::about;
        own.name = "picking-svm";
        own.source = "result M3 in kernbound's docs/proofs/learners.md";
        own.claim = "mean true error of the tasks' picking SVMs <= epsilon";
        return own;
    }();

    template <class Real>
    [[nodiscard]] Real epsilon(const inputs<Real>& in) const {
        return at(best_choice(detail::roughly(in)), in);
    }

    [[nodiscard]] explanation explain(const inputs<double>& in) const {
        const detail::picking_choice choice = best_choice(in);
        const double picked = choice.picks / in.samples;
        explanation parts{.terms = {{"share of samples picked", picked},
                                    {"kernel choice and confidence", std::max(at(choice, in) - picked, 0.0)}},
                          .result = "M3",
                          .parameters = {{"kappa", choice.picks}}};
        detail::add_training(parts, problem, in, choice.grid);
        parts.training = detail::joined(
            {"In each task, start with no samples and h = 0. While an unpicked sample has y h(x) <= 0, pick "
             "the first with the least y h(x), and train again on the picked ones alone. That takes at most ",
             choice.picks, " picks.\n", parts.training});
        return parts;
    }

    /// With slack, epsilon jumps up wherever kappa does. This is the count from which on it stays low enough:
    /// a bound with kappa unrounded never rises, and below its answer one choice serves a whole run of
    /// counts.
    [[nodiscard]] std::optional<double> first_samples_to_try(inputs<double> in) const {
        if (problem.slack == 0 || problem.slack >= in.epsilon) {
            return std::nullopt;
        }
        const auto least = [&](double guess, detail::wide last, auto choice_at) {
            const auto start = static_cast<detail::wide>(std::min(guess, 1e30));
            return detail::least_passing(start, start / 64 + 1, last, [&](detail::wide size) {
                in.samples = static_cast<double>(size);
                return at(choice_at(), in) <= in.epsilon;
            });
        };
        detail::wide enough =
            least(1.2 * detail::square(in.rho / (std::sqrt(in.epsilon) - std::sqrt(problem.slack))),
                  detail::largest_count, [&] { return unrounded(in); });
        for (int run = 0; run < 200 && enough > 1 && enough < 1'000'000'000'000; ++run) {
            in.samples = static_cast<double>(enough - 1);
            const detail::picking_choice choice = best_choice(in);
            const detail::wide lower = least(in.samples, enough - 1, [&] { return choice; });
            if (std::exchange(enough, lower) == lower) {
                break;
            }
        }
        return std::min(static_cast<double>(enough), 1e30);
    }

private:
    template <class Real>
    [[nodiscard]] Real price(const detail::grid_result& grid, const inputs<Real>& in) const {
        return detail::svm_kernels_at<Real>(problem.family, grid).price(problem.sharing, in);
    }

    template <class Real>
    [[nodiscard]] Real at(const detail::picking_choice& choice, const inputs<Real>& in) const {
        return choice.epsilon(in.samples, price(choice.grid, in));
    }

    /// (rho + sqrt(m H))^2, raised past its rounding: a margin of 0.1 is to give 100, and not 99.
    [[nodiscard]] double picks(const detail::grid_result& grid, const inputs<double>& in) const {
        const double growth =
            problem.family.members() ? 1 : 1 + grid.added_weight<double>(*problem.family.convex_hull());
        return detail::svm_kernels<double>{0, growth}.mistakes(in, problem.slack) * (1 + 1e-14);
    }

    /// The g that is best for a small epsilon, where m epsilon is kappa x(c/kappa).
    [[nodiscard]] detail::picking_choice unrounded(const inputs<double>& in) const {
        const auto cost = [&](const detail::grid_result& grid) {
            return picks(grid, in) * detail::chernoff_factor(price(grid, in) / picks(grid, in));
        };
        const detail::grid_result grid = detail::best_svm_grid(problem.family, in, cost);
        return {grid, picks(grid, in)};
    }

    /// Near that g, tries the least g for each whole kappa.
    [[nodiscard]] detail::picking_choice best_choice(const inputs<double>& in) const {
        const detail::picking_choice near = unrounded(in);
        detail::picking_choice best{near.grid, std::floor(near.picks)};
        if (problem.family.members()) {
            return best;
        }
        double least = at(best, in);
        const double others = problem.family.convex_hull()->chosen.to_double() - 1;
        for (int offset = -2; offset <= 2; ++offset) {
            const double room =
                detail::square((std::sqrt(std::max(std::floor(near.picks) + offset + 1, 0.0)) -
                                std::sqrt(in.samples * problem.slack)) /
                               in.rho) -
                1;
            const double steps = room > 1e-12 ? std::floor(others / room * (1 + 1e-9)) : near.grid.steps;
            const detail::grid_result grid{steps == near.grid.steps || offset == 0 ||
                                                   near.picks - picks({near.grid.steps + 1}, in) < 1
                                               ? steps
                                               : std::max(near.grid.steps - offset, 0.0)};
            const detail::picking_choice other{grid, std::floor(picks(grid, in))};
            if (const double epsilon = at(other, in); epsilon < least) {
                least = epsilon;
                best = other;
            }
        }
        return best;
    }
};

} // namespace kernbound
