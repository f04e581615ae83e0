/// Columns of text, for people.
#pragma once

#include <kernbound/numeric/count.hpp>

#include <boost/locale/utf.hpp>

#include <map>

namespace kernbound {

struct text_table {
    struct cited_name {
        std::string label;
        std::string keys; ///< BibTeX's, with commas between them
    };

    std::string alignment = {};                       ///< an 'l' or an 'r' for each column
    std::vector<std::vector<std::string>> rows = {};  ///< the first is the header
    std::vector<std::string> caption = {};            ///< what a reader of the table alone has to be told
    std::map<std::size_t, std::string> sections = {}; ///< headings, by the row that they precede
    /// Columns of a few words, which become footnotes where a page is too narrow. They rise.
    std::vector<std::size_t> minor_columns = {};
    std::map<std::size_t, cited_name> citations = {}; ///< by row; in LaTeX, each stands for its first cell
};

namespace detail {

/// A user's text, with "?" for whatever could start a line, move the cursor or reverse the letters.
inline std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::string_view two = text.substr(0, 2);
        const std::string_view three = text.substr(0, 3);
        std::size_t control = static_cast<unsigned char>(text[0]) < 0x20 || text[0] == 0x7F ? 1 : 0;
        if (two >= "\xC2\x80" && two <= "\xC2\x9F") { // the C1 controls
            control = 2;
        } else if ((three > "\xE2\x80\xA7" && three < "\xE2\x80\xAF") || // line breaks and directions
                   (three > "\xE2\x81\xA5" && three < "\xE2\x81\xAA")) {
            control = 3;
        }
        shown += control > 0 ? '?' : text[0];
        text.remove_prefix(std::clamp<std::size_t>(control, 1, text.size()));
    }
    return shown;
}

/// What is not UTF-8 gives a value past the last code point.
inline std::vector<char32_t> code_points(std::string_view text) {
    std::vector<char32_t> all;
    for (std::string_view::iterator at = text.begin(); at != text.end();) {
        all.push_back(boost::locale::utf::utf_traits<char>::decode(at, text.end()));
    }
    return all;
}

/// In a terminal's cells: none for a combining mark, and two for East Asian letters and emoji.
inline std::size_t width_of(std::string_view text) {
    struct span_of_width {
        char32_t first;
        char32_t last;
        std::size_t width;
    };
    static constexpr std::array<span_of_width, 14> spans{{{0x300, 0x36F, 0},
                                                          {0x200B, 0x200F, 0},
                                                          {0x20D0, 0x20FF, 0},
                                                          {0x3099, 0x309A, 0},
                                                          {0xFE00, 0xFE0F, 0},
                                                          {0x1100, 0x115F, 2},
                                                          {0x2E80, 0xA4CF, 2},
                                                          {0xAC00, 0xD7A3, 2},
                                                          {0xF900, 0xFAFF, 2},
                                                          {0xFE30, 0xFE6F, 2},
                                                          {0xFF00, 0xFF60, 2},
                                                          {0xFFE0, 0xFFE6, 2},
                                                          {0x1F300, 0x1FAFF, 2},
                                                          {0x20000, 0x3FFFD, 2}}};
    std::size_t width = 0;
    for (const char32_t point : code_points(text)) {
        const auto found = std::ranges::find_if(
            spans, [&](const span_of_width& each) { return point >= each.first && point <= each.last; });
        width += found == spans.end() ? 1 : found->width;
    }
    return width;
}

using text_row = std::vector<std::string>;

inline void drop_column(text_table& table, std::size_t column) {
    table.alignment.erase(column, 1);
    for (text_row& row : table.rows) {
        row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
    }
    std::erase(table.minor_columns, column);
    for (std::size_t& minor : table.minor_columns) {
        minor -= minor > column ? 1 : 0;
    }
}

/// Drops each column but the first that has nothing but dashes under its header.
inline text_table without_empty_columns(text_table table) {
    for (std::size_t column = table.alignment.size() - 1; column > 0 && table.rows.size() > 1; --column) {
        if (std::all_of(table.rows.begin() + 1, table.rows.end(),
                        [&](const text_row& row) { return row[column].empty() || row[column] == "-"; })) {
            drop_column(table, column);
        }
    }
    return table;
}

inline std::string text_of(text_table table) {
    std::vector<std::size_t> widths(table.alignment.size());
    for (text_row& row : table.rows) {
        std::ranges::transform(row, row.begin(), printable);
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths.at(column) = std::max(widths.at(column), width_of(row[column]));
        }
    }
    std::string text;
    for (const text_row& row : table.rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - width_of(row[column]), ' ');
            text += (table.alignment[column] == 'l' ? row[column] + padding : padding + row[column]) + "  ";
        }
        text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
    return text;
}

} // namespace detail
} // namespace kernbound
