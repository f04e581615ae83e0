/// Named columns, read a row at a time. A text file is one such table, and a front end's frame is another.
#pragma once

#include <kernbound/files/text_file.hpp>

namespace kernbound::detail {

struct table_cell {
    std::string_view text;
    bool missing = text.empty();
    std::string_view padded = text; ///< with the spaces that a file has around it
};

/// What a number stands for, which may settle whether 2,000 is two or two thousand.
enum class number_kind { real, rate, count };

/// How many of the wanted columns some headings name.
enum class header_match { none, some, all };

inline std::string_view without_percent(std::string_view text) {
    return text.ends_with('%') ? trimmed(text.substr(0, text.size() - 1)) : text;
}

/// A number with a decimal point or comma, or true or false as 1 or 0.
inline std::optional<double> value_in(std::string_view text) {
    if (const std::string word = lower_case(text.substr(0, 6)); word == "true" || word == "false") {
        return word == "true" ? 1 : 0;
    }
    return text.starts_with(',') || text.ends_with(',') ? std::nullopt : to_real(with_decimal_point(text));
}

class data_table {
public:
    std::string name;
    std::vector<std::string> headings = {};
    bool is_text = false;            ///< if so, 1 and 1.0 may be two spellings of one value
    kernbound::remarks remarks = {}; ///< complete once every row is read

    explicit data_table(std::string called) : name(std::move(called)) {}
    data_table(const data_table&) = delete;
    data_table& operator=(const data_table&) = delete;
    virtual ~data_table() = default;

    virtual bool next_row() = 0;
    /// It is valid until the next row.
    virtual table_cell cell(std::size_t column) = 0;
    /// Absent unless the cell is a finite number. A rate may have a % after it.
    virtual std::optional<double> number(std::size_t column, number_kind kind) {
        return to_real(kind == number_kind::rate ? without_percent(cell(column).text) : cell(column).text);
    }
    /// On the first row: the first word of a column that may be of no use, and so is not worth loading. It is
    /// absent if only a later row can tell.
    virtual std::optional<std::string_view> first_word(std::size_t column) {
        const table_cell found = cell(column);
        return found.missing ? std::nullopt : std::optional(found.text);
    }
    /// The row's line in a file, or its position in a frame.
    [[nodiscard]] virtual std::size_t line() const = 0;

    void go_to_first_row() {
        if (!next_row()) {
            refuse_file(name, "no-rows", {"has no rows"});
        }
    }

    [[nodiscard]] std::string place_of(std::size_t at) const {
        return joined({name, is_text ? ":" : ", row ", at, ": "});
    }
    [[noreturn]] void refuse_row(std::string_view code, phrases reason) const {
        refuse_in(place_of(line()), code, reason);
    }
};

} // namespace kernbound::detail
