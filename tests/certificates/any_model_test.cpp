#include "closed_forms.hpp"

#include <kernbound/report/any_model.hpp>

#include <boost/math/distributions/binomial.hpp>

namespace {

constexpr double bits_per_nat = std::numbers::log2e;
constexpr auto equal_weights = kb::task_weights::equal;

/// A figure that is given to six decimals.
auto to_six_places(double expected) {
    return Catch::Matchers::WithinAbs(expected, 5.1e-7);
}

double rival_risk(const kb::pac_bayes_certificate& found, std::string_view name) {
    const auto row = std::ranges::find(found.rows, name, [](const auto& each) { return each.about.name; });
    REQUIRE(row != found.rows.end());
    return row->risk;
}

kb::pac_bayes_query four_unequal_tasks() {
    return {.training_error = {0.02, 0.05, 0.1, 0.2},
            .samples = {2000, 1000, 500, 50},
            .task_kl = {40, 30, 20, 10},
            .draws = kb::exact};
}

double chance_of(int errors, int samples, double risk) {
    return pdf(boost::math::binomial(samples, risk), errors);
}

/// The chance that the bound is below the mean of two tasks' risks, at its worst over a grid of those.
/// `bounds[i][j]` is the bound after i and j errors.
double worst_chance_of_failure(const std::vector<std::vector<double>>& bounds, double first_weight) {
    const auto chances = [](std::size_t outcomes, double risk) {
        std::vector<double> all;
        for (int errors = 0; std::cmp_less(errors, outcomes); ++errors) {
            all.push_back(chance_of(errors, static_cast<int>(outcomes) - 1, risk));
        }
        return all;
    };
    double worst = 0;
    for (int row = 0; row <= 40; ++row) {
        const std::vector<double> first = chances(bounds.size(), row / 40.0);
        for (int column = 0; column <= 40; ++column) {
            const std::vector<double> second = chances(bounds[0].size(), column / 40.0);
            const double risk = (first_weight * row + (1 - first_weight) * column) / 40;
            double failure = 0;
            for (std::size_t i = 0; i < first.size(); ++i) {
                for (std::size_t j = 0; j < second.size(); ++j) {
                    failure += bounds[i][j] < risk ? first[i] * second[j] : 0;
                }
            }
            worst = std::max(worst, failure);
        }
    }
    return worst;
}

} // namespace

TEST_CASE("Maurer's row gives the MNIST certificates in Table 1 of Perez-Ortiz et al. 2021") {
    for (const auto& [error, kl_per_sample, published] :
         {std::array{0.0951, 0.1383, 0.3155}, {0.0535, 0.1039, 0.2165}, {0.0235, 0.6857, 0.5516}}) {
        const auto moved_by = [e = error, k = kl_per_sample](double rounding) {
            return kb::pac_bayes_bound({.training_error = e + rounding,
                                        .samples = 60'000,
                                        .task_kl = (k + rounding) * 60'000,
                                        .draws = kb::exact,
                                        .delta = 0.025});
        };
        CHECK(rival_risk(moved_by(-5e-5), "maurer-pac-bayes") <= published + 5e-5);
        CHECK(rival_risk(moved_by(5e-5), "maurer-pac-bayes") >= published - 5e-5);
        CHECK(moved_by(0).risk < rival_risk(moved_by(0), "maurer-pac-bayes"));
    }
}

TEST_CASE("a code, a posterior and a sampled posterior each pay their own price") {
    const std::array<std::array<double, 3>, 2> expected{
        {{0.108809, 0.110573, 0.144817}, {0.333001, 0.337689, 0.373594}}};
    for (const auto weights : {kb::task_weights::size, equal_weights}) {
        const auto [code, posterior, sampled] = expected.at(static_cast<std::size_t>(weights));
        kb::pac_bayes_query query = four_unequal_tasks();
        query.weights = weights;
        CHECK_THAT(kb::pac_bayes_bound(query).risk, to_six_places(posterior));
        query.draws = 1000;
        CHECK_THAT(kb::pac_bayes_bound(query).risk, to_six_places(sampled));
        query.draws = kb::exact;
        query.task_kl = {};
        query.task_bits = 25 * bits_per_nat;
        query.prefix_free = true;
        CHECK_THAT(kb::pac_bayes_bound(query).risk, to_six_places(code));
        query.shared_kl = 0; // one random part makes the whole a posterior
        CHECK_THAT(kb::pac_bayes_bound(query).risk, to_six_places(posterior));
    }
}

