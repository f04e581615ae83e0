#include "calculator_support.hpp"

#include <kernbound/files.hpp>

namespace {

/// A fifth of its margins are -0.25, and the rest 0.5.
std::vector<kb::evidence> pilot_of(int samples) {
    const Eigen::VectorXd scores = Eigen::VectorXd::NullaryExpr(
        samples, [&](Eigen::Index row) { return 5 * row < samples ? -0.25 : 0.5; });
    const kb::margins margins = kb::margins_from_scores(scores, Eigen::VectorXd::Ones(samples));
    return {{.train = margins, .test = margins}};
}

kb::forecast_row forecast_by(std::string_view name, const kb::pilot_query& query) {
    const kb::forecast plan = kb::plan_from_pilot(pilot_of(50), query, {}, {}, frontend::bounds());
    const auto row = std::ranges::find(plan.rows, name, [](const auto& each) { return each.about.name; });
    REQUIRE(row != plan.rows.end());
    return *row;
}

/// The options for two tasks with LIBLINEAR's models, each given as its labels and weights.
std::vector<std::string> linear_pilot(const std::array<std::pair<std::string, std::string>, 2>& models) {
    std::vector<std::string> words;
    int sample = 0;
    for (const auto& [labels, weights] : models) {
        const std::string name = std::to_string(sample);
        words.insert(
            words.end(),
            {"--model", scratch(name + ".model", joined({"solver_type L2R_L2LOSS_SVC\nnr_class 2\nlabel ",
                                                         labels, "\nnr_feature 2\nbias -1\nw\n", weights}))});
        for (const std::string set : {"train", "test"}) {
            std::string lines;
            for (int row = 0; row < 10; ++row) {
                ++sample;
                const double x = (sample % 2 == 0 ? 1 : -1) * (2 + std::sqrt(sample));
                lines += joined({x > 0 ? 1 : -1, " 1:", x, " 2:", x + std::sin(sample), "\n"});
            }
            words.insert(words.end(), {"--" + set, scratch(name + set, lines)});
        }
    }
    return words;
}

constexpr double ten_of_fifty = 0.26285103; // SciPy's beta.ppf(0.8, 11, 40)

} // namespace

TEST_CASE("a pilot's rows are the bounds' own answers, at a loss that allows for its noise") {
    const kb::forecast_row mohri = forecast_by("mohri", {.risk = 0.4});
    CHECK(mohri.margin == 0.5);
    CHECK_THAT(mohri.loss, close_to(ten_of_fifty, 1e-7));
    CHECK(mohri.plan->samples ==
          std::ceil(std::pow((4 + std::sqrt(std::log(20) / 2)) / (0.4 - mohri.loss), 2)));

    const kb::forecast_row short_of = forecast_by("sharp-multitask", {.risk = 0.25});
    CHECK(short_of.status == kb::status::unreachable);
    CHECK_THAT(*short_of.limit, close_to(ten_of_fifty, 1e-7));

    const kb::forecast_row lifelong = forecast_by("sharp-lifelong", {.risk = 0.4, .task_cost = 50});
    const kb::sharp_lifelong bound{{.family = kb::fixed_kernel(), .margin = 0.5, .sides = 1}};
    CHECK_THAT(lifelong.plan->cost,
               close_to(kb::cheapest_plan(bound, {50, 0.4 - mohri.loss}).best->cost, 1e-3));

    const kb::forecast_row svm = forecast_by("svm", {.risk = 0.9, .tasks = 1000});
    const double measured =
        0.2 * std::pow(1 + 0.25 / svm.margin, 2) + 0.8 * std::pow(std::max(0.0, 1 - 0.5 / svm.margin), 2);
    CHECK(svm.loss > 1.05 * measured);
    CHECK(svm.loss < 1.4 * measured);
}

TEST_CASE("a pilot needs test sets, and a larger one plans fewer test samples") {
    CHECK_CAUSE("missing-evidence test",
                kb::plan_from_pilot({{.train = pilot_of(50)[0].train}}, {.risk = 0.3}, {}, {}, {}));
    const auto route = [](int samples) {
        return *kb::plan_from_pilot(pilot_of(samples), {.risk = 0.3}, {}, {}, {}).test_sets;
    };
    CHECK_THAT(route(50).error_rate, close_to(0.2, 1e-12));
    CHECK_THAT(route(50).planned_error_rate, close_to(ten_of_fifty, 1e-7));
    CHECK(route(50).plan->samples.to_double() > 5 * route(5000).plan->samples.to_double());

    const kb::forecast counted =
        kb::plan_from_pilot({{.train = kb::outcomes{0, 9}, .test = kb::outcomes{10, 50}}}, {.risk = 0.3}, {},
                            {}, frontend::bounds());
    CHECK(counted.rows.empty());
    CHECK(counted.test_sets->plan->samples == route(50).plan->samples);
}

