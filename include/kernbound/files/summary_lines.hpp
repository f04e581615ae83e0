/// Finds a line that only sums up other tasks' lines, as a total or a mean.
#pragma once

#include <kernbound/files/error_column.hpp>

namespace kernbound::detail {

struct task_line {
    std::string name;
    std::size_t line;
    double samples;
    double rate = 0;     ///< of errors
    double rounding = 0; ///< the most that rounding has moved it
};

struct line_sum {
    double lines = 0;
    double samples = 0;
    double errors = 0;
    double rates = 0;
    double rounding = 0; ///< the largest

    void add(const task_line& each, double times = 1) {
        lines += times;
        samples += times * each.samples;
        errors += times * each.samples * each.rate;
        rates += times * each.rate;
        rounding = max(rounding, each.rounding);
    }

    [[nodiscard]] bool has_total(const task_line& each) const {
        return lines >= 2 && each.samples == samples &&
               abs(each.rate - errors / samples) <= each.rounding + rounding + 1e-12;
    }

    /// A mean count of errors may have been rounded too. A spreadsheet's total adds up even rates.
    [[nodiscard]] bool has_mean_or_sum(const task_line& each) const {
        const double room = each.rounding + rounding + (each.samples > 1 ? 1 / each.samples : 1e-12);
        return lines >= 2 &&
               (min(abs(each.rate - errors / samples), abs(each.rate - rates / lines)) <= room ||
                abs(each.rate - rates) <= each.rounding + lines * rounding + 1e-12);
    }
};

inline bool is_called_summary(const task_line& each) {
    return has_word(words_of(each.name),
                    "mean average avg ave total subtotal overall sum all pooled combined");
}

/// The total of all other lines; or a line with a summary's name that is the mean or the sum of all the plain
/// lines, or of the run of lines before it; or the last line, if totals close all runs.
inline const task_line* find_summary(const std::vector<task_line>& lines) {
    line_sum all;
    line_sum plain;
    for (const task_line& each : lines) {
        all.add(each);
        plain.add(each, is_called_summary(each) ? 0 : 1);
    }
    line_sum run;
    for (const task_line& each : lines) {
        line_sum others = all;
        others.add(each, -1);
        if (others.has_total(each) ||
            ((plain.has_mean_or_sum(each) || run.has_mean_or_sum(each)) && is_called_summary(each))) {
            return &each;
        }
        if (run.has_total(each)) {
            run = {};
        } else {
            run.add(each);
        }
    }
    const bool ends_in_total = run.lines == 0;
    return ends_in_total ? &lines.back() : nullptr;
}

/// Whether it stands below the lines that it sums up, or above them.
inline void refuse_summaries(std::vector<task_line> lines, const error_column& errors) {
    for (std::size_t at = 0; at < lines.size(); ++at) {
        lines[at].rate = errors.rate(at, lines[at].samples);
        lines[at].rounding = errors.rounding(at);
    }
    for (int direction = 0; direction < 2; ++direction) {
        if (const task_line* summary = find_summary(lines)) {
            refuse("summary-line",
                   {errors.cells.table->place_of(summary->line), in_quotes(summary->name),
                    " is a mean or a total of other lines, and would count them again. Remove "
                    "every such line. If it is a task, give a line for each sample instead"});
        }
        std::ranges::reverse(lines);
    }
}

} // namespace kernbound::detail