TEST_CASE("each part whose code is not prefix-free pays for its length") {
    const auto nats = [](kb::detail::per_task<double> bits, bool prefix_free) {
        return kb::pac_bayes_bound({.training_error = 0,
                                    .samples = 10,
                                    .tasks = 2,
                                    .shared_bits = 1000,
                                    .task_bits = std::move(bits),
                                    .prefix_free = prefix_free})
            .nats;
    };
    const double plain = 1010 * std::numbers::ln2;
    CHECK_THAT(nats({3, 7}, true), close_to(plain, 1e-12));
    CHECK_THAT(nats({3, 7}, false), close_to(plain + std::log(1001.0 * 1002 * 4 * 5 * 8 * 9), 1e-12));
    CHECK_THAT(nats(5, false), close_to(plain + std::log(1001.0 * 1002 * 6 * 7 * 6 * 7), 1e-12));
}

TEST_CASE("with no training error, the certificates are just above their closed forms in 50 digits") {
    const exact delta = 0.05;
    const auto& pi = boost::math::constants::pi<exact>();
    for (const double tasks : {1.0, 200.0, 1e20}) {
        const auto found = kb::pac_bayes_bound({.training_error = 0,
                                                .samples = 500,
                                                .tasks = tasks,
                                                .shared_kl = 10,
                                                .task_kl = 5,
                                                .draws = kb::exact});
        const exact samples = 500 * exact(tasks);
        const exact nats = 10 + 5 * exact(tasks) + log((1 + sqrt(pi * samples / 2)) / delta);
        CHECK_THAT(found.risk, just_above(1 - exp(-nats / samples)));
        CHECK_THAT(rival_risk(found, "maurer-pac-bayes"),
                   just_above(1 - exp(-(15 + log(2 * sqrt(exact(500)) * tasks / delta)) / 500)));
        CHECK(found.rows.size() == 1);
    }
}

TEST_CASE("the bound for unequal sizes is just above its optimum, as mpmath finds it in 60 digits") {
    struct known {
        double error;
        std::vector<double> sizes;
        double task_kl;
        const char* optimum;
        double within = 1e-11;
    };
    for (const known& each : {known{0, {2000, 1000, 500, 50}, 100, "0.3385701955913815333177509"},
                              known{0.3, {1, 1e6}, 10, "0.8015431953864461416787463"},
                              known{0.1, {10, 1e18}, 1, "0.563491842843999515451672"},
                              known{0.9, {3, 40, 500}, 2, "0.9999999735844992785853257", 1e-8},
                              known{1e-9, {1e12, 3e12}, 50, "1.384402779545146828100026e-9", 1e-5},
                              known{0.6, {1, 2}, 1, "0.9999267788169199236123798", 1e-10}}) {
        CHECK_THAT(kb::pac_bayes_bound({.training_error = each.error,
                                        .samples = each.sizes,
                                        .task_kl = each.task_kl,
                                        .draws = kb::exact,
                                        .weights = equal_weights})
                       .risk,
                   just_above(exact(each.optimum), each.within));
    }
}

TEST_CASE("for a code, unequal sizes give a bound between those of the least and the mean size") {
    random_source source(27);
    CHECK_THAT(kb::pac_bayes_bound(
                   {.training_error = 0, .samples = {1, 1e18}, .task_bits = 1000, .weights = equal_weights})
                   .risk,
               close_to(0.5, 1e-7)); // nothing is known of the small task, and all of the large one
    for (int round = 0; round < 40; ++round) {
        const double least = source.whole(1, 1e5).to_double();
        const double more = source.whole(1, 1e7).to_double();
        const double error = round % 5 == 0 ? round % 2 : source.uniform(0, 0.7);
        const double bits = round % 7 == 0 ? 1e100 : source.spread(0.1, 3 * least);
        const auto risk = [&](kb::detail::per_task<kb::detail::sample_count> sizes) {
            return kb::pac_bayes_bound({.training_error = error,
                                        .samples = std::move(sizes),
                                        .tasks = 3,
                                        .task_bits = bits,
                                        .weights = equal_weights})
                .risk;
        };
        CAPTURE(least, more, error, bits);
        const double unequal = risk({least, least, least + 3 * more});
        CHECK(unequal <= risk(least) + 1e-7);
        CHECK(unequal >= risk(least + more) - 1e-12);
    }
}

