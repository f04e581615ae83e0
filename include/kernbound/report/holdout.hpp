/// What test sets say, with the answer first.
#pragma once

#include <kernbound/report/report.hpp>
#include <kernbound/statistics/holdout.hpp>

namespace kernbound {
namespace detail {

/// Rounded outward.
inline std::string range_text(const confidence_interval& range) {
    return joined({text_down(range.lower, 3), " to ", text_up(range.upper, 3)});
}

inline std::string gain_text(const gain_interval& gain, const loss_rule& loss) {
    constexpr std::array openings{"The model is better than its rival", "The model is worse than its rival",
                                  "Neither model is shown to be better"};
    return joined({openings.at(static_cast<std::size_t>(gain.verdict)), ": the gain in mean ",
                   loss_text(loss), " is ", range_text(gain)});
}

inline record interval_fields(const confidence_interval& range) {
    return {{"estimate", range.estimate}, {"lower", range.lower}, {"upper", range.upper}};
}

inline field::value_type gain_fields(const std::optional<gain_interval>& gain) {
    return gain ? record_of({interval_fields(*gain), {"verdict", gain->verdict}}) : field::value_type();
}

inline record part_fields(const named_interval& part) {
    return record_of({{"name", part.name}, {"samples", small_count(part.samples)}, interval_fields(part)});
}

/// It has at most `most` tasks, and as many classes.
inline text_table table_of(const holdout_result& found, std::size_t most) {
    text_table table{"lrrrr", {{"", "samples", "estimate", "lower", "upper"}}};
    const auto add = [&](std::string name, count samples, const confidence_interval& range) {
        table.rows.push_back({std::move(name), grouped(samples), brief(range.estimate),
                              text_down(range.lower, 3), text_up(range.upper, 3)});
    };
    const count samples = sum_of(found.tasks, [](const named_interval& each) { return each.samples; });
    add(found.tasks.size() == 1                       ? "error"
        : found.options.weights == task_weights::size ? "mean error, by size"
                                                      : "mean error, equally",
        samples, found.error);
    if (found.balanced) {
        add("balanced error", samples, *found.balanced);
    }
    if (found.gain) {
        add("gain", samples, *found.gain);
    }
    for (const auto& [kind, parts] : {std::pair{"task ", &found.tasks}, {"class ", &found.classes}}) {
        for (std::size_t at = 0; parts->size() > 1 && at < std::min(parts->size(), most); ++at) {
            add(kind + (*parts)[at].name, (*parts)[at].samples, (*parts)[at]);
        }
        if (parts->size() > most) {
            table.rows.push_back({joined({"and ", grouped(parts->size() - most), " more"}), "", "", "", ""});
        }
    }
    return table;
}

inline std::string headline(const holdout_result& found) {
    const std::string confidence =
        joined({", with probability at least 1 - ", found.options.delta.to_string(), ".\n"});
    std::string text = found.gain
                           ? gain_text(*found.gain, found.loss) + confidence
                           : joined({"The ", found.tasks.size() > 1 ? "mean " : "", "true ",
                                     loss_text(found.loss), " is ", range_text(found.error), confidence});
    if (const std::optional<next_task_result>& next = found.next_task) {
        text +=
            joined({"On a new task, the expected loss is at most ", text_up(next->risk, 3),
                    next->quantile
                        ? joined({", and 90% of new tasks stay below ", text_up(*next->quantile, 3), ".\n"})
                        : ". There are too few tasks to say what 90% of new ones stay below.\n",
                    next->gain ? joined({"On a new task, the expected gain is ", range_text(*next->gain),
                                         ": ", to_string(next->gain->verdict), ".\n"})
                               : ""});
    }
    return text;
}

inline report intervals_report(const holdout_result& found, const remarks& said) {
    const std::string reading =
        joined({found.risk < found.error.upper
                    ? "Bounded from above alone, the mean is at most " + text_up(found.risk, 3) + ".\n"
                    : "",
                "Each interval holds by itself; those of the tasks hold all at once",
                found.classes.empty() ? ".\n" : ", and so do those of the classes.\n"});
    text_table table = table_of(found, 1000);
    table.caption = caption_of(headline(found) + reading, said);
    const std::optional<next_task_result>& next = found.next_task;
    return make_report(
        {warnings_text(said), headline(found), "\n", text_of(table_of(found, 30)), "\n", reading,
         notes_text(said), not_peer_reviewed},
        {{"risk", found.risk},
         {"error", interval_fields(found.error)},
         {"tasks", mapped(found.tasks, part_fields)},
         {"classes", mapped(found.classes, part_fields)},
         {"balanced", found.balanced ? interval_fields(*found.balanced) : field::value_type()},
         {"gain", gain_fields(found.gain)},
         {"next_task",
          next ? record_of(
                     {{"risk", next->risk}, {"quantile", next->quantile}, {"gain", gain_fields(next->gain)}})
               : field::value_type()},
         {"loss", loss_names.at(static_cast<std::size_t>(found.loss.kind))},
         {"clip", found.loss.clip},
         {"weights", task_weight_names.at(static_cast<std::size_t>(found.options.weights))},
         {"source",
          "Clopper and Pearson 1934, and results E and T1-T5 in kernbound's docs/test-set-proofs.md"},
         remark_fields(said)},
        table);
}

} // namespace detail

inline report report_of(const holdout_result& found, spelling spelt = as_in_code) {
    return detail::intervals_report(found, detail::respelt(found.remarks, spelt));
}

inline std::ostream& operator<<(std::ostream& out, const holdout_result& found) {
    return out << report_of(found).text;
}

} // namespace kernbound
