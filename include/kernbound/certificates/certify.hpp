/// std::cout << kb::certify({{.train = margins}}, {.kernels = 10});
///
/// Every certificate for a trained model, or for several that share a kernel. See docs/certificates.md.
#pragma once

#include <kernbound/certificates/row_rules.hpp>
#include <kernbound/certificates/withdrawal.hpp>
#include <kernbound/samples/independence.hpp>
#include <kernbound/statistics/next_task.hpp>

namespace kernbound {

/// A bound under the options given.
struct certificate_row : risk_bound {
    std::string_view name;
    kernbound::origin origin;
    risk_bound apart; ///< had each task chosen its own kernel
    std::string_view source = {};
};

struct certificate {
    certify_options options; ///< those that were paid for
    std::vector<evidence> tasks;
    std::vector<certificate_row> rows; ///< each holds at delta by itself; the last, "best", pays for choosing
    double majority_error;             ///< that of always answering each task's commoner label
    std::optional<double> train_error = {};
    std::optional<double> test_error =
        {}; ///< weighted as the risk is; absent unless every task has a test set
    std::optional<double> next_task = {};   ///< the expected error on a new task, at delta by itself
    std::optional<split_status> split = {}; ///< the worst of the tasks'
    kernbound::remarks remarks = {};

    [[nodiscard]] const certificate_row& best() const { return rows.back(); }

    /// The row of that name, such as "holdout".
    [[nodiscard]] const certificate_row& operator[](std::string_view name) const {
        const auto row = std::ranges::find(rows, name, &certificate_row::name);
        if (row == rows.end()) {
            detail::refuse_value("the row", detail::in_quotes(name), "one of the certificate's");
        }
        return *row;
    }
};

namespace detail {

/// The rows that a certificate shows, and why some or all of them may give no risk.
class certificate_rows {
public:
    certificate_rows(const evidence_list& tasks, const certify_options& options)
        : tasks_(tasks), options_(options) {
        const bool any_cost =
            std::ranges::any_of(tasks, [](const evidence& each) { return each.kept.has_value(); });
        std::ranges::copy_if(row_rules, std::back_inserter(rules_),
                             [&](const row_rule& rule) { return any_cost || !rule.needs.kept_samples; });
    }

    void withdraw_from_training(std::string_view reason) { against_training_ = reason; }
    void withhold_all(std::string_view reason) { against_training_ = against_tests_ = reason; }

    void note_assumptions(remarks& said) const {
        for (const row_rule& rule : rules_) {
            if (obstacle_to(rule).empty()) {
                rule.remark(said, tasks_, options_);
            }
        }
    }

    /// Each rule's row, without "best".
    [[nodiscard]] std::vector<certificate_row> each_row() const {
        std::vector<certificate_row> rows;
        for (const row_rule& rule : rules_) {
            const risk_bound own = risk_by(rule, options_);
            const bool one_count = tasks_.size() == 1 && !tasks_.front().losses;
            rows.push_back(
                {own, rule.name, one_count ? rule.origin : rule.origin_for_several,
                 sharing_matters(tasks_, options_) && rule.gains_from_sharing ? risk_by(rule, apart()) : own,
                 rule.source});
        }
        return rows;
    }

    [[nodiscard]] certificate_row best() const {
        const risk_bound own = least_risk(options_);
        return {own, "best", origin::derived_here,
                sharing_matters(tasks_, options_) ? least_risk(apart()) : own,
                "a union bound over the rows that it counts"};
    }

private:
    [[nodiscard]] certify_options apart() const {
        certify_options options = options_;
        options.sharing = sharing::apart;
        return options;
    }

    [[nodiscard]] std::string_view obstacle_to(const row_rule& rule) const {
        const std::string_view lacking = unmet(rule.needs, tasks_, options_);
        return !lacking.empty() ? lacking : rule.needs.test_sets ? against_tests_ : against_training_;
    }

    [[nodiscard]] risk_bound risk_by(const row_rule& rule, const certify_options& options) const {
        const std::string_view obstacle = obstacle_to(rule);
        return obstacle.empty() ? rule.compute(tasks_, options) : risk_bound{.note = std::string(obstacle)};
    }

