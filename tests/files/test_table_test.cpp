#include "table_support.hpp"

#include <kernbound/test_sets.hpp>

namespace {

kb::holdout_result answer_for(const std::string& text, const kb::test_columns& columns = {},
                              const kb::loss_rule& loss = {}) {
    std::istringstream in(text);
    return kb::holdout(kb::read_test_table(in, columns, loss));
}

void check_counts(const std::string& text, int errors, int samples, const kb::test_columns& columns = {}) {
    CAPTURE(text);
    const kb::holdout_result found = answer_for(text, columns);
    kb::count all = 0;
    for (const kb::named_interval& task : found.tasks) {
        all = all + task.samples;
    }
    CHECK(all == samples);
    CHECK_THAT(found.error.estimate, close_to(static_cast<double>(errors) / samples, 1e-12));
}

void check_refused_with(const kb::test_columns& columns, const refused_tables& cases) {
    check_refused_tables([&](const std::string& text) { return answer_for(text, columns); }, cases);
}

constexpr kb::error_measure as_accuracy = kb::error_measure::accuracy;

} // namespace

TEST_CASE("tables of samples give the right counts, however they are saved") {
    for (const char* text :
         {"task,label,prediction\na,1,1\na,0,1\nb,0,0\n",
          "Site,Y_TRUE,yPred\na,1,1.0\na,0,1.0\nb,0,0.0\n",
          "\xEF\xBB\xBFMy results, May\r\n;;\r\nlabel;pred;\r\n1;1;\r\n;;\r\n0;1;\r\n0;0;\r\n",
          "label, prediction\nTRUE, 1\nFalse, 1\nFalse,0\n",
          "y pred\n  1   1\n  0   1\n  0   0\n",
          "y pred \n1 1 \n0\t1\n0 0 ",
          "| y | pred |\n|---|---|\n| a | a |\n| b | a |\n| b | b |\n",
          "Label, prediction and more\n# y,pred\ny,pred\n1,1\n# why\n0,1\ny,pred\n0,0",
          "note,y,pred\n\"Late.\nWet, too.\",1,1\n# 1 in its class,0,1\nmean,0,0\n",
          "y,pred,note\n1,1,\"ha\r\n\r\n1,1,\"\"ha\"\"\"\n0,1,\n0,0,caf\xE9\n",
          "text\ty\tpred\na 5\" disk\t1\t1\n\"No\", she said\t0\t1\n3\" too\t0\t0\n",
          "y,pred\n\"5\"\"\",5\n5,5\n\"6\"\"\",\"6\"\"\"\n",
          "y,pred\n\" a\",a\na,a\n\"NA\",\"NA\"\n",
          "y,pred\na, a\na,\" a\"\nb,b\n",
          "y,pred\n410.1,410.1\n410.10,410.1\n428.0,428\n",
          "y,pred\n+,+\n-,+\n-,-\n",
          "y_true,label,pred\n1,1,1\n0,0,1\n0,0,0\n",
          "id,correct\n1,True\n2,False\n3,True\n",
          "correct\n1\n0\n1\n",
          "task,id,seed,fold,phase,y,pred\na,1,7,0,test,1,1\na,2,7,0,test,0,1\nb,1,8,0,test,0,0\n",
          "is_train,is_test,is_val,part,y,pred\n0,1,0,,1,1\n0,1,0,test,0,1\n0,1,0,Test,0,0\n",
          "word,y,pred\ntrain,1,1\ncar,0,1\ntest,0,0\n",
          "patient,y,pred\np,1,1\nq,0,1\nr,0,0\n"}) {
        check_counts(text, 1, 3);
    }
    check_counts("where,truth,mine\na,1,0\nb,0,0\n", 1, 2, {.prediction = "Mine", .task = "WHERE"});
    check_counts("y,pred\n" + times_over(20, "a,a\nb,b\nb,unsure\n"), 20, 60);
    CHECK(has_code(answer_for("y,pred\ncat,cat\nCat.,cat\n").remarks, "stray-labels"));
    check_counts("y,pred\n1,1\n1.0,1\n", 1, 2);
}

