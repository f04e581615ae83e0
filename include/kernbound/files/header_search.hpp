/// Finds a text table's separator, its header and its first row. See docs/tables.md#the-format.
#pragma once

#include <kernbound/files/text_record.hpp>

#include <functional>
#include <span>

namespace kernbound::detail {

inline constexpr std::size_t most_titles = 1000;

struct text_layout {
    char separator = no_separator;
    std::vector<std::string> headings = {};
    std::size_t titles = 0; ///< the lines before the header, or else before the first row
    bool has_header = true;
};

/// Tries a file's first lines with each separator.
class header_search {
public:
    using header_test = std::function<header_match(const std::vector<std::string>&)>;

    header_search(std::string_view head, header_test named_by) : named_by_(std::move(named_by)) {
        for (std::string_view rest = head; !rest.empty() && lines_.size() < most_titles;) {
            const bool is_last = !lines_.empty() && head.size() - rest.size() > mebibyte;
            lines_.push_back(rest);
            rest = is_last ? "" : after_line(rest, line_length(rest));
        }
    }

    /// If `nameless_columns` is above 0, so many columns of numbers need no names. If nothing names all that
    /// is wanted, it gives the likeliest header, for the refusal to list.
    text_layout run(std::size_t nameless_columns) {
        for (const char separator : {',', ';', '\t', '|', any_blanks, no_separator}) {
            separator_ = separator;
            for (std::size_t line = 0; line < lines_.size(); ++line) {
                const text_record header = record_at(line);
                for (const std::vector<std::string>& headings : readings_of(header)) {
                    if (!header.is_broken && try_header({separator, headings, line},
                                                        line + 1 + header.line_breaks, nameless_columns)) {
                        return likeliest_;
                    }
                }
            }
        }
        for (const char separator : {no_separator, ',', ';', '\t', any_blanks}) {
            separator_ = separator;
            if (const std::optional<text_layout> found =
                    nameless_columns > 0 ? layout_of_numbers(nameless_columns) : std::nullopt) {
                return *found;
            }
        }
        return likeliest_;
    }

private:
    /// How likely a line is to be the header. An earlier field counts for more.
    struct rank {
        bool suits_separator = false; ///< a line that it does not split is better left to another
        header_match named = header_match::none;
        bool fits_next_row = false;

        friend auto operator<=>(const rank&, const rank&) = default;
    };

    [[nodiscard]] text_record record_at(std::size_t line) const {
        allow_interruption();
        text_record record(separator_);
        record.read(line < lines_.size() ? lines_[line] : "");
        return record;
    }

    /// The first line from `line` on whose record passes; one past the last if none does.
    [[nodiscard]] std::size_t first_where(std::size_t line, const auto& passes) const {
        while (line < lines_.size() && !passes(record_at(line))) {
            ++line;
        }
        return line;
    }

    /// NumPy writes its header as a comment, and does not give it the rows' separator.
    [[nodiscard]] std::vector<std::vector<std::string>> readings_of(const text_record& header) const {
        if (header.is_blank()) {
            return {};
        }
        if (!header.starts_as_comment() || separator_ == no_separator) {
            return {header.texts()};
        }
        std::string line(trimmed(header.line).substr(1));
        std::ranges::replace(line, ',', ' ');
        text_record words(any_blanks);
        words.read(line);
        return {words.texts(), header.texts()};
    }

    /// Whether it is the header. It is kept if it is the likeliest so far.
    bool try_header(text_layout tried, std::size_t next_line, std::size_t nameless_columns) {
        // pandas numbers the columns that have no names, and leaves its index without a heading.
        const std::vector<std::string> numbered{"", "0", "1"};
        const bool of_pandas =
            nameless_columns > 0 && tried.titles == 0 &&
            std::ranges::equal(tried.headings, std::span(numbered).first(nameless_columns + 1));
        const header_match named = of_pandas ? header_match::all : named_by_(tried.headings);
        if (tried.headings.empty() || rank{true, named, true} <= best_rank_) {
            return false;
        }
        const text_record row = record_at(first_where(next_line, is_content));
        const bool is_row =
            is_content(row) && (row.has_only_values() || named_by_(row.texts()) != header_match::all);
        const bool fits = is_row && fit_to_row(tried, row);
        const rank own{fits || tried.headings.size() > 1 || separator_ == no_separator, named, fits};
        if (own > best_rank_) {
            likeliest_ = tried;
            best_rank_ = own;
        }
        return named == header_match::all && fits;
    }

