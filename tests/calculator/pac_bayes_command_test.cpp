#include "calculator_support.hpp"

namespace {

/// Codes of 2,000 shared nats and 20 for each task, against 300 for a task alone.
constexpr const char* planned_codes =
    " --training-error 0.05 --shared-bits 2885.390081777927 --task-bits 28.85390081777927 "
    "--alone-bits 432.808512266689 --prefix-free ";

} // namespace

TEST_CASE("the calculator certifies a model from its complexity") {
    const json found = run_json("pac-bayes --training-error 0.05 --samples 500 --tasks 200 --shared-kl 10 "
                                "--task-kl 5 --draws exact --next-task");
    CHECK_THAT(found["next_task"]["risk"].get<double>(), close_to(0.245092, 3e-6));
    CHECK_THAT(row_named(found, "amit-meir")["risk"].get<double>(), close_to(0.442379, 3e-6));
    const std::string one = "pac-bayes --training-error 0 --task-bits 10 --prefix-free --samples ";
    CHECK_THAT(run_json(one + "60,000")["risk"].get<double>(),
               close_to(-std::expm1(-std::log(20 * 1024) / 6e4), 1e-9));
    check_refusals(after(one), {{"500,200", "ambiguous-number --samples"},
                                {"5 6 7 --tasks 2", "lengths-differ --tasks"},
                                {"5 --shared-kl 1", "missing-input --draws"},
                                {"5 --shared-kl 1 --draws many", "out-of-range --draws"},
                                {"5 --task-kl 1", "inputs-conflict --task-kl"}});
}

TEST_CASE("compare shows what a shared part saves, and from how many tasks") {
    const json table = run_json(joined({"compare --tasks 100 --epsilon 0.1", planned_codes}));
    const json row = row_named(table, "pac-bayes-multitask");
    CHECK(table["rows"].size() == 2);
    CHECK(table["best"] == "pac-bayes-multitask");
    CHECK(row["multi_task"] == "790");
    CHECK(row["apart"] == "5914");
    CHECK(row["break_even"] == "8");
    CHECK_THAT(row["saving"].get<double>(), close_to(0.866419, 1e-6));
    CHECK(row["proved_saving"].is_null());
    CHECK(row_named(run_json(joined({"compare --samples 600 --epsilon 0.1", planned_codes})),
                    "pac-bayes-lifelong")["tasks"] == "882879");

    const json beside_kernels =
        run_json(joined({"compare --family fixed --margin 0.1 --tasks 100 --epsilon 0.1", planned_codes}));
    CHECK(beside_kernels["related_rows"] == table["rows"]);
    CHECK(beside_kernels["best"] == "sharp-multitask");
}

TEST_CASE("the calculator plans from a complexity, and ignores none of it") {
    CHECK(run_json(joined({"samples --tasks 100 --epsilon 0.1", planned_codes}))["samples"] == "790");
    CHECK(run_json(joined({"tasks --epsilon 0.1 --beats pac-bayes-multitask", planned_codes}))["tasks"] ==
          "8");
    check_refusals([](const std::string& start) { return run(start + planned_codes); },
                   {{"samples --epsilon 0.1 --bound mohri --margin 0.1", "inputs-conflict --training-error"},
                    {"compare --epsilon 0.1 --family fixed", "missing-input --margin"},
                    {"sweep --solve samples --epsilon 0.1 --over margin --from 0.1 --to 1 --points 2",
                     "out-of-range --over"}});
    CHECK_THAT(run("samples --epsilon 0.1 --task-bits 5"), refusing("missing-input --training-error"));
}

TEST_CASE("a risk that would print as 1 is called vacuous") {
    const std::string out = run("pac-bayes --training-error 0.03 --samples 500 --tasks 20 --shared-kl 300 "
                                "--task-kl 10 --draws 1000 --next-task")
                                .out;
    CHECK_THAT(out, containing("vacuous") && !containing("at most 1,"));
}
