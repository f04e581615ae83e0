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
#include <utility>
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

/// Each kind of warning once, with a count of the others of its kind.
inline std::vector<std::string> warnings_in_brief(const remarks& said) {
    std::map<std::string, std::string> codes; // by text
    for (const diagnostic& each : said.diagnostics) {
        codes[each.text()] = each.code;
    }
    std::map<std::string, std::vector<std::string>> by_kind;
    const auto kind = [&](const std::string& warning) -> auto& {
        return by_kind[codes.contains(warning) ? codes[warning] : warning];
    };
    for (const std::string& warning : said.warnings) {
        kind(warning).push_back(warning);
    }
    std::vector<std::string> brief;
    for (const std::string& warning : said.warnings) {
        if (const std::size_t times = std::exchange(kind(warning), {}).size(); times > 0) {
            brief.push_back(times == 1 ? warning
                                       : detail::joined({warning, " (The first of ", detail::grouped(times),
                                                         " warnings of this kind.)"}));
        }
    }
    return brief;
}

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
    std::string text =
        printable(about.name) + " (" + origin_text(about.origin) + ", " +
        sides_text(sides_used(about, given)) + "): " + printable(about.source) +
        (given.lipschitz && about.needs.lipschitz ? ", with R4 in docs/sharing-proofs.md" : "") +
        ".\nAssumes: " + printable(about.assumes) + ".\n";
    if (const std::size_t at = text.rfind("margin fixed"); given.lipschitz && at != std::string::npos) {
        text.replace(at, std::string_view("margin").size(), "loss");
    }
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
    for (diagnostic& each : said.diagnostics) {
        const std::string before = each.text();
        each.spell_as(spelt);
        changed[before] = each.text();
    }
    for (std::vector<std::string>* lines : {&said.warnings, &said.notes}) {
        for (std::string& line : *lines) {
            line = changed.contains(line) ? changed[line] : line;
        }
    }
    return said;
}

inline record remark_fields(const remarks& said) {
    std::vector<record> all;
    all.reserve(said.diagnostics.size());
    for (const diagnostic& each : said.diagnostics) {
        all.push_back({{"code", each.code},
                       {"severity", std::string(each.severity == severity::note ? "note" : "warning")},
                       {"input", each.input().empty() ? field::value_type() : each.input()},
                       {"text", each.text()}});
    }
    return {{"warnings", warnings_in_brief(said)}, {"notes", said.notes}, {"diagnostics", all}};
}

/// The warnings, which come before a result.
inline std::string warnings_text(const remarks& said) {
    std::string text;
    for (const std::string& warning : warnings_in_brief(said)) {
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
    for (const std::string& warning : warnings_in_brief(said)) {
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

/// The report with more warnings before its own, such as those of its inputs.
inline report with_warnings(report shown, const remarks& more, spelling spelt = as_in_code) {
    const remarks said = detail::respelt(more, spelt);
    if (said.warnings.empty()) {
        return shown;
    }
    shown.text.insert(0, detail::warnings_text(said));
    for (const std::string& warning : said.warnings) {
        shown.table.caption.push_back("Warning: " + warning);
    }
    for (const field& added : detail::remark_fields(said)) {
        const auto own = std::find_if(shown.fields.begin(), shown.fields.end(),
                                      [&](const field& each) { return each.name == added.name; });
        if (own == shown.fields.end()) {
            shown.fields.push_back(added);
        } else if (const auto* records = std::get_if<nested<std::vector<record>>>(&own->value)) {
            std::vector<record> all = *std::get<nested<std::vector<record>>>(added.value).fields;
            std::copy(records->fields->begin(), records->fields->end(), std::back_inserter(all));
            own->value = all;
        } else if (added.name == "warnings") {
            auto& lines = std::get<std::vector<std::string>>(own->value);
            lines.insert(lines.begin(), said.warnings.begin(), said.warnings.end());
        }
    }
    return shown;
}

} // namespace kernbound
