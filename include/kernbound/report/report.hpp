/// const kb::report shown = kb::report_of(kb::compare(problem, {.tasks = 100, .epsilon = 0.1}));
///
/// A result as words for people, and as named fields for programs.
#pragma once

#include <kernbound/questions/cell.hpp>
#include <kernbound/report/text_table.hpp>
#include <kernbound/report/wording.hpp>
#include <kernbound/version.hpp>

#include <memory>
#include <sstream>
#include <variant>

namespace kernbound {

struct field;
using record = std::vector<field>;

/// Fields within a field.
template <class Fields>
struct nested {
    nested(Fields inner) : fields(std::make_shared<const Fields>(std::move(inner))) {}

    std::shared_ptr<const Fields> fields;
};

/// A `count` can pass 2^53, so JSON gives it as a string. A number that never does is an int64_t.
struct field {
    using value_type =
        std::variant<std::monostate, bool, std::int64_t, double, count, std::string, std::vector<double>,
                     std::vector<std::string>, nested<record>, nested<std::vector<record>>>;
    std::string name;
    value_type value;
};

struct report {
    std::string text;
    record fields; ///< those of the calculator's JSON
    text_table table =
        {}; ///< the main one, with its numbers rounded to the safe side; empty if there is none
};

namespace detail {

template <class Value>
field::value_type or_null(const std::optional<Value>& value) {
    return value ? field::value_type(*value) : std::monostate();
}

inline std::int64_t small_count(count value) {
    return static_cast<std::int64_t>(value.to_uint128());
}

inline field::value_type cell_value(const cell& answer) {
    return answer.required ? or_null(answer.required) : or_null(answer.value);
}

inline void append(record& fields, const record& more) {
    std::copy(more.begin(), more.end(), std::back_inserter(fields));
}

/// Where a bound is from, and what it assumes.
inline std::string source_text(const description& about, const problem& given) {
    std::string text = printable(about.name) + " (" + origin_text(about.origin) + ", " +
                       sides_text(sides_used(about, given)) + "): " + printable(about.source) +
                       ".\nAssumes: " + printable(about.assumes) + ".\n";
    if (about.origin == origin::derived_here) {
        text.append(not_peer_reviewed).append("\n");
    } else if (given.log_base == log_base::e && about.scope != scope::single_task) {
        text.append(base_e_warning).append("\n");
    }
    return text;
}

inline record about_fields(const description& about, int sides, bool is_floor) {
    return {{"bound", std::string(about.name)},
            {"kind", std::string(is_floor ? "floor" : "guarantee")},
            {"origin", origin_text(about.origin)},
            {"sides", std::int64_t{sides}},
            {"source", std::string(about.source)}};
}

inline std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(text, '\n')) {
        if (!line.empty()) {
            lines.emplace_back(line);
        }
    }
    return lines;
}

/// With the inputs that they name spelt in a front end's way.
inline remarks respelt(remarks said, spelling spelt) {
    std::map<std::string, std::string> changed;
    for (const diagnostic& each : said.diagnostics) {
        changed[each.text()] = each.text(spelt);
    }
    for (std::vector<std::string>* lines : {&said.warnings, &said.notes}) {
        for (std::string& line : *lines) {
            line = changed.contains(line) ? changed[line] : line;
        }
    }
    return said;
}

inline record remark_fields(const remarks& said, spelling spelt) {
    std::vector<record> all;
    for (const diagnostic& each : said.diagnostics) {
        all.push_back({{"code", each.code},
                       {"severity", std::string(each.severity == severity::note ? "note" : "warning")},
                       {"input", each.input().empty() ? field::value_type() : each.input()},
                       {"text", each.text(spelt)}});
    }
    return {{"warnings", said.warnings}, {"notes", said.notes}, {"diagnostics", all}};
}

/// The warnings, which come before a result.
inline std::string warnings_text(const remarks& said) {
    std::string text;
    for (const std::string& warning : said.warnings) {
        text += joined({"Warning: ", printable(warning), "\n\n"});
    }
    return text;
}

inline std::string notes_text(const remarks& said) {
    std::string text;
    for (const std::string& note : said.notes) {
        text += printable(note) + '\n';
    }
    return text;
}

inline void end_caption(text_table& table, const remarks& said) {
    for (const std::string& warning : said.warnings) {
        table.caption.push_back("Warning: " + warning);
    }
    table.caption.insert(table.caption.end(), said.notes.begin(), said.notes.end());
    table.caption.emplace_back(not_peer_reviewed);
}

inline report make_report(std::string text, record fields, text_table table = {}) {
    fields.push_back({"version", std::string(version)});
    return {std::move(text), std::move(fields), std::move(table)};
}

} // namespace detail
} // namespace kernbound
