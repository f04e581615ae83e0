/// What a certificate is given, and what each of its bounds returns.
#pragma once

#include <kernbound/models/margins.hpp>

#include <string>
#include <vector>

namespace kernbound {

/// What svm_kept_rows() finds.
struct kept_rows {
    double cost;
    std::optional<count> rows =
        {};                   ///< at least those that the exact optimum keeps; absent if the check failed
    std::string failure = {}; ///< why; empty too if the check was not run
    bool cut_short = false;   ///< whether the cap on the work was reached, which loosens the count
};

/// Tasks must not share samples. The risk certified is their mean, weighted by training size.
struct task {
    margins train;
    std::optional<test_result> test = {};
    std::string name = {}; ///< for reports, such as its training file
    std::optional<kept_rows> kept = {};
    std::optional<margins> test_margins = {}; ///< for plan_from_pilot(); no certificate reads them
};

namespace detail {
inline constexpr count_role costs_role{"costs", 1};
}

struct certify_options {
    failure_probability delta = 0.05;
    detail::kernel_count kernels = 1; ///< how many were tried, from a list that was fixed beforehand
    kernbound::sharing sharing = sharing::shared;
    detail::count_for<detail::costs_role> costs = 1; ///< how many values of C were tried, likewise
    std::optional<kernel_family> family = {}; ///< in the place of `kernels`, for a kernel that was learnt
    std::optional<double> kernel_bound = {};  ///< on K(x, x) over that family, where it is not one constant
    bool next_task = false;                   ///< whether to bound the error on a new task too
};

enum class verdict { informative, no_better_than_majority, vacuous, not_applicable };

inline std::string_view to_string(verdict judged) {
    constexpr std::array<std::string_view, 4> names{"informative", "no-better-than-majority", "vacuous",
                                                    "not-applicable"};
    return names.at(static_cast<std::size_t>(judged));
}

struct risk_bound {
    std::optional<double> risk = {}; ///< rounded up and at most 1; absent if not applicable
    kernbound::verdict verdict = verdict::not_applicable;
    std::string note = {};                 ///< where delta went, or why the bound does not apply
    std::optional<double> margin = {};     ///< the gamma that a margin bound chose
    std::vector<double> mu = {};           ///< PAC-Bayes: the scale that it chose for each task
    std::optional<double> gibbs_risk = {}; ///< PAC-Bayes: the bound for the randomised classifier
};

namespace detail {

inline count total_samples(const std::vector<task>& tasks) {
    check_rounding_mode();
    require(!tasks.empty(), "the number of tasks", 0, "at least 1");
    count total = 0;
    for (const task& each : tasks) {
        total = total + each.train.samples();
    }
    return total;
}

/// The mean of a quantity over the tasks, with weights m_i / M.
template <class Quantity>
enclosure weighted_mean(const std::vector<task>& tasks, Quantity of) {
    enclosure sum = 0;
    for (const task& each : tasks) {
        sum += enclosure(each.train.samples()) * of(each);
    }
    return sum / enclosure(total_samples(tasks));
}

inline bool all_tested(const std::vector<task>& tasks) {
    return std::all_of(tasks.begin(), tasks.end(), [](const task& each) { return each.test.has_value(); });
}

inline bool any_from(const std::vector<task>& tasks, margin_source source) {
    return std::any_of(tasks.begin(), tasks.end(),
                       [&](const task& each) { return data_of(each.train).source == source; });
}

/// Each function of this form gives the reason that a row does not apply, or nothing.
inline std::string_view unless_margins(const std::vector<task>& tasks, const certify_options& /*options*/) {
    for (const task& each : tasks) {
        if (data_of(each.train).source == margin_source::none) {
            return data_of(each.train).why_none;
        }
    }
    return {};
}

inline kernel_family family_of(const certify_options& options) {
    return options.family ? *options.family : finite_kernels(options.kernels);
}

/// How many kernels there were to choose from, if they were a finite list.
inline std::optional<count> listed_kernels(const certify_options& options) {
    return options.family ? facts_of(*options.family).members : std::optional<count>(options.kernels);
}

inline std::string_view unless_listed(const std::vector<task>& /*tasks*/, const certify_options& options) {
    return listed_kernels(options) ? "" : "it needs a finite list of kernels";
}

inline std::string_view unless_margins_and_listed(const std::vector<task>& tasks,
                                                  const certify_options& options) {
    return listed_kernels(options) ? unless_margins(tasks, options) : unless_listed(tasks, options);
}

inline double majority_error(const std::vector<task>& tasks) {
    double errors = 0;
    for (const task& each : tasks) {
        errors += each.train.majority_errors().to_double();
    }
    return errors / total_samples(tasks).to_double();
}

/// An upper estimate of the mean of `loss`, which is non-increasing and in [0, 1], at a task's margins.
template <class Loss>
enclosure mean_loss(const margins& train, Loss loss) {
    const double mean = (train.values().array() - train.rounding()).unaryExpr(loss).mean();
    return enclosure(mean) * (1 + (enclosure(train.samples()) + 8) * machine_epsilon) + 8 * machine_epsilon;
}

/// delta / parts, rounded down.
inline failure_probability share_of(const failure_probability& delta, const enclosure& parts) {
    return log_delta(max((delta.log<enclosure>() - log(parts)).lower(), least_log_delta));
}

inline risk_bound judged(const std::vector<task>& tasks, double risk, std::string note) {
    const verdict short_of_one =
        risk < majority_error(tasks) ? verdict::informative : verdict::no_better_than_majority;
    return {.risk = risk < 1 ? risk : 1,
            .verdict = risk < 1 ? short_of_one : verdict::vacuous,
            .note = std::move(note)};
}

} // namespace detail
} // namespace kernbound
