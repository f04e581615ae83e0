#include "closed_forms.hpp"
#include "columns.hpp"
#include "random_problems.hpp"

#include <kernbound/bounds/cortes.hpp>
#include <kernbound/bounds/mohri.hpp>
#include <kernbound/bounds/sharp.hpp>
#include <kernbound/solve.hpp>
#include <kernbound/solve_floor.hpp>

#include <boost/math/special_functions/beta.hpp>

namespace {

static_assert(!kb::bound<kb::floor_multitask> && !kb::bound<kb::floor_lifelong>);
static_assert(!std::convertible_to<kb::lower_limit<double>, double> &&
              !std::convertible_to<kb::lower_limit<kb::count>, kb::count>);

exact total_variation_by_sum(int points, int draws) {
    const exact p = exact(1) / points;
    exact probability = pow(1 - p, draws);
    exact sum = 0;
    for (int hits = 0; hits <= draws; ++hits) {
        sum += probability * abs(exact(hits) / draws - p);
        probability *= p / (1 - p) * (draws - hits) / (hits + 1);
    }
    return points * sum / 2;
}

/// P(Binomial(draws, rate) <= hits), term by term.
exact binomial_by_sum(int hits, const exact& draws, const exact& rate) {
    exact probability = pow(1 - rate, draws);
    exact sum = 0;
    for (int j = 0; j <= hits; ++j) {
        sum += probability;
        probability *= rate / (1 - rate) * (draws - j) / (j + 1);
    }
    return sum;
}

/// F3's s, for P kernels that fit k points by their norm and d by luck.
exact chance_of_lucky_fit(double kernels, int k, int d) {
    const exact all = k + d;
    exact q = k == 0 ? exact(1) : pow(k / all, k);
    for (int i = 1; i <= d; ++i) {
        q *= exact(k + i) / i * d / (2 * all);
    }
    return d == 0 ? exact(1) : 1 - exp(-kernels * q);
}

/// One task of F1's construction at rho = 2, with its features and weights written out: 9 common points and
/// `own` more. Returns the true error less the training margin error of the worst predictor.
double constructed_gap(random_source& random, std::size_t own, int samples) {
    constexpr std::size_t common = 9;
    constexpr double margin = 0.5;
    constexpr double alpha = 0.25;
    std::vector<int> drawn(common + own);
    std::mt19937_64 engine(random.below(1U << 31U));
    int left = samples;
    for (std::size_t x = 0; x < drawn.size(); ++x) {
        drawn[x] = static_cast<int>(std::binomial_distribution<std::int64_t>(
            left, 1.0 / static_cast<double>(drawn.size() - x))(engine));
        left -= drawn[x];
    }
    const double share = 1.0 / static_cast<double>(drawn.size());
    const double shared_weight = margin / 2 / std::sqrt(alpha);
    double squared_norm = shared_weight * shared_weight;
    double gap = 0;
    for (std::size_t x = 0; x < drawn.size(); ++x) {
        const double frequency = static_cast<double>(drawn[x]) / samples;
        const bool served = frequency > share;
        double score = served ? shared_weight : 0;
        if (x < common) {
            const double weight = (served ? 1 : -1) * margin / 2 / std::sqrt(1 - alpha);
            squared_norm += weight * weight;
            score = shared_weight * std::sqrt(alpha) + weight * std::sqrt(1 - alpha);
        }
        gap += (score <= 1e-12 ? share : 0) - (score < margin - 1e-12 ? frequency : 0);
    }
    REQUIRE(squared_norm <= 1 + 1e-12);
    return gap;
}

} // namespace

