#include "calculator_support.hpp"

#include <kernbound/files/rates.hpp>
#include <kernbound/statistics/next_task.hpp>

TEST_CASE("the next task: reference values, and files of rates") {
    CHECK_THAT(kb::next_task_bound(std::vector(20, 0.0)), just_above(1 - std::pow(0.05, 0.05), 1e-10));
    std::string rates;
    for (int repeat = 0; repeat < 50; ++repeat) {
        rates += "0.05\n0.1\n0.15\n0.1\n";
    }
    const auto from = [](const std::string& text) {
        return std::vector<std::string>{"--rates", scratch("rates", text)};
    };
    for (const std::string& text :
         {rates, "# chosen by accuracy\nerror\n" + rates, "# 1 - accuracy\n" + rates, "Vaccines\n" + rates,
          "My vaccine tasks\r\n\"\"\r\nerror\r\n" + replaced(rates, "\n", "\r\n"), replaced(rates, ".", ","),
          ",error\n" + replaced(rates, "0.", "7,0."), ",0\n" + replaced(rates, "0.", "7,0."),
          "Subject,train_error,Test error\n" + replaced(rates, "0.", "\"Doe, J\",0,0."),
          "Error rates, by subject\n" + replaced(rates, ".", ","),
          "Error rates\n;0\n" + replaced(rates, "0.", "0;0."), replaced(rates, "0.", "0,") + ",\n# end\n",
          "subject;error\n" + replaced(rates, "0.", "s;0,")}) {
        CHECK_THAT(run_json("next-task", from(text))["risk"], close_to(0.1140652487, 1e-9));
    }
    CHECK_THAT(run_json("next-task --kernels 20", from(rates))["risk"], close_to(0.1272364754, 1e-9));
    CHECK(kb::next_task_bound({1, 1}) == 1);
    CHECK(kb::next_task_bound({1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}) < 0.6);
    CHECK_THAT(run_json("next-task", from("hit_rate\n0.9\n0.8\n")), warning("accura"));
    for (const std::string text : {"subject,n,errors\na,9,1\nb,9,0\n", "subject,error (%)\na,0.5\nb,0.8\n"}) {
        CHECK_THAT(run_json("next-task", from(text)), warning("read as rates"));
    }
    CHECK_THAT(run_json("next-task", from("0\n0.1\n0.0\n")), warning("pandas"));
    CHECK_THAT(run_json("next-task", from("error\nabout 0.3\n0.1\n")), warning("may be rates: line 2."));
    CHECK_THAT(run_json("next-task", from("\u00A01\n0.1\n")), warning("may be rates: line 1."));
    CHECK_THAT(run_json("next-task", from("0.1,\n,\n0.1,\n")), noting("empty rows: line 2."));
    const auto run_with = [&](const std::string& text) { return run("next-task", from(text)); };
    check_refusals(run_with, {{"0.1\n5\n", "rates:2:"},
                              {"0.1\nNA\n", "rates:2:"},
                              {"#N/A\n0.1\n", "rates:1:"},
                              {"0.1,\n#N/A,\n", "rates:2:"},
                              {"# Accuracy\n0.4\n", "1 less"},
                              {"accEval\nshare\n0.4\n", "rates:1: the column"},
                              {"transferred_acc\n0.4\n", "1 less"},
                              {"test_acc\n0.9\n", "1 less"},
                              {"0.1\n\"\"\n", "rates:2:"},
                              {"error\n\"\"\n0.1\n", "rates:2: the error rate is missing"},
                              {"0.1,x\n", "header with one column 'error'"},
                              {"subject,error\na,0.1\nb,\n", "rates:3: the error rate is missing"},
                              {"subject,accuracy\n1,0.9\n", "1 less"},
                              {"val_err,dev_err\n0.1,0.2\n", "both 'val_err' and 'dev_err'"},
                              {"subject,error\na,0.1\nMean,0.1\n", "a mean or a total"},
                              {"a\n", "no error rates"}});
}

TEST_CASE("a table is read past the lines that settle its form") {
    std::string text = "subject,error\n";
    for (int row = 0; row < 66'000; ++row) {
        text += "s,0.25\n";
    }
    std::istringstream in(text + "subject,error\n# why\ns,0.5\n");
    const kb::error_rates read = kb::read_rates(in);
    CHECK(read.rates.size() == 66'001);
    CHECK(read.rates.back() == 0.5);
    CHECK_THAT(read.remarks.notes.at(0), containing("lines 66002, 66003."));
}
