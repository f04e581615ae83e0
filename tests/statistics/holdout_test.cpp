#include "closed_forms.hpp"
#include "table_support.hpp"

#include <kernbound/statistics/holdout.hpp>

namespace {

using task_counts = std::vector<std::array<int, 2>>; // errors and samples

kb::test_tally tally_of(const task_counts& tasks, int copies = 1) {
    kb::test_tally tally;
    for (int copy = 0; copy < copies; ++copy) {
        for (const auto& [errors, samples] : tasks) {
            tally.add_task("a task", samples, {errors});
        }
    }
    return tally;
}

void check_ends(const kb::confidence_interval& found, double lower, double upper) {
    CHECK_THAT(found.lower, close_to(lower, 1e-8));
    CHECK_THAT(found.upper, close_to(upper, 1e-8));
}

void add_times(kb::test_tally& tally, int times, const std::string& task, const char* label, const char* own,
               std::optional<std::string_view> rival = {}) {
    for (int each = 0; each < times; ++each) {
        tally.add_labels(task, label, own, rival);
    }
}

double binomial_chance(int errors, int samples, double rate) {
    return std::exp(std::lgamma(samples + 1) - std::lgamma(errors + 1) - std::lgamma(samples - errors + 1)) *
           std::pow(rate, errors) * std::pow(1 - rate, samples - errors);
}

/// The exact chances that an interval lies below the truth, and above it.
struct misses {
    double truth;
    double below = 0;
    double above = 0;

    void add(const kb::confidence_interval& found, double chance) {
        below += found.upper < truth ? chance : 0;
        above += found.lower > truth ? chance : 0;
    }
};

double largest_miss(const std::vector<misses>& laws) {
    double largest = 0;
    for (const misses& each : laws) {
        largest = std::max({largest, each.below, each.above});
    }
    return largest;
}

task_counts four_hospitals() {
    return {{22, 101}, {24, 98}, {3, 41}, {19, 67}};
}

kb::holdout_result equally(const kb::test_tally& tally) {
    return kb::holdout(tally, {.weights = kb::task_weights::equal});
}

} // namespace

TEST_CASE("E is just above a plain search, for any values and weights") {
    random_source random(170);
    for (int trial = 0; trial < 40; ++trial) {
        std::vector<alike_variables> plain;
        std::vector<kb::detail::weighted_values> groups;
        for (std::size_t left = 1 + random.below(5); left > 0; --left) {
            const double value = std::clamp(random.uniform(-0.3, 1.1), 0.0, 1.0);
            plain.push_back({value, random.whole(1, 1e4).to_double(), random.spread(0.01, 1)});
            groups.push_back({plain.back().weight, {{value, value, plain.back().times}}});
        }
        const double delta = random.spread(1e-9, 0.5);
        CAPTURE(trial);
        CHECK_THAT(kb::detail::mean_at_most(groups, delta),
                   just_above(betting_by_bisection(plain, delta), 1e-8));
    }
}

TEST_CASE("so it is for many distinct values, whose factors it multiplies") {
    random_source random(174);
    std::vector<double> rates;
    std::vector<alike_variables> plain;
    while (rates.size() < 1100) {
        plain.push_back({rates.emplace_back(std::pow(random.uniform(), 9)), 1});
    }
    CHECK_THAT(kb::next_task_bound(rates, {.delta = 1e-9}),
               just_above(betting_by_bisection(plain, 1e-9), 1e-10));
}

TEST_CASE("error rates, classes and a clipped loss have their reference intervals") {
    const kb::holdout_result by_size = kb::holdout(tally_of(four_hospitals()));
    check_ends(by_size.error, 0.1763051918, 0.2721559759);
    CHECK(by_size.risk == kb::test_set_bound({68, 307}, 0.05));
    CHECK_THAT(by_size.tasks.at(2).upper, close_to(kb::test_set_bound({3, 41}, 0.05 / 8), 1e-11));
    check_ends(equally(tally_of(four_hospitals())).error, 0.1468745728, 0.2739188332);
    check_ends(kb::holdout(tally_of(four_hospitals()), {.delta = 0.5, .kernels = 10}).error, 0.1763051918,
               0.2721559759);

    kb::test_tally labels;
    add_times(labels, 8, "", "ill", "well");
    add_times(labels, 32, "", "ill", "ill");
    add_times(labels, 30, "", "well", "ill");
    add_times(labels, 570, "", "well", "well");
    check_ends(*kb::holdout(labels).balanced, 0.05776883566, 0.2319952728);
    CHECK(kb::holdout(labels).classes.at(0).estimate == 0.2);
    labels.add_labels("", "ill", "unsure");
    CHECK(!kb::holdout(labels).balanced);

    kb::test_tally absolute({kb::loss_kind::absolute, 4});
    kb::test_tally squared({kb::loss_kind::squared, 4});
    for (int at = 0; at < 1000; ++at) {
        const double share = at < 95 ? 0.1 : 50.0 * static_cast<int>(at < 100);
        absolute.add_values("", 7, 7 - 4 * share);
        squared.add_values("", 7, 7 + 4 * std::sqrt(share));
    }
    check_ends(kb::holdout(absolute).error, 4 * 0.009657126498, 4 * 0.02338459071);
    check_ends(kb::holdout(squared).error, 16 * 0.009657126498, 16 * 0.02338459071);
}