TEST_CASE("the bound for a new task, and its published rivals") {
    kb::pac_bayes_query query{.training_error = 0.05,
                              .samples = 500,
                              .tasks = 200,
                              .shared_bits = 10 * bits_per_nat,
                              .task_bits = 5 * bits_per_nat,
                              .prefix_free = true};
    CHECK_FALSE(kb::pac_bayes_bound(query).next_task);
    query.next_task = true;
    CHECK_THAT(*kb::pac_bayes_bound(query).next_task, to_six_places(0.227158));
    query.task_bits = {};
    query.task_kl = 5;
    query.draws = kb::exact;
    CHECK_THAT(*kb::pac_bayes_bound(query).next_task, to_six_places(0.227338));
    query.shared_bits = {};
    query.shared_kl = 10;
    const auto found = kb::pac_bayes_bound(query);
    CHECK_THAT(*found.next_task, to_six_places(0.245092));
    CHECK_THAT(rival_risk(found, "amit-meir"), to_six_places(0.442379));
    CHECK(rival_risk(found, "pentina-lampert") == 1); // the formula gives 1.259
    query.draws = 1000;
    CHECK_THAT(*kb::pac_bayes_bound(query).next_task, to_six_places(0.289627));
    query.tasks = 1;
    CHECK(rival_risk(kb::pac_bayes_bound(query), "amit-meir") == 1);
}

TEST_CASE("a new task's bounds weigh unequal tasks equally, whatever weights were asked for") {
    kb::pac_bayes_query query{.training_error = {}, .samples = {}, .shared_kl = 1, .draws = kb::exact};
    for (int task = 0; task < 400; ++task) {
        query.training_error.values.push_back(task % 2 == 0 ? 0.125 : 0);
        query.samples.values.emplace_back(task % 2 == 0 ? 1000 : 9000);
        query.task_kl.values.push_back(task % 2 == 0 ? 2 : 4);
    }
    query.next_task = true;
    const auto found = kb::pac_bayes_bound(query);
    const exact confidence = log(2 / exact(0.05));
    CHECK_THAT(
        rival_risk(found, "pentina-lampert"),
        just_above(0.0625 + (1.125 + confidence) / 20 + (1251 + confidence) / (400 * sqrt(exact(1800)))));
    const auto root = [&](const exact& nats, const exact& size) {
        return sqrt((nats + confidence) / (2 * (size - 1)));
    };
    CHECK_THAT(rival_risk(found, "amit-meir"),
               just_above(0.0625 + root(1 + log(exact(400)), 400) + root(3 + log(exact(4e5)), 1000) / 2 +
                          root(5 + log(exact(36e5)), 9000) / 2));
    query.weights = equal_weights;
    query.delta = 0.025;
    const double second_step = (1 + std::log((1 + std::sqrt(std::numbers::pi * 200)) / 0.025)) / 400;
    CHECK_THAT(*found.next_task,
               close_to(kb::inverse_kl({kb::pac_bayes_bound(query).risk, second_step}), 1e-10));
}

TEST_CASE("by exact sums, the best of many codes fails with a chance of at most delta") {
    constexpr double delta = 0.2;
    for (const auto weights : {kb::task_weights::size, equal_weights}) {
        for (const double bits : {0.0, 3.0}) {
            std::vector<std::vector<double>> bounds(4);
            for (int first = 0; first <= 3; ++first) {
                for (int second = 0; second <= 12; ++second) {
                    bounds[first].push_back(
                        kb::pac_bayes_bound({.training_error = {first / 3.0, second / 12.0},
                                             .samples = {3, 12},
                                             .shared_bits = bits,
                                             .task_bits = 0,
                                             .prefix_free = true,
                                             .weights = weights,
                                             .delta = delta})
                            .risk);
                }
            }
            // There are 2^bits models, whose losses are independent.
            const double each = worst_chance_of_failure(bounds, weights == equal_weights ? 0.5 : 0.2);
            const double any = 1 - std::pow(1 - each, std::exp2(bits));
            CAPTURE(weights, bits);
            CHECK(any <= delta);
            CHECK(any > 0.7 * delta);
        }
    }
}

TEST_CASE("by exact sums, the best posterior over two models fails with a chance of at most delta") {
    constexpr double delta = 0.5;
    for (const int second_size : {3, 6}) { // the first task has 3 samples, so errors are in twelfths
        const std::array shares{0.0, 0.25, 0.5, 0.75, 1.0};
        std::map<std::pair<double, double>, double> bounds;
        const auto bound = [&](double share, double error) {
            const auto entropy = [](double p) { return p > 0 ? -p * std::log(p) : 0; };
            const double kl = std::max(std::numbers::ln2 - entropy(share) - entropy(1 - share), 0.0);
            const auto [at, is_new] = bounds.try_emplace({kl, error});
            if (is_new) {
                at->second = kb::pac_bayes_bound({.training_error = error,
                                                  .samples = {3, second_size},
                                                  .shared_kl = kl,
                                                  .task_kl = 0,
                                                  .draws = kb::exact,
                                                  .weights = equal_weights,
                                                  .delta = delta})
                                 .risk;
            }
            return at->second;
        };
        double worst = 0;
        for (const double risk : {0.4, 0.5, 0.6, 0.7, 0.8, 0.9}) {
            std::array<double, 13> twelfths{};
            for (int first = 0; first <= 3; ++first) {
                for (int second = 0; second <= second_size; ++second) {
                    twelfths.at(2 * first + 6 * second / second_size) +=
                        chance_of(first, 3, risk) * chance_of(second, second_size, risk);
                }
            }
            double failure = 0;
            for (int both = 0; both < 13 * 13; ++both) {
                const int one = both / 13;
                const int other = both % 13;
                const auto fails = [&](double share) {
                    return bound(share, (share * one + (1 - share) * other) / 12) < risk;
                };
                failure += std::ranges::any_of(shares, fails) ? twelfths.at(one) * twelfths.at(other) : 0;
            }
            worst = std::max(worst, failure);
        }
        CAPTURE(second_size);
        CHECK(worst <= delta);
        CHECK(worst > 0);
    }
}

