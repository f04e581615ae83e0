/// The row "holdout": what the tasks' test sets say together.
#pragma once

#include <kernbound/certificates/class_shares.hpp>
#include <kernbound/certificates/row.hpp>

namespace kernbound::detail {

/// Weighted as the risk is. Every task must have a test set.
inline double test_error(const evidence_list& tasks) {
    if (const std::optional<test_losses>& losses = tasks.front().losses) {
        return estimate_of({{1, tallied(losses->shares)}}) * largest_loss(losses->rule).upper();
    }
    return weighted_mean(tasks, [](const evidence& each) { return error_rate(*each.test); });
}

inline weighted_tests tests_of(const evidence_list& tasks) {
    weighted_tests tests;
    for (const evidence& each : tasks) {
        tests.push_back({{each.test->errors}, each.test->samples, weight_of(each)});
    }
    return tests;
}

/// Where the test sets' class shares are not the training sets', either could be those of future samples.
inline double risk_at_either_shares(const evidence_list& tasks, const failure_probability& delta) {
    const double as_tested = mean_error_at_most(tests_of(tasks), delta);
    return class_shares_differ(tasks) ? max(as_tested, risk_at_training_shares(tasks, delta)) : as_tested;
}

inline risk_bound by_test_sets(const evidence_list& tasks, const certify_options& options) {
    const count candidates = std::ranges::max_element(tasks, {}, &evidence::candidates)->candidates;
    const failure_probability delta =
        candidates > 1 ? share_of(options.delta, enclosure(candidates)) : options.delta;
    const char* whole = candidates > 1 ? "delta split over candidates" : "all of delta";
    if (const std::optional<test_losses>& losses = tasks.front().losses) {
        const double share = mean_at_most({{1, tallied(losses->shares, losses->rounding)}}, delta);
        return risk_with_verdict(tasks, (share * largest_loss(losses->rule)).upper(), {whole});
    }
    // The refit has not seen the test set. The model may be far worse than it, as after a fit with weights.
    const double of_refits = any_refitted(tasks) ? risk_at_either_shares(refits_of(tasks), delta) : 0;
    return risk_with_verdict(tasks, max(risk_at_either_shares(tasks, delta), of_refits),
                             {can_pool(tests_of(tasks)) ? "test sets pooled"
                              : tasks.size() > 1
                                  ? "delta split over tasks, as the test sets are too uneven to pool"
                                  : whole});
}

inline void note_test_sets(remarks& said, const evidence_list& tasks, const certify_options& /*options*/) {
    said.assume(
        "test-set-assumed",
        {"Assumed: the test samples are untouched. They played no part in training, scaling or tuning."});
    if (class_shares_differ(tasks)) {
        said.note("class-shares-differ",
                  {"The classes have other shares in the test set than in the training set, "
                   "so the risk is the larger of those at the two shares."});
    }
}

inline constexpr row_rule holdout_row{
    .name = "holdout",
    .source = "Clopper and Pearson 1934; pooled, result E in kernbound's docs/proofs/test-sets.md",
    .citations = "clopper1934 waudbysmith2024",
    .origin = origin::published,
    .origin_for_several = origin::derived_here,
    .needs = {.test_sets = true},
    .compute = by_test_sets,
    .remark = note_test_sets,
    .gains_from_sharing = false};

} // namespace kernbound::detail
