#include "calculator_support.hpp"

#include <kernbound/certificates/split.hpp>

TEST_CASE("a model that beats its clone by a sign test at 0.001 is contradicted") {
    using enum kb::split_status;
    CHECK(kb::judge_split({{true}, {true}}) == confirmed);
    CHECK(kb::judge_split({{true}, {}}) == unconfirmed);
    CHECK(kb::judge_split({{false, 9, 0}}) == unconfirmed); // 2^-9 > 0.001 > 2^-10
    CHECK(kb::judge_split({{false, 10, 0}}) == contradicted);
    CHECK(kb::judge_split({{false, 0, 50}}) == unconfirmed);
    CHECK(kb::judge_split({{false, 6, 0}, {false, 5, 0}}) == contradicted);
    CHECK(kb::judge_split({{false, 12, 0}, {false, 0, 12}}) == contradicted);
}

TEST_CASE("a delta above a half may be a confidence") {
    for (const std::string command :
         {"holdout --errors 1 --samples 90", "samples --family fixed --margin 0.1 --epsilon 0.1"}) {
        CHECK_THAT(run(command + " --delta 0.95").out, containing("a confidence of 95%"));
        CHECK_THAT(run(command + " --delta 0.5").out, !containing("Warning"));
    }
}