TEST_CASE("under pandas' header for unnamed columns, a row of the same numbers is data") {
    const kb::test_columns numbered{.label = "0", .prediction = "1"};
    check_counts("0,1\n1,1\n0,1\n0,1\n0,1\n0,0\n1,1\n", 3, 6, numbered);
    check_counts("0,1\n0,1\n1,1\n", 1, 2, numbered);
    check_counts("0,1\n1,0\n1,1\n", 1, 2, numbered);
    check_counts(",0,1\n0,0,1\n,0,1\n0,1,1\n", 1, 2, numbered);
    check_counts("0\n1\n0\n0\n1\n", 2, 4, {.errors = "0", .measure = kb::error_measure::correct});
}

TEST_CASE("tables of tasks take counts, rates, percentages and accuracies") {
    for (const char* text :
         {"task,samples,errors\na,101,22\nb,98,24\nc,41,3\n",
          "site,n,error_rate\na,101,0.218\nb,98,0.245\nc,41,0.073\n",
          "site,n,error\na,101,0.217\nb,98,0.244\nc,41,0.073\n",
          "Subject;Accuracy (%);N\na;78,2;101\nb;75,5;98\nc;92,7;41\n",
          "task,n_train,n_test,train_acc,test_error\na,9,101,1,21.8%\nb,9,98,1,24.5%\nc,9,41,1,7.3%\n",
          "|task|n|test_acc|test_acc_stderr|\n|--|--:|--:|--:|\n|a|101|0.782|0.04|\n|b|98|0.755|0.04|\n|c|41|"
          "0.927|0.04|\n",
          "shots,n,errors\n5,101,22\n5,98,24\n5,41,3\n",
          "task,total,correct,acc\na,101,79,0.8\nb,98,74,0.8\nc,41,38,0.9\n",
          "name,seed,n,errors\nMax,1,101,22\nAll Saints,2,98,24\nPark Ave,3,41,3\n"}) {
        check_counts(text, 49, 240);
    }
    check_counts("site,samples,errors\nOslo,100,19\nRome,50,7\nBern,50,3\n", 29, 200);
    check_counts("subject,accuracy\ns0,0.9\ns1,0.82\n", 14, 100, {.samples_each = 50});
    check_counts("n,error\n90,10\n", 10, 90, {.measure = kb::error_measure::errors});
    const kb::holdout_result episodes =
        answer_for("episode,ours,theirs\n0,73.333336,60\n1,80,66.666664\n",
                   {.errors = "ours", .against = "theirs", .measure = as_accuracy, .samples_each = 75});
    CHECK(episodes.tasks.at(0).estimate == 20 / 75.0);
    CHECK_THAT(episodes.gain->estimate, close_to(20 / 150.0, 1e-12));
}

TEST_CASE("a rounded rate that leaves several counts takes the worst for each end") {
    const kb::holdout_result found = answer_for("task,n,error\na,1001,0.12\n");
    CHECK(found.error.lower == answer_for("task,n,errors\na,1001,116\n").error.lower);
    CHECK(found.error.upper == answer_for("task,n,errors\na,1001,125\n").error.upper);
    const kb::holdout_result stated =
        answer_for("task,n,accuracy,other\na,100,1,0.9\nb,300,0.9,0.7\n", {.against = "other"});
    CHECK(stated.tasks.at(0).estimate == 0);
    CHECK_THAT(stated.error.estimate, close_to(0.075, 1e-12));
    CHECK_THAT(stated.gain->estimate, close_to(0.175, 1e-12));
    CHECK(answer_for("n,accuracy\n100,1\n").risk == answer_for("n,errors\n100,5\n").risk);
}

