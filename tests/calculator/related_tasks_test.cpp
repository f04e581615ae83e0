/// A spread, a rank, a slack and regression, as the calculator takes them.
#include "calculator_support.hpp"

TEST_CASE("an input that only some bounds read is refused by the others, which name one") {
    check_refusals(
        after("samples --tasks 100 --epsilon 0.1 --family fixed "),
        {{"--margin 0.1 --spread 0.3", "inputs-conflict --bound shared-mean"},
         {"--margin 0.1 --rank 3 --bound shared-mean --spread 1", "inputs-conflict --bound shared-subspace"},
         {"--margin 0.1 --slack 0.1", "inputs-conflict --slack"},
         {"--lipschitz 2", "not-covered sharp-multitask"},
         {"--lipschitz 2 --margin 0.1 --bound sharp-multitask", "inputs-conflict --lipschitz"}});
    CHECK_THAT(run("compare --family fixed --epsilon 0.1 --margin 0.1 --lipschitz 2"),
               refusing("inputs-conflict --lipschitz"));
}

TEST_CASE("a spread and a rank get their own rows, sweeps and plans") {
    const std::string question = " --tasks 100 --epsilon 0.1 --family fixed --margin 0.1 ";
    const json plain = run_json("compare" + question);
    const json related = run_json("compare" + question + "--spread 0.3 --rank 5");
    CHECK(plain["related_rows"].empty());
    CHECK(related["rows"] == plain["rows"]);
    CHECK(related["best"] == "sharp-multitask");
    CHECK(row_named({{"rows", related["related_rows"]}}, "shared-mean")["multi_task"] == "1692");
    CHECK(
        run_json("compare --tasks 100 --epsilon 0.1 --family fixed --lipschitz 10")["learner_rows"].empty());

    const std::string sweep = "sweep --solve samples --points 2" + question;
    CHECK(run(sweep + "--bound shared-mean --over spread --from 0.3 --to 1").out ==
          "spread,shared-mean\n0.3,1692\n1,10354\n");
    CHECK(run(sweep + "--bound shared-subspace --over rank --from 5 --to 1000").out ==
          "rank,shared-subspace\n5,5095\n1000,10354\n");
    CHECK_THAT(run(sweep + "--over rank --from 5 --to 1000"),
               refusing("inputs-conflict --bound shared-subspace"));
    CHECK(run_json(
              "plan --family fixed --margin 0.1 --bound shared-subspace --rank 5 --task-cost 9 --epsilon 0.1")
              ["samples"] == "12981");
}
