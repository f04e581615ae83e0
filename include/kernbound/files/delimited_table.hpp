/// From text to columns. It knows nothing of what they mean. See docs/tables.md#the-format.
#pragma once

#include <kernbound/files/header_search.hpp>

#include <map>

namespace kernbound::detail {

inline constexpr std::size_t longest_record = 4 * mebibyte;

[[noreturn]] inline void refuse_other_format(std::string_view name) {
    refuse_file(name, "other-format",
                {"is JSON, a workbook, Parquet or Arrow, and not a table in text. Save it as CSV, or "
                 "load it as a frame in Python, and give kernbound that"});
}

inline const text_source& check_extension(const text_source& source) {
    if (is_among(lower_case(std::filesystem::path(source.name).extension().string()),
                 ".jsonl .ndjson .json .xlsx .xlsm .xls .ods .parquet .pq .feather .arrow")) {
        refuse_other_format(source.name);
    }
    return source;
}

/// Whether a number's mark could be one of thousands, as in 2,000 and -2.000.
inline bool may_be_thousands(std::string_view number) {
    number.remove_prefix(number.starts_with('-') || number.starts_with('+') ? 1 : 0);
    return number.size() >= 5 && number.size() <= 7 && number[0] != '0' &&
           number.find_first_of(".,") == number.size() - 4 &&
           number.find_first_of("eE") == std::string_view::npos;
}

class delimited_table final : public data_table {
public:
    /// `named_by` is asked about each line that may be the header. `nameless_columns` is as in
    /// header_search::run().
    delimited_table(const text_source& source, const std::function<header_match(data_table&)>& named_by,
                    std::size_t nameless_columns = 0)
        : data_table(source.name), file_(check_extension(source), longest_record) {
        is_text = true;
        const std::string_view head = file_.look_ahead(most_titles);
        if (head.starts_with("{\"") || head.starts_with("[{")) {
            refuse_other_format(name);
        }
        const auto match_of = [&](const std::vector<std::string>& tried) {
            headings = tried; // which are all that `named_by` reads
            return named_by(*this);
        };
        const text_layout layout = header_search(head, match_of).run(nameless_columns);
        headings = layout.headings;
        row_ = text_record(layout.separator);
        by_semicolons_ = layout.separator == ';';
        if (headings.empty()) {
            refuse_file(name, "no-rows", {"is empty"});
        }
        while (line() < layout.titles) {
            if (!trimmed(*file_.take(line_length)).empty()) {
                skipped_.add(line());
            }
        }
        if (layout.has_header) {
            read_record();
        }
        decimal_marks_.resize(headings.size());
    }

    bool next_row() override {
        while (read_record()) {
            const bool fits = row_.fits(headings.size());
            if (row_.is_blank() || is_header_again() ||
                ((!fits || headings.size() == 1) && row_.starts_as_comment())) {
                if (!trimmed(row_.line).empty()) {
                    skipped_.add(line());
                }
            } else if (fits) {
                return true;
            } else {
                refuse_row("ragged-row",
                           {"has ", counted(row_.cells.size(), "column"), ", but the table has ",
                            headings.size(),
                            ". Put a field that has the separator in quotes, and a # before a comment"});
            }
        }
        if (!in_doubt_.empty()) {
            throw bad_input(in_doubt_.begin()->second);
        }
        skipped_.note(remarks, name, "skipped as titles, comments, repeated headers or empty rows");
        return false;
    }

    table_cell cell(std::size_t column) override { return row_.cells[column]; }
    [[nodiscard]] std::size_t line() const override { return file_.here().line; }

    /// A column's mark is in doubt until one of its numbers shows it to be of decimals.
    std::optional<double> number(std::size_t column, number_kind kind) override {
        const std::string_view whole_cell = trimmed(cell(column).text);
        const std::string_view text = kind == number_kind::rate ? without_percent(whole_cell) : whole_cell;
        const char mark = text.find(',') == std::string_view::npos ? '.' : ',';
        const std::optional<double> value = mark == '.' ? to_real(text) : value_in(text);
        if (!value || text.find(mark) == std::string_view::npos) {
            return value;
        }
        const char earlier = std::exchange(decimal_marks_[column], mark);
        if (earlier != '\0' && earlier != mark) {
            refuse_row("ambiguous-number", {"has ", in_quotes(text),
                                            ", but its column's other numbers have the other decimal mark"});
        }
        if (kind == number_kind::rate || !may_be_thousands(text)) {
            in_doubt_.erase(column);
        } else if (kind == number_kind::count) {
            throw bad_input(doubt_on(text));
        } else if (earlier == '\0' && (mark == ',' || by_semicolons_)) {
            in_doubt_.emplace(column, doubt_on(text));
        }
        return value;
    }

private:
    bool read_record() {
        file_.count_lines(row_.line_breaks);
        const auto length_of = [&](std::string_view text) {
            row_.read(text);
            // Capped, so that an unclosed quote is refused as that, and not as a long line.
            return row_.is_broken ? std::min(row_.line.size(), longest_record) : row_.line.size();
        };
        const bool is_read = file_.take(length_of).has_value();
        if (row_.cells.size() > most_columns) {
            refuse_row("past-limit", {"has more than the limit of ", count(most_columns), " columns"});
        }
        if (row_.is_broken) {
            refuse_row("open-quote",
                       {"has a quote that is not closed at the end of its field, within the limit of 4 MiB"});
        }
        return is_read;
    }

    [[nodiscard]] diagnostic doubt_on(std::string_view number) const {
        return {"ambiguous-number",
                severity::error,
                {place_of(line()), "in ", in_quotes(number),
                 ", the mark may be of thousands or of decimals. Save the numbers with no marks of "
                 "thousands, and not with 3 decimals"}};
    }

    /// As when files are joined. It may then begin with the second file's byte-order mark.
    [[nodiscard]] bool is_header_again() const {
        if (row_.width == 0 || row_.width > headings.size() || headings.back().empty() ||
            !row_.cells[row_.width - 1].text.ends_with(headings.back()) || row_.has_only_values()) {
            return false;
        }
        std::vector<std::string> texts = row_.texts();
        texts.front().erase(0, texts.front().find_first_not_of("\xEF\xBB\xBF# "));
        std::erase(texts.front(), '"');
        texts.insert(texts.begin(), headings.size() - row_.width, "");
        return texts == headings || row_.texts() == headings;
    }

    text_file file_;
    text_record row_;
    bool by_semicolons_ = false;
    std::vector<char> decimal_marks_;            ///< each column's, or 0
    std::map<std::size_t, diagnostic> in_doubt_; ///< by column: the refusal, unless a later number settles it
    line_list skipped_;
};

} // namespace kernbound::detail
