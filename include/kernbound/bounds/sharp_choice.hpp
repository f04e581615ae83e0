/// Picks the least of the sharp results that apply, and its c, tau and g. None of them looks at the data,
/// so the choice costs no confidence: see docs/proofs.md#results.
#pragma once

#include <kernbound/bounds/sharp_results.hpp>
#include <kernbound/numeric/minimise.hpp>

#include <array>

namespace kernbound::detail {

enum class sharp_result { finite, net, grid, chaos };

struct sharp_choice {
    sharp_result result = sharp_result::finite;
    double log_inverse_tau = 0;
    double ghosts = 1; ///< c - 1
    double steps = 0;  ///< g - 1
};

template <class Number>
tail_bound<Number> overhead(const sharp_results<Number>& results, const sharp_choice& choice) {
    switch (choice.result) {
    case sharp_result::net:
        return results.net(choice.log_inverse_tau, choice.ghosts);
    case sharp_result::grid:
        return results.grid(choice.steps);
    case sharp_result::chaos:
        return results.chaos();
    default:
        return results.finite();
    }
}

inline sharp_choice choose_sharp_result(const problem& given, const inputs<double>& in, scope setting) {
    const family_facts& family = facts_of(given.family);
    if (family.members) {
        return {}; // a net of pseudodimension floor(log2 p) has more than p members
    }
    const sharp_results<double> results(given, in, setting);
    sharp_choice best{.result = sharp_result::net};
    double least = std::numeric_limits<double>::infinity();
    const auto cost = [&](const sharp_choice& choice) {
        return overhead(results, choice).epsilon(in.log_delta);
    };
    const auto consider = [&](const sharp_choice& choice) {
        if (const double candidate = cost(choice); candidate < least) {
            least = candidate;
            best = choice;
        }
    };
    // Neither 1/tau nor g is worth raising far past this: what they save would be lost beside the deviation.
    const double log_scale = 10 + log(in.tasks) + log(in.samples) + 2 * log(in.rho);

    // With c real the best c is known, which leaves tau. The best whole c is then one of its neighbours.
    const auto real_ghosts = [&](double t) { return max(1.0, results.best_ghosts(t)); };
    const double ghosts = real_ghosts(minimiser(
        [&](double t) {
            return cost({sharp_result::net, t, real_ghosts(t)});
        },
        0, 2 * log_scale));
    for (const double whole : {std::floor(ghosts), std::floor(ghosts) + 1}) {
        const double t = minimiser(
            [&](double x) {
                return cost({sharp_result::net, x, whole});
            },
            0, 2 * log_scale);
        consider({sharp_result::net, t, whole});
    }

    if (family.convex_hull) {
        const auto grid = [](double steps) {
            return sharp_choice{.result = sharp_result::grid, .steps = steps};
        };
        const double log_range = min(log_scale + log(family.convex_hull->chosen.to_double()), 650.0);
        const double steps = std::floor(
            std::expm1(minimiser([&](double x) { return cost(grid(std::expm1(x))); }, 0, log_range)));
        for (const double whole : {0.0, steps, steps + 1}) {
            consider(grid(whole));
        }
        if (setting != scope::lifelong) {
            consider({.result = sharp_result::chaos});
        }
    }
    return best;
}

template <class Number>
Number sharp_epsilon(const problem& given, const inputs<Number>& in, scope setting) {
    const inputs<double> roughly{approximately(in.tasks),   approximately(in.samples),
                                 approximately(in.epsilon), approximately(in.log_delta),
                                 approximately(in.rho),     in.sides};
    const sharp_results<Number> results(given, in, setting);
    return results.known_kernel() +
           overhead(results, choose_sharp_result(given, roughly, setting)).epsilon(in.log_delta);
}

inline explanation explain_sharp(const problem& given, const inputs<double>& in, scope setting) {
    constexpr std::array<std::string_view, 4> multitask_names{"S1", "S2", "S3", "S4"};
    constexpr std::array<std::string_view, 4> lifelong_names{"L1", "L2", "L3"};
    const sharp_choice choice = choose_sharp_result(given, in, setting);
    const sharp_results<double> results(given, in, setting);
    const tail_bound<double> tail = overhead(results, choice);
    explanation parts{.terms = {{"predictors", results.known_kernel()},
                                {"kernel approximation", tail.offset},
                                {"kernel choice and confidence", tail.deviation(in.log_delta)}},
                      .result = (setting == scope::lifelong ? lifelong_names : multitask_names)
                                    .at(static_cast<std::size_t>(choice.result))};
    if (choice.result == sharp_result::net) {
        parts.parameters = {{"c", choice.ghosts + 1}, {"tau", exp(-choice.log_inverse_tau)}};
    } else if (choice.result == sharp_result::grid) {
        parts.parameters = {{"g", choice.steps + 1}};
    }
    return parts;
}

} // namespace kernbound::detail
