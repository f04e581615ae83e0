/// What test sets say, with the answer first.
#pragma once

#include <kernbound/report/report.hpp>
#include <kernbound/statistics/holdout.hpp>

namespace kernbound {
namespace detail {

/// Rounded outward.
inline std::string range_text(const confidence_interval& range) {
    return joined(
        {rounded_text(range.lower, toward::down, 3), " to ", rounded_text(range.upper, toward::up, 3)});
}

inline std::string gain_text(const gain_interval& gain, const loss_rule& loss) {
    constexpr std::array openings{"The model is better than its rival", "The model is worse than its rival",
                                  "Neither model is shown to be better"};
    return joined({openings.at(static_cast<std::size_t>(gain.verdict)), ": the gain in mean ",
                   loss_text(loss), " is ", range_text(gain)});
}

inline record interval_fields(const confidence_interval& range, record first = {}) {
    append(first, {{"estimate", range.estimate}, {"lower", range.lower}, {"upper", range.upper}});
    return first;
}

inline field::value_type gain_fields(const std::optional<gain_interval>& gain) {
    if (!gain) {
        return {};
    }
    record fields = interval_fields(*gain);
    fields.push_back({"verdict", std::string(to_string(gain->verdict))});
    return fields;
}

inline std::vector<record> part_fields(const std::vector<named_interval>& parts) {
    std::vector<record> all;
    all.reserve(parts.size());
    for (const named_interval& each : parts) {
        all.push_back(interval_fields(each, {{"name", each.name}, {"samples", small_count(each.samples)}}));
    }
    return all;
}

/// It has at most `most` tasks, and as many classes.
inline text_table table_of(const holdout_result& found, std::size_t most) {
    text_table table{"lrrrr", {{"", "samples", "estimate", "lower", "upper"}}};
    const auto add = [&](std::string name, count samples, const confidence_interval& range) {
        table.rows.push_back({std::move(name), grouped(samples), brief(range.estimate),
                              rounded_text(range.lower, toward::down, 3),
                              rounded_text(range.upper, toward::up, 3)});
    };
    count samples = 0;
    for (const named_interval& each : found.tasks) {
        samples = samples + each.samples;
    }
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
            joined({"On a new task, the expected loss is at most ", rounded_text(next->risk, toward::up, 3),
                    next->quantile ? joined({", and 90% of new tasks stay below ",
                                             rounded_text(*next->quantile, toward::up, 3), ".\n"})
                                   : ". There are too few tasks to say what 90% of new ones stay below.\n",
                    next->gain ? joined({"On a new task, the expected gain is ", range_text(*next->gain),
                                         ": ", to_string(next->gain->verdict), ".\n"})
                               : ""});
    }
    return text;
}

} // namespace detail

inline report report_of(const holdout_result& found, spelling spelt = as_in_code) {
    const remarks said = detail::respelt(found.remarks, spelt);
    const std::string one_side = "Bounded from above alone, the mean is at most " +
                                 detail::rounded_text(found.risk, detail::toward::up, 3) + ".\n";
    const std::string reading = (found.risk < found.error.upper ? one_side : "") +
                                "Each interval holds by itself; those of the tasks hold all at once" +
                                (found.classes.empty() ? ".\n" : ", and so do those of the classes.\n");
    const text_table shown = detail::table_of(found, 30);
    std::ostringstream text;
    detail::print_table(text << detail::warnings_text(said) << detail::headline(found) << '\n',
                        shown.alignment, shown.rows);
    text << '\n' << reading << detail::notes_text(said) << detail::not_peer_reviewed << '\n';
    text_table table = detail::table_of(found, 1000);
    table.caption = detail::lines_of(detail::headline(found) + reading);
    detail::end_caption(table, said);
    const std::optional<next_task_result>& next = found.next_task;
    record fields{
        {"risk", found.risk},
        {"error", detail::interval_fields(found.error)},
        {"tasks", detail::part_fields(found.tasks)},
        {"classes", detail::part_fields(found.classes)},
        {"balanced", found.balanced ? detail::interval_fields(*found.balanced) : field::value_type()},
        {"gain", detail::gain_fields(found.gain)},
        {"next_task", next ? record{{"risk", next->risk},
                                    {"quantile", detail::or_null(next->quantile)},
                                    {"gain", detail::gain_fields(next->gain)}}
                           : field::value_type()},
        {"loss", std::string(loss_names.at(static_cast<std::size_t>(found.loss.kind)))},
        {"clip", detail::or_null(found.loss.clip)},
        {"weights", std::string(task_weight_names.at(static_cast<std::size_t>(found.options.weights)))},
        {"source",
         std::string(
             "Clopper and Pearson 1934, and results E and T1-T5 in kernbound's docs/test-set-proofs.md")}};
    detail::append(fields, detail::remark_fields(said));
    return detail::make_report(text.str(), fields, table);
}

inline std::ostream& operator<<(std::ostream& out, const holdout_result& found) {
    return out << report_of(found).text;
}

} // namespace kernbound
