/// R1, R2, R4, L4, F4 and the ramp floor.
#include "closed_forms.hpp"
#include "columns.hpp"
#include "random_problems.hpp"

#include <kernbound/bounds/floors_of_sharing.hpp>
#include <kernbound/bounds/shared_mean_lifelong.hpp>

#include <numeric>

namespace {

exact exact_rho(const kb::problem& given) {
    return sqrt(exact(given.kernel_bound)) / double{given.margin};
}

exact exact_events(const kb::problem& given) {
    return log(given.sides * to_exact(*given.family.members())) - given.delta.log<long double>();
}

exact exact_s1(const kb::problem& given, const exact& rho, const exact& n, const exact& m) {
    return exact_lemma_b(rho, m) + sqrt(exact_events(given) / (2 * n * m));
}

exact exact_normal_tail(const exact& x) {
    exact sum = 0;
    exact term = x;
    for (int odd = 3; term > 1e-50 * sum; odd += 2) {
        sum += term;
        term *= x * x / odd;
    }
    return 0.5 - sum * exp(-x * x / 2) / sqrt(2 * boost::math::constants::pi<exact>());
}

kb::problem random_related(random_source& random) {
    kb::problem given = random_problem(random);
    given.family = kb::finite_kernels(random.whole(1, 30));
    given.linear_features = random.below(2) == 0 ? std::nullopt : std::optional(random.whole(2, 2000));
    return given;
}

/// The ramp floor's construction, at R = B = 1: each task has drawn m of its own orthogonal points, and its
/// true error is nearly 1. The weights are written along each task's sum of features. Returns 1 less the
/// training ramp loss.
double constructed_ramp_gap(const kb::problem& given, int tasks, double samples) {
    const double others = std::sqrt(1 - 1.0 / tasks);
    const double spread = std::min(*given.spread, others);
    const double centre = std::sqrt((1 - spread * spread) / tasks);
    std::vector<double> first_task(tasks, centre - spread / others / tasks);
    first_task[0] += spread / others;
    const double squared_norm =
        std::inner_product(first_task.begin(), first_task.end(), first_task.begin(), 0.0);
    REQUIRE_THAT(squared_norm, close_to(1, 1e-12));
    REQUIRE(squared_norm - tasks * centre * centre <= *given.spread * *given.spread + 1e-12);
    return std::min(1.0, first_task[0] / std::sqrt(samples) / given.margin);
}

} // namespace

TEST_CASE("a shared mean, a shared subspace and regression: reference values") {
    const kb::kernel_family fixed = kb::fixed_kernel();
    CHECK(columns_of<kb::shared_mean>({.family = fixed, .margin = 0.1, .spread = 0.3}) ==
          count_list{12981, 10354, 1692, 1008});
    CHECK(samples_for(kb::shared_mean{{.family = fixed, .margin = 0.1, .spread = 1}}, 100) == 10354);
    kb::problem subspace{.family = fixed, .margin = 0.1, .rank = 5};
    CHECK(columns_of<kb::shared_subspace>(subspace) == count_list{12981, 10354, 5095, 859});
    subspace.linear_features = 384;
    CHECK(columns_of<kb::shared_subspace>(subspace) == count_list{12981, 10354, 2317, 859});
    subspace.shared_part_known = true;
    CHECK(samples_for(kb::floor_shared_subspace{subspace}, 100) == 62);
    CHECK(
        columns_of<kb::shared_subspace>({.family = fixed, .margin = 0.1, .rank = 2, .linear_features = 20}) ==
        count_list{2939, 2750, 472, 391});
    const kb::floor_shared_subspace floor{
        {.family = kb::fixed_kernel(), .margin = 0.0999999, .rank = 5, .linear_features = 384}};
    CHECK_THAT(kb::floor_epsilon(floor, {100, 2000}).at_least, close_to(0.03748750947, 1e-9));

    CHECK(columns_of<kb::sharp_multitask>({.family = fixed, .lipschitz = 10}) ==
          count_list{24139, 20499, 20499, 20499});
    CHECK(columns_of<kb::sharp_multitask>({.family = kb::sparse_combinations(5, 1000), .lipschitz = 10}) ==
          count_list{37541, 36825, 21742, 20499});
}

