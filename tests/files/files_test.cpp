#include "calculator_support.hpp"
#include "table_support.hpp"

#include <kernbound/files.hpp>

namespace {

std::string fixture(const std::string& name) {
    return "tests/fixtures/" + name;
}

std::vector<std::string> files(const std::string& model, const std::string& train) {
    return {"--model", scratch("model", model), "--train", scratch("train", train)};
}

/// Adds `shift` to every feature index from `first` on.
std::string shifted(const std::string& text, std::int64_t shift, std::int64_t first = 0) {
    std::string result;
    for (const std::string_view word : kb::detail::split(text, ' ')) {
        const std::size_t colon = word.find(':');
        const std::int64_t index = colon == std::string_view::npos ? -1 : std::stoll(std::string(word));
        result
            .append(index < first ? std::string(word)
                                  : std::to_string(index + shift).append(word.substr(colon)))
            .append(" ");
    }
    return result;
}

const std::string& model() {
    static const std::string text = read_file(fixture("rbf.model"));
    return text;
}

const std::string& train() {
    static const std::string text = read_file(fixture("dense.train"));
    return text;
}

} // namespace

TEST_CASE("decision values and predictions are LIBSVM's") {
    for (const std::string name : {"rbf", "linear", "polynomial", "nu", "probability", "sparse_rbf",
                                   "sparse_linear", "sparse_polynomial"}) {
        const std::string data_path = fixture(name.starts_with("sparse") ? "sparse.train" : "dense.train");
        const kb::svm_model read = kb::read_model(fixture(name + ".model"));
        const kb::labelled_points data = kb::read_data(data_path);
        const Eigen::VectorXd values = kb::decision_values(read, data.points);
        std::ifstream expected(fixture(name + ".expected"));
        int errors = 0;
        CAPTURE(name);
        for (Eigen::Index i = 0; i < values.size(); ++i) {
            double label = 0;
            double value = 0;
            REQUIRE(expected >> label >> value);
            CHECK(std::abs(values(i) - value) < 1e-12);
            CHECK(read.labels.at(values(i) > 0 ? 0 : 1) == label);
            errors += label != data.labels[i] ? 1 : 0;
        }
        const auto table =
            run_json("certify", {"--model", read.vectors.name(), "--train", data_path, "--kernels", "2"});
        CHECK(table["tasks"][0]["samples"] == 60);
        CHECK(table["tasks"][0]["train_errors"] == errors);
        CHECK(table["warnings"].empty());
        CHECK(has_diagnostic(table, "probabilities-ignored") == (name == "probability"));
    }
}

TEST_CASE("models that cannot be certified are refused with the cause") {
    const auto run_with = [&](const std::string& name) {
        return run("certify", files(read_file(fixture(name + ".model")), train()));
    };
    check_refusals(run_with, {{"regression", "not-a-classifier epsilon_svr"},
                              {"one_class", "not-a-classifier"},
                              {"sigmoid", "kernel-not-covered sigmoid"},
                              {"negative_coef0", "out-of-range model: coef0 -1"},
                              {"precomputed", "kernel-not-covered --scores"}});
    CHECK_THAT(run("certify", files(train(), model())), refusing("bad-file model:1: '7'"));
    CHECK_THAT(run("certify --model tests --train tests"), refusing("unreadable-file tests:"));
    CHECK_THAT(run("certify --model absent --train absent"), refusing("unreadable-file absent:"));
}

TEST_CASE("a model that is cut anywhere is refused as truncated") {
    const std::size_t whole = model().find_last_not_of(" \n") + 1;
    for (std::size_t length = 0; length < whole; length += length + 80 < whole ? 37 : 1) {
        std::istringstream cut(model().substr(0, length));
        CAPTURE(length);
        // A cut in the last value leaves a model, which only the training data can show to be false.
        if (code_refusing([&] { return kb::read_model(cut); }) != "truncated-model") {
            CHECK_THAT(run("certify", files(cut.str(), train())), refusing("truncated-model"));
        }
    }
}

