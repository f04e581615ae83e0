/// M4, and F3 as the floor of M1, M3 and M4.
#include "columns.hpp"
#include "random_problems.hpp"

#include <kernbound/bounds/one_pass.hpp>
#include <kernbound/bounds/picking_svm.hpp>
#include <kernbound/bounds/sharp.hpp>
#include <kernbound/solve_floor.hpp>

#include <Eigen/Core>

namespace {

template <class Real>
Real m4_as_stated(const Real& eta, const Real& kappa, const Real& price, const Real& samples) {
    using std::exp;
    return (1 - exp(-(eta * kappa + price) / samples)) / (2 * (1 - exp(-eta)));
}

/// The learner as an explanation describes it, on a task that is uniform on some points. Each column is y
/// phi(x).
struct one_pass_run {
    double true_error = 0; ///< of its random answers, exactly
    double losses = 0;     ///< the sum of its squared hinge losses
    double slack = 0;      ///< the mean squared hinge loss of `reference` on the sample

    one_pass_run(random_source& random, const Eigen::MatrixXd& points, const Eigen::VectorXd& reference,
                 const kb::explanation& parts, double margin, int samples) {
        const double eta = parameter_of(parts, "eta");
        const double step = parameter_of(parts, "step");
        const auto hinge = [](double score) { return std::max(0.0, 1 - score); };
        const Eigen::MatrixXd gram = points.transpose() * points;
        const Eigen::VectorXd reference_scores = points.transpose() * reference / margin;
        std::vector<double> scores(points.cols()); // y h(x) / margin
        for (int j = 0; j < samples; ++j) {
            for (const double score : scores) {
                const double flip =
                    std::expm1(-eta * std::pow(hinge(std::abs(score)), 2)) / (2 * std::expm1(-eta));
                true_error += (score >= 0 ? flip : 1 - flip) / static_cast<double>(scores.size()) / samples;
            }
            const std::size_t drawn = random.below(scores.size());
            const double loss = hinge(scores[drawn]);
            losses += loss * loss;
            slack += std::pow(hinge(reference_scores(static_cast<Eigen::Index>(drawn))), 2) / samples;
            const double* similarity = &gram(0, static_cast<Eigen::Index>(drawn));
            for (std::size_t x = 0; x < scores.size(); ++x) {
                scores[x] += step * loss * similarity[x] / margin;
            }
        }
    }
};

} // namespace

TEST_CASE("the one-pass learner: reference values") {
    kb::problem given{.family = kb::fixed_kernel(), .margin = 0.1};
    CHECK(columns_of<kb::one_pass>(given) == count_list{619, 512, 512, 512});
    CHECK_THAT(gap_of(kb::one_pass{given}, {100, 500}), close_to(0.102201265, 1e-8));
    CHECK(kb::limit_in_samples(kb::one_pass{given}, {100}).value() == 0);
    given.slack = 0.01;
    CHECK(columns_of<kb::one_pass>(given) == count_list{1026, 848, 848, 848});
    CHECK_THAT(kb::limit_in_samples(kb::one_pass{given}, {100}).value(), close_to(0.005, 1e-9));
    CHECK(columns_of<kb::one_pass>({.family = kb::sparse_combinations(5, 1000), .margin = 0.1}) ==
          count_list{1212, 1176, 552, 512});
    check_refusal_names<kb::sharp_multitask>(kb::one_pass{{.family = kb::gaussian(), .margin = 0.1}});
    check_refusal_names<kb::sharp_multitask>(kb::one_pass{{.family = kb::fixed_kernel(), .lipschitz = 1}});
}

TEST_CASE("sharing a kernel provably saves: M4 is below F3 for tasks apart") {
    const auto shared_and_apart = [](const kb::kernel_family& family, double margin) {
        return count_list{
            samples_for(kb::one_pass{{.family = family, .margin = margin}}, 100),
            samples_for(
                kb::floor_learner{{.family = family, .margin = margin, .sharing = kb::sharing::apart}}, 100)};
    };
    CHECK(shared_and_apart(kb::finite_kernels(8'250'291'250'200), just_below_a_tenth) ==
          count_list{538, 585});
    CHECK(shared_and_apart(kb::finite_kernels(1e6), 0.25) == count_list{91, 108});
    CHECK(shared_and_apart(kb::sparse_combinations(5, 1e6), 1.0 / 3) == count_list{67, 81});
    CHECK(shared_and_apart(kb::sparse_combinations(5, 1000), just_below_a_tenth) ==
          count_list{552, 440}); // none here
}