    /// Whether that is a row under these headings, and they are no title that mentions the wanted names.
    /// It adds an empty heading for row names.
    bool fit_to_row(text_layout& tried, const text_record& row) const {
        const std::size_t width = tried.headings.size();
        if (row.width == width + 1 && (row.starts_quoted || (separator_ != ',' && width > 1))) {
            tried.headings.insert(tried.headings.begin(), ""); // R's write.table gives row names no heading
        }
        if (tried.headings.size() == 1) {
            return row.fits(1) && (row.cells.size() > 1 || separator_ == no_separator) &&
                   (row.cells[0].missing || is_value(row.cells[0]));
        }
        // Under the title "Error, by subject", 0,05 is one number.
        const bool is_one_number = value_in(row.line) && named_by_({tried.headings[0]}) == header_match::all;
        return row.fits(tried.headings.size()) && !is_one_number;
    }

    /// For so many columns of numbers, perhaps after row names, under no header or names that say nothing.
    [[nodiscard]] std::optional<text_layout> layout_of_numbers(std::size_t columns) const {
        const text_record numeric_row = record_at(first_where(0, [&](const text_record& row) {
            return is_content(row) && (row.width == columns || row.width == columns + 1) &&
                   std::ranges::all_of(std::span(row.cells).first(row.width).last(columns), is_value);
        }));
        if (!is_content(numeric_row)) {
            return std::nullopt;
        }
        const std::size_t first_row = first_where(0, [&](const text_record& row) {
            return row.line.data() == numeric_row.line.data() || may_be_row(row, numeric_row.width);
        });
        text_layout found{separator_};
        for (std::size_t line = 0; line < first_row; ++line) {
            const text_record title = record_at(line);
            if (!title.is_blank() && title.line.find_first_not_of("0123456789+-.eE,; \t") == npos &&
                title.line.find_first_of(",; \t") != npos) {
                return std::nullopt; // a row under some other separator
            }
            if (const auto readings = readings_of(title); !readings.empty()) {
                found = {separator_, columns == 1 ? readings.back() : readings.front(), line};
            }
        }
        if (found.headings.size() == columns && numeric_row.width > columns && numeric_row.starts_quoted) {
            found.headings.insert(found.headings.begin(), "");
        }
        if (found.headings.size() == numeric_row.width &&
            (numeric_row.width == columns || found.headings[0].empty())) {
            return found;
        }
        const text_layout bare{separator_, std::vector<std::string>(columns), first_row, false};
        return numeric_row.width == columns ? std::optional(bare) : std::nullopt;
    }

    static bool is_content(const text_record& row) { return !row.is_blank() && !row.starts_as_comment(); }
    static bool is_value(const table_cell& cell) { return value_in(without_percent(cell.text)).has_value(); }

    /// Whether it may be a faulty row, and so is no title. "true" may be a heading.
    static bool may_be_row(const text_record& row, std::size_t width) {
        const auto is_of_row = [&](const table_cell& each) {
            return each.text.empty()
                       ? width == 1
                       : each.missing || to_real(with_decimal_point(without_percent(each.text)));
        };
        return is_content(row) && row.fits(width) &&
               std::ranges::any_of(std::span(row.cells).first(width), is_of_row);
    }

    static constexpr std::size_t npos = std::string_view::npos;

    header_test named_by_;
    std::vector<std::string_view> lines_; ///< each with all that follows it
    char separator_ = no_separator;       ///< the one that is being tried
    text_layout likeliest_;
    rank best_rank_;
};

} // namespace kernbound::detail
