#include "closed_forms.hpp"

#include <kernbound/bounds/sharp.hpp>
#include <kernbound/certificates/any_model.hpp>
#include <kernbound/questions/break_even.hpp>
#include <kernbound/questions/budget.hpp>

namespace {

/// Codes of 2,000 shared nats and 20 for each task, against 300 for a task alone.
kb::problem coded_problem() {
    return {.training_error = 0.05,
            .shared_bits = 2000 * std::numbers::log2e,
            .task_bits = 20 * std::numbers::log2e,
            .alone_bits = 300 * std::numbers::log2e,
            .prefix_free = true};
}

exact coin_divergence(const exact& q, const exact& p) {
    return q * log(q / p) + (1 - q) * log((1 - q) / (1 - p));
}

} // namespace

TEST_CASE("plans from a complexity give the worked figures") {
    kb::problem problem = coded_problem();
    const kb::pac_bayes_multitask bound{problem};
    CHECK(kb::required_samples(bound, {.tasks = 100, .epsilon = 0.1}).value() == 790);
    CHECK(kb::required_tasks(bound, {.samples = 600, .epsilon = 0.1}).value() == 192);
    CHECK(kb::required_tasks(kb::pac_bayes_lifelong{problem}, {.samples = 600, .epsilon = 0.1}).value() ==
          882'879);
    CHECK_THAT(kb::required_tasks(bound, {.samples = 300, .epsilon = 0.1}).limit(), close_to(0.119495, 5e-6));
    CHECK(kb::limit_in_samples(bound, {.tasks = 3}).value() == 0);

    problem.sharing = kb::sharing::apart;
    CHECK(kb::required_samples(kb::pac_bayes_multitask{problem}, {.tasks = 100, .epsilon = 0.1}).value() ==
          5914);

    problem = coded_problem();
    problem.task_bits = {};
    problem.task_kl = 20;
    problem.draws = kb::exact;
    CHECK(kb::required_samples(kb::pac_bayes_multitask{problem}, {.tasks = 100, .epsilon = 0.1}).value() ==
          791);
}

TEST_CASE("a code's least counts are those of the closed forms in 50 digits") {
    random_source source(27);
    for (int round = 0; round < 12; ++round) {
        kb::problem problem = coded_problem();
        problem.training_error = source.uniform(0, 0.5);
        problem.shared_bits = source.spread(1, 1e9);
        problem.task_bits = source.spread(1, 1e4);
        const double epsilon = source.spread(round < 9 ? 1e-3 : 1e-10, 0.4);
        const kb::count tasks = source.whole(1, 1e6);
        const exact d = coin_divergence(*problem.training_error, exact(*problem.training_error) + epsilon);
        const exact once = *problem.shared_bits * log(exact(2)) - log(exact(0.05));
        const exact each = *problem.task_bits * log(exact(2));
        const kb::pac_bayes_multitask bound{problem};
        CAPTURE(round, epsilon, tasks);
        const kb::count samples = kb::required_samples<exact>(bound, {tasks, epsilon}).value();
        CHECK(to_exact(samples) == ceil((once / to_exact(tasks) + each) / d));
        CHECK(kb::required_samples(bound, {tasks, epsilon}).value() >= samples);
        CHECK(to_exact(kb::required_tasks<exact>(bound, {samples, epsilon}).value()) ==
              ceil(once / (to_exact(samples) * d - each)));
    }
}

TEST_CASE("tasks apart are held to the same risk, whatever their own training error") {
    kb::problem problem = coded_problem();
    problem.sharing = kb::sharing::apart;
    const auto needed = [&] {
        return kb::required_samples(kb::pac_bayes_multitask{problem}, {.tasks = 100, .epsilon = 0.1});
    };
    const exact risk = exact(0.05) + 0.1;
    for (const double error : {0.03, 0.1}) {
        problem.alone_training_error = error;
        CHECK(to_exact(needed().value()) ==
              ceil((300 + log(exact(20)) / 100) / coin_divergence(error, risk)));
    }
    problem.alone_training_error = 0.2;
    CHECK_THAT(needed().limit(), close_to(0.15, 1e-12));
    problem.alone_training_error = 0.01;
    CHECK(gap_of(kb::pac_bayes_multitask{problem}, {.tasks = 100, .samples = 1e9}) < 1e-300);

    problem.alone_training_error = problem.alone_bits = std::nullopt; // then each task pays for both parts
    CHECK(to_exact(needed().value()) == ceil((2020 + log(exact(20)) / 100) / coin_divergence(0.05, risk)));
}

TEST_CASE("a plan's epsilon is the trained model's risk less its training error") {
    for (const kb::detail::model_draws draws :
         {kb::detail::model_draws(kb::exact), kb::detail::model_draws(1000)}) {
        kb::problem problem = coded_problem();
        problem.shared_bits = 30;
        problem.task_bits = problem.alone_bits = std::nullopt;
        problem.task_kl = 5;
        problem.draws = draws;
        problem.prefix_free = false;
        const auto found = kb::pac_bayes_bound({.training_error = 0.05,
                                                .samples = 5000,
                                                .tasks = 20'000,
                                                .shared_bits = 30,
                                                .task_kl = 5,
                                                .draws = draws,
                                                .next_task = true});
        const auto forecast = [](const auto& bound) {
            return close_to(0.05 + kb::guaranteed_epsilon(bound, {.tasks = 20'000, .samples = 5000}).value(),
                            1e-12);
        };
        CHECK_THAT(found.risk, forecast(kb::pac_bayes_multitask{problem}));
        CHECK_THAT(*found.next_task, forecast(kb::pac_bayes_lifelong{problem}));
        CHECK_THAT(found.rows.at(0).risk, forecast(kb::maurer_pac_bayes{problem}));
        CHECK_THAT(found.rows.at(1).risk, forecast(kb::pentina_lampert{problem}));
        CHECK_THAT(found.rows.at(2).risk, forecast(kb::amit_meir{problem}));
    }
}

TEST_CASE("sharing a part breaks even where the closed form says") {
    kb::problem problem = coded_problem();
    const auto first_win = [&] {
        const kb::pac_bayes_multitask bound{problem};
        return kb::break_even(bound, bound, {.epsilon = 0.1}).tasks;
    };
    CHECK(first_win() == 8);
    problem.alone_training_error = 0.03;
    CHECK(first_win() == 12);
    problem.alone_bits = problem.task_bits;
    CHECK_FALSE(first_win());
}

TEST_CASE("a plan by Amit and Meir's bound stops at the number of tasks where the formula is least") {
    const kb::amit_meir bound{{.training_error = 0.05, .shared_kl = 10, .task_kl = 5, .draws = kb::exact}};
    const auto printed = [](double n) {
        return std::sqrt((10 + std::log(40 * n)) / (2 * (n - 1))) +
               std::sqrt((15 + std::log(20'000 * n)) / 998);
    };
    double least = 1;
    for (int step = 0; step < 2000; ++step) {
        least = std::min(least, printed(1e4 * std::pow(1.005, step)));
    }
    CHECK_THAT(gap_of(bound, {200, 500}), close_to(printed(200), 1e-12));
    CHECK_THAT(kb::limit_in_tasks(bound, {.samples = 500}).value(), close_to(least, 1e-6));
    CHECK(printed(1e30) > 1.5 * least);
    const double tasks = kb::required_tasks(bound, {500, least * 1.0001}).value().to_double();
    CHECK(printed(tasks) <= least * 1.0001);
    CHECK(printed(tasks - 1) > least * 1.0001);
}

TEST_CASE("the cheapest plan for a new task is that of a plain search") {
    const kb::pac_bayes_lifelong bound{{.training_error = 0.05, .shared_bits = 8, .task_bits = 8}};
    double cheapest = kb::detail::infinity;
    for (int tasks = 200; tasks < 2000; tasks += 5) {
        if (const kb::requirement m = kb::required_samples(bound, {tasks, 0.15}); m.reachable()) {
            cheapest = std::min(cheapest, tasks * (200 + m.value().to_double()));
        }
    }
    CHECK_THAT(kb::cheapest_plan(bound, {.task_cost = 200, .epsilon = 0.15}).best->cost,
               close_to(cheapest, 2e-3));
}

TEST_CASE("a problem without a kernel is refused by the bounds on kernels, and the other way round") {
    const auto asked = [](const auto& bound) { return kb::guaranteed_epsilon(bound, {.samples = 100}); };
    CHECK_CAUSE("not-covered", asked(kb::sharp_multitask{coded_problem()}));
    CHECK_CAUSE("missing-input family", asked(kb::sharp_multitask{{.margin = 0.1}}));
    CHECK_CAUSE("not-covered", asked(kb::pac_bayes_multitask{{.family = kb::fixed_kernel(), .margin = 0.1}}));
    CHECK_CAUSE("missing-input training_error", asked(kb::pac_bayes_multitask{{.task_bits = 1}}));
    CHECK_CAUSE("missing-input task_bits", asked(kb::pac_bayes_multitask{{.training_error = 0}}));
    CHECK_CAUSE("missing-input draws",
                asked(kb::pac_bayes_multitask{{.training_error = 0, .task_bits = 1, .alone_kl = 1}}));
    CHECK_CAUSE(
        "out-of-range alone_training_error",
        asked(kb::pac_bayes_multitask{{.training_error = 0, .task_bits = 1, .alone_training_error = 2}}));
}
