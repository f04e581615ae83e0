/// Samples that look dependent withhold every risk, unless the user states that they are independent draws.
#pragma once

#include <kernbound/numeric/diagnostics.hpp>

namespace kernbound::detail {

enum class dependence { shared, copied, interpolated, near_copies, consecutive };

inline constexpr std::array<std::string_view, 5> dependence_codes{
    "shared-samples", "copied-samples", "interpolated-samples", "near-copies", "consecutive-rows"};

inline void warn_of(dependence kind, const std::string& finding, remarks& said) {
    said.warn(
        dependence_codes.at(static_cast<std::size_t>(kind)),
        {finding,
         ". No risk is given, as the bounds need independent samples. Resample only inside the learner, "
         "and keep related samples together, as the groups of Python's train_and_certify do. If they "
         "are independent draws all the same, give ",
         input_name{"independent", "True"}, "."});
}

/// What the checks found, after the user's statement.
inline remarks with_independence(const remarks& found, bool stated) {
    remarks said;
    if (stated) {
        said.note("independence-stated",
                  {"Stated by you: all samples are independent draws, however alike some of them look. Each "
                   "task's are drawn as its future ones will be."});
    } else {
        said.assume("independence-assumed",
                    {"Assumed: all samples are independent draws, and each task's are "
                     "drawn as its future ones will be."});
    }
    for (const diagnostic& each : found.diagnostics) {
        if (!stated || std::ranges::count(dependence_codes, each.code) == 0) {
            said.add(each);
        }
    }
    return said;
}

} // namespace kernbound::detail
