#include "columns.hpp"
#include "random_problems.hpp"

#include <kernbound/bounds/sharp.hpp>
#include <kernbound/bounds/sharp_unequal.hpp>
#include <kernbound/solve.hpp>

#include <numbers>

namespace {

/// The results as docs/proofs/sharp.md states them, minimised by trying a dense grid.
struct brute_force {
    double rho, n, m, log_confidence;
    bool lifelong;

    [[nodiscard]] double a(double ratio) const {
        return std::min(1.0, ratio / (std::sqrt(m) - 1 / std::sqrt(2 * std::numbers::pi)));
    }
    [[nodiscard]] double deviation(double log_size) const {
        return std::sqrt((log_confidence + log_size) / (2 * n * (lifelong ? 1 : m)));
    }

    static double log_choose(double total, double k) {
        double sum = 0;
        for (int i = 1; i <= k; ++i) {
            sum += std::log((total - k + i) / i);
        }
        return sum;
    }

    template <class Cost>
    static double least_over_integers(double first, double last, Cost cost) {
        double least = cost(first);
        for (double k = first; (k = std::ceil(k * 1.01)) < last;) {
            least = std::min(least, cost(k));
        }
        return least;
    }

    [[nodiscard]] double net(double d) const {
        double least = 1e9;
        for (int step = 0; step < 1000; ++step) {
            const double tau = std::exp(-0.06 * step);
            const double spread = deviation(1 + std::log(d + 1) + d * std::log(2 * std::numbers::e / tau));
            least = std::min(least, least_over_integers(2, 1e5, [&](double c) {
                                 return (lifelong ? a(rho) + c / (c - 1) * spread
                                                  : c / (c - 1) * (a(rho) + spread)) +
                                        c * rho * std::sqrt(2 * tau);
                             }));
        }
        return least;
    }

    [[nodiscard]] double grid(double k, double all) const {
        return least_over_integers(1, 1e13, [&](double g) {
            return (lifelong ? a(rho) + rho * std::sqrt((k - 1) / g) : a(rho * std::sqrt((g + k - 1) / g))) +
                   deviation(log_choose(all, k) + log_choose(g + k - 2, k - 1));
        });
    }

    [[nodiscard]] double chaos(double all) const {
        const double share = std::log(all) / n;
        return lifelong
                   ? 1e9
                   : 2 * rho / std::sqrt(m) * std::sqrt(1 + 2 * std::sqrt(share) + 2 * share) + deviation(0);
    }
};

} // namespace

TEST_CASE("sharp multi-task bounds: reference values") {
    struct row {
        kb::kernel_family family;
        std::array<int, 3> samples;
        std::string_view result;
    };
    for (const row& expected : {row{kb::fixed_kernel(), {12981, 10958, 10167}, "S1"},
                                row{kb::finite_kernels(10), {13842, 11205, 10190}, "S1"},
                                row{kb::with_pseudodimension(10), {51707, 20248, 11038}, "S2"},
                                row{kb::with_pseudodimension(1000), {1712033, 237037, 20120}, "S2"},
                                row{kb::convex_combinations(10), {21020, 13546, 10469}, "S3"},
                                row{kb::sparse_combinations(5, 1000), {22986, 13759, 10450}, "S3"},
                                row{kb::convex_combinations(1e6), {1475403, 248822, 50702}, "S4"}}) {
        const kb::sharp_multitask bound{{.family = expected.family, .margin = 0.1}};
        const std::array tasks{1, 10, 1000};
        for (std::size_t i = 0; i < tasks.size(); ++i) {
            CHECK(kb::required_samples(bound, {tasks.at(i), 0.1}).value() == expected.samples.at(i));
            CHECK(kb::explain(bound, {tasks.at(i), expected.samples.at(i)}).result == expected.result);
        }
    }
    CHECK(samples_for(kb::sharp_multitask{{.family = kb::fixed_kernel(), .margin = 0.1}}, 100) == 10354);
    kb::problem sparse{.family = kb::sparse_combinations(5, 1000), .margin = 0.1};
    CHECK(kb::required_samples(kb::sharp_multitask{sparse}, {100, 0.1}).value() == 11228);
    sparse.sharing = kb::sharing::apart;
    CHECK(kb::required_samples(kb::sharp_multitask{sparse}, {100, 0.1}).value() == 22418);
}

