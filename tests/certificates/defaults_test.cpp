/// What the input contradicts gives no number, and what it cannot show has to be stated.
#include "calculator_support.hpp"
#include "closed_forms.hpp"

#include <kernbound/certificates.hpp>
#include <kernbound/samples/split.hpp>

namespace {

/// Each class's errors and samples.
kb::outcomes by_classes(const std::vector<kb::outcomes::of_class>& classes) {
    std::vector<int> predicted;
    std::vector<int> truth;
    for (int label = 0; label < std::ssize(classes); ++label) {
        predicted.insert(predicted.end(), classes[label].errors, -1);
        truth.insert(truth.end(), classes[label].samples, label);
        predicted.resize(truth.size(), label);
    }
    return kb::count_outcomes(predicted, truth);
}

kb::evidence model_with(const kb::kernel& kernel) {
    const Eigen::VectorXd x = Eigen::VectorXd::LinSpaced(400, -1, 1).array().sign();
    return {.train = kb::normalised_margins(kernel, x, {x / 400}, x, x), .test = kb::outcomes{0, 100}};
}

/// Clopper and Pearson's bound for no errors.
double without_errors(double samples, double delta = 0.05) {
    return 1 - std::pow(delta, 1 / samples);
}

} // namespace

TEST_CASE("a delta above a half is refused, unless it is given as a logarithm") {
    CHECK_CAUSE("large-delta delta", kb::test_set_bound({0, 90}, 0.95));
    CHECK_THAT(kb::test_set_bound({0, 90}, 0.5), close_to(without_errors(90, 0.5), 1e-9));
    CHECK_THAT(kb::test_set_bound({0, 90}, kb::log_delta(std::log(0.95))),
               close_to(without_errors(90, 0.95), 1e-9));
    CHECK_THAT(run("samples --family fixed --margin 0.1 --epsilon 0.1 --delta 0.95"),
               refusing("large-delta --log-delta"));
}

TEST_CASE("samples that look dependent withhold every number, until independence is stated") {
    const std::vector<kb::evidence> tasks{model_with(kb::linear_kernel())};
    kb::remarks found;
    found.warn("near-copies", {"some"});
    const kb::certificate withheld = kb::certify(tasks, {.next_task = true}, found);
    for (const kb::certificate_row& row : withheld.rows) {
        CHECK((!row.risk && !row.apart.risk));
    }
    CHECK_FALSE(withheld.next_task);
    CHECK_FALSE(kb::plan_from_pilot(tasks, {.risk = 0.2}, {}, found, {}).test_sets);

    const kb::certificate stated = kb::certify(tasks, {.independent = true}, found);
    CHECK_THAT(*stated["holdout"].risk, close_to(without_errors(100), 1e-9));
    CHECK(warning_codes(stated.remarks).empty());
    CHECK(has_code(stated.remarks, "independence-stated"));
    found.warn("foreign-support-vectors", {"some"}); // which independence does not explain
    CHECK_FALSE(kb::certify(tasks, {.independent = true}, found).best().risk);
}

TEST_CASE("the calculator gives no risk for a test file that has some of the training samples") {
    const std::string train = read_file("examples/digits/0v6.train");
    const std::string test =
        read_file("examples/digits/0v6.test") + train.substr(0, train.find('\n', 9000) + 1);
    std::vector<std::string> files = digit_files("model train", 1);
    files.insert(files.end(), {"--test", scratch("overlap.test", test)});
    const json withheld = run_json("certify", files);
    CHECK_THAT(withheld, diagnosing("shared-samples"));
    CHECK(row_named(withheld, "best")["risk"].is_null());
    CHECK(row_named(run_json("certify --independent", files), "best")["risk"] < 0.05);
}

