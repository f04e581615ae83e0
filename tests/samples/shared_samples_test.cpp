#include "support.hpp"

#include <kernbound/samples/check_samples.hpp>

namespace {

Eigen::MatrixXd uniform_points(random_source& random, int rows, int columns) {
    return Eigen::MatrixXd::NullaryExpr(rows, columns, [&] { return random.uniform(-1, 1); });
}

Eigen::MatrixXd reprinted(const Eigen::MatrixXd& points, const char* format) {
    return points.unaryExpr([&](double value) {
        std::array<char, 40> text{};
        std::snprintf(text.data(), text.size(), format, value);
        return std::stod(text.data());
    });
}

/// "refused", "warned" or "passed".
std::string finding(const Eigen::MatrixXd& train, const Eigen::MatrixXd& test) {
    const kb::point_rows one("train", train);
    const kb::point_rows other("test", test);
    try {
        return kb::check_samples({one, other},
                                 train.cols() == 1 ? kb::sample_kind::scores : kb::sample_kind::points)
                       .has_warnings()
                   ? "warned"
                   : "passed";
    } catch (const std::domain_error&) {
        return "refused";
    }
}

} // namespace

TEST_CASE("a leak is found however its digits were printed") {
    random_source random(60);
    const Eigen::MatrixXd points = uniform_points(random, 100, 40);
    const Eigen::MatrixXd floats = points.cast<float>().cast<double>();
    const std::array formats{"%.17g", "%.9g", "%g", "%.3g", "%.6f", "%.2f", "%.1f"};
    for (const char* first : formats) {
        for (const char* second : formats) {
            CAPTURE(first, second);
            const Eigen::MatrixXd train = reprinted(points.topRows(60), first);
            CHECK(finding(train, reprinted(points.middleRows(20, 40), second)) == "refused");
            CHECK(finding(train, reprinted(points.bottomRows(41), second)) == "warned"); // one row
            CHECK(finding(train, reprinted(points.bottomRows(40), second)) == "passed");
        }
        CHECK(finding(points, reprinted(floats.topRows(30), first)) == "refused");
    }
    CHECK(finding(points, reprinted(floats.topRows(30), "%.16g")) == "refused");
    const Eigen::MatrixXd rounded = reprinted(points, "%.3f");
    CHECK(finding(rounded, reprinted(rounded.topRows(30), "%.2f")) == "refused");
}

TEST_CASE("shared scores are told from chance") {
    random_source random(61);
    const Eigen::MatrixXd scores = uniform_points(random, 1000, 1);
    for (const char* format : {"%.17g", "%.6f", "%.4f"}) {
        CAPTURE(format);
        CHECK(finding(scores.topRows(300), reprinted(scores.topRows(300).reverse(), format)) == "refused");
        CHECK(finding(scores.topRows(300), reprinted(scores.middleRows(200, 300), format)) == "warned");
    }
    CHECK(finding(reprinted(uniform_points(random, 500, 1) / 4, "%.3f"),
                  reprinted(uniform_points(random, 3000, 1) / 4, "%g")) == "passed");
    int alarms = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const std::array formats{"%.17g", "%g", "%.4f", "%.3f", "%.2f"};
        const auto any = [&] {
            return reprinted(uniform_points(random, static_cast<int>(random.spread(5, 600)), 1),
                             formats.at(random.below(5)));
        };
        const Eigen::MatrixXd train = any();
        alarms += static_cast<int>(finding(train, any()) != "passed");
    }
    CHECK(alarms <= 1);
}

TEST_CASE("discrete data may repeat, with a warning if that is beyond chance") {
    random_source random(62);
    const auto coins = [&](int rows) {
        return Eigen::MatrixXd(uniform_points(random, rows, 6).array().sign());
    };
    const Eigen::MatrixXd train = coins(200);
    CHECK(finding(train, coins(200)) == "passed");
    CHECK(finding(uniform_points(random, 5, 3).replicate(20, 1), uniform_points(random, 9, 3)) == "warned");
    CHECK(finding(uniform_points(random, 5, 1).replicate(20, 1), uniform_points(random, 9, 1)) == "warned");
}

TEST_CASE("views of doubles and floats are read in place, by rows or by columns") {
    random_source random(40);
    const Eigen::MatrixXd train = Eigen::MatrixXd::NullaryExpr(40, 3, [&] { return random.uniform(); });
    const Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> test = train.cast<float>();
    const auto doubles = kb::point_rows::view_of("train", train);
    const auto floats = kb::point_rows::view_of("test", test.topRows(30));
    CHECK(doubles[7][2].value == train(7, 2));
    CHECK(floats[7][2].value == test(7, 2));
    CHECK(floats.size() == 30);
    CHECK_CAUSE("shared-samples", kb::check_samples({doubles, floats}));
}

TEST_CASE("a warning of shared samples names one of them") {
    random_source random(41);
    const Eigen::MatrixXd train = Eigen::MatrixXd::NullaryExpr(40, 3, [&] { return random.uniform(); });
    Eigen::MatrixXd test = Eigen::MatrixXd::NullaryExpr(40, 3, [&] { return random.uniform(); });
    test.middleRows(6, 5) = train.bottomRows(5);
    const kb::point_rows first("train", train);
    const kb::point_rows second("test", test);
    const auto warnings = kb::check_samples({first, second}).diagnostics;
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0].text(), containing(" 7 "));
}

TEST_CASE("a stray pair among coarse samples may be chance, but several are not") {
    random_source random(77);
    const auto draw = [&] {
        return Eigen::MatrixXd(
            Eigen::MatrixXd::NullaryExpr(300, 20, [&] { return static_cast<double>(1 + random.below(4)); }));
    };
    const Eigen::MatrixXd train = draw();
    for (const int copied : {1, 5}) {
        Eigen::MatrixXd test = draw();
        test.topRows(copied) = train.topRows(copied);
        const kb::point_rows first("train", train);
        const kb::point_rows second("test", test);
        CHECK(warning_codes(kb::check_samples({first, second})) == (copied == 1 ? "" : "shared-samples"));
    }
}
