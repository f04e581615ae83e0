/// std::cout << kb::certify({{.train = margins}}, {.kernels = 10});
///
/// Every certificate for a trained model, or for several that share a kernel. See docs/certificates.md.
#pragma once

#include <kernbound/certificates/margin_bounds.hpp>
#include <kernbound/certificates/pac_bayes.hpp>

namespace kernbound {

/// The test-set bound of each task, at delta/n.
inline risk_bound holdout_risk(const std::vector<task>& tasks, const certify_options& options = {}) {
    if (std::any_of(tasks.begin(), tasks.end(), [](const task& each) { return !each.test; })) {
        return {.note = tasks.size() == 1 ? "no test set" : "not every task has a test set"};
    }
    const detail::enclosure mean = detail::weighted_mean(tasks, [&](const task& each) {
        return test_set_bound(*each.test, detail::share_of(options.delta, tasks.size()));
    });
    return detail::judged(tasks, mean.upper(), "delta split over tasks");
}

/// The least of the sharp, PAC-Bayes and test-set bounds, with delta split evenly between those that apply.
inline risk_bound best_risk(const std::vector<task>& tasks, certify_options options = {}) {
    const bool tested =
        std::all_of(tasks.begin(), tasks.end(), [](const task& each) { return each.test.has_value(); });
    options.delta = detail::share_of(options.delta, tested ? 3 : 2);
    std::pair best{"sharp-multitask", sharp_multitask_risk(tasks, options)};
    for (const auto& other : {std::pair{"pac-bayes", pac_bayes_risk(tasks, options)},
                              {"holdout", holdout_risk(tasks, options)}}) {
        if (other.second.risk && other.second.risk < best.second.risk) {
            best = other;
        }
    }
    best.second.note = std::string(best.first) +
                       (tested ? " won, of three at delta/3 each" : " won, of two at delta/2 each");
    return best.second;
}

/// A bound under the options given.
struct certificate_row : risk_bound {
    std::string_view name;
    kernbound::origin origin;

    risk_bound apart; ///< had each task chosen its own kernel
};

struct certificate {
    certify_options options;
    count tasks;
    count samples;
    double train_error;
    double majority_error;             ///< that of always answering each task's commoner label
    std::optional<double> test_error;  ///< weighted as the risk is; absent unless every task has a test set
    std::vector<certificate_row> rows; ///< each holds at delta by itself; the last, "best", pays for choosing

    [[nodiscard]] const certificate_row& best() const { return rows.back(); }
};

inline certificate certify(const std::vector<task>& tasks, const certify_options& options = {}) {
    const count samples = detail::total_samples(tasks);
    double train_errors = 0;
    std::optional<double> test_error = 0;
    for (const task& each : tasks) {
        train_errors += each.train.errors().to_double();
        const double weight = each.train.samples().to_double() / samples.to_double();
        test_error = test_error && each.test
                         ? std::optional(*test_error + weight * each.test->errors.to_double() /
                                                           each.test->samples.to_double())
                         : std::nullopt;
    }
    certify_options apart = options;
    apart.sharing = sharing::apart;
    const bool sharing_matters =
        tasks.size() > 1 && options.kernels > 1 && options.sharing == sharing::shared;
    const auto row = [&](std::string_view name, origin from, auto risk_of) {
        const risk_bound own = risk_of(tasks, options);
        return certificate_row{own, name, from, sharing_matters ? risk_of(tasks, apart) : own};
    };
    return {.options = options,
            .tasks = tasks.size(),
            .samples = samples,
            .train_error = train_errors / samples.to_double(),
            .majority_error = detail::majority_error(tasks),
            .test_error = test_error,
            .rows = {row(multitask::about.name, origin::published, multitask_risk),
                     row(rademacher::about.name, origin::published, rademacher_risk),
                     row("sharp-multitask", origin::derived_here, sharp_multitask_risk),
                     row("pac-bayes", tasks.size() == 1 ? origin::published : origin::derived_here,
                         pac_bayes_risk),
                     row("holdout", origin::published, holdout_risk),
                     row("best", origin::derived_here, best_risk)}};
}

} // namespace kernbound