TEST_CASE("files as people have them give the same figures") {
    const auto clean = figures(files(model(), train()));
    const auto without_last_newline = [](const std::string& text) {
        return text.substr(0, text.find_last_not_of(" \n") + 1);
    };
    CHECK(figures(files(without_last_newline(model()), without_last_newline(train()))) == clean);
    CHECK(figures(files("\xEF\xBB\xBF" + model(), "\xEF\xBB\xBF# a comment\n" + train())) == clean);
    for (const auto& [from, to] :
         {std::pair{"\n", "\r\n"}, {"\n", "\r"}, {" ", "\t"}, {" ", "  "}, {"\n", " # note\n\n \n"}}) {
        CHECK(figures(files(replaced(model(), from, to), replaced(train(), from, to))) == clean);
    }
    CHECK(figures(files(model(), replaced(replaced(train(), "\n7 ", "\n+7 "), "\n3 ", "\n3.0 "))) == clean);

    const auto huge = figures(files(shifted(model(), 2'000'000'000, 4), shifted(train(), 2'000'000'000, 4)));
    CHECK_THAT(huge["rows"][5]["risk"], close_to(clean["rows"][5]["risk"], 1e-9));
    const auto zero_based = figures(files(shifted(model(), -1), shifted(train(), -1)));
    CHECK_THAT(zero_based["tasks"][0]["weight_norm"], close_to(clean["tasks"][0]["weight_norm"], 1e-12));
}

TEST_CASE("a feature unseen in training still counts in the distance") {
    const kb::svm_model read = kb::read_model(fixture("rbf.model"));
    std::istringstream rows("7 1:0.5\n7 1:0.5 99:2\n");
    const Eigen::ArrayXd sums =
        kb::decision_values(read, kb::read_data(rows).points).array() - read.weights.biases(0);
    CHECK_THAT(sums(1), close_to(sums(0) * std::exp(-read.kernel.parameters().gamma * 4), 1e-12));
}

TEST_CASE("predictions for more classes, and of linear models, are the real tools'") {
    for (const std::string name : {"weighted", "multiclass", "multiclass_linear", "liblinear",
                                   "liblinear_bias", "liblinear_crammer", "liblinear_classes"}) {
        const kb::svm_model read = kb::read_model(fixture(name + ".model"));
        const std::string data = fixture(read.labels.size() > 2 ? "classes" : "dense");
        const kb::labelled_points test = kb::read_data(data + ".test");
        const Eigen::VectorXi answers = kb::predicted_classes(read, test.points);
        std::ifstream expected(fixture(name + ".labels"));
        int errors = 0;
        CAPTURE(name);
        for (Eigen::Index i = 0; i < answers.size(); ++i) {
            double label = 0;
            REQUIRE(expected >> label);
            CHECK(read.labels.at(answers(i)) == label);
            errors += static_cast<int>(label != test.labels[i]);
        }
        // Both files have an empty row.
        const json table = run_json("certify --independent", {"--model", read.vectors.name(), "--train",
                                                              data + ".train", "--test", data + ".test"});
        CHECK(table["tasks"][0]["test_errors"] == errors);
        CHECK(table["warnings"].empty());
        CHECK(row_named(table, "pac-bayes")["risk"].is_null() == (read.labels.size() > 2));
        if (read.labels.size() != 2) {
            CHECK(row_named(table, "best")["risk"] == row_named(table, "holdout")["risk"]);
        }
    }
    const std::string linear = read_file(fixture("liblinear.model"));
    CHECK_THAT(run("certify", files(linear.substr(0, linear.rfind('\n', linear.size() - 2) + 1), train())),
               refusing("truncated-model"));
    CHECK_THAT(run("certify", files(replaced(linear, "SVC", "SVR"), train())),
               refusing("not-a-classifier holdout"));
}

