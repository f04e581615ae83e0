#pragma once

#include "support.hpp"

#include <kernbound/bounds/machinery/problem.hpp>
#include <kernbound/families/gaussian.hpp>

inline kb::kernel_family random_family(random_source& random) {
    const kb::count few = random.whole(1, 12);
    const kb::count many = few + random.whole(1, 1e5);
    const std::array families{kb::fixed_kernel(),
                              kb::finite_kernels(many),
                              kb::with_pseudodimension(many),
                              kb::with_pseudodimension(few),
                              kb::convex_combinations(many),
                              kb::linear_combinations(few),
                              kb::gaussian_full(few),
                              kb::sparse_combinations(few, many)};
    return families.at(random.below(families.size()));
}

inline kb::problem random_problem(random_source& random) {
    return {.family = random_family(random),
            .margin = random.spread(0.01, 0.5),
            .kernel_bound = random.spread(1, 4),
            .delta = random.spread(1e-9, 0.5),
            .sides = 1 + static_cast<int>(random.below(2)),
            .spread = random.spread(0.02, 2),
            .rank = random.whole(1, 12)};
}

/// One that has what the bound needs.
inline kb::problem random_problem(random_source& random, const kb::needed_inputs& needs) {
    kb::problem problem = random_problem(random);
    if (needs.training_error) {
        problem.training_error = random.spread(1e-4, 0.05);
        (random.below(2) == 0 ? problem.shared_kl : problem.shared_bits) = random.spread(0.1, 1e4);
        (random.below(2) == 0 ? problem.task_kl : problem.task_bits) = random.spread(0.1, 100);
        problem.draws = (problem.shared_kl || problem.task_kl) && random.below(2) == 0
                            ? kb::detail::model_draws(1e6)
                            : kb::exact;
    }
    return problem;
}