TEST_CASE("M4 is just above its formula in 50 digits, at an eta that no other beats") {
    random_source random(200);
    int informative = 0;
    for (int trial = 0; trial < 60; ++trial) {
        CAPTURE(trial);
        const double delta = random.spread(1e-12, 0.5);
        const bool convex = trial % 4 == 0;
        const kb::count kernels = random.whole(2, 1e6);
        const kb::problem given{.family = convex ? kb::sparse_combinations(2, kernels)
                                                 : kb::finite_kernels(kernels),
                                .margin = random.spread(0.02, 1),
                                .kernel_bound = 2,
                                .delta = delta,
                                .sharing = trial % 3 == 0 ? kb::sharing::apart : kb::sharing::shared,
                                .slack = trial % 2 * random.uniform(0, 0.3)};
        const kb::epsilon_query query{random.whole(1, 1e4), random.whole(100, 1e7)};
        const kb::explanation parts = kb::explain(kb::one_pass{given}, {query.tasks, query.samples});
        const exact n = to_exact(query.tasks);
        const exact m = to_exact(query.samples);
        const exact g = convex ? parameter_of(parts, "g") : 1;
        const exact p = convex ? to_exact(kernels) * (to_exact(kernels) - 1) / 2 * g : to_exact(kernels);
        const exact bound = convex ? 2 * (g + 1) / g : exact(2);
        const exact rho = sqrt(bound) / double{given.margin};
        const exact kappa = pow(rho + sqrt(m * given.slack), 2);
        const exact price =
            log(p) / (given.sharing == kb::sharing::apart ? exact(1) : n) - log(exact(delta)) / n;
        const double eta = parameter_of(parts, "eta");
        const double found = gap_of(kb::one_pass{given}, query);
        CHECK(eta <= 0.5);
        CHECK_THAT(found, just_above(std::min<exact>(m4_as_stated<exact>(eta, kappa, price, m), 1), 1e-9));
        CHECK_THAT(parameter_of(parts, "step"),
                   close_to(static_cast<double>(double{given.margin} /
                                                (bound + bound * sqrt(m * given.slack) / rho)),
                            1e-12));
        double least = 1;
        for (int step = 0; step < 200; ++step) {
            least = std::min(least, m4_as_stated(0.5 * std::pow(0.95, step), static_cast<double>(kappa),
                                                 static_cast<double>(price), query.samples.to_double()));
        }
        CHECK(found <= least * (1 + 1e-7));
        informative += static_cast<int>(found < 1);
    }
    CHECK(informative > 40);
}

TEST_CASE("F3 is never above M1, M3 or M4") {
    random_source random(92);
    int informative = 0;
    for (int trial = 0; trial < 200; ++trial) {
        CAPTURE(trial);
        kb::problem given = random_problem(random);
        given.margin = random.spread(0.05, 1);
        given.sharing = trial % 3 == 0 ? kb::sharing::apart : kb::sharing::shared;
        given.slack = trial % 2 * random.spread(1e-4, 0.5);
        const kb::epsilon_query size{random.whole(1, 1e7), random.whole(1, trial % 4 == 0 ? 1e12 : 1e4)};
        if (kb::detail::refusal(kb::one_pass{given}).empty()) {
            const double floor = kb::floor_epsilon(kb::floor_learner{given}, size).at_least;
            const double promised =
                std::min({gap_of(kb::svm{given}, size), gap_of(kb::picking_svm{given}, size),
                          gap_of(kb::one_pass{given}, size)});
            CHECK(floor <= promised);
            informative += static_cast<int>(floor > promised / 2 && promised < 1);
        }
    }
    CHECK(informative > 20);
}

TEST_CASE("a trained one-pass learner errs nearly as much as M4 allows on orthogonal points, and no more") {
    constexpr int tasks = 10;
    constexpr int samples = 100;
    const kb::one_pass bound{{.family = kb::fixed_kernel(), .margin = 0.25, .delta = 0.2}};
    const kb::explanation parts = kb::explain(bound, {tasks, samples});
    const double promised = gap_of(bound, {tasks, samples});
    random_source random(201);
    int above = 0;
    for (int trial = 0; trial < 20; ++trial) {
        double error = 0;
        for (int task = 0; task < tasks; ++task) {
            const one_pass_run run(random, Eigen::MatrixXd::Identity(16, 16),
                                   Eigen::VectorXd::Constant(16, 0.25), parts, 0.25, samples);
            REQUIRE(run.losses <= parameter_of(parts, "kappa") + 1e-9);
            error += run.true_error / tasks;
        }
        above += static_cast<int>(error > promised);
        CHECK(error > 0.7 * promised);
    }
    CHECK(above <= 4);
}

TEST_CASE("a trained one-pass learner stays within M4 on noisy labels, where the kernel fits") {
    constexpr int samples = 400;
    const kb::one_pass bound{{.family = kb::fixed_kernel(), .margin = 0.5, .delta = 0.2, .slack = 0.1}};
    const kb::explanation parts = kb::explain(bound, {1, samples});
    const double promised = gap_of(bound, {1, samples});
    REQUIRE(promised < 0.15);
    random_source random(202);
    int fitted = 0;
    int above = 0;
    for (int trial = 0; trial < 20; ++trial) {
        Eigen::MatrixXd points = Eigen::MatrixXd::NullaryExpr(5, 40, [&] { return random.uniform(-1, 1); });
        points.row(0).setZero();
        points = (std::sqrt(0.75) * points.colwise().normalized()).eval();
        points.row(0).setConstant(0.5);
        points.col(0) = -points.col(1); // the same point, with the other label
        const one_pass_run run(random, points, Eigen::VectorXd::Unit(5, 0), parts, 0.5, samples);
        CHECK(run.true_error >= 1.0 / 40 - 1e-12);
        if (run.slack <= 0.1) {
            ++fitted;
            CHECK(run.losses <= parameter_of(parts, "kappa"));
            above += static_cast<int>(run.true_error > promised);
        }
    }
    CHECK(fitted > 5);
    CHECK(above <= 4);
}
