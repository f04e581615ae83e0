#include "table_support.hpp"

#include <kernbound/files/scores.hpp>

namespace {

kb::labelled_scores score_table(const std::string& text, const kb::score_columns& columns = {}) {
    std::istringstream in(text);
    return kb::read_scores(in, columns);
}

} // namespace

TEST_CASE("score tables as people have them give the same figures") {
    for (const char* text :
         {"1 0.5\n-1 -0.25\n-1 0.125\n",
          "label,score\r\n1,0.5\r\n0,-0.25\r\n0,0.125",
          "My scores\n\ny;f\n+1;0,5\n;\n-1;-0,25\n-1.0;0,125\n",
          "\xEF\xBB\xBF\"Score\"\t\"Label\"\n0.5\t1\n-0.25\t0\n1.25e-1\t0\n",
          ",label,score\n0,1,0.5\n1,0,-0.25\n2,0,0.125\n",
          ",0,1\n0,1,0.5\n1,0,-0.25\n2,0,0.125\n",
          "1, 0.5,\n-1, -0.25,\n-1, 0.125,\n",
          "1,\t0.5\n-1,\t-0.25\n-1,\t0.125\n",
          "# score,label\n0.5 1\n-0.25\t0\n0.125  0\n",
          "Test scores and labels\n1 0.5\n0 -0.25\n0 0.125\n",
          "# score label\n0.5 1\n-0.25 0\n# the last\n0.125 0\n",
          "label,score\n1,0.5\n\xEF\xBB\xBFlabel,score\n0,-0.25\n0,0.125\n",
          "name,label,score\n5\" disk,1,0.5\n#2,0,-0.25\n\"a \"\"b\"\", c\",0,0.125\n",
          "\"label\" \"score\"\n\"1\" 1 0.5\n\"2\" -1 -0.25\n\"3\" -1 0.125\n",
          "\"V1\" \"V2\"\n\"1\" TRUE 0.5\n\"2\" FALSE -0.25\n\"3\" FALSE 0.125\n",
          "\"\",\"V1\",\"V2\"\n\"1\",1,0.5\n\"2\",0,-0.25\n\"3\",0,0.125\n",
          "\"\";\"label\";\"score\"\n\"1\";1;0,5\n\"2\";0;-0,25\n\"3\";0;0,125\n",
          "true,pred\n1,0.5\n0,-0.25\n0,0.125\n",
          "1\t\t0.5\n0\t\t-0.25\n0\t0.125\n",
          "\t1\t0.5\n\t0\t-0.25\n\t0\t0.125\n",
          "y_true,label,score\n1,1,0.5\n0,0,-0.25\n0,0.0,0.125\n",
          "split,y_train,score,notes\ntrain,1,0.5,fine\ntrain,0,-0.25,\ntrain,0,0.125,\n"}) {
        CAPTURE(text);
        const kb::labelled_scores read = score_table(text);
        CHECK(read.labels == std::vector<double>{1, -1, -1});
        CHECK(read.scores == std::vector{0.5, -0.25, 0.125});
    }
    CHECK(score_table("f,score,truth\n0.5,9,1\n", {"Truth", "f"}).scores == std::vector{0.5});
    CHECK(score_table("0,1\n1,0.5\n", {"0", "1"}).scores == std::vector{0.5});
    CHECK(score_table("0,1\n0,1\n1,2\n", {"0", "1"}).scores == std::vector<double>{1, 2});
    CHECK(score_table("0,1.0\n1,-1\n").scores == std::vector<double>{1, -1});
}

TEST_CASE("no line of a score table is dropped in silence") {
    const kb::labelled_scores read = score_table("A title\nlabel,score\n1,0.5\n# why\n");
    CHECK(read.lines == std::vector<std::size_t>{3});
    CHECK_THAT(read.remarks.diagnostics.at(0).text(), containing("1, 4"));
    check_refused_tables([](const std::string& text) { return score_table(text); },
                         {{"1 0.5\n2 0.5\n", "bad-label"},
                          {"0 0.5\n-1 0.5\n", "bad-label"},
                          {"l 0.5\n1 0.5\n", "bad-label"},
                          {"spam,3.2\n1,0.5\n", "bad-label"},
                          {"NA,NA\n1,0.5\n", "missing-value"},
                          {"1 0.5\n1 nan\n", "missing-value"},
                          {"1,0.5\n#N/A,#N/A\n", "missing-value"},
                          {"1,0.5\n1,#DIV/0!\n", "missing-value"},
                          {"1 0.5\n1 \xE2\x88\x92.5\n", "bad-number"},
                          {"label,score\n1,0,5\n", "ragged-row"},
                          {"label;score\n1;0,5\n1;0.5\n", "ambiguous-number"},
                          {"0,1\n1,0.5\n", "ambiguous-header"},
                          {"1,0,5\n1,0.5\n1,0.25\n", "missing-column"},
                          {"1 0.5\n1,0.25\n", "ragged-row"},
                          {"x,y,label,score\n0.3,0.2,1,0.5\n", "ambiguous-column"},
                          {"y_pred,score\n1,0.5\n", "missing-column"},
                          {"set,y,score\ntrain,1,0.5\ntest,1,0.5\n", "training-samples"},
                          {"fold,y,score\n1,1,0.5\n2,1,0.5\n", "repeated-runs"},
                          {"label,score\n", "no-rows"}});
    CHECK(code_refusing([] { return score_table("label,score\n1,0.5\n", {.score = "f"}); }) ==
          "missing-column");
}