TEST_CASE("a fixed number of tasks pays for each task, and keeps its target") {
    const kb::forecast_row free = forecast_by("sharp-multitask", {.risk = 0.4, .tasks = 5});
    const kb::forecast_row paid = forecast_by("sharp-multitask", {.risk = 0.4, .tasks = 5, .task_cost = 200});
    CHECK(paid.plan->samples == free.plan->samples);
    CHECK(paid.plan->cost == free.plan->cost + 1000);
    CHECK(forecast_by("sharp-multitask", {.tasks = 5, .task_cost = 200, .budget = 6000}).plan->samples ==
          1000);
    const kb::test_sets_plan tested =
        *kb::plan_from_pilot(pilot_of(50), {.risk = 0.4, .tasks = 5, .task_cost = 200}, {}, {}, {})
             .test_sets->plan;
    CHECK(tested.cost == 5 * (200 + 50 + tested.samples.to_double()));
}

TEST_CASE("a pilot and a budget combine, and a forecast has the counts that certify needs") {
    const auto plan = [](const std::string& options) {
        return row_named(run_json("plan --kernels 5 " + options, digit_files("model train test")),
                         "sharp-multitask");
    };
    const json target = plan("--risk 0.1");
    const json budget = plan("--budget " + target["cost"].dump());
    CHECK(budget["samples"] == target["samples"]);
    CHECK_THAT(budget["risk"], close_to(0.1, 1e-4));
    const kb::sharp_multitask bound{{.family = kb::finite_kernels(5),
                                     .margin = target["margin"].get<double>(),
                                     .delta = 0.05 / 64,
                                     .sides = 1}};
    CHECK(target["to_certify"]["samples"] ==
          kb::required_samples(bound, {5, 0.1 - target["loss"].get<double>()}).value().to_string());
    CHECK_THAT(run("plan --risk 0.1 --budget 9000", digit_files("model train test", 1)),
               refusing("inputs-conflict --budget"));
    CHECK_THAT(run("plan --budget 1", digit_files("model train test", 2)), refusing("out-of-range --budget"));
}

TEST_CASE("a pilot's spread is that of its normalised weights, and one that is typed is the study's") {
    // Unit vectors at a cosine of 24/25 lie sqrt(1/50) from their mean, whichever label comes first.
    const std::vector<std::string> alike = linear_pilot({{{"1 -1", "3\n4\n"}, {"-1 1", "-8\n-6\n"}}});
    const json near = run_json("plan --risk 0.3 --tasks 100", alike);
    CHECK_THAT(near["spread"], close_to(std::sqrt(0.02), 1e-12));
    CHECK_THAT(near["study_spread"], close_to(std::sqrt(0.02 * 0.99 / 0.5), 1e-12));
    CHECK(row_named(near, "shared-mean")["cost"].get<double>() <
          row_named(near, "sharp-multitask")["cost"].get<double>() / 2);
    const json typed = run_json("plan --risk 0.3 --tasks 100 --spread 0.25", alike);
    CHECK(typed["spread"].is_null());
    CHECK(typed["study_spread"] == 0.25);
    CHECK_THAT(run_json("plan --risk 0.3 --apart", alike), diagnosing("spread-unused"));

    const std::vector<std::string> unlike = linear_pilot({{{"1 -1", "1\n0\n"}, {"1 -1", "0\n1\n"}}});
    const json unrelated = run_json("plan --risk 0.3 --tasks 100", unlike);
    CHECK(row_named(unrelated, "shared-mean")["samples"] ==
          row_named(unrelated, "sharp-multitask")["samples"]);

    // Fifty like tasks, and then fifty at a right angle to them, lie sqrt(1/2) from their mean.
    const kb::svm_model east = kb::read_model(unlike[1]);
    const kb::svm_model north = kb::read_model(unlike[7]);
    kb::model_list sorted(50, east);
    sorted.insert(sorted.end(), 50, north);
    CHECK_THAT(kb::weight_spread(sorted).value(), close_to(std::sqrt(0.5), 0.03));
}
