/// std::cout << kb::to_latex(kb::report_of(certificate).table);
///
/// A report's table for a paper. It needs \usepackage{booktabs}, and fits the text of a 10 pt article.
#pragma once

#include <kernbound/report/text_table.hpp>

#include <locale>
#include <numeric>
#include <tuple>

namespace kernbound {
namespace detail {

inline std::string latex_text(std::string_view text) {
    constexpr std::array<std::pair<char, std::string_view>, 10> named{
        {{'\\', R"(\textbackslash{})"},
         {'~', R"(\textasciitilde{})"},
         {'^', R"(\textasciicircum{})"},
         {'<', R"(\textless{})"},
         {'>', R"(\textgreater{})"},
         {'|', R"(\textbar{})"},
         {'"', R"(\texttt{\char34})"},
         {'`', R"(\texttt{\char18})"},
         {'[', "{[}"},
         {'*', "{*}"}}}; // these two would be options of the line break before them
    std::string escaped;
    char last = ' ';
    for (const char letter : printable(text)) {
        const auto found = std::ranges::find(named, letter, &std::pair<char, std::string_view>::first);
        const auto is_among = [&](std::string_view letters) {
            return letters.find(letter) != std::string_view::npos;
        };
        escaped += is_among("&%$#_{}") ? "\\" : letter == last && is_among("-',") ? "{}" : ""; // no ligature
        escaped += found != named.end() ? found->second : std::string_view(&letter, 1);
        last = letter;
    }
    return escaped;
}

/// With minus signs, and not hyphens, before its numbers.
inline std::string latex_figures(std::string_view text) {
    std::string escaped = latex_text(text);
    for (std::size_t at = 0; (at = escaped.find('-', at)) != std::string::npos; ++at) {
        const bool begins_number = (at == 0 || escaped[at - 1] == ' ' || escaped[at - 1] == '}') &&
                                   escaped[at + 1] >= '0' && escaped[at + 1] <= '9';
        if (begins_number) {
            escaped.replace(at++, 1, "$-$");
        }
    }
    return escaped;
}

/// pdfLaTeX's default fonts have the accented letters of Latin-1, but for eth and thorn.
inline bool needs_unicode(const text_row& row) {
    const auto is_beyond = [](char32_t point) {
        const char32_t small = point | 0x20U;
        return point >= 0x80 && (point < 0xC0 || point > 0xFF || small == 0xF0 || small == 0xFE);
    };
    return std::ranges::any_of(row, [&](const std::string& cell) {
        return std::ranges::any_of(code_points(printable(cell)), is_beyond);
    });
}

inline constexpr std::size_t rows_on_a_page = 40;
inline constexpr double article_width = 345;

/// In points, by Computer Modern's letters at 10 pt, and a little over.
inline double printed_width(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 5> classes{
        {{"fijl,.:;'[]", 3.1}, {"rst -()", 4}, {"acegoz0123456789", 5}, {"bdhknpquvxy", 5.6}, {"MW", 10.3}}};
    double width = 0;
    for (const char letter : text) {
        const auto found = std::ranges::find_if(
            classes, [&](const auto& each) { return each.first.find(letter) != std::string_view::npos; });
        width += found != classes.end() ? found->second : 8.4;
    }
    return width;
}

/// A table as it is to be set, with its minor columns perhaps turned into marks on the first.
class latex_layout {
public:
    explicit latex_layout(const text_table& table) : table_(table), marks_(table.rows.size()) {
        for (const auto& [row, cited] : table.citations) {
            table_.rows.at(row).at(0) = cited.label;
        }
    }

    [[nodiscard]] double letters_width() const {
        std::vector<double> widths(table_.alignment.size());
        for (std::size_t row = 0; row < table_.rows.size(); ++row) {
            const text_row& cells = table_.rows[row];
            for (std::size_t at = 0; at < std::min(widths.size(), cells.size()); ++at) {
                const double marks =
                    at == 0 ? 0.9 * printed_width(marks_[row]) + (citation_of(row).empty() ? 0 : 25) : 0;
                const double minus_signs =
                    at == 0 ? 0 : 4.0 * static_cast<double>(std::ranges::count(cells[at], '-'));
                widths[at] = std::max(widths[at], printed_width(cells[at]) + marks + minus_signs);
            }
        }
        return std::accumulate(widths.begin(), widths.end(), 0.0);
    }

    /// `padding` is on each side of a column.
    [[nodiscard]] bool fits(double scale, double padding) const {
        return scale * letters_width() + 2 * padding * static_cast<double>(table_.alignment.size()) <=
               article_width;
    }

    void fold_minor_columns() {
        while (!table_.minor_columns.empty()) {
            const std::size_t column = table_.minor_columns.front();
            for (std::size_t row = 1; row < table_.rows.size(); ++row) {
                if (const std::string& words = table_.rows[row].at(column); !words.empty()) {
                    const std::size_t number = std::ranges::find(notes_, words) - notes_.begin();
                    notes_.resize(std::max(notes_.size(), number + 1), words);
                    marks_[row].append(marks_[row].empty() ? "" : ",").append(mark(number));
                }
            }
            drop_column(table_, column);
        }
    }

