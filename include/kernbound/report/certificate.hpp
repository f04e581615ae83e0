/// A certificate as one readable table.
#pragma once

#include <kernbound/certificates/certify.hpp>
#include <kernbound/report/report.hpp>

namespace kernbound {
namespace detail {

inline std::string risk_text(const risk_bound& bound) {
    return bound.risk ? text_up(*bound.risk, 4) : "-";
}

inline std::string choice_text(const risk_bound& bound) {
    if (bound.mu.empty()) {
        return bound.margin ? "margin " + brief(*bound.margin) : "-";
    }
    const auto [least, most] = std::minmax_element(bound.mu.begin(), bound.mu.end());
    return "mu " + brief(*least) + (brief(*most) != brief(*least) ? " to " + brief(*most) : "") + ", G " +
           text_up(*bound.gibbs_risk, 4);
}

inline std::string errors_text(const std::optional<performance>& set) {
    return set ? grouped(set->errors) + "/" + grouped(set->samples) : "-";
}

inline std::optional<double> weight_norm(const evidence& task) {
    return has_margins(task) ? task.train->margins->weight_norm() : std::nullopt;
}

inline loss_rule loss_of(const certificate& table) {
    return table.tasks.front().losses ? table.tasks.front().losses->rule : loss_rule{};
}

inline std::string tasks_text(const certificate& table) {
    std::vector<text_row> lines{{"task", "training errors", "test errors", "|w|", "samples kept"}};
    for (const evidence& each : table.tasks) {
        lines.push_back({each.name.empty() ? std::to_string(lines.size()) : each.name,
                         errors_text(each.train),
                         each.losses ? "over " + grouped(each.test->samples) : errors_text(each.test),
                         weight_norm(each) ? brief(*weight_norm(each)) : "-",
                         each.kept && each.kept->rows ? grouped(*each.kept->rows) : "-"});
    }
    return text_of(without_empty_columns({"lrrrr", lines}));
}

/// A refit is said `first`, as the answer is then about another model.
inline std::string_view split_text(std::optional<split_status> split, bool first) {
    constexpr std::array<std::string_view, 3> texts{
        "Split confirmed: the training set alone gives this model.\n",
        "Split unconfirmed: that the model has not seen the test set is taken on trust.\n",
        "Refitted: the training set alone gives another model than yours, which is returned as `model`.\nThe "
        "answer is for "
        "the worse of the two. It holds for yours too if that has not seen the test set.\n"};
    return split && first == (split == split_status::refitted) ? texts.at(static_cast<std::size_t>(*split))
                                                               : "";
}

inline std::string headline(const certificate& table) {
    const certificate_row& best = table.best();
    if (!best.risk) {
        return table.remarks.has_warnings() ? "There is no certificate.\n"
                                            : "There is no certificate: no bound applies.\n";
    }
    std::string text = joined(
        {split_text(table.split, true), "With probability at least 1 - ", table.options.delta.to_string(),
         table.tasks.size() > 1 ? joined({", the mean true error, weighted by ",
                                          table.train_error ? "training" : "test", " size,"})
                                : ", the true " + loss_text(loss_of(table)),
         " is at most ", risk_text(best),
         best.verdict == verdict::informative ? ".\n" : ", which is no better than a constant answer.\n"});
    for (const certificate_row& row : table.rows) {
        if (row.name == holdout_row.name && row.risk && risk_text(row) != risk_text(best) &&
            row.risk < best.risk) {
            text += joined({"The test set alone gives ", risk_text(row),
                            ". Quote that only if you had settled on it beforehand.\n"});
        }
    }
    return text;
}

inline std::string heading_of(const certificate& table) {
    const certify_options& options = table.options;

    const std::string training = joined(
        {", ", counted(total_samples(table.tasks), "training sample"), ", ",
         options.family
             ? joined({"a kernel learnt from ", options.family->description(),
                       options.kernels > 1 ? joined({", one of ", options.kernels, " learners tried"}) : "",
                       options.sharing == sharing::apart ? "," : ""})
             : counted(options.kernels, "kernel") + " tried",
         table.tasks.size() > 1 && options.sharing == sharing::apart ? " by each task" : "",
         ".\nTraining error ", brief(table.train_error.value_or(0))});
    return joined({counted(table.tasks.size(), "task"), table.train_error ? training : "",
                   table.test_error ? ", test error " + brief(*table.test_error) : "",
                   loss_of(table).clip ? ", error of a constant " : ", error of the commoner label ",
                   brief(table.majority_error), ".\n", split_text(table.split, false)});
}

inline std::string next_task_text(const certificate& table) {
    return table.next_task ? joined({"On a new task, the expected error of the same rule is at most ",
                                     text_up(*table.next_task, 4), ". This holds by itself, too.\n"})
                           : "";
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
    text_table lines{"llrrl", {{"bound", "origin", "risk", "if apart", "verdict"}}, {}, {}, {1}};
    for (const certificate_row& row : table.rows) {
        if (row.risk) {
            lines.rows.push_back({std::string(row.name), origin_text(row.origin), risk_text(row),
                                  risk_text(row.apart), std::string(to_string(row.verdict))});
        }
    }
    if (!sharing_matters(table.tasks, table.options)) {
        drop_column(lines, 3);
    }
    return lines;
}

inline record task_fields(const evidence& each) {
    return {{"file", each.name},
            {"samples", each.train ? small_count(each.train->samples) : 0},
            {"train_errors", each.train ? small_count(each.train->errors) : 0},
            {"weight_norm", as_value(weight_norm(each))},
            {"test_samples", each.test ? small_count(each.test->samples) : field::value_type()},
            {"test_errors", each.test && !each.losses ? small_count(each.test->errors) : field::value_type()},
            {"refit_test_errors", each.refit ? small_count(each.refit->errors) : field::value_type()},
            {"kept", each.kept && each.kept->rows ? small_count(*each.kept->rows) : field::value_type()}};
}

inline record risk_fields(const risk_bound& bound) {
    return record_of({{"risk", bound.risk},
                      {"verdict", bound.verdict},
                      {"note", bound.note},
                      {"margin", bound.margin},
                      {"mu", bound.mu.empty() ? field::value_type() : bound.mu},
                      {"gibbs_risk", bound.gibbs_risk}});
}

inline record risk_row_fields(const certificate_row& row) {
    return record_of({{"bound", row.name},
                      {"origin", origin_text(row.origin)},
                      {"source", row.source},
                      risk_fields(row),
                      {"apart", risk_fields(row.apart)}});
}

/// What each row chose, and where its delta went.
inline std::string choices_text(const certificate& table) {
    text_table lines{"lll", {{"bound", "chose", "note"}}};
    bool has_mu = false;
    for (const certificate_row& row : table.rows) {
        if (row.risk) {
            lines.rows.push_back({std::string(row.name), choice_text(row), row.note});
            has_mu = has_mu || !row.mu.empty();
        }
    }
    return joined(
        {text_of(without_empty_columns(lines)),
         has_mu ? "G bounds the error of the model with noise added, and a larger mu means less noise.\n"
                : "",
         sharing_matters(table.tasks, table.options)
             ? "\"if apart\" is the risk had each task chosen its own kernel.\n"
             : "",
         "Each row's risk holds by itself. \"best\" pays for choosing the least.\n"});
}

inline std::string assumed_text(const certificate& table) {
    if (!table.best().risk) {
        return table.remarks.has_warnings() ? "" : left_out_text(table);
    }
    const certify_options& options = table.options;
    const std::string kernels = options.family        ? "the family " + options.family->name()
                                : options.kernels > 1 ? joined({"a list of ", options.kernels, " kernels"})
                                                      : "the kernel";
    const bool from_training = std::ranges::any_of(table.rows, [&](const certificate_row& row) {
        return row.risk && row.name != holdout_row.name && &row != &table.best();
    });
    return joined({"Assumes: independent samples", table.test_error ? "; an untouched test set" : "",
                   from_training ? joined({"; ", kernels, " fixed beforehand"}) : "",
                   from_training && sharing_matters(table.tasks, table.options) ? ", and shared" : "", ".\n",
                   table.split == split_status::unconfirmed ? split_text(table.split, false) : ""});
}

} // namespace detail

inline report report_of(const certificate& table, spelling spelt = as_in_code) {
    using namespace detail;
    const spelt_remarks said(table.remarks, spelt);
    text_table lines = table_of(table);
    const std::string text =
        joined({said.warnings, headline(table), next_task_text(table),
                table.best().risk ? "\n" + text_of(lines) + "\n" : "", assumed_text(table), said.findings});
    const std::string details =
        joined({tasks_text(table), "\n", heading_of(table), "\n",
                table.best().risk ? choices_text(table) + left_out_text(table) + "\n" : "", said.assumptions,
                not_peer_reviewed});
    lines.caption =
        said.caption(headline(table) + heading_of(table) + left_out_text(table) + next_task_text(table));
    if (table.next_task) {
        lines.sections = {{lines.rows.size(), "On a new task"}};
        lines.rows.push_back({"next-task", origin_text(origin::derived_here), text_up(*table.next_task, 4)});
        lines.rows.back().resize(lines.alignment.size());
    }
    const certify_options& options = table.options;
    std::vector<record> tasks;
    std::vector<record> rows;
    std::ranges::transform(table.tasks, std::back_inserter(tasks), task_fields);
    std::ranges::transform(table.rows, std::back_inserter(rows), risk_row_fields);
    const record next_task = record_of({{"risk", table.next_task}, {"source", next_task_source}});
    return make_report({text},
                       {{"tasks", tasks},
                        {"rows", rows},
                        {"kernels", options.kernels},
                        {"costs", options.costs},
                        {"family", options.family ? options.family->name() : field::value_type()},
                        {"sharing", options.sharing},
                        {"majority_error", table.majority_error},
                        {"train_error", table.train_error},
                        {"test_error", table.test_error},
                        {"split", table.split},
                        said.fields,
                        {"next_task", next_task, options.next_task}},
                       lines, {details});
}

} // namespace kernbound
