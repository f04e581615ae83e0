/// R1, R2, R4 and F4.
#include "calculator_support.hpp"
#include "closed_forms.hpp"
#include "random_problems.hpp"

#include <kernbound/files/model.hpp>
#include <kernbound/kernbound.hpp>
#include <kernbound/models/spread.hpp>

namespace {

/// One task, apart, shared and known.
std::string columns_of(const json& row) {
    std::string text;
    for (const char* column : {"single_task", "apart", "multi_task", "known_kernel"}) {
        text.append(text.empty() ? "" : " ").append(row[column].get<std::string>());
    }
    return text;
}

json hundred_tasks(const std::string& options) {
    return run_json("compare --tasks 100 --epsilon 0.1 " + options);
}

exact exact_rho(const kb::problem& given) {
    return sqrt(exact(given.kernel_bound)) / double{given.margin};
}

exact exact_events(const kb::problem& given) {
    return log(given.sides * to_exact(*given.family.members())) - given.delta.log<long double>();
}

exact exact_s1(const kb::problem& given, const exact& rho, const exact& n, const exact& m) {
    return (rho + 1 / sqrt(2 * boost::math::constants::pi<exact>())) / sqrt(m) +
           sqrt(exact_events(given) / (2 * n * m));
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

} // namespace

TEST_CASE("a shared mean, a shared subspace and regression: reference values") {
    const std::string fixed = "--family fixed --margin 0.1 ";
    const json both = hundred_tasks(fixed + "--spread 0.3 --rank 5 --linear-features 384");
    CHECK(columns_of(both["related_rows"][0]) == "13823 11099 2002 1250");
    CHECK(columns_of(both["related_rows"][2]) == "13823 11099 2317 859");
    CHECK(both["related_rows"][3]["known_kernel"] == "62");
    CHECK(both["rows"] == hundred_tasks(fixed)["rows"]);
    CHECK(both["best"] == "sharp-multitask");
    CHECK(hundred_tasks(fixed)["related_rows"].empty());
    CHECK(columns_of(hundred_tasks(fixed + "--rank 5")["related_rows"][0]) == "13823 11099 5095 859");
    CHECK(columns_of(hundred_tasks(fixed + "--rank 2 --linear-features 20")["related_rows"][0]) ==
          "2939 2750 472 391");
    const kb::floor_shared_subspace floor{
        {.family = kb::fixed_kernel(), .margin = 0.0999999, .rank = 5, .linear_features = 384}};
    CHECK_THAT(kb::floor_epsilon(floor, {100, 2000}).at_least, close_to(0.03748750947, 1e-9));

    const json regression = hundred_tasks("--family fixed --lipschitz 10");
    CHECK(regression["rows"].size() == 2);
    CHECK(regression["rows"][0]["bound"] == "rademacher-lipschitz");
    CHECK(columns_of(regression["rows"][1]) == "25279 21542 21542 21542");
    CHECK(regression["learner_rows"].empty());
    CHECK(columns_of(hundred_tasks("--family sparse:5:1000 --lipschitz 10")["rows"][1]) ==
          "38986 38255 22818 21542");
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
        const auto in = kb::detail::inputs_for<double>(bound, 50, m);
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

TEST_CASE("the new inputs get every question, and a bound that does not cover one names another") {
    const std::string ask = "samples --tasks 100 --epsilon 0.1 --family ";
    check_refusals(
        after(ask),
        {{"fixed --margin 0.1 --spread 0.3", "--bound shared-mean"},
         {"fixed --margin 0.1 --rank 3 --bound shared-mean --spread 1", "--bound shared-subspace"},
         {"fixed --margin 0.1 --bound shared-mean", "use sharp-multitask"},
         {"gaussian --margin 0.1 --bound shared-mean --spread 1", "The sharp bounds cover any"},
         {"convex:3 --margin 0.1 --bound shared-subspace --rank 1", "sharp-multitask covers any"},
         {"gaussian --margin 0.1 --bound shared-subspace --rank 1 --linear-features 9",
          "leave out --linear-features"},
         {"fixed --margin 0.1 --bound shared-mean --spread -1", "--spread is -1"},
         {"fixed --lipschitz 2 --bound shared-subspace --rank 1", "For regression, use sharp-multitask"},
         {"fixed --lipschitz 2", "For regression, use sharp-multitask"},
         {"fixed --lipschitz 2 --margin 0.1 --bound sharp-multitask", "give only one"}});
    CHECK_THAT(run("compare --family fixed --epsilon 0.1 --margin 0.1 --lipschitz 2"),
               refusing("--lipschitz"));
    CHECK_REFUSED("margin",
                  kb::guaranteed_epsilon(kb::sharp_multitask{{.family = kb::fixed_kernel()}}, {1, 9}));
    CHECK_THAT(run(ask + "gaussian --lipschitz 0.01 --bound sharp-multitask").out,
               containing("true loss <= training loss + epsilon") && !containing("margin"));
    const std::string sweep =
        "sweep --solve samples --tasks 100 --epsilon 0.1 --family fixed --margin 0.1 --points 2 ";
    CHECK(run(sweep + "--bound shared-mean --over spread --from 0.3 --to 1").out ==
          "spread,shared-mean\n0.3,2002\n1,11099\n");
    CHECK(run(sweep + "--bound shared-subspace --over rank --from 5 --to 1000").out ==
          "rank,shared-subspace\n5,5095\n1000,11099\n");
    CHECK_THAT(run(sweep + "--over rank --from 5 --to 1000"), refusing("--bound shared-subspace"));
    CHECK(run_json(
              "plan --family fixed --margin 0.1 --bound shared-subspace --rank 5 --task-cost 9 --epsilon 0.1")
              ["samples"] == "13823");
    CHECK_THAT(run("compare --family fixed --margin 0.1 --epsilon 0.1 --tasks 100 --spread 0.3 --latex").out,
               containing("} & 13,823 & 11,099 & 2,002"));
}

TEST_CASE("a pilot's spread is that of its normalised weights, whichever label comes first") {
    const auto task = [](int number, const std::string& labels, const std::string& weights) {
        const std::string name = std::to_string(number);
        return std::pair{scratch(name + ".model", "solver_type L2R_L2LOSS_SVC\nnr_class 2\nlabel " + labels +
                                                      "\nnr_feature 2\nbias -1\nw\n" + weights),
                         scratch(name + ".train", "1 1:" + name + " 2:" + name + ".5\n-1 1:-" + name +
                                                      " 2:-" + name + ".25\n")};
    };
    const auto files = [](const auto& one, const auto& other) {
        return std::vector<std::string>{"--model", one.first,  other.first,
                                        "--train", one.second, other.second};
    };
    const auto plan = [&](const auto& one, const auto& other, const std::string& options) {
        return run_json("plan --risk 0.3 " + options, files(one, other));
    };
    // Unit vectors at a cosine of 24/25 lie sqrt(1/50) from their mean.
    const json near = plan(task(1, "1 -1", "3\n4\n"), task(2, "-1 1", "-8\n-6\n"), "--tasks 100");
    CHECK_THAT(near["spread"], close_to(std::sqrt(0.02), 1e-12));
    CHECK_THAT(near["study_spread"], close_to(std::sqrt(0.02 * 0.99 / 0.5), 1e-12));
    CHECK(row_named(near, "shared-mean")["cost"].get<double>() <
          row_named(near, "sharp-multitask")["cost"].get<double>() / 2);
    const json unrelated = plan(task(1, "1 -1", "1\n0\n"), task(2, "1 -1", "0\n1\n"), "--tasks 100");
    CHECK(row_named(unrelated, "shared-mean")["samples"] ==
          row_named(unrelated, "sharp-multitask")["samples"]);
    CHECK(plan(task(1, "1 -1", "3\n4\n"), task(2, "1 -1", "4\n3\n"), "--apart")["spread"].is_null());
    const auto east = task(1, "1 -1", "1\n0\n");
    const auto north = task(2, "1 -1", "0\n1\n");
    for (const auto& [options, words] : {std::pair{"--risk 0.3", "saves nothing"},
                                         {"--budget 1e5", "saves nothing"},
                                         {"--risk 0.3 --tasks 1", "one task cannot use"},
                                         {"--risk 0.3 --apart", "spread is not used"}}) {
        const outcome result = run(joined({"plan ", options}), files(east, north));
        CHECK_THAT(result.out, containing(words));
    }

    // Fifty like tasks, and then fifty at a right angle to them, lie sqrt(1/2) from their mean.
    const kb::svm_model one = kb::read_model(east.first);
    const kb::svm_model other = kb::read_model(north.first);
    kb::model_list sorted(50, one);
    sorted.insert(sorted.end(), 50, other);
    CHECK_THAT(kb::weight_spread(sorted).value(), close_to(std::sqrt(0.5), 0.03));
}
