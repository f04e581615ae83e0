/// F4: the floors for a shared mean and a shared subspace. Derived for this project and not peer reviewed:
/// see docs/proofs/sharing.md#f4-floors.
#pragma once

#include <kernbound/bounds/floors.hpp>
#include <kernbound/bounds/shared_mean.hpp>
#include <kernbound/bounds/shared_subspace.hpp>

namespace kernbound {
namespace detail {

inline constexpr std::string_view f4_source = "result F4 in kernbound's docs/proofs/sharing.md";

} // namespace detail

struct floor_shared_mean {
    kernbound::problem problem;

    static constexpr description about = detail::floor_form(
        "floor-shared-mean", detail::f4_source, {.spread = true}, detail::families::convex_combinations);

    [[nodiscard]] std::string_view refusal() const { return floor_multitask{problem}.refusal(); }

    /// F1, with fewer common points.
    [[nodiscard]] double lowest(count tasks, count samples) const {
        return detail::floor_value(problem, points(tasks), samples,
                                   detail::enclosure(tasks) * detail::enclosure(samples));
    }

    [[nodiscard]] double clear_from(count tasks, double epsilon) const {
        return detail::draws_for_variation(points(tasks), epsilon);
    }

private:
    [[nodiscard]] count points(count tasks) const {
        const bool is_limited = problem.sharing == sharing::shared &&
                                (tasks > 1 || problem.shared_part_known) &&
                                *problem.spread < problem.norm.value();
        return (is_limited ? points_near_centre() : detail::common_points(problem)) +
               detail::pseudodimension_of_each(problem, tasks);
    }

    /// floor(b^2 (4 - 1/(rho^2 - b^2))), with b^2 = min(rho_r^2, rho^2 - rho/2). At the second, that is F1's
    /// number.
    [[nodiscard]] count points_near_centre() const {
        using detail::enclosure;
        const enclosure rho = detail::rho_down(problem);
        const enclosure widest = rho * rho - rho / 2;
        const enclosure of_spread =
            square(*problem.spread * sqrt(enclosure(problem.kernel_bound)) / double{problem.margin});
        if (certainly_less(widest, of_spread)) {
            return detail::common_points(problem);
        }
        const enclosure offsets = min(of_spread, widest).lower();
        const enclosure centre = max(rho * rho - offsets, rho / 2);
        return std::floor(std::clamp((offsets * (4 - 1 / centre)).lower(), 0.0, 9e29));
    }
};

struct floor_shared_subspace {
    kernbound::problem problem;

    static constexpr description about = detail::floor_form("floor-shared-subspace", detail::f4_source,
                                                            {.rank = true}, detail::families::finite);

    /// Each task has the subspace to itself, or each of k groups of tasks has one vector in the whole space.
    [[nodiscard]] double lowest(count tasks, count samples) const {
        const auto with = [&](count dimensions, count pooled) {
            return pooled.to_double() * samples.to_double() > 9e29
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