TEST_CASE("a model that its refit does not reproduce gets the larger of their two test-set bounds") {
    for (const auto& [own, refit] : {std::pair{0, 30}, {30, 0}}) {
        kb::evidence task = model_with(kb::linear_kernel());
        task.test = kb::outcomes{own, 100};
        task.refit = kb::outcomes{refit, 100};
        const kb::certificate table = kb::certify({task});
        CHECK(table.split == kb::split_status::refitted);
        CHECK_THAT(*table.best().risk, close_to(0.384221, 1e-5)); // SciPy's beta.isf(0.05, 31, 70)
        CHECK_THAT(*table.test_error, close_to(own / 100.0, 1e-12));
        CHECK_FALSE(table["pac-bayes"].risk);
    }
}

TEST_CASE("a test set with other class shares gives the larger of the risks at the two shares") {
    const auto risk = [](const kb::outcomes& train, const kb::outcomes& test) {
        return *kb::certify({{.train = train, .test = test}}).best().risk;
    };
    const kb::outcomes balanced = by_classes({{200, 500}, {0, 500}});
    const double as_tested = kb::test_set_bound({200, 1000});
    CHECK_THAT(risk(by_classes({{0, 900}, {0, 100}}), balanced),
               close_to(betting_by_bisection({{1, 200, 9}, {0, 300, 9}, {0, 500, 1}}, 0.05), 1e-9));
    CHECK_THAT(risk(by_classes({{0, 100}, {0, 900}}), balanced), close_to(as_tested, 1e-12));
    CHECK_THAT(risk(by_classes({{0, 540}, {0, 460}}), balanced), close_to(as_tested, 1e-12)); // by chance
    // A class that was never tested may be wholly wrong.
    CHECK_THAT(risk(by_classes({{0, 700}, {0, 300}}), by_classes({{0, 200}})),
               close_to(0.3 + 0.7 * without_errors(200), 1e-9));
}

TEST_CASE("models with more kernels than were stated get no row from training data") {
    const std::vector tasks{model_with(kb::rbf_kernel(1)), model_with(kb::rbf_kernel(2))};
    const kb::certificate table = kb::certify(tasks, {.sharing = kb::sharing::shared});
    CHECK(warning_codes(table.remarks) == "kernels-differ");
    CHECK_FALSE(table["pac-bayes"].risk);
    CHECK_THAT(*table["holdout"].risk, close_to(without_errors(200), 1e-9));
    CHECK(kb::certify(tasks, {.kernels = 2})["pac-bayes"].risk < 0.5);
    CHECK(kb::certify(tasks, {.kernels = 2}).options.sharing == kb::sharing::apart);
    CHECK(kb::certify({tasks[0], tasks[0]}, {.kernels = 2}).options.sharing == kb::sharing::shared);
}

TEST_CASE("Pick-to-Learn certifies nothing on copies") {
    random_source random(230);
    const Eigen::MatrixXd points =
        Eigen::MatrixXd::NullaryExpr(40, 6, [&] { return random.uniform(-1, 1); }).eval().replicate(5, 1);
    const std::vector<kb::training_set<>> tasks{{points, points.col(0).array().sign().cast<int>()}};
    const auto first_feature = [](const kb::training_set<>&) {
        return [](const Eigen::MatrixXd& rows) { return Eigen::VectorXd(rows.col(0)); };
    };
    const auto picked = kb::pick_to_learn(first_feature, tasks);
    CHECK(picked.risk == 1);
    CHECK(warning_codes(picked.remarks) == "copied-samples");
    CHECK(kb::pick_to_learn(first_feature, tasks, {.independent = true}).risk ==
          kb::compression_bound({{2, 200}}));
}

TEST_CASE("the split is even, and does not undo a shuffle by the same seed") {
    std::vector<int> times_tested(10);
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
        const std::vector<std::size_t> tested = kb::detail::choose_test_samples({10}, 0.2, seed).at(0);
        REQUIRE(tested.size() == 2);
        ++times_tested.at(tested[0]);
        ++times_tested.at(tested[1]);
        std::mt19937_64 users(seed);
        const std::vector<std::size_t> order = kb::detail::random_order(20, users);
        CHECK(kb::detail::choose_test_samples({20}, 0.5, seed).at(0) !=
              std::vector(order.begin(), order.begin() + 10));
    }
    CHECK(std::ranges::min(times_tested) > 150); // 200, less 4 standard deviations
}
