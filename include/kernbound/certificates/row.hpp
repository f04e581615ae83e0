/// What a row of a certificate is: what it needs, how it is worked out, and what it has to say.
#pragma once

#include <kernbound/bounds/machinery/bound.hpp>
#include <kernbound/certificates/evidence.hpp>

namespace kernbound {

enum class verdict { informative, no_better_than_majority, vacuous, not_applicable };

template <>
inline constexpr std::array<std::string_view, 4> detail::names_of<verdict>{
    "informative", "no-better-than-majority", "vacuous", "not-applicable"};

struct risk_bound {
    std::optional<double> risk = {}; ///< rounded up and at most 1; absent if not applicable
    kernbound::verdict verdict = verdict::not_applicable;
    std::string note = {};                 ///< where delta went, or why the bound does not apply
    std::optional<double> margin = {};     ///< the gamma that a margin bound chose
    std::vector<double> mu = {};           ///< PAC-Bayes: the scale that it chose for each task
    std::optional<double> gibbs_risk = {}; ///< PAC-Bayes: the bound for the randomised classifier
};

namespace detail {

/// These depend on how the models were made, and not on the samples' values, as "best" shares delta between
/// the rows that have them.
struct row_needs {
    bool margins = false;
    bool listed_kernels = false;
    bool equal_sizes = false;
    bool kept_samples = false; ///< such a row is left out unless a task has a cost
    bool test_sets = false;    ///< every other row is from training data
};

struct row_rule {
    std::string_view name;
    std::string_view source;
    std::string_view citations; ///< keys in catalogue/citations.hpp, between spaces
    kernbound::origin origin;
    kernbound::origin origin_for_several = origin;
    row_needs needs;
    /// These two are called only where the needs are met.
    risk_bound (*compute)(const evidence_list&, const certify_options&);
    void (*remark)(remarks&, const evidence_list&, const certify_options&);
    bool in_best = true;
    bool gains_from_sharing = true;
};

/// Why a row does not apply; empty if it does.
inline std::string_view unmet(const row_needs& needs, const evidence_list& tasks,
                              const certify_options& options) {
    const auto any = [&](const auto& test) { return std::ranges::any_of(tasks, test); };
    if (needs.test_sets) {
        return all_tested(tasks) ? "" : tasks.size() == 1 ? "no test set" : "not every task has a test set";
    }
    if (any_refitted(tasks)) {
        return "a refit does not give the same model, so only the test set counts";
    }
    if (needs.equal_sizes &&
        any([&](const evidence& each) { return weight_of(each) != weight_of(tasks.front()); })) {
        return "Theorem 3.3 needs tasks of equal size";
    }
    if (needs.kept_samples && any([](const evidence& each) { return !each.kept; })) {
        return "not every task has a cost";
    }
    if (needs.listed_kernels && options.family) {
        return "it needs a finite list of kernels";
    }
    const bool unchecked = needs.kept_samples && any([](const evidence& each) {
                               return !each.kept->rows && each.kept->failure.empty();
                           });
    for (const evidence& each : tasks) {
        if ((needs.margins || unchecked) && !has_margins(each)) {
            return each.why_no_margins.empty() ? "it needs margins" : std::string_view(each.why_no_margins);
        }
    }
    return unchecked ? "not every model was checked" : "";
}

/// On the test labels where they are known, else on the training labels, and else that of a coin toss.
inline double majority_error(const evidence_list& tasks) {
    if (const std::optional<test_losses>& losses = tasks.front().losses) {
        return losses->baseline * largest_loss(losses->rule).upper();
    }
    return weighted_mean(tasks, [](const evidence& each) {
        const outcomes& known =
            each.test && (each.test->majority_errors || !each.train) ? *each.test : *each.train;
        return known.majority_errors ? known.majority_errors->to_double() / known.samples.to_double() : 0.5;
    });
}

inline risk_bound risk_with_verdict(const evidence_list& tasks, double risk, phrases note) {
    const double most = tasks.front().losses ? largest_loss(tasks.front().losses->rule).upper() : 1;
    const verdict short_of_most =
        risk < majority_error(tasks) ? verdict::informative : verdict::no_better_than_majority;
    return {.risk = risk < most ? risk : most,
            .verdict = risk < most ? short_of_most : verdict::vacuous,
            .note = joined(note)};
}

/// An upper estimate of the mean of `loss`, which is non-increasing and in [0, 1], at a task's margins.
template <class Loss>
enclosure mean_loss(const margins& train, Loss loss) {
    allow_interruption();
    double sum = 0;
    for (const double u : train.values()) {
        sum += loss(u - train.rounding());
    }
    const enclosure mean = sum / train.samples().to_double();
    return mean * (1 + (enclosure(train.samples()) + 8) * machine_epsilon) + 8 * machine_epsilon;
}

} // namespace detail
} // namespace kernbound
