/// What test sets say, with the answer first.
#pragma once

#include <kernbound/report/intervals.hpp>
#include <kernbound/statistics/holdout.hpp>

namespace kernbound {
namespace detail {

inline field::value_type gain_fields(const std::optional<gain_interval>& gain) {
    return gain ? record_of({interval_fields(*gain), {"verdict", gain->verdict}, {"p_value", gain->p_value}})
                : field::value_type();
}

inline record part_fields(const named_interval& part, const confidence_interval& range) {
    return record_of({{"name", part.name}, {"samples", small_count(part.samples)}, interval_fields(range)});
}

inline std::vector<record> parts_fields(const std::vector<named_interval>& parts) {
    std::vector<record> all;
    for (const named_interval& part : parts) {
        all.push_back(part_fields(part, part));
    }
    return all;
}

inline std::vector<record> rivals_fields(const holdout_result& found) {
    std::vector<record> all;
    for (const rival_result& rival : found.rivals) {
        std::vector<record> tasks;
        for (std::size_t at = 0; at < rival.tasks.size(); ++at) {
            tasks.push_back(part_fields(found.tasks[at], rival.tasks[at]));
            tasks.back().push_back({"verdict", as_value(rival.tasks[at].verdict)});
        }
        all.push_back({{"name", rival.name},
                       {"error", interval_fields(rival.error)},
                       {"gain", gain_fields(rival.gain)},
                       {"tasks", std::move(tasks)},
                       {"next_task_gain", gain_fields(rival.next_task_gain)}});
    }
    return all;
}

/// Without rivals, an interval has three columns. With them it has one, and so has each rival's gain.
class holdout_table {
public:
    /// It lists the tasks if there are at most `most`, and likewise the classes.
    holdout_table(const holdout_result& found, std::size_t most) : found_(found) {
        add_header();
        count samples = 0;
        for (const named_interval& task : found.tasks) {
            samples = samples + task.samples;
        }
        add(found.tasks.size() == 1                       ? "error"
            : found.options.weights == task_weights::size ? "mean error, by size"
                                                          : "mean error, equally",
            samples, found.error);
        add_gains([](const rival_result& rival) { return rival.gain; });
        for (const rival_result& rival : found.rivals) {
            add("error of " + rival.name, samples, rival.error);
        }
        if (found.balanced) {
            add("balanced error", samples, *found.balanced);
        }
        if (found.next_task) {
            add_next_task(found.next_task->risk);
        }
        add_parts("task", "tasks", found.tasks, most);
        add_parts("class", "classes", found.classes, most);
    }

    [[nodiscard]] const text_table& table() const { return table_; }

private:
    /// The narrowest mean's width shows to two digits.
    void add_header() {
        text_row header{"", found_.of_groups ? "groups" : "samples", "estimate", "lower", "upper"};
        double narrowest = found_.error.upper - found_.error.lower;
        if (!found_.rivals.empty()) {
            header = {"", header[1], "error"};
        }
        for (const rival_result& rival : found_.rivals) {
            header.push_back("gain over " + rival.name);
            narrowest = min(narrowest, rival.gain.upper - rival.gain.lower);
        }
        decimals_ = static_cast<int>(std::clamp(1 - std::floor(std::log10(narrowest)), 0.0, 99.0));
        table_ = {"l" + std::string(header.size() - 1, 'r'), {header}};
    }

    void add_row(text_row row) {
        row.resize(table_.alignment.size());
        table_.rows.push_back(std::move(row));
    }

    void add(const std::string& name, count samples, const confidence_interval& range) {
        add_row(found_.rivals.empty() ? text_row{name, grouped(samples), brief(range.estimate),
                                                 text_down(range.lower, 3), text_up(range.upper, 3)}
                                      : text_row{name, grouped(samples), bracketed_text(range, decimals_)});
    }

    /// To the last row.
    void add_gains(const std::function<gain_interval(const rival_result&)>& gain_of) {
        for (std::size_t at = 0; at < found_.rivals.size(); ++at) {
            table_.rows.back()[3 + at] = bracketed_text(gain_of(found_.rivals[at]), decimals_);
        }
    }

    void add_next_task(double risk) {
        const std::string name = "a new task";
        add_row(found_.rivals.empty() ? text_row{name, "", "", "", text_up(risk, 3)}
                                      : text_row{name, "", "at most " + text_up(risk, 3)});
        add_gains([](const rival_result& rival) { return rival.next_task_gain.value(); });
    }

    void add_parts(const std::string& one, const std::string& many, const std::vector<named_interval>& parts,
                   std::size_t most) {
        if (parts.size() > most) {
            add_row({joined({grouped(parts.size()), " ", many, ", not listed"})});
            return;
        }
        for (std::size_t at = 0; parts.size() > 1 && at < parts.size(); ++at) {
            add(one + " " + parts[at].name, parts[at].samples, parts[at]);
            if (&parts == &found_.tasks) {
                add_gains([&](const rival_result& rival) { return rival.tasks[at]; });
            }
        }
    }