TEST_CASE("R1, R2 and R4 are just above their formulas in 50 digits") {
    random_source random(180);
    int subspaces = 0;
    for (int trial = 0; trial < 60; ++trial) {
        CAPTURE(trial);
        kb::problem given = random_related(random);
        const kb::epsilon_query query{random.whole(2, 1e4), random.whole(1e6, 1e10)};
        const exact n = to_exact(query.tasks);
        const exact m = to_exact(query.samples);
        const exact rho = exact_rho(given);
        const exact b = rho * std::min<exact>(*given.spread, sqrt(1 - 1 / n));
        CHECK_THAT(
            gap_of(kb::shared_mean{given}, query),
            just_above(exact_s1(given, sqrt((rho * rho - b * b) / n) + b * sqrt(1 - 1 / n), n, m), 1e-11));

        if (const kb::explanation parts =
                kb::explain(kb::shared_subspace{given}, {query.tasks, query.samples});
            parts.result == "R2") {
            const exact k = parts.parameters[0].value;
            const exact tau = parts.parameters[1].value;
            const exact sigma = parts.parameters[2].value;
            const exact l = given.linear_features ? to_exact(*given.linear_features) : exact(1e28);
            const exact beta =
                exact_normal_tail(1 / (2 * rho * sqrt(tau * tau / k + pow(sigma * (1 + tau), 2))));
            const exact size = n * k * log(1 + 1 / tau) +
                               (sigma > 0 ? exact(k * l / 2 * log(1 + 1 / (l * sigma * sigma))) : exact(0));
            CHECK_THAT(
                gap_of(kb::shared_subspace{given}, query),
                just_above(exact((beta + sqrt((size + exact_events(given)) / (2 * n * m))) / (1 - beta)),
                           1e-10));
            CHECK(k >= (sigma > 0 ? std::min({to_exact(*given.rank), l, n}) : l));
            ++subspaces;
        }

        const kb::problem loss{.family = given.family,
                               .delta = given.delta,
                               .sides = given.sides,
                               .lipschitz = random.spread(1e-3, 100)};
        CHECK_THAT(gap_of(kb::sharp_multitask{loss}, query),
                   just_above(exact_s1(loss, sqrt(exact(2)) * *loss.lipschitz, n, m), 1e-11));
    }
    CHECK(subspaces > 20);
}

TEST_CASE("R1 and R2 lie between their floors and S1, and R1 is S1 for one task") {
    random_source random(181);
    int floors = 0;
    for (int trial = 0; trial < 300; ++trial) {
        CAPTURE(trial);
        kb::problem given = random_related(random);
        given.sharing = random.below(4) == 0 ? kb::sharing::apart : kb::sharing::shared;
        given.shared_part_known = random.below(4) == 0;
        const kb::epsilon_query query{random.whole(1, 1e4), random.whole(100, 1e8)};
        const auto gap = [&](const auto& formula) { return kb::make_solver(formula).answer(query).value; };
        const double whole_ball = gap(kb::sharp_multitask{given}).value_or(1);
        for (const auto& [bound, floor] :
             {std::pair{gap(kb::shared_mean{given}), gap(kb::floor_shared_mean{given})},
              {gap(kb::shared_subspace{given}), gap(kb::floor_shared_subspace{given})}}) {
            CHECK(bound.value_or(1) <= whole_ball);
            CHECK(bound.value_or(1) >= floor.value_or(0));
            floors += static_cast<int>(floor > 0);
        }
        given.shared_part_known = false;
        CHECK(kb::guaranteed_epsilon(kb::shared_mean{given}, {1, 1e7}).value() ==
              kb::guaranteed_epsilon(kb::sharp_multitask{given}, {1, 1e7}).value());
    }
    CHECK(floors > 200);
}