TEST_CASE("floors: reference values") {
    const auto problem = [](int d) {
        return kb::problem{.family = kb::with_pseudodimension(d), .margin = 0.1};
    };
    const auto samples = [&](int d, int n) { return kb::floor_samples({problem(d)}, {n, 0.1}).at_least; };
    CHECK(count_list{samples(10, 1), samples(10, 10), samples(10, 1000)} == count_list{5632, 5669, 5698});
    CHECK(count_list{samples(1000, 1), samples(1000, 10), samples(1000, 1000)} ==
          count_list{21254, 7235, 5714});
    CHECK(kb::floor_tasks({problem(2)}, {1e6, 0.99}).at_least == 1);
    CHECK(kb::make_solver(kb::floor_multitask{problem(10)}).answer(kb::samples_query{1, 1e-20}).status ==
          kb::status::past_limit);
}

TEST_CASE("F1 counts its points on the safe side, and exactly where it can") {
    const auto points = [](double margin, const kb::kernel_family& family = kb::fixed_kernel()) {
        return kb::detail::floor_points({.family = family, .margin = margin}, 3);
    };
    CHECK(points(0.1) == 360);
    CHECK(points(0.5) == 9);
    CHECK(points(0.125) == 225);
    CHECK(points(1.0 / 3) == 25);
    CHECK(points(0.5, kb::finite_kernels(128)) == 11);
    CHECK(points(0.5, kb::convex_combinations(128)) == 11);
    CHECK(points(0.5, kb::linear_combinations(128)) == 11);
    CHECK(points(0.5, kb::sparse_combinations(5, 511)) == 11);
    CHECK(points(0.5, kb::with_pseudodimension(9)) == 12);
    CHECK(points(0.5, kb::gaussian_full(128)) == 9);
    CHECK(refusal_code(kb::floor_multitask{{.family = kb::fixed_kernel(), .margin = 0.51}}) == "not-covered");
}

TEST_CASE("V agrees with direct binomial sums") {
    for (const int points : {2, 3, 9, 360}) {
        for (const int draws : {1, 2, 3, 4, 9, 10, 359, 360, 361, 720, 2000}) {
            const exact truth = total_variation_by_sum(points, draws);
            const double value = kb::detail::expected_total_variation(points, draws).lower();
            CAPTURE(points, draws);
            CHECK_THAT(-value, just_above(-truth, 1e-11));
        }
    }
    const double normal_limit = std::sqrt(359 / (2 * std::numbers::pi * 1e30));
    CHECK_THAT(kb::detail::expected_total_variation(360, 1e30).lower(), close_to(normal_limit, 1e-11));
}

TEST_CASE("no floor exceeds an upper bound") {
    random_source random(11);
    int positive = 0;
    for (int trial = 0; trial < 600; ++trial) {
        kb::problem problem = random_problem(random);
        const kb::epsilon_query size{random.whole(1, 1e7), random.whole(1, trial % 4 == 0 ? 1e25 : 1e8)};
        const kb::count d = problem.family.published_pseudodimension();
        CAPTURE(trial);
        if (trial % 4 == 0) { // F2 is costly
            CHECK(kb::floor_epsilon(kb::floor_lifelong{problem}, size).at_least <=
                  std::min(gap_of(kb::lifelong{problem}, size), gap_of(kb::sharp_lifelong{problem}, size)));
        }
        problem.sharing = trial % 3 == 0 ? kb::sharing::apart : kb::sharing::shared;
        const double floor = kb::floor_epsilon(kb::floor_multitask{problem}, size).at_least;
        positive += floor > 0 ? 1 : 0;
        CHECK(floor <=
              std::min(gap_of(kb::multitask{problem}, size), gap_of(kb::sharp_multitask{problem}, size)));
        if (d <= 0) {
            CHECK(floor <= std::min(gap_of(kb::rademacher{problem}, size), gap_of(kb::mohri{problem}, size)));
        }
        CHECK((!kb::detail::refusal(kb::cortes{problem}).empty() ||
               floor <= gap_of(kb::cortes{problem}, size)));
    }
    CHECK(positive > 500);
}

