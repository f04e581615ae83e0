/// C1 and C3, pooled test sets and the next task.
#include "calculator_support.hpp"
#include "closed_forms.hpp"

#include <kernbound/certificates.hpp>

namespace {

/// The left side of Campi and Garatti's equation, as they write it: 1 at the bound.
template <class Real>
Real campi_garatti(int kept, int samples, const Real& risk, double delta) {
    Real sum = 0;
    Real term = 1; // C(m, k) / C(N, k) / (1 - risk)^(N - m)
    for (int m = samples - 1; m >= kept; --m) {
        term *= Real(m + 1 - kept) / (m + 1) / (1 - risk);
        sum += term;
    }
    return delta * sum / samples;
}

/// Points are uniform on [0, 1]^2, and +1 in the quarter below (0.5, 0.5).
kb::training_set<> corner_task(random_source& random, int size) {
    kb::training_set<> set{Eigen::MatrixXd::NullaryExpr(size, 2, [&] { return random.uniform(); }), {}};
    set.labels = 2 * (set.points.rowwise().maxCoeff().array() < 0.5).cast<int>() - 1;
    return set;
}

/// Answers +1 in the least corner that has the positive points, so its true error is known.
struct corner {
    Eigen::RowVector2d top = Eigen::RowVector2d::Zero();

    Eigen::VectorXd operator()(const Eigen::MatrixXd& points) const {
        return 1e-12 - (points.rowwise() - top).rowwise().maxCoeff().array();
    }

    [[nodiscard]] double risk() const { return 0.25 - top.prod(); }
};

corner fit_corner(const kb::training_set<>& set) {
    corner fitted;
    for (Eigen::Index row = 0; row < set.points.rows(); ++row) {
        fitted.top = set.labels(row) > 0 ? fitted.top.cwiseMax(set.points.row(row)) : fitted.top;
    }
    return fitted;
}

kb::evidence counted_task(int size, int errors, int tested) {
    return {.train = kb::outcomes{0, size}, .test = kb::outcomes{errors, tested}};
}

double by_test_sets(const std::vector<kb::evidence>& tasks, double delta = 0.05) {
    return kb::certify(tasks, {.delta = delta})["holdout"].risk.value();
}

int errors_in(random_source& random, int rows, double risk) {
    return static_cast<int>(
        std::ranges::count_if(random.draws(rows), [&](double draw) { return draw < risk; }));
}

} // namespace

TEST_CASE("compression: reference values") {
    CHECK_THAT(kb::compression_bound({{0, 100}}), close_to(0.04386477817, 1e-9));
    CHECK_THAT(kb::compression_bound({{10, 100}}), close_to(0.2051323322, 1e-9));
    CHECK_THAT(kb::compression_bound({{591, 3067}}), close_to(0.2170219847, 1e-9));
    CHECK_THAT(run_json("compression --kept 47 70 85 71 75 --samples 240 --kernels 5 --shared")["risk"],
               close_to(0.3419237341, 1e-9));
    CHECK_THAT(run_json("compression --kept 116 93 16 70 --samples 202 196 82 133")["risk"],
               close_to(0.5589391191, 1e-9));
    CHECK_THAT(kb::compression_bound({{3, 50}, {9, 70}}, {.choices = 5, .sharing = kb::sharing::apart}),
               close_to(kb::compression_bound({{3, 50}, {9, 70}}, {.delta = 0.002}), 1e-12));
    CHECK(kb::compression_bound({{7, 7}, {0, 100}}) == 1);
    CHECK_THAT(run("compression --kept 8 --samples 7"), refusing("out-of-range --kept"));
    CHECK_THAT(run("compression --kept 1 2 --samples 7 8 9"), refusing("inputs-conflict --kept --samples"));
    CHECK_THAT(run("compression --kept 1 --samples 1e16"), refusing("out-of-range --samples"));
}

