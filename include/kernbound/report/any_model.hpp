/// A certificate from a complexity: the answer, its rivals, and what it takes on trust.
#pragma once

#include <kernbound/certificates/any_model.hpp>
#include <kernbound/report/report.hpp>

namespace kernbound {
namespace detail {

inline std::vector<std::string> taken_on_trust(const pac_bayes_query& query) {
    std::vector<std::string> all{
        "Losses lie in [0, 1]. Samples are independent, and i.i.d. within a task.",
        "Priors, codes, tasks, sizes, weights and delta were fixed without seeing those samples."};
    if (query.shared_bits || !query.task_bits.values.empty()) {
        all.push_back(
            joined({"The bits", query.prefix_free ? " are prefix-free, and" : "",
                    " include the codebook and tuned settings. The error is the decoded model's."}));
    }
    if (query.shared_kl || !query.task_kl.values.empty()) {
        all.emplace_back("Each KL divergence is in nats, and no estimate. The bound is on a model drawn at "
                         "random, and not on the mean model.");
        all.emplace_back(query.draws->number
                             ? "The draws are whole models, independent, and as many as was planned."
                             : "The training error is the posterior's exact mean.");
    }
    if (const auto [least, most] = std::ranges::minmax(query.samples.values);
        least != most && query.training_error.values.size() == 1) {
        all.emplace_back("Every task has that same training error.");
    }
    if (query.next_task) {
        all.emplace_back("The tasks and the new one are i.i.d. One fixed learner trains each task's part, "
                         "from the shared part and that task's samples alone.");
    }
    return all;
}

inline bool prints_as_one(double risk) {
    return risk > 0.9999;
}

inline std::string headline(const pac_bayes_certificate& found) {
    const std::string subject =
        found.tasks == 1 ? "The true error"
                         : joined({"The mean true error of these ", found.tasks, " tasks, weighted ",
                                   found.query.weights == task_weights::size ? "by size," : "equally,"});
    const auto at_most = [&](double risk) {
        return !prints_as_one(risk)
                   ? joined({" is at most ", text_up(risk, 4), ", with probability at least 1 - ",
                             found.query.delta.to_string(), ".\n"})
                   : " has only a vacuous bound.\n";
    };
    return joined({subject, at_most(found.risk),
                   found.next_task ? "The expected error on a new task" + at_most(*found.next_task) : "",
                   found.next_task && prints_as_one(*found.next_task) && !prints_as_one(found.risk)
                       ? "That bound needs many more tasks than the shared part has nats. Test sets of "
                         "held-out tasks need far fewer.\n"
                       : "",
                   "The training error is ", brief(found.training_error, 4), " on ",
                   found.samples < 1e15 ? grouped(found.samples) : brief(found.samples),
                   " samples, and the complexity is ", brief(found.nats, 6), " nats.\n"});
}

inline text_table table_of(const pac_bayes_certificate& found) {
    text_table table{"lllr", {{"bound", "origin", "for", "risk"}}};
    const auto add_from = [&](const description& ours, double risk, const char* tasks) {
        table.rows.push_back({std::string(ours.name), origin_text(ours.origin), tasks, text_up(risk, 4)});
        for (const auto& [about, rival] : found.rows) {
            if ((about.scope == scope::lifelong) == (ours.scope == scope::lifelong)) {
                table.rows.push_back(
                    {std::string(about.name), origin_text(about.origin), tasks, text_up(rival, 4)});
            }
        }
    };
    add_from(pac_bayes_multitask::about, found.risk, found.tasks == 1 ? "this task" : "these tasks");
    if (found.next_task) {
        add_from(pac_bayes_lifelong::about, *found.next_task, "a new task");
    }
    return table;
}

inline record risk_fields(const description& about, double risk) {
    return record_of({{"bound", about.name},
                      {"risk", risk},
                      {"origin", origin_text(about.origin)},
                      {"source", about.source},
                      {"new_task", about.scope == scope::lifelong}});
}

} // namespace detail

inline report report_of(const pac_bayes_certificate& found) {
    const std::vector<std::string> assumptions = detail::taken_on_trust(found.query);
    std::string trust = "Each row holds by itself. Taken on trust:\n";
    for (const std::string& line : assumptions) {
        trust += "- " + line + '\n';
    }
    std::string sources = "Sources: results A and B in kernbound's docs/proofs/complexity.md";
    std::vector<record> rows;
    for (const auto& [about, risk] : found.rows) {
        sources.append("; ").append(about.source);
        rows.push_back(detail::risk_fields(about, risk));
    }
    text_table table = detail::table_of(found);
    table.caption =
        detail::lines_of(detail::joined({detail::headline(found), trust, detail::not_peer_reviewed}));
    return detail::make_report(
        {detail::headline(found), "\n", detail::text_of(table), "\n", trust, detail::not_peer_reviewed},
        {detail::risk_fields(pac_bayes_multitask::about, found.risk),
         {"next_task", found.next_task ? detail::risk_fields(pac_bayes_lifelong::about, *found.next_task)
                                       : field::value_type()},
         {"rows", rows},
         {"tasks", found.tasks},
         {"weights", to_string(found.query.weights)},
         {"training_error", found.training_error},
         {"nats", found.nats},
         {"assumptions", assumptions}},
        table, {sources, ".\n"});
}

} // namespace kernbound