    /// A row that is withdrawn, or gives no figure, still takes its share of delta: that depends on the data.
    [[nodiscard]] risk_bound least_risk(certify_options options) const {
        const auto counts = [&](const row_rule& rule) {
            return rule.in_best && unmet(rule.needs, tasks_, options).empty();
        };
        const count parts = std::ranges::count_if(rules_, counts);
        options.delta = parts > 1 ? share_of(options.delta, enclosure(parts)) : options.delta;
        risk_bound best{.note = "no row has a figure"};
        for (const row_rule& rule : rules_) {
            const risk_bound other = counts(rule) ? risk_by(rule, options) : risk_bound{};
            if (other.risk && (!best.risk || other.risk < best.risk)) {
                best = other;
                best.note = joined({rule.name, " won, of ", parts, " at delta/", parts, " each"});
            }
        }
        return best;
    }

    const evidence_list& tasks_;
    const certify_options& options_;
    std::vector<row_rule> rules_;
    std::string_view against_training_;
    std::string_view against_tests_;
};

inline double least_from_training(const std::vector<certificate_row>& rows) {
    double least = 1;
    for (const certificate_row& row : rows) {
        least = row.name == holdout_row.name ? least : min(least, row.risk.value_or(1));
    }
    return least;
}

inline std::vector<certificate_row> rows_for(const evidence_list& tasks, const certify_options& stated,
                                             const certify_options& paid, remarks& said) {
    certificate_rows maker(tasks, paid);
    if (said.has_warnings()) {
        maker.withhold_all("withheld: see the warning");
    } else {
        maker.withdraw_from_training(doubt_on_training(tasks, stated, paid, said));
    }
    std::vector<certificate_row> rows = maker.each_row();
    if (const auto reason = contradiction_by_tests(tasks, least_from_training(rows), said); !reason.empty()) {
        maker.withdraw_from_training(reason);
        rows = maker.each_row();
    }
    rows.push_back(maker.best());
    maker.note_assumptions(said);
    return rows;
}

/// Whatever was tuned may have been tuned across the tasks, so kernels and costs are both paid for.
inline double next_task_of(const evidence_list& tasks, const certify_options& options) {
    if (!all_tested(tasks) || tasks.front().losses) {
        refuse("missing-evidence", {input_name{"next_task"}, " needs a test set for every task"});
    }
    if (class_shares_differ(tasks)) {
        refuse("class-shares-differ",
               {input_name{"next_task"}, " needs test sets that are drawn as the training "
                                         "sets are, but their classes have other shares"});
    }
    std::vector<double> rates;
    for (const evidence& each : tasks) {
        rates.push_back(
            std::min((enclosure(each.test->errors) / enclosure(each.test->samples)).upper(), 1.0));
    }
    return next_task_risk(rates,
                          share_of(options.delta, enclosure(options.kernels) * enclosure(options.costs)));
}

} // namespace detail

/// Checks the tasks against each other, and withdraws what they refute. `found` is what reading and checking
/// the data had to say: a warning there withholds every risk.
inline certificate certify(const std::vector<evidence>& given, const certify_options& options = {},
                           const remarks& found = {}) {
    const std::vector<evidence> tasks = detail::checked(given);
    certificate table{.options = detail::paid_for(tasks, options),
                      .tasks = tasks,
                      .rows = {},
                      .majority_error = detail::majority_error(tasks),
                      .split = std::ranges::max_element(tasks, {}, &evidence::split)->split,
                      .remarks = detail::with_independence(found, options.independent)};
    if (options.next_task) {
        const double risk = std::max(detail::next_task_of(tasks, table.options),
                                     detail::next_task_of(detail::refits_of(tasks), table.options));
        table.next_task = table.remarks.has_warnings() ? std::nullopt : std::optional(risk);
        table.remarks.assume("next-task-assumed", {detail::next_task_assumption});
    } else if (options.costs > 1 && detail::distinct_costs(tasks) == 0) {
        table.remarks.note("input-unused", {input_name{"costs"}, " counts only with ", input_name{"cost"},
                                            " or ", input_name{"next_task"}, "."});
    }
    table.rows = detail::rows_for(tasks, options, table.options, table.remarks);
    if (detail::all_tested(tasks)) {
        table.test_error = detail::test_error(tasks);
    }
    if (tasks.front().train) {
        table.train_error = detail::weighted_mean(
            tasks, [](const evidence& each) { return detail::error_rate(*each.train); });
    }
    for (const evidence& each : tasks) {
        if (detail::has_margins(each) && detail::error_rate(*each.train) > 0.5) {
            table.remarks.note("labels-reversed", {"Most of ", detail::name_of(tasks, each),
                                                   " is misclassified. Are its labels the wrong way round?"});
        }
    }
    return table;
}

} // namespace kernbound
