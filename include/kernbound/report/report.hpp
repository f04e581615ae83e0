/// const kb::report shown = kb::report_of(kb::compare(problem, {.tasks = 100, .epsilon = 0.1}));
///
/// A result as words for people, and as named fields for programs.
#pragma once

#include <kernbound/questions/cell.hpp>
#include <kernbound/report/text_table.hpp>
#include <kernbound/report/wording.hpp>
#include <kernbound/version.hpp>

#include <memory>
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
    std::string text;         ///< the answer, its table, and in a line or two what it assumes
    record fields;            ///< those of the calculator's JSON
    text_table table = {};    ///< the main one, if there is one, with its numbers rounded to the safe side
    std::string details = {}; ///< the rest, for a reader who asks
};

namespace detail {

/// What is absent is null, and an enumerator is its name.
template <class Value>
field::value_type as_value(const Value& value) {
    if constexpr (requires { value.has_value(); }) {
        return value ? as_value(*value) : field::value_type();
    } else if constexpr (std::is_enum_v<Value>) {
        return std::string(to_string(value));
    } else if constexpr (std::convertible_to<Value, std::string_view>) {
        return std::string(value);
    } else {
        return value;
    }
}

/// A run of fields: a whole record, or one field unless it is not `shown`.
struct some_fields : record {
    some_fields(record fields) : record(std::move(fields)) {}
    some_fields(std::string_view name, const auto& value, bool shown = true)
        : record(shown ? 1 : 0, {std::string(name), as_value(value)}) {}
};

using field_runs = std::initializer_list<some_fields>;

inline record record_of(field_runs runs) {
    record fields;
    for (const record& run : runs) {
        fields.insert(fields.end(), run.begin(), run.end());
    }
    return fields;
}

inline std::int64_t small_count(count value) {
    return static_cast<std::int64_t>(value.to_uint128());
}

inline std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string_view> lines = split(text, '\n');
    std::erase(lines, "");
    return {lines.begin(), lines.end()};
}

/// Remarks in words, with the inputs that they name spelt in a front end's way.
struct spelt_remarks {
    std::string warnings; ///< which come before a result
    std::string notes;
    std::string assumptions; ///< the notes that a short answer sums up
    std::string findings;    ///< the other notes, which are about this input
    record fields;

    explicit spelt_remarks(const remarks& said, spelling spelt = as_in_code) {
        const std::vector<std::string> warning_lines = said.warnings(spelt);
        for (const std::string& warning : warning_lines) {
            warnings += joined({"Warning: ", printable(warning), "\n\n"});
        }
        std::vector<record> all;
        for (const diagnostic& each : said.diagnostics) {
            const std::string text = each.text(spelt);
            if (each.severity == severity::note) {
                const std::string line = printable(text) + '\n';
                notes += line;
                (each.is_assumption ? assumptions : findings) += line;
            }
            all.push_back(record_of({{"code", each.code},
                                     {"severity", each.severity == severity::note ? "note" : "warning"},
                                     {"input", each.input().empty() ? field::value_type() : each.input()},
                                     {"text", text}}));
        }
        fields = {{"warnings", warning_lines}, {"notes", said.notes(spelt)}, {"diagnostics", all}};
    }

    /// The words for a table, and then the remarks.
    [[nodiscard]] std::vector<std::string> caption(const std::string& words) const {
        return lines_of(joined({words, warnings, notes, not_peer_reviewed}));
    }
};

inline report make_report(phrases text, field_runs fields, text_table table = {}, phrases details = {}) {
    return {joined(text), record_of({record_of(fields), {"version", version}}), std::move(table),
            joined(details)};
}

} // namespace detail

/// Whatever has a report prints as its text.
template <class Result>
auto operator<<(std::ostream& out, const Result& result) -> decltype(out << report_of(result).text) {
    return out << report_of(result).text;
}

} // namespace kernbound