TEST_CASE("what svm-predict reads is read") {
    const json clean = figures(files(model(), train()));
    for (const auto& [from, to] :
         {std::pair{" 1:", " +1:"}, {":", ": "}, {" 1:", " qid:12 1:"}, {" 2:", "\v2:"}}) {
        CHECK(figures(files(model(), replaced(train(), from, to))) == clean);
    }
    const json named = run_json("certify", files(model(), train() + "7 1:0x1p-1 2:1e-999 a_name\n"));
    CHECK(named["tasks"][0]["samples"] == 61);
    CHECK(has_diagnostic(named, "words-skipped"));
    CHECK(has_diagnostic(run_json("certify", files(model(), "#7 1:1\n" + train())), "lines-skipped"));
    CHECK(has_diagnostic(run_json("certify", files(model(), train() + "7 2147483648:1\n")), "index-wraps"));

    const auto tested_on = [](const std::string& text) {
        return run_json("certify --model tests/fixtures/rbf.model --train tests/fixtures/dense.train --test",
                        {scratch("test", text)});
    };
    CHECK(has_diagnostic(tested_on(shifted(read_file(fixture("dense.test")), -1)), "numbering"));
    const json unknown = tested_on("5 1:1\n");
    CHECK(unknown["tasks"][0]["test_errors"] == 1);
    CHECK(has_diagnostic(unknown, "unknown-label"));
}

TEST_CASE("a huge line is refused before it is read whole") {
    for (const bool as_scores : {true, false}) {
        std::istringstream commas(std::string(40 << 20, ','));
        CHECK(code_refusing([&] {
                  return as_scores ? kb::read_scores(commas).labels : kb::read_data(commas).labels;
              }) == "past-limit");
        CHECK(commas.good()); // not at its end
    }
}

TEST_CASE("a file's name cannot forge a row") {
    const std::string path = scratch("a\nbest 0.01\x1b[2J\xC2\x9B", "title\n0 0.5\n1 -0.5\n");
    const std::string out = run("certify --verbose --normalised --scores", {path}).out;
    CHECK_THAT(out, containing("a?best 0.01?[2J?  "));
    CHECK_THAT(out, !containing("\nbest 0.01"));
    CHECK_THAT(out, !containing("\x1b"));
    CHECK(run_json("certify --normalised --scores", {path})["tasks"][0]["file"] == path);
}

TEST_CASE("data that do not fit the model are refused") {
    const auto run_with = [&](const std::string& line) {
        return run("certify", files(model(), train() + line));
    };
    check_refusals(run_with, {{"5 1:1", "unknown-label train:61: 5"},
                              {"7 2:1 1:1", "features-out-of-order train:61:"},
                              {"7 1:nan", "not-a-number train:61: 'nan'"},
                              {"7 1", "bad-file train:61: '1'"},
                              {"7 -1:1", "bad-file train:61: '-1:1'"},
                              {"7 1:1e200", "past-limit train:61:"}});
    CHECK_THAT(run("certify", files(model(), "7 1:1\n")), refusing("wrong-training-set 38"));
    CHECK_THAT(run("certify", files(model(), "")), refusing("no-rows"));
    CHECK_THAT(run("certify", files(model(), std::string("7\0 \0", 4))), refusing("other-format"));
    const auto check_base = [](int model_shift, int train_shift, const std::string& base_of_train) {
        const outcome result =
            run("certify", files(shifted(model(), model_shift), shifted(train(), train_shift)));
        CHECK_THAT(result, refusing("numbering train:"));
        CHECK(result.err.find(base_of_train + "-based") + base_of_train.size() == result.err.find("-based"));
    };
    check_base(0, -1, "zero");
    check_base(-1, 0, "one");
    check_base(3, 2, "zero");
    CHECK(has_diagnostic(run_json("certify", files(model(), replaced(train(), ":0.", ":1."))),
                         "foreign-support-vectors"));
}

