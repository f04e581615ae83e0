/// kb::holdout_risk(tasks).risk;
///
/// What the tasks' test sets say together.
#pragma once

#include <kernbound/certificates/task.hpp>
#include <kernbound/statistics/kl.hpp>

namespace kernbound {
namespace detail {

/// Weighted as the risk is. Every task must have a test set.
inline double test_error(const evidence_list& tasks) {
    const double samples = total_samples(tasks).to_double();
    double error = 0;
    for (const evidence& each : tasks) {
        error += weighed(each).samples.to_double() / samples * each.test->errors.to_double() /
                 each.test->samples.to_double();
    }
    return error;
}

/// The test sets as one, by Hoeffding's theorem for independent variables in [0, 1]: the chance that the
/// weighted test error strays from the risk q as far as r is at most exp(-t kl(sigma r || sigma q)).
/// See docs/certificate-proofs.md#c5-pooled-test-sets.
struct pooled_tests {
    enclosure points = 0; ///< t
    double balance = 1;   ///< sigma = min(t_i / w_i) / t, rounded down, as any smaller value is valid
    enclosure error;      ///< r

    [[gnu::cold]] explicit pooled_tests(const evidence_list& tasks)
        : error(weighted_mean(tasks, [](const evidence& each) {
              return enclosure(each.test->errors) / enclosure(each.test->samples);
          })) {
        for (const evidence& each : tasks) {
            points += enclosure(each.test->samples);
        }
        const enclosure samples(total_samples(tasks));
        for (const evidence& each : tasks) {
            const enclosure share =
                enclosure(each.test->samples) * samples / (enclosure(weighed(each).samples) * points);
            balance = std::min(balance, share.lower());
        }
    }

    /// Whether pooling is to be used. This does not look at the errors. The slack admits 2/3 itself.
    [[nodiscard]] bool balanced() const { return balance >= 2.0 / 3 - 1e-9; }

    [[nodiscard]] double risk(const failure_probability& delta) const {
        return (enclosure(inverse_kl<enclosure>((balance * error).upper(),
                                                (-delta.log<enclosure>() / points).upper())) /
                balance)
            .upper();
    }

    /// Whether a true risk of at most `risk` would give so many errors less than once in a thousand times.
    [[nodiscard]] bool contradict(double claimed) const {
        return error.lower() > claimed &&
               points.lower() * kl(balance * error.lower(), balance * claimed) > std::log(1000.0);
    }
};

/// Several test sets are pooled if each has at least 2/3 of its task's share of the rows. Otherwise each task
/// has its own test-set bound, at delta/n.
[[gnu::cold]] inline risk_bound by_test_sets(const evidence_list& tasks, const certify_options& options) {
    if (const pooled_tests pooled(tasks); tasks.size() > 1 && pooled.balanced()) {
        return judged(tasks, pooled.risk(options.delta), "test sets pooled");
    }
    const enclosure mean = weighted_mean(tasks, [&](const evidence& each) {
        return test_set_bound(*counts_of(each.test), share_of(options.delta, tasks.size()));
    });
    return judged(tasks, mean.upper(),
                  tasks.size() > 1 ? "delta split over tasks, as the test sets are too uneven to pool"
                                   : "all of delta");
}

inline void note_test_sets(remarks& said, const evidence_list& /*tasks*/,
                           const certify_options& /*options*/) {
    said.note("test-set-assumed",
              {"Assumed: the test rows are untouched. They played no part in training, scaling or tuning."});
}

inline constexpr row_rule holdout_row{.name = "holdout",
                                      .source = "Clopper and Pearson 1934; pooled, Hoeffding 1963, Theorem 1",
                                      .citations = "clopper1934 hoeffding1963",
                                      .origin = origin::published,
                                      .needs = {.test_sets = true},
                                      .compute = by_test_sets,
                                      .remark = note_test_sets,
                                      .gains_from_sharing = false};

} // namespace detail

inline risk_bound holdout_risk(const std::vector<task>& tasks, const certify_options& options = {}) {
    return detail::risk_by(detail::holdout_row, detail::as_evidence(tasks), options);
}

} // namespace kernbound