TEST_CASE("the counts of F2 and F3 are crossings") {
    random_source random(18);
    for (int trial = 0; trial < 12; ++trial) {
        kb::problem given{.family = kb::finite_kernels(random.whole(1, 1e4)),
                          .margin = random.spread(0.1, 1),
                          .slack = trial % 2 * 0.01};
        const double target = random.spread(0.05, 0.4);
        const kb::count n = kb::floor_tasks(kb::floor_lifelong{given}, {1, target}).at_least;
        CHECK(kb::floor_epsilon(kb::floor_lifelong{given}, {n, 1}).at_least <= target);
        CHECK(kb::floor_epsilon(kb::floor_lifelong{given}, {n - 1, 1}).at_least > target);
        const kb::count m = kb::floor_samples(kb::floor_learner{given}, {2, target}).at_least;
        CHECK(kb::floor_epsilon(kb::floor_learner{given}, {2, m}).at_least <= target);
        CHECK(kb::floor_epsilon(kb::floor_learner{given}, {2, m - 1}).at_least > target);
    }
}

TEST_CASE("F1's count is a crossing") {
    random_source random(12);
    for (int trial = 0; trial < 60; ++trial) {
        const kb::floor_multitask floor{random_problem(random)};
        const kb::samples_query query{random.whole(1, 1e4), random.spread(1e-4, 0.5)};
        const kb::count m = kb::floor_samples(floor, query).at_least;
        CHECK(kb::floor_epsilon(floor, {query.tasks, m}).at_least <= query.epsilon);
        if (m != 1) {
            CHECK(kb::floor_epsilon(floor, {query.tasks, m - 1}).at_least > query.epsilon);
        }
    }
}

TEST_CASE("F1's construction beats the floor, and no bound") {
    constexpr int trials = 400;
    constexpr double delta = 0.2;
    random_source random(13);
    for (const auto& [tasks, d, samples] :
         {std::tuple{1, 0, 300}, {1, 6, 300}, {8, 16, 300}, {2, 6, 100'000'000}}) {
        const kb::problem problem{
            .family = kb::finite_kernels(1 << d), .margin = 0.5, .delta = delta, .sides = 1};
        const kb::epsilon_query size{tasks, samples};
        kb::problem by_pseudodimension = problem;
        by_pseudodimension.family = kb::with_pseudodimension(d);
        std::vector<double> gaps(trials);
        for (double& mean : gaps) {
            for (int task = 0; task < tasks; ++task) {
                mean += constructed_gap(random, d / tasks, samples) / tasks;
            }
        }
        const auto exceeded = [&](double level) {
            return std::ranges::count_if(gaps, [&](double x) { return x > level; });
        };
        constexpr auto allowed = static_cast<int>(delta * trials);
        CAPTURE(tasks, d);
        CHECK(gap_of(kb::sharp_multitask{problem}, size) < 0.25);
        CHECK(exceeded(gap_of(kb::sharp_multitask{problem}, size)) <= allowed);
        CHECK(exceeded(gap_of(kb::sharp_multitask{by_pseudodimension}, size)) <= allowed);
        if (samples > 300) { // Theorem 3.3 is vacuous on fewer
            CHECK(gap_of(kb::multitask{problem}, size) < 0.25);
            CHECK(exceeded(gap_of(kb::multitask{problem}, size)) <= allowed);
        }
        if (d <= 0) {
            CHECK(exceeded(std::min(gap_of(kb::mohri{problem}, size),
                                    gap_of(kb::rademacher{problem}, size))) <= allowed);
        }
        CHECK(exceeded(kb::floor_epsilon(kb::floor_multitask{problem}, size).at_least) > allowed);
    }
}

TEST_CASE("a binomial rate is rounded down, and tightly") {
    random_source random(15);
    for (int trial = 0; trial < 60; ++trial) {
        const int hits = static_cast<int>(random.whole(1, 200).to_double()) - 1;
        const kb::count draws = random.whole(1, trial % 2 == 0 ? 300 : 1e20) + hits;
        const double log_chance = -random.spread(trial % 3 == 0 ? 1e-20 : 0.01, 20);
        const exact rate = kb::detail::binomial_rate_down(hits, draws, log_chance);
        CAPTURE(hits, draws, log_chance);
        CHECK(binomial_by_sum(hits, to_exact(draws), rate) > exp(exact(log_chance)));
        const exact higher = rate * (1 + 1e-10);
        CHECK((higher >= 1 || binomial_by_sum(hits, to_exact(draws), higher) < exp(exact(log_chance))));
    }
    CHECK(kb::detail::binomial_rate_down(5, 5, -1) == 1);
    CHECK(kb::detail::binomial_rate_down(5, 9, 0) == 0);
}

