/// Reports of the certificates that are one number.
#pragma once

#include <kernbound/report/intervals.hpp>
#include <kernbound/statistics/compression.hpp>
#include <kernbound/statistics/next_task.hpp>
#include <kernbound/statistics/test_size.hpp>

namespace kernbound {
namespace detail {

/// `claim` completes "With probability at least 1 - delta, ".
inline report risk_report(double risk, const failure_probability& delta, const std::string& claim,
                          std::string_view source, const remarks& found, spelling spelt) {
    const spelt_remarks said(found, spelt);
    return make_report({said.warnings, "risk = ", text_up(risk, 6), risk < 1 ? "" : ", which is vacuous",
                        "\nWith probability at least 1 - ", delta.to_string(), ", ", claim, "\n", said.notes},
                       {{"risk", risk}, {"source", source}, said.fields}, {}, {"Source: ", source, ".\n"});
}

inline std::string headline_of_risk(double risk, const failure_probability& delta) {
    return joined({"With probability at least 1 - ", delta.to_string(), ", the true error is at most ",
                   text_up(risk, 4), "."});
}

} // namespace detail

inline report holdout_report(const outcomes& test, const failure_probability& delta = 0.05,
                             spelling spelt = as_in_code) {
    remarks said;
    said.assume("test-set-assumed", {"Assumed: the ", detail::counted(test.samples, "test point"),
                                     " are independent draws, and played no part in training or tuning."});
    const double risk = test_set_bound(test, delta);
    const confidence_interval error = detail::binomial_interval({test.errors}, test.samples, delta, false);
    report shown =
        detail::risk_report(risk, delta,
                            "the true error is at most this.\nBounded on both sides instead, it is " +
                                detail::range_text(error) + ".",
                            "Clopper and Pearson 1934", said, spelt);
    shown.fields.insert(shown.fields.begin() + 1, {"error", detail::interval_fields(error)});
    return shown;
}

inline report test_size_report(const test_size_query& query) {
    const count size = required_test_size(query);
    return detail::make_report(
        {detail::counted(size, "test point"), "\nWith this many or more, a true error of ", query.error_rate,
         " gives a bound of at most ", query.error_rate, " + ", query.epsilon, " with a chance of ",
         query.power, " or more.\nThe bound holds with probability at least 1 - ", query.delta.to_string(),
         " (Clopper and Pearson).\n"},
        {{"samples", size}, {"power", query.power}});
}

inline report gain_size_report(const gain_size_query& query) {
    const count size = gain_test_size(query);
    return detail::make_report(
        {detail::counted(size, "test point"),
         ", over all tasks\nA forecast, and no guarantee: with a chance of about ", query.power,
         ", they show a true gain of ", query.gain,
         " to be above 0,\nif just one of the two models is wrong on a share ", query.disagreement,
         " of samples. The interval holds with probability at least 1 - ", query.delta.to_string(), ".\n"},
        {{"kind", "forecast"}, {"samples", size}, {"power", query.power}});
}

inline report test_sets_report(const test_sets_query& query) {
    const test_sets_plan plan = plan_test_sets(query);
    const std::string words = detail::joined(
        {"A forecast, and no guarantee: with a chance of about ", query.power,
         ", their test errors bound a new task's expected error by ", query.risk,
         ",\nif the tasks' true errors have the mean ", query.error_rate, " and the standard deviation ",
         query.task_spread, ", and all that they share is fixed without their data.\n"});
    const std::string details = detail::joined(
        {"Each task costs ", query.task_cost, " with its training samples, and each test sample 1.\n",
         "The bound holds with probability at least 1 - ", query.delta.to_string(), ".\n"});
    return detail::make_report(
        {detail::allocation_text(plan, "test sample"), ".\n", words},
        {{"kind", "forecast"},
         {"tasks", plan.tasks},
         {"samples", plan.samples},
         {"cost", plan.cost},
         {"power", query.power}},
        {"rrr",
         {{"tasks", "test samples each", "cost"},
          {detail::grouped(plan.tasks), detail::grouped(plan.samples), detail::cost_text(plan.cost)}},
         detail::lines_of(words + details)},
        {details});
}

inline report compression_report(const std::vector<compressed_task>& tasks,
                                 const choice_options& options = {}, spelling spelt = as_in_code) {
    const bool several = tasks.size() > 1;
    remarks said;
    said.assume(
        "compression-assumed",
        {"Assumed: the samples are independent draws. The learner is from a list of ", options.choices,
         " that was fixed beforehand. It gives the same model without the samples that are not kept, and "
         "gets each of those right."});
    said.note(
        "cost-would-help",
        {"The number of support vectors in a model file is not such a count: for an SVM, use certify with ",
         input_name{"cost"}, "."});
    return detail::risk_report(
        compression_bound(tasks, options), options.delta,
        several ? "the mean true error, weighted by training size, is at most this."
                : "the true error is at most this.",
        several ? "result C1 in kernbound's docs/proofs/certificates.md, which is not peer reviewed, after "
                  "Campi and Garatti 2023"
                : "Campi and Garatti 2023",
        said, spelt);
}

/// `said` is what reading the rates found.
inline report next_task_report(const std::vector<double>& rates, const next_task_options& options = {},
                               remarks said = {}, spelling spelt = as_in_code) {
    const double risk = next_task_bound(rates, options);
    said.note("next-task-inputs", {"From ", detail::counted(rates.size(), "task"), ", with ",
                                   detail::counted(options.kernels, "kernel"), " tried."});
    said.assume("next-task-assumed", {detail::next_task_assumption});
    return detail::risk_report(risk, options.delta,
                               "the rule's expected error on a new task is at most this.",
                               detail::next_task_source, said, spelt);
}

} // namespace kernbound
