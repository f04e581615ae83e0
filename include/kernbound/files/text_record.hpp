/// A record of RFC 4180, with any separator. A quote matters only at a field's start.
#pragma once

#include <kernbound/files/data_table.hpp>

#include <forward_list>

namespace kernbound::detail {

inline constexpr std::size_t most_columns = 100'000;

inline constexpr char any_blanks = ' ';    ///< as a separator, a run of spaces and tabs
inline constexpr char no_separator = '\n'; ///< which no line holds

/// What R, pandas, databases and spreadsheets write in the place of a value, such as NA or #DIV/0!.
inline bool marks_missing(std::string_view text) {
    if (text.starts_with('#')) {
        return is_among(text, "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL!");
    }
    return text.empty() || (text.size() <= 4 && (text[0] == 'N' || text[0] == 'n' || text[0] == '<') &&
                            is_among(text, "NA NaN nan NAN NaT N/A n/a <NA> NULL null"));
}

/// Its cells are views of the text that it was read from.
class text_record {
public:
    std::vector<table_cell> cells;
    std::string_view line;       ///< as it is written, without its ending
    std::size_t width = 0;       ///< without the empty cells at its end, which spreadsheets add
    std::size_t line_breaks = 0; ///< within its quotes
    bool starts_quoted = false;
    bool is_broken = false; ///< by a quote that does not close at its field's end

    explicit text_record(char separator = no_separator)
        : by_blanks_(separator == any_blanks), stops_{'\r', '\n', separator, by_blanks_ ? '\t' : '\0'} {}

    /// The first record of `text`, which a 0 has to follow. It stops once it has more than the most columns.
    void read(std::string_view text) {
        cells.clear();
        copies_.clear();
        width = line_breaks = 0;
        starts_quoted = is_broken = false;
        std::string_view rest = by_blanks_ ? after_blanks(text) : text;
        for (bool has_more = true; has_more && cells.size() <= most_columns;) {
            table_cell& added = cells.emplace_back();
            added = take_cell(rest);
            width = added.text.empty() ? width : cells.size();
            rest = by_blanks_ ? after_blanks(rest) : rest;
            has_more = !rest.empty() && !is_line_break(rest.front());
            rest.remove_prefix(has_more && !by_blanks_ ? 1 : 0);
        }
        line = text.substr(0, text.size() - rest.size());
    }

    [[nodiscard]] bool fits(std::size_t columns) const { return width <= columns && columns <= cells.size(); }
    [[nodiscard]] bool starts_as_comment() const {
        return !starts_quoted && cells[0].text.starts_with('#') && !cells[0].missing;
    }

    /// Such a line is a row, even if it reads like the header 0,1 that pandas gives unnamed columns.
    [[nodiscard]] bool has_only_values() const {
        return std::all_of(cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(width),
                           [](const table_cell& each) { return value_in(each.text).has_value(); });
    }

    /// An empty row, or a rule such as |---|---|. A lone "" is not one, but pandas' missing value.
    [[nodiscard]] bool is_blank() const {
        const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
        const bool is_rule = line.find_first_not_of("-=:|,; \t") == std::string_view::npos &&
                             (has("---") || has("===") || (has("|") && has("--")));
        return is_rule || (width == 0 && (cells.size() > 1 || !starts_quoted));
    }

    [[nodiscard]] std::vector<std::string> texts() const {
        std::vector<std::string> all(width);
        for (std::size_t at = 0; at < width; ++at) {
            all[at] = cells[at].text;
        }
        return all;
    }

private:
    [[nodiscard]] std::string_view up_to_stop(std::string_view text) const {
        return text.substr(0, length_before(stops_.data(), text));
    }

    /// What is in quotes is text, even if it is NA. Quotes that close early, on the same
    /// line, are a part of the text, as in: "No", she said.
    table_cell take_cell(std::string_view& rest) {
        const std::string_view plain = up_to_stop(rest);
        const std::string_view text = trimmed(plain);
        if (text.starts_with('"')) {
            std::string_view after = rest.substr(rest.find('"') + 1);
            const std::string_view inside = take_quoted(after);
            const std::string_view closing = up_to_stop(after);
            const std::size_t breaks = std::ranges::count(inside, '\n');
            if (const bool is_whole = trimmed(closing) == "\""; is_whole || after.empty() || breaks > 0) {
                is_broken = is_broken || !is_whole;
                starts_quoted = starts_quoted || cells.size() == 1;
                line_breaks += breaks;
                rest = after.substr(closing.size());
                return {inside};
            }
        }
        rest.remove_prefix(plain.size());
        return {text, marks_missing(text), plain};
    }

    /// All before the closing quote, with " for each doubled one, and \n for each line break.
    std::string_view take_quoted(std::string_view& rest) {
        std::size_t end = rest.find('"');
        while (end != std::string_view::npos && rest.substr(end).starts_with("\"\"")) {
            end = rest.find('"', end + 2);
        }
        const std::string_view inside = rest.substr(0, end);
        rest.remove_prefix(inside.size());
        if (std::ranges::none_of(inside, [](char letter) { return letter == '"' || letter == '\r'; })) {
            return inside;
        }
        std::string& copy = copies_.emplace_front();
        for (std::size_t at = 0; at < inside.size(); ++at) {
            at += inside[at] == '"' || inside.substr(at).starts_with("\r\n") ? 1 : 0;
            copy += inside[at] == '\r' ? '\n' : inside[at];
        }
        return copy;
    }

    bool by_blanks_;
    std::array<char, 5> stops_;             ///< what ends a cell, as a C string
    std::forward_list<std::string> copies_; ///< of the cells that differ from their text
};

} // namespace kernbound::detail
