/// Runs the calculator in this process, so that the sanitizers see it. Paths are from the project's root.
#pragma once

#include "support.hpp"

#include "command_line.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <unistd.h>

using json = nlohmann::ordered_json;

struct outcome {
    int status;
    std::string out;
    std::string err;

    friend std::ostream& operator<<(std::ostream& to, const outcome& shown) {
        return to << "exit " << shown.status << ": " << shown.out << shown.err;
    }
};

/// Exit 2, nothing on stdout, and one line on stderr that has `part`.
inline auto refusing(std::string_view part) {
    const std::string sought(part);
    return Catch::Matchers::Predicate<outcome>(
        [=](const outcome& found) {
            return found.status == 2 && found.out.empty() && contains(found.err, sought) &&
                   found.err.find('\n') == found.err.size() - 1;
        },
        "refuses with " + sought);
}

/// `line` is split at spaces; `more` is passed as it is.
inline outcome run(const std::string& line, const std::vector<std::string>& more = {}) {
    std::vector<std::string> words;
    std::istringstream in(line);
    for (std::string word; in >> word;) {
        words.push_back(word);
    }
    words.insert(words.end(), more.begin(), more.end());
    std::ostringstream out;
    std::ostringstream err;
    const int status = calculator::run(words, out, err);
    return {status, out.str(), err.str()};
}

inline json run_json(const std::string& line, std::vector<std::string> more = {}) {
    more.emplace_back("--json");
    const outcome result = run(line, more);
    CAPTURE(line, result.err);
    REQUIRE(result.status == 0);
    return json::parse(result.out);
}

inline std::string read_file(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

inline std::string scratch(const std::string& name, const std::string& text) {
    const std::filesystem::path folder =
        BUILD_DIR "/scratch/" + std::to_string(getpid()); // tests run side by side
    std::filesystem::create_directories(folder);
    std::ofstream(folder / name, std::ios::binary) << text;
    return folder / name;
}

/// The certificate's warnings, or its notes, a line for each.
inline std::string said(const json& table, const char* kind) {
    std::string text;
    for (const std::string line : table[kind]) {
        text.append(line).append("\n");
    }
    return text;
}

inline json row_named(const json& table, std::string_view name) {
    const auto found = std::find_if(table["rows"].begin(), table["rows"].end(),
                                    [&](const json& row) { return row["bound"] == name; });
    REQUIRE(found != table["rows"].end());
    return *found;
}

/// The figures, without the files' names or the notes on skipped lines.
inline json figures(const std::vector<std::string>& words) {
    json table = run_json("certify", words);
    table["tasks"][0].erase("file");
    table.erase("notes");
    table.erase("diagnostics");
    return table;
}

/// `options` is some of "model train test". Fewer tasks are quicker.
inline std::vector<std::string> digit_files(const std::string& options, std::size_t tasks = 5) {
    constexpr std::array names{"0v6.", "1v7.", "2v3.", "4v9.", "5v8."};
    std::vector<std::string> words;
    for (const std::string_view option : kb::detail::split(options, ' ')) {
        words.push_back(std::string("--").append(option));
        for (std::size_t task = 0; task < tasks; ++task) {
            words.push_back(std::string("examples/digits/").append(names.at(task)).append(option));
        }
    }
    return words;
}
