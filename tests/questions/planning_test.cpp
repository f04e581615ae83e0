/// Budgets, and the sweeps that serve them.
#include "calculator_support.hpp"

#include <kernbound/kernbound.hpp>

namespace {

/// epsilon = 3/sqrt(n) + 5/sqrt(m)
struct two_terms {
    kb::problem problem;
    static constexpr kb::description about{
        .name = "two-terms", .source = "", .assumes = "", .scope = kb::scope::lifelong};

    template <class Real>
    [[nodiscard]] Real epsilon(const kb::inputs<Real>& in) const {
        return 3 / sqrt(in.tasks) + 5 / sqrt(in.samples);
    }
};

/// epsilon = sqrt(ln(m)/m) + 3/sqrt(n) + slip
struct careless_terms {
    kb::problem problem;
    double slip;
    static constexpr kb::description about = two_terms::about;

    template <class Real>
    [[nodiscard]] Real epsilon(const kb::inputs<Real>& in) const {
        using std::max;
        return sqrt(max(log(in.samples), Real(0)) / in.samples) + 3 / sqrt(in.tasks) + slip;
    }
};

/// epsilon = 1e9/sqrt(nm), so that all plans with free tasks cost the same.
struct pooled_samples {
    kb::problem problem;
    int* evaluations;
    static constexpr kb::description about = two_terms::about;

    template <class Real>
    [[nodiscard]] Real epsilon(const kb::inputs<Real>& in) const {
        ++*evaluations;
        return 1e9 / sqrt(in.tasks * in.samples);
    }
};

} // namespace

