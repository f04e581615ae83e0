/// A certificate as one readable table.
#pragma once

#include <kernbound/certificates/certify.hpp>
#include <kernbound/numeric/text_table.hpp>
#include <kernbound/questions/wording.hpp>

namespace kernbound {
namespace detail {

inline std::string brief(double value) {
    return to_text(value, std::chars_format::general, 3);
}

inline std::string risk_text(const risk_bound& bound) {
    return bound.risk ? rounded_text(*bound.risk, toward::up, 4) : "-";
}

inline std::string choice_text(const risk_bound& bound) {
    if (bound.mu.empty()) {
        return bound.margin ? "margin " + brief(*bound.margin) : "-";
    }
    const auto [least, most] = std::minmax_element(bound.mu.begin(), bound.mu.end());
    return "mu " + brief(*least) + (brief(*most) != brief(*least) ? " to " + brief(*most) : "") + ", G " +
           rounded_text(*bound.gibbs_risk, toward::up, 4);
}

} // namespace detail

inline std::ostream& operator<<(std::ostream& out, const certificate& table) {
    const bool both = table.tasks > 1 && table.options.sharing == sharing::shared;
    out << "With probability at least 1 - " << table.options.delta.to_string()
        << (table.tasks > 1 ? ", the mean true error, weighted by training size," : ", the true error")
        << " is at most the risk.\nEach row holds by itself: to quote the least, quote \"best\".\n"
        << detail::counted(table.tasks, "task") << ", " << detail::counted(table.samples, "training sample")
        << ", " << detail::counted(table.options.kernels, "kernel") << " tried"
        << (table.tasks > 1 && !both ? " by each task" : "") << ".\nTraining error "
        << detail::brief(table.train_error);
    if (table.test_error) {
        out << ", test error " << detail::brief(*table.test_error);
    }
    out << ", error of the commoner label " << detail::brief(table.majority_error) << ".\n\n";

    std::vector<detail::text_row> lines{{"bound", "origin", "risk", "if apart", "verdict", "chose"}};
    std::vector<detail::text_row> notes;
    for (const certificate_row& row : table.rows) {
        lines.push_back({std::string(row.name), detail::origin_text(row.origin), detail::risk_text(row),
                         detail::risk_text(row.apart), std::string(to_string(row.verdict)),
                         detail::choice_text(row)});
        notes.push_back({std::string(row.name) + ":", row.note});
    }
    if (!both) {
        for (detail::text_row& line : lines) {
            line.erase(line.begin() + 3);
        }
    }
    detail::print_table(out, both ? "llrrll" : "llrll", lines);
    detail::print_table(out << '\n', "ll", notes);
    out << "\nG bounds the error of the randomised classifier.";
    if (both) {
        out << " \"if apart\" is the risk had each task chosen its own kernel.";
    }
    return out
           << "\nScaling that was fitted to the training data is part of the kernel, and is not covered.\n"
           << detail::not_peer_reviewed << '\n';
}

} // namespace kernbound