TEST_CASE("past a variance of 1e5, a binomial rate loses less than one hit") {
    for (const auto& [hits, draws] : {std::pair{250'000.0, 5e5}, {200'000.0, 1e9}}) {
        for (const double log_chance : {-1e-30, -0.03, -0.69, -0.7, -3.0, -300.0}) {
            const double truth = boost::math::ibetac_inv(hits + 1, draws - hits, std::exp(log_chance));
            const double from_complement =
                boost::math::ibeta_inv(hits + 1, draws - hits, -std::expm1(log_chance));
            const double lost = (log_chance < -0.5 ? truth : from_complement) -
                                kb::detail::binomial_rate_down(hits, draws, log_chance);
            CAPTURE(hits, log_chance);
            CHECK(lost > 0);
            CHECK(lost < 1 / draws);
        }
    }
}

TEST_CASE("F2: reference values") {
    const auto floor = [](const kb::kernel_family& family) {
        return kb::floor_lifelong{{.family = family, .margin = 0.1}};
    };
    const auto tasks = [&](const kb::kernel_family& family) {
        return kb::floor_tasks(floor(family), {1e6, 0.1}).at_least;
    };
    CHECK(count_list{tasks(kb::fixed_kernel()), tasks(kb::gaussian())} == count_list{76, 76});
    CHECK(count_list{tasks(kb::finite_kernels(1000)), tasks(kb::sparse_combinations(5, 1000))} ==
          count_list{380, 380});
    CHECK(tasks(kb::with_pseudodimension(10)) == tasks(kb::finite_kernels(1024)));
    CHECK_THAT(kb::floor_epsilon(floor(kb::finite_kernels(1000)), {300, 1}).at_least,
               close_to(0.112256591, 1e-8));
    // Many tasks tend to the normal limit, which for one kernel is 1.6449 deviations.
    CHECK_THAT(kb::floor_epsilon(floor(kb::fixed_kernel()), {1e18, 1}).at_least,
               close_to(1.6448536 / 2e9, 1e-5));
    // Where 2^d kernels outnumber the tasks' outcomes, j = n gives 1 - (ln(1/0.95) / 2^d)^(1/n).
    CHECK_THAT(kb::floor_epsilon(floor(kb::with_pseudodimension(5000)), {2000, 1}).at_least,
               close_to(1 - std::pow(-std::log(0.95), 1 / 2000.0) / std::pow(2, 2.5), 1e-11));
}

TEST_CASE("F2's construction passes the floor with a chance above delta, and passes nothing higher") {
    random_source random(16);
    for (int trial = 0; trial < 40; ++trial) {
        const double delta = random.spread(1e-15, 0.4);
        const kb::count kernels = random.whole(1, 1e12);
        const int tasks = static_cast<int>(random.whole(1, 300).to_double());
        const auto chance_of_gap = [&](const exact& gap) {
            exact most = 0;
            for (const int failed : {tasks / 2, 0}) {
                const exact rate = gap + exact(failed) / tasks;
                const exact of_one = rate < 1 ? binomial_by_sum(failed, tasks, rate) : exact(0);
                most = std::max<exact>(most, 1 - pow(1 - of_one, to_exact(kernels)));
            }
            return most;
        };
        const kb::floor_lifelong floor{{.family = kb::finite_kernels(kernels), .margin = 1, .delta = delta}};
        const double gap = kb::floor_epsilon(floor, {tasks, 1}).at_least;
        CAPTURE(trial, gap);
        CHECK(chance_of_gap(gap) > delta);
        CHECK(chance_of_gap(gap + 1e-9) < delta);
    }
}

