/// A certificate as one readable table.
#pragma once

#include <kernbound/certificates/certify.hpp>
#include <kernbound/report/report.hpp>

namespace kernbound {
namespace detail {

inline std::string risk_text(const risk_bound& bound) {
    return bound.risk ? rounded_text(*bound.risk, toward::up, 4) : "-";
}

inline std::string choice_text(const risk_bound& bound) {
    if (bound.mu.empty()) {
        return bound.margin ? "margin " + brief(*bound.margin) : "-";
    }
    const auto [least, most] = std::minmax_element(bound.mu.begin(), bound.mu.end());
    return "mu " + brief(*least) + (brief(*most) != brief(*least) ? " to " + brief(*most) : "") + ", G " +
           rounded_text(*bound.gibbs_risk, toward::up, 4);
}

inline void print_tasks(std::ostream& out, const certificate& table) {
    const auto out_of = [](count errors, count samples) { return grouped(errors) + "/" + grouped(samples); };
    std::vector<text_row> lines{{"task", "training errors", "test errors", "|w|", "samples kept"}};
    for (const task_summary& each : table.summaries) {
        lines.push_back({each.name.empty() ? std::to_string(lines.size()) : each.name,
                         each.samples > 0 ? out_of(each.train_errors, each.samples) : "-",
                         table.loss  ? "over " + grouped(each.test->samples)
                         : each.test ? out_of(each.test->errors, each.test->samples)
                                     : "-",
                         each.weight_norm ? brief(*each.weight_norm) : "-",
                         each.kept && each.kept->rows ? grouped(*each.kept->rows) : "-"});
    }
    print_table(out, {"lrrrr", lines});
}

inline bool shows_apart(const certificate& table) {
    return table.tasks > 1 && table.options.sharing == sharing::shared &&
           (table.options.family || table.options.kernels > 1 || table.options.costs > 1);
}

inline std::string_view split_text(const certificate& table) {
    constexpr std::array<std::string_view, 3> texts{
        "Split confirmed: the training set alone gives this model.\n",
        "Split unconfirmed: that the model has not seen the test set is taken on trust.\n",
        "Split contradicted: the model seems to have seen the test set.\n"};
    return table.split ? texts.at(static_cast<std::size_t>(*table.split)) : "";
}

inline std::string headline(const certificate& table) {
    const certificate_row& best = table.best();
    if (!best.risk) {
        return "There is no certificate: no bound applies.\n";
    }
    std::string text = joined(
        {"With probability at least 1 - ", table.options.delta.to_string(),
         table.tasks > 1 ? joined({", the mean true error, weighted by ",
                                   table.samples > 0 ? "training" : "test", " size,"})
                         : ", the true " + loss_text(table.loss.value_or(loss_rule{})),
         " is at most ", risk_text(best),
         best.verdict == verdict::informative ? ".\n" : ", which is no better than a constant answer.\n"});
    for (const certificate_row& row : table.rows) {
        if (row.name == holdout_row.name && row.risk && risk_text(row) != risk_text(best) &&
            row.risk < best.risk) {
            text += joined({"The test set alone gives ", risk_text(row),
                            ". Quote that only if you had settled on it beforehand: \"best\" pays for "
                            "choosing among the rows.\n"});
        }
    }
    return text;
}

inline std::string heading_of(const certificate& table) {
    const certify_options& options = table.options;
    const bool trained = table.samples > 0;
    const std::string training =
        joined({", ", counted(table.samples, "training sample"), ", ",
                options.family ? joined({"a kernel learnt from ", options.family->description(),
                                         options.sharing == sharing::apart ? "," : ""})
                               : counted(options.kernels, "kernel") + " tried",
                table.tasks > 1 && options.sharing == sharing::apart ? " by each task" : "",
                ".\nTraining error ", brief(table.train_error)});
    return joined(
        {"Each row's risk holds by itself: to quote the least, quote \"best\".\n",
         counted(table.tasks, "task"), trained ? training : "",
         table.test_error ? ", test error " + brief(*table.test_error) : "",
         table.loss && table.loss->clip ? ", error of a constant " : ", error of the commoner label ",
         brief(table.majority_error), ".\n", split_text(table)});
}

inline std::string next_task_text(const certificate& table) {
    return "On a new task, the expected error of the same rule is at most " +
           rounded_text(*table.next_task, toward::up, 4) + ". This holds by itself, too.";
}

/// The rows that do not apply, with a line for each reason.
inline std::string left_out_text(const certificate& table) {
    std::map<std::string, std::string> names;
    for (const certificate_row& row : table.rows) {
        if (!row.risk && &row != &table.best()) {
            std::string& list = names[row.note];
            list.append(list.empty() ? "" : ", ").append(row.name);
        }
    }
    std::string text;
    for (const auto& [reason, list] : names) {
        text += joined({"Left out: ", list, " (", printable(reason), ").\n"});
    }
    return text;
}

inline text_table table_of(const certificate& table) {
    text_table lines{"llrrl",
                     {{"bound", "origin", "risk", "if apart", "verdict"}},
                     lines_of(headline(table) + heading_of(table))};
    lines.minor_columns = {1};
    for (const certificate_row& row : table.rows) {
        if (row.risk) {
            lines.rows.push_back({std::string(row.name), origin_text(row.origin), risk_text(row),
                                  risk_text(row.apart), std::string(to_string(row.verdict))});
        }
    }
    for (const std::string& line : lines_of(left_out_text(table))) {
        lines.caption.push_back(line);
    }
    if (!shows_apart(table)) {
        drop_column(lines, 3);
    }
    if (table.next_task) {
        lines.caption.push_back(next_task_text(table));
    }

    return lines;
}

inline record task_fields(const task_summary& each, bool has_errors) {
    return {{"file", each.name},
            {"samples", small_count(each.samples)},
            {"train_errors", small_count(each.train_errors)},
            {"weight_norm", or_null(each.weight_norm)},
            {"test_samples", each.test ? small_count(each.test->samples) : field::value_type()},
            {"test_errors", each.test && has_errors ? small_count(each.test->errors) : field::value_type()},
            {"kept", each.kept && each.kept->rows ? small_count(*each.kept->rows) : field::value_type()}};
}

inline record risk_fields(const risk_bound& bound) {
    return {{"risk", or_null(bound.risk)},
            {"verdict", std::string(to_string(bound.verdict))},
            {"note", bound.note},
            {"margin", or_null(bound.margin)},
            {"mu", bound.mu.empty() ? field::value_type() : bound.mu},
            {"gibbs_risk", or_null(bound.gibbs_risk)}};
}

inline std::string text_of(const certificate& table, const remarks& said) {
    std::ostringstream out;
    print_tasks(out << warnings_text(said) << headline(table) << '\n', table);
    text_table lines = table_of(table);
    lines.alignment += 'l';
    lines.rows.front().emplace_back("chose");
    std::vector<text_row> notes;
    for (const certificate_row& row : table.rows) {
        if (row.risk) {
            notes.push_back({std::string(row.name) + ":", row.note});
            lines.rows[notes.size()].push_back(choice_text(row));
        }
    }
    out << '\n' << heading_of(table);
    if (!notes.empty()) {
        print_table(out << '\n', lines);
    }
    if (table.next_task) {
        out << '\n' << next_task_text(table) << '\n';
    }
    print_table(out << '\n', "ll", notes);
    out << left_out_text(table);
    const bool has_mu = std::any_of(table.rows.begin(), table.rows.end(),
                                    [](const certificate_row& row) { return !row.mu.empty(); });
    out << (has_mu ? "\nG bounds the error of the model with noise added, and a larger mu means less noise."
                   : "")
        << (shows_apart(table) ? "\n\"if apart\" is the risk had each task chosen its own kernel." : "")
        << '\n'
        << not_peer_reviewed << '\n'
        << notes_text(said);
    return out.str();
}

} // namespace detail

inline std::ostream& operator<<(std::ostream& out, const certificate& table) {
    return out << detail::text_of(table, {table.warnings, table.notes, table.diagnostics});
}

inline report report_of(const certificate& table, spelling spelt = as_in_code) {
    const remarks said = detail::respelt({table.warnings, table.notes, table.diagnostics}, spelt);
    std::vector<record> tasks;
    tasks.reserve(table.summaries.size());
    for (const task_summary& each : table.summaries) {
        tasks.push_back(detail::task_fields(each, !table.loss));
    }
    std::vector<record> rows;
    for (const certificate_row& row : table.rows) {
        record& fields = rows.emplace_back(record{{"bound", std::string(row.name)},
                                                  {"origin", detail::origin_text(row.origin)},
                                                  {"source", std::string(row.source)}});
        detail::append(fields, detail::risk_fields(row));
        fields.push_back({"apart", detail::risk_fields(row.apart)});
    }
    const certify_options& options = table.options;
    record fields{{"tasks", tasks},
                  {"rows", rows},
                  {"kernels", options.kernels},
                  {"costs", options.costs},
                  {"family", options.family ? options.family->name() : field::value_type()},
                  {"sharing", std::string(options.sharing == sharing::shared ? "shared" : "apart")},
                  {"majority_error", table.majority_error},
                  {"train_error", table.samples > 0 ? table.train_error : field::value_type()},
                  {"test_error", detail::or_null(table.test_error)},
                  {"split", table.split ? std::string(to_string(*table.split)) : field::value_type()}};
    detail::append(fields, detail::remark_fields(said));
    text_table lines = detail::table_of(table);
    detail::end_caption(lines, said);
    if (table.next_task) {
        lines.sections = {{lines.rows.size(), "On a new task"}};
        lines.rows.push_back({"next-task", detail::origin_text(origin::derived_here),
                              detail::rounded_text(*table.next_task, detail::toward::up, 4)});
        lines.rows.back().resize(lines.alignment.size());
        fields.push_back({"next_task", record{{"risk", *table.next_task},
                                              {"source", std::string(detail::next_task_source)}}});
    }
    return detail::make_report(detail::text_of(table, said), fields, lines);
}

} // namespace kernbound
