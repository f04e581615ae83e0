/// The compression bound on the rows that SVMs keep, which each task has from svm_kept_rows().
#pragma once

#include <kernbound/certificates/choices.hpp>
#include <kernbound/certificates/row.hpp>
#include <kernbound/statistics/compression.hpp>

namespace kernbound::detail {

inline risk_bound by_support_vectors(const evidence_list& tasks, const certify_options& options) {
    std::vector<compressed_task> compressed;
    count kept = 0;
    for (const evidence& each : tasks) {
        if (!each.kept->rows) {
            return {.note = "withdrawn: not every model was confirmed as the C-SVC of its data"};
        }
        compressed.push_back({*each.kept->rows, each.train->samples});
        kept = kept + *each.kept->rows;
    }
    const sharing of_costs = distinct_costs(tasks) > 1 ? sharing::apart : *options.sharing;
    const auto whose = [&](sharing how) {
        return how == sharing::apart && tasks.size() > 1 ? " for each task" : "";
    };
    const enclosure log_delta = options.delta.log<enclosure>() -
                                log_choices(options.kernels, tasks.size(), *options.sharing) -
                                log_choices(options.costs, tasks.size(), of_costs);
    return risk_with_verdict(tasks, compression_sum(compressed).risk(log_delta),
                             {counted(kept, "sample"), " kept; delta split over ",
                              counted(options.kernels, "kernel"), whose(*options.sharing), " and ",
                              counted(options.costs, "cost"), whose(of_costs)});
}

inline void remark_on_costs(remarks& said, const evidence_list& tasks, const certify_options& options) {
    note_kernels(said, tasks, options);
    said.assume("costs-assumed", {"Assumed for support-vectors: the cost is from a list of ", options.costs,
                                  " that was fixed beforehand (", input_name{"costs"},
                                  "), with no refined grid and no choice of features."});
    for (const evidence& each : tasks) {
        if (!each.kept->failure.empty()) {
            said.warn("optimum-unconfirmed", {"the row support-vectors is withdrawn. For ",
                                              name_of(tasks, each), ", ", each.kept->failure, "."});
        } else if (each.kept->cut_short) {
            said.note("cut-short", {"The work on ", name_of(tasks, each),
                                    " was cut short, so its count of kept samples is safe but looser."});
        }
    }
}

inline constexpr row_rule support_vector_row{
    .name = "support-vectors",
    .source = "Campi and Garatti 2023, Theorem 22; for an inexact optimum and several tasks, results C1 and "
              "C2 in kernbound's docs/proofs/certificates.md",
    .citations = "campi2023",
    .origin = origin::derived_here,
    .needs = {.listed_kernels = true, .kept_samples = true},
    .compute = by_support_vectors,
    .remark = remark_on_costs};

} // namespace kernbound::detail
