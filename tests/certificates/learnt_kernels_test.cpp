/// C4, and what the calculator adds to a certificate.
#include "calculator_support.hpp"
#include "closed_forms.hpp"

#include <kernbound/files.hpp>
#include <kernbound/kernbound.hpp>

TEST_CASE("the digits under a learnt kernel, pooled, and on a next task") {
    std::vector<kb::model_task> tasks;
    for (const std::string task : {"0v6", "1v7", "2v3", "4v9", "5v8"}) {
        const std::string stem = "examples/digits/" + task;
        tasks.push_back(
            {kb::read_model(stem + ".model"), kb::read_data(stem + ".train"), kb::read_data(stem + ".test")});
    }
    const kb::checked_evidence study = kb::evidence_of_models(tasks);
    const kb::certificate table = study.certify({.family = kb::gaussian()});
    CHECK_THAT(*table.rows[2].risk, close_to(0.60674, 2e-5));
    CHECK(table.rows[2].apart.risk > table.rows[2].risk);
    CHECK(table.rows[0].risk == 1);
    CHECK(!table.rows[1].risk);
    CHECK(!table.rows[3].risk);
    const std::vector<alike_variables> losses{{0, 119, 1 / 119.0},
                                              {0, 241, 1 / 121.0},
                                              {1, 1, 1 / 121.0},
                                              {0, 120, 1 / 120.0},
                                              {0, 116, 1 / 116.0}};
    CHECK_THAT(*table.rows[4].risk, close_to(betting_by_bisection(losses, 0.05), 1e-9));
    CHECK_THAT(*table.best().risk, close_to(*study.certify({.delta = 0.025})["holdout"].risk, 1e-12));
    CHECK_THAT(*study.certify({.family = kb::convex_combinations(10)})["sharp-multitask"].risk,
               close_to(0.61804, 2e-5));
    CHECK(study.certify({.family = kb::finite_kernels(5)})["pac-bayes"].risk ==
          study.certify({.kernels = 5})["pac-bayes"].risk);
    // Three learners, each with a family, share delta.
    CHECK_THAT(
        *study.certify({.delta = 0.15, .kernels = 3, .family = kb::gaussian()})["sharp-multitask"].risk,
        close_to(*table.rows[2].risk, 1e-9));
    CHECK_THAT(
        *study.certify({.kernels = 5, .next_task = true}).next_task,
        close_to(run_json("next-task --kernels 5 --rates examples/digits/test_errors.txt")["risk"], 1e-12));
}

TEST_CASE("a family that cannot contain the models is refused") {
    const std::string rbf = "certify --model tests/fixtures/rbf.model --train tests/fixtures/dense.train ";
    const std::string linear =
        "certify --model tests/fixtures/linear.model --train tests/fixtures/dense.train ";
    const std::string second = "--model tests/fixtures/sparse_rbf.model --train tests/fixtures/sparse.train ";
    check_refusals(after(""),
                   {{linear + "--family gaussian", "wrong-family gaussian"},
                    {rbf + "--family gaussian-diagonal:3", "wrong-family 4"},
                    {rbf + "--family gaussian-rank:2:4", "wrong-family 4"},
                    {rbf + second + "--family fixed", "wrong-family 2"},
                    {rbf + second + "--family convex:1", "wrong-family 2"},
                    {linear + "--family convex:4", "missing-input --kernel-bound"},
                    {linear + "--family convex:4 --kernel-bound 0.1", "out-of-range --kernel-bound 6.1202"},

                    {rbf + "--family gaussian --next-task", "inputs-conflict --next-task"},
                    {rbf + "--next-task", "missing-evidence --next-task"}});
    CHECK(run_json(rbf + "--family gaussian-diagonal:4")["family"] == "gaussian-diagonal:4");
    CHECK(run_json(rbf + second + "--family gaussian")["sharing"] == "apart");
    CHECK_THAT(run_json(rbf + "--kernels 3"), diagnosing("list-assumed"));
    CHECK_THAT(run_json(rbf), diagnosing("kernel-assumed"));
}