TEST_CASE("R2's parameters beat a grid, and its least number of tasks is the first that serves") {
    random_source random(182);
    for (int trial = 0; trial < 20; ++trial) {
        CAPTURE(trial);
        const kb::shared_subspace bound{random_related(random)};
        const kb::count m = random.whole(1e4, 1e7);
        const auto gap = [&](int tasks) { return gap_of(bound, {tasks, m}); };
        const auto in = kb::detail::inputs_for<double>(bound, kb::epsilon_query{50, m});
        const double features =
            bound.problem.linear_features ? bound.problem.linear_features->to_double() : 1e30;
        const auto events = static_cast<double>(exact_events(bound.problem));
        double least = 1;
        for (int step = 0; step < 3600; ++step) {
            const kb::detail::subspace_form form{std::min(bound.problem.rank->to_double(), features),
                                                 features, true, std::pow(0.85, step / 60) / in.rho,
                                                 std::pow(0.9, step % 60) / in.rho};
            least = std::min(least, form.epsilon(in, events));
        }
        CHECK(gap(50) <= least);
        const double target = std::min(gap(1 + static_cast<int>(random.below(12))) * (1 + 1e-9), 0.99);
        int first = 1;
        while (first < 13 && gap(first) > target) {
            ++first;
        }
        CHECK((first == 13 || kb::required_tasks(bound, {m, target}).value() == first));
    }
}

TEST_CASE("R1, R2 and L4 refuse what they do not cover, and name a bound that does") {
    const kb::kernel_family fixed = kb::fixed_kernel();
    check_refusal_names<kb::sharp_multitask>(kb::shared_mean{{.family = fixed, .margin = 0.1}});
    check_refusal_names<kb::sharp_multitask>(kb::shared_subspace{{.family = fixed, .margin = 0.1}});
    check_refusal_names<kb::sharp_multitask>(
        kb::shared_subspace{{.family = kb::convex_combinations(3), .margin = 0.1, .rank = 1}});
    check_refusal_names<kb::sharp_multitask>(
        kb::shared_subspace{{.family = fixed, .lipschitz = 2, .rank = 1}});
    check_refusal_names<kb::sharp_multitask>(
        kb::shared_mean{{.family = kb::gaussian(), .margin = 0.1, .spread = 1}});
    check_refusal_names<kb::sharp_lifelong>(kb::shared_mean_lifelong{{.family = fixed, .margin = 0.1}});
    check_refusal_names<kb::sharp_lifelong>(
        kb::shared_mean_lifelong{{.family = kb::convex_combinations(3), .margin = 0.1, .spread = 1}});
    check_refusal_names<kb::sharp_lifelong>(
        kb::shared_mean_lifelong{{.family = fixed, .lipschitz = 2, .spread = 1}});
    CHECK(refusal_code(kb::shared_mean{{.family = fixed, .margin = 0.1, .spread = -1}}) == "out-of-range");
    CHECK(refusal_code(kb::shared_subspace{
              {.family = kb::gaussian(), .margin = 0.1, .rank = 1, .linear_features = 9}}) ==
          "inputs-conflict");
    CHECK(refusal_code(kb::sharp_multitask{{.family = fixed, .margin = 0.1, .lipschitz = 2}}) ==
          "inputs-conflict");
    CHECK(refusal_code(kb::sharp_multitask{{.family = fixed}}) == "out-of-range");
}