TEST_CASE("gains and new tasks have their reference intervals") {
    const task_counts wins_and_losses{{12, 3}, {9, 4}, {4, 1}, {10, 2}};
    kb::test_tally paired;
    kb::test_tally swapped;
    kb::test_tally counted;
    for (std::size_t at = 0; at < 4; ++at) {
        const auto [errors, samples] = four_hospitals().at(at);
        const auto [wins, losses] = wins_and_losses[at];
        for (const auto& [times, own, rival] :
             {std::tuple{wins, "1", "0"}, {losses, "0", "1"}, {samples - wins - losses, "1", "1"}}) {
            add_times(paired, times, std::to_string(at), "1", own, rival);
            add_times(swapped, times, std::to_string(at), "1", rival, own);
        }
        counted.add_task("", samples, {errors}, kb::detail::count_range{errors + wins - losses});
    }
    check_ends(*equally(paired).gain, 0.02267168842, 0.1496103625);
    check_ends(*equally(counted).gain, -0.02683882133, 0.1924705373);
    CHECK(equally(paired).gain->verdict == kb::gain_verdict::better);
    CHECK(equally(swapped).gain->verdict == kb::gain_verdict::worse);
    CHECK(equally(counted).gain->verdict == kb::gain_verdict::undecided);

    kb::test_tally many;
    for (int copy = 0; copy < 50; ++copy) {
        for (const auto& [own, rival] : task_counts{{5, 4}, {10, 14}, {15, 24}, {10, 14}}) {
            many.add_task("", 100, {own}, kb::detail::count_range{rival});
        }
    }
    CHECK(!kb::holdout(many).next_task);
    const kb::next_task_result next = *kb::holdout(many, {.held_out = true}).next_task;
    CHECK_THAT(next.risk, close_to(0.1140652487, 1e-9));
    CHECK_THAT(*next.quantile, close_to(0.1638851776, 1e-9));
    check_ends(*next.gain, 0.0204031552, 0.0581841216);
    // 0.9^n falls below 0.05 at n = 29.
    CHECK(!kb::holdout(tally_of({{0, 9}}, 28), {.held_out = true}).next_task->quantile);
    CHECK(kb::holdout(tally_of({{0, 9}}, 29), {.held_out = true}).next_task->quantile);
}

TEST_CASE("each side of a mean error's interval fails with a chance of at most delta/2, summed exactly") {
    for (const kb::task_weights weights : {kb::task_weights::size, kb::task_weights::equal}) {
        for (const double delta : {0.1, 0.5}) {
            const double first = weights == kb::task_weights::size ? 4 / 13.0 : 0.5;
            const auto rates = [](std::size_t law) {
                return std::array{std::floor(static_cast<double>(law) / 21) / 20,
                                  static_cast<double>(law % 21) / 20};
            };
            std::vector<misses> laws;
            for (std::size_t law = 0; law < 440; ++law) {
                laws.push_back({first * rates(law)[0] + (1 - first) * rates(law)[1]});
            }
            for (int outcome = 0; outcome < 50; ++outcome) {
                const auto found = kb::holdout(tally_of({{outcome / 10, 4}, {outcome % 10, 9}}),
                                               {.delta = delta, .weights = weights});
                for (std::size_t law = 0; law < laws.size(); ++law) {
                    laws[law].add(found.error, binomial_chance(outcome / 10, 4, rates(law)[0]) *
                                                   binomial_chance(outcome % 10, 9, rates(law)[1]));
                }
            }
            CHECK(largest_miss(laws) <= delta / 2);
            CHECK(largest_miss(laws) > delta / 5);
        }
    }
}

TEST_CASE("so does each side of a gain's, and counts alone give a wider interval") {
    const task_counts percents{{5, 0},   {10, 30}, {50, 5},
                               {45, 45}, {80, 20}, {0, 25}}; // of wins and of losses
    std::vector<misses> laws;
    for (const auto& [win, loss] : percents) {
        laws.push_back({(win - loss) / 100.0});
    }
    for (int wins = 0; wins <= 12; ++wins) {
        for (int losses = 0; wins + losses <= 12; ++losses) {
            kb::test_tally paired;
            const int both = (12 - wins - losses) / 2;
            for (int at = 0; at < 12; ++at) {
                paired.add_marks("", {at >= wins && at < wins + losses + both,
                                      at < wins || (at >= wins + losses && at < wins + losses + both)});
            }
            const kb::gain_interval gain = *kb::holdout(paired, {.delta = 0.2}).gain;
            for (std::size_t law = 0; law < laws.size(); ++law) {
                const auto [win, loss] = percents[law];
                laws[law].add(gain, binomial_chance(wins, 12, win / 100.0) *
                                        binomial_chance(losses, 12 - wins, loss / (100.0 - win)));
            }
            kb::test_tally counted;
            counted.add_task("", 12, {losses + both}, kb::detail::count_range{wins + both});
            const kb::gain_interval wide = *kb::holdout(counted, {.delta = 0.2}).gain;
            REQUIRE(wide.lower <= gain.lower + 1e-9);
            REQUIRE(wide.upper >= gain.upper - 1e-9);
        }
    }
    CHECK(largest_miss(laws) <= 0.1);
    CHECK(largest_miss(laws) > 0.02);
}