TEST_CASE("F3: reference values") {
    kb::problem given{.family = kb::fixed_kernel(), .margin = just_below_a_tenth};
    const auto one_and_hundred = [&] {
        return count_list{samples_for(kb::floor_learner{given}, 1),
                          samples_for(kb::floor_learner{given}, 100)};
    };
    CHECK(one_and_hundred() == count_list{576, 419});
    CHECK_THAT(kb::floor_epsilon(kb::floor_learner{given}, {100, 400}).at_least, close_to(0.104866053, 1e-8));
    given.slack = 0.01;
    CHECK(one_and_hundred() == count_list{948, 692});
    CHECK_THAT(kb::floor_epsilon(kb::floor_learner{given}, {100, 1e30}).at_least, close_to(0.005, 1e-9));
    given = {.family = kb::sparse_combinations(5, 1000),
             .margin = just_below_a_tenth,
             .sharing = kb::sharing::apart};
    CHECK(one_and_hundred() == count_list{606, 440});
}

TEST_CASE("F3 is just below its best d in 50 digits") {
    random_source random(17);
    for (int trial = 0; trial < 40; ++trial) {
        const double delta = random.spread(1e-9, 0.5);
        const double kernels = random.whole(1, 1e7).to_double();
        const kb::problem given{.family = kb::finite_kernels(kernels),
                                .margin = random.spread(0.2, 1),
                                .delta = delta,
                                .sharing = trial % 3 == 0 ? kb::sharing::shared : kb::sharing::apart,
                                .slack = trial % 2 * random.uniform(0, 0.02)};
        const double n = random.whole(1, trial % 3 == 0 ? 6 : 1e5).to_double();
        const double m = random.whole(100, 1000).to_double();
        const double own = given.sharing == kb::sharing::apart || n == 1
                               ? kernels
                               : std::exp2(std::floor(std::log2(kernels) / n));
        const int k = static_cast<int>(
            std::pow(std::sqrt(std::pow(given.margin, -2) - 1) + std::sqrt(m * given.slack), 2));
        const auto chance_that_all_fit = [&](const exact& error) {
            exact most = 0;
            for (int d = 0; d <= std::log2(own); ++d) {
                most = std::max<exact>(most,
                                       chance_of_lucky_fit(own, k, d) * binomial_by_sum(k + d, m, 2 * error));
            }
            return exact(pow(most, n));
        };
        const double error = kb::floor_epsilon(kb::floor_learner{given}, {n, m}).at_least;
        CAPTURE(trial, error);
        CHECK(chance_that_all_fit(error) > delta);
        CHECK(chance_that_all_fit(error * (1 + 1e-9)) < delta);
    }
}

TEST_CASE("the floors answer at the limits of their inputs") {
    for (const kb::kernel_family& family :
         {kb::fixed_kernel(), kb::finite_kernels(1e30), kb::with_pseudodimension(1e15)}) {
        for (const auto& [margin, log_delta, slack] :
             {std::tuple{1.0, -1e100, 0.0}, {1e-50, -1e-300, 1e300}, {0.1, -3.0, 0.5}}) {
            const kb::problem given{
                .family = family, .margin = margin, .delta = kb::log_delta(log_delta), .slack = slack};
            for (const kb::epsilon_query& size :
                 {kb::epsilon_query{1, 1}, {1, 1e30}, {1e30, 1}, {1e30, 1e30}}) {
                CAPTURE(family.name(), margin, size.tasks, size.samples);
                const double error = kb::floor_epsilon(kb::floor_learner{given}, size).at_least;
                const double gap = kb::floor_epsilon(kb::floor_lifelong{given}, size).at_least;
                CHECK((error >= 0 && error <= 0.5));
                CHECK((gap >= 0 && gap <= gap_of(kb::sharp_lifelong{given}, size)));
            }
        }
    }
}
