#include "calculator_support.hpp"
#include "table_support.hpp"

namespace {

std::vector<std::string> scores_in(const std::string& text) {
    return {"--scores", scratch("scores", text)};
}

} // namespace

TEST_CASE("raw decision values are normalised by the norm, the bias and the kernel's bound") {
    std::string raw;
    std::string normalised;
    for (int row = 0; row < 400; ++row) {
        const double value = (row % 2 == 0 ? 1 : -1) * (4 + row / 128.0);
        raw += joined({row % 2 == 0 ? "1," : "0,", value, "\n"});
        normalised += joined({row % 2 == 0 ? "1," : "0,", value / 10, "\n"}); // sqrt(4^2 + 3^2) sqrt(3 + 1)
    }
    const json table = run_json("certify --weight-norm 4 --bias -3 --kernel-bound 3", scores_in(raw));
    CHECK_THAT(
        row_named(table, "best")["risk"],
        close_to(row_named(run_json("certify --normalised", scores_in(normalised)), "best")["risk"], 1e-5));
    CHECK(table["tasks"][0]["weight_norm"] == 4);
    CHECK(row_named(table, "best")["verdict"] == "informative");
    CHECK_THAT(run("certify --weight-norm 1 --bias 0 --kernel-bound 1", scores_in(raw)),
               refusing("out-of-range 7.1171875"));
    CHECK_THAT(run("certify --weight-norm 4 --bias 0", scores_in(raw)),
               refusing("missing-input --kernel-bound"));
    CHECK_THAT(run("certify --weight-norm 4 4 --bias -3 -3 --kernel-bound 3", scores_in(raw)),
               refusing("inputs-conflict --weight-norm --scores"));
    CHECK_THAT(run("certify", scores_in(raw)), refusing("missing-input --weight-norm"));
}

TEST_CASE("scores that may not be what they seem") {
    CHECK_THAT(run("certify --normalised", scores_in("1 1.5\n")), refusing("raw-scores scores:1:"));
    CHECK(has_diagnostic(run_json("certify --normalised", scores_in("0 0.5\n1 -0.25\n")), "labels-reversed"));
    const json hard = run_json("certify --normalised", scores_in("1,0.5\n0,-0.5\n1,0.5\n0,-0.5\n1,0.5\n"));
    CHECK(row_named(hard, "pac-bayes")["risk"].is_null());
    std::string train;
    std::string rescaled;
    for (int row = 1; row <= 30; ++row) {
        train.append("1,").append(std::to_string(1.0 / (row + 1))).append("\n");
        rescaled.insert(0, "1," + std::to_string(13.7 / (row + 1)) + "\n");
    }
    CHECK_THAT(
        run("certify --normalised --test", {scratch("test", rescaled), "--scores", scratch("scores", train)}),
        refusing("shared-samples"));
}
