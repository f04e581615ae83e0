/// Which of a table's columns have a claim to a role, and their cells. See docs/tables.md#columns.
#pragma once

#include <kernbound/files/heading.hpp>

#include <boost/locale/encoding_utf.hpp>

namespace kernbound::detail {

inline std::string columns_text(const data_table& table) {
    const std::size_t listed = std::min<std::size_t>(table.headings.size(), 200);
    std::string text = "Its columns are ";
    for (std::size_t at = 0; at < listed; ++at) {
        text.append(at == 0 ? "" : ", ").append(in_quotes(table.headings[at]));
    }
    const count others = table.headings.size() - listed;
    return others > 0 ? joined({text, " and ", others, " more"}) : text;
}

/// The column for a role. If several have a claim, the first is read, and the others have to agree with it.
struct column {
    data_table* table;
    std::vector<std::size_t> positions = {};
    std::string_view role = {};  ///< such as "the labels"
    std::string_view input = {}; ///< by which the user names it
    std::optional<std::string> chosen = {};

    explicit operator bool() const { return !positions.empty(); }
    [[nodiscard]] const std::string& title() const { return table->headings[positions[0]]; }
    [[nodiscard]] std::string name() const {
        return title().empty() ? joined({"column ", positions[0] + 1}) : "the column " + in_quotes(title());
    }

    /// `otherwise` is another way to give what is missing.
    void require(const input_name& otherwise = {}) const {
        if (positions.empty()) {
            refuse_file(table->name, "missing-column",
                        {"has no column ", chosen ? in_quotes(*chosen) + " " : "", "for ", role, ". ",
                         columns_text(*table), ". Say which it is with ", input_name{input},
                         otherwise.name.empty() ? "" : ", or give ", otherwise});
        }
    }

    /// On the current row.
    void check_agreement() const {
        for (std::size_t at = 1; at < positions.size(); ++at) {
            const std::string_view first = table->cell(positions[0]).text;
            const std::string_view other = table->cell(positions[at]).text;
            if (other != first && !(value_in(other) && value_in(other) == value_in(first))) {
                refuse_disagreement(table->line(), positions[at]);
            }
        }
    }

    /// The row's, which may be missing.
    [[nodiscard]] table_cell cell() const {
        check_agreement();
        return table->cell(positions[0]);
    }

    [[nodiscard]] std::string_view text() const {
        const table_cell found = cell();
        if (found.missing) {
            refuse_missing(table->line());
        }
        return found.text;
    }

    [[nodiscard]] double number(number_kind kind) const {
        check_agreement(); // and not cell(), for which a frame would print its number
        const std::optional<double> value = table->number(positions[0], kind);
        if (!value) {
            refuse_cell("bad-number",
                        {", but must hold finite numbers, in ASCII and with no marks of thousands"});
        }
        return *value;
    }

    void check_utf8(std::string_view text) const {
        if (boost::locale::conv::utf_to_utf<char>(std::string(text)) != text) { // it drops what is invalid
            refuse_line(table->line(), "not-utf8", {" is not in UTF-8: save the file in that encoding"});
        }
    }

    /// In these, the reason follows the column's name.
    [[noreturn]] void refuse(std::string_view code, phrases reason) const {
        refuse_in(joined({table->name, ": ", name()}), code, reason);
    }
    [[noreturn]] void refuse_line(std::size_t line, std::string_view code, phrases reason) const {
        refuse_in(table->place_of(line) + name(), code, reason);
    }
    [[noreturn]] void refuse_cell(std::string_view code, phrases reason) const {
        refuse_in(joined({table->place_of(table->line()), name(), " has ", in_quotes(text())}), code, reason);
    }

    [[noreturn]] void refuse_missing(std::size_t line) const {
        refuse_line(line, "missing-value",
                    {" has a missing value. To drop such lines could hide errors: fill it in, or count it as "
                     "wrong. Remove any line of units, notes or totals"});
    }

    [[noreturn]] void refuse_disagreement(std::size_t line, std::size_t other) const {
        refuse_line(line, "ambiguous-column",
                    {" and ", in_quotes(table->headings[other]), " could both be ", role,
                     ", and they differ. Say which with ", input_name{input}});
    }
};

/// Gives each column one role at most. Each kind of table derives its roles from it.
class column_roles {
public:
    data_table& table;
    std::vector<heading> headings{table.headings.begin(), table.headings.end()};
    std::vector<bool> has_role = std::vector<bool>(headings.size());

    explicit column_roles(data_table& read) : table(read) {}

    /// The column that the user named, as it is written, or else in any case, or else without its unit.
    /// Choose all before claiming any.
    column choose(std::string_view role, std::string_view input, const std::optional<std::string>& name) {
        column found{&table, {}, role, input, name};
        if (name) {
            fill(found, [&](std::size_t at) { return table.headings[at] == *name; });
            fill(found, [&](std::size_t at) { return lower_case(table.headings[at]) == lower_case(*name); });
            fill(found, [&](std::size_t at) {
                return headings[at].in_percent && headings[at].words == words_of(*name);
            });
        }
        return found;
    }

    /// Unless the role has been filled or chosen, the columns whose headings pass.
    void claim_where(column& found, const auto& passes) {
        fill(found, [&](std::size_t at) { return !found.chosen && passes(headings[at]); });
    }

    void claim(column& found, std::string_view stems) {
        claim_where(found, [&](const heading& each) { return !each.of_training && each.is(stems); });
    }

    [[nodiscard]] column at(std::size_t position) const { return {&table, {position}}; }

private:
    void fill(column& found, const auto& passes) {
        if (found) {
            return;
        }
        allow_interruption();
        for (std::size_t at = 0; at < headings.size(); ++at) {
            if (!has_role[at] && passes(at)) {
                found.positions.push_back(at);
                has_role[at] = true;
            }
        }
    }
};

/// How a text table's header is recognised.
template <class Roles>
auto header_test_for(const auto& asked) {
    return [&asked](data_table& table) {
        const Roles roles(table, asked);
        const bool has_some = std::count(roles.has_role.begin(), roles.has_role.end(), true) > 0;
        return roles.missing() == nullptr ? header_match::all
               : has_some                 ? header_match::some
                                          : header_match::none;
    };
}

} // namespace kernbound::detail
