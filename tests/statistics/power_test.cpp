/// Each plan for test sets is carried out, exactly or by a seeded simulation.
#include "calculator_support.hpp"

#include <kernbound/test_sets.hpp>

#include <boost/math/distributions/binomial.hpp>

namespace {

/// The chance that so many samples, at this true error, give a bound of at most `target`.
double exact_power(double samples, double rate, double target, double delta = 0.05) {
    const boost::math::binomial at_target(samples, target);
    double errors = quantile(at_target, delta) + 1;
    while (errors >= 0 && cdf(at_target, std::min(errors, samples)) > delta) {
        --errors;
    }
    return errors < 0 ? 0 : cdf(boost::math::binomial(samples, rate), errors);
}

/// Beta(a, b) for whole a and b: the a-th least of a + b - 1 uniform draws.
double beta_draw(random_source& random, int a, int b) {
    std::vector<double> draws = random.draws(a + b - 1);
    std::ranges::sort(draws);
    return draws[a - 1];
}

} // namespace

TEST_CASE("a test size has its power from there on, and one less has not") {
    CHECK(kb::required_test_size({.error_rate = 0.05, .epsilon = 0.02}) == 961);
    CHECK(kb::required_test_size({.error_rate = 0.05, .epsilon = 0.02, .power = 0.9}) == 1291);
    CHECK(kb::required_test_size({.error_rate = 0.01, .epsilon = 0.01, .power = 0.8}) == 1091);
    CHECK(kb::required_test_size({.error_rate = 0, .epsilon = 0.1}) == 29);
    CHECK(kb::required_test_size({.error_rate = 0, .epsilon = 1e-10}) ==
          std::ceil(std::log(0.05) / std::log1p(-1e-10)));
    random_source random(171);
    for (int trial = 0; trial < 12; ++trial) {
        const kb::test_size_query query{.error_rate = random.spread(1e-4, 0.3),
                                        .epsilon = random.uniform(0.05, 0.3),
                                        .delta = random.spread(1e-6, 0.5),
                                        .power = random.uniform(0.5, 0.95)};
        const auto size = static_cast<int>(kb::required_test_size(query).to_double());
        const auto power = [&](int samples) {
            return exact_power(samples, query.error_rate, query.error_rate + query.epsilon,
                               std::exp(query.delta.log()));
        };
        CAPTURE(trial, size);
        CHECK(power(size - 1) < query.power);
        for (int more = 0; more < 100; ++more) {
            REQUIRE(power(size + more) >= query.power);
        }
    }
    const json usual = run_json("test-size --error-rate 0.05 --epsilon 0.02");
    CHECK(usual["samples"] == "961");
    CHECK(usual["power"] == 0.8);
    CHECK_THAT(run("test-size --error-rate 0.05 --epsilon 0.02 --power 80"),
               refusing("out-of-range --power"));
    CHECK_CAUSE("out-of-range", kb::required_test_size({0.5, 0.5}));
    CHECK_CAUSE("past-limit", kb::required_test_size({0.5, 1e-18}));
}

TEST_CASE("a large test size has its power, and is within 0.4% of the least") {
    for (const auto& [rate, epsilon] : {std::pair{0.1, 0.0005}, {0.02, 0.0005}, {0.9, 0.0001}}) {
        const double size = kb::required_test_size({rate, epsilon}).to_double();
        CAPTURE(rate, size);
        double least_power_below = 1;
        for (int more = 0; more < 60; ++more) {
            CHECK(exact_power(size + more, rate, rate + epsilon) >= 0.8);
            least_power_below = std::min(least_power_below,
                                         exact_power(std::floor(size / 1.004) + more, rate, rate + epsilon));
        }
        CHECK(least_power_below < 0.8);
    }
    const double normal_quantiles = 1.6448536269514722 + 0.8416212335729143; // of 0.95 and 0.8
    CHECK_THAT(kb::required_test_size({0.5, 1e-9}).to_double(),
               close_to(std::pow(normal_quantiles * 0.5 / 1e-9, 2), 1e-4));
}

TEST_CASE("the size for a gain shows it about as often as forecast") {
    CHECK(run_json("test-size --gain 0.02 --disagreement 0.1")["samples"] == "3138");
    CHECK_CAUSE("out-of-range disagreement", kb::gain_test_size({.gain = 0.2, .disagreement = 0.1}));
    const double size = kb::gain_test_size({.gain = 0.1, .disagreement = 0.2}).to_double();
    random_source random(172);
    int shown = 0;
    for (int trial = 0; trial < 300; ++trial) {
        kb::test_tally tally;
        for (int sample = 0; sample < size; ++sample) {
            const double draw = random.uniform();
            tally.add_labels("", "a", draw < 0.05 ? "b" : "a", draw > 0.85 ? "b" : "a");
        }
        shown += static_cast<int>(kb::holdout(tally).gain->verdict == kb::gain_verdict::better);
    }
    CHECK_THAT(shown / 300.0, close_to(0.8, 0.09));
}

TEST_CASE("the cheapest tasks and test samples reach their risk about as often as forecast") {
    const json reference = run_json("plan --error-rate 0.1 --task-spread 0.05 --risk 0.15 --task-cost 200");
    CHECK(reference["tasks"] == "68");
    CHECK(reference["samples"] == "26");
    CHECK(reference["cost"] == 15368);
    const kb::test_sets_plan plan =
        kb::plan_test_sets({.error_rate = 0.2, .task_spread = 0.1, .risk = 0.3, .task_cost = 100});
    random_source random(173);
    int reached = 0;
    for (int trial = 0; trial < 300; ++trial) {
        std::vector<double> rates(static_cast<std::size_t>(plan.tasks.to_double()));
        for (double& rate : rates) {
            const double truth = beta_draw(random, 3, 12);
            for (int sample = 0; sample < plan.samples; ++sample) {
                rate += static_cast<int>(random.uniform() < truth);
            }
            rate /= plan.samples.to_double();
        }
        reached += static_cast<int>(kb::next_task_bound(rates) <= 0.3);
    }
    CHECK_THAT(reached / 300.0, close_to(0.8, 0.09));
}