    /// A tabular for each page of rows, each between `before` and `after`.
    [[nodiscard]] std::string tabulars(const std::string& before, const std::string& after) const {
        std::string text;
        for (std::size_t first = 1; first == 1 || first < table_.rows.size(); first += rows_on_a_page) {
            const std::size_t end = std::min(first + rows_on_a_page, table_.rows.size());
            text += joined({first > 1 ? "\n" : "",
                            table_.rows.size() > rows_on_a_page + 1 && before.empty() ? "\\noindent" : "",
                            before, tabular(first, end), after, "\n"});
        }
        return text;
    }

private:
    /// The keys may be a user's, so what could be a command is left out.
    [[nodiscard]] std::string citation_of(std::size_t row) const {
        const auto cited = table_.citations.find(row);
        std::string keys = cited == table_.citations.end() ? "" : cited->second.keys;
        std::erase_if(keys, [](char letter) {
            return !std::isalnum(letter, std::locale::classic()) &&
                   std::string_view(",:._/+-").find(letter) == std::string_view::npos;
        });
        return keys.empty() ? "" : "~\\cite{" + keys + "}";
    }

    [[nodiscard]] std::string line_of(std::size_t row) const {
        const text_row& cells = table_.rows[row];
        std::string text;
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const bool of_figures = row > 0 && at < table_.alignment.size() && table_.alignment[at] == 'r';
            const std::string cell = of_figures ? latex_figures(cells[at]) : latex_text(cells[at]);
            text += at > 0 ? " & " + cell : cell + citation_of(row) + raised(marks_[row]);
        }
        return text + " \\\\\n";
    }

    /// The header, and those rows.
    [[nodiscard]] std::string tabular(std::size_t first, std::size_t end) const {
        const std::string across = "\\multicolumn{" + std::to_string(table_.alignment.size()) + "}";
        std::string text = "\\begin{tabular}{" + table_.alignment + "}\n\\toprule\n";
        text += table_.rows.empty() ? "" : line_of(0) + "\\midrule\n";
        for (std::size_t row = first; row < end; ++row) {
            if (const auto section = table_.sections.find(row); section != table_.sections.end()) {
                text += joined({row == first ? "" : "\\midrule\n", across, "{l}{\\emph{",
                                latex_text(section->second), "}} \\\\\n"});
            }
            text += line_of(row);
        }
        text += "\\bottomrule\n";
        if (!notes_.empty()) {
            const int width = static_cast<int>(std::min(0.8 * letters_width(), 320.0));
            text += joined({across, "{p{", width, "pt}}{\\raggedright"});
            for (std::size_t number = 0; number < notes_.size(); ++number) {
                text += joined({" ", raised(mark(number)), latex_text(notes_[number]), "."});
            }
            text += "} \\\\\n";
        }
        return text + "\\end{tabular}";
    }

    static std::string mark(std::size_t number) {
        return number < 26 ? std::string(1, static_cast<char>('a' + number)) : std::to_string(number);
    }
    static std::string raised(const std::string& marks) {
        return marks.empty() ? "" : "\\textsuperscript{" + marks + "}";
    }

    text_table table_;
    std::vector<std::string> marks_;
    std::vector<std::string> notes_;
};

} // namespace detail

/// The caption comes first, as comments. A wide table gets smaller type, then footnotes, and at last is
/// scaled. A long one is cut into a tabular for each page.
inline std::string to_latex(const text_table& table) {
    std::string text;
    for (const std::string& line : table.caption) {
        text.append("% ").append(detail::printable(line)).append("\n");
    }
    if (std::ranges::any_of(table.rows, detail::needs_unicode)) {
        text +=
            "% Some names need a Unicode engine, XeLaTeX or LuaLaTeX, and a font that has their letters.\n";
    }
    if (table.rows.size() > detail::rows_on_a_page + 1) {
        text += "% This has a tabular for each page, so put it outside any float.\n";
    }
    detail::latex_layout layout(table);
    if (layout.fits(1, 6)) {
        return text + layout.tabulars("", "");
    }
    if (!layout.fits(0.855, 3)) {
        layout.fold_minor_columns();
    }
    for (const auto& [size, scale, padding] : {std::tuple{"small", 0.93, 3},
                                               {"footnotesize", 0.855, 3},
                                               {"footnotesize", 0.855, 2},
                                               {"scriptsize", 0.805, 2}}) {
        if (layout.fits(scale, padding)) {
            return text + layout.tabulars(detail::joined({"\\noindent{\\", size, "\\setlength{\\tabcolsep}{",
                                                          padding, "pt}%\n"}),
                                          "}");
        }
    }
    text += "% To fit the page, this also needs \\usepackage{graphicx}.\n";
    return text +
           layout.tabulars("\\noindent\\resizebox{0.99\\linewidth}{!}{\\setlength{\\tabcolsep}{3pt}%\n", "}");
}

} // namespace kernbound
