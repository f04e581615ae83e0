/// How a line of a table splits into fields, and what a field may mean.
#pragma once

#include <kernbound/files/text_file.hpp>

namespace kernbound::detail {

using text_fields = std::vector<std::string_view>;

inline constexpr std::size_t most_columns = 100'000;

struct dialect {
    std::string_view separators; ///< none for one column, around which any may stray
    bool merges;                 ///< whether a run of separators is one

    /// Without quotes, padding or empty fields at the end. It stops one field past the limit.
    void split(std::string_view line, text_fields& found) const {
        const bool quotes_pair = count_of(line, '"') % 2 == 0; // else they are inches
        bool quoted = false;
        found.clear();
        for (std::size_t start = 0, at = 0; at <= line.size() && found.size() <= most_columns; ++at) {
            if (at == line.size() || (!quoted && count_of(separators, line[at]) > 0)) {
                if (!merges || at > start) {
                    found.push_back(
                        trimmed(line.substr(start, at - start), separators.empty() ? " \t\",;" : " \t\""));
                }
                start = at + 1;
            } else if (line[at] == '"') {
                quoted = quotes_pair && !quoted;
            }
        }
        while (!found.empty() && found.back().empty()) {
            found.pop_back();
        }
    }

    [[nodiscard]] text_fields split(std::string_view line) const {
        text_fields found;
        split(line, found);
        return found;
    }
};

/// A comma that does not separate fields is a decimal point.
inline std::optional<double> number_in(std::string_view field) {
    if (field.find(',') == std::string_view::npos) {
        return to_real(field);
    }
    return field.ends_with(',') ? std::nullopt : to_real(with_decimal_point(field));
}

/// A number, or true or false as 1 or 0.
inline std::optional<double> value_in(std::string_view field) {
    const std::string word = field.size() == 4 || field.size() == 5 ? lower_case(field) : "";
    if (word == "true" || word == "false") {
        return word == "true" ? 1 : 0;
    }
    return number_in(field);
}

inline std::size_t values_among(const text_fields& row) {
    return count_where(row, [](std::string_view field) { return value_in(field).has_value(); });
}

/// Whether a field of a title could be a number that went wrong, or a missing one.
inline bool resembles_value(std::string_view field) {
    return field.find_first_of("0123456789+-.") == 0 || field.starts_with("\xE2\x88\x92") ||
           is_among(lower_case(field), "na n/a #n/a nan null none inf true false ?");
}

/// A spreadsheet's, such as #N/A or #DIV/0!.
inline bool is_cell_error(std::string_view field) {
    return field == "#N/A" || (field.starts_with('#') && field.find(' ') == std::string_view::npos &&
                               (field.ends_with('!') || field.ends_with('?')));
}

inline bool is_comment(std::string_view line) {
    return trimmed(line).starts_with('#') &&
           !is_cell_error(trimmed(line.substr(0, line.find_first_of(",;\t"))));
}

/// A spreadsheet's empty row has only separators.
inline bool is_empty_row(std::string_view line) {
    return line.find_first_not_of(" \t,;\"") == std::string_view::npos;
}

} // namespace kernbound::detail
