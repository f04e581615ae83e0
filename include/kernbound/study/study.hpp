/// Tasks that have been read and checked against each other, with what that found. See docs/files.md#checks.
#pragma once

#include <kernbound/catalogue/pilot.hpp>
#include <kernbound/certificates/certify.hpp>

#include <set>

namespace kernbound {
namespace detail {

inline void drop_repeats(std::vector<std::string>& lines) {
    std::set<std::string> seen;
    std::erase_if(lines, [&](const std::string& line) { return !seen.insert(line).second; });
}

} // namespace detail

struct study {
    std::vector<task> tasks;
    kernbound::remarks remarks;
    bool lacks_only_cost = false; ///< for the row "support-vectors"

    /// As certify(tasks, options), with the study's own warnings and notes too.
    [[nodiscard]] certificate certify(const certify_options& options = {}) const {
        certificate table = kernbound::certify(tasks, options);
        table.warnings.insert(table.warnings.begin(), remarks.warnings.begin(), remarks.warnings.end());
        table.notes.insert(table.notes.end(), remarks.notes.begin(), remarks.notes.end());
        if (lacks_only_cost && detail::listed_kernels(options)) {
            table.notes.emplace_back("Giving --cost C, the C of training, would add the row support-vectors, "
                                     "which is often the tightest from training data.");
        }
        detail::drop_repeats(table.warnings);
        detail::drop_repeats(table.notes);
        return table;
    }

    /// As plan_from_pilot(), with the study's own warnings and notes too. `catalogue` is bound_catalogue().
    [[nodiscard]] forecast plan(const pilot_query& query, const certify_options& options,
                                const std::vector<bound_entry>& catalogue) const {
        forecast made = plan_from_pilot(tasks, query, options, catalogue);
        made.remarks.add(remarks);
        detail::drop_repeats(made.remarks.warnings);
        detail::drop_repeats(made.remarks.notes);
        return made;
    }

    template <class Real = double>
    [[nodiscard]] forecast plan(const pilot_query& query, const certify_options& options = {}) const {
        return plan(query, options, bound_catalogue<Real>());
    }
};

} // namespace kernbound