TEST_CASE("a plan ends soon where a vast range of tasks is as good") {
    int evaluations = 0;
    const pooled_samples bound{{.family = kb::fixed_kernel(), .margin = 0.1}, &evaluations};
    CHECK_THAT(kb::cheapest_plan(bound, {.task_cost = 0, .epsilon = 0.01}).best->cost,
               just_above(1e22, 1e-3));
    CHECK(evaluations < 100'000);
    evaluations = 0;
    CHECK_THAT(kb::best_plan(bound, {.task_cost = 0, .budget = 1e22}).best->epsilon, just_above(0.01, 1e-3));
    CHECK(evaluations < 20'000);
}

TEST_CASE("a formula that rises, or falls below 0, gives no guarantee") {
    const kb::problem problem{.family = kb::fixed_kernel(), .margin = 0.1};
    CHECK_CAUSE("not-covered", kb::best_plan(careless_terms{problem, 0}, {10, 1e6}));
    const careless_terms slipped{problem, -0.25};
    CHECK_CAUSE("out-of-range", kb::guaranteed_epsilon(slipped, {.tasks = 1e4, .samples = 1e4}));
    CHECK_CAUSE("out-of-range", kb::required_samples(slipped, {.tasks = 1e4, .epsilon = 0.1}));
}

TEST_CASE("a huge budget is not overspent") {
    const kb::mohri bound{{.family = kb::fixed_kernel(), .margin = 0.1}};
    const kb::count samples = kb::best_plan(bound, {.task_cost = 0, .budget = 1e20}).best->samples;
    CHECK(samples <= kb::count(1e20));
    CHECK(samples > kb::count(0.999999e20));
}

TEST_CASE("budgets: reference values, and what cannot be met") {
    const std::string plan = "plan --family finite:5 --margin 0.25 --task-cost 200 ";
    CHECK_THAT(run_json(plan + "--bound sharp-lifelong --sides 1 --epsilon 0.2")["cost"],
               just_above(419120.0, 1e-3));
    const json found = run_json(plan + "--bound svm-lifelong --epsilon 0.1");
    CHECK_THAT(found["cost"], just_above(46472.0, 1e-3));
    CHECK(found["epsilon"] <= 0.1);
    CHECK(found["alternatives"].size() >= 3);
    const json within = run_json(plan + "--bound svm-lifelong --budget 46472");
    CHECK(within["cost"] <= 46472);
    CHECK(within["epsilon"] <= 0.1001);
    const json beyond = run_json(plan + "--bound svm-lifelong --slack 0.3 --epsilon 0.1");
    CHECK(beyond["status"] == "unreachable");
    CHECK(beyond["tasks"].is_null());
    CHECK_THAT(beyond["limit"], close_to(0.3, 1e-9));
    const json too_little = run_json(plan + "--bound sharp-lifelong --budget 300");
    CHECK(too_little["status"] == "vacuous");
    CHECK(too_little["needed"]["epsilon"] <= 0.5);
    CHECK(run_json(plan + "--bound cortes --epsilon 0.1")["tasks"] == "1");
    CHECK_THAT(run(plan + "--bound svm-lifelong --epsilon 0.1 --latex").out, containing("\\toprule"));
    check_refusals(after(plan), {{"--budget 200", "out-of-range --budget"},
                                 {"--bound floor-lifelong --epsilon 0.1", "not-covered floor-lifelong"},
                                 {"--epsilon 0.1 --tasks 3", "inputs-conflict --tasks"},
                                 {"--risk 0.1", "inputs-conflict --risk"},
                                 {"", "missing-input --budget"}});
    CHECK_THAT(run("samples --family fixed --epsilon 0.1"), refusing("missing-input --risk"));
}

TEST_CASE("budgets for a bound of one's own, against brute force") {
    const two_terms bound{{.family = kb::fixed_kernel(), .margin = 1}};
    random_source random(101);
    for (int trial = 0; trial < 8; ++trial) {
        const double task_cost = trial == 0 ? 0 : random.spread(0.1, 1e4);
        const double target = random.uniform(0.1, 0.9);
        const double budget = (task_cost + 100) * random.spread(100, 2000);
        double least_cost = 1e300;
        double least_gap = 1;
        for (int n = 1; n < 30'000; ++n) {
            if (const double room = target - 3 / std::sqrt(n); room > 0) {
                least_cost = std::min(least_cost, n * (task_cost + std::ceil(25 / room / room)));
            }
            if (const double m = std::floor(budget / n - task_cost); m >= 1) {
                least_gap = std::min(least_gap, 3 / std::sqrt(n) + 5 / std::sqrt(m));
            }
        }
        CAPTURE(task_cost, target, budget);
        const kb::allocation cheapest = kb::cheapest_plan(bound, {task_cost, target}).best.value();
        CHECK_THAT(cheapest.cost, just_above(least_cost * (1 - 1e-12), 1e-3));
        CHECK(3 / std::sqrt(cheapest.tasks.to_double()) + 5 / std::sqrt(cheapest.samples.to_double()) <=
              target);
        const kb::allocation best = kb::best_plan(bound, {task_cost, budget}).best.value();
        CHECK_THAT(best.epsilon, just_above(least_gap * (1 - 1e-12), 1e-3));
        CHECK(best.tasks.to_double() * (task_cost + best.samples.to_double()) <= budget);
    }
}

TEST_CASE("sweeps over the norm and the kernels, shared beside apart") {
    const std::string sweep = "sweep --solve samples --epsilon 0.1 --tasks 100 --points 2 ";
    CHECK(run(sweep + "--margin 0.1 --over kernels --from 1 --to 20 --bound svm --shared-and-apart").out ==
          "kernels,svm,svm-apart\n1,1277,1277\n20,1401,5837\n");
    // With one kernel there is nothing to choose, so sharing saves nothing. 87,272 is compare's known kernel.
    CHECK_THAT(
        run(sweep + "--margin 0.1 --over kernels --from 1 --to 2 --bound maurer-kernels --shared-and-apart")
            .out,
        containing("\n1,87272,87272\n"));
    CHECK_CAUSE("out-of-range", kb::any_query(kb::quantity::margin, 1, 1000, 0.1));
    CHECK_THAT(
        run(sweep + "--margin 0.1 --over kernels --from 2 --to 1000 --bound svm --family sparse:5:9").out,
        Catch::Matchers::EndsWith("\n1000,2437\n"));
    CHECK_THAT(run(sweep + "--margin 0.1 --over kernels --from 2 --to 9 --family gaussian"),
               refusing("out-of-range gaussian"));
    CHECK(run(sweep + "--over norm --from 0.5 --to 2 --bound rademacher-hinge").status == 0);
    const kb::sweep_plan plan{kb::quantity::samples, kb::quantity::norm, 1, 2, 2, 100, {}, 0.1};
    const auto table = kb::sweep_cells(plan, kb::svm{{.family = kb::finite_kernels(20), .margin = 0.2}});
    CHECK(table.names.at(0) == "svm");
    CHECK(table.values.at(1).real() == 2);
    CHECK(table.columns.at(0).at(1).required == 1401);
}