TEST_CASE("a column has one way of writing numbers") {
    const auto mean_loss = [](const std::string& text) {
        return answer_for(text, {}, {kb::loss_kind::absolute, 4096}).error.estimate;
    };
    CHECK_THAT(mean_loss("y,pred\n1.250,2.750\n"), close_to(1.5, 1e-12));
    CHECK_THAT(mean_loss("y;pred\n1,250;2,750\n0,5;2,0\n"), close_to(1.5, 1e-12));
    check_refused_tables(mean_loss, {{"y,pred\n\"592,720\",\"603,720\"\n", "ambiguous-number"},
                                     {"y;pred\n1.250;2.750\n", "ambiguous-number"},
                                     {"y,pred\n0.5,1\n\"1,250\",1\n", "ambiguous-number"},
                                     {"y,pred\n\"1,250.5\",\"2,750.5\"\n", "bad-number"},
                                     {"y,pred\n1,inf\n", "bad-number"}});
    check_refused_with({}, {{"task;samples;errors\nA;20000;2.000\nB;10000;950\n", "ambiguous-number"},
                            {"task,samples,errors\nA,20000,\"2,000\"\n", "ambiguous-number"},
                            {"task,n,acc\na,1000,0.9\nb,1000,0.8\nTotal,2000,1.7\n", "ambiguous-number"},
                            {"n,error_rate\n90,0.4\n90,0.3\n90,0\n90,1.2\n", "ambiguous-number"},
                            {"task,n,error\na,100,10%\nb,100,0.5\n", "ambiguous-number"}});
}

TEST_CASE("a group's mean loss counts as one sample") {
    const std::string rows = times_over(8, "p,1,0,1\n") + "q,1,1,1\nq,0,1,0\nr,0,0,0\ns,1,1,1\n";
    for (const kb::holdout_result& found :
         {answer_for("patient_id,y,pred,old\n" + rows, {.against = "old"}),
          answer_for("clip,y,pred,old\n" + rows, {.against = "old", .group = "clip"}),
          answer_for("recording,y,pred,old\n" + rows, {.against = "old"}, {kb::loss_kind::absolute, 1})}) {
        CHECK(found.of_groups);
        CHECK(found.tasks.at(0).samples == 4);
        CHECK_THAT(found.error.estimate, close_to(1.5 / 4, 1e-12));
        CHECK_THAT(found.risk, close_to(kb::next_task_bound({1, 0.5, 0, 0}), 1e-9));
        CHECK_THAT(found.gain->estimate, close_to(-1.5 / 4, 1e-12));
        CHECK(!found.gain->p_value);
    }
    CHECK_THAT(answer_for("patient,correct\np,0\np,0\np,1\nq,1\n").error.estimate, close_to(1 / 3.0, 1e-12));
    check_refused_with({}, {{"site,patient,y,pred\na,p,1,1\nb,p,1,1\n", "group-in-two-tasks"}});
}