TEST_CASE("samples are not counted twice, and kernels are paid for") {
    const std::string first = "certify --model tests/fixtures/rbf.model --train tests/fixtures/dense.train ";
    CHECK_THAT(run(first + "--model tests/fixtures/nu.model --train tests/fixtures/dense.train"),
               refusing("shared-samples dense.train:"));
    CHECK_THAT(run(first + "--test", {scratch("test", train())}), refusing("shared-samples"));
    CHECK_THAT(run(first, files(model(), replaced(train(), "\n7 ", "\n3 "))), refusing("shared-samples"));
    CHECK_THAT(run(first + "--test", {scratch("test", train().substr(0, train().find('\n')))}).out,
               containing("1 of the 1 samples"));
    const std::string most_of_train = train().substr(train().find('\n'));
    CHECK_THAT(run(first + "--test", {scratch("test", most_of_train)}), refusing("shared-samples 59"));
    CHECK_THAT(run("certify --model tests/fixtures/rbf.model --test tests/fixtures/dense.train --train",
                   {scratch("train", replaced(train(), ":0.", ":1."))}),
               refusing("trained-on-test"));
    std::string scores;
    for (int row = 10; row < 50; ++row) {
        scores.append("1 0.").append(std::to_string(row)).append("\n");
    }
    CHECK(has_diagnostic(run_json("certify --normalised --scores",
                                  {scratch("scores", scores + "0 -0.5"), "--test", scratch("test", scores)}),
                         "shared-samples"));
    CHECK_THAT(run(first + "--model tests/fixtures/nu.model"), refusing("inputs-conflict --model --train"));
    CHECK(has_diagnostic(run_json(first), "kernel-assumed"));
    const std::string two =
        "certify --independent --model tests/fixtures/rbf.model tests/fixtures/sparse_rbf.model "
        "--train tests/fixtures/dense.train tests/fixtures/sparse.train";
    CHECK(has_diagnostic(run_json(two), "kernels-differ"));
    const json paid = run_json(two + " --kernels 9");
    CHECK(paid["sharing"] == "apart");
    CHECK(paid["warnings"].empty());
}

TEST_CASE("mutated files end in an answer or a clear error") {
    random_source random(50);
    const std::vector<std::string> pieces{"",  ":",           " ", "\n",   "-",    "e308", "e99",   "nan",
                                          "0", "99999999999", "#", "SV\n", "\xFF", ",",    "1e-320"};
    const auto mutated = [&](std::string text) {
        for (std::size_t edits = 1 + random.below(3); edits > 0; --edits) {
            const std::size_t at =
                random.below(random.below(3) == 0 ? std::min<std::size_t>(150, text.size()) : text.size());
            text.replace(at, random.below(3), pieces[random.below(pieces.size())]);
        }
        return text;
    };
    const std::array<std::pair<std::string, std::string>, 4> originals{
        {{model(), train()},
         {read_file(fixture("polynomial.model")), train()},
         {read_file(fixture("sparse_rbf.model")), read_file(fixture("sparse.train"))},
         {read_file(fixture("sparse_linear.model")), read_file(fixture("sparse.train"))}}};
    int answers = 0;
    for (int trial = 0; trial < 600; ++trial) {
        const auto& [model_text, data_text] = originals.at(random.below(originals.size()));
        const outcome result = run("certify", trial % 2 == 0 ? files(mutated(model_text), data_text)
                                                             : files(model_text, mutated(data_text)));
        CAPTURE(trial, result.out, result.err);
        if (result.status != 0) {
            REQUIRE_THAT(result, refusing(result.code + " /scratch/"));
        }
        REQUIRE_FALSE(
            (contains(result.out, " nan") || contains(result.out, "-nan") || contains(result.out, " inf ")));
        answers += result.status == 0 ? 1 : 0;
    }
    CHECK(answers > 30);
    CHECK(answers < 570);
}