TEST_CASE("sharp lifelong bounds: reference values") {
    const auto tasks = [](const kb::kernel_family& family) {
        return kb::required_tasks(kb::sharp_lifelong{{.family = family, .margin = 0.1}}, {1e6, 0.1}).value();
    };
    CHECK(tasks(kb::fixed_kernel()) == 228);
    CHECK(tasks(kb::finite_kernels(1000)) == 655);
    CHECK(tasks(kb::finite_kernels(10)) == 370);
    CHECK(tasks(kb::with_pseudodimension(10)) == 18451);
    CHECK(tasks(kb::with_pseudodimension(1000)) == 1794765);
    CHECK(tasks(kb::sparse_combinations(5, 1000)) == 6647);
}

TEST_CASE("the optimisers match brute force") {
    random_source random(10);
    for (int trial = 0; trial < 60; ++trial) {
        const double k = random.whole(1, 30).to_double();
        const double all = k + (trial % 4 == 0 ? 0 : random.whole(1, 1e6).to_double());
        const bool convex = trial % 3 != 0;
        const double delta = random.spread(1e-12, 0.5);
        const kb::problem problem{.family =
                                      convex ? kb::sparse_combinations(k, all) : kb::with_pseudodimension(k),
                                  .margin = random.spread(0.02, 1),
                                  .delta = delta,
                                  .sides = 1};
        const bool lifelong = trial % 2 == 1;
        const brute_force direct{1 / problem.margin, random.whole(lifelong ? 3000 : 1, 1e5).to_double(),
                                 random.whole(1e5, 1e7).to_double(), -std::log(delta), lifelong};
        double least = direct.net(problem.family.tightest_pseudodimension().to_double());
        least = convex ? std::min({least, direct.grid(k, all), direct.chaos(all)}) : least;
        const kb::epsilon_query size{direct.n, direct.m};
        const double found = lifelong ? kb::guaranteed_epsilon(kb::sharp_lifelong{problem}, size).value()
                                      : kb::guaranteed_epsilon(kb::sharp_multitask{problem}, size).value();
        CAPTURE(trial, found, least);
        CHECK(found <= least * (1 + 1e-8));
        CHECK(found >= least * (1 - 1e-4)); // the grid's own coarseness
    }
}

TEST_CASE("the parameters that are reported give the epsilon that is reported") {
    const kb::sharp_multitask bound{{.family = kb::with_pseudodimension(10), .margin = 0.1}};
    const kb::explanation parts = kb::explain(bound, {10, 1e5});
    REQUIRE(parts.parameters.size() == 2);
    const double c = parts.parameters[0].value;
    const double tau = parts.parameters[1].value;
    const brute_force direct{10, 10, 1e5, std::log(40), false};
    const double net = std::log(std::numbers::e * 11 * std::pow(2 * std::numbers::e / tau, 10));
    CHECK(c == std::floor(c));
    CHECK_THAT(
        gap_of(bound, {10, 1e5}),
        close_to(c / (c - 1) * (direct.a(10) + direct.deviation(net)) + c * 10 * std::sqrt(2 * tau), 1e-12));
    CHECK_THAT(kb::limit_in_tasks(bound, {1e5}).value(), close_to(direct.a(10), 1e-12));
    CHECK(kb::limit_in_samples(bound, {10}).value() == 0);
}