TEST_CASE("a table that would give a false bound is refused") {
    check_refused_with(
        {},
        {{"label,prediction\n1,0.93\n0,0.2\n", "not-labels"},
         {"y,pred\n" + times_over(5, "0,-1\n1,1\n"), "labels-differ"},
         {"y,pred\n" + times_over(10, "0,1\n1,2\n"), "labels-differ"},
         {"patient,y,pred\n" + times_over(5, "p,no,0\np,yes,1\n"), "labels-differ"},
         {"y,pred\n a,a\na,a\n", "ambiguous-label"},
         {"y,pred\n1,1\n0,\n", "missing-value"},
         {"y,pred\nNA,1\n", "missing-value"},
         {"y,pred\n\"NA\",a\nNA,a\n", "missing-value"},
         {"y,pred\n1,1\n-,-\n0,0\n", "missing-value"},
         {"task,n,errors\na,9,1\nb,9,2\n,18,3\n", "missing-value"},
         {"task,n,errors\na,9,1\nb,9,2\nAvg.,9,1.5\n", "summary-line"},
         {"task,n,acc\na,100,0.90\nMax,50,0.80\nmacro avg,150,0.85\nweighted avg,150,0.87\n", "summary-line"},
         {"task,n,errors\na,50,5\nboth,110,12\nb,60,7\n", "summary-line"},
         {"task,n,errors\na,5,1\nb,6,2\nnorth,11,3\nc,7,0\nd,8,1\nsouth,15,1\n", "summary-line"},
         {"fold,n,errors\n1,9,1\n2,9,2\n", "repeated-runs"},
         {"task,n,errors\nFold 1,9,1\nFold 2,9,2\n", "repeated-runs"},
         {"task,n,errors\na,9,1\na,9,2\n", "repeated-runs"},
         {"pid,trial,n,errors\n11,1,9,1\n11,2,9,2\n", "repeated-runs"},
         {"seed,n,errors\n1,9,1\n2,9,2\n", "repeated-runs"},
         {"model,n,errors\nsvm,9,1\ntree,9,2\n", "repeated-runs"},
         {"seed,y,pred\n1,1,1\n2,1,1\n", "repeated-runs"},
         {"id,trial,y,pred\n1,0,1,1\n2,0,0,0\n1,1,1,1\n", "repeated-runs"},
         {"phase,y,pred\ntest,1,1\nTrain,1,1\n", "training-samples"},
         {"part,y,pred\n,1,1\ntrain,1,1\ntest,1,1\n", "training-samples"},
         {"is_train,y,pred\nTrue,1,1\nTrue,0,0\n", "training-samples"},
         {"is_test,y,pred\n0,1,1\n0,0,0\n", "training-samples"},
         {",n,accuracy\ntrain,80,1.0\ntest,20,0.5\n", "training-samples"},
         {"split,y,pred\nval,1,1\ntest,1,1\n", "several-splits"},
         {"y,pred,count\n0,0,50\n0,1,3\n1,1,40\n", "counted-outcomes"},
         {"y_true,label,pred\n1,0,0\n", "ambiguous-column"},
         {"n,accuracy,val_accuracy\n200,0.995,0.505\n", "ambiguous-column"},
         {"samples,test_size,accuracy\n2000,20,0.8\n", "ambiguous-column"},
         {"n,n_train,accuracy\n100,80,0.8\n", "ambiguous-column"},
         {"task,n,error\na,10,0.123\n", "not-a-count"},
         {"task,n,errors\na,10,0.2\n", "not-a-count"},
         {"task,n,errors\na,9,10\n", "out-of-range"},
         {"task,n,errors\na,0,0\n", "out-of-range"},
         {"task,n,error\na,90,10\n", "unknown-measure"},
         {"task,correct\na,17\n", "missing-column"}});
    check_refused_with({.errors = "new", .against = "old"},
                       {{"n,new,old\n100,0.7,0.9\n", "unknown-measure"}});
    check_refused_with({.errors = "error", .measure = as_accuracy},
                       {{"n,error\n100,0.1\n", "measures-differ"}});
    check_refused_with({.against = "old_acc"}, {{"n,error,old_acc\n100,0.1,0.8\n", "measures-differ"}});
    check_refused_with({.against = "old"},
                       {{"n,error,old\n1000,0.8,1.5\n", "ambiguous-number"},
                        {"y,pred\n1,1\n", "missing-column"},
                        {"y,pred,old\n" + times_over(5, "0,0,-1\n1,0,1\n"), "labels-differ"}});
    check_refused_with({.prediction = "train_pred"}, {{"y,train_pred\n1,1\n", "training-samples"}});
    check_refused_with({.samples_each = 50}, {{"n,errors\n100,3\n", "inputs-conflict"}});
}

