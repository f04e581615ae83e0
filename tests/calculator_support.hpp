/// Runs the calculator in this process, so that the sanitizers see it. Paths are from the project's root.
#pragma once

#include "support.hpp"

#include "commands.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <unistd.h>

using json = nlohmann::ordered_json;

struct outcome {
    std::vector<std::string> words;
    int status;
    std::string code; ///< of the refusal
    std::string out;
    std::string err;

    friend std::ostream& operator<<(std::ostream& to, const outcome& shown) {
        return to << json(shown.words).dump(-1, ' ', false, json::error_handler_t::replace) << " gave exit "
                  << shown.status << " " << shown.code << ": " << shown.out << shown.err;
    }
};

/// Exit 2, nothing on stdout, and one line on stderr. `cause` is a code, and then any options, names and
/// values that the line must quote, as in "out-of-range --tasks '1.5'".
inline auto refusing(const std::string& cause) {
    return Catch::Matchers::Predicate<outcome>(
        [=](const outcome& found) {
            const std::vector<std::string_view> words = kb::detail::split(cause, ' ');
            const auto is_quoted = [&](std::string_view word) { return contains(found.err, word); };
            return found.status == 2 && found.out.empty() && found.err.find('\n') == found.err.size() - 1 &&
                   found.code == words.front() && std::all_of(words.begin() + 1, words.end(), is_quoted);
        },
        "refuses with " + cause);
}

/// `line` is split at spaces; `more` is passed as it is.
inline outcome run(const std::string& line, const std::vector<std::string>& more = {}) {
    std::istringstream in(line);
    std::vector<std::string> words(std::istream_iterator<std::string>(in), {});
    words.insert(words.end(), more.begin(), more.end());
    std::ostringstream out;
    std::ostringstream err;
    const calculator::ending ended = calculator::run(words, out, err);
    return {words, ended.status, ended.refusal ? ended.refusal->code : "", out.str(), err.str()};
}

inline json run_json(const std::string& line, std::vector<std::string> more = {}) {
    more.emplace_back("--json");
    const outcome result = run(line, more);
    CAPTURE(result);
    REQUIRE(result.status == 0);
    return json::parse(result.out);
}

/// Each input, given to `run_with`, is refused with its cause.
void check_refusals(const auto& run_with, const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [input, cause] : cases) {
        CAPTURE(input);
        CHECK_THAT(run_with(input), refusing(cause));
    }
}

/// For check_refusals(): runs `start`, and then the input.
inline auto after(const std::string& start) {
    return [=](const std::string& rest) { return run(start + rest); };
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

/// JSON that has a diagnostic with this code.
inline auto diagnosing(const std::string& code) {
    return Catch::Matchers::Predicate<json>([=](const json& all) { return has_diagnostic(all, code); },
                                            "has the diagnostic " + code);
}

inline json row_named(const json& table, std::string_view name) {
    const json& rows = table["rows"];
    const auto found =
        std::find_if(rows.begin(), rows.end(), [&](const json& row) { return row["bound"] == name; });
    REQUIRE(found != rows.end());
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