TEST_CASE("S1 with unequal sizes") {
    kb::sharp_unequal bound{.problem = {.family = kb::finite_kernels(4), .margin = 0.5},
                            .sizes = {400, 1600}};
    const auto a = [](int m) { return static_cast<double>(exact_lemma_b(2, m)); };
    const auto expected = [&](double w, double events) {
        return w * a(400) + (1 - w) * a(1600) +
               std::sqrt(std::log(events / 0.05) * (w * w / 400 + (1 - w) * (1 - w) / 1600) / 2);
    };
    CHECK_THAT(gap_of(bound, {.samples = 1}), close_to(expected(0.5, 8), 1e-13));
    bound.weights = {1, 4};
    CHECK_THAT(gap_of(bound, {.samples = 1}), close_to(expected(0.2, 8), 1e-13));
    CHECK(kb::required_samples(bound, {.epsilon = expected(0.2, 8) / 2.99}).value() == 9);
    bound.problem.sharing = kb::sharing::apart;
    CHECK_THAT(gap_of(bound, {.samples = 1}), close_to(expected(0.2, 32), 1e-13));
    bound.weights = {1};
    CHECK(refusal_code(bound) == "out-of-range");
}

TEST_CASE("Lemma B is just above its form in 50 digits") {
    const auto gap = [](double rho, kb::count m) {
        return kb::detail::expected_gap(kb::detail::enclosure(rho), kb::detail::enclosure(m)).upper();
    };
    CHECK_THAT(gap(10, 10'000), close_to(0.100400540, 1e-8));
    CHECK(gap(1, 1) == 1);
    random_source random(14);
    for (int trial = 0; trial < 100; ++trial) {
        const double rho = random.spread(1e-3, 1e3);
        const kb::count m = random.whole(1, trial % 2 == 0 ? 20 : 1e30);
        CHECK_THAT(gap(rho, m), just_above(exact_lemma_b(rho, to_exact(m)), 1e-14));
    }
}

TEST_CASE("S3 pays for its rounding in proportion to A, which is not linear in 1/sqrt(m)") {
    const kb::problem given{.family = kb::sparse_combinations(5, 1000), .margin = 0.1};
    const auto in = kb::detail::inputs_for<double>(kb::sharp_multitask{given}, kb::epsilon_query{1, 10'000});
    CHECK_THAT(kb::detail::multitask_setting_of(given, in).cost_of_added_weight(0.8),
               close_to(0.034300920, 1e-7));

    const kb::sharp_multitask bound{{.family = kb::convex_combinations(2), .margin = 1}};
    for (const int m : {9, 30, 10'000}) {
        const kb::explanation parts = kb::explain(bound, {20, m});
        REQUIRE(parts.result == "S3");
        const exact g = parameter_of(parts, "g");
        CHECK_THAT(gap_of(bound, {20, m}), just_above(exact(exact_lemma_b(sqrt((g + 1) / g), m) +
                                                            sqrt(log(2 * g / 0.05) / (40 * m)))));
    }
}

TEST_CASE("unequal sizes add up each task's own A") {
    kb::sharp_unequal bound{.problem = {.family = kb::fixed_kernel(), .margin = 1}, .sizes = {4, 1'000'000}};
    CHECK_THAT(kb::limit_in_tasks(bound, {1}).value(), close_to(0.312793750, 1e-8));
    bound.sizes = {1, 1'000'000}; // the first task's gap is at most 1
    CHECK_THAT(kb::limit_in_tasks(bound, {1}).value(), just_above(exact((1 + exact_lemma_b(1, 1e6)) / 2)));

    bound.problem.family = kb::convex_combinations(2);
    bound.sizes = {9, 1'000'000};
    const exact g = parameter_of(kb::explain(bound, {50, 1}), "g");
    const exact rho = sqrt((g + 1) / g);
    const exact squares = (exact(1) / 9 + exact(1) / 1'000'000) / 200;
    CHECK_THAT(gap_of(bound, {50, 1}),
               just_above(exact((exact_lemma_b(rho, 9) + exact_lemma_b(rho, 1e6)) / 2 +
                                sqrt(log(2 * g / 0.05) * squares / 2))));

    for (const kb::kernel_family& family : {kb::with_pseudodimension(5), kb::convex_combinations(1e6)}) {
        const kb::problem given{.family = family, .margin = 0.1};
        CHECK_THAT(gap_of(kb::sharp_unequal{given, {300, 300}}, {5, 1000}),
                   close_to(gap_of(kb::sharp_multitask{given}, {10, 300'000}), 1e-10));
    }
}
