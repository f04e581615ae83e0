/// How a prediction is scored, and the losses of a test set whose samples may come in groups.
#pragma once

#include <kernbound/numeric/number.hpp>

#include <span>

namespace kernbound {

enum class loss_kind { error, absolute, squared };

template <>
inline constexpr std::array<std::string_view, 3> detail::names_of<loss_kind>{"error", "absolute", "squared"};

/// A real error e counts as min(|e|, clip), or as the square of that. Both must be fixed before the test set
/// is seen.
struct loss_rule {
    loss_kind kind = loss_kind::error;
    std::optional<double> clip = {};
};

namespace detail {

/// A share is right to this much, relatively.
inline constexpr double share_rounding = 8 * std::numeric_limits<double>::epsilon();

inline const loss_rule& check(const loss_rule& loss) {
    check_rounding_mode();
    if (loss.clip.has_value() == (loss.kind == loss_kind::error)) {
        const char* advice =
            ". Choose the largest error that is to count, without looking at the test errors";
        refuse("inputs-conflict", {input_name{"clip"},
                                   loss.clip ? " goes only with an absolute or squared "
                                             : " is required, as no test set can bound an unlimited ",
                                   input_name{"loss"}, loss.clip ? "" : advice});
    }
    require(loss.clip.value_or(1) >= 1e-100 && loss.clip.value_or(1) <= 1e100, "clip", loss.clip.value_or(1),
            "from 1e-100 to 1e100");
    return loss;
}

inline enclosure largest_loss(const loss_rule& loss) {
    return loss.kind == loss_kind::squared ? square(enclosure(*loss.clip)) : loss.clip.value_or(1);
}

/// The loss as a share of the largest.
inline double loss_share(const loss_rule& loss, double truth, double predicted) {
    require(std::isfinite(truth), "a true value", truth, "a finite number");
    require(std::isfinite(predicted), "a prediction", predicted, "a finite number");
    if (loss.kind == loss_kind::error) {
        return truth != predicted ? 1 : 0;
    }
    const double share = min(abs(truth - predicted) / *loss.clip, 1.0);
    return loss.kind == loss_kind::squared ? share * share : share;
}

/// The commonest class, the median or the mean.
inline double best_constant(loss_kind kind, std::vector<double> truths) {
    std::ranges::sort(truths);
    double mean = 0;
    double commonest = truths.front();
    for (std::size_t at = 0, longest = 0; at < truths.size(); ++at) {
        mean += truths[at] / static_cast<double>(truths.size());
        if (truths[at] == truths[at - longest]) {
            commonest = truths[at];
            ++longest;
        }
    }
    return kind == loss_kind::error      ? commonest
           : kind == loss_kind::absolute ? truths[truths.size() / 2]
                                         : mean;
}

} // namespace detail

/// The loss of each independent part of a test set: of each sample, or the mean of each group.
struct test_losses {
    loss_rule rule;
    std::vector<double> shares; ///< of the largest loss
    double rounding;            ///< of those, relatively
    double baseline;            ///< the mean share of the best constant answer
    bool of_groups = false;
};

/// Classes are given as numbers. `groups` has each sample's, counted from 0, or is empty.
inline test_losses losses_of(std::span<const double> truths, std::span<const double> predicted,
                             std::span<const int> groups, const loss_rule& loss) {
    const auto size = static_cast<double>(truths.size());
    detail::require(!truths.empty() && predicted.size() == truths.size() &&
                        (groups.empty() || groups.size() == truths.size()),
                    "the number of true values", size,
                    "at least 1, and that of the predictions and the groups");
    test_losses found{detail::check(loss), std::vector<double>(truths.size()),
                      detail::share_rounding * (groups.empty() ? 1 : size), 0, !groups.empty()};
    std::vector<double> sizes(truths.size());
    const auto part = [&](std::size_t at) {
        return groups.empty() ? at : static_cast<std::size_t>(groups[at]);
    };
    for (std::size_t at = 0; at < truths.size(); ++at) {
        detail::require(part(at) < truths.size(), "a group's number", part(at),
                        "below the number of samples");
        found.shares[part(at)] += detail::loss_share(loss, truths[at], predicted[at]);
        sizes[part(at)] += 1;
    }
    const double constant = detail::best_constant(loss.kind, {truths.begin(), truths.end()});
    for (std::size_t at = 0; at < truths.size(); ++at) {
        found.baseline += detail::loss_share(loss, truths[at], constant) / sizes[part(at)];
    }
    std::size_t parts = 0;
    for (std::size_t at = 0; at < truths.size(); ++at) {
        if (sizes[at] > 0) {
            found.shares[parts++] = found.shares[at] / sizes[at];
        }
    }
    found.shares.resize(parts);
    found.baseline /= static_cast<double>(parts);
    return found;
}

} // namespace kernbound
