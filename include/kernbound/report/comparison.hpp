/// A comparison as a table for each class of models and kind of claim.
#pragma once

#include <kernbound/catalogue/citations.hpp>
#include <kernbound/questions/comparison.hpp>
#include <kernbound/report/bound_fields.hpp>

namespace kernbound {
namespace detail {

/// Bounds that are rivals, and their floor.
struct section {
    std::vector<comparison_row> rows;
    const comparison_row* floor;

    [[nodiscard]] const description& about() const { return rows.front().about; }

    [[nodiscard]] std::vector<comparison_row> with_floor() const {
        std::vector<comparison_row> all = rows;
        if (floor != nullptr) {
            all.push_back(*floor);
        }
        return all;
    }
};

inline std::vector<section> sections_of(const comparison& table, const std::vector<comparison_row>& rows) {
    std::vector<section> sections;
    for (const comparison_row& row : rows) {
        const auto found = std::ranges::find_if(
            sections, [&](const section& each) { return are_rivals(each.about(), row.about); });
        if (found == sections.end()) {
            sections.push_back({{row}, table.floor_for(row.about)});
        } else {
            found->rows.push_back(row);
        }
    }
    return sections;
}

inline std::vector<section> sections_of(const comparison& table) {
    std::vector<comparison_row> all = table.rows;
    all.insert(all.end(), table.learner_rows.begin(), table.learner_rows.end());
    all.insert(all.end(), table.related_rows.begin(), table.related_rows.end());
    return sections_of(table, all);
}

/// A user's formula that ignores the family says nothing of what knowing the kernel is worth.
inline bool ignores_family(const comparison& table, const comparison_row& row) {
    return !row.is_listed && is_for_whole_ball(row.about) &&
           table.problem.family.published_pseudodimension() > 0 &&
           figure(row.known_kernel) == figure(row.multi_task) &&
           row.known_kernel.status == row.multi_task.status;
}

inline std::string percent_text(std::optional<double> share) {
    if (share && *share <= -0.99) { // a shared part can cost many times what it saves
        return "-" + cost_text(-100 * *share) + "%";
    }
    return share ? text_down(100 * *share, 2) + "%" : "-";
}

inline bool has_proved_saving(const std::vector<comparison_row>& rows) {
    return std::ranges::any_of(rows, [](const comparison_row& row) { return row.proved_saving.has_value(); });
}

struct table_column {
    std::string heading;
    std::function<std::string(const comparison_row&)> text;
};

/// With one task or one kernel, some columns would only repeat the shared one, and are left out.
inline std::vector<table_column> figure_columns(const comparison& table,
                                                const std::vector<comparison_row>& rows) {
    const auto text_in = [](cell comparison_row::*column) {
        return [=](const comparison_row& row) { return cell_text(row.*column, row.is_floor); };
    };
    const auto adds_to_shared = [&](const table_column& column) {
        return std::ranges::any_of(rows, [&](const comparison_row& row) {
            return column.text(row) != "-" && column.text(row) != cell_text(row.multi_task, row.is_floor);
        });
    };
    const std::string n = table.tasks ? grouped(*table.tasks) + " " : "";
    const bool only_kernels = std::ranges::all_of(rows, is_for_whole_ball, &comparison_row::about);
    const table_column one{"one task", text_in(&comparison_row::single_task)};
    const table_column apart{n + "apart", text_in(&comparison_row::apart)};
    const table_column known{only_kernels ? "kernel known" : "known", [&table](const comparison_row& row) {
                                 return ignores_family(table, row)
                                            ? "-"
                                            : cell_text(row.known_kernel, row.is_floor);
                             }};
    const bool sharing_matters = adds_to_shared(apart);
    std::vector<table_column> columns = table.tasks == 1 ? std::vector{apart} : std::vector{one, apart};
    std::erase_if(columns, std::not_fn(adds_to_shared));
    columns.push_back({sharing_matters || !table.tasks ? n + "shared"
                       : table.tasks == 1              ? "one task"
                                                       : n + "tasks",
                       text_in(&comparison_row::multi_task)});
    if (adds_to_shared(known)) {
        columns.push_back(known);
    }
    if (sharing_matters) {
        columns.push_back({"falls by", [](const comparison_row& row) { return percent_text(row.saving()); }});
    }
    if (has_proved_saving(rows)) {
        columns.push_back(
            {"proved", [](const comparison_row& row) { return percent_text(row.proved_saving); }});
    }
    return columns;
}

/// A listed result that is published goes by its authors and year, with its name if another row has those
/// too.
inline std::string label_of(const comparison& table, const comparison_row& row) {
    const std::string_view keys = row.about.citation;
    if (!row.is_listed || row.about.origin != origin::published) {
        return std::string(row.about.name);
    }
    const auto is_from_same_work = [&](const solver& each) {
        return each.is_listed && each.about().citation == keys;
    };
    const std::string label(citation_label(keys.substr(0, keys.find(' '))));
    return std::ranges::count_if(table.bounds, is_from_same_work) > 1 ? joined({label, ", ", row.about.name})
                                                                      : label;
}

inline text_table table_of(const comparison& table, const std::vector<comparison_row>& rows,
                           std::string (*word_for)(origin)) {
    const std::vector<table_column> columns = figure_columns(table, rows);
    text_table lines{.alignment = "lll" + std::string(columns.size(), 'r'),
                     .rows = {{"bound", "origin", "sides"}},
                     .minor_columns = {1, 2}};
    for (const table_column& column : columns) {
        lines.rows.back().push_back(column.heading);
    }
    for (const comparison_row& row : rows) {
        if (std::string keys(row.about.citation); !keys.empty()) {
            std::ranges::replace(keys, ' ', ',');
            lines.citations[lines.rows.size()] = {label_of(table, row), keys};
        }
        lines.rows.push_back({std::string(row.about.name), word_for(row.about.origin),
                              row.impossible ? "(impossible)"
                              : row.is_floor ? "(floor)"
                                             : sides_text(row.sides)});
        for (const table_column& column : columns) {
            lines.rows.back().push_back(column.text(row));
        }
    }
    return lines;
}

inline std::string answer_text(const comparison& table, const cell& answer) {
    return !table.tasks    ? "it takes " + counted(*answer.required, "task")
           : table.epsilon ? "each task needs " + counted(*answer.required, "sample")
                           : "epsilon is " + cell_text(answer);
}

/// The best answer for tasks that share at most a kernel, to follow "By" or "Otherwise, by".
inline std::optional<std::string> best_text(const comparison& table) {
    const comparison_row* best = table.best();
    // Few features lower a subspace's bound even for tasks that share nothing, and a shared part may not pay.
    std::vector<comparison_row> others = has_predictors(table.problem) ? table.related_rows : table.rows;
    std::erase_if(others, [&](const comparison_row& row) {
        return row.about.needs.training_error && has_predictors(table.problem);
    });
    const comparison_row* apart = best_of(others, &comparison_row::apart);
    if (apart != nullptr && (best == nullptr || figure(apart->apart) < figure(best->multi_task))) {
        return joined(
            {printable(apart->about.name), " for tasks apart, ", answer_text(table, apart->apart), "."});
    }
    if (best != nullptr) {
        return joined({"the best bound, ", printable(best->about.name), ", ",
                       answer_text(table, best->multi_task), ".",
                       best->saving() >= 0.005
                           ? joined({" With the ", class_of(best->about).shared_part,
                                     " shared, the bound falls by ", percent_text(best->saving()), "."})
                           : ""});
    }
    if (const comparison_row* learner = best_of(table.learner_rows)) {
        return joined({printable(learner->about.name), ", which is for one learner, ",
                       answer_text(table, learner->multi_task), "."});
    }
    return std::nullopt;
}

/// A smaller class comes first, unless it does worse than all predictors do.
inline std::string headline(const comparison& table) {
    std::string text;
    for (const section& related : sections_of(table, table.related_rows)) {
        const comparison_row* best = best_of(related.rows);
        if (best != nullptr &&
            (table.best() == nullptr || figure(best->multi_task) <= figure(table.best()->multi_task))) {
            text += joined({"With a shared ", class_of(best->about).shared_part, ", ",
                            answer_text(table, best->multi_task), ".\n"});
        }
    }
    if (const std::optional<std::string> best = best_text(table)) {
        return joined({text, text.empty() ? "By " : "Otherwise, by ", *best, "\n"});
    }
    return text.empty()
               ? joined({"No bound has an answer here: try more samples or ",
                         has_predictors(table.problem) ? "a wider margin.\n" : "a lower complexity.\n"})
               : text;
}

inline std::string question_text(const comparison& table) {
    const std::string each = table.samples ? counted(*table.samples, "sample") : "";
    return joined({!table.tasks
                       ? joined({"Tasks needed for epsilon = ", *table.epsilon, ", with ", each, " each"})
                   : table.epsilon ? joined({"Samples per task needed for epsilon = ", *table.epsilon})
                                   : joined({"The gap epsilon with ", each, " per task"}),
                   ", with probability at least 1 - ", table.problem.delta.to_string(),
                   ", if samples are independent.\n"});
}

inline std::string title_of(const section& rivals) {
    if (is_for_one_learner(rivals.about())) {
        return "For one learner, where epsilon is the whole error";
    }
    if (rivals.about().needs.training_error) {
        return "For any model, with a part that the tasks share";
    }
    return is_for_whole_ball(rivals.about())
               ? "For all predictors"
               : joined({"For tasks that share a ", class_of(rivals.about()).shared_part, " too"});
}

/// The first row's promise, and that of each row which promises something else.
inline std::string heading_of(const section& rivals) {
    const description& first = rivals.about();
    if (is_for_one_learner(first)) {
        return joined({title_of(rivals), ", ", printable(rivals.rows.back().about.condition), ".\n"});
    }
    std::string text =
        joined({title_of(rivals), ": ", printable(bounded_by(first)), averaging_text(first), ".\n"});
    for (const comparison_row& row : rivals.rows) {
        if (bounded_by(row.about) != bounded_by(first)) {
            text +=
                joined({"By ", printable(row.about.name), ", instead: ", printable(row.about.claim), ".\n"});
        }
    }
    return text;
}

/// What a section's figures alone do not say.
inline std::string findings_of(const section& rivals) {
    std::string text;
    for (const comparison_row& row : rivals.rows) {
        if (row.impossible) {
            text += printable(row.about.name) +
                    " is impossible: it is below the floor, so it cannot hold for "
                    "all of its class. If it is for fewer predictors, say so in its claim.\n";
        }
        if (row.break_even) {
            const std::optional<count> tasks = row.break_even->tasks;
            text +=
                joined({"By ", printable(row.about.name), ", sharing ",
                        tasks ? "breaks even at " + counted(*tasks, "task") : "never breaks even", ".\n"});
        }
    }
    if (const auto best = std::ranges::max_element(rivals.rows, {}, &comparison_row::proved_saving);
        best->proved_saving) {
        text +=
            joined({"A saving of ", percent_text(best->proved_saving),
                    " is proved, for the worst family of this size: ", best->about.name,
                    ", shared, lies below the floor for tasks apart.\nThat compares two premises: that the "
                    "tasks share a ",
                    class_of(best->about).shared_part, ", and that each has its own.",
                    is_for_one_learner(best->about) ? "\n" : " It speaks only of additive bounds.\n"});
    }
    return text;
}

inline std::string opening_text(const comparison& table) {
    return joined({headline(table), "\n", question_text(table), describe(table.problem)});
}

inline std::string closing_text(const comparison& table, const std::vector<section>& sections) {
    const bool has_floor =
        std::ranges::any_of(sections, [](const section& each) { return each.floor != nullptr; });
    return joined({spelt_remarks(table.remarks).notes,
                   table.problem.log_base == log_base::e ? base_e_assumption : "",
                   has_floor ? "A floor is no guarantee. " : "", not_peer_reviewed});
}

inline std::string text_of(const comparison& table) {
    const std::vector<section> sections = sections_of(table);
    std::string text = opening_text(table);
    for (const section& rivals : sections) {
        const std::string findings = findings_of(rivals);
        text += joined({"\n", heading_of(rivals),
                        text_of(without_empty_columns(table_of(table, rivals.with_floor(), origin_text))),
                        findings.empty() ? "" : "\n", findings});
    }
    return text + "\n" + closing_text(table, sections);
}

/// Each row's guarantee in full, and what its floor limits.
inline std::string details_of(const comparison& table, const section& rivals) {
    std::string text;
    std::string premise;
    for (const comparison_row& row : rivals.rows) {
        if (const std::string own = premise_text(table.problem.delta.to_string(), row.about);
            own != premise) {
            text += premise = own;
        }
        text += joined({"  ", printable(row.about.name), ": ", printable(row.about.claim), "\n"});
        if (row.multi_task.limit) {
            text += "    " + limit_text(*row.multi_task.limit, table.tasks ? "samples" : "tasks") + "\n";
        }
    }
    if (std::ranges::count(rivals.rows, 2, &comparison_row::sides) > 0) {
        text += joined({"  two-sided rows also: ", second_side(table.problem), "\n"});
    }
    if (rivals.floor != nullptr) {
        text += joined({rivals.floor->about.name, " assumes: ", rivals.floor->about.assumes, ".\n"});
    }
    return text;
}

inline std::string details_of(const comparison& table) {
    std::string text;
    for (const section& rivals : sections_of(table)) {
        text += details_of(table, rivals);
    }
    if (const std::optional<double> ratio = table.best_over_floor()) {
        text += "For all predictors, the best is " + text_up(*ratio, 3) + " times the floor.\n";
    }
    return joined(
        {text,
         table.tasks > 1
             ? "Tasks apart share nothing, and the fall from apart to shared compares two upper bounds.\n"
             : "",
         "Where it is known, what the tasks share is given beforehand.\n",
         table.problem.top_eigenvalue < 1 ? "No floor allows for a top eigenvalue below 1.\n" : ""});
}

inline std::vector<comparison_row> rows_and_floors(const std::vector<section>& sections) {
    std::vector<comparison_row> all;
    for (const section& rivals : sections) {
        std::ranges::copy(rivals.with_floor(), std::back_inserter(all));
    }
    return all;
}

/// In someone's paper, "derived here" would claim our results as theirs.
inline std::string origin_in_a_paper(origin from) {
    return from == origin::user ? "this work" : from == origin::published ? "published" : "not peer reviewed";
}

/// All the sections as one table, with their words as its caption.
inline text_table table_of(const comparison& table) {
    const std::vector<section> sections = sections_of(table);
    text_table lines = table_of(table, rows_and_floors(sections), origin_in_a_paper);
    std::string words = spelt_remarks(remarks_on(table.problem)).warnings + opening_text(table);
    std::size_t first_row = 1;
    for (const section& rivals : sections) {
        if (sections.size() > 1) {
            lines.sections.emplace(first_row, title_of(rivals));
        }
        first_row += rivals.with_floor().size();
        words += heading_of(rivals) + findings_of(rivals);
    }
    lines.caption = lines_of(words + closing_text(table, sections) + details_of(table));
    return lines;
}

inline record row_fields(const comparison& table, const comparison_row& row) {
    const auto columns = [&](const auto& of) {
        return record_of({{"single_task", of(row.single_task)},
                          {"apart", of(row.apart)},
                          {"multi_task", of(row.multi_task)},
                          {"known_kernel", of(row.known_kernel)}});
    };
    return record_of({about_fields(row.about, row.sides, row.is_floor),
                      columns(cell_value),
                      {"tasks", cell_value(row.multi_task), !table.tasks},
                      {"status", columns([](const cell& answer) { return answer.status; })},
                      {"saving", row.saving()},
                      {"proved_saving", row.proved_saving},
                      {"break_even", row.break_even ? row.break_even->tasks : std::nullopt},
                      {"impossible", row.impossible},
                      {"label", label_of(table, row)},
                      {"shares", class_of(row.about).shared_part},
                      {"floor", row.floor_name.empty() ? std::nullopt : std::optional(row.floor_name)}});
}

} // namespace detail

inline report report_of(const comparison& table, spelling spelt = as_in_code) {
    const auto records = [&](const std::vector<comparison_row>& rows) {
        std::vector<record> all;
        for (const comparison_row& row : detail::rows_and_floors(detail::sections_of(table, rows))) {
            all.push_back(detail::row_fields(table, row));
        }
        return all;
    };
    remarks found = detail::remarks_on(table.problem);
    found.add(table.remarks);
    const detail::spelt_remarks said(found, spelt);
    const comparison_row* best = table.best();
    return detail::make_report({said.warnings, detail::text_of(table)},
                               {{"rows", records(table.rows)},
                                {"learner_rows", records(table.learner_rows)},
                                {"best", best != nullptr ? std::optional(best->about.name) : std::nullopt},
                                {"best_over_floor", table.best_over_floor()},
                                {"related_rows", records(table.related_rows)},
                                said.fields},
                               detail::table_of(table), {detail::details_of(table)});
}

} // namespace kernbound
