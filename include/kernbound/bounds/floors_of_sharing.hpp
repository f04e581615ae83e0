/// F4: the floors for a shared mean and a shared subspace. Derived for this project and not peer reviewed:
/// see docs/sharing-proofs.md#f4-floors.
#pragma once

#include <kernbound/bounds/floors.hpp>
#include <kernbound/bounds/shared_mean.hpp>
#include <kernbound/bounds/shared_subspace.hpp>

namespace kernbound {
namespace detail {

inline constexpr std::string_view f4_source = "result F4 in kernbound's docs/sharing-proofs.md";

} // namespace detail

struct floor_shared_mean {
    kernbound::problem problem;

    static constexpr description about =
        detail::floor_form("floor-shared-mean", detail::f4_source, {.spread = true});

    [[nodiscard]] std::string_view refusal() const {
        if (const std::string_view reason = detail::unless_mean_is_covered(problem); !reason.empty()) {
            return reason;
        }
        const bool wide = problem.sharing == sharing::apart || *problem.spread > 0;
        return wide && within(2).refusal().empty() ? ""
                                                   : "it needs a margin of at most half of "
                                                     "sqrt(kernel_bound) times the lesser of norm and spread";
    }

    [[nodiscard]] double lowest(count tasks, count samples) const {
        return within(tasks).lowest(tasks, samples);
    }

    [[nodiscard]] double clear_from(count tasks, double epsilon) const {
        return within(tasks).clear_from(tasks, epsilon);
    }

private:
    /// F1 for a ball that the class holds for every task.
    [[nodiscard]] floor_multitask within(count tasks) const {
        floor_multitask ball{problem};
        if (problem.sharing == sharing::shared && (tasks > 1 || problem.shared_part_known) &&
            *problem.spread < problem.norm.value()) {
            ball.problem.norm = *problem.spread;
        }
        return ball;
    }
};

struct floor_shared_subspace {
    kernbound::problem problem;

    static constexpr description about =
        detail::floor_form("floor-shared-subspace", detail::f4_source, {.rank = true});

    [[nodiscard]] std::string_view refusal() const { return detail::unless_subspace_is_covered(problem); }

    /// Each task has the subspace to itself, or each of k groups of tasks has one vector in the whole space.
    [[nodiscard]] double lowest(count tasks, count samples) const {
        const auto with = [&](count dimensions, count pooled) {
            return dimensions < 2 || pooled.to_double() * samples.to_double() > 9e29
                       ? 0
                       : detail::floor_value(problem, dimensions,
                                             count::from_uint128(pooled.to_uint128() * samples.to_uint128()),
                                             detail::enclosure(tasks) * detail::enclosure(samples));
        };
        if (problem.sharing == sharing::apart) {
            return with(points(), 1);
        }
        const detail::wide rank = problem.rank->to_uint128();
        return std::max(with(std::min<count>(*problem.rank, points()), 1),
                        problem.shared_part_known
                            ? 0
                            : with(points(), count::from_uint128((tasks.to_uint128() + rank - 1) / rank)));
    }

    [[nodiscard]] double clear_from(count /*tasks*/, double epsilon) const {
        return detail::draws_for_variation(points(), epsilon);
    }

private:
    [[nodiscard]] count points() const {
        const count common = detail::common_points(problem);
        return problem.linear_features ? std::min<count>(common, *problem.linear_features) : common;
    }
};

} // namespace kernbound
