/// std::cout << kb::to_latex(kb::report_of(certificate).table);
///
/// A report's table for a paper. It needs \usepackage{booktabs}, and fits the text of a 10 pt article.
#pragma once

#include <kernbound/report/text_table.hpp>

#include <tuple>

namespace kernbound {
namespace detail {

inline std::string latex_text(std::string_view text) {
    constexpr std::array<std::pair<char, std::string_view>, 8> named{
        {{'\\', R"(\textbackslash{})"},
         {'~', R"(\textasciitilde{})"},
         {'^', R"(\textasciicircum{})"},
         {'<', R"(\textless{})"},
         {'>', R"(\textgreater{})"},
         {'|', R"(\textbar{})"},
         {'[', "{[}"},
         {'*', "{*}"}}}; // these two would be options of the line break before them
    std::string escaped;
    for (const char letter : printable(text)) {
        const auto* found = first_where(named, [&](const auto& each) { return each.first == letter; });
        escaped += std::string_view("&%$#_{}").find(letter) == std::string_view::npos ? "" : "\\";
        escaped += found != nullptr ? found->second : std::string_view(&letter, 1);
    }
    return escaped;
}

inline constexpr double article_width = 345;

/// In points, by Computer Modern's letters at 10 pt, and a little over.
inline double printed_width(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 5> classes{
        {{"fijl,.:;'", 3.1}, {"rst -()", 4}, {"acegoz0123456789", 5}, {"bdhknpquvxy", 5.6}, {"MW", 10.3}}};
    return sum_of(text, [&](char letter) {
        const auto* found =
            first_where(classes, [&](const auto& each) { return count_of(each.first, letter) > 0; });
        return found != nullptr ? found->second : 8.4;
    });
}

/// A table as it is to be set, with its minor columns perhaps turned into marks on the first.
class latex_layout {
public:
    explicit latex_layout(const text_table& table) : table_(table), marks_(table.rows.size()) {}

    [[nodiscard]] double letters_width() const {
        std::vector<double> widths(table_.alignment.size());
        for (std::size_t row = 0; row < table_.rows.size(); ++row) {
            const text_row& cells = table_.rows[row];
            for (std::size_t at = 0; at < std::min(widths.size(), cells.size()); ++at) {
                const double marks = at == 0 ? 0.9 * printed_width(marks_[row]) : 0;
                widths[at] = std::max(widths[at], printed_width(cells[at]) + marks);
            }
        }
        return sum_of(widths);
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
                    const std::size_t number =
                        std::find(notes_.begin(), notes_.end(), words) - notes_.begin();
                    notes_.resize(std::max(notes_.size(), number + 1), words);
                    marks_[row].append(marks_[row].empty() ? "" : ",").append(mark(number));
                }
            }
            drop_column(table_, column);
        }
    }

    [[nodiscard]] std::string tabular() const {
        const std::string across = "\\multicolumn{" + std::to_string(table_.alignment.size()) + "}";
        std::string text = "\\begin{tabular}{" + table_.alignment + "}\n\\toprule\n";
        for (std::size_t row = 0; row < table_.rows.size(); ++row) {
            if (const auto section = table_.sections.find(row); section != table_.sections.end()) {
                text +=
                    joined({"\\midrule\n", across, "{l}{\\emph{", latex_text(section->second), "}} \\\\\n"});
            }
            for (const std::string& each : table_.rows[row]) {
                const bool first = &each == table_.rows[row].data();
                text += joined({first ? "" : " & ", latex_text(each), first ? raised(marks_[row]) : ""});
            }
            text += row == 0 ? " \\\\\n\\midrule\n" : " \\\\\n";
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

private:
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
/// scaled.
inline std::string to_latex(const text_table& table) {
    std::string text;
    for (const std::string& line : table.caption) {
        text.append("% ").append(printable(line)).append("\n");
    }
    detail::latex_layout layout(table);
    if (layout.fits(1, 6)) {
        return text + layout.tabular() + "\n";
    }
    if (!layout.fits(0.855, 3)) {
        layout.fold_minor_columns();
    }
    for (const auto& [size, scale, padding] : {std::tuple{"small", 0.93, 3},
                                               {"footnotesize", 0.855, 3},
                                               {"footnotesize", 0.855, 2},
                                               {"scriptsize", 0.805, 2}}) {
        if (layout.fits(scale, padding)) {
            return detail::joined(
                {text, "{\\", size, "\\setlength{\\tabcolsep}{", padding, "pt}%\n", layout.tabular(), "}\n"});
        }
    }
    text += "% To fit the page, this also needs \\usepackage{graphicx}.\n";
    return text + "\\resizebox{0.99\\linewidth}{!}{\\setlength{\\tabcolsep}{3pt}%\n" + layout.tabular() +
           "}\n";
}

} // namespace kernbound