    const holdout_result& found_;
    text_table table_;
    int decimals_ = 0;
};

inline std::string gain_text(const rival_result& rival, const holdout_result& found) {
    const std::string name = printable(rival.name);
    const gain_verdict verdict = rival.gain.verdict;
    return joined({verdict == gain_verdict::undecided
                       ? joined({"Neither the model nor ", name, " is shown to be better"})
                       : joined({"The model is ", to_string(verdict), " than ", name}),
                   ": the gain in mean ", loss_text(found.loss), found.of_groups ? " over groups" : "",
                   " is ", range_text(rival.gain)});
}

inline std::string next_task_text(const next_task_result& next, const std::vector<rival_result>& rivals) {
    std::string text = joined(
        {"On a new task, the expected loss is at most ", text_up(next.risk, 3),
         next.quantile ? joined({", and 90% of new tasks stay below ", text_up(*next.quantile, 3), ".\n"})
                       : ". There are too few tasks to say what 90% of new ones stay below.\n"});
    for (const rival_result& rival : rivals) {
        text += joined({"On a new task, the expected gain over ", printable(rival.name), " is ",
                        range_text(*rival.next_task_gain), ": ", to_string(rival.next_task_gain->verdict),
                        ".\n"});
    }
    return text;
}

inline std::string headline(const holdout_result& found) {
    const std::string confidence = "with probability at least 1 - " + found.options.delta.to_string();
    std::string text;
    if (found.rivals.empty()) {
        text = joined({"The ", found.tasks.size() > 1 || found.of_groups ? "mean " : "", "true ",
                       loss_text(found.loss), found.of_groups ? " over groups" : "", " is ",
                       range_text(found.error), ", ", confidence, ".\n"});
    }
    for (const rival_result& rival : found.rivals) {
        text += joined({gain_text(rival, found), found.rivals.size() == 1 ? ", " + confidence : "",
                        rival.gain.p_value ? joined({" (p = ", text_up(*rival.gain.p_value, 2), ")"}) : "",
                        ".\n"});
    }
    text += found.rivals.size() > 1 ? "These gains hold all at once, " + confidence + ".\n" : "";
    return found.next_task ? text + next_task_text(*found.next_task, found.rivals) : text;
}

inline std::string reading_text(const holdout_result& found) {
    const bool of_tasks = found.tasks.size() > 1;
    return joined({"Bounded from above alone, the model's mean is at most ", text_up(found.risk, 3),
                   ".\nEach interval holds by itself.", of_tasks ? " The tasks' hold all at once." : "",
                   of_tasks && !found.rivals.empty() ? " So do all the gains on tasks." : "",
                   found.classes.size() > 1 ? " The classes' hold all at once." : "", "\n"});
}

/// Sums up the notes on what is assumed.
inline std::string assumed_text(const holdout_result& found) {
    const count candidates = found.options.kernels;
    return joined({"Assumed: the test ", found.of_groups ? "groups" : "samples",
                   " are independent draws, and played no part in training or tuning",
                   candidates > 1 ? ", but for a choice among " + counted(candidates, "candidate") : "", ".",
                   found.loss.clip ? " The clip was fixed beforehand." : "", "\n",
                   found.next_task
                       ? "Assumed for a new task: these tasks are i.i.d., and all that they share was "
                         "fixed without their samples.\n"
                       : ""});
}

} // namespace detail

inline report report_of(const holdout_result& found, spelling spelt = as_in_code) {
    using namespace detail;
    const spelt_remarks said(found.remarks, spelt);
    text_table table = holdout_table(found, 200).table();
    table.caption = said.caption(headline(found) + reading_text(found));
    const std::optional<next_task_result>& next = found.next_task;
    return make_report(
        {said.warnings, headline(found), "\n", text_of(holdout_table(found, 40).table()), "\n", said.findings,
         assumed_text(found)},
        {{"risk", found.risk},
         {"error", interval_fields(found.error)},
         record{{"tasks", parts_fields(found.tasks)}, {"classes", parts_fields(found.classes)}},
         {"balanced", found.balanced ? interval_fields(*found.balanced) : field::value_type()},
         {"gain", gain_fields(found.gain)},
         record{{"rivals", rivals_fields(found)}},
         {"next_task",
          next ? record_of(
                     {{"risk", next->risk}, {"quantile", next->quantile}, {"gain", gain_fields(next->gain)}})
               : field::value_type()},
         {"loss", to_string(found.loss.kind)},
         {"clip", found.loss.clip},
         {"weights", to_string(found.options.weights)},
         {"unit", found.of_groups ? "groups" : "samples"},
         {"source",
          "Clopper and Pearson 1934, and results E and T1-T5 in kernbound's docs/proofs/test-sets.md"},
         said.fields},
        table, {reading_text(found), said.assumptions, not_peer_reviewed});
}

} // namespace kernbound
