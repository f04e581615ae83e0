#include "calculator_support.hpp"

namespace {

std::string usual(const std::string& rest) {
    return rest + " --family pdim:10 --margin 0.1";
}

} // namespace

TEST_CASE("the calculator's counts are exact") {
    CHECK(run_json("samples --family pdim:10 --margin 4.91e-06 --epsilon 0.1")["samples"] ==
          "28603811921309210078");
    CHECK(run_json(usual("samples --epsilon 0.1 --tasks 1e30 --log-base e"))["samples"] == "13380756203");
    CHECK(run_json(usual("tasks --epsilon 0.1 --samples 19,929,467,982"))["tasks"] == "1304030");
    CHECK(run_json(usual("tasks --bound lifelong --cover haussler --epsilon 0.1 --samples 1e12"))["tasks"] ==
          "4703930");
    CHECK(run_json("samples --bound rademacher --margin 0.1 --epsilon 0.1 --tasks 10")["samples"] == "70281");
    CHECK(run_json("samples --bound rademacher --margin 0.2 --svm-c 2 --epsilon 0.1")["samples"] == "61979");
    CHECK(run_json("samples --bound rademacher-hinge --epsilon 0.1")["samples"] ==
          "13903"); // 100 (2 + 4 sqrt(2 ln 20))^2
    CHECK_THAT(run_json(usual("epsilon --tasks 10 --samples 1e10"))["epsilon"],
               just_above(0.13730755697988038, 1e-15));
    CHECK_THAT(
        run_json(usual("delta --bound lifelong --tasks 1e8 --samples 1e12 --epsilon 0.1"))["log_delta"],
        just_above(-5250.4039989744434, 1e-15));
    CHECK(run_json("pdim --family sparse:5:1000") ==
          json{{"published", 109}, {"tightest", 66}, {"version", kb::version}});
    CHECK_THAT(run_json("cover --lemma 2 --family gaussian --radius 0.5 --tasks 2")["log_cover"],
               close_to(22 * std::log(2), 1e-15));
    CHECK_THAT(run_json("holdout --errors 192 --samples 600 --delta 0.025")["risk"],
               close_to(0.358976828068, 2e-12));
}

TEST_CASE("ln delta keeps its digits where two huge terms cancel") {
    // 1304030 tasks are just enough for delta = 0.05, and each further task gains a few millionths.
    const std::string question = usual("delta --samples 19929467982 --epsilon 0.1") + " --tasks ";
    CHECK(run_json(question + "1304030")["log_delta"] <= std::log(0.05));
    CHECK(run_json(question + "1304029")["log_delta"] > std::log(0.05));
}

TEST_CASE("an epsilon fed back gives the tasks that it came from") {
    const auto round_trip = [](const std::string& problem, const std::string& tasks) {
        const std::string epsilon = run_json("epsilon " + problem, {"--tasks", tasks})["epsilon"].dump();
        return std::stod(run_json("tasks " + problem, {"--epsilon", epsilon})["tasks"].get<std::string>());
    };
    CHECK(round_trip("--bound mohri --margin 0.1 --samples 1e4", "1") == 1);
    CHECK_THAT(round_trip(usual("--bound sharp-multitask --apart --samples 1e10"), "1e6"),
               close_to(1e6, 1e-3));
}

TEST_CASE("vacuous, unreachable and floors are marked") {
    CHECK(run_json(usual("epsilon --samples 29"))["status"] == "vacuous");
    CHECK(run_json(usual("delta --samples 29 --epsilon 0.1"))["status"] == "vacuous");
    CHECK_THAT(run(usual("delta --samples 29 --epsilon 0.1")).out, containing("19,930,160,858"));
    const auto beyond = run_json(usual("tasks --epsilon 0.1 --samples 19929467981"));
    CHECK(beyond["status"] == "unreachable");
    CHECK(beyond["tasks"].is_null());
    CHECK(beyond["limit"] > 0.1);
    CHECK_THAT(run(usual("tasks --epsilon 0.1 --samples 19929467981")).out, containing("19,929,467,982"));
    CHECK_THAT(run(usual("samples --bound lifelong --epsilon 0.1")).out, containing("32,106,054"));

    const std::string floor = usual("samples --bound floor-multitask --epsilon 0.1");
    CHECK(run_json(floor)["kind"] == "floor");
    CHECK_THAT(run(floor).out, StartsWith("Floor") && containing("5,632"));
    CHECK(run_json(usual("samples --bound sharp-multitask --epsilon 0.1"))["origin"] == "derived here");
    CHECK(run_json("epsilon --bound mohri --margin 0.1 --samples 1e4 --sides 2")["sides"] == 1);
}

