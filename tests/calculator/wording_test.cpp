/// What a reader sees first, and what is left out.
#include "calculator_support.hpp"

#include <kernbound/report/latex.hpp>

namespace {

std::string first_line(const outcome& result) {
    return result.out.substr(0, result.out.find('\n'));
}

/// From its alignment on, without the comments above it.
std::string latex_table(const outcome& result) {
    const std::string_view opening = "\\begin{tabular}";
    REQUIRE(contains(result.out, opening));
    return result.out.substr(result.out.find(opening) + opening.size());
}

} // namespace

TEST_CASE("a command starts with its answer, and Theorem 3.3's has the sharp bound's beside it") {
    const std::string problem = " --family sparse:5:1000 --margin 0.1 --epsilon 0.1 ";
    CHECK_THAT(first_line(run("compare --tasks 100" + problem)), containing("11,228"));
    CHECK_THAT(first_line(run("pdim --family sparse:5:1000")), containing("66"));
    CHECK_THAT(run("samples --tasks 100" + problem).out, containing("11,228"));
    CHECK(run_json("samples --tasks 100" + problem)["sharper"]["samples"] == "11228");
    CHECK(run_json("plan --task-cost 9" + problem)["sharper"]["samples"] == "22986");
    CHECK(run_json("delta --samples 9" + problem)["sharper"]["status"] == "vacuous");
    const std::string plan = run("plan --task-cost 9" + problem).out;
    CHECK_THAT(plan.substr(0, plan.find("\n\n")), containing("22,986"));
}

TEST_CASE("a certificate's table leaves out what says nothing, and its JSON keeps it") {
    const std::vector<std::string> files = digit_files("model train test");
    CHECK(latex_table(run("certify --latex", files)).starts_with("{llrl}")); // no column for tasks apart
    const std::string text = run("certify", files).out;
    CHECK_THAT(text.substr(0, text.find("\n\n")), containing("0.0116") && containing("0.009458"));

    const std::string learnt = "certify --family gaussian";
    const std::vector<std::string> one_task = digit_files("model train", 1);
    CHECK_THAT(latex_table(run(learnt + " --latex", one_task)),
               containing("sharp-multitask") && !containing("pac-bayes"));
    CHECK_THAT(run(learnt + " --verbose", one_task).out, containing("pac-bayes"));
    CHECK(row_named(run_json(learnt, one_task), "pac-bayes")["verdict"] == "not-applicable");
}

TEST_CASE("a wide table for LaTeX gets small type, then footnotes, and then is scaled") {
    const auto with_digits = [](std::size_t digits) { // each is 5 pt wide, and the page 345
        return kb::to_latex({.alignment = "llr",
                             .rows = {{"a", "b", "c"}, {"a", "origin", std::string(digits, '0')}},
                             .minor_columns = {1}});
    };
    CHECK_THAT(with_digits(50), StartsWith("\\begin{tabular}{llr}"));
    CHECK_THAT(with_digits(60), containing("\\small") && containing("a & origin"));
    CHECK_THAT(with_digits(73), containing("\\footnotesize") && containing("a\\textsuperscript{a} & 0"));
    CHECK_THAT(with_digits(90), containing("\\resizebox"));
}

TEST_CASE("the first line is the answer that was asked for, or the cheapest") {
    const std::string compare = "compare --family fixed --margin 0.1 --epsilon 0.1 --tasks 100 ";
    CHECK_THAT(first_line(run(compare + "--spread 0.3")), containing("1,692"));
    CHECK_THAT(run(compare + "--linear-features 384"), refusing("missing-input --linear-features --rank"));
    const std::vector<std::string> pilot = digit_files("model train test", 1);
    const int cost_by_test_sets = run_json("plan --risk 0.1", pilot)["test_sets"]["cost"];
    CHECK_THAT(first_line(run("plan --risk 0.1", pilot)), containing(std::to_string(cost_by_test_sets)));
    const std::string few = "compare --margin 0.1 --tasks 100 --samples 50 --family fixed";
    CHECK_THAT(first_line(run(few + " --spread 0.3")), containing("0.609"));
    CHECK_THAT(first_line(run("compare --family sparse:5:1000 --margin 0.1 --epsilon 0.1 --samples 3000")),
               containing("svm-lifelong"));
}

TEST_CASE("a paper can cite a table's rows at once, and does not claim ours") {
    const std::string rows = " --bound cortes,maurer-kernels,sharp-multitask";
    const std::string cited = run("cite" + rows).out;
    CHECK_THAT(cited, containing("{cortes2010,") && containing("{maurer2014,") && !containing("{mohri"));
    CHECK_THAT(latex_table(run("compare --family convex:9 --margin 0.1 --epsilon 0.1 --latex" + rows)),
               containing("\\cite{kernbound}") &&
                   !containing(std::string(kb::detail::origin_text(kb::origin::derived_here))));
}
