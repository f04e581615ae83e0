#include "table_support.hpp"

#include <kernbound/files/rates.hpp>

namespace {

kb::error_rates rates_in(const std::string& text, const kb::rate_columns& columns = {}) {
    std::istringstream in(text);
    return kb::read_rates(in, columns);
}

} // namespace

TEST_CASE("files of rates give the same figures, however they are saved") {
    for (const char* text :
         {"0.05\n0.1\n0.3\n", "# chosen by accuracy\nerror\n0.05\n0.1\n0.3",
          "# 1 - accuracy\n0.05\n0.1\n0.3\n", "# run on Tuesday\n0,05\n0,1\n# why\n0,3\n",
          "My vaccine tasks\r\n\r\nerror\r\n0.05\r\n0.1\r\n0.3\r\n", ",error\n0,0.05\n1,0.1\n2,0.3\n",
          ",0\n0,0.05\n1,0.1\n2,0.3\n", ";0\n0;0,05\n1;0,1\n2;0,3\n",
          "\"x\"\n\"1\" 0.05\n\"2\" 0.1\n\"3\" 0.3\n", "\"error\"\n\"1\" 0.05\n\"2\" 0.1\n\"3\" 0.3\n",
          "Subject,train_error,Test error\n\"Doe, J\",0,0.05\nMax,0,0.1\nb,0,0.3\n",
          "Error rates, by subject\n0,05\n0,1\n0,3\n", "0.05,\n,\n0.1,\n0.3,\n", "errors\n0.05\n0.1\n0.3\n",
          "Error rates,\nMay,\nsubject,error\na,0.05\nb,0.1\nc,0.3\n", "0\n0.05\n0.1\n0.3\n",
          "\"x\"\n\"1\" 0,05\n\"2\" 0,1\n\"3\" 0,3\n",
          "subject;seed;error\na;1;0,05\nb;2;0,1\nsubject;seed;error\nc;3;0,3\n"}) {
        CAPTURE(text);
        CHECK(rates_in(text).rates == std::vector{0.05, 0.1, 0.3});
    }
    CHECK(has_code(rates_in("0\n0.1\n").remarks, "first-zero-skipped"));
    CHECK(rates_in("0\n0.1\n0\n").rates.size() == 3);
    CHECK_THAT(rates_in("subject,error (%)\na,0.5\n").rates.at(0), just_above(0.005));
    CHECK_THAT(rates_in("top1\n0.75\n", {.measure = kb::error_measure::accuracy}).rates.at(0),
               just_above(0.25));
    CHECK(rates_in("a,b\n0.1,0.2\n", {.errors = "b", .measure = kb::error_measure::error_rate}).rates.at(0) ==
          0.2);
}

TEST_CASE("what is not each task's test error rate is refused") {
    check_refused_tables([](const std::string& text) { return rates_in(text); },
                         {{"0.1\n5\n", "out-of-range"},
                          {"0.1\n-0.1\n", "out-of-range"},
                          {"subject,n,errors\na,9,1\nb,9,0\n", "out-of-range"},
                          {"0.1\nNA\n", "missing-value"},
                          {"#N/A\n0.1\n", "missing-value"},
                          {"error\n\"\"\n0.1\n", "missing-value"},
                          {"subject,error\na,0.1\nb,\n", "missing-value"},
                          {"error\n0.1\nabout 0.3\n", "bad-number"},
                          {"error\nabout 0.3\n0.1\n", "unknown-measure"},
                          {"# Accuracy\n0.4\n", "unknown-measure"},
                          {"# the accuracy of each\n0.4\n", "unknown-measure"},
                          {"top1\n0.3\n", "unknown-measure"},
                          {"# the accuracy\n0.4,\n", "unknown-measure"},
                          {"test_acc\n0.9\n", "unknown-measure"},
                          {"train_error\n0.01\n", "training-samples"},
                          {"error (train)\n0.01\n", "training-samples"},
                          {"\"0.1\n0.2\n", "open-quote"},
                          {"subject,accuracy\n1,0.9\n", "missing-column"},
                          {"val_err,dev_err\n0.1,0.2\n", "ambiguous-column"},
                          {"subject,seed,error\na,0,0.1\nb,0,0.2\na,1,0.1\n", "repeated-runs"},
                          {"seed,error\n0,0.1\n1,0.2\n", "repeated-runs"},
                          {"subject,error\na,0.1\nb,0.3\nMean,0.2\n", "summary-line"},
                          {"subject,error\na,0.1\nb,0.25\nc,0.125\nTotal,0.475\n", "summary-line"},
                          {"", "no-rows"}});
}

TEST_CASE("a table is read past the lines that settle its form") {
    const kb::error_rates read = rates_in("error\n" + times_over(1500, "0.25\n") + "error\n# why\n0.5\n");
    CHECK(read.rates.size() == 1501);
    CHECK(read.rates.back() == 0.5);
    CHECK_THAT(read.remarks.diagnostics.at(0).text(), containing("1502, 1503"));
}