TEST_CASE("compare as JSON") {
    const auto table = run_json("compare --family sparse:5:1000 --margin 0.1 --epsilon 0.1 --tasks 100");
    const auto& paper = table["rows"][0];
    CHECK(paper["single_task"] == "19936756385");
    CHECK(paper["multi_task"] == "19929549589");
    const json sharp = row_named(table, "sharp-multitask");
    CHECK(sharp["single_task"] == "22986");
    CHECK(sharp["apart"] == "22418");
    CHECK(sharp["multi_task"] == "11228");
    CHECK(row_named(table, "rademacher")["apart"].is_null());
    CHECK(table["best"] == "sharp-multitask");
    CHECK(run_json(usual("compare --samples 1e6 --epsilon 0.1"))["rows"][1]["tasks"] == "18451");
}

TEST_CASE("each cell of a sweep equals the single command's answer") {
    for (const auto& [solve, over, ends, rest] : std::vector<std::array<std::string, 4>>{
             {"samples", "margin", "--from 1e-6 --to 0.7", "--family gaussian --epsilon 0.1"},
             {"epsilon", "samples", "--from 1e10 --to 1e30", "--family convex:4 --margin 0.3"},
             {"delta", "epsilon", "--from 0.2 --to 0.9", "--family finite:9 --margin 0.3 --samples 1e11"}}) {
        for (const std::string bound : {"multitask", "sharp-multitask"}) {
            const std::vector<std::string> chosen{"--bound", bound};
            const std::string csv =
                run(joined({"sweep --points 4 --solve ", solve, " --over ", over, " ", ends, " ", rest}),
                    chosen)
                    .out;
            const auto lines = kb::detail::split(csv, '\n');
            REQUIRE(lines.size() == 6);
            for (std::size_t row = 1; row <= 4; ++row) {
                const auto cells = kb::detail::split(lines[row], ',');
                const std::string single = joined({solve, " ", rest, " --", over, " ", cells[0]});
                const auto answer = run_json(single, chosen)[solve == "delta" ? "log_delta" : solve];
                CHECK((answer.is_string() ? answer == std::string(cells[1])
                                          : answer == std::stod(std::string(cells[1]))));
            }
        }
    }
}

TEST_CASE("bad input gets one line and exit 2") {
    check_refusals(
        after(""),
        {{"", "usage"},
         {"simples", "out-of-range 'simples'"},
         {usual("samples"), "missing-input --epsilon"},
         {usual("samples --epsilon nan"), "out-of-range --epsilon 'nan'"},
         {usual("samples --epsilon 1"), "out-of-range --epsilon"},
         {usual("samples --epsilon 0.1x"), "out-of-range --epsilon '0.1x'"},
         {usual("samples --epsilon 0.1 --epsilon 0.2"), "input-repeated --epsilon"},
         {usual("samples --epsilon 0.1 --tasks -1"), "out-of-range --tasks '-1'"},
         {usual("samples --epsilon 0.1 --tasks 1.5"), "out-of-range --tasks '1.5'"},
         {usual("samples --epsilon 0.1 --tasks 1e31"), "out-of-range --tasks 1e30"},
         {usual("samples --epsilon 0.1 --delta 1"), "out-of-range --delta"},
         {usual("samples --epsilon 0.1 --delta 0.1 --log-delta -3"), "inputs-conflict --delta --log-delta"},
         {usual("samples --epsilon 0.1 --kernel-bound inf"), "out-of-range --kernel-bound"},
         {usual("samples --epsilon 0.1 --kernel-bound 0.001"), "out-of-range --margin 0.0316"},
         {usual("samples --epsilon 0.1 --bound best"), "out-of-range --bound 'best'"},
         {usual("samples --epsilon 0.1 --bound cortes"), "not-covered"},
         {usual("samples --epsilon 0.1 --bound floor-lifelong"), "not-covered floor-lifelong"},
         {usual("samples --epsilon 0.1 --sides 3"), "out-of-range --sides"},
         {usual("samples --epsilon 0.1 --nonsense"), "usage --nonsense"},
         {usual("samples --epsilon 1e-14"), "past-limit 1e30"},
         {usual("samples --epsilon 0.1 --sizes 1:2"), "inputs-conflict --bound sharp-unequal"},
         {"cover --lemma 2 --family fixed --radius 0.1 --samples nan", "out-of-range --samples"},
         {usual("compare"), "missing-input --epsilon --samples"},
         {usual("sweep --solve samples --over margin --from 0.1 --to 1 --points 3 --epsilon 0.1"),
          "inputs-conflict --margin"},
         {usual("sweep --solve samples --over tasks --from 1 --to 9 --points 10000001 --epsilon 0.1"),
          "out-of-range --points 10,000,000"},
         {"pdim --family sparse:6:5", "out-of-range 6 5"},
         {"pdim --family pdim:1e16", "out-of-range 1e15"},
         {"pdim --family sparse:5", "out-of-range --family 'sparse:5'"},
         {"cover --lemma 1 --family fixed --radius 0.1", "missing-input --samples"},
         {"holdout --errors 5 --samples 4", "out-of-range --errors"},
         {"certify", "missing-input --model --train --scores"}});
    CHECK_THAT(run("pdim --family", {"two\nlines"}), refusing("out-of-range --family"));
}

