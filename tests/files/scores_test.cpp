#include "calculator_support.hpp"

namespace {

std::vector<std::string> scores_in(const std::string& text) {
    return {"--scores", scratch("scores", text)};
}

} // namespace

TEST_CASE("score tables as people have them give the same figures") {
    const json clean = figures(scores_in("1 0.5\n-1 -0.25\n-1 0.125\n"));
    CHECK(clean["tasks"][0]["samples"] == 3);
    CHECK(clean["tasks"][0]["train_errors"] == 1);
    for (const char* text :
         {"label,score\r\n1,0.5\r\n0,-0.25\r\n0,0.125",
          "My scores\n\ny;f\n+1;0,5\n;\n-1;-0,25\n-1.0;0,125\n",
          "\xEF\xBB\xBF\"Score\"\t\"Label\"\n0.5\t1\n-0,25\t0\n1.25e-1\t0\n",
          ",label,score\n0,1,0.5\n1,0,-0.25\n2,0,0.125\n",
          "1, 0.5,\n-1, -0.25,\n-1, 0.125, # note\n",
          "1,\t0.5\n-1,\t-0.25\n-1,\t0.125\n",
          "1,0.5\n-1 -0.25\n-1;0.125\n",
          "label,score\n1 0.5\n-1\t-0.25\n-1  0.125\n",
          "Test scores and labels\n1 0.5\n0 -0.25\n0 0.125\n",
          "# score label\n0.5 1\n-0.25 0\n# the last\n0.125 0\n",
          "label,score\n1,0.5\nlabel,score\n0,-0.25\n0,0.125\n",
          "name,label,score\n5\" disk,1,0.5\nitem #2,0,-0.25\n\"a \"\"b\"\", c\",0,0.125\n",
          "\"label\" \"score\"\n\"1\" 1 0.5\n\"2\" -1 -0.25\n\"3\" -1 0.125\n",
          "\"V1\" \"V2\"\n\"1\" TRUE 0.5\n\"2\" FALSE -0.25\n\"3\" FALSE 0.125\n",
          "\"\",\"V1\",\"V2\"\n\"1\",1,0.5\n\"2\",0,-0.25\n\"3\",0,0.125\n",
          "\"\";\"label\";\"score\"\n\"1\";1;0,5\n\"2\";0;-0,25\n\"3\";0;0,125\n",
          "true,pred\n1,0.5\n0,-0.25\n0,0.125\n",
          "1\t\t0.5\n0\t\t-0.25\n0\t0.125\n",
          "\t1\t0.5\n\t0\t-0.25\n\t0\t0.125\n",
          "fold,y,score,notes\n7,1,0.5,fine\n8,0,-0.25\n9,0,0.125,\n"}) {
        CAPTURE(text);
        CHECK(figures(scores_in(text)) == clean);
    }
    CHECK(figures({"--label-column", "Truth", "--score-column", "f", "--scores",
                   scratch("scores", "f,score,truth\n0.5,9,1\n-0.25,9,0\n0.125,9,0\n")}) == clean);
}

TEST_CASE("no line of a score table is dropped in silence") {
    CHECK_THAT(run_json("certify", scores_in("A title\nlabel,score\n1,0.5\n# why\n")), noting("lines 1, 4."));
    for (const char* text : {"NA,NA\nlabel,score\n1,0.5\n", "spam,3.2\n1,0.5\n", "#0,0.5\n1,0.5\n",
                             "\xE2\x88\x92"
                             "1,\xE2\x88\x92.5\n1,0.5\n"}) {
        CAPTURE(text);
        CHECK_THAT(run_json("certify", scores_in(text)), warning("may be rows: line 1."));
    }
    const auto run_with = [&](const std::string& text) { return run("certify", scores_in(text)); };
    check_refusals(run_with,
                   {{"1 0.5\n2 0.5\n", "scores:2: the label is '2'"},
                    {"0 0.5\n-1 0.5\n", "scores:2: the label"},
                    {"1 1.5\n", "scores:1: the score is '1.5'"},
                    {"l 0.5\n1 0.5\n", "scores:1: the label is 'l'"},
                    {"1,0,5\n", "scores:1: has 3 columns"},
                    {"label,score\n1,0,5\n", "scores:2: has 3 columns"},
                    {"1 0.5\n1 nan\n", "scores:2: the score"},
                    {"1,0.5\n#N/A,#N/A\n", "scores:2: the label is '#N/A'"},
                    {"1,0.5\n1,#DIV/0!\n", "scores:2: the score is '#DIV/0!'"},
                    {"name,label,score\na,1,0.5\n#b,1,NA\n", "scores:3: the score is 'NA'"},
                    {"1 \xE2\x88\x92.5\n", "the score is '?"},
                    {",0,1\n0,1,0.5\n", "--label-column 0"},
                    {"x,y,label,score\n0.3,0.2,1,0.5\n",
                     "both 'y' and 'label' could be the column 'label'. Say which with --label-column"},
                    {"y_pred,score\n1,0.5\n", "true labels"},
                    {"a b\n", "no rows"}});
    CHECK_THAT(run("certify --score-column f", scores_in("label,score\n1,0.5\n")),
               refusing("one column 'f'"));
    CHECK_THAT(run("certify", scores_in("0 0.5\n1 -0.5\n")).out, containing("wrong way round"));
}

TEST_CASE("raw decision values are normalised by the norm, the bias and the kernel's bound") {
    std::string raw;
    std::string normalised;
    for (int row = 0; row < 400; ++row) {
        const double value = (row % 2 == 0 ? 1 : -1) * (4 + row / 128.0);
        raw += joined({row % 2 == 0 ? "1," : "0,", value, "\n"});
        normalised += joined({row % 2 == 0 ? "1," : "0,", value / 10, "\n"}); // sqrt(4^2 + 3^2) sqrt(3 + 1)
    }
    const json table = run_json("certify --weight-norm 4 --bias -3 --kernel-bound 3", scores_in(raw));
    CHECK_THAT(row_named(table, "best")["risk"],
               close_to(row_named(run_json("certify", scores_in(normalised)), "best")["risk"], 1e-5));
    CHECK(table["tasks"][0]["weight_norm"] == 4);
    CHECK(row_named(table, "best")["verdict"] == "informative");
    CHECK_THAT(run("certify --weight-norm 1 --bias 0 --kernel-bound 1", scores_in(raw)),
               refusing("too small"));
    CHECK_THAT(run("certify --weight-norm 4 --bias 0", scores_in(raw)), refusing("all of"));
    CHECK_THAT(run("certify --weight-norm 4 4 --bias -3 -3 --kernel-bound 3", scores_in(raw)),
               refusing("one of each"));
    CHECK_THAT(run("certify", scores_in(raw)), refusing("--weight-norm"));
}

TEST_CASE("scores that may not be what they seem") {
    CHECK_THAT(run_json("certify", scores_in("y_true,label,score\n0,1,0.5\n")), warning("not from 'y_true'"));
    CHECK_THAT(run_json("certify", scores_in("1,0.5\n0,-0.5\n1,0.5\n0,-0.5\n1,0.5\n")),
               warning("all of one size"));
    std::string train;
    std::string rescaled;
    for (int row = 1; row <= 30; ++row) {
        train.append("1,").append(std::to_string(1.0 / (row + 1))).append("\n");
        rescaled.insert(0, "1," + std::to_string(13.7 / (row + 1)) + "\n");
    }
    CHECK_THAT(run("certify --test", {scratch("test", rescaled), "--scores", scratch("scores", train)}),
               refusing("a multiple of"));
}
