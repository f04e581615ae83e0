/// kb::support_vector_risk(tasks, {.kernels = 5, .costs = 3}).risk;
///
/// The compression bound on the rows that SVMs keep, which each task has from svm_kept_rows().
#pragma once

#include <kernbound/statistics/compression.hpp>
#include <kernbound/certificates/task.hpp>

#include <set>

namespace kernbound {
namespace detail {

inline bool any_cost(const std::vector<task>& tasks) {
    return std::any_of(tasks.begin(), tasks.end(), [](const task& each) { return each.kept.has_value(); });
}

inline std::string_view unless_costs(const std::vector<task>& tasks, const certify_options& options) {
    if (std::any_of(tasks.begin(), tasks.end(), [](const task& each) { return !each.kept; })) {
        return "not every task has a cost";
    }
    const bool unchecked = std::any_of(tasks.begin(), tasks.end(), [](const task& each) {
        return !each.kept->rows && each.kept->failure.empty();
    });
    if (!unchecked) {
        return unless_listed(tasks, options);
    }
    const std::string_view reason = unless_margins_and_listed(tasks, options);
    return reason.empty() ? "not every model was checked" : reason;
}

inline count distinct_costs(const std::vector<task>& tasks) {
    std::set<double> costs;
    for (const task& each : tasks) {
        if (each.kept) {
            costs.insert(each.kept->cost);
        }
    }
    return costs.size();
}

/// At least as many were tried as are in use.
inline count costs_tried(const std::vector<task>& tasks, const certify_options& options) {
    return std::max<count>(options.costs, distinct_costs(tasks));
}

} // namespace detail

inline risk_bound support_vector_risk(const std::vector<task>& tasks, const certify_options& options = {}) {
    detail::total_samples(tasks);
    if (const std::string_view obstacle = detail::unless_costs(tasks, options); !obstacle.empty()) {
        return {.note = std::string(obstacle)};
    }
    std::vector<compressed_task> compressed;
    count kept = 0;
    for (const task& each : tasks) {
        if (!each.kept->rows) {
            return {.note = "withdrawn: not every model was confirmed as the C-SVC of its data"};
        }
        compressed.push_back({*each.kept->rows, each.train.samples()});
        kept = kept + *each.kept->rows;
    }
    const count kernels = *detail::listed_kernels(options);
    const count costs = detail::costs_tried(tasks, options);
    const sharing of_costs = detail::distinct_costs(tasks) > 1 ? sharing::apart : options.sharing;
    const auto tried = [&](count number, const char* noun, sharing how) {
        return detail::counted(number, noun) +
               (how == sharing::apart && tasks.size() > 1 ? " for each task" : "");
    };
    const detail::enclosure log_delta = options.delta.log<detail::enclosure>() -
                                        detail::log_choices(kernels, tasks.size(), options.sharing) -
                                        detail::log_choices(costs, tasks.size(), of_costs);
    return detail::judged(tasks, detail::compression_sum(compressed).risk(log_delta),
                          detail::counted(kept, "row") + " kept; delta split over " +
                              tried(kernels, "kernel", options.sharing) + " and " +
                              tried(costs, "cost", of_costs));
}

} // namespace kernbound
