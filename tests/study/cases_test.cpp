/// The made-up inputs in cases/, each an example of one way in which real files go wrong.
#include "calculator_support.hpp"

#include <kernbound/models/gram.hpp>

namespace {

std::vector<std::string> options_for(const std::string& name) {
    const std::map<std::string, std::string> by_ending{{".model", "--model"},
                                                       {".train", "--train"},
                                                       {".test", "--test"},
                                                       {".csv", "--scores"},
                                                       {".tsv", "--scores"}};
    std::vector<std::string> words;
    for (const auto& entry : std::filesystem::directory_iterator("tests/cases/" + name)) {
        words.insert(
            words.end(),
            {entry.path().filename() == "test.csv" ? "--test" : by_ending.at(entry.path().extension()),
             entry.path()});
    }
    if (std::ranges::count(words, "--scores") > 0 && !name.starts_with("raw-decision")) {
        words.emplace_back("--normalised");
    }
    return words;
}

json certified(const std::string& name) {
    return run_json("certify", options_for(name));
}

} // namespace

TEST_CASE("cases that are refused, with the cause") {
    const auto run_with = [&](const std::string& name) { return run("certify", options_for(name)); };
    check_refusals(run_with, {{"test-is-train-rounded", "shared-samples"},
                              {"test-rows-are-support-vectors", "trained-on-test 13"},
                              {"pandas-unnamed-header-is-a-row", "ambiguous-header --label-column"},
                              {"bad-rows-taken-for-titles", "missing-value s.csv:2:"},
                              {"decimal-comma-message", "not-a-number a.train:1: '0,9'"},
                              {"e1071-labels", "unknown-label write.svm"}});
    Eigen::MatrixXd gram(12, 12);
    std::ifstream in("tests/cases/double-gram-refused/gram.txt");
    std::copy_n(std::istream_iterator<double>(in), gram.size(), gram.data());
    const std::string message = refusal_of([&] { kb::check_gram(gram); });
    CAPTURE(message);
    CHECK_THAT(message, containing(" -3") && containing("e-10") && !containing("float"));
    CHECK_REFUSED("float", kb::check_gram(Eigen::MatrixXd(gram.cast<float>().cast<double>())));
}

TEST_CASE("cases that are ordinary") {
    for (const auto& [name, errors, samples] : {std::tuple{"hash-drops-rows-silently", 2, 8},
                                                {"qid", 0, 4},
                                                {"space-after-colon", 0, 4},
                                                {"liblinear-model", 0, 4},
                                                {"quoted-comma", 0, 8},
                                                {"pandas-tab-with-index", 0, 8},
                                                {"y-true-y-score", 0, 8},
                                                {"boolean-labels", 0, 8}}) {
        const json table = certified(name);
        CAPTURE(name);
        CHECK(table["tasks"][0]["train_errors"] == errors);
        CHECK(table["tasks"][0]["samples"] == samples);
        CHECK(table["warnings"].empty());
    }
    CHECK(certified("feature-zero-only-in-test")["tasks"][0]["test_errors"] == 0);
    CHECK(certified("raw-test-scores")["tasks"][0]["test_errors"] == 1);
    CHECK(run_json("certify --label-column 0 --score-column 1",
                   options_for("pandas-unnamed-header-is-a-row"))["tasks"][0]["samples"] == 8);
}

TEST_CASE("cases that withdraw rows, or warn") {
    for (const auto& [name, cause] : {std::pair{"test-set-contradicts-best", "test-contradicts"},
                                      {"hard-predictions-as-scores", "hard-predictions"}}) {
        const json table = certified(name);
        CHECK_THAT(table, diagnosing(cause));
        for (const char* row : {"multitask", "rademacher", "sharp-multitask", "pac-bayes"}) {
            CHECK(row_named(table, row)["risk"].is_null());
            CHECK(row_named(table, row)["apart"]["risk"].is_null());
            CHECK(row_named(table, row)["verdict"] == "not-applicable");
        }
    }
    CHECK(row_named(certified("hard-predictions-as-scores"), "best")["risk"].is_null());
    const json contradicted = certified("test-set-contradicts-best");
    CHECK_THAT(
        row_named(contradicted, "best")["risk"],
        close_to(run_json("holdout --errors 40 --samples 80 --delta 0.016666666666666666")["risk"], 1e-12));
    CHECK_THAT(run("certify", options_for("raw-decision-values")), refusing("missing-input --normalised"));
    const json probabilities = certified("probabilities-as-scores");
    CHECK_THAT(probabilities, diagnosing("probabilities"));
    CHECK(row_named(probabilities, "best")["risk"].is_null());
}