TEST_CASE("extreme input ends in an answer or a refusal, never in NaN") {
    random_source random(40);
    const auto any = [&](const std::vector<std::string>& choices) {
        return choices[random.below(choices.size())];
    };
    int answers = 0;
    for (int trial = 0; trial < 150; ++trial) {
        const std::string command = any({"epsilon", "delta", "samples", "tasks"});
        std::vector<std::string> words{"--bound",
                                       any({"multitask", "lifelong", "sharp-multitask", "sharp-lifelong",
                                            "floor-multitask", "floor-lifelong", "environment", "cortes"}),
                                       "--family",
                                       any({"fixed", "finite:1e30", "pdim:1e15", "pdim:2", "convex:1e15",
                                            "convex:1", "sparse:1e9:1e30"}),
                                       "--margin",
                                       any({"1", "0.5", "1e-9", "1e-50"})};
        for (const auto& [option, values] : std::vector<std::pair<std::string, std::vector<std::string>>>{
                 {"tasks", {"1", "1e30", "1000"}},
                 {"samples", {"1", "1e30", "1e6"}},
                 {"epsilon", {"1e-300", "0.999999999", "0.1"}}}) {
            if (option != command) {
                words.insert(words.end(), {std::string("--").append(option), any(values)});
            }
        }
        if (command != "delta") {
            words.insert(words.end(), {"--log-delta", any({"-1e-300", "-3", "-1e6", "-1e100"})});
        }
        const outcome result = run(command, words);
        CAPTURE(result);
        if (result.status != 0) {
            CHECK_THAT(result, refusing("past-limit 1e30") || refusing("not-covered"));
        }
        CHECK_THAT(result.out, !containing("nan"));
        CHECK_THAT(result.out, !containing("inf"));
        answers += static_cast<int>(result.status == 0);
    }
    CHECK(answers > 60);
}

TEST_CASE("the example in each command's help runs") {
    for (const std::string command :
         {"", "epsilon", "delta", "samples", "tasks", "compare", "sweep", "pdim", "cover", "certify",
          "holdout", "compression", "next-task", "cite", "plan", "test-size"}) {
        const std::string help = run(command + " --help").out;
        const std::size_t example = help.find("kernbound ", help.find("Example:"));
        REQUIRE(example != std::string::npos);
        const outcome result = run(help.substr(example + 10));
        CAPTURE(result);
        CHECK(result.status == 0);
    }
}

TEST_CASE("progress shows only once a run is long") {
    std::ostringstream terminal;
    calculator::progress_meter(&terminal, std::chrono::hours(1)).show("sweep", 0.5);
    CHECK(terminal.str().empty());
    calculator::progress_meter(&terminal, {}).show("sweep", 0.5);
    CHECK_THAT(terminal.str(), containing("sweep") && containing("50%"));
}

TEST_CASE("a bound is asked only for what it needs") {
    CHECK(run(usual("sweep --solve epsilon --over tasks --from 1e7 --to 1e9 --points 2 --bound "
                    "environment,floor-lifelong"))
              .status == 0);
    CHECK_THAT(
        run(usual("sweep --solve epsilon --over tasks --from 1e7 --to 1e9 --points 2 --bound environment "
                  "lifelong")),
        refusing("out-of-range --samples"));
}

TEST_CASE("tasks with a multi-task bound points to the lifelong ones") {
    CHECK_THAT(run(usual("tasks --epsilon 0.1 --samples 3e10")).out, containing("sharp-lifelong"));
    CHECK(run_json(usual("tasks --bound sharp-lifelong --epsilon 0.1 --samples 1e6"))["notes"].empty());
}

TEST_CASE("a diagnostic has a code and an input, which each front end spells in its own way") {
    try {
        kb::detail::widest_margin({.family = kb::fixed_kernel(), .margin = 1, .kernel_bound = 0});
        FAIL("it was not refused");
    } catch (const kb::bad_input& error) {
        CHECK(error.cause().code == "out-of-range");
        CHECK(error.cause().input() == "kernel_bound");
        CHECK_THAT(error.what(), containing("kernel_bound"));
    }
    CHECK_THAT(run(usual("samples --epsilon 0.1 --kernel-bound 0")), refusing("out-of-range --kernel-bound"));
    const json table = run_json("certify --normalised --scores", {scratch("kernels", "1,0.5\n")});
    const json& said = table["diagnostics"];
    const auto assumed =
        std::find_if(said.begin(), said.end(), [](const json& each) { return each["input"] == "kernels"; });
    REQUIRE(assumed != said.end());
    CHECK_THAT((*assumed)["text"].get<std::string>(), containing("--kernels"));
}