TEST_CASE("no sharp bound is below the ramp floor, and many tasks come near it") {
    random_source random(185);
    for (int trial = 0; trial < 100; ++trial) {
        CAPTURE(trial);
        kb::problem given = random_problem(random);
        given.kernel_bound = 1;
        const int tasks = 2 + static_cast<int>(random.below(200));
        const double samples = random.whole(1, 1e8).to_double();
        CHECK(gap_of(kb::sharp_multitask{given}, {tasks, samples}) >=
              std::min(1.0, 1 / given.margin / std::sqrt(samples)));
        given.family = kb::fixed_kernel();
        CHECK(gap_of(kb::shared_mean{given}, {tasks, samples}) >=
              constructed_ramp_gap(given, tasks, samples));
    }
    const kb::problem given{.family = kb::fixed_kernel(), .margin = 0.01, .spread = 0.3};
    CHECK(gap_of(kb::shared_mean{given}, {10'000, 1e6}) < 1.001 * constructed_ramp_gap(given, 10'000, 1e6));
}

TEST_CASE("F4 for a shared mean has the points that its centre leaves room for") {
    const kb::problem usual{.family = kb::fixed_kernel(), .margin = just_below_a_tenth, .spread = 0.3};
    CHECK(count_list{samples_for(kb::floor_shared_mean{usual}, 1),
                     samples_for(kb::floor_shared_mean{usual}, 100)} == count_list{5487, 536});
    random_source random(186);
    for (int trial = 0; trial < 100; ++trial) {
        CAPTURE(trial);
        kb::problem given = random_problem(random);
        given.family = kb::finite_kernels(64);
        const exact rho = exact_rho(given);
        const exact b2 = std::min<exact>(pow(rho * *given.spread, 2), rho * rho - rho / 2);
        const exact points = floor(b2 * (4 - 1 / (rho * rho - b2))) + 2;
        // From one draw, the total variation is 1 - 1/D.
        const exact gap = 1 - 1 / points - sqrt(-log(1 - exp(exact(given.delta.log<long double>()))) / 6);
        CHECK_THAT(-kb::floor_epsilon(kb::floor_shared_mean{given}, {3, 1}).at_least,
                   just_above(exact(-std::max<exact>(gap, 0)), 1e-8));
    }
    CHECK(kb::floor_epsilon(kb::floor_shared_mean{{.family = usual.family, .margin = 0.1, .spread = 0}},
                            {100, 1})
              .at_least == 0);
    CHECK(refusal_code(kb::floor_shared_mean{{.family = usual.family, .margin = 0.6, .spread = 0.3}}) ==
          "not-covered");
}

TEST_CASE("sharing a mean provably saves: R1 is below F1 for tasks apart") {
    kb::problem given{.family = kb::fixed_kernel(), .margin = just_below_a_tenth, .spread = 0.3};
    CHECK(samples_for(kb::shared_mean{given}, 100) == 1692);
    given.sharing = kb::sharing::apart;
    CHECK(samples_for(kb::floor_shared_mean{given}, 100) == 5704);
}

TEST_CASE("L4: reference values") {
    const kb::shared_mean_lifelong bound{{.family = kb::fixed_kernel(), .margin = 0.1, .spread = 0.3}};
    CHECK(kb::required_tasks(bound, {1e6, 0.1}).value() == 13794);
    CHECK(kb::required_tasks(bound, {2000, 0.1}).value() == 123793);
    CHECK_FALSE(kb::required_tasks(kb::sharp_lifelong{bound.problem}, {2000, 0.1}).reachable());
    CHECK_THAT(gap_of(bound, {1e5, 2000}), close_to(0.103643254, 1e-8));
    double total = 0;
    for (const kb::term& part : kb::explain(bound, {1e5, 2000}).terms) {
        total += part.value;
    }
    CHECK_THAT(total, close_to(0.103643254, 1e-8));
}

TEST_CASE("L4 is just above its formula in 50 digits, and never below F2") {
    random_source random(187);
    int floors = 0;
    for (int trial = 0; trial < 60; ++trial) {
        CAPTURE(trial);
        kb::problem given = random_related(random);
        given.norm = random.spread(1, 3);
        given.shared_part_known = trial % 3 == 0;
        const kb::epsilon_query query{random.whole(10, 1e12), random.whole(1e4, 1e12)};
        const exact n = to_exact(query.tasks);
        const exact of_centre =
            given.shared_part_known ? exact(0) : exact_lemma_b(exact_rho(given) * given.norm.value(), n);
        const exact gap = exact_lemma_b(exact_rho(given) * *given.spread, to_exact(query.samples)) +
                          of_centre + sqrt(exact_events(given) / (2 * n));
        const double found = gap_of(kb::shared_mean_lifelong{given}, query);
        CHECK_THAT(found, just_above(std::min<exact>(gap, 1)));
        const double floor = kb::floor_epsilon(kb::floor_lifelong{given}, query).at_least;
        CHECK(found >= floor);
        floors += static_cast<int>(floor > 0 && found < 1);
    }
    CHECK(floors > 30);
}
