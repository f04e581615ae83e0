/// const kb::shared_mean bound{{.family = kb::fixed_kernel(), .margin = 0.1, .spread = 0.3}};
///
/// R1: tasks whose weights lie near one centre, which may be learnt. Derived for this project and not peer
/// reviewed: see docs/proofs/sharing.md#r1-a-shared-mean.
#pragma once

#include <kernbound/bounds/maurer_graph.hpp>
#include <kernbound/bounds/sharp.hpp>

namespace kernbound {

struct shared_mean {
    kernbound::problem problem;

    static constexpr description about{
        .name = "shared-mean",
        .source = "result R1 in kernbound's docs/proofs/sharing.md",
        .assumes =
            "independent samples, i.i.d. within a task; family, norm, spread and margin fixed beforehand",
        .origin = origin::derived_here,
        .scope = scope::shared_or_apart,
        .sides = sides_from_problem,
        .needs = {.lipschitz = true, .spread = true},
        .loss = training_loss::ramp,
        .covers = detail::families::convex_combinations};

    template <class Real>
    [[nodiscard]] Real epsilon(const inputs<Real>& in) const {
        using std::min;
        const Real whole_ball = sharp_multitask{problem}.epsilon(in);
        const auto setting_at = [&](const auto& at) { return setting(at); };
        return helps(detail::roughly(in)) ? min(whole_ball, detail::sharp_epsilon(in, setting_at))
                                          : whole_ball;
    }

    [[nodiscard]] explanation explain(const inputs<double>& in) const {
        if (epsilon(in) == sharp_multitask{problem}.epsilon(in)) {
            return sharp_multitask{problem}.explain(in);
        }
        explanation parts = detail::explain_sharp(in, setting(in));
        parts.result = "R1";
        parts.parameters.push_back({"rho'", setting(in).rho});
        return parts;
    }

private:
    [[nodiscard]] bool helps(const inputs<double>& in) const {
        return problem.sharing == sharing::shared && (in.tasks > 1 || problem.shared_part_known);
    }

    /// S1 or S3 at rho' = sqrt((rho^2 - b^2)/n) + b sqrt(1 - 1/n), with b = min(rho_r, rho sqrt(1 - 1/n)).
    template <class Real>
    [[nodiscard]] detail::multitask_setting<Real> setting(inputs<Real> in) const {
        using std::min;
        in.rho *= problem.shared_part_known ? min(*problem.spread / problem.norm.value<Real>(), Real(1))
                                            : detail::shrinkage_near_mean(problem, in.tasks);
        detail::multitask_setting<Real> tasks = detail::multitask_setting_of(problem, in);
        tasks.only_listed = true;
        return tasks;
    }
};

} // namespace kernbound
