#include "calculator_support.hpp"

namespace {

outcome holdout_of(const std::string& text, const std::string& options = "") {
    return run("holdout --json " + options, {"--table", scratch("table.csv", text)});
}

json answer_for(const std::string& text, const std::string& options = "") {
    return run_json("holdout " + options, {"--table", scratch("table.csv", text)});
}

} // namespace

TEST_CASE("tables of samples give one answer, however they are saved") {
    const std::string rows = "a,1,1\na,0,1\na,0,0\nb,1,1\nb,0,0\n";
    const std::string clean = "task,label,prediction\n" + rows;
    const json expected = answer_for(clean);
    CHECK(expected["error"]["estimate"] == 0.2);
    CHECK(expected["tasks"].size() == 2);
    for (const std::string& text :
         {"Site,Y_TRUE,y_pred\n" + replaced(rows, "1\n", "1.0\n"),
          "\xEF\xBB\xBFMy results\r\n\r\n" + replaced(replaced(clean, ",", ";"), "\n", "\r\n;;\r\n"),
          replaced(clean, ",", "\t"), replaced(replaced(clean, ",1,", ",TRUE,"), ",0,", ",False,"),
          replaced(replaced(clean, "1", "\"not, well\""), "0", "well"),
          std::string(",Predicted,subject,actual\n0,1,a,1\n1,1,a,0\n2,0,a,0\n3,1,b,1\n4,0,b,0\n")}) {
        CAPTURE(text);
        const json found = answer_for(text);
        CHECK(found["error"] == expected["error"]);
        CHECK(found["tasks"] == expected["tasks"]);
        CHECK(found["balanced"] == expected["balanced"]);
        CHECK(found["warnings"].empty());
    }
    CHECK(answer_for("where,truth,mine\n" + rows, "--task-column WHERE --prediction-column mine")["tasks"] ==
          expected["tasks"]);
    CHECK_THAT(answer_for("y,pred\n1,1.5\n2,9\n", "--loss absolute --clip 2")["error"]["estimate"],
               close_to(1.25, 1e-14));
}

TEST_CASE("tables of tasks take counts, rates, percentages and accuracies") {
    const json expected = answer_for("task,samples,errors\na,101,22\nb,98,24\nc,41,3\nd,67,19\n");
    CHECK_THAT(expected["error"]["upper"], close_to(0.2721559759, 1e-9));
    for (const char* text : {"site,n,error_rate\na,101,0.218\nb,98,0.245\nc,41,0.073\nd,67,0.284\n",
                             "Subject;Accuracy (%);N\na;78,2;101\nb;75,5;98\nc;92,7;41\nd;71,6;67\n",
                             "task,n_test,error\na,101,21.8%\nb,98,24.5%\nc,41,7.3%\nd,67,28.4%\n"}) {
        CAPTURE(text);
        CHECK(answer_for(text)["tasks"] == expected["tasks"]);
    }
    const json gain = answer_for("task,n,shared,apart\na,101,22,31\nb,98,24,29\nc,41,3,6\nd,67,19,27\n",
                                 "--errors-column shared --against apart --weights equal")["gain"];
    CHECK_THAT(gain["lower"], close_to(-0.02683882133, 1e-8));
    CHECK(gain["verdict"] == "undecided");
}

TEST_CASE("a rounded rate that leaves several counts takes the worst for each end") {
    const json found = answer_for("task,n,error\na,1001,0.12\n")["error"];
    CHECK(found["lower"] == answer_for("task,n,errors\na,1001,116\n")["error"]["lower"]);
    CHECK(found["upper"] == answer_for("task,n,errors\na,1001,125\n")["error"]["upper"]);
    CHECK_THAT(answer_for("task,n,error\na,10,0.123\n"), warning("mean over runs"));
    const json stated = answer_for("task,n,accuracy,other\na,100,1,0.9\nb,300,0.9,0.7\n", "--against other");
    CHECK(stated["tasks"][0]["estimate"] == 0);
    CHECK_THAT(stated["error"]["estimate"], close_to(0.075, 1e-12));
    CHECK_THAT(stated["gain"]["estimate"], close_to(0.175, 1e-12));
    CHECK(answer_for("n,accuracy\n100,1\n")["risk"] == answer_for("n,errors\n100,5\n")["risk"]);
}

