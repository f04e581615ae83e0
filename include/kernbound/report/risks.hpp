/// Reports of the certificates that are one number.
#pragma once

#include <kernbound/report/report.hpp>
#include <kernbound/statistics/betting.hpp>
#include <kernbound/statistics/compression.hpp>
#include <kernbound/statistics/test_size.hpp>

namespace kernbound {
namespace detail {

/// `claim` completes "With probability at least 1 - delta, ".
inline report risk_report(double risk, const failure_probability& delta, const std::string& claim,
                          std::string_view source, const remarks& found, spelling spelt) {
    const remarks said = respelt(found, spelt);
    record fields{{"risk", risk}, {"source", std::string(source)}};
    append(fields, remark_fields(said, spelt));
    return make_report(
        joined({warnings_text(said), "risk = ", rounded_text(risk, toward::up, 6),
                risk < 1 ? "" : ", which is vacuous", "\nWith probability at least 1 - ", delta.to_string(),
                ", ", claim, "\n", notes_text(said), "Source: ", source, ".\n"}),
        fields);
}

} // namespace detail

inline report holdout_report(const test_result& test, const failure_probability& delta = 0.05,
                             spelling spelt = as_in_code) {
    remarks said;
    said.note("test-set-assumed", {"Assumed: the ", detail::counted(test.samples, "test point"),
                                   " are independent draws, and played no part in training or tuning."});
    return detail::risk_report(test_set_bound(test, delta), delta, "the true error is at most this.",
                               "Clopper and Pearson 1934", said, spelt);
}

inline report test_size_report(const test_size_query& query) {
    const count size = required_test_size(query);
    return detail::make_report(
        detail::counted(size, "test point") + "\nWith this many or more, a test error of at most " +
            detail::to_text(query.error_rate) + " shows a true error of at most " +
            detail::to_text(query.error_rate) + " + " + detail::to_text(query.epsilon) +
            ",\nwith probability at least 1 - " + query.delta.to_string() + " (Clopper and Pearson).\n",
        {{"samples", size}});
}

inline report compression_report(const std::vector<compressed_task>& tasks,
                                 const choice_options& options = {}, spelling spelt = as_in_code) {
    const bool several = tasks.size() > 1;
    remarks said;
    said.note("compression-assumed",
              {"Assumed: the rows are independent draws. The learner is from a list of ",
               detail::grouped(options.choices),
               " that was fixed beforehand. It gives the same model without the rows that are not kept, and "
               "gets each of those right."});
    said.note(
        "cost-would-help",
        {"The number of support vectors in a model file is not such a count: for an SVM, use certify with ",
         input_name{"cost"}, "."});
    return detail::risk_report(
        compression_bound(tasks, options), options.delta,
        several ? "the mean true error, weighted by training size, is at most this."
                : "the true error is at most this.",
        several ? "result C1 in kernbound's docs/certificate-proofs.md, which is not peer reviewed, after "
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
    said.note("next-task-assumed", {detail::next_task_assumption});
    return detail::risk_report(risk, options.delta,
                               "the rule's expected error on a new task is at most this.",
                               detail::next_task_source, said, spelt);
}

} // namespace kernbound
