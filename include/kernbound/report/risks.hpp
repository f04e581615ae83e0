/// Reports of the certificates that are one number.
#pragma once

#include <kernbound/statistics/compression.hpp>
#include <kernbound/statistics/betting.hpp>
#include <kernbound/statistics/test_size.hpp>
#include <kernbound/report/report.hpp>

namespace kernbound {
namespace detail {

/// `claim` completes "With probability at least 1 - delta, ".
inline report risk_report(double risk, const failure_probability& delta, const std::string& claim,
                          std::string_view source, const remarks& said) {
    std::string text;
    for (const std::string& warning : said.warnings) {
        text += printable("Warning: " + warning) + "\n\n";
    }
    text += "risk = " + rounded_text(risk, toward::up, 6) + (risk < 1 ? "\n" : ", which is vacuous\n") +
            printable("With probability at least 1 - " + delta.to_string() + ", " + claim) + "\n";
    for (const std::string& note : said.notes) {
        text += printable(note) + "\n";
    }
    return make_report(text + printable("Source: " + std::string(source) + ".") + "\n",
                       {{"risk", risk},
                        {"source", std::string(source)},
                        {"warnings", said.warnings},
                        {"notes", said.notes}});
}

} // namespace detail

inline report holdout_report(const test_result& test, const failure_probability& delta = 0.05) {
    return detail::risk_report(
        test_set_bound(test, delta), delta, "the true error is at most this.", "Clopper and Pearson 1934",
        {.notes = {"Assumed: the " + detail::counted(test.samples, "test point") +
                   " are independent draws, and played no part in training or tuning."}});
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
                                 const choice_options& options = {}) {
    const bool several = tasks.size() > 1;
    return detail::risk_report(
        compression_bound(tasks, options), options.delta,
        several ? "the mean true error, weighted by training size, is at most this."
                : "the true error is at most this.",
        several ? "result C1 in kernbound's docs/certificate-proofs.md, which is not peer reviewed, after "
                  "Campi and Garatti 2023"
                : "Campi and Garatti 2023",
        {.notes = {"Assumed: the rows are independent draws. The learner is from a list of " +
                       detail::grouped(options.choices) +
                       " that was fixed beforehand. It gives the same model without the rows that are not "
                       "kept, and gets each of those right.",
                   "The number of support vectors in a model file is not such a count: for an SVM, use "
                   "certify --cost."}});
}

/// `said` is what reading the rates found.
inline report next_task_report(const std::vector<double>& rates, const next_task_options& options = {},
                               remarks said = {}) {
    const double risk = next_task_bound(rates, options);
    said.notes.push_back("From " + detail::counted(rates.size(), "task") + ", with " +
                         detail::counted(options.kernels, "kernel") + " tried.");
    said.notes.emplace_back(detail::next_task_assumption);
    return detail::risk_report(risk, options.delta,
                               "the rule's expected error on a new task is at most this.",
                               detail::next_task_source, said);
}

} // namespace kernbound
