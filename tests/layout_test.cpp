/// The rules of docs/contributing.md#layout.
#include "calculator_support.hpp"

namespace {

bool spells_an_option(std::string_view line) {
    return contains(line, "\"") &&
           std::ranges::any_of(std::string_view("abcdefghijklmnopqrstuvwxyz"), [&](char letter) {
               return contains(line, std::string(" --") + letter) ||
                      contains(line, std::string("\"--") + letter);
           });
}

/// What a line at namespace scope declares, if anything: a type or a function.
std::string_view name_declared(std::string_view line) {
    if (line.empty() || std::islower(line[0]) == 0 || line.starts_with("template") ||
        contains(line, "names_of<")) {
        return {};
    }
    for (const std::string_view keyword : {"struct ", "class ", "enum class ", "using ", "concept "}) {
        if (line.starts_with(keyword)) {
            line.remove_prefix(keyword.size());
            return line.substr(0, line.find_first_of(" ;"));
        }
    }
    const std::string_view head = line.substr(0, line.find('('));
    return head == line || contains(head, "operator") ? "" : head.substr(head.find_last_of(" :") + 1);
}

} // namespace

TEST_CASE("each layer includes only those above it") {
    const std::vector<std::string> layers{"numeric",   "statistics", "families", "covering",     "bounds",
                                          "questions", "models",     "samples",  "certificates", "catalogue",
                                          "planning",  "files",      "study",    "report"};
    int includes = 0;
    for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator("include/kernbound/" + *layer)) {
            const std::string text = entry.is_directory() ? "" : read_file(entry.path());
            CAPTURE(entry.path());
            for (const std::string_view line : kb::detail::split(text, '\n')) {
                CAPTURE(line);
                CHECK_FALSE(spells_an_option(line)); // the calculator spells its own
            }
            const std::string opening = "#include <kernbound/";
            for (std::size_t at = 0; (at = text.find(opening, at)) != std::string::npos; ++includes) {
                at += opening.size();
                const std::string included = text.substr(at, text.find('>', at) - at);
                const std::string folder = included.substr(0, included.find('/'));
                CAPTURE(included);
                CHECK((std::find(layers.begin(), layer + 1, folder) <= layer || included == "version.hpp"));
                CHECK((*layer != "questions" || folder != "bounds" ||
                       included.starts_with("bounds/machinery/")));
            }
        }
    }
    CHECK(includes > 100);
}

TEST_CASE("the calculator leaves the library's details to the shared front end") {
    for (const auto& entry : std::filesystem::directory_iterator("examples/calculator")) {
        CAPTURE(entry.path());
        CHECK_FALSE(contains(read_file(entry.path()), "detail::"));
    }
}

TEST_CASE("the manual lists every public type and function") {
    std::string manual = read_file("docs/reference.md") + read_file("docs/own-bounds.md");
    std::ranges::replace_if(
        manual, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; }, ' ');
    int names = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator("include/kernbound")) {
        const std::string text = entry.is_directory() ? "" : read_file(entry.path());
        bool in_detail = false;
        for (const std::string_view line : kb::detail::split(text, '\n')) {
            if (contains(line, "namespace") && contains(line, "detail")) {
                in_detail = line.starts_with("namespace");
            } else if (const std::string_view name = name_declared(line); !in_detail && !name.empty()) {
                CAPTURE(entry.path(), name);
                CHECK(contains(manual, joined({" ", name, " "})));
                ++names;
            }
        }
    }
    CHECK(names > 200);
}