TEST_CASE("where K(x, x) varies, a family divides every score by the same bound") {
    const Eigen::VectorXd labels = Eigen::VectorXd::LinSpaced(4000, -1, 1).array().sign();
    const Eigen::VectorXd x = labels + Eigen::VectorXd::LinSpaced(4000, -1, 1);
    const kb::evidence model{.train = kb::normalised_margins(kb::linear_kernel(), Eigen::MatrixXd::Ones(1, 1),
                                                             {Eigen::VectorXd::Ones(1)}, x, labels)};
    const kb::evidence by_hand{.train = kb::margins_from_scores(x / 3, labels)};
    const kb::risk_bound found =
        kb::certify({model}, {.family = kb::convex_combinations(3), .kernel_bound = 8})["sharp-multitask"];
    CHECK_THAT(
        *found.risk,
        close_to(*kb::certify({by_hand}, {.family = kb::convex_combinations(3)})["sharp-multitask"].risk,
                 1e-9));
    CHECK(found.verdict == kb::verdict::informative);
}

TEST_CASE("unequal sizes, for every family") {
    for (const kb::kernel_family& family : {kb::finite_kernels(7), kb::gaussian_full(3),
                                            kb::convex_combinations(1000), kb::sparse_combinations(2, 50)}) {
        for (const kb::sharing sharing : {kb::sharing::shared, kb::sharing::apart}) {
            const kb::problem problem{.family = family, .margin = 0.5, .sharing = sharing};
            const auto at = [&](kb::count size) {
                return kb::guaranteed_epsilon(kb::sharp_multitask{problem}, {2, size}).value();
            };
            const auto unequal = [&](kb::count first, kb::count second) {
                return kb::guaranteed_epsilon(kb::sharp_unequal{problem, {first, second}}, {1, 1}).value();
            };
            CHECK_THAT(unequal(1e6, 1e6), close_to(at(1e6), 1e-9));
            CHECK(unequal(1e6, 4e6) > at(2e6) * 0.99);
            CHECK((unequal(1e6, 4e6) < at(1e6) || family.name() == "convex:1000"));
        }
    }
    // S3 by hand, at the g that was chosen: weights of a half, and sizes of 100 and 400.
    const kb::sharp_unequal bound{{.family = kb::convex_combinations(2), .margin = 0.5, .sides = 1},
                                  {100, 400}};
    const kb::explanation parts = kb::explain(bound, {1, 1});
    REQUIRE(parts.result == "S3");
    const double g = parts.parameters[0].value;
    const double c = 0.3989422804014327;
    CHECK_THAT(gap_of(bound, {1, 1}), close_to(std::sqrt((g + 1) / g) * (1 / (10 - c) + 1 / (20 - c)) +
                                                   std::sqrt(std::log(g / 0.05) * 0.003125 / 2),
                                               1e-12));
}

TEST_CASE("for a paper: LaTeX, sources and BibTeX") {
    CHECK(kb::to_latex({"lr", {{"a_b & c", "5%"}, {"[\\x]\n", "<1"}}, {"one\nline"}}) ==
          "% one?line\n\\begin{tabular}{lr}\n\\toprule\na\\_b \\& c & 5\\% "
          "\\\\\n\\midrule\n{[}\\textbackslash{}x]? & \\textless{}1 \\\\\n\\bottomrule\n\\end{tabular}\n");
    CHECK_THAT(run("compare --family sparse:5:1000 --margin 0.1 --epsilon 0.1 --tasks 100 --latex").out,
               containing("& 22,418 & 11,228 & 10,354 & 49\\% \\\\"));
    const std::string certify = "certify --model examples/digits/0v6.model --train examples/digits/0v6.train "
                                "--test examples/digits/0v6.test";
    CHECK_THAT(run(certify + " --latex").out,
               containing("holdout & published & 0.02486 & informative")); // 1 - 0.05^(1/119) = 0.0248599
    // One task with no errors: 1 + (255/1024) r/(1 - r) = 20.
    CHECK_THAT(run(certify + " --next-task --latex").out, containing("\nnext-task & derived here & 0.9501 "));
    const std::string plan = replaced(certify, "certify", "plan --risk 0.2");
    const std::string cheapest = row_named(run_json(plan), "one-pass")["samples"];
    CHECK_THAT(run(plan + " --latex").out, containing("& " + cheapest + " \\\\"));

    const json table = run_json(certify);
    for (const json& row : table["rows"]) {
        CHECK_FALSE(row["source"].get<std::string>().empty());
    }
    CHECK_THAT(run(certify + " --latex --json"), refusing("inputs-conflict --latex"));
    const std::string cited = run("cite --bound cortes").out;
    CHECK_THAT(cited, StartsWith("@inproceedings{cortes2010,"));
    CHECK_THAT(cited, containing("@misc{kernbound,"));
    CHECK_THAT(cited, !containing("Pentina"));
    CHECK_THAT(run("cite --bound none"), refusing("out-of-range support-vectors"));
}
