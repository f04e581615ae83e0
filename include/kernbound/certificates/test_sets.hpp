/// kb::holdout_risk(tasks).risk;
///
/// What the tasks' test sets say together.
#pragma once

#include <kernbound/statistics/kl.hpp>
#include <kernbound/certificates/task.hpp>

namespace kernbound {
namespace detail {

inline std::string_view unless_tested(const std::vector<task>& tasks, const certify_options& /*options*/) {
    if (all_tested(tasks)) {
        return {};
    }
    return tasks.size() == 1 ? "no test set" : "not every task has a test set";
}

/// Weighted as the risk is. Every task must have a test set.
inline double test_error(const std::vector<task>& tasks) {
    const double samples = total_samples(tasks).to_double();
    double error = 0;
    for (const task& each : tasks) {
        error += each.train.samples().to_double() / samples * each.test->errors.to_double() /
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

    explicit pooled_tests(const std::vector<task>& tasks)
        : error(weighted_mean(tasks, [](const task& each) {
              return enclosure(each.test->errors) / enclosure(each.test->samples);
          })) {
        for (const task& each : tasks) {
            points += enclosure(each.test->samples);
        }
        const enclosure samples(total_samples(tasks));
        for (const task& each : tasks) {
            const enclosure share =
                enclosure(each.test->samples) * samples / (enclosure(each.train.samples()) * points);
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

} // namespace detail

/// Several test sets are pooled if each has at least 2/3 of its task's share of the rows. Otherwise each task
/// has its own test-set bound, at delta/n.
inline risk_bound holdout_risk(const std::vector<task>& tasks, const certify_options& options = {}) {
    if (const std::string_view obstacle = detail::unless_tested(tasks, options); !obstacle.empty()) {
        return {.note = std::string(obstacle)};
    }
    if (const detail::pooled_tests pooled(tasks); tasks.size() > 1 && pooled.balanced()) {
        return detail::judged(tasks, pooled.risk(options.delta), "test sets pooled");
    }
    const detail::enclosure mean = detail::weighted_mean(tasks, [&](const task& each) {
        return test_set_bound(*each.test, detail::share_of(options.delta, tasks.size()));
    });
    return detail::judged(tasks, mean.upper(),
                          tasks.size() > 1 ? "delta split over tasks, as the test sets are too uneven to pool"
                                           : "all of delta");
}

} // namespace kernbound
