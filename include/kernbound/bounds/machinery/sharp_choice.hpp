/// Picks the least of the sharp results that apply, and its c, tau and g. None of them looks at the data,
/// so the choice costs no confidence: see docs/proofs/sharp.md#results.
#pragma once

#include <kernbound/bounds/machinery/sharp_results.hpp>
#include <kernbound/numeric/minimise.hpp>

namespace kernbound::detail {

inline inputs<double> roughly(const auto& in) {
    return {approximately(in.tasks),     approximately(in.samples), approximately(in.epsilon),
            approximately(in.log_delta), approximately(in.rho),     in.sides};
}

/// Neither 1/tau nor g is worth raising far past e to this power: what they save would be lost beside the
/// deviation.
inline double log_parameter_scale(const sharp_setting<double>& tasks) {
    return 10 + log(tasks.draws) + 2 * log(max(tasks.rho, 1.0));
}

/// With c real the best c is known, which leaves tau. The best whole c is then one of its neighbours.
template <class Setting, class Cost>
net_result best_net(const Setting& tasks, double log_scale, Cost cost) {
    const auto at_best_tau = [&](auto with_tau) {
        return with_tau(minimiser([&](double t) { return cost(with_tau(t)); }, 0, 2 * log_scale));
    };
    const auto with_whole = [&](double ghosts) {
        return at_best_tau([=](double t) { return net_result{t, ghosts}; });
    };
    const double ghosts = at_best_tau([&](double t) {
                              return net_result{t, max(1.0, net_result{t}.best_ghosts(tasks))};
                          }).ghosts;
    const net_result below = with_whole(std::floor(ghosts));
    const net_result above = with_whole(std::floor(ghosts) + 1);
    return cost(above) < cost(below) ? above : below;
}

template <class Cost>
grid_result best_grid(const combinations& hull, double log_scale, Cost cost) {
    const double log_range = min(log_scale + log(hull.chosen.to_double()), 650.0);
    const double steps = std::floor(
        std::expm1(minimiser([&](double x) { return cost(grid_result{std::expm1(x)}); }, 0, log_range)));
    grid_result best;
    for (const grid_result other : {grid_result{steps}, grid_result{steps + 1}}) {
        best = cost(other) < cost(best) ? other : best;
    }
    return best;
}

/// Which result is least, and with which parameters.
struct sharp_choice {
    enum { finite, by_net, by_grid, by_chaos } result = finite;
    net_result net = {};
    grid_result grid = {};
};

template <class Setting>
constexpr bool has_chaos = requires(Setting tasks) {
    chaos_result{}.overhead(tasks);
};

/// `tasks` is a setting in doubles.
template <class Setting>
sharp_choice choose_result(const Setting& tasks) {
    if (tasks.family.members()) {
        return {}; // a net of pseudodimension floor(log2 p) has more than p members
    }
    const double log_scale = log_parameter_scale(tasks);
    const auto cost = [&](const auto& result) { return result.overhead(tasks).epsilon(tasks.log_delta); };
    if (tasks.only_listed) {
        return {sharp_choice::by_grid, {}, best_grid(*tasks.family.convex_hull(), log_scale, cost)};
    }
    const net_result net = best_net(tasks, log_scale, cost);
    if (!tasks.family.convex_hull()) {
        return {sharp_choice::by_net, net};
    }
    const grid_result grid = best_grid(*tasks.family.convex_hull(), log_scale, cost);
    if constexpr (has_chaos<Setting>) {
        if (tasks.together && cost(chaos_result{}) < min(cost(net), cost(grid))) {
            return {sharp_choice::by_chaos};
        }
    }
    return {cost(grid) < cost(net) ? sharp_choice::by_grid : sharp_choice::by_net, net, grid};
}

/// Returns use(result), for the result that is least in `tasks`.
template <class Setting, class Use>
auto with_best_result(const Setting& tasks, Use use) {
    const auto [result, net, grid] = choose_result(tasks);
    if constexpr (has_chaos<Setting>) {
        if (result == sharp_choice::by_chaos) {
            return use(chaos_result{});
        }
    }
    return result == sharp_choice::finite   ? use(finite_result{})
           : result == sharp_choice::by_net ? use(net)
                                            : use(grid);
}

/// `setting_at(inputs)` gives the setting in any number type.
template <class Number, class SettingAt>
Number sharp_epsilon(const inputs<Number>& in, SettingAt setting_at) {
    const auto tasks = setting_at(in);
    const auto epsilon_by = [&](const auto& result) {
        return tasks.known_kernel + result.overhead(tasks).epsilon(in.log_delta);
    };
    if constexpr (std::same_as<Number, double>) {
        return with_best_result(tasks, epsilon_by);
    } else {
        return with_best_result(setting_at(roughly(in)), epsilon_by);
    }
}

template <class Setting>
explanation explain_sharp(const inputs<double>& in, const Setting& tasks) {
    return with_best_result(tasks, [&]<class Result>(const Result& result) {
        const tail_bound<double> tail = result.overhead(tasks);
        explanation parts{.terms = {{"predictors", tasks.known_kernel},
                                    {"kernel approximation", tail.offset},
                                    {"kernel choice and confidence", tail.deviation(in.log_delta)}},
                          .result = Setting::template name<Result>};
        if constexpr (requires { result.parameters(); }) {
            parts.parameters = result.parameters();
        }
        return parts;
    });
}

} // namespace kernbound::detail