TEST_CASE(
    "by exact sums, a sampled training error fails at most delta, and would fail more as an exact one") {
    constexpr int samples = 60;
    constexpr int draws = 3;
    const auto worst = [&](kb::detail::model_draws stated) {
        double most = 0;
        for (int step = 1; step < 20; ++step) {
            double failure = 0;
            for (int wrong = 0; wrong <= draws; ++wrong) { // a drawn model is wrong everywhere, or nowhere
                const double bound = kb::pac_bayes_bound({.training_error = wrong / double{draws},
                                                          .samples = samples,
                                                          .task_kl = 0,
                                                          .draws = stated})
                                         .risk;
                failure += bound < step / 20.0 ? chance_of(wrong, draws, step / 20.0) : 0;
            }
            most = std::max(most, failure);
        }
        return most;
    };
    CHECK(worst(draws) <= 0.05);
    CHECK(worst(kb::exact) > 0.3);
}

TEST_CASE(
    "by exact sums, a new task's bound fails at most delta, and the observed tasks' bound would not do") {
    constexpr int tasks = 6;
    double worst = 0;
    double worst_if_mistaken = 0;
    for (int step = 1; step < 100; ++step) { // a task is hopeless with this chance, and else trivial
        const double risk = step / 100.0;
        double failure = 0;
        double if_mistaken = 0;
        for (int hopeless = 0; hopeless <= tasks; ++hopeless) {
            const auto found = kb::pac_bayes_bound({.training_error = hopeless / double{tasks},
                                                    .samples = 1e6,
                                                    .tasks = tasks,
                                                    .task_bits = 0,
                                                    .next_task = true});
            failure += *found.next_task < risk ? chance_of(hopeless, tasks, risk) : 0;
            if_mistaken += found.risk < risk ? chance_of(hopeless, tasks, risk) : 0;
        }
        worst = std::max(worst, failure);
        worst_if_mistaken = std::max(worst_if_mistaken, if_mistaken);
    }
    CHECK(worst <= 0.05);
    CHECK(worst > 0.02);
    CHECK(worst_if_mistaken > 0.5);
}

TEST_CASE("a bad PAC-Bayes query is refused under the name of the input at fault") {
    const auto check = [](const char* cause, const auto& change) {
        kb::pac_bayes_query query = four_unequal_tasks();
        change(query);
        CHECK_CAUSE(cause, kb::pac_bayes_bound(query));
    };
    using query = kb::pac_bayes_query;
    check("", [](query& q) { q.tasks = 4; });
    check("lengths-differ samples", [](query& q) { q.samples = {10, 20}; });
    check("lengths-differ task_kl", [](query& q) { q.task_kl = {1, 2, 3}; });
    check("lengths-differ tasks", [](query& q) { q.tasks = 5; });
    check("missing-input training_error", [](query& q) { q.training_error = {}; });
    check("missing-input samples", [](query& q) { q.samples = {}; });
    check("missing-input task_bits", [](query& q) { q.task_kl = {}; });
    check("missing-input draws", [](query& q) { q.draws = std::nullopt; });
    check("inputs-conflict task_kl", [](query& q) { q.task_bits = 1; });
    check("inputs-conflict shared_kl", [](query& q) { q.shared_kl = q.shared_bits = 1; });
    check("inputs-conflict draws", [](query& q) { q = {0.1, 100, {}, {}, {}, {}, 10, 1000}; });
    check("out-of-range training_error", [](query& q) { q.training_error.values[3] = 4.2; });
    check("out-of-range training_error", [](query& q) { q.training_error = std::nan(""); });
    check("out-of-range task_kl", [](query& q) { q.task_kl.values[2] = -1; });
    check("out-of-range shared_bits", [](query& q) { q.shared_bits = kb::detail::infinity; });
}