TEST_CASE("text that is no table is refused, and a refusal lists the columns") {
    check_refused_with({}, {{"y,pred\n", "no-rows"},
                            {"y,pred\n1,1\n1,1,1\n", "ragged-row"},
                            {"text,y,pred\nok,1,1\n\"a,1,1\nb,1,1\n", "open-quote"},
                            {"text\ty\tpred\nok\t1\t1\n\"a\t1\t1\nthe 5\" b\t1\t1\n", "open-quote"},
                            {"task,n,errors\nM\xFCller,100,3\n", "not-utf8"},
                            {"{\"y\": 1, \"pred\": 1}\n{\"y\": 0, \"pred\": 0}\n", "other-format"},
                            {"y,pred" + times_over(100'000, ",x") + "\n", "past-limit"}});
    CHECK(code_refusing([] { return kb::read_test_table("results.XLSX"); }) == "other-format");
    CHECK_THAT(refusal_of([] { answer_for("Results\nperson;how_many;accuracy\np0;40;0,9\n"); }),
               containing("'person', 'how_many', 'accuracy'") && containing("samples_column"));
}

TEST_CASE("a refusal shows labels beyond ASCII as they are") {
    CHECK_THAT(refusal_of([] { answer_for("y,pred\n" + times_over(5, "n\xC3\xA3o,no\nsim,sim\n")); }),
               containing("'n\xC3\xA3o'"));
    CHECK(kb::detail::in_quotes("a" + times_over(40, "\xC3\xA3")) ==
          "'a" + times_over(29, "\xC3\xA3") + "...'");
}

TEST_CASE("a record is the same wherever the reading of its file pauses") {
    const std::string rows = "\"a\"\"\r\nb\",\"a\"\"\nb\",\r\nc,c,\r\nc,\"a\"\"\r\nb\",\r\n";
    const std::string head = "y,pred,note\r\n" + times_over(1000, "c,c,\r\n") + "c,c,";
    for (std::size_t shift = 0; shift < rows.size(); ++shift) {
        const std::string text =
            joined({head, std::string(65536 - head.size() - 2 - shift, 'x'), "\r\n", rows});
        CAPTURE(shift);
        CHECK_THAT(answer_for(text).error.estimate, close_to(1 / 1004.0, 1e-12));
        CHECK_REFUSED(":1009:", answer_for(text + "c\n"));
    }
}

TEST_CASE("a wide table can be interrupted") {
    int checks = 0;
    const kb::interruptible scope([&] { ++checks; });
    const std::string row = "1,1," + std::string(1 << 18, 'x') + "\n";
    const auto checks_for = [&](int rows) {
        checks = 0;
        check_counts("y,pred,note\n" + times_over(1100, "1,1,x\r\n") + times_over(rows, row), 0, 1100 + rows);
        return checks;
    };
    CHECK(checks_for(12) >= checks_for(2) + 10);
}

TEST_CASE("mutated tables end in an interval around their estimate, or in a refusal") {
    random_source random(51);
    const std::vector<std::string> pieces{"",  ",", ";", "\t", " ", "\n",  "\"", "#",
                                          "%", "-", ".", "0",  "1", "e99", "NA", "\xFF"};
    const std::vector<std::string> originals{"Title\nid,site,y,pred\n1,a,1,1\n2,\"b,\nc\",0,1\n3,a,0,0\n",
                                             "task;n;accuracy\na;200;0,905\nb;50;0,86\nMax;40;0,5\n",
                                             "\"patient\" \"correct\"\n\"1\" p TRUE\n\"2\" p FALSE\n"};
    int answers = 0;
    for (int trial = 0; trial < 300; ++trial) {
        std::string text = originals[random.below(originals.size())];
        for (std::size_t edits = 1 + random.below(2); edits > 0; --edits) {
            const std::size_t at = random.below(text.size());
            text.replace(at, random.below(3), pieces[random.below(pieces.size())]);
        }
        CAPTURE(text);
        const std::string code = code_refusing([&] {
            const kb::confidence_interval error = answer_for(text).error;
            CHECK((error.lower <= error.estimate && error.estimate <= error.upper));
        });
        answers += code.empty() ? 1 : 0;
    }
    CHECK(answers > 30);
    CHECK(answers < 270);
}