TEST_CASE("compression is safe and tight, also where it sums in runs") {
    for (const auto& [kept, samples, delta, slack] :
         {std::tuple{0, 1, 0.5, 1e-12}, {5, 60, 1e-200, 1e-10}, {300, 2000, 0.05, 1e-10}}) {
        const double risk = kb::compression_bound({{kept, samples}}, {delta});
        CAPTURE(kept, samples, risk);
        CHECK(campi_garatti<exact>(kept, samples, risk, delta) >= 1);
        CHECK(campi_garatti<exact>(kept, samples, risk * (1 - slack), delta) < 1);
    }
    const long double in_runs = kb::compression_bound({{3, 40'000}}); // too long a sum for 50 digits
    CHECK(campi_garatti(3, 40'000, in_runs, 0.05) >= 1);
    CHECK(campi_garatti(3, 40'000, in_runs * (1 - 1e-7), 0.05) < 1);
    // With nothing kept and many rows, the equation becomes delta (e^x - 1) / x = 1, with x = m risk.
    const double x = 1e15 * kb::compression_bound({{0, 1e15}});
    CHECK_THAT(0.05 * std::expm1(x) / x, close_to(1, 1e-6));
}

TEST_CASE("Pick-to-Learn gives the same model without the samples that it did not keep") {
    random_source random(70);
    // Jointly: one corner for both tasks, which is a little too small unless many rows are given.
    const auto fit = [](const std::vector<kb::training_set<>>& picked) {
        const double shrink =
            1 - 0.3 / static_cast<double>(picked[0].labels.size() + picked[1].labels.size());
        return std::vector(2, corner{shrink * fit_corner(picked[0]).top.cwiseMax(fit_corner(picked[1]).top)});
    };
    const std::vector tasks{corner_task(random, 200), corner_task(random, 120)};
    for (const int rounds : {1, 3, 1000}) {
        int calls = 0;
        const kb::pick_options options{
            .start = 2, .rounds = rounds, .seed = {}, .progress = [&](double) { ++calls; }};
        const auto whole = kb::pick_to_learn(fit, tasks, options);
        CHECK(whole.rounds == calls);
        CHECK(calls <= rounds);
        CHECK(whole.finished == (rounds == 1000));
        CHECK(whole.risk ==
              kb::compression_bound({{whole.kept[0].size(), 200}, {whole.kept[1].size(), 120}}));
        std::vector<kb::training_set<>> fewer;
        for (std::size_t i = 0; i < 2; ++i) {
            const std::set<Eigen::Index> kept(whole.kept[i].begin(), whole.kept[i].end());
            const Eigen::VectorXd scores = whole.predictors[i](tasks[i].points);
            std::vector<Eigen::Index> rows;
            for (Eigen::Index row = 0; row < scores.size(); ++row) {
                CHECK((kept.contains(row) || scores(row) * tasks[i].labels(row) > 0));
                if (kept.contains(row) || row % 5 == 0) {
                    rows.push_back(row);
                }
            }
            fewer.push_back({kb::detail::chosen_rows(tasks[i].points, rows), tasks[i].labels(rows)});
        }
        CHECK(kb::pick_to_learn(fit, fewer, options).predictors[0].top == whole.predictors[0].top);
    }
}

TEST_CASE("Pick-to-Learn shuffles by its seed, takes any number of classes, and checks its input") {
    const kb::training_set<> sorted{Eigen::VectorXd::LinSpaced(90, 0, 89),
                                    Eigen::VectorXi::LinSpaced(90, 0, 89) / 30};
    const auto nearest = [](const kb::training_set<>& picked) {
        return [picked](const Eigen::MatrixXd& points) {
            Eigen::MatrixXd scores = Eigen::MatrixXd::Constant(points.rows(), 3, -1e9);
            for (Eigen::Index row = 0; row < picked.labels.size(); ++row) {
                scores.col(picked.labels(row)) =
                    scores.col(picked.labels(row))
                        .cwiseMax(-(points.array() - picked.points(row)).abs().matrix());
            }
            return scores;
        };
    };
    const auto picked = kb::pick_to_learn(nearest, {sorted});
    CHECK(picked.finished);
    CHECK(picked.risk < 0.3);
    CHECK(!kb::detail::verdicts_from_scores(picked.predictors[0](sorted.points), sorted.labels).wrong.any());
    CHECK(picked.kept == kb::pick_to_learn(nearest, {sorted}).kept);
    CHECK(picked.kept != kb::pick_to_learn(nearest, {sorted}, {.seed = 1}).kept);
    CHECK(kb::pick_to_learn(nearest, {sorted}, {.seed = {}}).kept[0][1] == 30);
    CHECK_CAUSE("out-of-range", kb::detail::verdicts_from_scores(sorted.points, sorted.labels));
    CHECK_CAUSE("out-of-range",
                kb::detail::verdicts_from_scores(sorted.points * std::nan(""), sorted.labels));
    CHECK_CAUSE("out-of-range", kb::pick_to_learn(nearest, {}));
}

TEST_CASE("compression fails no more often than delta allows, and the share of samples kept does") {
    random_source random(71);
    int failures = 0;
    int naive = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const auto picked = kb::pick_to_learn(fit_corner, {corner_task(random, 40), corner_task(random, 20)},
                                              {.delta = 0.02});
        const double risk = (2 * picked.predictors[0].risk() + picked.predictors[1].risk()) / 3;
        // The corner itself depends on two rows of each task at most.
        failures +=
            static_cast<int>(risk > std::min(picked.risk, kb::compression_bound({{2, 40}, {2, 20}}, {0.02})));
        naive += static_cast<int>(risk > 4.0 / 60);
    }
    CHECK(failures <= 6);
    CHECK(naive > 60);
}

TEST_CASE("test sets are pooled when they are even enough") {
    const double hospitals = by_test_sets({counted_task(202, 22, 101), counted_task(196, 24, 98),
                                           counted_task(82, 3, 41), counted_task(133, 19, 67)});
    CHECK_THAT(hospitals, close_to(0.2827663903, 1e-9));
    // sigma is 2/3 with 50 test samples, and less with 49.
    CHECK_THAT(by_test_sets({counted_task(9, 0, 50), counted_task(9, 0, 100)}),
               just_above(betting_by_bisection({{0, 50, 2}, {0, 100}}, 0.05), 1e-9));
    CHECK_THAT(by_test_sets({counted_task(9, 0, 49), counted_task(9, 0, 100)}),
               close_to(1 - (std::pow(0.025, 1.0 / 49) + std::pow(0.025, 0.01)) / 2, 1e-12));
}

TEST_CASE("pooling and the next task fail no more often than delta allows, and the mean test error does") {
    random_source random(72);
    std::array<int, 4> failures{};
    for (int trial = 0; trial < 200; ++trial) {
        const std::vector tasks{counted_task(30, errors_in(random, 50, 0.4), 50),
                                counted_task(10, errors_in(random, 30, 0.08), 30)};
        failures[0] += static_cast<int>(by_test_sets(tasks, 0.1) < 0.32);
        failures[1] += static_cast<int>(kb::detail::test_error(tasks) < 0.32);
        // One task in five is hard, so a new one has the error 0.14.
        std::vector<double> rates(30);
        std::ranges::generate(rates,
                              [&] { return errors_in(random, 5, random.below(5) == 0 ? 0.5 : 0.05) / 5.0; });
        failures[2] += static_cast<int>(kb::next_task_bound(rates, {.delta = 0.1}) < 0.14);
        failures[3] += static_cast<int>(std::reduce(rates.begin(), rates.end()) / 30 < 0.14);
    }
    CHECK(failures[0] <= 20);
    CHECK(failures[2] <= 20);
    CHECK(failures[1] > 60);
    CHECK(failures[3] > 60);
}