TEST_CASE("one side is never looser than two, under either weights") {
    random_source random(175);
    for (int trial = 0; trial < 30; ++trial) {
        task_counts tasks(1 + random.below(5));
        for (auto& [errors, samples] : tasks) {
            samples = 1 + static_cast<int>(random.below(200));
            errors = static_cast<int>(random.below(samples));
        }
        for (const kb::holdout_result& found : {equally(tally_of(tasks)), kb::holdout(tally_of(tasks))}) {
            CHECK(found.risk <= found.error.upper);
        }
    }
    const kb::test_tally hospitals = tally_of(four_hospitals());
    CHECK_THAT(kb::holdout(hospitals, {.delta = 0.025, .weights = kb::task_weights::equal}).risk,
               close_to(0.2739188332, 1e-8));
}

TEST_CASE("the quick way to Clopper and Pearson's bound is just above the search") {
    random_source random(176);
    for (int trial = 0; trial < 60; ++trial) {
        const kb::count samples = random.whole(1, 1e5);
        const kb::count errors =
            std::round(samples.to_double() * std::clamp(random.uniform(-0.1, 1.1), 0.0, 1.0));
        const kb::failure_probability delta = kb::log_delta(-random.spread(0.5, 400));
        CHECK_THAT(kb::detail::quick_test_set_bound({errors, samples}, delta),
                   just_above(kb::test_set_bound({errors, samples}, delta) * (1 - 1e-14), 2e-9));
    }
}

TEST_CASE("the rivals share delta, and so do their gains on tasks") {
    const auto tally_with = [](const kb::detail::rival_list<std::string_view>& wins,
                               const kb::detail::rival_list<std::string_view>& losses, int tasks) {
        kb::test_tally tally;
        for (int task = 0; task < tasks; ++task) {
            tally.add_labels(std::to_string(task), "a", "a", wins, 40);
            tally.add_labels(std::to_string(task), "b", "a", losses, 20);
        }
        return tally;
    };
    const kb::holdout_result both = kb::holdout(tally_with({"b", "a"}, {"b", "a"}, 3));
    const kb::gain_interval alone = *kb::holdout(tally_with("b", "b", 3), {.delta = 0.05 / 2}).gain;
    const kb::gain_interval task = *kb::holdout(tally_with("b", "b", 1), {.delta = 0.05 / 6}).gain;
    check_ends(both.rivals.at(0).gain, alone.lower, alone.upper);
    check_ends(both.rivals.at(0).tasks.at(2), task.lower, task.upper);
    CHECK(both.rivals.at(0).error.estimate == 40 / 60.0);
    CHECK(both.rivals.at(1).gain.estimate == 0);
    CHECK(!both.gain);
    CHECK(has_code(both.remarks, "class-mix-assumed"));

    double tail = 0;
    for (int losses = 0; losses <= 20; ++losses) {
        tail += binomial_chance(losses, 60, 0.5);
    }
    CHECK_THAT(*task.p_value, close_to(2 * tail, 1e-10));
    CHECK(!alone.p_value);
    CHECK(!kb::holdout(tally_with("b", "b", 1), {.kernels = 2}).gain->p_value);
    CHECK(kb::holdout(tally_with("a", "a", 1)).gain->p_value == 1);
}

TEST_CASE("a new task's bound has its reference values") {
    CHECK_THAT(kb::next_task_bound(std::vector(20, 0.0)), just_above(1 - std::pow(0.05, 0.05), 1e-10));
    std::vector<double> rates;
    for (int repeat = 0; repeat < 50; ++repeat) {
        rates.insert(rates.end(), {0.05, 0.1, 0.15, 0.1});
    }
    CHECK_THAT(kb::next_task_bound(rates), close_to(0.1140652487, 1e-9));
    CHECK_THAT(kb::next_task_bound(rates, {.kernels = 20}), close_to(0.1272364754, 1e-9));
    CHECK(kb::next_task_bound({1, 1}) == 1);
}

TEST_CASE("a long call can be interrupted") {
    int checks = 0;
    {
        const kb::interruptible scope([&] {
            if (++checks == 3) {
                throw std::domain_error("stopped");
            }
        });
        CHECK_REFUSED("stopped", kb::next_task_bound({0.1, 0.3, 0.2}));
    }
    CHECK(kb::next_task_bound({0.1, 0.3, 0.2}) < 1);
    CHECK(checks == 3);
}