TEST_CASE("a table that cannot be used gets its cause") {
    const auto run_with = [&](const std::string& text) { return holdout_of(text); };
    check_refusals(run_with,
                   {{"label,prediction\n1,0.93\n0,0.2\n", "probabilities"},
                    {"label,prediction\n1,1\n0,\n", "csv:3: the prediction is missing"},
                    {"label,prediction\nNA,1\n", "csv:2: the label is missing"},
                    {"label,prediction\n1,1\n.,.\n", "csv:3: the label is missing"},
                    {"task,n,errors\na,9,1\nb,9,2\nMean,9,1.5\n", "a mean or a total"},
                    {"task,n,errors\na,9,1\nb,9,2\n,18,3\n", "a mean or a total"},
                    {"fold,n,errors\n1,9,1\n2,9,2\n", "cross-validation"},
                    {"task,n,errors\nFold 1,9,1\nFold 2,9,2\n", "cross-validation"},
                    {"task,n,errors\nsplit0,9,1\nsplit1,9,2\n", "cross-validation"},
                    {"Fold #,n,errors\n1,9,1\n2,9,2\n", "cross-validation"},
                    {"task,n,errors\na,9,1\nAvg.,9,1\n", "a mean or a total"},
                    {"task,n,errors\na,9,1\nMacro-average,9,1\n", "a mean or a total"},
                    {"split,y,pred\ntest,1,1\ntrain,1,1\n", "csv:3: the column 'split' speaks of training"},
                    {",n,accuracy\ntrain,80,1.0\ntest,20,0.5\n", "speaks of training"},
                    {"text,y,pred\n\"a\nb\",1,1\n", "line break"},
                    {"task,n,errors\na,9,1\na,9,2\n", "is there twice"},
                    {"task,n,errors\na,9,10\n", "from 0 to 9"},
                    {"task,n,error\na,90,10\n", "counts or percentages"},
                    {"task,accuracy\na,0.9\n", "samples"},
                    {"label,prediction\n", "no rows"}});
    CHECK_THAT(holdout_of("y,pred\n1,2\n", "--loss squared"), refusing("--clip is required"));
    CHECK_THAT(answer_for("y,pred\n1,1\n-,-\n0,0\n"), warning("a dash counts as a class"));
    CHECK(answer_for("y,pred\n+,+\n-,-\n")["warnings"].empty());
    CHECK_THAT(answer_for("site,y,pred\nnorth,1,1\nNorth,0,0\n"), warning("spell them alike"));
    CHECK_THAT(holdout_of("y,pred\n1,2\n", "--against other"), refusing("other"));
    CHECK_THAT(answer_for("y,pred\nyes,1\nno,0\n"), warning("written as the labels are"));
    CHECK_THAT(answer_for("task,n,errors\na,9,1\nb,8,2\nboth,17,3\n"), warning("total"));
}

TEST_CASE("a table that may mean something else gets a warning") {
    for (const auto& [text, options, doubt] :
         {std::tuple{"seed,y,pred\n1,1,1\n2,1,1\n", "", "repeated runs"},
          {"n,accuracy,val_accuracy\n100,0.99,0.70\n", "", "of the training samples"},
          {"site,n,errors\nboth,17,3\na,9,1\nb,8,2\n", "", "the first line"},
          {"n,error,old\n100,0.10,0.89\n", "--against old", "'old' is read as error rates"},
          {"n,accuracy,old\n100,0.90,0.11\n", "--against old", "'old' is read as accuracies"},
          {"n,right\n100,90\n", "--errors-column right", "'right' is read as counts of errors"}}) {
        CAPTURE(text);
        CHECK_THAT(answer_for(text, options), warning(doubt));
    }
    const json plain = answer_for("split,site,n,new (%),old (%)\ntest,a,100,10,20\ntest,Park Ave,100,10,20\n",
                                  "--errors-column new --against old");
    CHECK(plain["warnings"].empty());
    CHECK_THAT(plain["gain"]["estimate"], close_to(0.1, 1e-12));
}

TEST_CASE("a task's name stays text in LaTeX") {
    CHECK_THAT(
        run("holdout --latex", {"--table", scratch("table.csv", "task,n,errors\nR&D_1,9,1\nb,9,2\n")}).out,
        containing("R\\&D\\_1"));
}
