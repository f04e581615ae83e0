/// std::cout << kb::certify({{.train = margins}}, {.kernels = 10});
///
/// Every certificate for a trained model, or for several that share a kernel. See docs/certificates.md.
#pragma once

#include <kernbound/statistics/betting.hpp>
#include <kernbound/certificates/rows.hpp>
#include <kernbound/certificates/trust.hpp>

namespace kernbound {

/// A bound under the options given.
struct certificate_row : risk_bound {
    std::string_view name;
    kernbound::origin origin;

    risk_bound apart; ///< had each task chosen its own kernel
    std::string_view source = {};
};

/// What a certificate keeps of a task.
struct task_summary {
    std::string name;
    count samples;
    count train_errors;
    std::optional<double> weight_norm;
    std::optional<test_result> test;
    std::optional<kept_rows> kept;
};

struct certificate {
    certify_options options;
    count tasks;
    count samples;
    double train_error;
    double majority_error;             ///< that of always answering each task's commoner label
    std::optional<double> test_error;  ///< weighted as the risk is; absent unless every task has a test set
    std::vector<certificate_row> rows; ///< each holds at delta by itself; the last, "best", pays for choosing
    std::vector<task_summary> summaries = {};
    std::vector<std::string> warnings = {}; ///< what casts doubt on the inputs, or withdraws a row
    std::vector<std::string> notes = {};    ///< what is taken on trust
    std::optional<double> next_task =
        {}; ///< if asked for: the expected error on a new task, at delta by itself

    [[nodiscard]] const certificate_row& best() const { return rows.back(); }
};

namespace detail {

struct withdrawal {
    std::string note;    ///< for each row
    std::string warning; ///< for the certificate
};

/// Why no row from training data can be believed, if that is so.
inline std::optional<withdrawal> reason_to_withdraw(const std::vector<task>& tasks,
                                                    const std::vector<certificate_row>& rows) {
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        if (data_of(tasks[index].train).source == margin_source::predictions) {
            return withdrawal{
                "withdrawn: the scores are hard predictions",
                "every score of " + name_of(tasks, index) +
                    " is -1, 0 or 1. Those are hard predictions, and not margins, so the rows from training "
                    "data are withdrawn. Give decision values, not the output of predict()."};
        }
    }
    if (!all_tested(tasks)) {
        return std::nullopt;
    }
    const pooled_tests tests(tasks);
    for (const certificate_row& row : rows) {
        if (row.risk && rule_named(row.name).from_training_data && tests.contradict(*row.risk)) {
            return withdrawal{"withdrawn: the test set contradicts the training data",
                              "the test error, " + brief(test_error(tasks)) +
                                  ", contradicts what the training data promise, so the rows from training "
                                  "data are withdrawn. Were the test rows scaled and drawn as the training "
                                  "rows were, and is all that was chosen from the data paid for?"};
        }
    }
    return std::nullopt;
}

/// A row that is withdrawn, or gives no figure, still takes its share of delta: that depends on the data.
inline risk_bound least_risk(const std::vector<task>& tasks, certify_options options, bool withdrawn) {
    std::vector<row_rule> counted;
    std::copy_if(row_rules.begin(), row_rules.end(), std::back_inserter(counted),
                 [&](const row_rule& rule) { return rule.counts_in_best(tasks, options); });
    const std::string parts = std::to_string(counted.size());
    if (counted.size() > 1) {
        options.delta = share_of(options.delta, counted.size());
    }
    risk_bound best{.note = "no row has a figure"};
    for (const row_rule& rule : counted) {
        const risk_bound other =
            withdrawn && rule.from_training_data ? risk_bound{} : rule.compute(tasks, options);
        if (other.risk && (!best.risk || other.risk < best.risk)) {
            best = other;
            best.note = std::string(rule.name)
                            .append(" won, of ")
                            .append(parts)
                            .append(" at delta/")
                            .append(parts)
                            .append(" each");
        }
    }
    return best;
}

inline void fill_rows(certificate& table, const std::vector<task>& tasks) {
    const certify_options& options = table.options;
    certify_options apart = options;
    apart.sharing = sharing::apart;
    const bool sharing_matters = tasks.size() > 1 && (listed_kernels(options) != 1 || options.costs > 1) &&
                                 options.sharing == sharing::shared;
    for (const row_rule& rule : row_rules) {
        if (rule.asked_for != nullptr && !rule.asked_for(tasks)) {
            continue;
        }
        const risk_bound own = rule.compute(tasks, options);
        table.rows.push_back({own, rule.name, tasks.size() == 1 ? rule.origin : rule.origin_for_several,
                              sharing_matters && rule.gains_from_sharing ? rule.compute(tasks, apart) : own,
                              rule.source});
    }
    const std::optional<withdrawal> withdrawn = reason_to_withdraw(tasks, table.rows);
    if (withdrawn) {
        table.warnings.push_back(withdrawn->warning);
        for (certificate_row& row : table.rows) {
            if (row.risk && rule_named(row.name).from_training_data) {
                static_cast<risk_bound&>(row) = row.apart = {.note = withdrawn->note};
            }
        }
    }
    const risk_bound best = least_risk(tasks, options, withdrawn.has_value());
    table.rows.push_back({best, "best", origin::derived_here,
                          sharing_matters ? least_risk(tasks, apart, withdrawn.has_value()) : best,
                          "a union bound over the rows that it counts"});
}

/// Whatever was tuned may have been tuned across the tasks, so kernels and costs are both paid for.
inline double next_task_of(const std::vector<task>& tasks, const certify_options& options) {
    if (!all_tested(tasks)) {
        throw std::domain_error("--next-task needs a test set for every task");
    }
    std::vector<double> rates;
    rates.reserve(tasks.size());
    for (const task& each : tasks) {
        rates.push_back(
            std::min((enclosure(each.test->errors) / enclosure(each.test->samples)).upper(), 1.0));
    }
    return next_task_risk(rates, log(enclosure(options.kernels) * enclosure(costs_tried(tasks, options))) -
                                     options.delta.log<enclosure>());
}

} // namespace detail

/// Unlike the functions for single rows, this checks the tasks against each other, and withdraws what they
/// refute.
inline certificate certify(const std::vector<task>& tasks, const certify_options& options = {}) {
    detail::check_family(tasks, options);
    certificate table{.options = detail::as_trained(tasks, options),
                      .tasks = tasks.size(),
                      .samples = detail::total_samples(tasks),
                      .train_error = 0,
                      .majority_error = detail::majority_error(tasks),
                      .test_error =
                          detail::all_tested(tasks) ? std::optional(detail::test_error(tasks)) : std::nullopt,
                      .rows = {},
                      .warnings = detail::doubts(tasks, detail::as_trained(tasks, options)),
                      .notes = detail::assumptions(tasks, detail::as_trained(tasks, options))};
    for (const task& each : tasks) {
        table.train_error += each.train.errors().to_double();
        table.summaries.push_back({each.name, each.train.samples(), each.train.errors(),
                                   each.train.weight_norm(), each.test, each.kept});
    }
    table.train_error /= table.samples.to_double();
    if (options.next_task) {
        table.next_task = detail::next_task_of(tasks, options);
    }
    detail::fill_rows(table, tasks);
    return table;
}

/// The least of the rows that "best" counts, with delta split evenly between those that apply.
inline risk_bound best_risk(const std::vector<task>& tasks, const certify_options& options = {}) {
    return certify(tasks, options).best();
}

} // namespace kernbound
