/// The lines of a table, split into fields under one separator that is settled for the whole file.
#pragma once

#include <kernbound/files/text_file.hpp>

#include <boost/tokenizer.hpp>

namespace kernbound::detail {

using text_fields = std::vector<std::string>;

inline constexpr std::size_t most_columns = 100'000;

struct dialect {
    std::string_view separators;
    bool merges; ///< whether a run of separators is one

    /// Without quotes, padding or empty fields at the end. It stops one field past the limit.
    [[nodiscard]] text_fields split(std::string_view line) const {
        const bool quotes_pair = std::count(line.begin(), line.end(), '"') % 2 == 0; // else they are inches
        const boost::escaped_list_separator<char> rule("", std::string(separators), quotes_pair ? "\"" : "");
        text_fields found;
        for (const std::string& token :
             boost::tokenizer<boost::escaped_list_separator<char>, std::string_view::const_iterator>(
                 line.begin(), line.end(), rule)) {
            if (!merges || !token.empty()) {
                found.emplace_back(trimmed(token, " \t\""));
            }
            if (found.size() > most_columns) {
                return found;
            }
        }
        while (!found.empty() && found.back().empty()) {
            found.pop_back();
        }
        return found;
    }

    /// A comma that does not separate fields is a decimal point.
    [[nodiscard]] static std::optional<double> number(std::string_view field) {
        return field.ends_with(',') ? std::nullopt : to_real(with_decimal_point(field));
    }

    /// A number, or true or false as 1 or 0.
    [[nodiscard]] static std::optional<double> value(std::string_view field) {
        const std::string word = field.size() <= 5 ? lower_case(field) : "";
        if (word == "true" || word == "false") {
            return word == "true" ? 1 : 0;
        }
        return number(field);
    }
};

inline std::size_t values_among(const text_fields& row) {
    return std::count_if(row.begin(), row.end(),
                         [](const std::string& field) { return dialect::value(field).has_value(); });
}

/// Whether a field of a title could be a number that went wrong, or a missing one.
inline bool resembles_value(const std::string& field) {
    static const text_fields missing{"na", "n/a", "#n/a", "nan", "null", "none", "inf", "true", "false", "?"};
    return field.find_first_of("0123456789+-.") == 0 || field.starts_with("\xE2\x88\x92") ||
           std::find(missing.begin(), missing.end(), lower_case(field)) != missing.end();
}

/// A spreadsheet's, such as #N/A or #DIV/0!.
inline bool is_cell_error(std::string_view field) {
    return field == "#N/A" || (field.starts_with('#') && field.find(' ') == std::string_view::npos &&
                               (field.ends_with('!') || field.ends_with('?')));
}

class delimited_file {
public:
    explicit delimited_file(const text_source& source) : name_(source.name) {
        text_file file(source, 4 * mebibyte);
        while (const std::optional<std::string_view> line = file.next_line()) {
            if (!trimmed(*line, " \t,;\"").empty()) { // a spreadsheet's empty row has only separators
                lines_.push_back({file.here().line, text_.size(), line->size()});
                text_ += *line;
            }
        }
        settle_dialect();
    }

    [[nodiscard]] std::size_t size() const { return lines_.size(); }
    [[nodiscard]] place at(std::size_t index) const { return {name_, lines_[index].number}; }
    [[nodiscard]] std::string_view line(std::size_t index) const {
        return std::string_view(text_).substr(lines_[index].start, lines_[index].size);
    }
    [[nodiscard]] const dialect& settled() const { return dialect_; }

private:
    /// The dialect that finds two numbers in the most lines, of about 200 from all over the file. The last is
    /// for files that were joined from several, and only for lines of two numbers.
    void settle_dialect() {
        constexpr std::array<dialect, 5> dialects{
            {{";", false}, {"\t", false}, {",", false}, {" \t", true}, {" \t,;", true}}};
        std::vector<std::size_t> sampled;
        for (std::size_t index = 0; index < size(); ++index) {
            if (index < 50 || index + 50 >= size() || index % (size() / 100) == 0) {
                sampled.push_back(index);
            }
        }
        std::size_t most = 0;
        for (const dialect& tried : dialects) {
            std::size_t fitting = 0;
            for (const std::size_t index : sampled) {
                const text_fields row = tried.split(line(index));
                const std::size_t values = values_among(row);
                fitting += values >= 2 && (&tried != &dialects.back() || row.size() == 2) ? 1 : 0;
            }
            // With no row to go by, a separator that is there at least lets the error name the right field.
            const std::size_t merit =
                2 * fitting + (size() > 0 && most == 0 && tried.split(line(size() - 1)).size() > 1 ? 1 : 0);
            if (merit > most) {
                most = merit;
                dialect_ = tried;
            }
        }
    }

    struct stored_line {
        std::size_t number;
        std::size_t start;
        std::size_t size;
    };

    std::string name_;
    std::string text_;
    std::vector<stored_line> lines_;
    dialect dialect_{",", false};
};

} // namespace kernbound::detail
