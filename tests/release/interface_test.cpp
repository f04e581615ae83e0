/// The header paths and JSON of every release. Each .jsonl is what that release's calculator printed.
#include "../calculator_support.hpp"

#include <set>

namespace {

/// A bound may become tighter, and whatever follows from it may then change too. The rest must stay.
void check_value(const json& released, const json& now, const json::json_pointer& key) {
    const std::set<std::string> bounds{"risk",        "epsilon", "log_delta",  "samples",
                                       "tasks",       "cost",    "limit",      "log_cover",
                                       "single_task", "apart",   "multi_task", "known_kernel"};
    const std::set<std::string> facts{"bound",    "kind",         "sides",       "file",        "kernels",
                                      "costs",    "family",       "sharing",     "published",   "margins",
                                      "terms_of", "train_errors", "test_errors", "test_samples"};
    const json& record = released[key.parent_pointer()];
    if (facts.contains(key.back()) || (key.back() == "samples" && record.contains("file"))) {
        CHECK(now[key] == released[key]);
    } else if (bounds.contains(key.back()) &&
               key.parent_pointer().to_string().find("status") == std::string::npos) {
        const auto number = [&](const json& document) {
            const json& value = document[key];
            return value.is_string() ? std::stod(value.get<std::string>()) : value.get<double>();
        };
        const double side = record.value("kind", "") == "floor" ? -1 : 1;
        // Of a plan only the cost must not rise, as it may trade tasks for samples.
        if (key.back() == "cost" || !record.contains("cost")) {
            CHECK(side * number(now) <= side * number(released) + 1e-9 * std::abs(number(released)));
        }
    }
}

} // namespace

TEST_CASE("released header paths are there") {
    std::ifstream list("tests/release/headers.txt");
    int headers = 0;
    for (std::string line; std::getline(list, line); ++headers) {
        CAPTURE(line);
        CHECK(std::filesystem::exists("include/kernbound/" + line.substr(0, line.find(' '))));
    }
    CHECK(headers == 63);
}

TEST_CASE("released JSON keys keep their types, and no bound is looser") {
    int commands = 0;
    for (const std::string release : {"0.1.0", "0.2.0"}) {
        std::ifstream list("tests/release/" + release + ".jsonl");
        for (std::string line; std::getline(list, line); ++commands) {
            const auto released = json::parse(line);
            const json& before = released["output"];
            const json now = run_json(released["command"]);
            const json leaves = before.flatten();
            for (const auto& leaf : leaves.items()) {
                const json::json_pointer key(leaf.key());
                const bool is_remark =
                    leaf.key().starts_with("/notes/") || leaf.key().starts_with("/warnings/");
                CAPTURE(release, released["command"], leaf.key());
                REQUIRE(now.contains(is_remark ? key.parent_pointer() : key));
                if (!is_remark && !leaf.value().is_null()) { // what had no figure may gain one
                    REQUIRE(now[key].type() == before[key].type());
                    check_value(before, now, key);
                }
            }
        }
    }
    CHECK(commands == 33);
}
